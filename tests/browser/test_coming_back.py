"""A learner stops JupyterLab and returns, with their notebook as it was, restored from a copy, or uploaded."""

import os
import shutil
import sys

import nbformat

from fmlearn.cli import main
from tests import released

NAME = "02_confusion_matrix.ipynb"
ANSWER = "my_answer = 42"


def command(page, name, **arguments):
    page.evaluate(
        "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }", [name, arguments]
    )


def shows_the_work_and_a_picture(lab, page):
    command(page, "docmanager:open", path=NAME)
    lab.wait_for_notebook(page, NAME)
    notebook = page.locator(".jp-NotebookPanel:not(.lm-mod-hidden)")
    still = notebook.locator(".jp-OutputArea", has_text="This is a still picture")
    assert still.locator("img").evaluate("async image => (await image.decode(), image.naturalWidth)") > 0
    assert ANSWER in notebook.inner_text() and "model not found" not in notebook.inner_text()
    command(page, "docmanager:save")
    lab.close_notebook(page)


def test_saved_restored_and_uploaded_lessons_open_whole(lab, tmp_path):
    course, kept = tmp_path / "fmlearn-course", tmp_path / "kept" / NAME
    with (
        lab.lab_server([sys.executable, "-m", "fmlearn", "start"], tmp_path) as url,
        lab.browser_page() as page,
    ):
        page.goto(url)
        lab.wait_for_notebook(page, "00_start_here.ipynb")
        assert page.locator(".jp-DirListing-item", has_text=NAME[:-6]).count() == 1
        lab.run_notebook(page, NAME)
        page.locator("img.widget-image").wait_for()
        page.evaluate(
            "source => { jupyterapp.shell.currentWidget.model.sharedModel.addCell({cell_type: 'code', source}) }",
            ANSWER,
        )
        command(page, "docmanager:save")
    saved = nbformat.read(course / NAME, 4)
    assert "widget-view" in nbformat.writes(saved)

    # The copy asks to be paired, as every notebook of the first release does, and is older than its .py.
    saved.metadata = nbformat.read(released.tree() / "notebooks" / NAME, 4).metadata
    kept.parent.mkdir()
    nbformat.write(saved, kept)
    os.utime(kept, (0, 0))

    # Plain JupyterLab must do as well as `fmlearn start`.
    with lab.lab_server([sys.executable, "-m", "jupyterlab"], course) as url, lab.browser_page() as page:
        page.goto(url)
        page.locator(".jp-DirListing-item").first.wait_for()
        shows_the_work_and_a_picture(lab, page)

        shutil.copy2(kept, course)
        shows_the_work_and_a_picture(lab, page)
        assert ANSWER in (course / NAME).read_text("utf-8")

        main(["start", str(course), "--no-launch", "--fresh", "02"])
        with page.expect_file_chooser() as chooser:
            page.get_by_title("Upload Files").first.click()
        chooser.value.set_files(kept)
        with page.expect_response(lambda response: response.request.method == "PUT" and NAME in response.url):
            page.get_by_role("button", name="Overwrite").click()
        shows_the_work_and_a_picture(lab, page)

        lab.run_notebook(page, NAME)
        page.locator("img.widget-image").wait_for()
        assert page.get_by_text("still picture").count() == 0
        page.evaluate("async () => { await jupyterapp.shell.currentWidget.sessionContext.restartKernel() }")
        page.get_by_text("This is now a still picture").wait_for(timeout=20_000)
