"""Drive a real JupyterLab in Chromium, for the browser tests and the explorer benchmark."""

import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex

from playwright.sync_api import Page, sync_playwright

CHROMIUM = os.environ.get("FMLEARN_CHROMIUM") or next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
# Where there is no graphics card, Chromium would spend both time and cores on imitating one.
_FLAGS = ["--disable-background-networking", "--disable-gpu"]
_SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},  # keep every cell in the page
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}


@contextmanager
def browser_page(width: int = 1280, height: int = 900) -> Iterator[Page]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_FLAGS)
        page = browser.new_page(viewport={"width": width, "height": height})
        page.set_default_timeout(120_000)
        yield page
        browser.close()


@contextmanager
def lab_server(command: list[str], cwd: Path) -> Iterator[str]:
    """Run a command that starts JupyterLab, on a loopback port and with settings of its own. Yield its URL."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port, token = probe.getsockname()[1], token_hex()
    with tempfile.TemporaryDirectory() as home:
        config = {
            "ServerApp": {"ip": "127.0.0.1", "port": port, "port_retries": 0, "allow_root": True},
            "IdentityProvider": {"token": token},
            "LabApp": {"expose_app_in_browser": True, "open_browser": False, "extension_manager": "readonly"},
        }
        Path(home, "jupyter_server_config.json").write_text(json.dumps(config))
        for name, values in _SETTINGS.items():
            path = Path(home, "lab/user-settings/@jupyterlab", f"{name}.jupyterlab-settings")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values))
        env = os.environ | {"JUPYTER_CONFIG_DIR": home, "JUPYTER_DATA_DIR": home}
        log = Path(home, "log")
        with log.open("w") as output:
            server = subprocess.Popen(
                command, cwd=cwd, env=env, stdout=output, stderr=output, start_new_session=True
            )
        try:
            deadline = time.monotonic() + 120
            while not _answers(port):
                if server.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text()}")
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}/?token={token}"
        finally:
            with suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGTERM)
            server.wait()
            while _answers(port):
                time.sleep(0.2)


def _answers(port: int) -> bool:
    with suppress(OSError), urllib.request.urlopen(f"http://127.0.0.1:{port}/api", timeout=5):
        return True
    return False


def wait_for_notebook(page: Page, name: str) -> None:
    """Wait until the named notebook is in front, with an idle kernel."""
    page.wait_for_function(
        """name => { const panel = window.jupyterapp?.shell.currentWidget;
                     return panel?.context?.path.endsWith(name)
                         && panel.sessionContext?.session?.kernel?.status === 'idle' }""",
        arg=name,
    )


def run_notebook(page: Page, name: str) -> None:
    """Open a notebook as a double click would, and run all its cells."""
    page.evaluate("async path => { await jupyterapp.commands.execute('docmanager:open', {path}) }", name)
    wait_for_notebook(page, name)
    page.evaluate("async () => { await jupyterapp.commands.execute('notebook:run-all-cells') }")


def close_notebook(page: Page) -> None:
    """Stop the front notebook's kernel and close it unsaved."""
    page.evaluate(
        """async () => { const panel = jupyterapp.shell.currentWidget;
                         await panel.sessionContext.shutdown(); panel.dispose() }"""
    )
