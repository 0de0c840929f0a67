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

from book import BOOK, BUILD, ROOT, exercises, frames, maths, pages, pdf, practice, runtime
from tools.lessons import SOURCES

SITE = BUILD / "site"


def sphinx(source: Path, site: Path) -> int:
    options = ["--quiet", "--fail-on-warning", "--conf-dir", BOOK, "--doctree-dir", source / ".doctrees"]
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


def build(lessons: list[Path], repository: str) -> int:
    """Gather the sources in build/source, and make the site of them. Return Sphinx's exit status."""
    mathjax = maths.npm_install(maths.MATHJAX)
    source = BUILD / "source"
    for folder in (source, SITE):
        shutil.rmtree(folder, ignore_errors=True)
    frames.prepare(lessons)
    pages.gather(lessons, source, SITE, repository)
    status = sphinx(source, SITE)
    lighten(SITE)
    exercises.publish(lessons, SITE)
    maths.typeset(SITE, mathjax)
    practice.publish(lessons, SITE, mathjax)
    runtime.publish(lessons, SITE)
    if not status:
        pdf.publish(SITE, SITE)
    return status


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
    if build([source for source in SOURCES if not numbers or source.name[:2] in numbers], repository):
        sys.exit("The build failed: mend what is reported above.")
    print(f"The site is in {SITE}")


if __name__ == "__main__":
    main()
