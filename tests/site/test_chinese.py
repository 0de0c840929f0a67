"""The Chinese edition. Its scripts are the English edition's, so they are tried on a few lessons only."""

import gzip
import json
import re
from functools import cache
from urllib.parse import urljoin
from zipfile import ZipFile

import pytest
from fontTools.ttLib import TTFont
from playwright.sync_api import expect

from book import BOOK, editions, frames, pdf, words
from fmlearn.language import translations
from tests.lessons.typed import EXERCISES, MISTAKES, SOLUTIONS
from tests.site.test_every_page import FORMULAS, UNFOLD, faults, leads_somewhere
from tests.site.test_exercises import give, write
from tests.site.test_paper import letters, read, text
from tools.chinese.catalogues import read as catalogue
from tools.chinese.faults import english_words
from tools.lessons import checks_of

pytestmark = pytest.mark.site
LESSON = "notebooks/04_predictive_values.html"
CHINESE = re.compile("[\u2e80-\u9fff\uff00-\uffef]")
ZH = translations(BOOK / "zh.po")
each_lesson = pytest.mark.parametrize(
    "source", editions.lessons_in("zh", []), ids=lambda source: f"lesson{source.name[:2]}"
)


def said(english):
    """What the site says for a message. One that is marked fuzzy stays English."""
    return ZH.get(english, english)


def parsed(path):
    from bs4 import BeautifulSoup

    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


@cache
def left_english():
    """Names that the translation keeps, and the words of messages that are marked fuzzy."""
    shown = [entry.msgstr if entry.translated() else entry.msgid for entry in catalogue(BOOK)]
    return english_words(" ".join(shown)) | {"English", "fmlearn", "Ctrl", "scikit"}


@pytest.fixture
def phone(browser):
    with browser.new_context(viewport={"width": 360, "height": 640}, has_touch=True) as context:
        context.set_default_timeout(120_000)
        yield context.new_page()


def switch(phone):
    """Tap as a finger does. Playwright's own tap would scroll the page first."""
    box = phone.locator("a.language").bounding_box()
    phone.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def check(exercise):
    exercise.get_by_role("button", name=said("Check")).click()
    feedback = exercise.locator(".feedback:not([data-status=waiting])")
    return feedback.get_attribute("data-status"), feedback.text_content()


def test_the_scripts_ask_for_just_the_phrases_that_there_are():
    scripts = "".join(path.read_text("utf-8") for path in BOOK.rglob("*.js"))
    assert set(re.findall(r'\bphrase\("(\w+)"', scripts)) == set(words.phrases())


def test_every_page_has_a_switch_that_leads_somewhere(site, url):
    pages = {path: path.read_text("utf-8") for path in site.rglob("*.html") if "_static" not in path.parts}
    for path, html in pages.items():
        if "<article" in html:
            name = path.relative_to(site).as_posix()
            (link,) = re.findall(r'<a class="language" href="([^"]+)"', html)
            assert leads_somewhere(target := urljoin(url + name, link), site, url), name
            assert target.startswith(f"{url}zh/") != name.startswith("zh/"), name


def test_the_front_page_says_who_translated_it(site):
    (notice,) = parsed(site / "zh/index.html").select(".notice")
    assert "模型" in notice.text and "人工审校" in notice.text
    assert not parsed(site / "index.html").select(".notice")


@pytest.mark.parametrize("name", ["index.html", "search.html", "install.html", "practice.html", LESSON])
def test_no_english_is_left_around_the_text(name, site):
    page = parsed(site / "zh" / name)
    assert page.html["lang"] == "zh-CN"
    for part in page.select("script, style, pre, code, .math, .cell_output table, .bd-docs-nav a, .cards a"):
        part.extract()
    for part in page.select("article p:not(.buttons, .aside)") if name == LESSON else []:
        part.extract()  # the catalogues' own tests hold the prose
    labels = [
        tag.get(label, "") for tag in page.find_all() for label in ("title", "aria-label", "placeholder")
    ]
    shown = [line for line in [*labels, *page.stripped_strings] if "〔未译〕" not in line]
    assert english_words("\n".join(shown)) - left_english() == set()


@each_lesson
def test_a_lesson_matches_the_english_and_fits_a_phone(source, site, url, phone):
    name = f"notebooks/{source.stem}.html"
    english, chinese = parsed(site / name), parsed(site / "zh" / name)
    for part in ("article section", ".exercise", ".explorer", "img.picture", "source", "details.hint"):
        assert [tag.get("id") for tag in chinese.select(part)] == [t.get("id") for t in english.select(part)]
    assert not re.search("still picture|静态图", chinese.article.text + english.article.text)
    for link in chinese.select("article a[href]"):
        assert leads_somewhere(urljoin(f"{url}zh/{name}", link["href"]), site, url), link
    for code in chinese.select("pre, code, .math"):
        code.extract()
    assert not re.findall(r".{0,20}(?:\$|\*\*|\\[a-z]).{0,20}", chinese.article.text)
    download = json.loads((site / "zh" / name).with_suffix(".ipynb").read_bytes())
    assert chinese.h1.text.removesuffix("#") in "".join(download["cells"][1]["source"])

    phone.goto(f"{url}zh/{name}")
    phone.evaluate(UNFOLD)
    assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert phone.evaluate(FORMULAS) == []
    room = 640 - phone.locator(".bd-header-article").bounding_box()["height"]
    for explorer in phone.locator(".explorer").all():
        top, stage = (explorer.locator(part).bounding_box() for part in (".controls", ".stage"))
        assert stage["y"] + stage["height"] - top["y"] <= room
    if not getattr(checks_of(source.name[:2]), "NEEDS_GEARBOX", False):
        (drawn,) = (frames.CACHE / "zh" / source.stem).glob("*.json")
        assert [fault for _, about in json.loads(drawn.read_text()) for fault in about["faults"]] == []


def test_a_few_pages_have_no_fault(context, site, url):
    names = ["index.html", "search.html", "install.html", "manual.html", "practice.html", LESSON]
    assert [(name, fault) for name in names for fault in faults(context, site, url, f"zh/{name}")] == []


@pytest.mark.parametrize("weight", ["Regular", "Bold"])
def test_the_font_has_every_character_that_the_edition_can_show(weight, site):
    edition = site / "zh"
    texts = [path.read_text("utf-8") for path in edition.rglob("*.html")]
    texts += [(edition / "_static" / name).read_text("utf-8") for name in ("phrases.js", "searchtools.js")]
    films = [gzip.decompress(path.read_bytes()) for path in edition.rglob("*-wide.frames")]
    texts += [reading for film in films for reading, _ in json.loads(film)["frames"]]
    texts += [path.read_text("utf-8") for path in edition.glob("_static/practice/*.json")]
    with ZipFile(edition / "_static/python/fmlearn.zip") as code:
        texts += [code.read(name).decode() for name in code.namelist() if name.endswith(".po")]
    glyphs = set(map(chr, TTFont(edition / f"_static/fonts/fmlearnSansSC-{weight}.woff").getBestCmap()))
    assert set(CHINESE.findall("".join(texts))) - glyphs == set(), "run: python -m tools.chinese.font"


def test_the_page_draws_chinese_in_its_own_font_and_not_the_machines(page, url):
    page.goto(f"{url}zh/{LESSON}")
    page.evaluate(UNFOLD)
    tools = page.context.new_cdp_session(page)
    for domain in ("DOM", "CSS"):
        tools.send(f"{domain}.enable")
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    for selector in (
        "article h1",
        "article section > p:not([class])",
        "mjx-utext",
        ".exercise button",
        "label",
    ):
        node = tools.send("DOM.querySelector", {"nodeId": root, "selector": f"main {selector}"})
        fonts = [font["familyName"] for font in tools.send("CSS.getPlatformFontsForNode", node)["fonts"]]
        assert "fmlearn Sans SC" in fonts and not [name for name in fonts if "CJK" in name], selector


def test_an_english_reader_fetches_nothing_chinese(phone, site, url):
    asked = []
    phone.on("request", lambda request: asked.append(request.url))
    phone.goto(url + LESSON, wait_until="networkidle")
    expect(phone.get_by_role("link", name="中文")).to_be_in_viewport()
    assert asked and not [address for address in asked if re.search("/zh/|SansSC|chinese", address)]
    assert not CHINESE.search((site / "_static/phrases.js").read_text("utf-8"))
    names = ZipFile(site / "_static/python/fmlearn.zip").namelist()
    assert not [name for name in names if re.search(r"\.(po|otf|ipynb)$|polib", name)]


def test_the_switch_keeps_the_place_and_the_answers(phone, url):
    phone.goto(url + LESSON)
    key = next(key for key, exercise in EXERCISES.items() if key[0] == "04" and exercise.labels)
    give(exercise := phone.locator(f"#exercise-{key[1]}"), SOLUTIONS[key])
    typed = exercise.locator("input").first.input_value()
    block = phone.locator("#in-scikit-learn > p").last
    block.evaluate("box => scrollBy({top: box.getBoundingClientRect().top - 50, behavior: 'instant'})")
    for address in (f"{url}zh/{LESSON}", url + LESSON):
        switch(phone)
        phone.wait_for_url(address)
        phone.evaluate("document.fonts.ready")
        phone.wait_for_timeout(500)
        assert abs(block.bounding_box()["y"] - 50) < 60
        assert exercise.locator("input").first.input_value() == typed
    phone.goto(f"{url}practice.html?lesson=04")
    switch(phone)
    phone.wait_for_url(f"{url}zh/practice.html?lesson=04")
    expect(phone.locator("#question")).to_contain_text(CHINESE, timeout=30_000)


def test_checks_and_explorers_answer_in_chinese(phone, url):
    asked = []
    phone.context.on("request", lambda request: asked.append(request.url))
    phone.goto(f"{url}zh/{LESSON}")
    for key in (key for key in EXERCISES if key[0] == "04"):
        exercise = phone.locator(f"#exercise-{key[1]}")
        for typed, expected in [(MISTAKES[key][0], "wrong"), (SOLUTIONS[key], "correct")]:
            give(exercise, typed)
            status, message = check(exercise)
            assert status == expected and len(CHINESE.findall(message)) > 12, (key, message)
            assert not re.search(r"ex\.\w+\.|单元格|[$`]|\*\*[✓✗]", message), (key, message)
    exercise = phone.locator(".exercise:has(.boxes label + label)").first
    for box in exercise.locator("input").all():
        box.fill("3")
    assert f"“{exercise.locator('label').first.inner_text()}”" in check(exercise)[1]
    write(exercise := phone.locator(".exercise:has(.editor)").first, "import pandas")
    assert said("Your code stopped with an error.") in check(exercise)[1]
    assert f"{url}_static/python/pyodide.asm.wasm" in [address.split("?")[0] for address in asked]

    slider, reading = phone.get_by_role("slider").first, phone.locator(".explorer .reading")
    before = reading.inner_text()
    slider.press("End")
    expect(reading).not_to_have_text(before, timeout=30_000)
    assert phone.locator(".explorer.live").count()
    assert CHINESE.search(phone.locator(".explorer label").first.inner_text())


@pytest.mark.parametrize("word", ["基础比率谬误", "几率", "贝叶斯公式 PPV"])
def test_search_finds_chinese_words(word, url, page):
    page.goto(f"{url}zh/search.html?q={word}")
    expect(page.locator(".search-summary")).to_contain_text(CHINESE, timeout=30_000)
    result = page.locator("#search-results li:has(a[href*='04_predictive']):has(.context)").first
    expect(result).to_contain_text(word.split()[0], timeout=30_000)
    result.get_by_role("link").click()
    page.wait_for_url(f"{url}zh/{LESSON}*")
    expect(page.locator("mark.found", has_text=word.split()[0]).first).to_be_attached(timeout=30_000)


def test_the_book_is_chinese(site):
    pages = read(site / "zh" / pdf.NAME).pages
    assert "人工审校" in letters(text(pages[0]))
    contents = "".join(letters(line) + "\n" for line in pages[1].extract_text().split("\n"))
    (numbers,) = re.findall(r"04·\D+(\d+)\n", contents)
    splits = [(int(numbers[:at]), int(numbers[at:])) for at in range(1, len(numbers))]
    start, solutions = next((a, b) for a, b in splits if a < b <= len(pages))
    assert "数一数人头" in letters(text(pages[start - 1])) and "提示1" in letters(
        text(*pages[solutions - 1 :][:2])
    )
