"""Exercises on the page, checked by Pyodide in Chromium."""

import ast
import json
import re
import string

import nbformat
import pytest
from playwright.sync_api import expect

from book.browser.cells import task_in
from fmlearn._learner.editions import is_unchanged
from tests.lessons.typed import EXERCISES, MISTAKES, SOLUTIONS
from tools.lessons import SOURCES, source_of

pytestmark = pytest.mark.site
SET = [source for source in SOURCES if any(number == source.name[:2] for number, _ in EXERCISES)]
RATES = "notebooks/03_accuracy_and_rates.html"
MENDED = "def error_rates(tp, fn, fp, tn):\n    return fp / (fp + tn), fn / (fn + tp)"


@pytest.fixture
def reader(browser):
    """A browser with nothing stored, the size of a phone."""
    with browser.new_context(viewport={"width": 360, "height": 740}) as context:
        context.set_default_timeout(120_000)
        yield context


def visit(reader, address):
    page = reader.new_page()
    page.goto(address)
    return page


def write(exercise, code):
    exercise.scroll_into_view_if_needed()
    exercise.locator(".cm-content").fill(code)


def flat(value):
    value = list(value.values()) if isinstance(value, dict) else value
    return [part for item in value for part in flat(item)] if isinstance(value, list | tuple) else [value]


def give(exercise, typed):
    if exercise.get_by_role("radio").count():
        exercise.get_by_role("radio", name=typed.text, exact=True).check()
    elif boxes := exercise.locator(".boxes input").all():
        numbers = flat(ast.literal_eval(typed.text))
        for box, number in zip(boxes, numbers, strict=True):
            box.fill(str(number))
    else:
        write(exercise, task_in(typed.cell).starter)


def check(exercise):
    exercise.get_by_role("button", name="Check").click()
    feedback = exercise.locator(".feedback:not([data-status=waiting])")
    return feedback.get_attribute("data-status"), " ".join(feedback.text_content().split())


@pytest.mark.parametrize("source", SET, ids=lambda source: f"lesson{source.name[:2]}")
def test_starters_mistakes_and_solutions(source, reader, url):
    page = visit(reader, f"{url}notebooks/{source.stem}.html")
    keys = [key for key in EXERCISES if key[0] == source.name[:2]]
    assert page.locator(".exercise").count() == len(keys)
    for key in keys:
        exercise, mistake = page.locator(f"#exercise-{key[1]}"), MISTAKES[key][0]
        said = [check(exercise)]
        for typed in (mistake, SOLUTIONS[key]):
            give(exercise, typed)
            said.append(check(exercise))
        assert [status for status, _ in said] == ["not attempted", "wrong", "correct"], (key, said)
        assert " ".join(mistake.words.split()) in said[1][1], key
        assert not [text for _, text in said if re.search(r"ex\.\w+\.|the cell again|[$`]|\*\*[A-Z✓✗]", text)]
    assert not re.search(r"ex\.\w+\.(hint|solution|check)|Run All|JupyterLab you", page.inner_text("article"))
    tally = page.locator(".bd-docs-nav a.current .tally")
    assert tally.get_attribute("aria-label") == f"{len(keys)} of {len(keys)} exercises solved"


def test_python_is_fetched_when_an_answer_is_begun_and_a_failed_download_can_be_tried_again(reader, url):
    asked = []
    reader.on("request", lambda request: asked.append(request.url))
    page = visit(reader, url + RATES)
    choice, formula = page.locator("#exercise-blood_bank"), page.locator("#exercise-break_even")
    for exercise in page.locator(".exercise").all():  # a reader who only reads
        exercise.locator("summary").last.click()
        exercise.locator("input, .cm-content").first.focus()
    assert not [address for address in asked if "/python/" in address or "feedback" in address]
    for exercise, name, what, file in [
        (choice, "blood_bank", "Python", "**/*.wasm*"),
        (formula, "break_even", "SymPy", "**/sympy*"),
    ]:
        assert not [address for address in asked if "sympy" in address]
        reader.route(
            file, lambda route: route.abort() if "wasm" in route.request.url else route.fulfill(status=503)
        )
        with reader.expect_event("request", lambda request: re.search(file.strip("*/"), request.url)):  # noqa: B023
            give(exercise, SOLUTIONS["03", name])  # and Check is not yet pressed
        assert f"{what} could not be downloaded" in check(exercise)[1]
        reader.unroute(file)
        assert check(exercise)[0] == "correct"
    assert all(address.startswith((url, "blob:", "data:")) for address in asked)


def test_careless_code_is_answered_and_the_page_goes_on(reader, url):
    exercise = visit(reader, url + RATES).locator("#exercise-error_rates")
    for code, expected in [
        (
            "def error_rates(tp, fn, fp, tn)\n    return 1",
            "Line 1: def error_rates(tp, fn, fp, tn) SyntaxError",
        ),
        ("def error_rates(*counts):\n    print('<b>hi')\n    return nope", "Line 3: return nope NameError"),
        ("def other():\n    pass", "Keep the name error_rates"),
        ("import pandas", "This page has NumPy"),
        ("x = scores", "cannot be made on this page"),
        ("def error_rates(tp, fn, fp, tn):\n    return fp^2, fn", "For a power, write **"),
        ("input()", "EOFError"),
        ("raise SystemExit", "SystemExit"),
        ("def f():\n    f()\nf()", "RecursionError"),
        ("for k in range(10**5):\n    print(k)", "and more, which is not shown"),
        ("def error_rates(*counts):\n    print('<img src=x>')\n    return '`<img src=x>`'", "<img src=x>"),
    ]:
        write(exercise, code)
        status, said = check(exercise)
        assert status == "wrong" and expected in said and len(said) < 5000
        assert not exercise.locator(".feedback :is(img, b)").count()
    formula = exercise.page.locator("#exercise-break_even")
    write(formula, "break_even = TPR^2 / FPR")
    assert "For a power, write **" in check(formula)[1]


def test_an_endless_loop_blocks_no_other_exercise_and_can_be_stopped(reader, url):
    page = visit(reader, url + RATES)
    looping, other = page.locator("#exercise-error_rates"), page.locator("#exercise-blood_bank")
    give(other, SOLUTIONS["03", "blood_bank"])
    write(looping, "while True:\n    pass")
    looping.get_by_role("button", name="Check").click()
    assert check(other)[0] == "correct"
    expect(looping.get_by_role("status")).to_have_attribute("data-status", "waiting")
    with page.workers[0].expect_event("close"):
        looping.get_by_role("button", name="Stop").click()
    expect(looping.get_by_role("status")).to_contain_text("Stopped")

    looping.get_by_role("button", name="Check").click()  # this time it is stopped with no other waiting
    page.wait_for_timeout(300)
    looping.get_by_role("button", name="Stop").click()
    write(looping, MENDED)
    assert check(looping)[0] == "correct"


def test_solved_stands_only_beside_the_answer_that_passed(reader, url):
    page = visit(reader, url + RATES)
    exercise = page.locator("#exercise-blood_bank")
    solved = exercise.get_by_text("✓ Solved")
    give(exercise, SOLUTIONS["03", "blood_bank"])
    check(exercise)
    for button in ("Start again", "Undo"):
        exercise.get_by_role("button", name=button).click()
        expect(solved).to_be_visible(visible=button == "Undo")
    give(exercise, MISTAKES["03", "blood_bank"][0])
    expect(solved).to_be_hidden()
    assert check(exercise)[0] == "wrong"
    page.reload()
    expect(exercise.locator("input:checked")).to_have_count(1)
    expect(solved).to_be_hidden()
    expect(page.locator(".bd-docs-nav a.current .tally")).to_have_text("1/5")  # progress is not taken back


NUMBERS = {
    **dict.fromkeys(["0.25", ".25", "0,25", "1/4", "25%", "25 %", "¼", "０.２５", "1 − 3÷4", "2.5e-1"], 0.25),
    **dict.fromkeys(["0.5^2", "0.5²", "sqrt(1/16)", "(1+1)/08", "-1/-4"], 0.25),
    **dict.fromkeys(["1250000", "1,250,000", "1 250 000"], 1250000),
    "0,125": 0.125,
}


def test_a_number_needs_no_python(page, url):
    import numpy as np

    page.goto(url)
    read = """async texts => { const { asPython } = await import('./_static/numbers.js');
        return texts.map(text => { try { return asPython(text) } catch (error) { return error.message } }) }"""
    assert [eval(code, {"np": np}) for code in page.evaluate(read, list(NUMBERS))] == list(NUMBERS.values())
    assert "could be 1250 or 1.250" in page.evaluate(read, ["1,250"])[0]
    for said in page.evaluate(read, ["about 3", "1 2", "1.2.3", "(1", "1½", "0.2, 0.3", "2+", "exit()"]):
        assert "Write a number" in said


def test_answers_hints_and_progress_are_kept_and_can_be_taken_to_jupyterlab(reader, url, tmp_path):
    page, other = visit(reader, url + RATES), visit(reader, url + RATES)
    alarm, rates, choice = (
        page.locator(f"#exercise-{name}") for name in ("smoke_alarm", "error_rates", "blood_bank")
    )
    give(alarm, SOLUTIONS["03", "smoke_alarm"])
    write(rates, MENDED)
    assert check(rates)[0] == "correct"
    give(other.locator("#exercise-blood_bank"), SOLUTIONS["03", "blood_bank"])
    expect(choice.locator("input:checked")).to_have_count(1)
    assert alarm.locator(".hint:visible").count() == 1
    alarm.get_by_text("Hint 1").click()
    alarm.get_by_text("Hint 2").wait_for()
    for button in ("Start again", "Undo"):
        alarm.get_by_role("button", name=button).click()
        assert bool(alarm.locator("input").first.input_value()) == (button == "Undo")

    page.reload()
    assert alarm.locator(".hint:visible").count() == 2 and alarm.locator("input").first.input_value()
    expect(rates.get_by_text("✓ Solved")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download with my answers").click()
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    assert path.name == "03_accuracy_and_rates.ipynb" and not is_unchanged(notebook, path.stem)
    from fmlearn.exercises import lesson03

    statuses = []
    for task in filter(None, (task_in(cell.source) for cell in notebook.cells if cell.cell_type == "code")):
        exec(task.starter, names := {"ex": lesson03})
        statuses.append(eval(task.after.strip(), names).status)
    assert statuses == ["correct"] * 3 + ["not attempted"] * 2
    page.goto(url)
    assert page.locator("article .tally").all_inner_texts() == ["1/5"]


def test_version_1_of_what_is_stored_opens(reader, url):
    stored = {
        "fmlearn.1.03.smoke_alarm": {"typed": ["9%", "", "", "", ""], "code": "alarm = ...", "hints": 1},
        "fmlearn.1.03.error_rates": {"typed": None, "code": MENDED, "solved": True},
        "fmlearn.1.03.blood_bank": {"typed": ["TNR"], "code": 'limited = "TNR"'},
        "fmlearn.1.03.two_hospitals": {"typed": ["1"], "code": "first = 1  # from a form that has changed"},
    }
    page = visit(reader, url)
    texts = {key: json.dumps(value) for key, value in stored.items()} | {
        "fmlearn.1.03.break_even": "{ damaged"
    }
    page.evaluate("texts => Object.assign(localStorage, texts)", texts)
    page.goto(url + RATES)
    assert page.get_by_label("Accuracy", exact=True).input_value() == "9%"
    assert (
        page.get_by_role("radio", name="TNR").is_checked() and page.locator(".exercise.solved").count() == 1
    )
    for name, text in [("error_rates", "fn + tp"), ("two_hospitals", "has changed"), ("break_even", "= ...")]:
        page.locator(f"#exercise-{name}").scroll_into_view_if_needed()
        assert text in page.locator(f"#exercise-{name} .cm-content").inner_text()


def test_a_choice_that_was_stored_as_a_letter_opens_as_its_option(reader, url):
    page = visit(reader, url)
    stored = json.dumps({"typed": ["c"], "code": 'remedy = "c"'})
    page.evaluate("text => localStorage.setItem('fmlearn.1.14.diagnose', text)", stored)
    page.goto(f"{url}notebooks/{source_of('14').stem}.html")
    exercise = page.locator("#exercise-diagnose")
    assert exercise.get_by_role("radio", name="smaller C", exact=True).is_checked()
    assert check(exercise)[0] == EXERCISES["14", "diagnose"].check("smaller C").status


def test_a_browser_that_stores_nothing_says_so(reader, url):
    reader.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('full') }")
    exercise = visit(reader, url + RATES).locator("#exercise-blood_bank")
    give(exercise, SOLUTIONS["03", "blood_bank"])
    expect(exercise.get_by_text("will not keep")).to_be_visible()
    assert check(exercise)[0] == "correct"


def test_the_editor_works_by_keyboard_alone(reader, url):
    page = visit(reader, url + RATES)
    exercise, keys = page.locator("#exercise-error_rates"), page.keyboard
    exercise.scroll_into_view_if_needed()
    editor, button = exercise.locator(".cm-content"), exercise.get_by_role("button", name="Check")
    editor.focus()
    keys.press("Tab")
    expect(button).to_be_focused()
    keys.press("Shift+Tab")
    keys.press("ControlOrMeta+a")
    keys.type(every_key := string.punctuation + string.ascii_letters + string.digits)
    for key in ("ArrowLeft", "ArrowRight"):
        keys.press(key)
    expect(editor).to_have_text(every_key)
    keys.press("ControlOrMeta+a")
    keys.type(MENDED.replace("\n    ", "\n"))  # it indents by itself
    for key in ("Tab", "Shift+Tab", "Shift+Enter", "Escape", "Tab"):
        keys.press(key)
    expect(button).to_be_focused()
    exercise.locator("[data-status=correct]").wait_for()


def test_the_first_box_is_a_few_tab_stops_away_and_says_what_is_asked(reader, url):
    page = visit(reader, f"{url}notebooks/05_one_number.html")
    box = page.get_by_role("group", name="Exercise 1").get_by_label("F with β = 0.5")
    page.get_by_role("link", name="Download the notebook").focus()
    for _ in range(15):
        page.keyboard.press("Tab")
        assert not page.locator(".math:focus").count()
        if box.evaluate("box => box === document.activeElement"):
            break
    expect(box).to_be_focused()
