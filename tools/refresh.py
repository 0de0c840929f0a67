"""Run lessons from their .py source, and store the outputs in the paired .ipynb. Then do the same in Chinese.

python -m tools.refresh [NUMBER ...]
"""

import argparse
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import jupytext
import nbformat

from tools.chinese.catalogues import TRANSLATED
from tools.fingerprints import fingerprints
from tools.lessons import ROOT, SOURCES, source_of
from tools.running import run_once


def with_outputs(source: Path) -> Any:
    """The lesson as a notebook that has been run."""
    notebook = jupytext.read(source)
    notebook.metadata = nbformat.from_dict(
        {
            "course": notebook.metadata.course,
            "drawn_by": fingerprints(notebook),
            "jupytext": {
                "formats": "ipynb,py:percent",
                "notebook_metadata_filter": "course,-jupytext.text_representation",
            },
            "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
        }
    )
    for position, cell in enumerate(notebook.cells):
        cell.id = f"cell-{position}"
    for count, (position, outputs) in enumerate(run_once(source).outputs.items(), start=1):
        notebook.cells[position].update(execution_count=count, outputs=outputs)
    return notebook


def refresh(source: Path) -> None:
    nbformat.write(with_outputs(source), source.with_suffix(".ipynb"))
    source.touch()  # jupytext will not open a pair whose .ipynb is the newer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("numbers", nargs="*", help="lesson numbers, such as 02; all by default")
    try:
        sources = [source_of(number) for number in parser.parse_args().numbers] or SOURCES
    except ValueError as error:
        parser.error(str(error))
    for source in sources:
        start = time.perf_counter()
        refresh(source)
        print(f"{source.stem}: {time.perf_counter() - start:.1f} s", flush=True)
    numbers = [] if sources == SOURCES else [source.name[:2] for source in sources if source in TRANSLATED]
    if numbers or sources == SOURCES:  # a process has one language
        sys.exit(
            subprocess.run([sys.executable, "-m", "tools.chinese", "refresh", *numbers], cwd=ROOT).returncode
        )


if __name__ == "__main__":
    main()
