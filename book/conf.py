"""Sphinx's settings. The sources are those that ``python -m book`` gathers in build/source."""

import re
from html import escape
from typing import Any

from docutils import nodes
from sphinx.search.en import SearchEnglish

from book import chinese
from book.api import add_arguments
from book.editions import SITE
from fmlearn.language import current, tr

project = "fmlearn"
author = ""
language = "en"  # of the theme, whose words chinese.py translates
extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]

nb_execution_mode = "off"
nb_render_markdown_format = "myst"
myst_enable_extensions = ["colon_fence", "dollarmath"]
myst_dmath_double_inline = True
myst_heading_anchors = 4
smartquotes_action = "qe"  # a command's --option keeps both its hyphens

autodoc_member_order = "bysource"
autodoc_typehints = "none"
autodoc_preserve_defaults = True
toc_object_entries_show_parents = "hide"

html_theme = "sphinx_book_theme"
html_title = "fmlearn"
html_logo = html_favicon = "static/logo.svg"
html_static_path = ["static"]
html_css_files: list[Any] = ["book.css", "exercise.css", "figures.css", "mathjax/maths.css"]
html_css_files += [("paper.css", {"media": "print"})]
html_css_files += ["fonts/chinese.css"] * (current() == "zh")
html_js_files = [("book.js", {"defer": "defer"})]
html_js_files += [
    (name, {"type": "module"})
    for name in ("explorer.js", "exercise.js", "progress.js", "paper.js", "language.js")
]
html_search_language = "en-zh"
html_math_renderer = "later"
html_copy_source = html_use_index = html_domain_indices = False
html_context = {"default_mode": "auto"}
html_theme_options = {
    "logo": {"text": "fmlearn", "alt_text": tr("Front page")},
    "use_download_button": False,
    "use_fullscreen_button": False,
    "back_to_top_button": False,  # on a phone it covers an explorer's controls
    "enable_search_shortcuts": False,  # they take the key / from the code editor
    "navbar_persistent": [],
    "footer_content_items": [],
    "search_bar_text": tr("Search the course"),
    "toc_title": tr("On this page"),
    "pygments_light_style": "a11y-high-contrast-light",
    "pygments_dark_style": "a11y-high-contrast-dark",
}


def _leave_tex(writer: Any, node: nodes.Element) -> None:
    """Mark a formula for maths.py to typeset."""
    kind = "math display" if isinstance(node, nodes.math_block) else "math"
    writer.body.append(f'<span class="{kind}">{escape(node.astext())}</span>')
    raise nodes.SkipNode


def _skip_member(_app: Any, _what: str, name: str, *_: Any) -> bool | None:
    """Leave out the methods that scikit-learn adds to every estimator."""
    return True if re.fullmatch(r"set_\w+_request", name) else None


class _EnglishAndChinese(SearchEnglish):
    """Chinese has no spaces, so it is indexed by characters and their pairs, and asked for by pairs."""

    lang = "en-zh"
    js_splitter_code = r"""var splitQuery = (query) => [
        ...query.replace(/\p{sc=Han}/gu, " ").split(/[^\p{L}\p{N}_]+/u).filter(Boolean),
        ...(query.match(/\p{sc=Han}+/gu) ?? []).flatMap((run) =>
            Array.from({ length: Math.max(run.length - 1, 1) }, (_, k) => run.slice(k, k + 2))),
    ];"""

    def split(self, input: str) -> list[str]:
        han = "[\u4e00-\u9fff]"
        pairs = re.findall(f"(?=({han}{{2}}))", input)
        return [*super().split(re.sub(han, " ", input)), *re.findall(han, input), *pairs]


def _search_scripts(app: Any, page: str, _template: str, context: dict[str, Any], _tree: Any) -> None:
    """search.js marks the terms in a page, in place of Sphinx's script, which does not scroll to them."""
    if page == "search":
        app.add_js_file("search.js", type="module")
    else:
        scripts = context["script_files"]
        context["script_files"] = [each for each in scripts if "sphinx_highlight" not in str(each.filename)]


def _share_anchors(app: Any, tree: nodes.document) -> None:
    """A translated page's sections take the ids of the English ones, so an address differs only in its zh/."""
    english = SITE / f"{app.env.docname}.html"
    if current() != "en" and english.exists():
        sections, names = list(tree.findall(nodes.section)), chinese.section_ids(english)
        if len(sections) != len(names):
            raise SystemExit(f"{app.env.docname} has other headings in Chinese. Run: python -m tools.refresh")
        for section, name in zip(sections, names, strict=True):
            section["ids"] = [name]


def setup(app: Any) -> None:
    app.add_search_language(_EnglishAndChinese)
    app.add_html_math_renderer("later", (_leave_tex, None), (_leave_tex, None))
    app.connect("doctree-read", _share_anchors, priority=100)  # before the contents are collected
    app.connect("html-page-context", _search_scripts, priority=900)
    app.connect("autodoc-process-docstring", add_arguments)
    app.connect("autodoc-skip-member", _skip_member)
