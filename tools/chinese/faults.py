"""What can be found wrong with a translation without understanding it."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from string import Formatter

import polib
from markdown_it import MarkdownIt

from fmlearn.language import key
from tools.chinese.paragraphs import CODE, LINK, MATHS, WORDS_IN_MATHS

GLOSSARY = Path(__file__).with_name("glossary.csv")

_HAN = "[一-鿿]"
_WIDE = "[一-鿿，。、；：？！（）“”]"
_PLACEHOLDER = re.compile(r"\{[^{}]*\}")
_TAG = re.compile(r"</?[a-z]+(?: [^<>]*)?>|<!--(?: site:)?|-->")
_NUMBER = re.compile(r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?%?", re.ASCII)
_WORD = re.compile(r"(?<![\w.-])[A-Za-z][a-z]{2,}(?![\w(=]|\.\w)", re.ASCII)


def _words_only(text: str) -> str:
    for pattern in CODE, MATHS, LINK, _TAG, _PLACEHOLDER:
        text = pattern.sub(" ", text)
    return text


def _maths(text: str) -> set[str]:
    formulas = MATHS.findall(CODE.sub("", text))
    return {"".join(WORDS_IN_MATHS.sub(r"\\text{}", formula).split()) for formula in formulas}


def _numbers(text: str) -> set[str]:
    in_maths = WORDS_IN_MATHS.findall(text)
    return set(_NUMBER.findall(" ".join([_words_only(text), *in_maths])))


#: What a translation must have just as the English has it.
_KEPT: dict[str, Callable[[str], Iterable[str]]] = {
    "maths": _maths,
    "code": lambda text: set(map(key, CODE.findall(text))),
    "numbers": _numbers,
    "links": LINK.findall,
    "HTML": _TAG.findall,
    "placeholders": lambda text: set(_PLACEHOLDER.findall(MATHS.sub("", CODE.sub("", text)))),
    "table cells": lambda text: re.findall(r"\|", MATHS.sub("", text)) if text.startswith("|") else [],
}


def faults(entry: polib.POEntry) -> Iterator[str]:
    """Say what is wrong with an entry's translation."""
    english, chinese = entry.msgid, entry.msgstr
    for name, find in _KEPT.items():
        theirs, ours = Counter(find(english)), Counter(find(chinese))
        if lost := list(theirs - ours):
            yield f"{name} left out: {'  '.join(lost)}"
        if added := list(ours - theirs):
            yield f"{name} not in the English: {'  '.join(added)}"
    if "python-brace-format" in entry.flags and _fields(english) != _fields(chinese):
        yield "the braces do not give the same fields as the English"
    if re.match(r"Exercise \d+:", english) and not re.match(r"练习 \d+：", chinese):
        yield "an exercise's heading begins “练习 N：”"
    yield from _in_writing(entry)
    yield from _in_terms(entry)


def _fields(text: str) -> set[str] | None:
    try:
        return {field for _, field, _, _ in Formatter().parse(text) if field is not None}
    except ValueError:
        return None


def _in_writing(entry: polib.POEntry) -> Iterator[str]:
    english, chinese = entry.msgid, entry.msgstr
    if not re.search(_WIDE, chinese) and len(english_words(chinese)) >= 5:
        yield "it is still English"
    if mark := re.search(rf"{_HAN}[,.;:?!](?!\w)|{_HAN}[,;:?!]|{_HAN}\"", _words_only(chinese), re.ASCII):
        yield f"use Chinese punctuation: {mark[0]}"
    if _stray_stars(chinese) > _stray_stars(english):
        yield "Markdown will show the asterisks: put punctuation outside them, as in **这样**。"
    is_label = entry.occurrences[0][0] in ("show.py", "checks.py") or re.search(r"\w\n\w", english)
    if not is_label and re.search(f"{_WIDE}\n{_WIDE}", chinese):
        yield "a line break within a paragraph is shown as a space"


def _stray_stars(text: str) -> int:
    """Next to Chinese punctuation, asterisks may open or close no emphasis."""
    return MarkdownIt().renderInline(MATHS.sub("$x$", CODE.sub("`x`", text))).count("*")


@cache
def _glossary() -> list[tuple[str, re.Pattern[str], list[str], list[str]]]:
    """Each term, a pattern for it, its translations and the words to avoid. The longest terms come first."""
    with GLOSSARY.open(encoding="utf-8", newline="") as file:
        rows = sorted(csv.DictReader(file, restval=""), key=lambda row: -len(row["english"]))
    return [
        (
            row["english"],
            re.compile(rf"\b{re.sub('[ -]', '[ -]', row['english'])}(e?s)?\b", re.IGNORECASE | re.ASCII),
            row["chinese"].split("/"),
            row["avoid"].split("/") if row["avoid"] else [],
        )
        for row in rows
    ]


def _in_terms(entry: polib.POEntry) -> Iterator[str]:
    """A translator's comment ``not a term: recall, 精度`` lets off words that have their everyday sense."""
    let_off = entry.tcomment.partition("not a term:")[2].replace("\n", ",").split(",")
    let_off = [word.strip() for word in let_off]
    english, chinese = key(_words_only(entry.msgid)), "".join(entry.msgstr.replace("*", "").split())
    if entry.msgstr == entry.msgid:
        return
    for term, pattern, translations, avoided in _glossary():
        english, uses = pattern.subn("…", english)
        if (
            uses
            and term not in let_off
            and not any(word.replace(" ", "") in chinese for word in translations)
        ):
            yield f"the glossary has {' or '.join(translations)} for “{term}”"
        for word in avoided:
            if word in chinese and word not in entry.msgid and word not in let_off:
                yield f"the glossary has {translations[0]}, and not {word}"
    for word, source in ("准确率", "accura|acc\\b"), ("精确率", "precis|ppv"):
        if word in chinese and word not in let_off and not re.search(f"{source}|{word}", entry.msgid, re.I):
            yield f"{word} names a metric that the English does not"


def english_words(text: str) -> set[str]:
    """The words of a text that look English. Code, maths, abbreviations and terms in Chinese brackets do not."""
    return set(_WORD.findall(re.sub("（[^（）一-鿿]*）", "", _words_only(text))))
