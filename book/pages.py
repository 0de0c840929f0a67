"""Gather the site's sources, laid out as in the repository so that their links still hold."""

import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import nbformat

from book import BOOK, ROOT, api, editions, front, hosted, lesson, practice
from fmlearn._learner.editions import MOVED
from fmlearn.language import current, tr
from tools.lessons import PARTS, SOURCES, folder_of, heading

_LINK = re.compile(r"!?\[([^\]]*)\]\(([^\s()#:]+)(?:#[^\s()]*)?\)")  # to a file, not to a URL
_LINK_TO_NOTES = re.compile(r"\]\([\w./]*support/lesson(\d\d)/notes\.md\)")
_NOTES_PAGE = ROOT / "docs/lesson-notes.md"
_UNPUBLISHED = ["notebooks", "tests"]  # these hold the assignments' answers


def relink(text: str, path: Path, published: set[Path], folder: Path) -> str:
    """Copy the files that a page links to. A link to a folder, or to what is not published, becomes text."""

    def follow(link: re.Match[str]) -> str:
        target = (path.parent / link[2]).resolve()
        if target in published or not target.exists():  # Sphinx reports a link that leads nowhere
            return link[0]
        private = not target.is_relative_to(ROOT) or any(
            target.is_relative_to(ROOT / n) for n in _UNPUBLISHED
        )
        if private or target.is_dir() or target.suffix == ".md":
            return link[1]
        shutil.copy(target, _place(target, folder))
        return link[0]

    return _LINK.sub(follow, text)


def _manual_page(path: Path) -> str:
    """A page's text. The site shows all the teachers' notes on one page, so links to them lead there."""
    text = path.read_text("utf-8").replace("[简体中文](README.zh.md)\n", "")  # the site has its switch
    if path == _NOTES_PAGE:
        text += "".join(_notes(source.name[:2]) for source in SOURCES)
    return _LINK_TO_NOTES.sub(r"](#notes-\1)", text)


def _notes(number: str) -> str:
    """A lesson's notes as a section of that page: its headings one level down, and its links from ``docs``."""
    folder = folder_of(number)

    def from_docs(link: re.Match[str]) -> str:
        target = Path(os.path.relpath(folder / link[2], _NOTES_PAGE.parent)).as_posix()
        return link[0].replace(f"]({link[2]}", f"]({target}")

    text = re.sub(r"^(?=#+ )", "#", (folder / "notes.md").read_text("utf-8"), flags=re.MULTILINE)
    return f"\n(notes-{number})=\n{_LINK.sub(from_docs, text)}"


def _place(path: Path, folder: Path) -> Path:
    copy = folder / path.relative_to(ROOT)
    copy.parent.mkdir(parents=True, exist_ok=True)
    return copy


def _toctree(caption: str, entries: Iterable[str], hidden: bool = False) -> str:
    lines = "\n".join(entries)
    options = f":caption: '{caption}'\n:maxdepth: 1" + "\n:hidden:" * hidden
    return f"```{{toctree}}\n{options}\n\n{lines}\n```\n" if lines else ""


def _taster(notebook: Any) -> str:
    """The first lesson's second explorer, for the front page."""
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    shown = [output.get("data", {}).get("text/html", "") for output in outputs]
    explorers = [html for html in shown if 'class="explorer"' in html]
    return explorers[1].replace('="00/', '="notebooks/00/')


def _publish_wheel(site: Path) -> None:
    """So that the course can be installed from the site alone."""
    from hatchling.builders.wheel import WheelBuilder  # the tests are collected without the site extra

    next(WheelBuilder(str(ROOT)).build(directory=str(site), versions=["standard"]))
    shutil.copy(ROOT / "constraints.txt", site)


def _keep_old_addresses(folder: Path) -> None:
    """A renamed lesson's old page leads to the new one, anchor and all, and its old downloads remain."""
    for old, new in MOVED.items():
        for download in folder.glob(f"{new}.*"):
            shutil.copy(download, download.with_stem(old))
            (folder / f"{old}.html").write_text(
                f'<!doctype html><html lang="en"><meta charset="utf-8"><title>This page has moved</title>'
                f'<script>location.replace("{new}.html" + location.search + location.hash)</script>'
                f'<noscript><meta http-equiv="refresh" content="0; url={new}.html"></noscript>'
                f'<p>This page <a href="{new}.html">has moved</a>.</p></html>',
                "utf-8",
            )


def _entries(paths: Iterable[Path]) -> list[str]:
    return [path.relative_to(ROOT).as_posix() for path in paths]


def _gather_manual(manual: list[Path], published: set[Path], folder: Path) -> str:
    """Write the pages that only the English edition has, and return their lists of contents."""
    for path in manual:
        _place(path, folder).write_text(relink(_manual_page(path), path, published, folder), "utf-8")
    shutil.copy(BOOK / "report.md", folder)
    (folder / "api").mkdir()
    for name in api.PAGES:
        (folder / f"api/{name}.rst").write_text(api.page(name), "utf-8")
    entries = ["practice", "report", "install", "About the project <README>", *_entries(manual[1:])]
    return _toctree("Manual", entries) + _toctree("API reference", [f"api/{name}" for name in api.PAGES])


def gather(lessons: list[Path], folder: Path, site: Path, repository: str) -> None:
    """Write an edition's sources for Sphinx in a folder. What Sphinx need not touch goes straight to ``site``."""
    manual = [
        ROOT / "README.md",
        *sorted(ROOT.glob("docs/**/*.md")),
        *sorted(ROOT.glob("fmlearn/datasets/*/README.md")),
        *ROOT.glob("CHANGELOG.md"),
        ROOT / "CONTRIBUTING.md",
    ]
    notebooks = [source.with_suffix(".ipynb") for source in lessons]
    published = {*manual, *notebooks}
    taster = ""
    for source, path in zip(lessons, notebooks, strict=True):
        notebook = lesson.page(source, site, repository)
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                cell.source = editions.leave_for_the_manual(relink(cell.source, path, published, folder))
        taster = _taster(notebook) if path.name.startswith("00") else taster
        nbformat.write(notebook, _place(path, folder))

    pages = {"practice": practice.page(), "install": front.install_page(hosted.WHEEL)}
    if current() == "en":
        _keep_old_addresses(site / "notebooks")
        _publish_wheel(site)
        others = _gather_manual(manual, published, folder)
    else:
        pages[editions.UNTRANSLATED] = front.untranslated_page()
        others = _toctree(tr("More"), pages)
    part_of = {path: heading(source).part for source, path in zip(lessons, notebooks, strict=True)}
    parts = [
        _toctree(title, _entries(p for p in notebooks if part_of[p] == part), part in ("start", "reference"))
        for part, title in PARTS.items()
    ]
    pages["index"] = front.front_page(lessons[0].stem, taster, "\n".join(parts), others)
    for name, text in pages.items():
        (folder / f"{name}.md").write_text(editions.leave_for_the_manual(text), "utf-8")
