"""Draw every stop of each explorer's main slider, so that it works with no kernel."""

import json
import re
import shutil
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any

import jupytext

from book import BUILD, ROOT
from fmlearn.views.explorer import Explorer, Slider
from tools.lessons import run

CACHE = BUILD / "frames"
_LIBRARIES = ["matplotlib", "numpy", "pandas", "pillow", "pywavelets", "scikit-learn", "scipy"]


def code_cells(notebook: Any) -> dict[int, str]:
    return {at: cell.source for at, cell in enumerate(notebook.cells) if cell.cell_type == "code"}


def fingerprint(code: str, package: Path = ROOT / "fmlearn") -> str:
    """Hash what a lesson's frames depend on: its code, the views it names, the package and the libraries."""
    layers = ["metrics", "models", "datasets", "experiments", "views"]
    files = {path for layer in layers for path in (package / layer).rglob("*.*")}
    files = {path for path in files if path.suffix not in {".md", ".pyc"} and "lesson" not in path.name}
    texts = [code]
    for text in texts:  # grows, because one lesson's views may import another's
        named = {package / "views" / f"{name}.py" for name in re.findall(r"lesson\d\d", text)}
        texts += [path.read_text("utf-8") for path in named - files if path.exists()]
        files |= set(filter(Path.exists, named))
    digest = sha256(repr([code, *map(version, _LIBRARIES)]).encode())
    for path in [Path(__file__), package / "__init__.py", *sorted(files)]:
        digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


def draw(explorer: Explorer, folder: Path) -> dict[str, Any]:
    """Save a frame for each stop of the first slider, and describe the controls."""
    controls = dict(explorer.controls)
    name = next((name for name, control in controls.items() if isinstance(control, Slider)), None)
    name = name or next(iter(controls))  # with no slider, step through the first choice
    main = controls.pop(name)
    folder.mkdir(parents=True)
    for stop, value in enumerate(main.values):
        explorer.image(**{name: value}).save(folder / f"{stop}.webp", quality=80, method=2)
    return {
        "label": main.label,
        "texts": main.texts,
        "start": main.values.index(main.start),
        "fixed": {other.label: other.texts[other.values.index(other.start)] for other in controls.values()},
    }


def sliders(source: Path, destination: Path) -> dict[int, dict[str, Any]]:
    """Put a lesson's frames in a folder, and describe its sliders, by their place among the code cells."""
    cells = code_cells(jupytext.read(source))
    code = "\n# %%\n".join(cells.values())
    if "explore_" not in code:
        return {}
    folder = CACHE / source.stem / fingerprint(code)
    manifest = folder.with_suffix(".json")
    if not manifest.exists():
        print(f"Drawing the frames of {source.stem}", flush=True)
        shutil.rmtree(folder.parent, ignore_errors=True)
        found = {list(cells).index(at): shown for at, shown in run(source).of_type(Explorer).items()}
        drawn = [(place, draw(explorer, folder / str(place))) for place, explorer in found.items()]
        folder.mkdir(parents=True, exist_ok=True)
        manifest.write_text(json.dumps(drawn))  # last, so that an interrupted run is not trusted
    shutil.copytree(folder, destination, dirs_exist_ok=True)
    return dict(json.loads(manifest.read_text()))
