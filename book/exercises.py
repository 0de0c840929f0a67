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
from fmlearn.exercises import Calculate, Choose, Construct, Exercise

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
    folds = [("hint", f"Hint {k} of {len(hints)}", cleandoc(hint)) for k, hint in enumerate(hints, 1)]
    folds.append(("solution", "Solution", exercise.solution().message.strip()))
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
    blanks = _blanks(starter)
    parts = starter.split("...")
    if len(parts) != len(blanks) + 1:
        return {}
    if isinstance(exercise, Choose):
        options = sorted([exercise.answer, *(option for option, _ in exercise.mistakes)])
        for text in (starter, question):  # in the lesson's own order, which gives nothing away
            if all(f'"{option}"' in text for option in options):
                options.sort(key=lambda option: text.index(f'"{option}"'))  # noqa: B023
                break
        return {"parts": parts, "options": options, "byLetter": exercise.by_letter}
    numbers = _flat(exercise.answer)
    numeric = len(numbers) == len(blanks) and all(isinstance(number, int | float) for number in numbers)
    return (
        {"parts": parts, "boxes": blanks} if numeric and isinstance(exercise, Calculate | Construct) else {}
    )


def _flat(value: Any) -> list[Any]:
    value = value.tolist() if hasattr(value, "tolist") else value
    value = list(value.values()) if isinstance(value, dict) else value
    return [part for item in value for part in _flat(item)] if isinstance(value, list | tuple) else [value]


def _blanks(starter: str) -> list[dict[str, str]]:
    """For each ``...``, the group that it is in and its label, taken from the starter's names and comments."""
    blanks, named = [], []
    for statement in ast.parse(starter).body:
        if not isinstance(statement, ast.Assign):
            continue
        name, value = ast.unparse(statement.targets[0]).replace("_", " "), statement.value
        comment = starter.split("\n")[statement.lineno - 1].partition("# ")[2]
        if isinstance(value, ast.Dict):
            labels = [ast.literal_eval(key).replace("_", " ") for key in value.keys if key]
        elif isinstance(value, ast.Tuple | ast.List) and all(isinstance(e, ast.List) for e in value.elts):
            labels = [
                f"row {i}, column {j}"
                for i, row in enumerate(value.elts, 1)
                for j, _ in enumerate(row.elts, 1)
            ]
        elif isinstance(value, ast.Tuple | ast.List):
            if re.fullmatch(
                r"\w+(, \w+)+", comment
            ):  # such as "TP, FN, FP, TN", which serves later lines too
                named, comment = comment.split(", "), ""
            labels = (
                named
                if len(named) == len(value.elts)
                else [f"number {k + 1}" for k in range(len(value.elts))]
            )
        else:
            name, labels = "", [name]
        group = ": ".join(filter(None, [name, comment]))
        blanks += [{"group": group, "label": label} for label in labels]
    return blanks


def _formulas(number: str) -> str:
    """Every formula that a lesson's feedback can hold, for maths.py to typeset."""
    source = Path(import_module(f"fmlearn.exercises.lesson{number}").__file__ or "").read_text("utf-8")
    texts = [node.value for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant)]
    found = {(mark, " ".join(tex.split())) for text in texts for mark, tex in _TEX.findall(str(text))}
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
