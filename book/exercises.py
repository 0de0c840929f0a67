"""An exercise as the page shows it: readable as it stands, and made live by exercise.js."""

import ast
import json
import re
import shutil
import subprocess
from html import escape
from importlib import import_module
from inspect import cleandoc
from pathlib import Path
from typing import Any

import jupytext

from book import BOOK
from book.browser.cells import Task, task_in
from book.maths import npm_install
from fmlearn.exercises import Choose, Exercise
from fmlearn.language import current, key, tr, translations
from tools.lessons import folder_of

_BUNDLER = "esbuild@0.28.2"
_BUNDLED = [
    "@codemirror/commands@6.11.2",
    "@codemirror/lang-python@6.2.1",
    "@codemirror/language@6.13.1",
    "@codemirror/state@6.7.6",
    "@codemirror/view@6.44.3",
    "@lezer/highlight@1.2.5",
    "markdown-it@15.2.2",
]
_TEX = re.compile(r"(\$\$?)([^$]+)\1")


def markdown(number: str, task: Task, question: str) -> str:
    """The starter, and then each hint and the solution in a fold of its own."""
    exercise = getattr(import_module(f"fmlearn.exercises.lesson{number}"), task.name)
    about = {"lesson": number, "name": task.name, "starter": task.starter, "before": task.before}
    about |= {"after": task.after, **form(exercise, task.starter, question)}
    hints = exercise.hints
    folds = [
        ("hint", tr("Hint {number} of {count}", number=k, count=len(hints)), cleandoc(hint))
        for k, hint in enumerate(hints, 1)
    ]
    folds.append(("solution", tr("Solution"), exercise.solution().message.strip()))
    return "\n\n".join(
        [
            f'<div class="exercise" id="exercise-{task.name}" data-exercise="{escape(json.dumps(about))}">',
            f"```python\n{task.starter}\n```",
            *(
                f'<details class="{k}">\n<summary>{title}</summary>\n\n{text}\n\n</details>'
                for k, title, text in folds
            ),
            "</div>",
        ]
    )


def form(exercise: Exercise, starter: str, question: str) -> dict[str, Any]:
    """What stands in for the starter's blanks: options to tap, boxes for numbers, or nothing."""
    parts = starter.split("...")
    if isinstance(exercise, Choose) and len(parts) == 2:
        options = sorted([exercise.answer, *(option for option, _ in exercise.mistakes)])
        for text in (starter, question):  # in the lesson's own order, which gives nothing away
            if all(f'"{option}"' in text for option in options):
                options.sort(key=lambda option: text.index(f'"{option}"'))  # noqa: B023
                break
        return {"parts": parts, "options": options, "byLetter": exercise.by_letter}
    if exercise.labels and len(exercise.labels) != len(parts) - 1:
        raise SystemExit(
            f"The exercise {exercise.name} needs one of its `labels` for each `...` in its cell."
        )
    return {"parts": parts, "boxes": exercise.labels} if exercise.labels else {}


def strings_in(code: str) -> set[str]:
    """Every constant in some Python, as a catalogue would look it up."""
    return {key(str(node.value)) for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Constant)}


def _formulas(number: str) -> str:
    """Every formula that a lesson's feedback can hold, for maths.py to typeset."""
    texts = strings_in((folder_of(number) / "ex.py").read_text("utf-8"))
    known = {} if current() == "en" else translations(folder_of(number) / f"{current()}.po")
    found = {(mark, key(tex)) for text in texts for mark, tex in _TEX.findall(known.get(text, text))}
    return "\n".join(
        f'<p data-tex="{escape(mark + tex + mark)}">'
        f'<span class="math{" display" * (mark == "$$")}">{escape(tex)}</span></p>'
        for mark, tex in sorted(found)
    )


def publish(lessons: list[Path], site: Path) -> None:
    """Write the editor, the renderer of feedback and its formulas, and the list by which progress is counted."""
    names = {}
    folder = site / "_static/exercises"
    folder.mkdir(parents=True)
    for lesson in lessons:
        cells = [cell.source for cell in jupytext.read(lesson).cells if cell.cell_type == "code"]
        if tasks := [task.name for task in map(task_in, cells) if task]:
            names[lesson.name[:2]] = tasks
            (folder / f"{lesson.name[:2]}.html").write_text(_formulas(lesson.name[:2]), "utf-8")
    (folder / "names.js").write_text(f"export default {json.dumps(names)};\n", "utf-8")

    modules = npm_install(_BUNDLER, *_BUNDLED).parent
    entries = [shutil.copy(entry, modules.parent) for entry in sorted(BOOK.glob("bundles/*.js"))]
    options = ["--bundle", "--minify", "--format=esm", "--log-level=warning", f"--outdir={folder}"]
    subprocess.run(
        [shutil.which("esbuild", path=modules / ".bin") or "esbuild", *entries, *options], check=True
    )
    licences = [
        f"{path.parent.name}\n\n{path.read_text('utf-8')}" for path in sorted(modules.rglob("LICENSE*"))
    ]
    (folder / "LICENSES.txt").write_text("\n\n".join(licences), "utf-8")
