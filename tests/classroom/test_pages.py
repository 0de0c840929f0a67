"""What a feedback page shows of a notebook, and what it never does. No notebook is run."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from tools.classroom import read

pytestmark = pytest.mark.classroom
LOCKED = {"grade_id": "q", "locked": True, "solution": False, "grade": True, "points": 2}


@pytest.fixture
def feedback(tmp_path):
    """The page for some cells, and the notebook that says the same."""
    from fmlearn._classroom import pages
    from fmlearn._classroom.course import Course
    from fmlearn._classroom.results import GRADED, Row

    def write(*cells):
        (tmp_path / "nbgrader_config.py").touch()
        (tmp_path / "autograded/ann/quiz").mkdir(parents=True)
        nbformat.write(new_notebook(cells=list(cells)), tmp_path / "autograded/ann/quiz/quiz.ipynb")
        row = Row("quiz", "ann", "<Ann>", GRADED, "ann", {"score": 1, "max_score": 2})
        row.marks, row.comments = {"quiz": {"q": "1 of 2"}}, {"quiz": {}}
        course = Course(tmp_path)
        pages.write_pages(course, "quiz", [row])
        assert not row.private
        page = (tmp_path / "feedback/ann/quiz/quiz.html").read_text("utf-8")
        return page, pages.as_notebook(course, row, "quiz").decode()

    return write


def test_nothing_of_the_hidden_tests_or_the_mark_scheme(feedback):
    outputs = [
        new_output("stream", name="stdout", text="1 of 2: weights"),
        new_output("stream", name="stderr", text="Warning: SECRET"),
        new_output("display_data", {"text/plain": "SECRET"}),
        new_output("execute_result", {"text/plain": "SECRET"}),
        new_output("error", ename="ValueError", evalue="SECRET", traceback=["SECRET"]),
    ]
    source = "assert visible\n# BEGIN HIDDEN TESTS\nassert SECRET\n# END HIDDEN TESTS"
    scheme = "Explain.\nBEGIN MARK SCHEME\nSECRET\nEND MARK SCHEME"
    for text in feedback(
        new_code_cell(source, outputs=outputs, metadata={"nbgrader": LOCKED}),
        new_markdown_cell(scheme, metadata={"nbgrader": LOCKED | {"grade_id": "why", "grade": False}}),
        new_code_cell("# BEGIN HIDDEN TESTS is only a student's comment"),
    ):
        assert "SECRET" not in text
        assert all(shown in text for shown in ("1 of 2: weights", "ValueError", "Explain.", "only a student"))


def test_a_students_html_runs_nothing_and_fetches_nothing(feedback):
    html = (
        '<b onclick="bad()">bold</b><script>bad()</script><style>bad{}</style><img src="http://localhost/bad">'
        '<img src="bad.png"><a href="javascript:bad()">link</a><p class="bad" style="bad: 0">FN &lt; TP</p>'
    )
    picture = {"a b.png": {"image/png": "AAAA"}}
    page, _ = feedback(
        new_markdown_cell(
            html + "\n\n$\\text{<script>bad()</script>}$ ![](attachment:a%20b.png)", attachments=picture
        ),
        new_code_cell("", outputs=[new_output("display_data", {"text/html": html})]),
    )
    assert "bad" not in page and "<Ann>" not in page
    assert page.count("<b>bold</b>") == page.count("FN &lt; TP") == 2
    assert 'src="data:image/png;base64,AAAA"' in page


def test_every_formula_of_the_assignments_becomes_mathml(courses):
    from fmlearn._classroom.markup import prose

    assert "<mfrac>" in prose(r"$\frac{TP}{TP + FP}$") and "<code>x^</code>" in prose("$x^$")
    for folder in (courses("public") / "release").iterdir():
        cells = read(courses("public"), "release", folder.name).cells
        shown = "".join(prose(cell.source) for cell in cells if cell.cell_type == "markdown")
        assert "$" not in shown and "\\" not in shown, folder.name
