"""The page on which a reader gets a report on their own file, and the report's layout."""

import gzip
import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

import fmlearn as fm
from book.browser.report import example
from book.maths import npm_install
from fmlearn.cli import main

pytestmark = pytest.mark.site

WAIT = 120_000
SMALL = "id\ttruth\tscore\n1\tYes\t0.9\n2\tNo\t0.6\n3\tYes\t0.4\n4\tNo\t0.1\n5\tNo\t0.2\n"
DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.querySelector('h1').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
}"""
# For each table: whether it spills out of its box, and how many cells are not under their headings.
LAYOUT = """root => [...(root.shadowRoot ?? root).querySelectorAll('.fm-scroll')].map(box => {
    const right = cell => Math.round(cell.getBoundingClientRect().right), { tHead, tBodies } = box.firstChild;
    const astray = cell => right(cell) !== right(tHead.rows[0].cells[cell.cellIndex]);
    return [box.scrollWidth > box.clientWidth, [...tBodies[0].querySelectorAll('td')].filter(astray).length];
})"""


@pytest.fixture(scope="module")
def visit(browser, url):
    """One visit at a phone's width, so that Python starts once. Nothing may be sent, or asked of another site."""
    context = browser.new_context(viewport={"width": 360, "height": 740})
    context.set_default_timeout(WAIT)
    requests, errors = [], []
    context.on("request", lambda sent: requests.append((sent.method, sent.url)))
    page = context.new_page()
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(url + "report.html")
    assert not any("_static/python/" in address for _, address in requests)
    yield page
    context.close()
    assert any(address.partition("?")[0].endswith(".wasm") for _, address in requests) and not errors
    assert all(how == "GET" and address.startswith((url, "blob:", "data:")) for how, address in requests)


def says(page, text, where="#status"):
    expect(page.locator(where)).to_contain_text(text, timeout=WAIT)


def make(page, **choices):
    for name, value in choices.items():
        page.locator(f"[name={name}]").select_option(value)
    page.get_by_role("button", name="Make the report").click()


def saved(page, link):
    with page.expect_download() as download:
        page.get_by_role("link", name=link).click()
    return download.value.path().read_text("utf-8")


def test_pasted_rows_by_keyboard_alone(visit):
    visit.locator("#pasted").focus()
    visit.keyboard.insert_text(SMALL)
    says(visit, "Found 3 columns")
    expect(visit.get_by_label("Positive label")).to_have_value("")  # it is never guessed
    for key in [*["Tab"] * 4, "Y", *["Tab"] * 7, *"0.3", "Enter"]:
        visit.keyboard.press(key)
    says(visit, "finds 2 of 2 positives, with 1 false positive", "#shown")
    expect(visit.locator("#result")).to_be_focused()
    visit.get_by_label("Threshold", exact=False).first.fill("")
    expect(visit.locator("#result")).to_be_hidden()  # it no longer matches the form


def test_the_example_gives_the_commands_report_and_fits_a_phone(visit, tmp_path, capsys):
    visit.get_by_role("button", name="Try a simulated example").click()
    says(visit, "The report is ready")
    (path := tmp_path / "simulated.csv").write_text(example())
    options = "--label truth --score new_model --positive ill --group patient --by clinic --versus old_model"
    main(["report", str(path), *options.split(), "--json"])
    ours, theirs = (
        json.loads(text, parse_float=lambda x: round(float(x), 6))
        for text in (saved(visit, "Save as JSON"), capsys.readouterr().out)
    )
    assert ours == theirs and ours["groups"] == 200
    assert "<title>Classifier report: simulated.csv" in saved(visit, "Save as a page")
    assert (
        visit.locator("#shown img").evaluate_all("all => all.map(img => img.naturalWidth > 0)") == [True] * 3
    )
    assert set(map(tuple, visit.locator("#shown").evaluate(LAYOUT))) == {(False, 0)}
    assert visit.evaluate("document.documentElement.scrollWidth <= innerWidth")
    visit.add_script_tag(path=npm_install("axe-core@4.14.1") / "axe.min.js")
    found = visit.evaluate("axe.run('#judge').then(result => result.violations)")
    assert not [v["id"] for v in found if v["impact"] in ("serious", "critical")]


def test_a_dropped_file_of_predicted_classes_stays_text(visit):
    text = "label;pred\n<img src=x>;<img src=x>\ndog;dog\ncat;dog\n"
    visit.evaluate(DROP, ["zoo.csv.gz", list(gzip.compress(text.encode()))])
    says(visit, "Found 2 columns in zoo.csv.gz")
    make(visit)
    says(visit, "gets 2 of 3 rows right", "#shown")
    says(visit, "<img src=x>", "#shown")
    assert not visit.locator("#shown img").count()


def test_a_faulty_file_is_named_and_can_be_mended(visit, tmp_path):
    (path := tmp_path / "p.csv").write_text("状态,得分\n1,0.9\n0,\n", encoding="gb18030")
    visit.locator("#file").set_input_files(path)
    says(visit, "not UTF-8", "#problem")
    assert not re.search("--|Python", visit.locator("#problem").inner_text())
    visit.get_by_label("Encoding").select_option("gb18030")
    says(visit, "Found 2 columns")
    make(visit, label="状态", output="得分")
    says(visit, "In line 3 the score is missing", "#problem")
    path.write_text("状态,得分\n1,0.9\n0,0.2\n", encoding="utf-8")
    with visit.expect_file_chooser() as chooser:
        visit.locator("#file").click()
    chooser.value.set_files(path)
    says(visit, "Found 2 columns")
    make(visit, label="状态", output="得分")
    says(visit, "finds 1 of 1 positive", "#shown")
    for name, content, words in ("a.xlsx", b"PK", "paste"), ("a.csv", b"1,0.9\n0,0.2", "names its columns"):
        visit.evaluate(DROP, [name, list(content)])
        says(visit, words, "#problem")
        expect(visit.locator("#columns")).to_be_hidden()


def drop(page, name, text, encoding="utf-8"):
    page.evaluate(DROP, [name, list(text.encode(encoding))])


def test_the_next_file_starts_with_none_of_the_last_ones_settings(visit):
    text = "label,score,city\n1,0.9,São Paulo\n0,0.4,São Paulo\n1,0.6,Lima\n0,0.1,Lima\n"
    drop(visit, "a.csv", text, "cp1252")
    says(visit, "with “Encoding”", "#problem")
    visit.get_by_label("Encoding").select_option("cp1252")
    says(visit, "Found 3 columns in a.csv")
    visit.locator("[name=threshold]").fill("0.3")
    visit.locator("[name=independent]").check()
    make(visit, by="city", codes="keep")
    says(visit, "threshold of 0.3", "#shown")
    drop(visit, "b.csv", text)
    says(visit, "Found 3 columns in b.csv")
    filled = visit.evaluate("[...new FormData(document.forms.columns)].filter(([, value]) => value)")
    assert dict(filled) == {"label": "label", "positive": "1", "output": "score", "kind": "score"}
    make(visit, by="city")
    says(visit, "São Paulo", "#shown")


def test_a_refusal_names_the_fields_that_settle_it(visit):
    rows = ["1,1,0.9", "1,1,0.7", "1,0,0.6", "0,0,0.95", "0,0,0.8", "0,1,0.55"] * 10
    drop(visit, "caret.csv", "\n".join(["Purchase,Label,Score", *rows]))
    says(visit, "Found 3 columns in caret.csv")
    make(visit, label="Purchase")
    says(visit, "Use “Predicted labels: Label” and “Probability of the predicted label”", "#problem")
    visit.get_by_role("radio", name="Predicted labels").check()
    visit.locator("[name=prevalence]").fill("0.2")
    visit.locator("[name=require]").fill("auc>=0.6, fpr<=0.9")
    make(visit, output="Label", predicted_probability="Score")
    says(visit, "The report is ready")
    found = json.loads(saved(visit, "Save as JSON"))
    assert (found["auc"], found["metrics"]["precision"]["value"]) == pytest.approx((8 / 9, 1 / 3))
    assert found["requirements_met"]


def test_a_lesson_is_a_link_and_the_dark_theme_prints_in_black(visit):
    drop(visit, "low.csv", "label,score\n1,0.4\n0,0.1\n1,0.3\n0,0.2\n")  # no score reaches the threshold
    says(visit, "Found 2 columns in low.csv")
    make(visit)
    says(visit, "The report is ready")
    assert "09_" in visit.locator("#shown").get_by_role("link", name="lesson 09").first.get_attribute("href")
    visit.evaluate("document.documentElement.dataset.theme = 'dark'")
    visit.emulate_media(media="print")
    for part in "article h1", "#shown td", "#shown li":
        expect(visit.locator(part).first).to_have_css("color", "rgb(0, 0, 0)")
    visit.emulate_media(media="screen")


def test_a_long_threshold_leaves_the_columns_under_their_headings(page):
    rng = np.random.default_rng(0)
    y = rng.random(5000) < 0.3
    report = fm.report(y, 1 - 1e-13 * rng.random(5000) * (2 - y), by=rng.choice(["a" * 60, "b"], 5000))
    assert re.search(r"0\.9999999999\d+", repr(report))
    page.set_viewport_size({"width": 360, "height": 740})
    page.set_content(str(report.to_html()))
    assert set(map(tuple, page.locator("body").evaluate(LAYOUT))) == {(False, 0)}
    page.emulate_media(media="print")
    assert set(
        page.locator("table").evaluate_all("all => all.map(t => getComputedStyle(t).breakInside)")
    ) == {"avoid"}


def test_a_lost_connection_can_be_tried_again(browser, url):
    with browser.new_context() as context:
        context.route("**/_static/python/**", lambda route: route.abort())
        page = context.new_page()
        page.goto(url + "report.html")
        page.locator("#pasted").fill(SMALL)
        says(page, "connection", "#problem")
        context.unroute_all()
        page.get_by_role("button", name="Try again").click()
        says(page, "Found 3 columns")
