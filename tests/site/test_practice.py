"""The practice page on a phone. Its rules are held to the same cases as the notebook's."""

import json
import re
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from book.maths import npm_install
from fmlearn.practice.progress import DAY, FILE, parse
from tests.practice import cases
from tests.site.test_every_page import AXE
from tools.lessons import source_of

pytestmark = pytest.mark.site
KEY = "fmlearn.1.practice.progress"


@pytest.fixture
def phone(browser):
    """A page in a browser with nothing stored."""
    with browser.new_context(viewport={"width": 360, "height": 740}, color_scheme="dark") as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        assert not errors


@pytest.fixture(scope="module")
def call(context, url):
    """Call a function of one of the page's modules. An error comes back as its message."""
    page = context.new_page()
    page.goto(url + "practice.html")
    script = """async ([module, name, values]) => {
        const found = (await import(`./_static/practice-${module}.js`))[name];
        try { return found(...values) } catch (error) { return error.message }
    }"""
    return lambda module, name, *values: page.evaluate(script, [module, name, list(values)])


def test_an_answer_is_read_as_in_the_notebook(call):
    exercise = cases.QUESTION.exercise
    question = {"options": {}, "solution": exercise.reasoning, "mistakes": list(map(list, exercise.mistakes))}
    question |= {"answer": exercise.answer, "tolerance": exercise.tolerance}
    for typed, status, message in cases.TYPED:
        found = call("marking", "mark", question, typed)
        assert (found["status"], re.sub("<.*?>", "", found["html"])) == (status, message), typed


def test_progress_is_kept_as_in_the_notebook(call):
    progress = call("progress", "empty")
    for day, right, due in cases.HISTORY:
        progress = call("progress", "afterAnswer", progress, "04.a", right, day * DAY)
        assert progress["kinds"]["04.a"]["due"] == due * DAY
    for ours, theirs, both in cases.MERGES:
        assert call("progress", "merged", ours, theirs) == call("progress", "merged", theirs, ours) == both
    assert call("progress", "parse", cases.SAVED) == json.loads(cases.SAVED)
    for text, reason in cases.DAMAGED:
        assert reason in call("progress", "parse", text)


def test_rounds_and_routes_are_chosen_as_in_the_notebook(call):
    for offered, progress, studied, asked in cases.REVIEWS:
        assert sorted(call("rounds", "reviewRound", offered, progress, studied, 10 * DAY)) == sorted(asked)
    for offered, progress, asked in cases.ROUNDS:
        assert sorted(call("rounds", "practiceRound", offered, progress)) == sorted(asked)
    for known, route in cases.ROUTES:
        assert [lesson["number"] for lesson in call("rounds", "route", known)] == route


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def on_show(page, site, position):
    """The published version of the question that the page is asking."""
    expect(page.locator("#where")).to_contain_text(f"Question {position} of")
    kind, version = (page.locator("#question").get_attribute(f"data-{name}") for name in ("kind", "version"))
    return json.loads((site / f"_static/practice/{kind}.json").read_text("utf-8"))["versions"][int(version)]


def give(page, question, value):
    if question["options"]:
        page.locator(f"#options [value={value}]").check()
    else:
        page.get_by_label("Your answer").fill(str(value))
    press(page, "Check")


def finish_round(page, site, missed=()):
    """Answer every question, after a named mistake at the positions in ``missed``. Return their number."""
    page.locator("#asking").wait_for()
    count = int(re.search(r"of (\d+)", page.locator("#where").inner_text())[1])
    for position in range(1, count + 1):
        question = on_show(page, site, position)
        if position in missed:
            value, message = question["mistakes"][0]
            give(page, question, value)
            expect(page.locator("#feedback")).to_contain_text("Not yet")
            expect(page.locator("#feedback")).to_contain_text(message.split("<")[1].removeprefix("p>"))
        give(page, question, question["key"])
        expect(page.locator("#feedback")).to_contain_text("Correct")
        assert not page.evaluate("document.documentElement.scrollWidth > innerWidth")
        press(page, "Next")
    expect(page.locator("#score")).to_contain_text(f"You got {count - len(missed)} of {count}")
    return count


def test_a_lesson_leads_to_practice_and_a_miss_comes_back_first(phone, site, url):
    today, fetched = datetime(2030, 1, 1), []
    phone.clock.set_fixed_time(today)
    phone.goto(f"{url}notebooks/{source_of('04').stem}.html")
    with phone.expect_navigation():
        phone.get_by_role("link", name="Practise this lesson").click()
    phone.on("request", lambda request: fetched.append(request.url))
    count = finish_round(phone, site, missed=[1])
    for days, due in [(0, 1), (1, count), (3, 0), (4, count)]:
        phone.clock.set_fixed_time(today + timedelta(days))
        phone.goto(url + "practice.html")
        if due:
            press(phone, "Review")
            assert finish_round(phone, site) == due
        else:
            expect(phone.locator("#due")).to_contain_text("January 5, 2030")
    assert all(address.startswith(url) and "pyodide" not in address for address in fetched)


def test_the_route_is_kept_for_the_next_visit(phone, site, url):
    phone.goto(url + "practice.html")
    press(phone, "Where should I start?")
    finish_round(phone, site, missed=[1])
    missed = json.loads(
        re.search(r'"placement": (\[.*?\])', (site / "_static/practice/course.js").read_text())[1]
    )[0]
    phone.goto(url + "practice.html")
    expect(phone.locator("#steps")).to_contain_text(f"{missed[:2]} ")
    expect(phone.locator("#steps")).not_to_contain_text("14 ")


def test_progress_is_saved_and_loaded_and_old_answers_stay(phone, url, tmp_path):
    def load(text):
        phone.locator("#file").set_input_files({"name": FILE, "mimeType": "", "buffer": text.encode()})

    phone.goto(url + "practice.html?lesson=14")
    phone.evaluate("""localStorage.setItem('fmlearn.1.03.error_rates', '{"solved":true}')""")
    press(phone, "I don't know")
    press(phone, "Stop")
    before = phone.evaluate("({...localStorage})")
    load(cases.SAVED[:60])
    expect(phone.locator("#loaded")).to_contain_text("was not loaded")
    assert phone.evaluate("({...localStorage})") == before
    load("\ufeff" + cases.SAVED)
    expect(phone.locator("#loaded")).to_contain_text("has been added")
    with phone.expect_download() as download:
        press(phone, "Save progress")
    saved = parse(download.value.path().read_bytes())
    assert saved["kinds"] == json.loads(before[KEY])["kinds"] | json.loads(cases.SAVED)["kinds"]
    assert phone.evaluate("({...localStorage})") | {KEY: before[KEY]} == before


def test_a_double_click_does_not_give_up_the_next_question(phone, site, url):
    phone.goto(url + "practice.html?lesson=04")
    press(phone, "I don't know")
    phone.evaluate("""async () => {
        document.getElementById("next").click();
        while (!where.textContent.includes("Question 2")) await new Promise((done) => setTimeout(done));
        document.getElementById("give-up").dispatchEvent(new MouseEvent("click", {detail: 2, bubbles: true}));
    }""")
    expect(phone.locator("#feedback")).to_be_empty()


def test_a_question_that_cannot_be_fetched_is_reported(phone, url):
    phone.route("**/practice/*.json", lambda route: route.abort())
    phone.goto(url + "practice.html?lesson=04")
    expect(phone.locator("#trouble")).to_contain_text("could not be fetched")
    phone.unroute("**/practice/*.json")
    press(phone, "Practise")
    expect(phone.locator("#where")).to_contain_text("04 ")


def test_every_kind_fits_a_phone(phone, site, url):
    phone.goto(url + "practice.html?lesson=14")
    press(phone, "I don't know")
    phone.add_script_tag(path=npm_install("axe-core@4.14.1") / "axe.min.js")
    assert phone.evaluate(AXE) == []
    too_wide = """({versions, formulas}) => versions.slice(0, 4).flatMap((version) => {
        const html = [version.text, version.solution, ...version.mistakes.map(([, text]) => text)].join("");
        feedback.innerHTML = html.replace(/<span data-formula="(\\d+)"><\\/span>/g, (_, k) => formulas[k]);
        return [document.documentElement, ...feedback.querySelectorAll(".math.display")]
            .filter((box) => box.scrollWidth > box.clientWidth + 2).map((box) => box.textContent.slice(0, 40));
    })"""
    files = sorted(site.glob("_static/practice/*.json"))
    found = {path.stem: phone.evaluate(too_wide, json.loads(path.read_text("utf-8"))) for path in files}
    assert found and not {kind: texts for kind, texts in found.items() if texts}
