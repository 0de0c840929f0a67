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
    for (const fold of document.querySelectorAll('article details')) Object.assign(fold, { open: true, hidden: false });
    document.body.offsetWidth; // lays the page out, which asks for the fonts of the formulas that were folded
    await document.fonts.ready;
    await Promise.allSettled([...document.images].map(image => { image.loading = 'eager'; return image.decode() }));
}"""
PROSE = """() => {
    const copy = document.body.cloneNode(true);
    for (const code of copy.querySelectorAll('pre, code, script, style, noscript, mjx-container')) code.remove();
    return document.title + copy.textContent;
}"""
SETTLED = """theme => (document.documentElement.dataset.theme ?? theme) === theme
    && !document.getAnimations().some(animation => animation.playState === 'running')"""
# A displayed formula must fit. An inline one may scroll, alone or with its table, and only then is it a Tab stop.
FORMULAS = """async () => {
    await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
    const outOfReach = formula => {
        let { right } = formula.querySelector('mjx-math').getBoundingClientRect();
        for (let box = formula; box; box = box.parentElement) {
            const { overflowX } = getComputedStyle(box), edge = box.getBoundingClientRect().right;
            if (overflowX === 'visible' || right <= edge + 1) continue;
            if (!['auto', 'scroll'].includes(overflowX)) return true;
            right = edge;
        }
        return right > innerWidth + 1;
    };
    const fault = formula => {
        const excess = formula.querySelector('mjx-math').getBoundingClientRect().width - formula.clientWidth;
        const scrolls = formula.scrollWidth > formula.clientWidth;
        if (outOfReach(formula)) return 'formula cut off';
        if (formula.matches('.display') && formula.scrollWidth > formula.clientWidth + 2) return 'formula too wide';
        if (scrolls !== formula.hasAttribute('tabindex') || scrolls && excess <= 0) return 'wrong Tab stop';
    };
    return [...document.querySelectorAll('article .math:has(mjx-math)')]
        .filter(formula => formula.offsetWidth && fault(formula))
        .map(formula => [fault(formula), formula.textContent.slice(0, 40)]);
}"""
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
        found.extend(f"{fault} at {width} px: {text}" for fault, text in page.evaluate(FORMULAS))
        found.extend(f"axe, {theme}: {finding}" for finding in page.evaluate(AXE))
    page.close()
    return sorted(set(found))


def test_no_page_has_a_fault(context, site, url):
    names = [path.relative_to(site).as_posix() for path in sorted(site.rglob("*.html"))]
    # The theme's templates are not pages, and test_chinese.py has the Chinese ones.
    names = [name for name in names if not name.startswith(("_", "zh/"))]
    names = [name for name in names if Path(name).stem not in MOVED]
    assert {"index.html", "search.html", "api/metrics.html", "docs/data.html"} <= set(names)
    found = [f"{name}: {fault}" for name in names for fault in faults(context, site, url, name)]
    assert not found, "\n".join(found)


def test_a_long_inline_formula_can_be_swiped_and_the_check_notices_if_not(page, url):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{url}notebooks/06_roc_and_auc.html")
    page.evaluate(UNFOLD)
    formula = page.locator("details.solution .math:not(.display)").first
    formula.evaluate("box => box.querySelector('mjx-math').style.paddingRight = '500px'")
    assert page.evaluate(FORMULAS) == []
    formula.focus()
    page.keyboard.press("ArrowRight")
    page.wait_for_function("document.activeElement.scrollLeft > 0")
    page.add_style_tag(content="span.math { overflow: hidden !important }")
    assert "formula cut off" in dict(page.evaluate(FORMULAS))
