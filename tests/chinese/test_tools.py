"""The checks notice planted faults, and a change to the English blocks nobody."""

import os
import subprocess
import sys

import polib
import pytest
from nbformat import v4

from book import narrow
from fmlearn.language import MARKER, VARIABLE, translations
from tools import prose
from tools.chinese import catalogues
from tools.chinese.faults import english_words, faults
from tools.chinese.notebooks import translated
from tools.chinese.paragraphs import paragraphs

ENGLISH = r"The **recall** of `cm` is 0.75 for {name}, as $a_\text{all} = 2$ shows in [it](03_a.ipynb).<br>"
CHINESE = r"对于 {name}，`cm` 的**召回率**是0.75，见[这里](03_a.ipynb)的 $a_\text{全部}=2$。<br>"


def found(english, chinese, **more):
    return list(faults(polib.POEntry(msgid=english, msgstr=chinese, occurrences=[("ex.py", "")], **more)))


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("0.75", "0.76", "numbers"),
        ("=2", "=3", "maths"),
        ("`cm`", "`mc`", "code"),
        ("03_a", "04_a", "links"),
        ("<br>", "", "HTML"),
        ("{name}", "{名字}", "placeholders"),
        ("召回率", "查全率", "glossary"),
        ("对于", "准确率对于", "names a metric"),
        ("率**是", "率：**是", "asterisks"),
        ("对于", "对\n于", "line break"),
        ("对于", "对,于", "punctuation"),
    ],
)
def test_a_planted_fault_is_noticed(right, wrong, words):
    assert found(ENGLISH, CHINESE) == []
    assert words in " ".join(found(ENGLISH, CHINESE.replace(right, wrong)))


def test_a_translator_may_say_that_a_word_is_no_term():
    assert found("Recall the rule.", "回想一下这条规则。")
    assert not found("Recall the rule.", "回想一下这条规则。", tcomment="not a term: recall")


def test_english_words_are_told_from_names_and_maths():
    assert english_words(r"精确率（precision）of yeast3: `fit`, $\theta$, TPR, cm.recall, Score") == {"Score"}


def test_each_heading_item_row_and_formula_is_a_paragraph():
    text = "## A\nb\nc\n\n$$\nx\n- y\n$$\n\n- d\n  e\n- f\n\n| g |\n|:--|\n| $h$ |\n\n<details>\n> i\n> j"
    assert "\n".join(each.source for each in paragraphs(text)) == text
    assert [each.text for each in paragraphs(text) if each.has_words] == [
        "A",
        "b c",
        "d e",
        "f",
        "| g |",
        "i j",
    ]


def test_an_untranslated_paragraph_is_english_and_marked():
    text = "## One\n\nTwo,\n[docs](../docs/a.md) [next](05_b.ipynb)\n\n| three |\n\n<summary>Four</summary>"
    assert translated(text, {"One": "一"}).split("\n\n") == [
        "## 一",
        "Two, [docs](../../docs/a.md) [next](05_b.ipynb) 〔未译〕",
        "| three 〔未译〕 |",
        "<summary>Four 〔未译〕</summary>",
    ]


def test_a_changed_message_is_marked_fuzzy_and_a_rewrapped_one_is_not(tmp_path):
    code = tmp_path / "ex.py"
    code.write_text('tr("The recall is high."), tr("It found them all."), tr("Gone.")')
    catalogue = catalogues.update(tmp_path)
    for entry, chinese in zip(catalogue, ["召回率很高。", "全找到了。", "没了。"], strict=True):
        entry.msgstr, entry.flags = chinese, []
    catalogue.save(tmp_path / "zh.po")
    code.write_text('tr("The recall is low."), tr("""It found\n        them all."""), tr("New!")')
    for _ in range(2):
        catalogues.update(tmp_path)
    assert translations(tmp_path / "zh.po") == {"It found them all.": "全找到了。"}
    assert [(e.msgid, e.msgstr, e.previous_msgid) for e in catalogues.read(tmp_path).fuzzy_entries()] == [
        ("The recall is low.", "召回率很高。", "The recall is high."),
        ("New!", "", None),
    ]


@pytest.mark.parametrize(
    ("variable", "marker", "printed"),
    [
        ("", None, "true label False"),
        ("", "zh\r\n", "真实标签 True"),
        ("zh", None, "真实标签 True"),
        ("en", "zh", "true label False"),
        ("", "fr", "names the language 'fr'"),
    ],
)
def test_the_language_comes_from_the_variable_or_the_folder(tmp_path, variable, marker, printed):
    if marker:
        (tmp_path / MARKER).write_text(marker)
    program = "import sys; from fmlearn.language import tr; print(tr('true label'), 'polib' in sys.modules)"
    settings = os.environ | {VARIABLE: variable, "PYTHONUTF8": "1"}
    run = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, env=settings, capture_output=True)
    assert printed in (run.stdout + run.stderr).decode()


def test_a_line_may_break_between_characters_but_not_before_a_comma():
    words = [word for _, word in narrow._WORD.findall("阈值（AUC），取 $a + b$ or 0.5。")]
    assert words == ["阈", "值", "（AUC），", "取", "$a + b$", "or", "0.5。"]


def test_a_number_that_touches_a_character_is_a_figure():
    notebook = v4.new_notebook(cells=[v4.new_markdown_cell("召回率是0.75，即3/4。")])
    assert [(figure.text, figure.evidence) for figure in prose.figures(notebook)] == [("0.75", [0.75])]
