"""What a reader does on the site: unfold help, download, search, and turn scripts off."""

import json
import os
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from book import ROOT, hosted
from tests import released
from tests.lessons.typed import EXERCISES
from tools.lessons import SOURCES

pytestmark = pytest.mark.site
LESSON = "notebooks/02_confusion_matrix.html"
each_lesson = pytest.mark.parametrize("source", SOURCES, ids=lambda source: f"lesson{source.name[:2]}")


@each_lesson
def test_lesson_has_its_help_pictures_and_links(source, site):
    from bs4 import BeautifulSoup

    html = BeautifulSoup((site / f"notebooks/{source.stem}.html").read_text("utf-8"), "html.parser")
    number, stored = source.name[:2], source.with_suffix(".ipynb")
    exercises = [exercise for (of, _), exercise in EXERCISES.items() if of == number]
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
    assert [json.loads(downloads[0]), downloads[1]] == list(hosted.download(source))
    assert len(html.select("a[href*='mybinder.org/v2']")) == bool(os.environ.get("FMLEARN_REPOSITORY"))


def test_no_assignment_master_is_published_outside_the_wheel(site):
    masters = {path.stem for path in (ROOT / "notebooks/assignments").glob("*.py")}
    assert not masters & {path.stem for path in site.rglob("*")}


@pytest.mark.parametrize(
    ("word", "target"),
    [("Youden", "05_one_number.html"), ("wilson_interval", "api/metrics.html")]
    + [
        (word, "99_reference.html")
        for word in ["召回", "矩阵", "后验", "ROC曲线", "贝叶斯", "感知器", "查准率"]
    ],
)
def test_search_finds(word, target, url, page):
    page.goto(url + "index.html")
    page.locator(".search-button-field:visible").first.click()
    page.keyboard.type(word)
    page.keyboard.press("Enter")
    page.wait_for_url("**/search.html*")
    page.locator(f"#search-results a[href*='{target}']").first.click()
    page.wait_for_url(f"**/{target}*")
    assert word in page.locator("article").inner_text().replace(" ", "")
    expect(page.locator("mark.found").first).to_be_attached(timeout=30_000)


def test_every_result_opens_at_the_term_and_only_once(url, page):
    page.set_viewport_size({"width": 360, "height": 740})
    for _ in range(2):
        page.goto(f"{url}search.html?q=Matthews+correlations")
        page.locator("#search-results a[href*='05_one_number']").first.click()
        expect(page.locator("mark.found", has_text="Matthews").first).to_be_in_viewport(timeout=30_000)
        assert page.url == f"{url}notebooks/05_one_number.html"


def test_search_gives_away_nothing_that_is_folded(url, page):
    page.goto(f"{url}notebooks/05_one_number.html")
    words = page.evaluate(
        """() => { const article = document.querySelector('article').cloneNode(true);
        const words = node => node.textContent.toLowerCase().match(/[a-z]{7,}/g) ?? [];
        const folded = [...article.querySelectorAll('details.solution > p')].flatMap(words);
        for (const fold of article.querySelectorAll('details')) fold.remove();
        return folded.filter(word => !article.textContent.toLowerCase().includes(word.slice(0, 4))) }"""
    )
    page.goto(f"{url}search.html?q={words[0]}")
    result = page.locator("#search-results li:has(a[href*='05_one_number'])")
    expect(result.locator(".context")).to_have_text("It is in a folded hint or answer.", timeout=30_000)
    result.get_by_role("link").click()
    expect(page.locator(":is(.exercise, details):has(summary.found)").first).to_be_in_viewport(timeout=30_000)
    assert not page.locator("article details[open]").count()


def test_the_magnifier_is_beside_the_text(url, page):
    page.goto(url + "search.html")
    icon, box = (page.locator(f"main .bd-search > {part}").bounding_box() for part in ("i", "input"))
    assert icon["x"] + icon["width"] <= box["x"]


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


def test_on_a_phone_the_reference_shows_its_formulas_and_wide_code_shows_that_it_scrolls(url, page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(url + "notebooks/99_reference.html")
    formula = page.locator("#names-and-formulas td[data-heading=Formula] .math").first.bounding_box()
    assert formula["x"] + formula["width"] <= 360
    code = page.locator(".cell_input pre").last
    expect(code).to_contain_class("has-more")
    code.evaluate("box => { box.scrollLeft = box.scrollWidth }")
    expect(code).not_to_contain_class("has-more")


def test_the_drawer_closes_after_a_choice(url, page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(url + LESSON)
    page.locator(".secondary-toggle:visible").click()
    link = page.get_by_role("dialog").get_by_role("link").last
    anchor = link.get_attribute("href")
    link.click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator(f"{anchor} > :is(h2, h3)")).to_be_in_viewport(timeout=30_000)


def test_the_first_editions_addresses_still_lead_somewhere(site, url, page):
    for notebook in (released.tree() / "notebooks").glob("*.ipynb"):
        assert all(
            (site / "notebooks" / f"{notebook.stem}{end}").is_file() for end in (".html", ".ipynb", ".py")
        )
    page.goto(f"{url}notebooks/22_reference.html#notation")
    page.wait_for_url("**/99_reference.html#notation")


def test_the_wheel_that_the_site_offers_holds_the_course(site, url, page):
    page.goto(url)
    page.get_by_role("link", name="Run it on your own machine").last.click()
    name = page.get_by_role("link", name="Download the course").get_attribute("href")
    assert f"constraints.txt {name}" in page.inner_text("article")
    assert {f"fmlearn/_notebooks/{source.name}" for source in SOURCES} < set(ZipFile(site / name).namelist())


def test_the_api_names_the_metrics_of_best_threshold(url, page):
    page.goto(f"{url}api/metrics.html")
    text = page.locator("dl:has(> [id='fmlearn.best_threshold'])").inner_text()
    assert all(word in text for word in ["youden_j", "kappa", "mcc", "A row of weight 0"])


def test_the_teachers_notes_are_gathered_on_one_page(url, page):
    page.goto(f"{url}docs/lesson-notes.html")
    assert page.locator("article h2").count() == len(SOURCES)
    page.get_by_role("row", name="ROC and AUC").get_by_role("link", name="Notes").click()
    expect(page.get_by_role("heading", name="ROC and AUC")).to_be_in_viewport(timeout=30_000)
