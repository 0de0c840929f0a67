"""The kernel in which a notebook is graded. It runs the test cells itself, and puts each result in its reply.

IPython never sees a test cell, so its display settings, hooks and transformers cannot change a mark. Each
request is a JSON object from ``execution.ExecuteAndMark``, with the cell's code and its role.
"""

from __future__ import annotations

import ast
import builtins
import importlib.util
import inspect
import io
import json
import sys
import warnings
from contextlib import redirect_stdout
from numbers import Real
from typing import Any

import numpy as np
from ipykernel.ipkernel import IPythonKernel
from IPython.core.inputtransformer2 import TransformerManager

from fmlearn._classroom import marking
from fmlearn._classroom.celltext import bound_names
from fmlearn._classroom.kernel import HIDDEN
from fmlearn._classroom.originals import DataFiles, Libraries, TestNames


class ReplacedDuringTest(Exception):
    """The student's code replaced a library's function while a test was using it."""


class Examiner(IPythonKernel):
    _begun = False
    _shell: Any
    _marking: Any

    async def do_execute(self, code: str, *args: Any, **options: Any) -> dict[str, Any]:
        request = json.loads(code)
        if not self._begun:
            self._begin(**request["plan"])
        if request["role"] == "test":
            reply = await self._test(request["code"], request["points"])
        elif request["role"] == "given":
            self._libraries.put_back()
            reply = await super().do_execute(request["code"], *args, **options)
            self._libraries.remember()
            if reply["status"] == "ok":
                self._adopt(request["code"])
        else:
            reply = await super().do_execute(request["code"], *args, **options)
        return reply | {"spoilt": self._data.spoilt()}

    def _begin(self, imports: list[str], answers: list[str], data: list[str]) -> None:
        """Take note of how things stand before any of the student's code has run."""
        self._begun = True
        self._shell = self.shell
        self._shell.ask_exit = lambda: None  # exit() would end the kernel during the next cell
        self._stdout: Any = sys.stdout
        self._data, self._libraries = DataFiles(data), Libraries(imports)
        own_builtins = vars(builtins) | {"print": self._print}
        self._names = TestNames(self._shell.user_ns, set(answers), own_builtins)

        # The tests get a second copy of the module, which the notebook cannot import.
        spec: Any = marking.__spec__
        self._marking = importlib.util.module_from_spec(spec)
        self._marking.__builtins__ = own_builtins
        spec.loader.exec_module(self._marking)

    def _adopt(self, code: str) -> None:
        """Keep for the tests what a given cell has just imported or defined."""
        for name in bound_names(code) & self._shell.user_ns.keys():
            value = self._shell.user_ns[name]
            self._names.adopt(name, self._marking if value is marking else value)

    def _print(self, *values: Any, file: Any = None, **options: Any) -> None:
        """The tests' own print, which is shown even while the student's is not."""
        file = file or sys.stdout
        print(*values, file=self._stdout if file is self._unseen else file, **options)

    async def _test(self, code: str, points: float) -> dict[str, Any]:
        reply: dict[str, Any] = {"execution_count": self._shell.execution_count, "user_expressions": {}}
        self._shell.execution_count += 1
        self._marking.Marks.points = points
        self._unseen = io.StringIO()
        self._stdout.set_parent(self.get_parent())  # the kernel does this only for the present sys.stdout
        # A print in the student's function would show the hidden inputs.
        with redirect_stdout(self._unseen if HIDDEN in code else self._stdout):
            try:
                self._libraries.put_back()
                self._data.put_back()
                self._names.refresh()
                with warnings.catch_warnings(action="ignore"), np.errstate(all="warn"):
                    value = await self._evaluate(code)
                if replaced := self._libraries.put_back(blame=self._shell.user_ns):
                    raise ReplacedDuringTest(", ".join(replaced))
                reply |= {"status": "ok"} | _credit(value)
            except BaseException as error:  # SystemExit too, and the interrupt when time runs out
                name, text = type(error).__name__, str(error)[:10_000]
                reply |= {"status": "error", "ename": name, "evalue": text, "traceback": [f"{name}: {text}"]}
            self._shell.events.trigger("post_execute")  # or its figures would appear under the next cell
        self._stdout.flush()
        return reply

    async def _evaluate(self, code: str) -> object:
        """Run a test cell, and return the value of its last line, as a notebook would show it."""
        tree = ast.parse(TransformerManager().transform_cell(code))
        last: ast.expr = ast.Constant(None, lineno=1, col_offset=0)
        if tree.body and isinstance(tree.body[-1], ast.Expr) and not code.rstrip().endswith(";"):
            last = tree.body[-1].value
            del tree.body[-1]
        for part, mode in [(tree, "exec"), (ast.Expression(last), "eval")]:
            compiled = compile(part, "<test>", mode, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)  # type: ignore[call-overload]
            value = eval(compiled, self._names)
            if compiled.co_flags & inspect.CO_COROUTINE:
                value = await value
        return value


def _credit(value: Any) -> dict[str, float]:
    """What a test that raised no error has earned: a share of its points, or a number of them."""
    if not isinstance(value, Real) or isinstance(value, bool):
        return {"share": 1.0}
    if hasattr(value, "share"):
        return {"share": value.share}
    return {"number": min(float(value), sys.float_info.max) if float(value) > 0 else 0.0}
