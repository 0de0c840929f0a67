"""The student's own check."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from fmlearn._classroom.validate import validate


def named(cell, name, **roles):
    cell.metadata["nbgrader"] = {"grade_id": name, **roles}
    return cell


def test_pasted_cells_do_not_stop_it(tmp_path):
    test = named(new_code_cell("assert data == 'here'"), "data_tests", grade=True)
    cells = [
        nbformat.from_dict(test | {"id": "pasted"}),
        new_code_cell("data = open('data.txt').read()"),
        test,
        new_code_cell("raise NotImplementedError()"),
        new_code_cell("half\nmarking.visible_pass()"),
        named(new_markdown_cell("YOUR ANSWER HERE"), "why", grade=True, solution=True),
    ]
    path = tmp_path / "work (1).ipynb"
    nbformat.write(new_notebook(cells=cells), path)
    (tmp_path / "data.txt").write_text("here")
    before = path.read_bytes()
    *lines, last = validate(path)
    assert lines == [
        "passes  data",
        "FAILS   test 2: NameError: name 'half' is not defined",
        "The cell that begins 'raise NotImplementedError()' fails: NotImplementedError",
        "Nothing is written in the answer cell why.",
    ]
    assert last.startswith("1 of 2 visible tests pass.") and path.read_bytes() == before


@pytest.mark.parametrize("content", [b"", b"%PDF\xe2", b"{}", nbformat.writes(new_notebook()).encode()])
def test_another_file_is_named(tmp_path, content):
    (tmp_path / "work.ipynb").write_bytes(content)
    with pytest.raises(ValueError, match="work.ipynb"):
        list(validate(tmp_path / "work.ipynb"))
