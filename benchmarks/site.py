"""The built site's weight, and its explorers' speed against JupyterLab's. Run ``python -m book`` first.

python -m benchmarks.site [NUMBER ...]
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Browser, Page

from benchmarks.explorers import chosen_lessons, in_lab, key_press_ms
from book.browser.cells import task_in
from book.editions import SITE
from book.pdf import served
from fmlearn.exercises import Calculate, Derive
from tests.lessons.typed import EXERCISES, SOLUTIONS
from tests.site.test_exercises import give
from tools import lab
from tools.lessons import source_of

TYPING = [0, 2, 4, 6]  # seconds from an answer's first key to its Check
SCREENS: dict[str, dict[str, Any]] = {
    "desktop": {"viewport": {"width": 1280, "height": 900}},
    "phone": {"viewport": {"width": 360, "height": 640}, "device_scale_factor": 3},
}

# Resolves with the milliseconds from the next key press until the browser has rendered the new picture: an
# image that has loaded in JupyterLab, or a canvas on the site, where reading a pixel makes it finish painting.
WATCH = """box => { window.latency = new Promise(resolve => {
    document.addEventListener('keydown', key => {
        const rendered = () => {
            changes.disconnect();
            box.querySelector('.stage canvas')?.getContext('2d').getImageData(0, 0, 1, 1);
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - key.timeStamp)));
        };
        const changes = new MutationObserver(rendered);
        changes.observe(box, {attributeFilter: ['data-shown']});
        box.addEventListener('load', rendered, {capture: true, once: true});
        setTimeout(() => resolve(null), 3000);
    }, {capture: true, once: true}) }) }"""

BYTES = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"


@contextmanager
def first_visit(browser: Browser, screen: str, url: str, source: Path) -> Iterator[Page]:
    """A lesson, opened with an empty cache."""
    with browser.new_context(**SCREENS[screen]) as context:
        page = context.new_page()
        page.goto(f"{url}notebooks/{source.stem}.html", wait_until="networkidle")
        yield page


def megabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6


def weights(browser: Browser, url: str, sources: list[Path]) -> None:
    print("| Lesson | First load on a desktop, MB | After every figure | On a phone | After every figure |")
    print("|---|---|---|---|---|")
    for source in sources:
        sizes = []
        for screen in SCREENS:
            with first_visit(browser, screen, url, source) as page:
                sizes.append(page.evaluate(BYTES))
                for picture in page.locator("img.picture").all():
                    picture.scroll_into_view_if_needed()
                    picture.evaluate("image => image.decode()")
                page.wait_for_timeout(300)
                sizes.append(page.evaluate(BYTES))
        print(f"| {source.name[:2]} |", *(f"{size / 1e6:.2f} |" for size in sizes), flush=True)


def speeds(browser: Browser, url: str, sources: list[Path]) -> None:
    print("| Lesson | Explorer | Site, ms | At a phone's size | JupyterLab, ms | Ratio |")
    print("|---|---|---|---|---|---|")
    notebook = browser.new_page(**SCREENS["desktop"])
    notebook.set_default_timeout(120_000)
    done: list[Path] = []
    for source, view, cell, _ in in_lab(notebook, sources):
        peer, times = key_press_ms(notebook, cell, WATCH), []
        for screen in SCREENS:
            with first_visit(browser, screen, url, source) as page:
                times.append(key_press_ms(page, page.locator(".explorer").nth(done.count(source)), WATCH))
        done.append(source)
        row = [
            source.name[:2],
            f"`{view}`",
            *(f"{time:.0f}" for time in [*times, peer]),
            f"{peer / times[0]:.1f}",
        ]
        print(f"| {' | '.join(row)} |", flush=True)


# Resolves with the milliseconds from pressing Check until the verdict has been rendered.
CHECK = """exercise => new Promise(resolve => {
    const feedback = exercise.querySelector('.feedback'), start = performance.now();
    new MutationObserver(() => feedback.dataset.status === 'correct'
        && requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start))))
        .observe(feedback, {attributeFilter: ['data-status']});
    exercise.querySelector('button.primary').click() })"""


def first_checks(browser: Browser, url: str, sources: list[Path]) -> None:
    """A reader with an empty cache begins an answer, takes some seconds over it, and presses Check."""
    keys = [key for key in SOLUTIONS if key[0] in {source.name[:2] for source in sources}]
    print("| First Check, ms | " + " | ".join(f"{seconds} s of typing" for seconds in TYPING) + " |")
    print("|---" * (len(TYPING) + 1) + "|")
    for needs, kind in [("Python", Calculate), ("Python and SymPy", Derive)]:
        if not (key := next((key for key in keys if isinstance(EXERCISES[key], kind)), None)):
            continue
        times = []
        for seconds in TYPING:
            with first_visit(browser, "desktop", url, source_of(key[0])) as page:
                exercise = page.locator(f"#exercise-{key[1]}")
                give(exercise, SOLUTIONS[key])
                page.wait_for_timeout(1000 * seconds)
                times.append(exercise.evaluate(CHECK))
        print(f"| {needs}: {'.'.join(key)} |", *(f"{time:.0f} |" for time in times), flush=True)


def checks(browser: Browser, url: str, sources: list[Path]) -> None:
    """Each solution is checked twice, on a page that finds it stored. With no typing, the first check starts Python."""
    firsts: dict[str, list[float]] = {"Starting Python": [], "Starting SymPy": [], "Any other": []}
    seconds = {}
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(url)
        stored = {
            f"fmlearn.1.{n}.{name}": task_in(typed.cell).starter for (n, name), typed in SOLUTIONS.items()
        }
        page.evaluate(
            "all => { for (const k in all) localStorage[k] = JSON.stringify({code: all[k]}) }", stored
        )
        for source in sources:
            page.goto(f"{url}notebooks/{source.stem}.html", wait_until="networkidle")
            keys = [key for key in SOLUTIONS if key[0] == source.name[:2]]
            keys.sort(key=lambda key: isinstance(EXERCISES[key], Derive))
            for key in keys:
                exercise = page.locator(f"#exercise-{key[1]}")
                kind = "Starting SymPy" if isinstance(EXERCISES[key], Derive) else "Any other"
                firsts["Starting Python" if key == keys[0] else kind].append(exercise.evaluate(CHECK))
                seconds[key] = exercise.evaluate(CHECK)
    print("| Check | Cold, ms | Cached: median, ms | Slowest, ms |", "|---|---|---|---|", sep="\n")
    for kind, times in [*firsts.items(), ("The same again", list(seconds.values()))]:
        cold = f"{times.pop(0):.0f}" if kind.startswith("Starting") and times else ""
        if times:
            print(f"| {kind} | {cold} | {median(times):.0f} | {max(times):.0f} |")
    print("Over 200 ms when repeated:", [key for key, time in seconds.items() if time > 200])


def main() -> None:
    sources = chosen_lessons(__doc__)
    if missing := [
        source.name[:2] for source in sources if not (SITE / f"notebooks/{source.stem}.html").exists()
    ]:
        sys.exit(f"The site lacks lessons {', '.join(missing)}. Build it with: python -m book")
    python, lessons = megabytes(SITE / "_static/python"), megabytes(SITE / "notebooks")
    print(
        f"The site is {megabytes(SITE):.0f} MB, of which Python is {python:.0f} and lessons are {lessons:.0f}.",
        f"The Chinese edition is {megabytes(SITE / 'zh'):.0f}.",
    )
    # It is served with no compression, which a real host would add.
    with served(SITE) as url, lab.browser_page() as page:
        browser = page.context.browser
        assert browser
        for table in (weights, first_checks, checks, speeds):
            print()
            table(browser, url, sources)


if __name__ == "__main__":
    main()
