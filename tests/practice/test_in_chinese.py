"""The quizzes and the notebook's panel in Chinese. A process has one language, so each runs in its own."""

import base64
import re
import subprocess
import sys
import zipfile
from html import unescape
from io import BytesIO
from xml.etree import ElementTree

import polib
import pytest
from fontTools.ttLib import TTFont

from fmlearn import _support, language
from fmlearn.practice.catalogue import has_english_left
from tools.chinese.faults import english_words

PANEL = """
from fmlearn.practice.panel import Panel

panel = Panel()
panel.topic.value = ("04",)
print(panel.topic.label)
panel.practise()
for _ in panel.round:
    for typed in ["", str(panel.question.exercise.mistakes[0][0]), panel.question.key]:
        panel.check(typed)
        print(*(area.outputs[0]["data"]["text/markdown"] for area in (panel.text, panel.feedback)))
    print(*(button.description for row in (panel.controls, panel.onward) for button in row.children))
    panel.next()
print(panel.text.outputs[0]["data"]["text/markdown"])
"""


def python(folder, *arguments):
    command = [sys.executable, "-X", "utf8", *arguments]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, encoding="utf-8").stdout


def quiz(folder, form, out, tongue="zh"):
    options = f"04 --format {form} --out {out} --versions 2 --seed 苍鹭 --language {tongue}"
    python(folder, "-m", "fmlearn", "quiz", *options.split())
    return folder / out


def shown(html):
    return unescape(re.sub(r"<math.*?</math>|<.*?>|\\[(\[].*?\\[)\]]", " ", html, flags=re.DOTALL))


@pytest.mark.classroom
def test_a_paper_holds_every_glyph_that_it_needs(tmp_path):
    for page in quiz(tmp_path, "print", "papers").iterdir():
        html = page.read_text("utf-8")
        assert '<html lang="zh-CN">' in html
        body = html.partition("<body>")[2]
        assert not english_words(shown(body)) and "**" not in body
        chinese = {ord(character) for character in unescape(body) if "\u3000" <= character <= "\uffff"}
        regular, bold = re.findall(r"font/woff;base64,(.*?)\)", html)
        for font in regular, bold:
            assert (
                len(chinese) > 50 and chinese <= TTFont(BytesIO(base64.b64decode(font))).getBestCmap().keys()
            )


@pytest.mark.classroom
def test_moodle_gets_the_same_numbers_in_both_languages(tmp_path):
    def numbers(root):
        return [
            (a.get("fraction"), a.findtext("tolerance") and a.findtext("text")) for a in root.iter("answer")
        ]

    chinese, english = (ElementTree.parse(quiz(tmp_path, "moodle", f"{t}.xml", t)) for t in ("zh", "en"))
    assert numbers(chinese) == numbers(english)
    assert english_words(shown(" ".join(node.text or "" for node in chinese.iter("text")))) <= {"top"}


@pytest.mark.classroom
def test_canvas_gets_no_english(tmp_path):
    with zipfile.ZipFile(quiz(tmp_path, "qti", "quiz.zip")) as archive:
        root = ElementTree.fromstring(archive.read(archive.namelist()[1]))
    text = shown(" ".join(node.text for node in root.iterfind(".//{*}mattext")))
    assert "如果你的答案是" in text and not english_words(text) and "**" not in text


def test_the_panel_speaks_the_language_of_its_folder(tmp_path, monkeypatch):
    monkeypatch.delenv(language.VARIABLE, raising=False)
    (tmp_path / language.MARKER).write_text("zh")
    said = python(tmp_path, "-c", PANEL)
    assert "你第一次就答对了 0 题" in said and not english_words(said)


@pytest.mark.parametrize(("flags", "english"), [([], False), (["fuzzy"], True)])
def test_questions_that_are_still_english_are_found(tmp_path, monkeypatch, flags, english):
    monkeypatch.setenv(language.VARIABLE, "zh")
    monkeypatch.setattr(_support, "SUPPORT", tmp_path)
    catalogue = polib.POFile()
    catalogue.append(
        polib.POEntry(msgid="Why?", msgstr="为什么？", occurrences=[("practice.py", "")], flags=flags)
    )
    catalogue.append(polib.POEntry(msgid="A label", occurrences=[("show.py", "")]))
    (tmp_path / "lesson04").mkdir()
    catalogue.save(str(tmp_path / "lesson04/zh.po"))
    assert has_english_left("04") == english
    assert has_english_left("05")
