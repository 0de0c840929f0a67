"""Put Python on the site: Pyodide, the libraries that it needs, and our own code."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import jupytext
import polib

from book import BOOK, BUILD, ROOT
from book.exercises import strings_in
from book.maths import npm_install
from fmlearn.language import VARIABLE, current, translations

PYODIDE = "pyodide@314.0.8"
#: Each group is fetched as a whole. NumPy's build must be one for this Pyodide's Python and platform.
WHEELS = {"python": ["numpy==2.6.0"], "sympy": ["sympy==1.14.0", "mpmath==1.3.0"]}
_TARGET = ["--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32"]
_INTERPRETER = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"]


def _archive_name(pinned: str) -> str:
    return f"{pinned.replace('==', '-')}.zip"


def _libraries(pyodide: Path) -> Path:
    """A folder with an archive of each library and of Python's own, made once for each set of versions."""
    wheels, script = [pinned for group in WHEELS.values() for pinned in group], BOOK / "precompile.mjs"
    digest = hashlib.sha256(f"{PYODIDE}{wheels}".encode() + script.read_bytes()).hexdigest()[:12]
    folder = BUILD / "python" / digest
    if folder.exists():
        return folder
    with tempfile.TemporaryDirectory(dir=BUILD) as scratch:
        made = Path(scratch, "made")
        made.mkdir()
        options = ["--quiet", "--no-deps", "--only-binary", ":all:", *_TARGET, "--dest", scratch]
        subprocess.run([sys.executable, "-m", "pip", "download", *options, *wheels], check=True)
        for pinned in wheels:
            (wheel,) = Path(scratch).glob(f"{pinned.split('==')[0]}-*.whl")
            with zipfile.ZipFile(wheel) as whole, zipfile.ZipFile(made / _archive_name(pinned), "w") as kept:
                for name in whole.namelist():
                    if "/tests/" not in name and not name.endswith((".pyi", ".h", ".a")):
                        kept.writestr(name, whole.read(name))
        shutil.copy(pyodide / "python_stdlib.zip", made)
        subprocess.run(["node", script, pyodide, made], check=True)
        folder.parent.mkdir(exist_ok=True)
        return made.replace(folder)


def _catalogues(files: dict[str, str]) -> dict[str, str]:
    """A translation's catalogues, cut down to what these files can say, and the library that reads them."""
    cut = {"polib.py": Path(polib.__file__).read_text("utf-8")}
    folders = {"fmlearn": ROOT / "fmlearn", "book": BOOK}
    folders |= {
        f"fmlearn/_lessons/{path.name}": path for path in sorted(ROOT.glob("notebooks/support/lesson*"))
    }
    for name, folder in folders.items():
        if (whole := folder / f"{current()}.po").is_file():
            said = set().union(*(strings_in(text) for path, text in files.items() if path.startswith(name)))
            catalogue = polib.POFile(wrapwidth=0)
            for english, translated in translations(whole).items():
                if english in said:
                    catalogue.append(polib.POEntry(msgid=english, msgstr=translated))
            cut[f"{name}/{whole.name}"] = str(catalogue)
    return cut


def _our_code(lessons: list[Path], path: Path) -> Path:
    """The package, the exercises, ``book.browser``, and the code cells from which an exercise takes what it needs."""
    sources = [*ROOT.glob("fmlearn/**/*.py"), BOOK / "__init__.py", *BOOK.glob("browser/*.py")]
    files = {source.relative_to(ROOT).as_posix(): source.read_text("utf-8") for source in sorted(sources)}
    for source in sorted(ROOT.glob("notebooks/support/lesson*/*.py")):
        if source.name not in ("show.py", "checks.py", "practice.py", "practice_routes.py"):
            files[f"fmlearn/_lessons/{source.parent.name}/{source.name}"] = source.read_text("utf-8")
    if current() != "en":
        files |= _catalogues(files)
    cells = {
        lesson.name[:2]: [cell.source for cell in jupytext.read(lesson).cells if cell.cell_type == "code"]
        for lesson in lessons
    }
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in (files | {"book/browser/cells.json": json.dumps(cells)}).items():
            archive.writestr(
                zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED
            )  # undated, so the hash is stable
    return path


def publish(lessons: list[Path], site: Path) -> None:
    """Write ``_static/python``, with the list of files by which the worker fetches them and counts progress."""
    folder, pyodide = site / "_static/python", npm_install(PYODIDE)
    folder.mkdir(parents=True)
    libraries = _libraries(pyodide)
    groups = {group: [libraries / _archive_name(pinned) for pinned in pins] for group, pins in WHEELS.items()}
    groups["python"] += [libraries / "python_stdlib.zip", *(pyodide / name for name in _INTERPRETER)]
    shared = folder if current() == "en" else site.parent / "_static/python"  # so a reader fetches them once
    groups = {group: [Path(shutil.copy(path, shared)) for path in paths] for group, paths in groups.items()}
    groups["python"].append(_our_code(lessons, folder / "fmlearn.zip"))
    files = {
        group: [
            {
                "name": path.name,
                "path": Path(os.path.relpath(path, folder)).as_posix(),
                "size": path.stat().st_size,
                "hash": hashlib.sha256(path.read_bytes()).hexdigest(),
            }
            for path in paths
        ]
        for group, paths in groups.items()
    }
    about = json.loads((pyodide / "pyodide-lock.json").read_text("utf-8"))["info"]
    listing = files | {"info": about, "env": {VARIABLE: current()}}
    (folder / "files.json").write_text(json.dumps(listing), "utf-8")
