"""A question's points are written once, on its cell. The text and the marks follow from there."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from nbgrader.api import Grade
from nbgrader.preprocessors import NbGraderPreprocessor
from nbgrader.utils import is_grade, is_task

from fmlearn._classroom.course import Course, digest
from fmlearn._classroom.matching import cell_name


class WritePoints(NbGraderPreprocessor):
    """In the text, replace ``POINTS(q1, q2)`` by those questions' points, and ``POINTS()`` by the total."""

    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        graded = [cell for cell in nb.cells if is_grade(cell) or is_task(cell)]
        points = {cell_name(cell): float(cell.metadata.nbgrader.get("points", 0)) for cell in graded}

        def of(question: str) -> float:
            found = [points[name] for name in (question, f"{question}_tests") if name in points]
            if not found:
                raise ValueError(f"its text has POINTS({question}), but no such question carries points")
            return sum(found)

        def written(match: re.Match[str]) -> str:
            questions = match[1].replace(",", " ").split()
            return f"{sum(map(of, questions) if questions else points.values()):g}"

        for cell in [cell for cell in nb.cells if cell.cell_type == "markdown"]:
            cell.source = re.sub(r"\bPOINTS\(([\w, -]*)\)", written, cell.source)
        return nb, resources


def follow_points(course: Course, name: str) -> Iterator[str]:
    """Where the points have changed, scale the automatic marks, and ask again for the teacher's own."""
    known = course.record.setdefault("points", {}).setdefault(name, {})
    with course.book() as book:
        for notebook in [
            each for entry in book.assignments if entry.name == name for each in entry.notebooks
        ]:
            code = {cell.name: digest(cell.source) for cell in notebook.source_cells}
            for cell in notebook.grade_cells + notebook.task_cells:
                now, seen = cell.max_score, known.setdefault(cell.name, {})
                before = seen.get("points", now)
                if seen.get("code") != code.get(cell.name):
                    seen |= {"code": code.get(cell.name), "written for": now}
                seen["points"] = now
                grades = book.db.query(Grade).filter_by(cell_id=cell.id)
                if before == now:  # but Formgrader's Resolve button leaves a mark of 7 out of 5 as it is
                    grades = grades.filter(Grade.manual_score > now)
                else:
                    yield (
                        f"The points for {cell.name} went from {before:g} to {now:g}. "
                        "Check any rubric or other text that gives them as a number."
                    )
                for grade in grades.all():
                    if grade.auto_score and before:
                        grade.auto_score = round(grade.auto_score * now / before, 6)
                    if grade.manual_score is not None:
                        grade.needs_manual_grade = True
                        recheck = course.entry(name, grade.student.id).setdefault("recheck", {})
                        recheck[f"mark {cell.name}"] = "points"
        book.db.commit()
    course.save()


def written_for(course: Course, name: str) -> dict[str, float]:
    """Each cell's points when its code was last edited. A number on a test's last line counts out of these."""
    known = course.record.get("points", {}).get(name, {})
    return {cell: seen["written for"] for cell, seen in known.items() if "written for" in seen}
