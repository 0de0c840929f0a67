"""What the formats share: a question's HTML, its figure, and XML."""

from __future__ import annotations

from collections.abc import Callable
from html import escape
from xml.etree.ElementTree import Element, indent, tostring

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from fmlearn.practice import Figure

_CELL = "padding:0.2em 0.8em;border-bottom:1px solid #999"


def converter(formula: Callable[[str, bool], str]) -> Callable[[str], str]:
    """A function from Markdown to HTML. ``formula`` is given some TeX, and whether it has a line to itself."""
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    markdown.use(dollarmath_plugin, double_inline=True, allow_labels=False)

    def add(rule: str, frame: str, display: bool) -> None:
        markdown.add_render_rule(
            rule,
            lambda _, tokens, at, *__: frame.format(formula(" ".join(tokens[at].content.split()), display)),
        )

    add("math_inline", "{}", False)
    add("math_inline_double", "<br>{}<br>", True)
    add("math_block", "<p>{}</p>", True)

    def convert(text: str) -> str:
        html = markdown.render(text).strip()  # a platform has no style sheet for our tables
        html = html.replace("<table>", '<table style="border-collapse:collapse;margin-bottom:1em">')
        return html.replace(' style="text-align:', f' style="{_CELL};text-align:')

    return convert


def image(figure: Figure, source: str) -> str:
    return f'<p><img src="{source}" width="{figure.width}" height="{figure.height}" alt="{escape(figure.alt)}"></p>'


def element(tag: str, /, *content: Element | str, **attributes: str) -> Element:
    """An XML element that holds other elements, or text."""
    made = Element(tag, attributes)
    made.text = "".join(part for part in content if isinstance(part, str))
    made.extend(part for part in content if not isinstance(part, str))
    return made


def document(root: Element) -> bytes:
    indent(root)
    return tostring(root, encoding="UTF-8", xml_declaration=True)
