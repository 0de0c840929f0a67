"""What a reader does on the site: move sliders, unfold help, download, search, and turn scripts off."""

import json
import os
import re
from importlib import import_module

import pytest

from book import ROOT
from fmlearn.exercises import Exercise
from tools.lessons import SOURCES

pytestmark = pytest.mark.site
LESSON = "notebooks/02_confusion_matrix.html"
each_lesson = pytest.mark.parametrize("source", SOURCES, ids=lambda source: f"lesson{source.name[:2]}")


def wait_for_frame(explorer, stop):
    picture = explorer.locator(f"img[src$='/{stop}.webp']")
    assert picture.evaluate("async image => { await image.decode(); return image.naturalWidth }") > 300


@each_lesson
def test_every_slider_answers_the_keyboard(source, site, url, page):
    page.goto(f"{url}notebooks/{source.stem}.html")
    explorers = page.locator(".explorer").all()
    assert len(explorers) == source.read_text("utf-8").count("\nshow.explore_")
    for explorer in explorers:
        texts = json.loads(explorer.get_attribute("data-texts"))
        folder = site / "notebooks" / explorer.get_attribute("data-frames")
        assert len({(folder / f"{stop}.webp").read_bytes() for stop in range(len(texts))}) > 1
        slider = explorer.get_by_role("slider", name=explorer.locator("label").inner_text())
        slider.press("ArrowLeft")
        for key, stop in [("End", len(texts) - 1), ("Home", 0), ("ArrowRight", 1)]:
            slider.press(key)
            wait_for_frame(explorer, stop)
            assert explorer.locator("output").text_content() == texts[stop]
            assert slider.get_attribute("aria-valuetext") == texts[stop]


def test_frames_load_when_needed_and_a_late_one_is_not_shown(url, page):
    waiting = {}
    page.route("**/*.webp", lambda route: waiting.update({route.request.url.split("/")[-1]: route}))
    page.goto(url + LESSON)
    explorer = page.locator(".explorer").first
    slider = explorer.get_by_role("slider")
    slider.scroll_into_view_if_needed()
    assert waiting == {}
    last = int(slider.get_attribute("max"))
    slider.press("Home")
    slider.press("End")
    for _ in range(600):
        if len(waiting) < 4:
            page.wait_for_timeout(100)
    assert set(waiting) == {f"{stop}.webp" for stop in (0, 1, last - 1, last)}
    waiting[f"{last}.webp"].continue_()
    wait_for_frame(explorer, last)
    with page.expect_event("requestfinished", lambda request: request.url.endswith("/0.webp")):
        waiting["0.webp"].continue_()
    page.wait_for_timeout(500)
    assert explorer.locator("img").get_attribute("src").endswith(f"/{last}.webp")


def test_a_frame_that_fails_is_reported_and_tried_again(url, page):
    page.route("**/0.webp", lambda route: route.abort(), times=1)
    page.goto(url + LESSON)
    explorer = page.locator(".explorer").first
    explorer.get_by_role("slider").press("Home")
    explorer.get_by_text("did not load").wait_for()
    assert not explorer.locator("img").is_visible()
    for key in ("ArrowRight", "Home"):
        explorer.get_by_role("slider").press(key)
    wait_for_frame(explorer, 0)
    assert explorer.locator("img").is_visible() and "did not load" not in explorer.inner_text()


def test_other_controls_are_named(url, page):
    page.goto(f"{url}notebooks/04_predictive_values.html")
    assert re.search("live notebook.*False positive rate", page.locator(".explorer").first.inner_text())


@each_lesson
def test_lesson_has_its_help_pictures_and_links(source, site):
    from bs4 import BeautifulSoup

    html = BeautifulSoup((site / f"notebooks/{source.stem}.html").read_text("utf-8"), "html.parser")
    number, stored = source.name[:2], source.with_suffix(".ipynb")
    module = {} if number == "22" else vars(import_module(f"fmlearn.exercises.lesson{number}"))
    exercises = [value for value in module.values() if isinstance(value, Exercise)]
    assert len(html.select("details.solution:not([open]) pre")) >= len(exercises)
    assert len(html.select("details.hint:not([open])")) == sum(len(each.hints) for each in exercises)
    assert "Not attempted" not in html.text

    outputs = [
        output for cell in json.loads(stored.read_bytes())["cells"] for output in cell.get("outputs", [])
    ]
    pictures = [
        output["metadata"]["image/png"] for output in outputs if "image/png" in output.get("data", {})
    ]
    assert [
        {"alt": image["alt"], "width": int(image["width"])} for image in html.select("img.picture")
    ] == pictures

    downloads = [
        (site / "notebooks" / link["href"]).read_bytes() for link in html.select(".buttons [download]")
    ]
    assert downloads == [stored.read_bytes(), source.read_bytes()]
    assert len(html.select("a[href*='mybinder.org/v2']")) == bool(os.environ.get("FMLEARN_REPOSITORY"))


def test_no_assignment_master_is_published(site):
    masters = {path.stem for path in (ROOT / "notebooks/assignments").glob("*.py")}
    assert not masters & {path.stem for path in site.rglob("*")}


@pytest.mark.parametrize(
    ("word", "target"), [("Youden", "05_one_number.html"), ("wilson_interval", "api/metrics.html")]
)
def test_search_finds(word, target, url, page):
    page.goto(url + "index.html")
    page.locator(".search-button-field:visible").first.click()
    page.keyboard.type(word)
    page.keyboard.press("Enter")
    page.wait_for_url("**/search.html*")
    page.locator(f"#search-results a[href*='{target}']").first.click()
    page.wait_for_url(f"**/{target}*")
    assert word in page.locator("article").inner_text()


def test_a_lesson_reads_with_javascript_off(url, browser):
    page = browser.new_page(java_script_enabled=False)
    page.goto(url + "index.html")
    page.locator("article").get_by_role("link", name="The confusion matrix").click()
    assert page.locator("mjx-container").first.is_visible()
    assert page.locator(".explorer img").first.is_visible()
    assert not page.locator(".explorer input").first.is_visible()
    solution = page.locator("details.solution").first
    assert not solution.locator("pre").first.is_visible()
    solution.locator("summary").click()
    assert solution.locator("pre").first.is_visible()
    page.close()


def test_the_menu_opens_on_a_phone(url, page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(url + LESSON)
    page.locator(".primary-toggle:visible").click()
    page.get_by_role("dialog").get_by_role("link", name="ROC and AUC").click()
    page.wait_for_url("**/06_roc_and_auc.html")


def test_the_front_page_has_a_working_explorer(url, page):
    page.goto(url)
    page.get_by_role("slider").press("Home")
    wait_for_frame(page.locator(".explorer"), 0)
