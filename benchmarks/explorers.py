"""From key press to new picture in JupyterLab: each explorer, and its figure under plain ``interact``.

python -m benchmarks.explorers [NUMBER ...]
"""

import argparse
import statistics
import sys
import tempfile
from pathlib import Path

import jupytext
import nbformat
from playwright.sync_api import Locator, Page

from tools import lab
from tools.lessons import SOURCES

# The peer is let off lightly. It keeps its figure and its precomputed numbers between frames, where the
# usual interact callback builds both afresh, and it is drawn at matplotlib's default 100 dots an inch.
PEER = """
import ipywidgets
from IPython.display import Image, display
from IPython.core.pylabtools import print_figure
from fmlearn.views.style import styled

def plain(explorer):
    @styled
    def frame(**values):
        explorer.draw(**values)
        explorer.figure.set_layout_engine("constrained")
        display(Image(print_figure(explorer.figure, dpi=100)))
        explorer._clear()
    ipywidgets.interact(frame, **{name: control._widget() for name, control in explorer.controls.items()})
"""

# Resolves with the milliseconds from the next key press until a new image has loaded in the cell.
WATCH = """cell => { window.latency = new Promise(resolve => {
    document.addEventListener('keydown', key => {
        cell.addEventListener('load', () => resolve(performance.now() - key.timeStamp), {capture: true, once: true});
        setTimeout(() => resolve(null), 3000);
    }, {capture: true, once: true}) }) }"""


def with_peers(source: Path) -> nbformat.NotebookNode:
    """The lesson's code up to its last explorer, each explorer followed by its peer."""
    cells, keep = [PEER], 0
    for cell in jupytext.read(source).cells:
        if cell.cell_type == "code" and "show.explore_" in cell.source:
            before, call = cell.source.rsplit("show.explore_", 1)
            cells += [before, f"show.explore_{call}", f"plain(show.explore_{call})"]
            keep = len(cells)
        elif cell.cell_type == "code":
            cells.append(cell.source)
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    return nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(c) for c in cells[:keep]], metadata=kernel
    )


def key_press_ms(page: Page, cell: Locator, presses: int = 11) -> float:
    """The median over presses that walk the main slider towards its farther end, and back if they reach it."""
    handle = cell.locator(".noUi-handle").first
    cell.locator(".jp-OutputArea").first.scroll_into_view_if_needed()
    handle.focus()
    times, rightwards = [], True
    for press in range(presses + 1):
        now, last = (float(handle.get_attribute(f"aria-value{name}")) for name in ("now", "max"))
        if press == 0 or now in (0, last):
            rightwards = now < last / 2
        page.wait_for_timeout(120)
        cell.evaluate(WATCH)
        page.keyboard.press("ArrowRight" if rightwards else "ArrowLeft")
        times.append(page.evaluate("window.latency"))
    # The first press warms up. One that leaves the picture as it was loads no image.
    return statistics.median(time for time in times[1:] if time is not None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("numbers", nargs="*", help="lesson numbers; all by default")
    numbers = parser.parse_args().numbers
    print("| Lesson | Explorer | fmlearn, ms | `interact`, ms | Ratio |\n|---|---|---|---|---|")
    with (
        tempfile.TemporaryDirectory() as folder,
        lab.lab_server([sys.executable, "-m", "jupyterlab"], Path(folder)) as url,
        lab.browser_page() as page,
    ):
        page.goto(url)
        page.locator(".jp-Launcher").wait_for()
        for source in SOURCES:
            number, notebook = source.name[:2], with_peers(source)
            if not notebook.cells or (numbers and number not in numbers):
                continue
            nbformat.write(notebook, Path(folder, f"{number}.ipynb"))
            lab.run_notebook(page, f"{number}.ipynb")
            for at, cell in enumerate(notebook.cells):
                if cell.source.startswith("show.explore_"):
                    ours, peer = (
                        key_press_ms(page, page.locator(".jp-CodeCell").nth(at + k)) for k in (0, 1)
                    )
                    name = cell.source.removeprefix("show.").split("(")[0]
                    print(
                        f"| {number} | `{name}` | {ours:.0f} | {peer:.0f} | {peer / ours:.1f} |", flush=True
                    )
            lab.close_notebook(page)


if __name__ == "__main__":
    main()
