"""From key press to new picture in JupyterLab: each explorer, and its figure under plain ``interact``.

python -m benchmarks.explorers [NUMBER ...]
"""

import argparse
import ast
import statistics
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import jupytext
import nbformat
from playwright.sync_api import Locator, Page

from tools import lab
from tools.lessons import SOURCES, explorer_calls, find_gearbox

# The peer is let off lightly. It keeps its figure and its precomputed numbers between frames, where the
# usual interact callback builds both afresh, and it is drawn at matplotlib's default 100 dots an inch.
PEER = """
import ipywidgets
from IPython.display import Image, display
from IPython.core.pylabtools import print_figure
from fmlearn.views.style import styled

def under_interact(explorer):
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

# Where a control stands and where it ends, for a plain slider and JupyterLab's.
PLACE = "control => [control.value ?? control.ariaValueNow, control.max ?? control.ariaValueMax].map(Number)"


def with_peers(source: Path) -> nbformat.NotebookNode:
    """The lesson's code up to its last explorer, each explorer followed by its peer."""
    cells, keep = [PEER], 0
    calls = explorer_calls(source)
    for position, cell in enumerate(jupytext.read(source).cells):
        if call := calls.get(position):
            before = "\n".join(cell.source.splitlines()[: call.lineno - 1])
            cells += [before, ast.unparse(call), f"under_interact({ast.unparse(call)})"]
            keep = len(cells)
        elif cell.cell_type == "code":
            cells.append(cell.source)
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    return nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(c) for c in cells[:keep]], metadata=kernel
    )


def key_press_ms(page: Page, cell: Locator, watch: str = WATCH, presses: int = 11) -> float:
    """The median over presses that walk the main control towards its farther end, and back if they reach it."""
    handle = cell.locator(".noUi-handle, input[type=range]").first
    cell.locator(".jp-OutputArea, .stage").first.scroll_into_view_if_needed()
    handle.focus()
    times, rightwards = [], True
    for press in range(presses + 1):
        now, last = handle.evaluate(PLACE)
        if press == 0 or now in (0, last):
            rightwards = now < last / 2
        page.wait_for_timeout(120)
        cell.evaluate(watch)
        page.keyboard.press("ArrowRight" if rightwards else "ArrowLeft")
        times.append(page.evaluate("window.latency"))
    # The first press warms up. One that leaves the picture as it was loads no image.
    return statistics.median(time for time in times[1:] if time is not None)


def in_lab(page: Page, sources: list[Path]) -> Iterator[tuple[Path, str, Locator, Locator]]:
    """Run each lesson in JupyterLab. Yield it with each slider-led explorer's name, cell, and peer's cell."""
    find_gearbox()
    with (
        tempfile.TemporaryDirectory() as folder,
        lab.lab_server([sys.executable, "-m", "jupyterlab"], Path(folder)) as url,
    ):
        page.goto(url)
        page.locator(".jp-Launcher").wait_for()
        for source in filter(explorer_calls, sources):
            notebook, name = with_peers(source), f"{source.stem}.ipynb"
            nbformat.write(notebook, Path(folder, name))
            lab.run_notebook(page, name)
            cells = page.locator(".jp-CodeCell")
            for at, cell in enumerate(notebook.cells):
                if cell.source.startswith("under_interact(show."):
                    view = cell.source.removeprefix("under_interact(show.").split("(")[0]
                    main_control = cells.nth(at - 1).locator(".noUi-handle, select").first
                    # JupyterLab keeps the arrow keys from a closed menu, so there is no press to time.
                    if main_control.evaluate("control => !control.options"):
                        yield source, view, cells.nth(at - 1), cells.nth(at)
            lab.close_notebook(page)


def chosen_lessons(description: str | None) -> list[Path]:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("numbers", nargs="*", help="lesson numbers; all by default")
    numbers = parser.parse_args().numbers
    for number in set(numbers) - {source.name[:2] for source in SOURCES}:
        parser.error(f"there is no lesson {number}")
    return [source for source in SOURCES if not numbers or source.name[:2] in numbers]


def main() -> None:
    sources = chosen_lessons(__doc__)
    print("| Lesson | Explorer | fmlearn, ms | `interact`, ms | Ratio |\n|---|---|---|---|---|")
    with lab.browser_page() as page:
        for source, view, *cells in in_lab(page, sources):
            ours, peer = (key_press_ms(page, cell) for cell in cells)
            print(
                f"| {source.name[:2]} | `{view}` | {ours:.0f} | {peer:.0f} | {peer / ours:.1f} |", flush=True
            )


if __name__ == "__main__":
    main()
