"""Visit every page in Chromium."""

import re
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

from book.maths import npm_install
from fmlearn._learner.editions import MOVED

pytestmark = pytest.mark.site

TEX = re.compile(r"(?:\$|\\[a-zA-Z(\[])[^$\\]{0,40}")
UNFOLD = """async () => {
    for (const fold of document.querySelectorAll('article details')) fold.open = true;
    await Promise.allSettled([...document.images].map(image => { image.loading = 'eager'; return image.decode() }));
}"""
PROSE = """() => {
    const copy = document.body.cloneNode(true);
    for (const code of copy.querySelectorAll('pre, code, script, style, noscript, mjx-container')) code.remove();
    return document.title + copy.textContent;
}"""
SETTLED = """theme => (document.documentElement.dataset.theme ?? theme) === theme
    && !document.getAnimations().some(animation => animation.playState === 'running')"""
CUT_OFF = """() => [...document.querySelectorAll('.math.display')]
    .filter(formula => formula.scrollWidth > formula.clientWidth + 2)
    .map(formula => formula.textContent.slice(0, 40))"""
AXE = """async () => {
    const { violations } = await axe.run({ resultTypes: ['violations'] });
    return violations.filter(found => ['serious', 'critical'].includes(found.impact))
        .map(found => `${found.id} at ${found.nodes.slice(0, 3).map(node => node.html.slice(0, 120))}`);
}"""


@cache
def anchors(path):
    return set(re.findall(r'\bid="([^"]+)"', path.read_text("utf-8")))


def leads_somewhere(link, folder, url):
    if urlsplit(link).netloc != urlsplit(url).netloc:
        return link.startswith(("https:", "http:"))  # another site's page, which a test does not visit
    parts = urlsplit(link.removeprefix(url))
    target = folder / unquote(parts.path)
    if not link.startswith(url) or not target.is_file():
        return False
    return not parts.fragment or unquote(parts.fragment) in anchors(target)


def faults(context, folder, url, name):
    """What is wrong with a page, seen wide in the light theme and at a phone's width in the dark."""
    found = []

    def refuse(route):
        found.append(f"outside request: {route.request.url}")
        route.abort()

    page = context.new_page()
    page.route(re.compile(f"^(?!{re.escape(url)})"), refuse)
    page.on("console", lambda line: line.type == "error" and found.append(f"console: {line.text}"))
    page.on("pageerror", lambda error: found.append(f"console: {error}"))
    page.goto(url + name)
    page.evaluate(UNFOLD)
    links = set(page.evaluate("[...document.links].map(link => link.href)"))
    found.extend(f"broken link: {link}" for link in links if not leads_somewhere(link, folder, url))
    found.extend(f"raw TeX: {tex}" for tex in TEX.findall(page.evaluate(PROSE)))
    if page.locator("mjx-merror, .math:not(:has(mjx-container))").count():
        found.append("maths not typeset")
    if page.locator("img:not([alt]), article img[alt=''], img[alt$='.png']").count():
        found.append("no alt text")
    page.add_script_tag(path=npm_install("axe-core@4.14.1") / "axe.min.js")
    for theme, width in [("light", 1280), ("dark", 360)]:
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=theme)
        page.wait_for_function(SETTLED, arg=theme)
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            found.append(f"sideways scroll at {width} px")
        found.extend(f"formula cut off at {width} px: {text}" for text in page.evaluate(CUT_OFF))
        found.extend(f"axe, {theme}: {finding}" for finding in page.evaluate(AXE))
    page.close()
    return sorted(set(found))


def test_no_page_has_a_fault(context, site, url):
    names = [path.relative_to(site).as_posix() for path in sorted(site.rglob("*.html"))]
    names = [name for name in names if not name.startswith("_")]  # the theme's templates are not pages
    names = [name for name in names if Path(name).stem not in MOVED]
    assert {"index.html", "search.html", "api/metrics.html", "docs/data.html"} <= set(names)
    found = [f"{name}: {fault}" for name in names for fault in faults(context, site, url, name)]
    assert not found, "\n".join(found)
