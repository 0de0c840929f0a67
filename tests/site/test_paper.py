"""The course on paper: the book, and a lesson that is printed from the browser."""

import re
from io import BytesIO
from unicodedata import normalize

import pytest

from book import pdf

pytestmark = pytest.mark.site
LESSON = "notebooks/05_one_number.html"
BUTTONS = re.compile(
    r"Download the notebook|Start again|Use Python|Practise this lesson|drag across the plot"
)


def read(file):
    from pypdf import PdfReader

    return PdfReader(file)


def text(*pages):
    return " ".join(" ".join(page.extract_text() for page in pages).split())


def letters(text):
    """A PDF keeps no spaces, and may join f and i."""
    return "".join(normalize("NFKC", text).split())


def test_the_contents_give_the_page_of_every_lesson_and_of_its_solutions(site, page, url):
    page.goto(url)
    assert page.get_by_role("link", name="PDF").get_attribute("href") == pdf.NAME
    titles = page.locator(".bd-docs-nav a[href^='notebooks/']").all_inner_texts()
    book = read(site / pdf.NAME)
    rows = re.findall(r"(\d\d · .*?) (\d+)(?: (\d+))?$", book.pages[1].extract_text(), re.MULTILINE)
    assert [letters(title) for title, *_ in rows] == list(map(letters, titles))
    for title, start, solutions in rows:
        assert (
            letters(text(book.pages[int(start) - 1])).count(letters(title)) >= 2
        )  # it is the running title too
        if solutions:
            assert int(solutions) > int(rows[-1][1])
            assert letters(f"{title}Exercise 1") in letters(text(book.pages[int(solutions) - 1]))

    at = next(k for k, row in enumerate(rows) if row[0].startswith("05"))
    lesson = text(*book.pages[int(rows[at][1]) - 1 : int(rows[at + 1][1]) - 1])
    assert "Exercise 1" in lesson and "Hint 1" not in lesson
    assert not BUTTONS.search(lesson) and not re.search(r"\$|\\frac", lesson)


def test_a_lesson_prints_from_the_dark_theme_and_the_page_is_left_as_it_was(browser, url):
    import numpy as np

    with browser.new_context(color_scheme="dark") as context:
        page = context.new_page()
        page.goto(url + LESSON)
        page.locator(".explorer input").first.press("End")
        page.locator(".explorer.live").wait_for()
        page.locator("#exercise-lean_each_way input").first.fill("0.4321")
        state = (
            "[document.documentElement.dataset.theme, document.querySelectorAll('[open], .solutions').length]"
        )
        for _ in range(2):
            pages = read(BytesIO(page.pdf())).pages
            assert page.evaluate(state) == ["dark", 0]
        pictures = page.locator("article picture").count()
        answer = page.locator("#questions details > p").first.inner_html().partition("<")[0]

    lesson, back = letters(text(*pages)).split("Hintsandsolutions")
    assert "0.4321" in lesson and letters(answer) in lesson and not BUTTONS.search(text(*pages))
    assert "Hint1" not in lesson and "Hint2" in back and "Solution" in back
    brightness = [np.mean(each.image.convert("L")) for sheet in pages for each in sheet.images]
    assert len(brightness) == pictures and min(brightness) > 150
