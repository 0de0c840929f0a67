"""Ask the operating system to confine a notebook: with bubblewrap on Linux, and sandbox-exec on macOS."""

from __future__ import annotations

import json
import os
import shutil
import site
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path

import fmlearn

_PACKAGE = Path(fmlearn.__file__).parent
_LINUX = [
    *("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store", "/sys/devices/system/cpu"),
    *("/etc/ld.so.cache", "/etc/alternatives", "/etc/fonts", "/etc/localtime", "/etc/matplotlibrc"),
    "/var/cache/fontconfig",
]
_MACOS = [
    *("/usr", "/bin", "/sbin", "/System/Library", "/Library/Fonts", "/Library/Frameworks"),
    *("/opt/homebrew/Cellar", "/opt/homebrew/opt", "/opt/homebrew/lib", "/private/var/db/timezone"),
]
#: The only environment variables that pass from the teacher to a confined notebook.
_VARIABLES = ("LANG", "LC_ALL", "LC_CTYPE", "TZ", "LD_LIBRARY_PATH", "PYTHONPATH", "PYTHONNOUSERSITE")
_ADVICE = (
    "On Linux, install bubblewrap: sudo apt install bubblewrap, sudo dnf install bubblewrap, or conda install "
    "-c conda-forge bubblewrap. It needs user namespaces, which some containers and systems forbid. "
    "On Windows, grade in WSL 2. Or add --unconfined, and the students' code can then read and change "
    "whatever you can."
)


class Confinement:
    """What a notebook may read. Making one tries the mechanism, and raises ``ValueError`` if it does not work."""

    def __init__(self, private: Sequence[Path]) -> None:
        name = "sandbox-exec" if sys.platform == "darwin" else "bwrap"
        program = shutil.which(name)
        if program is None:
            raise _refusal(f"{name} is not installed")
        self._program = program
        self._rules = _rules(private)
        with scratch_folder() as scratch:
            trial = [*self.command(scratch, scratch), sys.executable, "-c", "import fmlearn"]
            result = subprocess.run(trial, env=self.environment(scratch), capture_output=True, text=True)
        if result.returncode:
            lines = result.stderr.strip().splitlines() or [f"status {result.returncode}"]
            raise _refusal(f"{name} failed ({lines[-1]})")
        self._home = _fill_caches()

    def furnish(self, scratch: Path) -> None:
        for name, content in self._home.items():
            (scratch / "home" / name).write_bytes(content)

    def command(self, scratch: Path, folder: Path) -> list[str]:
        """The words to put before a command, so that it starts in ``folder`` and writes only in ``scratch``."""
        if sys.platform == "darwin":
            return [self._program, "-p", self._profile(scratch)]
        words = [self._program, "--unshare-all", "--cap-drop", "ALL", "--new-session", "--die-with-parent"]
        words += ["--unsetenv", "JPY_PARENT_PID"]  # the kernel would end, on seeing no such process
        words += ["--proc", "/proc", "--dev", "/dev"]
        for place in ("/tmp", "/dev/shm"):
            words += ["--bind", str(scratch / "tmp"), place]
        for path, readable in self._rules:
            words += ["--ro-bind", str(path), str(path)] if readable else ["--tmpfs", str(path)]
        words += ["--bind", str(scratch), str(scratch), "--chdir", str(folder)]
        for path in [*(path for path, readable in self._rules if not readable), Path("/dev"), Path("/")]:
            words += ["--remount-ro", str(path)]
        return [*words, "--"]

    def _profile(self, scratch: Path) -> str:
        """The same rules in sandbox-exec's language, where a later rule overrides an earlier one."""

        def under(path: Path) -> str:
            return f"(subpath {json.dumps(str(path), ensure_ascii=False)})"

        lines = [
            '(version 1) (deny default) (import "system.sb") (deny network*)',
            "(allow process-fork process-exec sysctl-read file-read-metadata ipc-posix-sem)",
            "(allow signal (target same-sandbox))",
            *(
                f"({'allow' if readable else 'deny'} file-read-data {under(path)})"
                for path, readable in self._rules
            ),
            f"(allow file-read* file-read-data file-write* {under(scratch)})",
            f"(allow network-bind network-inbound network-outbound {under(scratch)})",
            "(allow system-socket (socket-domain AF_UNIX))",
        ]
        return "\n".join(lines)

    def environment(self, scratch: Path) -> dict[str, str]:
        return {name: os.environ[name] for name in _VARIABLES if name in os.environ} | {
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), "/usr/local/bin", "/usr/bin", "/bin"]),
            "PYTHONUSERBASE": site.getuserbase(),
            "HOME": str(scratch / "home"),
            "MPLCONFIGDIR": str(scratch / "home"),
            "TMPDIR": str(scratch / "tmp"),
            "USER": "student",
        }


def _refusal(cause: str) -> ValueError:
    return ValueError(f"No notebook was run, since the students' code cannot be confined: {cause}. {_ADVICE}")


def _rules(private: Sequence[Path]) -> list[tuple[Path, bool]]:
    """Paths to show (True) and to hide again inside those (False), each after the one that holds it."""
    private = [path.resolve() for path in (*private, Path.home(), Path(tempfile.gettempdir()))]
    wanted = [*map(Path, _MACOS if sys.platform == "darwin" else _LINUX), *_python(private)]
    shown = {form for path in wanted if path.exists() for form in (path.absolute(), path.resolve())}
    hidden = {*private, *(path.resolve() for path in _masters(shown))}
    rules = dict.fromkeys(shown, True)
    for path in shown:  # a link can show a hidden folder under a second name
        real = path.resolve()
        rules |= {path / each.relative_to(real): False for each in hidden if each.is_relative_to(real)}
    needed: dict[Path, bool] = {}
    for path in sorted(rules):
        inherited = next((needed[parent] for parent in path.parents if parent in needed), False)
        if rules[path] != inherited and path.exists():
            needed[path] = rules[path]
    return list(needed.items())


def _python(private: Sequence[Path]) -> Iterator[Path]:
    """The parts of the Python environment. Its top folder may hold anything, and may even be the home folder."""
    for prefix in {sys.prefix, sys.exec_prefix, sys.base_prefix, sys.base_exec_prefix}:
        yield from (Path(prefix, part) for part in ("bin", "lib", "lib64", "pyvenv.cfg", "share/zoneinfo"))
    program = Path(sys.executable)
    yield program
    while program.is_symlink():
        program = Path(os.path.normpath(program.parent / program.readlink()))
        yield program
    yield _PACKAGE
    for entry in [Path(entry).absolute() for entry in sys.path]:
        if entry.name in ("site-packages", "dist-packages"):
            yield entry
        elif entry.resolve() not in (*private, _PACKAGE.parent.resolve(), Path.cwd()):
            # Someone's project, of which only what can be imported is shown.
            yield from entry.glob("*.py")
            yield from (file.parent for file in entry.glob("*/__init__.py"))


def _masters(shown: set[Path]) -> Iterator[Path]:
    """Every copy of fmlearn holds the public assignments, with their solutions."""
    yield _PACKAGE.parent / "notebooks" / "assignments"
    if (_PACKAGE.parent / ".git").exists():
        yield _PACKAGE.parent
    for folder in shown:
        yield folder / "_notebooks" / "assignments"
        for within in ("", "python*/*-packages/", "lib/python*/*-packages/", "local/lib/python*/*-packages/"):
            yield from folder.glob(f"{within}fmlearn/_notebooks/assignments")


def _fill_caches() -> dict[str, bytes]:
    """Do once what each confined notebook would do again, as it can keep nothing. Return its home's files."""
    modules = ["ipykernel", "pandas", "sklearn", "sympy"]
    if any((spec := find_spec(name)) and not Path(spec.cached or "").exists() for name in modules):
        code = "import ipykernel.kernelapp, pandas, fmlearn.models, sklearn.ensemble, sympy"
        subprocess.run([sys.executable, "-P", "-c", code], capture_output=True)  # Python compiles them
    import matplotlib.font_manager

    return {path.name: path.read_bytes() for path in Path(matplotlib.get_cachedir()).glob("fontlist-*.json")}


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A folder for one run. ``TemporaryDirectory`` follows links as it cleans up, before Python 3.11.8."""
    scratch = Path(tempfile.mkdtemp()).resolve()
    try:
        for name in ("home", "tmp", "work"):
            (scratch / name).mkdir()
        yield scratch
    finally:
        for parent, folders, _ in os.walk(scratch):
            for path in [Path(parent, name) for name in folders]:
                with suppress(OSError):
                    if not path.is_symlink():
                        path.chmod(0o700)
        shutil.rmtree(scratch, ignore_errors=True)
