"""A notebook's text, code and outputs as HTML that runs nothing and fetches nothing."""

from __future__ import annotations

import base64
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import nh3
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbconvert.filters import strip_ansi
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

_MATHML = {
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mfrac", "msqrt", "mroot", "mstyle", "mpadded"),
    *("msub", "msup", "msubsup", "munder", "mover", "munderover", "mphantom", "mtable", "mtr", "mtd"),
}
_MATHML_ATTRIBUTES = {
    *("display", "displaystyle", "mathvariant", "stretchy", "fence", "form", "accent", "movablelimits"),
    *("linethickness", "width", "lspace", "rspace", "minsize", "maxsize", "columnalign"),
}
_PICTURES = ("image/png", "image/jpeg", "image/gif", "image/svg+xml")
_COLOURS = HtmlFormatter(cssclass="code", style="xcode")
CODE_STYLE = Markup("\n".join(_COLOURS.get_token_style_defs(".code")))


def _embedded_only(tag: str, attribute: str, value: str) -> str | None:
    """A picture must be in the page itself, and a link must lead out of it."""
    if attribute in ("src", "href") and value.startswith("data:image/") != (attribute == "src"):
        return None
    return None if attribute == "href" and not value.startswith(("http", "mailto:")) else value


_CLEANER = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS | _MATHML,
    attributes=nh3.ALLOWED_ATTRIBUTES | dict.fromkeys(_MATHML, _MATHML_ATTRIBUTES),
    attribute_filter=_embedded_only,
    url_schemes={"http", "https", "mailto", "data"},
)


def _formula(tex: str, options: Mapping[str, Any]) -> str:
    # The converter knows LaTeX's align*, which is laid out as aligned is.
    known = re.sub(r"(\\(?:begin|end))\{aligned\}", r"\1{align*}", tex)
    try:
        return convert(known, display="block" if options["display_mode"] else "inline")
    except Exception:  # it has an error for each way in which TeX can be wrong
        return Markup("<code>{}</code>").format(tex)


_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_MARKDOWN.use(dollarmath_plugin, renderer=_formula, double_inline=True, allow_labels=False)
_MARKDOWN.use(amsmath_plugin, renderer=lambda tex: _formula(tex, {"display_mode": True}))


@lru_cache(500)  # most cells are the same for the whole class
def _markdown(text: str) -> str:
    return _MARKDOWN.render(text)


def prose(text: str, attachments: Mapping[str, Any] | None = None) -> Markup:
    """Markdown, with its formulas as MathML and its attached pictures in place."""
    html = _markdown(text)
    for name, data in (attachments or {}).items():
        html = html.replace(f'"attachment:{_MARKDOWN.normalizeLink(name)}"', f'"{_picture(data)}"')
    return Markup(_CLEANER.clean(html))


@lru_cache(500)
def code(text: str) -> Markup:
    return Markup(highlight(text, PythonLexer(), _COLOURS))


def output(shown: Any) -> Markup:
    """One output of a code cell, in the richest form that needs no script."""
    data = shown.get("data", {})
    if picture := _picture(data):
        return Markup('<img src="{}" alt="A figure that this cell drew">').format(picture)
    if "text/html" in data:
        return Markup(_CLEANER.clean(data["text/html"]))
    if text := data.get("text/markdown") or data.get("text/latex"):
        return prose(text)
    text = shown.get("text") or data.get("text/plain") or "\n".join(shown.get("traceback", []))
    return Markup("<pre>{}</pre>").format(strip_ansi(text))


def _picture(data: Mapping[str, str]) -> str:
    """The address that holds a bundle's picture, or nothing if it has none."""
    kind = next((kind for kind in _PICTURES if kind in data), None)
    if kind is None:
        return ""
    content = data[kind]
    if "<" in content:  # an SVG, which a notebook keeps as text
        content = base64.b64encode(content.encode(errors="replace")).decode()
    return f"data:{kind};base64,{''.join(content.split())}"
