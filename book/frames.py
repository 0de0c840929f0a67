"""Draw what the site needs and a stored notebook lacks: narrow figures, and every frame of each explorer."""

import gzip
import json
import shutil
import warnings
from hashlib import sha256
from importlib.metadata import version
from io import BytesIO
from itertools import product
from os import environ
from pathlib import Path
from typing import Any

import jupytext
import numpy as np
from joblib import Parallel, delayed
from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from PIL import Image

from book import BOOK, BUILD, ROOT, legibility, narrow
from book.editions import prefix
from book.strokes import Recorder
from fmlearn.language import FONTS, current
from fmlearn.views.explorer import Explorer, Slider
from fmlearn.views.picture import Picture
from fmlearn.views.style import styled
from tools.chinese.notebooks import drawn_by
from tools.fingerprints import fingerprints
from tools.running import run

CACHE = BUILD / "frames"
_LIBRARIES = ["matplotlib", "numpy", "pandas", "pillow", "pywavelets", "scikit-learn", "scipy"]
_DRAWING = [BOOK / f"{name}.py" for name in ("frames", "legibility", "narrow", "strokes")]
#: Inches of a narrow figure: a small phone's screen, and a control's share of it.
_SCREEN, _CONTROL = 7.2, 0.62
#: The browser's letters are not hinted, so a line of them has its true width only if these are not either.
_unhinted = rc_context({"text.hinting": "no_hinting"})


def code_cells(notebook: Any) -> dict[int, str]:
    return {at: cell.source for at, cell in enumerate(notebook.cells) if cell.cell_type == "code"}


def cache_key(notebook: Any, root: Path = ROOT) -> str:
    """Hash what a lesson's frames depend on: the code that draws them, the library, and the libraries under it."""
    layers = [root / "fmlearn" / layer for layer in ("metrics", "models", "datasets", "experiments")]
    files = [
        path for layer in layers for path in sorted(layer.rglob("*.*")) if path.suffix not in {".md", ".pyc"}
    ]
    digest = sha256(repr([fingerprints(notebook, root), *map(version, _LIBRARIES)]).encode())
    for path in [*_DRAWING, *files]:
        digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


@styled
def _save(figure: Figure, path: Path, **options: Any) -> None:
    """Save a figure as it stands, with dots enough for a dense screen."""
    raw, dpi = BytesIO(), 240 if figure.get_figwidth() == narrow.WIDTH else 200
    figure.savefig(raw, format="tiff", dpi=dpi)
    Image.open(raw).convert("RGB").save(path, method=2, **options)


def _control(control: Any) -> dict[str, Any]:
    return {
        "label": control.label,
        "slider": isinstance(control, Slider),
        "texts": [control.texts[control.values.index(value)] for value in control.coarse],
        "start": control.coarse.index(control.start),
    }


def _drag(explorer: Explorer) -> dict[str, Any] | None:
    """The control that can be dragged, its panel's distance from each edge, and its stops across the panel."""
    for place, control in enumerate(explorer.controls.values()):
        if isinstance(control, Slider) and (ax := control.along):
            points = [(control.at[control.values.index(value)], 0) for value in control.coarse]
            stops = (ax.get_xaxis_transform() - ax.transAxes).transform(points)[:, 0]
            box = ax.get_position()
            inset = " ".join(f"{side:.2%}" for side in (1 - box.y1, 1 - box.x1, box.y0, box.x0))
            return {"control": place, "inset": inset, "stops": stops.round(4).tolist()}
    return None


def _film(explorer: Explorer, stem: Path, layout: str) -> dict[str, Any] | None:
    """Save the background, and a frame for each setting, the last control changing fastest. Return the drag."""
    _save(explorer.figure, Path(f"{stem}-{layout}-ground.webp"), lossless=True)
    explorer.redraw_background()
    recorder = Recorder(explorer.figure)

    def record(moving: list[Artist]) -> None:
        for artist in moving:
            if layout == "narrow":
                narrow.adapt(artist)
            artist.draw(recorder)

    frames = []
    for values in product(*(control.coarse for control in explorer.controls.values())):
        reading = explorer._paint(record, dict(zip(explorer.controls, values, strict=True)))
        frames.append([reading, recorder.take()])
    film = json.dumps(recorder.tables() | {"frames": frames}, separators=(",", ":"))
    # Not named .gz, which some servers would unpack on the way.
    Path(f"{stem}-{layout}.frames").write_bytes(gzip.compress(film.encode(), 6, mtime=0))
    return _drag(explorer)


def _narrow_still(picture: Picture, stem: Path) -> dict[str, Any]:
    """Save the picture as a phone first shows it, and measure its text. An explorer is measured at its ends too."""
    measured: list[legibility.Legibility] = []

    def measure(moving: list[Artist]) -> None:
        for artist in moving:
            narrow.adapt(artist)
            artist.set_zorder(artist.get_zorder() + 100)  # over the background, as in every frame
        if not measured:
            _save(picture.figure, Path(f"{stem}-narrow.webp"), quality=85)
        measured.append(legibility.measure(picture.figure))

    about = {}
    if isinstance(picture, Explorer):
        about["reading"] = picture._paint(measure, {})
        for end in 0, -1:
            picture._paint(measure, {name: control.coarse[end] for name, control in picture.controls.items()})
    else:
        measure([])
    return about | {
        "size": np.rint(100 * picture.figure.get_size_inches()).astype(int).tolist(),
        "smallest": min(each.smallest for each in measured),
        "faults": sorted({fault for each in measured for fault in each.faults}),
    }


def _make_narrow(picture: Picture) -> None:
    if isinstance(picture, Explorer):
        narrow.reflow(picture.figure, _SCREEN - _CONTROL * len(picture.controls))
        picture.redraw_background()
    else:
        narrow.reflow(picture.figure)


@_unhinted
def preview(picture: Picture, stem: Path) -> list[str]:
    """Save only the narrow picture, and say what is wrong with its text. This leaves it narrow."""
    _make_narrow(picture)
    return _narrow_still(picture, stem)["faults"]


@_unhinted
def draw(picture: Picture, stem: Path) -> dict[str, Any]:
    """Save a picture's files under names that begin with ``stem``, and describe it. This leaves it narrow."""
    if not isinstance(picture, Explorer):
        _make_narrow(picture)
        return _narrow_still(picture, stem)
    drags = {"wide": _film(picture, stem, "wide")}
    _make_narrow(picture)
    drags["narrow"] = _film(picture, stem, "narrow")
    controls = list(map(_control, picture.controls.values()))
    return {"controls": controls, "drags": drags} | _narrow_still(picture, stem)


def _folder(source: Path) -> Path:
    name = cache_key(jupytext.read(source))
    if current() != "en":  # its words and its font count too
        fonts = b"".join(path.read_bytes() for path in sorted(FONTS.glob("*.otf")))
        name = sha256(f"{name}{drawn_by(source)}".encode() + fonts).hexdigest()[:12]
    return CACHE / current() / source.stem / name


def _can_run(source: Path) -> bool:
    """The build downloads no data, so a lesson on the gearbox needs to be told where the recordings are."""
    return "load_gearbox(" not in source.read_text("utf-8") or bool(environ.get("FMLEARN_GEARBOX"))


def _draw_lesson(source: Path, folder: Path) -> None:
    print(f"Drawing the figures of {prefix()}{source.stem}", flush=True)
    shutil.rmtree(folder.parent, ignore_errors=True)
    folder.mkdir(parents=True)
    cells = list(code_cells(jupytext.read(source)))
    found = {cells.index(at): shown for at, shown in run(source, render=False).of_type(Picture).items()}
    drawn = [(place, draw(picture, folder / str(place))) for place, picture in found.items()]
    folder.with_suffix(".json").write_text(
        json.dumps(drawn)
    )  # last, so that an interrupted run is not trusted


def prepare(sources: list[Path]) -> None:
    """Draw the lessons that the cache lacks, on every core."""
    folders = {source: _folder(source) for source in sources if _can_run(source)}
    jobs = [job for job in folders.items() if not job[1].with_suffix(".json").exists()]
    # joblib replaces a worker that has grown, which is expected here.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs")
    Parallel(n_jobs=-1 if len(jobs) > 1 else 1, batch_size=1)(delayed(_draw_lesson)(*job) for job in jobs)


def pictures(source: Path, destination: Path | None = None) -> dict[int, dict[str, Any]]:
    """Describe a lesson's pictures, by their place among the code cells, and copy their files to a folder."""
    prepare([source])
    folder = _folder(source)
    if not folder.with_suffix(".json").exists():
        print(f"{source.stem} has no narrow figures, because FMLEARN_GEARBOX is not set")
        return {}
    if destination:
        shutil.copytree(folder, destination, dirs_exist_ok=True)
    return dict(json.loads(folder.with_suffix(".json").read_text()))
