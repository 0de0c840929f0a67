"""Build the course as a static site. Any warning fails the build.

Set FMLEARN_REPOSITORY to a GitHub owner/repo to give each lesson a Binder link.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from book import BOOK, BUILD, ROOT, chinese, exercises, frames, maths, pages, pdf, practice, runtime, words
from book.editions import SITE, lessons_in, prefix
from fmlearn.language import VARIABLE, current
from tools.lessons import SOURCES, find_gearbox


def sphinx(source: Path, site: Path) -> int:
    options: list[str | Path] = [
        "--quiet",
        "--fail-on-warning",
        "--conf-dir",
        BOOK,
        "--doctree-dir",
        source / ".doctrees",
    ]
    return subprocess.run([sys.executable, "-m", "sphinx", *options, source, site], cwd=ROOT).returncode


def lighten(site: Path) -> None:
    """Take out the theme's scripts that would outweigh a lesson.

    One redraws the icons, which are in its font too. The others are the search index and its tools.
    """
    for page in site.rglob("*.html"):
        names = (
            "fontawesome" if page.name == "search.html" else "fontawesome|search(index|tools)|language_data"
        )
        text = re.sub(rf"<script [^>]*\b({names})\.js[^>]*></script>", "", page.read_text("utf-8"))
        page.write_text(text, "utf-8")
    for unused in [*site.glob("_static/scripts/fontawesome.js*"), *site.glob("_static/**/*.map")]:
        unused.unlink(missing_ok=True)


def build(numbers: list[str], repository: str) -> int:
    """Make the edition in this process's language, which needs the English one first. Return Sphinx's status."""
    mathjax, lessons = maths.npm_install(maths.MATHJAX), lessons_in(current(), numbers)
    source, edition = BUILD / "source" / current(), SITE / prefix()
    for folder in (source, edition):
        shutil.rmtree(folder, ignore_errors=True)
    frames.prepare(lessons)
    pages.gather(lessons, source, edition, repository)
    if status := sphinx(source, edition):
        return status
    lighten(edition)
    words.publish(edition)
    if current() == "zh":
        chinese.dress(edition)
    exercises.publish(lessons, edition)
    maths.typeset(edition, mathjax)
    practice.publish(lessons, edition, mathjax)
    runtime.publish(lessons, edition)
    return 0


def build_all(numbers: list[str], repository: str) -> int:
    """Make the English edition here and the Chinese in a process of its own, and then print both."""
    if status := build(numbers, repository):
        return status
    if lessons_in("zh", numbers):
        program = f"import sys, book.__main__ as site; sys.exit(site.build({numbers!r}, {repository!r}))"
        settings = os.environ | {VARIABLE: "zh"}
        if status := subprocess.run([sys.executable, "-c", program], cwd=ROOT, env=settings).returncode:
            return status
        chinese.add_switches(SITE)
        pdf.publish(SITE, SITE / "zh")
    pdf.publish(SITE, SITE)
    return 0


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m book", description=__doc__)
    parser.add_argument("numbers", nargs="*", help="the lessons to include, such as 02 06; all by default")
    numbers = parser.parse_args().numbers
    for number in set(numbers) - {source.name[:2] for source in SOURCES}:
        parser.error(f"there is no lesson {number}")
    repository = os.environ.get("FMLEARN_REPOSITORY", "")
    if repository and not re.fullmatch(r"[\w-]+/[\w.-]+", repository):
        parser.error(f"FMLEARN_REPOSITORY must have the form owner/repo, not {repository!r}")
    if not shutil.which("npm"):
        parser.error("the build needs Node.js and npm, to fetch and run MathJax")
    if current() != "en":
        parser.error(f"unset {VARIABLE}, since the build makes every language")
    find_gearbox()
    if build_all(numbers, repository):
        sys.exit("The build failed: mend what is reported above.")
    print(f"The site is in {SITE}")


if __name__ == "__main__":
    main()
