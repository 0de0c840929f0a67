"""Print the built site's lessons as one book, with Chromium."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path
from threading import Thread
from typing import Any

from book import BOOK

NAME = "fmlearn.pdf"
_WIDTH = 665  # pixels between the margins of an A4 sheet
#: Write the page numbers in the contents. The lessons are emptied, so that they are not printed a second time.
_NUMBER = """pages => {
    for (const link of document.querySelectorAll(".contents .page")) link.textContent = pages[link.hash.slice(1)];
    for (const part of document.querySelectorAll(".chapter, .solutions")) part.remove();
}"""


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: Any) -> None:
        pass


@contextmanager
def served(folder: Path) -> Iterator[str]:
    """Serve a folder on this machine alone, and yield its URL."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def publish(site: Path, edition: Path) -> None:
    """Write the book in an edition's folder, which is the site's own or one inside it."""
    from pypdf import PdfReader, PdfWriter  # the tests are collected without the site extra
    from pypdf.generic import NameObject

    from tools.lab import browser_page

    with served(site) as url, browser_page(width=_WIDTH) as page:
        page.emulate_media(media="print", color_scheme="light")
        page.goto(url + (edition / "index.html").relative_to(site).as_posix())
        if edition == site and (site / "zh").is_dir():
            page.add_style_tag(url="zh/_static/fonts/chinese.css")
        if faults := page.evaluate((BOOK / "pdf.js").read_text("utf-8")):
            raise SystemExit("\n".join(["In the PDF, these would be cut off or missing:", *faults]))
        options: dict[str, Any] = {"prefer_css_page_size": True, "print_background": True}
        whole = PdfReader(BytesIO(page.pdf(**options, outline=True, tagged=True)))
        # Chromium tells on which page a link's target fell only once it has printed.
        targets = whole.named_destinations.items()
        pages = {name[1:]: (whole.get_destination_page_number(to) or 0) + 1 for name, to in targets}
        page.evaluate(_NUMBER, pages)
        front = PdfReader(BytesIO(page.pdf(**options, tagged=True)))
    book = PdfWriter(whole, incremental=True)
    for numbered, blank in zip(front.pages, book.pages, strict=False):
        for part in map(NameObject, ["/Contents", "/Resources"]):
            blank[part] = numbered.raw_get(part).clone(book)
    book.write(edition / NAME)
