"""The built site, served on loopback under a sub-path, as GitHub Pages serves it."""

import os
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest

from book import BUILD, ROOT


class Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def site():
    """The folder that FMLEARN_SITE names, or else a new build of the whole course."""
    if os.environ.get("FMLEARN_SITE"):
        return Path(os.environ["FMLEARN_SITE"]).resolve()
    subprocess.run([sys.executable, "-m", "book"], cwd=ROOT, check=True)
    return BUILD / "site"


@pytest.fixture(scope="session")
def serve(tmp_path_factory):
    """A function that puts a folder on a local server and returns its URL."""
    root = tmp_path_factory.mktemp("served")

    def add(folder):
        (root / folder.name).symlink_to(folder)
        return f"http://127.0.0.1:{server.server_port}/{folder.name}/"

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=root)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield add
        server.shutdown()


@pytest.fixture(scope="session")
def url(site, serve):
    return serve(site)


@pytest.fixture(scope="module")
def browser():
    from tools.lab import browser_page

    with browser_page() as page:
        yield page.context.browser


@pytest.fixture(scope="module")
def context(browser):
    context = browser.new_context()
    context.set_default_timeout(120_000)
    return context


@pytest.fixture
def page(context):
    page = context.new_page()
    yield page
    page.close()
