"""Run one notebook in the examiner's kernel, and write each test's mark where nbgrader looks for it."""

from __future__ import annotations

import json
import re
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbgrader.preprocessors import Execute
from nbgrader.utils import is_grade, is_locked, is_solution

from fmlearn._classroom.celltext import bound_names, new_imports
from fmlearn._classroom.matching import cell_name
from fmlearn._classroom.originals import LIBRARIES

_OUTPUT_PER_CELL = 2_000_000
_KERNEL = [
    *(sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"),
    "--IPKernelApp.kernel_class=fmlearn._classroom.examiner.Examiner",
]


class TooMuchCredit(ValueError):
    """A test's last line gave more points than its cell carries."""


class _OneKernel(KernelSpecManager):
    """Gives the same command for every kernel's name."""

    command: Sequence[str] = ()

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        # A signal would reach the program that confines the kernel, and end it.
        mode = "signal" if self.command[0] == sys.executable else "message"
        return KernelSpec(argv=list(self.command), language="python", interrupt_mode=mode)


class ExecuteAndMark(Execute):
    """nbgrader's step, with marks that do not depend on what a cell shows. Course folders name this class."""

    #: The names that the teacher's solutions define. Under ``nbgrader autograde`` they are read from the source.
    answers: set[str] | None = None
    #: The files to put back before each test.
    data: Sequence[str] = ()
    #: For each test cell, the points that it carried when its code was last edited.
    written_for: Mapping[str, float] = {}
    #: A command that confines the kernel, the folder for the kernel's sockets, and its environment variables.
    wrapper: Sequence[str] = ()
    sockets: Path | None = None
    environment: Mapping[str, str] | None = None
    #: The index of the cell that is running.
    running = 0

    def preprocess(self, nb: Any, resources: Any, km: Any = None) -> tuple[Any, Any]:
        if self.answers is None:
            course, names = self.parent.parent.coursedir, resources["nbgrader"]
            folder = Path(course.format_path(course.source_directory, ".", names["assignment"]))
            self.answers = answer_names(nbformat.read(folder / f"{names['notebook']}.ipynb", 4))
        self._plan = {
            "imports": library_imports(nb),
            "answers": sorted(self.answers),
            "data": list(self.data),
        }
        self._replies: dict[int, Any] = {}
        super().preprocess(nb, resources)
        for index, cell in enumerate(nb.cells):  # only now, since a later cell can update an earlier output
            if _role(cell) == "test" and index in self._replies:
                self._write_mark(cell, self._replies[index])
        return nb, resources

    @property
    def spoilt(self) -> list[str]:
        """The data files that the notebook changed or deleted."""
        named = [name for reply in self._replies.values() for name in reply.get("spoilt", [])]
        return [name for name in self.data if name in named]

    def create_kernel_manager(self) -> Any:
        kernels = _OneKernel()
        kernels.command = [*self.wrapper, *_KERNEL]
        self.km = AsyncKernelManager(kernel_spec_manager=kernels)
        if self.sockets:  # a confined kernel has no network, not even this machine's own
            self.km.transport, self.km.ip = "ipc", str(self.sockets / "k")
            self.km.connection_file = str(self.sockets / "kernel.json")
        return self.km

    def start_new_kernel(self, **options: Any) -> None:
        options |= {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        super().start_new_kernel(**options | ({"env": dict(self.environment)} if self.environment else {}))

    # nbclient calls the next three before it sends a cell, after it has sent it, and when the reply has come.
    def on_cell_execute(self, cell: Any, cell_index: int) -> None:
        self.running, self._room, self._code = cell_index, _OUTPUT_PER_CELL, cell.source
        points = cell.metadata.get("nbgrader", {}).get("points")
        cell.source = json.dumps(
            {"code": cell.source, "role": _role(cell), "points": points, "plan": self._plan}
        )

    def on_cell_complete(self, cell: Any, cell_index: int) -> None:
        cell.source = self._code

    def on_cell_executed(self, **event: Any) -> None:
        self._replies[event["cell_index"]] = event["execute_reply"]["content"]
        super().on_cell_executed(**event)

    def output(self, outs: list[Any], msg: dict[str, Any], display_id: Any, cell_index: int) -> Any:
        """Keep a cell's output up to a limit."""
        content, room = msg["content"], self._room
        self._room -= len(str(content)) + 200
        if self._room < 0 and msg["msg_type"] in ("stream", "display_data"):
            if room < 0:
                return None
            text = content.get("text", "")[:10_000] + "\n... Output truncated ...\n"
            msg = {**msg, "header": {"msg_type": "stream"}, "content": {"name": "stdout", "text": text}}
        elif self._room < 0 and msg["msg_type"] == "execute_result":
            content["data"] = {"text/plain": content["data"].get("text/plain", "")[:10_000]}
        return super().output(outs, msg, display_id, cell_index)

    def _write_mark(self, cell: Any, reply: Any) -> None:
        """End a test cell with its error or its mark, and with nothing else that nbgrader would take for one."""
        cell.outputs = [each for each in cell.outputs if each.output_type not in ("execute_result", "error")]
        if reply["status"] != "ok":
            error = {key: reply[key] for key in ("ename", "evalue", "traceback")}
            cell.outputs.append(nbformat.v4.new_output("error", **error))
            return
        name, points = str(cell_name(cell)), float(cell.metadata.nbgrader.points)
        most = self.written_for.get(name, points)
        share = reply["share"] if "share" in reply else reply["number"] / most if most else 0.0
        if not 0 <= share <= 1 + 1e-9:
            raise TooMuchCredit(f"The last line of {name} gave {share * most:g} points, out of {most:g}.")
        mark = {"text/plain": str(min(round(share * points, 6), points))}
        cell.outputs.append(
            nbformat.v4.new_output("execute_result", mark, execution_count=cell.execution_count)
        )


def _role(cell: Any) -> str:
    if cell.cell_type != "code" or is_solution(cell) or not is_locked(cell):
        return "student"
    return "test" if is_grade(cell) else "given"


def answer_names(notebook: Any) -> set[str]:
    """The names that the students' cells define in the teacher's version. Tests take these from the student."""
    cells = [cell for cell in notebook.cells if cell.cell_type == "code" and _role(cell) == "student"]
    return {name for cell in cells for name in bound_names(cell.source, imported=False)}


def library_imports(notebook: Any) -> list[str]:
    """The statements with which the teacher's cells import one of the libraries that the examiner watches."""
    cells = [cell for cell in notebook.cells if _role(cell) != "student"]
    statements = [statement for cell in cells for statement in new_imports(cell.source, "")]
    for cell in cells:  # fmlearn loads most of its parts on first use
        statements += [f"from fmlearn import {name}" for name in re.findall(r"\bfm\.(\w+)", cell.source)]
    return [each for each in dict.fromkeys(statements) if each.split()[1].partition(".")[0] in LIBRARIES]
