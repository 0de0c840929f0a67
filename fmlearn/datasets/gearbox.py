"""Twenty real recordings of a gearbox, downloaded on first use or read from a folder.

They are the "Gearbox Fault Diagnosis Data" of Y. Pandya and A. Parey (2018),
https://data.openei.org/submissions/623, and are not part of this package.
"""

from __future__ import annotations

import os
from pathlib import Path

import pandas as pd

_VARIABLE = "FMLEARN_GEARBOX"
_REPOSITORY, _COMMIT = "OpenNuvoton/ML_Gearbox_Fault_Diagnosis", "4bed3359d12ae7f77dd8e74f9ffb490f5cb2aa33"
_URL = f"https://raw.githubusercontent.com/{_REPOSITORY}/{_COMMIT}/data"
_CHECKSUMS = Path(__file__).with_name("gearbox.sha256")
_FILES = {
    (condition, load): f"{subfolder}/{condition[0]}30hz{load}.csv"
    for condition, subfolder in [("healthy", "Healthy"), ("broken", "BrokenTooth")]
    for load in range(0, 100, 10)
}
_BY_HAND = (
    "To use a copy of your own, get the 20 CSV files in data/Healthy and data/BrokenTooth of\n"
    f"  https://github.com/{_REPOSITORY}/tree/{_COMMIT}\n"
    'and put them in one folder. Then call fm.datasets.load_gearbox("that folder"), or set the\n'
    f"environment variable {_VARIABLE} to it before you start Python or Jupyter.\n"
    "Lesson 17 runs the same experiment on simulated gears, and needs no download."
)


class GearboxUnavailable(OSError):
    """The recordings could not be had. The message says what to do."""

    def _render_traceback_(self) -> list[str]:
        """Have Jupyter show the message alone."""
        return str(self).splitlines()


def load_gearbox(folder: str | os.PathLike[str] | None = None) -> dict[tuple[str, int], pd.DataFrame]:
    """Return the recordings by (condition, load), each with a column for the sensors ``a1`` to ``a4``.

    The condition is ``"healthy"`` or ``"broken"``, and the load is 0, 10, ..., 90 per cent. The files are read
    from ``folder``, or else from the folder named by the environment variable FMLEARN_GEARBOX. With neither,
    they are downloaded once (70 MB) to your cache. Every file is checked against its SHA-256 at every call,
    and any failure raises an ``OSError`` that says what to do.

    >>> try:
    ...     load_gearbox("no-such-folder")
    ... except OSError as error:
    ...     print(str(error).splitlines()[0])
    There is no folder at no-such-folder.
    """
    checksums = {name: digest for digest, name in map(str.split, _CHECKSUMS.read_text().splitlines())}
    if folder:
        paths = _find(Path(folder).expanduser(), checksums, "")
    elif named := os.environ.get(_VARIABLE):
        paths = _find(Path(named).expanduser(), checksums, f" (named by {_VARIABLE})")
    else:
        paths = _download(checksums)
    return {key: pd.read_csv(paths[file]) for key, file in _FILES.items()}


def _intact(path: Path, checksums: dict[str, str]) -> bool:
    import pooch

    return path.is_file() and pooch.file_hash(str(path)) == checksums[path.name]


def _find(folder: Path, checksums: dict[str, str], origin: str) -> dict[str, Path]:
    """Find the files in the user's folder, side by side or laid out as in their repository. Write nothing."""
    if not folder.is_dir():
        raise GearboxUnavailable(f"There is no folder at {folder}{origin}.\n\n{_BY_HAND}")
    paths = {}
    missing: list[str] = []
    changed: list[str] = []
    for file in _FILES.values():
        name = Path(file).name
        found = [path for path in (folder / name, folder / file, folder / "data" / file) if path.is_file()]
        if intact := [path for path in found if _intact(path, checksums)]:
            paths[file] = intact[0]
        else:
            (changed if found else missing).append(name)
    faults = [f"Missing: {', '.join(missing)}."] if missing else []
    if changed:
        faults.append(
            f"Not the published bytes: {', '.join(changed)}. A file changes if it is cut off, saved by a "
            "spreadsheet, or given other line endings by Git."
        )
    if faults:
        raise GearboxUnavailable(
            "\n".join([f"Cannot use the folder {folder}{origin}.", *faults, "", _BY_HAND])
        )
    return paths


def _download(checksums: dict[str, str]) -> dict[str, Path]:
    """Fetch whatever the cache lacks. pooch moves a file into place only once its checksum is right."""
    import pooch
    from tqdm.auto import tqdm

    cache = pooch.os_cache("fmlearn") / "gearbox"
    paths = {file: cache / Path(file).name for file in _FILES.values()}
    needed = [file for file, path in paths.items() if not _intact(path, checksums)]
    log = pooch.get_logger()
    was_disabled, log.disabled = log.disabled, True  # a line for every file would break up the bar
    try:
        with tqdm(needed, desc="Downloading the gearbox recordings", unit="file", disable=not needed) as bar:
            for file in bar:
                name = paths[file].name
                pooch.retrieve(f"{_URL}/{file}", checksums[name], name, cache)
    except (OSError, ValueError) as error:
        raise GearboxUnavailable(
            f"Could not download the gearbox recording {name}: {_cause(error)}.\n"
            f"Run this again to retry. Files that arrived whole are kept.\n\n{_BY_HAND}"
        ) from None
    finally:
        log.disabled = was_disabled
    return paths


def _cause(error: Exception) -> str:
    from requests import exceptions

    if isinstance(error, exceptions.HTTPError) and error.response is not None:
        return f"the server answered {error.response.status_code} {error.response.reason}"
    if isinstance(error, exceptions.ChunkedEncodingError):
        return "the transfer was cut off"
    if isinstance(error, exceptions.RequestException):
        return f"the connection failed ({type(error).__name__}), so you may be offline"
    if isinstance(error, ValueError):
        return "what arrived did not match its checksum, and was thrown away"
    return f"it could not be saved ({error})"
