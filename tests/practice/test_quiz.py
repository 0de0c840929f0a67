"""``fmlearn quiz``. Each output is read back as its platform's importer reads it, and then answered."""

import base64
import re
import subprocess
import sys
import time
import zipfile
from collections import Counter
from html import unescape
from pathlib import Path
from urllib.parse import parse_qs, unquote
from xml.etree import ElementTree

import pytest

from fmlearn._quiz.quiz import draw
from fmlearn.cli import main
from fmlearn.practice import kinds

pytestmark = pytest.mark.classroom
NAMES = {"moodle": "quiz.xml", "qti": "quiz.zip", "print": "papers"}
SEED = "blue heron"
ALL = f"{kinds()[0].lesson}-{kinds()[-1].lesson}"


def make(folder, form, lessons="04,14", seed=SEED, versions=2):
    folder.mkdir(exist_ok=True)
    out = folder / NAMES[form]
    assert (
        main(
            ["quiz", lessons, f"--format={form}", f"--out={out}", f"--seed={seed}", f"--versions={versions}"]
        )
        == 0
    )
    return out


def contents(path):
    return {file.name: file.read_bytes() for file in (path.iterdir() if path.is_dir() else [path])}


@pytest.fixture(scope="module")
def drawn():
    return draw(ALL, 2, None, SEED).versions


def words(text):
    """The letters outside a text's formulas, which are the same in Markdown and in HTML."""
    text = re.sub(r"<math.*?</math>|</?[a-z][^<>$]*>|\\\(.*?\\\)|\\\[.*?\\\]", "", text, flags=re.DOTALL)
    return re.sub(r"\$\$.*?\$\$|\$.*?\$|[^A-Za-z$]", "", unescape(text), flags=re.DOTALL)


def formulas(markdown):
    return [
        " ".join((a or b).split()) for a, b in re.findall(r"\$\$(.+?)\$\$|\$(.+?)\$", markdown, re.DOTALL)
    ]


def attempts(question):
    """Answers that a student may give, and how the notebook marks each."""
    values = [float(question.key) + step * 10**-question.places for step in (-2, -1, 0, 1, 2)]
    values += [float(value) for value, _ in question.wrong_keys]
    return [(value, question.exercise.check(value)) for value in values]


def test_moodle_marks_and_explains_as_the_notebook_does(tmp_path, drawn):
    categories = {}
    for node in ElementTree.parse(make(tmp_path, "moodle", ALL)).getroot():
        if node.get("type") == "category":
            own = categories[node.findtext("category/text")] = []
        else:
            own.append(node)
    for (path, nodes), (kind, versions) in zip(categories.items(), drawn.items(), strict=True):
        assert re.split("(?<!/)/(?!/)", path)[3].replace("//", "/") == f"{kind.lesson} {kind.title}"
        for node, question in zip(nodes, versions, strict=True):
            for tag, source in [("questiontext", question.text), ("generalfeedback", question.solution)]:
                html = node.findtext(f"{tag}/text")
                assert words(html) == words(source) and "$" not in html
                assert re.findall(r"\\[(\[](.*?)\\[)\]]", unescape(html)) == formulas(source)
            if question.figure:
                file = node.find("questiontext/file")
                assert f'"@@PLUGINFILE@@/{file.get("name")}"' in node.findtext("questiontext/text")
                assert base64.b64decode(file.text).startswith(b"\x89PNG")
            answers = node.findall("answer")
            assert node.get("type") == ("multichoice" if question.options else "numerical")
            if question.options:
                assert [words(a.findtext("text")) for a in answers] == list(
                    map(words, question.options.values())
                )
                given = zip(answers, map(question.exercise.check, question.options), strict=True)
            else:
                given = [(first_match(answers, value), feedback) for value, feedback in attempts(question)]
            for answer, feedback in given:
                assert (answer is not None and answer.get("fraction") == "100") == (
                    feedback.status == "correct"
                )
                if feedback.message in dict(question.exercise.mistakes).values():
                    assert words(answer.findtext("feedback/text")) == words(feedback.message)


def first_match(answers, value):
    near = (
        a for a in answers if abs(value - float(a.findtext("text"))) <= float(a.findtext("tolerance")) + 1e-12
    )
    return next(near, None)


def respond(item, value):
    """Follow a QTI item's rules. Return whether the answer is right, and the feedback that is shown."""
    holds = {
        "other": lambda _: True,
        "varequal": lambda text: value == text,
        "vargte": lambda text: value >= float(text) - 1e-12,
        "varlte": lambda text: value <= float(text) + 1e-12,
    }
    right, shown = False, ""
    for rule in item.iterfind("{*}resprocessing/{*}respcondition"):
        if all(holds[test.tag.split("}")[1]](test.text) for test in rule.find("{*}conditionvar")):
            right |= rule.findtext("{*}setvar") == "100"
            for link in rule.iterfind("{*}displayfeedback"):
                shown += item.findtext(f"{{*}}itemfeedback[@ident='{link.get('linkrefid')}']//{{*}}mattext")
            if rule.get("continue") == "No":
                break
    return right, shown


def test_canvas_marks_and_explains_as_the_notebook_does(tmp_path, drawn):
    with zipfile.ZipFile(make(tmp_path, "qti", ALL)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    manifest = ElementTree.fromstring(files.pop("imsmanifest.xml"))
    assert {file.get("href") for file in manifest.iterfind(".//{*}file")} == set(files)
    quiz = ElementTree.fromstring(files[manifest.find(".//*[@type='imsqti_xmlv1p2']/{*}file").get("href")])[0]
    assert f"{quiz.get('ident')}/assessment_meta.xml" in files
    for group, versions in zip(quiz.find("{*}section"), drawn.values(), strict=True):
        assert group.findtext(".//{*}selection_number") == "1"
        for item, question in zip(group.iterfind("{*}item"), versions, strict=True):
            html = item.findtext("{*}presentation/{*}material/{*}mattext")
            assert words(html) == words(question.text)
            found = map(unescape, re.findall(r'data-equation-content="(?:\\displaystyle )?(.*?)"', html))
            assert list(found) == formulas(question.text)
            # Canvas unescapes the address once, and puts the rest into a query.
            queries = map(unquote, re.findall(r'src="/equation_images/([^/?]*)\?', html))
            drawn_as = [parse_qs(f"tex={query}")["tex"][0] for query in queries]
            assert [tex.removeprefix(r"\displaystyle ") for tex in drawn_as] == formulas(question.text)
            images = re.findall('src="%24IMS-CC-FILEBASE%24/(.*?)"', html)
            assert [files[path][:4] for path in images] == [b"\x89PNG"] * bool(question.figure)
            if question.options:
                idents = [label.get("ident") for label in item.iterfind(".//{*}response_label")]
                given = zip(idents, map(question.exercise.check, question.options), strict=True)
            else:
                given = attempts(question)
            for value, feedback in given:
                right, shown = respond(item, value)
                assert right == (feedback.status == "correct") and words(question.solution) in words(shown)
                if feedback.message in dict(question.exercise.mistakes).values():
                    assert words(feedback.message) in words(shown)


def test_the_key_fits_the_papers_and_they_give_nothing_away(tmp_path, drawn):
    pages = {name: page.decode() for name, page in contents(make(tmp_path, "print", ALL)).items()}
    assert sorted(pages) == ["key.html", "paper-1.html", "paper-2.html"]
    rows = re.findall("<tr>(.*?)</tr>", pages["key.html"].partition("</table>")[0], re.DOTALL)[1:]
    for k in (0, 1):
        paper = pages[f"paper-{k + 1}.html"]
        questions, text = [versions[k] for versions in drawn.values()], words(paper.partition("<body>")[2])
        assert paper.count("data:image/png") == sum(bool(question.figure) for question in questions)
        asked = [part for question in questions for part in (question.text, *question.options.values())]
        assert paper.count("<math") == len(formulas("\n".join(asked)))
        for question, row in zip(questions, rows, strict=True):
            assert words(question.text) in text and words(question.solution) not in text
            accepted = re.findall(r"[-\w.]+", re.findall("<td.*?>(.*?)</td>", row)[k + 1])
            assert accepted[0] == question.key
            for value in accepted:
                assert (
                    question.exercise.check(value if question.options else float(value)).status == "correct"
                )
    for page in pages.values():
        assert not re.search(r"[$\\]", page)  # TeX that was not typeset


@pytest.mark.parametrize("form", NAMES)
def test_the_same_seed_gives_the_same_bytes_on_another_day(tmp_path, form, monkeypatch):
    out = tmp_path / NAMES[form]
    options = ["--format", form, "--out", out, "--seed", SEED, "--versions", "2"]
    subprocess.run([sys.executable, "-m", "fmlearn", "quiz", "4, 14", *options], check=True)
    monkeypatch.setattr(time, "time", lambda: 2e9)
    assert contents(make(tmp_path / "again", form)) == contents(out)


def test_another_seed_gives_other_numbers_and_none_gives_those_of_the_site():
    quiz, other = (draw("04", 5, None, seed) for seed in ("site", SEED))
    assert quiz.code != other.code
    for kind, versions in quiz.versions.items():
        texts = [[q.text for q in own] for own in (versions, other.versions[kind], kind.versions(5, "site"))]
        assert texts[1] != texts[0] != texts[2]


def test_with_no_seed_it_prints_the_one_that_it_chose(tmp_path, capsys):
    main(["quiz", "04", "--format=moodle", f"--out={tmp_path / 'quiz.xml'}"])
    seed = capsys.readouterr().out.split()[-1]
    assert contents(make(tmp_path / "again", "moodle", "04", seed, 10)) == contents(tmp_path / "quiz.xml")


def test_fewer_questions_are_spread_over_the_lessons():
    chosen = [draw("04,14", 1, 4, str(seed)).versions for seed in range(10)]
    assert all(Counter(kind.lesson for kind in own) == {"04": 2, "14": 2} for own in chosen)
    assert len(set(map(tuple, chosen))) > 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("14-04", "runs backwards"),
        ("04-40", "no questions for 40"),
        ("00", "no questions for 00"),
        ("04..14", "not a list of lessons"),
        ("04-", "not a list of lessons"),
        ("04 --versions 0", "--versions must be from 1"),
        ("04 --questions 0", "--questions must be from 1"),
        ("04 --questions 50", "for these lessons, and it is 50"),
        ("04 --seed=", "--seed is empty"),
        ("04 --format moodle --out quiz.zip", "must end in .xml"),
        ("04 --format print --out quiz.pdf", "writes a folder"),
        ("04 --format qti --out none/quiz.zip", "no folder none"),
        ("04 --format moodle --out mine.xml", "exists already"),
        ("04 --format print --out .", "exists already"),
    ],
)
def test_a_slip_gets_a_clear_error_and_writes_nothing(tmp_path, monkeypatch, capsys, arguments, message):
    monkeypatch.chdir(tmp_path)
    Path("mine.xml").write_bytes(b"mine")
    rest = [] if "--out" in arguments else ["--format", "moodle", "--out", "quiz.xml"]
    assert main(["quiz", *arguments.split(), *rest]) == 1
    assert message in capsys.readouterr().err and contents(tmp_path) == {"mine.xml": b"mine"}


@pytest.mark.parametrize("form", ["moodle", "print"])
def test_a_full_disk_leaves_no_half_of_a_quiz(tmp_path, monkeypatch, form):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full)
    assert main(["quiz", "04", f"--format={form}", f"--out={tmp_path / NAMES[form]}"]) == 1
    assert not contents(tmp_path)
