"""Write the maps of the course from the lessons' headers: python -m tools.maps

Each map stands between ``<!-- map: NAME -->`` and ``<!-- end of map -->``. Refresh lesson 00 if it changes.
"""

import re
from pathlib import Path

from tools.lessons import NOTEBOOKS, PARTS, SOURCES, Heading, heading

ROOT = NOTEBOOKS.parent


def _link(lesson: Heading, folder: str = "", text: str = "") -> str:
    return f"[{text or lesson.number}]({folder}{lesson.name}.ipynb)"


def _parts(lessons: list[Heading]) -> str:
    rows = ["| Part | Lessons |", "|---|---|"]
    for part, title in PARTS.items():
        if links := [_link(n, "notebooks/", f"{n.number} {n.title}") for n in lessons if n.part == part]:
            rows.append(f"| {title} | {' · '.join(links)} |")
    return "\n".join(rows)


def questions(lessons: list[Heading]) -> str:
    rows = [
        f"| {'★ ' * n.spine}{_link(n, text=f'{n.number} {n.title}')} | {n.question} | {n.minutes} |"
        for n in lessons
    ]
    return "\n".join(["| Lesson | The question it answers | Minutes |", "|:--|:--|--:|", *rows])


def _plan(lessons: list[Heading]) -> str:
    rows = [
        f"| {_link(n, '../notebooks/', f'{n.number} {n.title}')} | {n.minutes} | {', '.join(n.needs)} "
        f"| [Notes](../notebooks/support/lesson{n.number}/notes.md) |"
        for n in lessons
    ]
    return "\n".join(["| Lesson | Minutes | Needs | For the teacher |", "|---|--:|---|---|", *rows])


def _filled(path: Path, tables: dict[str, str], prefix: str = "") -> str:
    """The file's text, with each table put between the marks that name it."""

    def fill(marks: re.Match[str]) -> str:
        lines = [marks[1], "", *tables[marks[2]].split("\n"), "", marks[3]]
        return "\n".join([lines[0], *((prefix + line).rstrip() for line in lines[1:])])

    return re.sub(r"(<!-- map: (\w+) -->).*?(<!-- end of map -->)", fill, path.read_text("utf-8"), flags=re.S)


def maps() -> dict[Path, str]:
    """What each file that has a map should hold."""
    lessons = [heading(source) for source in SOURCES]
    by_part = {part: questions([n for n in lessons if n.part == part]) for part in PARTS}
    readme, notes = ROOT / "README.md", ROOT / "docs/lesson-notes.md"
    return {
        readme: _filled(readme, {"parts": _parts(lessons)}),
        notes: _filled(notes, {"plan": _plan(lessons)}),
        SOURCES[0]: _filled(SOURCES[0], by_part, "# "),
    }


if __name__ == "__main__":
    for path, text in maps().items():
        if text != path.read_text("utf-8"):
            path.write_text(text, "utf-8")
            print(f"Wrote {path.relative_to(ROOT)}")
