"""In a notebook, a power that is written with ^ is told to use **."""

import subprocess
import sys

from fmlearn.exercises.caret import advice

CELLS = {
    "ex.energy.check((beta^2 * FN + FP) / TP)": True,  # SymPy raises before the check is called
    "ex.energy.check(FN^FP)": True,  # SymPy takes it for logic
    "ex.lean_each_way.check((2^2, 1, 1))": True,  # Python gives 0, and no error
    "0.5^2": True,
    "ex.energy.check((beta**2 * FN + FP) / TP)": False,
    "ex.energy.check(FN)  # not FN^2": False,
    "True ^ False": False,
    "len(3)": False,
    "%pwd 1 +": False,
    "1 ^": False,
}
SESSION = f"""
from IPython import InteractiveShell

shell = InteractiveShell.instance()
shell.run_cell("import sympy; from fmlearn.exercises import lesson05 as ex")
shell.run_cell("TP, FN, FP, beta = sympy.symbols('TP FN FP beta')")
for cell in {list(CELLS)}:
    print("NEXT" + "CELL")
    shell.run_cell(cell)
"""


def test_the_advice_follows_only_a_cell_that_went_wrong_with_a_caret(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    printed = subprocess.check_output([sys.executable, "-X", "utf8", "-c", SESSION], encoding="utf-8")
    outputs = printed.split("NEXTCELL")[1:]
    assert {cell: advice() in output for cell, output in zip(CELLS, outputs, strict=True)} == CELLS
    assert "Error in callback" not in printed
