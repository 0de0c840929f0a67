"""``fmlearn start --language zh`` in a browser that has no Chinese font."""

import sys
from pathlib import Path

import matplotlib


def fonts_of(page, selector):
    """The fonts with which Chromium has really drawn an element's text."""
    tools = page.context.new_cdp_session(page)
    for domain in ("DOM", "CSS"):
        tools.send(f"{domain}.enable")
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    node = tools.send("DOM.querySelector", {"nodeId": root, "selector": selector})
    return {font["familyName"] for font in tools.send("CSS.getPlatformFontsForNode", node)["fonts"]}


def test_the_menus_the_lesson_and_its_checks_are_chinese(lab, tmp_path, monkeypatch):
    latin = Path(matplotlib.get_data_path(), "fonts/ttf")
    config = tmp_path / "fonts.conf"
    config.write_text(f"<fontconfig><dir>{latin}</dir><cachedir>{tmp_path}</cachedir></fontconfig>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(config))
    command = [sys.executable, "-m", "fmlearn", "start", "--language", "zh"]
    with lab.lab_server(command, tmp_path) as url, lab.browser_page() as page:
        page.goto(url)
        lab.wait_for_notebook(page, "00_start_here.ipynb")
        lab.run_notebook(page, "04_predictive_values.ipynb")
        page.locator("img.widget-image").first.wait_for()
        assert page.locator(".lm-MenuBar-itemLabel").first.inner_text() == "文件"
        page.get_by_text("尚未作答").first.wait_for(state="attached")
        for selector in ("h1[data-jupyter-id^='04']", ".lm-MenuBar-itemLabel"):
            page.locator(selector).first.click()
            assert "fmlearn Sans SC" in fonts_of(page, selector)
