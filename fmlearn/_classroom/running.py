"""Run students' notebooks side by side, each in a scratch folder and a kernel of its own."""

from __future__ import annotations

import copy
import os
import threading
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any

import nbformat
import psutil
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbgrader.preprocessors import IgnorePattern, LimitOutput
from nbgrader.utils import determine_grade, is_grade, is_locked

from fmlearn._classroom.assignment import STAMPS, Assignment, NotGradable
from fmlearn._classroom.confinement import Confinement, scratch_folder
from fmlearn._classroom.course import QUIET, describe, write
from fmlearn._classroom.execution import ExecuteAndMark, TooMuchCredit
from fmlearn._classroom.matching import cell_name
from fmlearn._classroom.outputs import disarm

#: The share of the machine's memory that the running notebooks may hold between them.
MEMORY_SHARE = 0.5
_RESTARTS = 3
_LACKS = ("ModuleNotFoundError", "FileNotFoundError", "URLError", "ConnectionError")
_ENVIRONMENT = {
    "NBGRADER_EXECUTION": "autograde",
    # One thread each, so that neighbours do not slow each other.
    **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
    # A "%pip install" left over from Colab must not change the packages that the others are graded with.
    **dict.fromkeys(["PIP_NO_INDEX", "PIP_DRY_RUN"], "1"),
}


@dataclass
class Run:
    """A notebook that has been run, with the files that stood beside it, or else the reason why not."""

    notebook: Any = None
    files: dict[str, bytes] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    fault: str = ""
    #: It ran out of time or memory, or its kernel failed, and a neighbour could be the cause.
    doubtful: bool = False


@dataclass
class _Conditions:
    """What the runs of one batch have in common."""

    confinement: Confinement | None
    stop: threading.Event
    jobs: int


def run_all(
    assignment: Assignment,
    students: Sequence[str],
    files: Callable[[str], dict[str, bytes]],
    jobs: int,
    confinement: Confinement | None,
) -> Generator[tuple[str, Run], None, None]:
    """Each student's run, as it ends. One that a neighbour may have spoilt is done again at the end, alone."""
    stop, jobs, again = threading.Event(), max(1, min(jobs, len(students))), []

    def run(student: str, jobs: int) -> Run:
        try:
            return _run(assignment, files(student), _Conditions(confinement, stop, jobs))
        except (NotGradable, TooMuchCredit) as fault:
            return Run(fault=str(fault))
        except Exception as error:  # whatever it is, the rest of the class goes on
            return Run(fault=f"The notebook could not be run ({describe(error)}).", doubtful=True)

    pool = ThreadPoolExecutor(jobs)
    try:
        started = {pool.submit(run, student, jobs): student for student in students}
        for future in as_completed(started):
            student = started.pop(future)
            if future.result().doubtful and jobs > 1:
                again.append(student)
            else:
                yield student, future.result()
        for student in again:
            yield student, pool.submit(run, student, 1).result()
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def _run(assignment: Assignment, sent: Mapping[str, bytes], conditions: _Conditions) -> Run:
    config, work = assignment.course.config, assignment.choose(sent)
    theirs = config.Autograde.get("exclude_overwriting", {}).get(assignment.name, [])
    ignored = ["*.ipynb", *assignment.course.layout.ignore]
    files = {name: data for name, data in sent.items() if not any(map(PurePath(name).match, ignored))}
    files |= {
        name: content for name, content in assignment.data.items() if name not in files or name not in theirs
    }
    own = {assignment.file: nbformat.writes(work.notebook).encode()}
    blank = assignment.with_hidden_tests(work.notebook)
    fatal: dict[int, str] = {}
    while True:
        notebook = copy.deepcopy(blank)
        for index, why in fatal.items():
            notebook.cells[index].metadata["tags"] = ["skip-execution"]
            error = {"ename": "KernelFailure", "evalue": why, "traceback": [f"This cell {why}."]}
            notebook.cells[index].outputs = [nbformat.v4.new_output("error", **error)]
        execute = ExecuteAndMark(config=config, log=QUIET, record_timing=False, shutdown_kernel="immediate")
        execute.answers, execute.written_for = assignment.answers, assignment.written_for
        execute.data = [name for name in assignment.data if name not in theirs]
        try:
            with _workplace(execute, assignment.name, files | own, conditions) as folder:
                execute.preprocess(notebook, {"metadata": {"path": folder}})
            break
        except (DeadKernelError, CellTimeoutError) as failure:
            if conditions.jobs > 1 or conditions.stop.is_set():
                return Run(doubtful=True)
            hung = isinstance(failure, CellTimeoutError)
            fatal[execute.running] = (
                "could not be stopped" if hung else "killed the kernel or took too much memory"
            )
            if len(fatal) > _RESTARTS:
                where = _where(notebook, min(fatal))
                raise NotGradable(f"The kernel failed {len(fatal)} times, first in {where}.") from failure
    for step in (IgnorePattern, LimitOutput):
        step(config=config, log=QUIET)(notebook, {})
    notebook.metadata.pop("widgets", None)
    disarm(notebook)
    notes = (
        work.notes
        + [f"The notebook changed or deleted {name} as it ran." for name in execute.spoilt]
        + _mishaps(notebook)
    )
    late = any(
        output.get("ename") == "CellTimeoutError"
        for cell in notebook.cells
        for output in cell.get("outputs", [])
    )
    kept = {name: content for name, content in files.items() if name in (*STAMPS, *assignment.data)}
    return Run(notebook, kept, list(dict.fromkeys(notes)), doubtful=late)


@contextmanager
def _workplace(
    execute: ExecuteAndMark, name: str, files: Mapping[str, bytes], conditions: _Conditions
) -> Iterator[str]:
    """A folder that holds the files, with the kernel confined to it and watched. Nothing is read back from it."""
    with scratch_folder() as scratch:
        folder = scratch / "work" / name
        for file, content in files.items():
            write(folder / file, content)
        execute.environment = os.environ | _ENVIRONMENT
        if confinement := conditions.confinement:
            confinement.furnish(scratch)
            execute.wrapper, execute.sockets = confinement.command(scratch, folder), scratch
            execute.environment = confinement.environment(scratch) | _ENVIRONMENT
        ended = threading.Event()
        threading.Thread(target=_watch, args=(execute, conditions, ended), daemon=True).start()
        try:
            yield str(folder)
        finally:
            ended.set()


def _watch(execute: ExecuteAndMark, conditions: _Conditions, ended: threading.Event) -> None:
    """Kill the kernel if grading is stopped, or if it and its own processes take too much memory."""
    limit = psutil.virtual_memory().total * MEMORY_SHARE / conditions.jobs
    while not ended.wait(0.5):
        manager: Any = execute.km
        if pid := manager and manager.provisioner and manager.provisioner.pid:
            with suppress(psutil.Error):  # a process may end at any moment
                kernel = psutil.Process(pid)
                family = [kernel, *kernel.children(recursive=True)]
                if conditions.stop.is_set() or sum(each.memory_info().rss for each in family) > limit:
                    for process in family:
                        process.kill()


def _mishaps(notebook: Any) -> list[str]:
    """The errors that may be the fault of this machine, and not of the answer."""
    notes = []
    for index, cell in enumerate(notebook.cells):
        errors = {
            each.ename: each.evalue[:100] for each in cell.get("outputs", []) if each.output_type == "error"
        }
        where = _where(notebook, index) if errors else ""
        if "CellTimeoutError" in errors:
            notes.append(f"Time ran out in {where}.")
        elif "KernelFailure" in errors:
            notes.append(f"The notebook was run without {where}, which {errors['KernelFailure']}.")
        elif "ReplacedDuringTest" in errors:
            notes.append(
                f"The code replaced {errors['ReplacedDuringTest']} while {where} ran, which earns nothing."
            )
        elif errors and is_locked(cell) and not is_grade(cell):
            fault = f"The locked cell {cell_name(cell)} failed ({': '.join(errors.popitem())})."
            if not any(before.cell_type == "code" and before.source for before in notebook.cells[:index]):
                raise NotGradable(f"{fault} None of the student's code had run.")
            if not any(determine_grade(test)[0] for test in notebook.cells if is_grade(test)):
                raise NotGradable(f"{fault} No test passed without it.")
            notes.append(fault)
        else:
            lacking = [errors[name] for name in _LACKS if name in errors]
            notes += [f"It needs something that was not there in grading ({what})." for what in lacking]
    return notes


def _where(notebook: Any, index: int) -> str:
    above = [name for cell in notebook.cells[: index + 1] if (name := cell_name(cell))]
    if cell_name(notebook.cells[index]):
        return f"the cell {above[-1]}"
    return f"an added cell after {above[-1]}" if above else "an added cell at the top"
