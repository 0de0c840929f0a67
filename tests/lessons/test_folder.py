"""A lesson's folder: what it holds, what it may import, and the tests of its own in ``checks.py``."""

import ast
import re

from tools.lessons import folder_of


def test_the_folder_has_notes_for_the_teacher(lesson):
    assert "**Goals.**" in (folder_of(lesson.number) / "notes.md").read_text("utf-8")


def test_nothing_is_imported_from_another_lesson(lesson):
    for path in [lesson.source, *folder_of(lesson.number).glob("*.py")]:
        tree = ast.parse(path.read_text("utf-8"))
        imports = [
            ast.unparse(node) for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)
        ]
        assert set(re.findall(r"\blesson(\d\d)\b", " ".join(imports))) <= {lesson.number}, path.name


def test_the_lessons_own_tests(lesson, ran):
    for name, test in list(vars(lesson.checks).items()):  # a warning adds a name to the module
        if name.startswith("test_"):
            test(dict(ran.names))
