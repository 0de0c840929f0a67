"""Lesson 05's check and explorer, in Firefox and in WebKit, which is Safari's engine."""

import shutil
import subprocess
from contextlib import contextmanager

import pytest

pytestmark = pytest.mark.site


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"{names[0]} is not installed")


@contextmanager
def firefox():
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    """WebKitGTK has no headless mode, so it gets a display of its own."""
    from selenium import webdriver

    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as display:
        try:
            service.env = {**service.env, "DISPLAY": f":{display.stdout.readline().strip()}"}
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            display.terminate()


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_reader_can_answer_and_explore(launch, url):
    from selenium.webdriver import Keys
    from selenium.webdriver.support.wait import WebDriverWait

    with launch() as driver:
        wait = WebDriverWait(driver, 120, poll_frequency=0.1).until

        def find(selector):
            found = wait(lambda _: driver.find_elements("css selector", selector), selector)
            driver.execute_script(
                "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})", found[0]
            )
            return found

        def verdict(name):
            find(f"#exercise-{name} button.primary")[0].click()
            (feedback,) = find(
                f"#exercise-{name} .feedback[data-status]:not([data-status=waiting], .outdated)"
            )
            return feedback.get_attribute("data-status"), feedback.text

        driver.get(f"{url}notebooks/05_one_number.html")
        for numbers, expected in [(["0.9", "0.9", "0.9"], "wrong"), (["0.44", "0.53", "0.67"], "correct")]:
            for box, number in zip(find("#exercise-lean_each_way input"), numbers, strict=True):
                box.clear()
                box.send_keys(number)
            status, said = verdict("lean_each_way")
            assert status == expected, said

        find(".explorer")
        (slider, *_), (canvas, *_) = find(".explorer.ready input[type=range]"), find(".explorer canvas")
        pictures = set()
        for key in (Keys.HOME, Keys.END):
            before = find(".explorer")[0].get_attribute("data-shown")
            slider.send_keys(key)
            wait(lambda _: find(".explorer")[0].get_attribute("data-shown") != before)  # noqa: B023
            pictures.add(driver.execute_script("return arguments[0].toDataURL()", canvas))
        assert len(pictures) == 2
