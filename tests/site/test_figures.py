"""Figures and explorers on the site: every control, dragging, a phone's screen and the dark theme."""

import json
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageFilter
from scipy.ndimage import minimum_filter

import fmlearn as fm
from book import frames, legibility, narrow
from fmlearn.views.style import subplots
from tools.lessons import SOURCES, checks_of, explorer_calls

pytestmark = pytest.mark.site
BY_NUMBER = {source.name[:2]: source for source in SOURCES}
PHONE = {"viewport": {"width": 360, "height": 640}, "device_scale_factor": 2, "has_touch": True}
each_lesson = pytest.mark.parametrize("number", BY_NUMBER)
each_with_explorer = pytest.mark.parametrize("number", [n for n in BY_NUMBER if explorer_calls(BY_NUMBER[n])])


@pytest.fixture
def phone(browser):
    with browser.new_context(**PHONE) as context:
        context.set_default_timeout(120_000)
        yield context.new_page()


def explorers_on(page, number):
    found = page.locator(".explorer").all()
    assert len(found) == len(explorer_calls(BY_NUMBER[number])), "an explorer is missing"
    return found


@pytest.fixture
def visit(url):
    def explorers(page, number):
        page.goto(f"{url}notebooks/{BY_NUMBER[number].stem}.html")
        return explorers_on(page, number)

    return explorers


def reading(explorer):
    """The numbers, once the picture has caught up with the controls."""
    explorer.page.wait_for_function(
        "box => box.matches('.live:not(.waiting)')", arg=explorer.element_handle()
    )
    return explorer.get_by_role("status").inner_text()


def choose(explorer, settings):
    for label, text in settings.items():
        field = explorer.get_by_label(label)
        if texts := field.get_attribute("data-texts"):
            field.fill(str(json.loads(texts).index(text)))
        else:
            field.select_option(label=text)
    return reading(explorer)


def seen(element):
    """An element's pixels, blurred enough to forgive a difference in antialiasing."""
    element.evaluate("box => box.scrollIntoView({block: 'end', behavior: 'instant'})")
    box = element.bounding_box()
    whole_rows = {"height": int(box["height"]) - 1}  # the screen's edge may cut off a fraction of the last
    image = Image.open(BytesIO(element.page.screenshot(clip=box | whole_rows))).convert("RGB")
    if element.bounding_box() != box:  # an exercise nearby has just become an editor, and moved it
        return seen(element)
    return np.asarray(image.filter(ImageFilter.GaussianBlur(2)), dtype=float)


def unmatched_ink(one, other):
    """The darkest ink in either picture that the other lacks nearby. Hinting moves letters a little."""
    return max((minimum_filter(a, (7, 9, 1)) - b).max() for a, b in [(one, other), (other, one)])


@each_with_explorer
def test_every_control_answers_the_keyboard(number, visit, page):
    for explorer in visit(page, number):
        for label in explorer.locator("label").all_inner_texts():
            field = explorer.get_by_label(label, exact=True)
            start, texts = field.input_value(), json.loads(field.get_attribute("data-texts") or "[]")
            field.press("ArrowLeft")
            readings, pictures = set(), set()
            for key, stop in [("End", -1), ("Home", 0), ("ArrowRight", 1)]:
                field.press(key)
                readings.add(reading(explorer))
                pictures.add(explorer.locator("canvas").evaluate("canvas => canvas.toDataURL()"))
                if texts:
                    assert field.get_attribute("aria-valuetext") == texts[stop]
                    assert field.locator("+ .value").inner_text() == texts[stop]
            assert len(readings) > 1 and len(pictures) > 1, label
            field.fill(start) if texts else field.select_option(start)


@each_with_explorer
def test_on_a_phone_an_explorer_fits_and_paints_what_matplotlib_drew(number, visit, phone):
    for explorer in visit(phone, number):
        stage, header = explorer.locator(".stage"), phone.locator(".bd-header-article").bounding_box()
        top, box = explorer.locator(".controls").bounding_box()["y"], stage.bounding_box()
        assert box["y"] + box["height"] - top <= 640 - header["height"]
        stage.scroll_into_view_if_needed()
        stage.locator("img").evaluate("image => image.decode()")
        drawn, first = seen(stage), explorer.get_by_role("status").inner_text()
        explorer.dispatch_event("input")
        assert reading(explorer) == first
        assert unmatched_ink(seen(stage), drawn) < 60
        explorer.locator("canvas").evaluate("canvas => canvas.getContext('2d').reset()")
        assert unmatched_ink(seen(stage), drawn) > 60, "the comparison would miss an empty frame"


@each_lesson
def test_on_a_phone_text_is_10_px_and_clear(number, visit, phone, request):
    if getattr(checks_of(number), "NEEDS_GEARBOX", False):
        request.getfixturevalue("gearbox")
    visit(phone, number)
    drawn, pictures = frames.pictures(BY_NUMBER[number]).values(), phone.locator("img.picture").all()
    for about, picture in zip(drawn, pictures, strict=True):
        picture.scroll_into_view_if_needed()
        shown = picture.evaluate("async image => { await image.decode(); return image.currentSrc }")
        assert shown.endswith("-narrow.webp")
        assert about["smallest"] * picture.bounding_box()["width"] >= 10, shown
        assert about["faults"] == [], shown


def test_each_fault_of_legibility_is_found():
    figure, ax = subplots("A title that is far too long for the width of a phone, and must be broken")
    ax.plot([0, 1], [0.5, 0.5], label="a line")
    ax.legend(loc="center")
    ax.text(0.2, 0.5, "tiny", size=5)
    narrow.reflow(figure)
    assert legibility.measure(figure) == (pytest.approx(narrow.SMALLEST / 72 / narrow.WIDTH), [])
    ax.legend(loc="center")
    for x, text, options in [(0.1, "one", {"size": 5}), (0.1, "two", {"rotation": 30}), (1, "overboard", {})]:
        ax.text(x, 0.52, text, **options)
    smallest, faults = legibility.measure(figure)
    assert smallest == pytest.approx(5 / 72 / narrow.WIDTH)
    assert faults == ["“overboard” is cut off", "“one” meets “two”", "the legend of “a line” covers data"]


@pytest.mark.parametrize(
    ("number", "settings", "expected"),
    [(n, *asked) for n in BY_NUMBER for asked in getattr(checks_of(n), "SETTINGS_ASKED", [])],
)
def test_what_a_lesson_asks_for_can_be_done(number, settings, expected, visit, page):
    assert expected in choose(visit(page, number)[0], settings)


def test_dragging_on_the_picture_moves_the_threshold(visit, page):
    y, scores = fm.experiments.held_out_scores("wisconsin", ["ClumpThickness", "MarginalAdhesion"])
    (explorer,) = visit(page, "02")
    explorer.locator(".handle").hover()
    box, slider = explorer.locator(".handle").bounding_box(), explorer.get_by_role("slider")
    low, high = scores.min() - 0.06 * np.ptp(scores), scores.max() + 0.06 * np.ptp(scores)
    page.mouse.down()
    for place, threshold in [(0.8, 0.8), (-0.3, 0), (0.2, 0.2)]:
        page.mouse.move(box["x"] + box["width"] * (place - low) / (high - low), box["y"] - 5, steps=5)
        cm = fm.confusion_matrix(y, scores >= threshold)
        assert reading(explorer) == f"TP {cm.tp}, FN {cm.fn}, FP {cm.fp}, TN {cm.tn}."
    page.mouse.up()
    explorer.locator(".handle").hover()
    page.keyboard.press("ArrowRight")
    assert slider.get_attribute("aria-valuetext") == "0.22"


def test_a_finger_drags_sideways_and_scrolls_upwards(visit, phone):
    (explorer,) = visit(phone, "02")
    handle, slider = explorer.locator(".handle"), explorer.get_by_role("slider")
    touch = phone.context.new_cdp_session(phone)

    def swipe(across, down):
        handle.evaluate("box => box.scrollIntoView({block: 'center', behavior: 'instant'})")
        box, before = handle.bounding_box(), phone.evaluate("scrollY")
        for step in range(11):
            point = {"x": box["x"] + 40 + across * step / 10, "y": box["y"] + 100 + down * step / 10}
            kind = "touchMove" if step else "touchStart"
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        phone.wait_for_timeout(300)
        return phone.evaluate("scrollY") - before

    assert swipe(200, 0) == 0
    moved = slider.get_attribute("aria-valuetext")
    assert float(moved) > 0.8
    assert swipe(0, -100) > 0 and slider.get_attribute("aria-valuetext") == moved


def test_turning_the_phone_keeps_the_frame(visit, phone):
    (explorer,) = visit(phone, "02")
    before = choose(explorer, {"Threshold": "0.20"})
    phone.set_viewport_size({"width": 800, "height": 360})
    canvas = explorer.locator("canvas").element_handle()
    phone.wait_for_function("canvas => canvas.style.backgroundImage.includes('wide')", arg=canvas)
    assert reading(explorer) == before and canvas.evaluate("canvas => canvas.width > 2 * canvas.height")


def test_frames_load_when_near_and_the_last_move_is_shown(visit, page):
    waiting = []
    page.route("**/*.frames", lambda route: waiting.append(route))
    (explorer,) = visit(page, "02")
    page.wait_for_timeout(300)
    assert waiting == []
    for key in ("End", "Home"):
        explorer.get_by_role("slider").press(key)
    while not waiting:
        page.wait_for_timeout(100)
    waiting[0].continue_()
    assert "FN 0," in reading(explorer) and len(waiting) == 1


@pytest.mark.parametrize("lost", ["**/*.frames", "**/*-ground.webp"])
def test_a_failed_download_is_reported_and_tried_again(lost, visit, page):
    page.route(lost, lambda route: route.fulfill(status=503))
    (explorer,) = visit(page, "02")
    explorer.get_by_role("slider").press("End")
    explorer.get_by_text("did not load").wait_for()
    assert not explorer.locator("img").is_visible()
    page.unroute(lost)
    assert "FN 0," in choose(explorer, {"Threshold": "0.00"}) and explorer.locator("canvas").is_visible()


def test_figures_are_dark_in_the_dark_theme(visit, page):
    page.emulate_media(color_scheme="dark")
    (explorer,) = visit(page, "02")
    choose(explorer, {"Threshold": "0.20"})
    for element in page.locator("img.picture").first, explorer.locator(".stage"):
        pixels = seen(element)
        assert np.median(pixels) < 40 and pixels.max() > 100


def test_the_front_page_has_a_working_explorer(url, page):
    page.goto(url)
    assert "Found 0 of" in choose(page.locator(".explorer"), {"Threshold": "1.00"})


def test_with_javascript_off_a_phone_shows_the_narrow_picture(visit, browser):
    with browser.new_context(**PHONE, java_script_enabled=False) as context:
        (explorer,) = visit(context.new_page(), "04")
        box = explorer.locator("img").bounding_box()
        assert box["height"] > box["width"] > 300
        assert not explorer.locator(".controls").is_visible()
        assert "PPV 8.3%" in explorer.inner_text() and "“Recall (TPR)” at 90%" in explorer.inner_text()
