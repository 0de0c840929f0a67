"""The practice notebook in a real JupyterLab."""

import json
import sys

from playwright.sync_api import expect

from fmlearn.practice.progress import FILE
from tests.practice import cases


def test_a_question_is_marked_and_progress_is_loaded(lab, tmp_path):
    with (
        lab.lab_server([sys.executable, "-m", "fmlearn", "start"], tmp_path) as url,
        lab.browser_page(height=400) as page,  # so low that Next is a scroll below the question
    ):
        page.goto(url)
        lab.wait_for_notebook(page, "00_start_here.ipynb")
        lab.run_notebook(page, "practice.ipynb")
        page.get_by_role("button", name="Where should I start?").click()
        box = page.get_by_label("Your answer")
        box.press_sequentially("9876,54321\n")  # Enter comes at once, and the whole number must be marked
        page.get_by_text("9876.54 is too high.").wait_for()
        page.get_by_role("button", name="Show the solution").click()
        page.get_by_text("The answer is").wait_for()
        page.get_by_role("button", name="Next", exact=True).click()
        expect(page.get_by_text("Question 2 of 12")).to_be_in_viewport(timeout=60_000)

        for text, message in [(cases.SAVED[:60], "was not loaded"), (cases.SAVED, "has been added to yours")]:
            with page.expect_file_chooser() as chooser:
                page.get_by_role("button", name="Load progress").click()
            chooser.value.set_files({"name": FILE, "mimeType": "application/json", "buffer": text.encode()})
            page.get_by_text(message).wait_for()
    assert json.loads((tmp_path / "fmlearn-course" / FILE).read_text()) == json.loads(cases.SAVED)
