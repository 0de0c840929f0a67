"""The report as HTML that needs no other file and no script. Every piece of text is escaped."""

from __future__ import annotations

import html
import re
from base64 import b64encode
from collections.abc import Iterable
from pathlib import Path

from fmlearn._report.cautions import Caution
from fmlearn._report.content import Block, Grid, Pictures, Points, Section, Small
from fmlearn._report.drawing import Chart, as_svg
from fmlearn._report.words import printable

_TITLE = "Classifier report"

# Colours are inherited or translucent, so that the report reads in a light or a dark notebook. On paper
# they are black on white, whatever the theme. On a phone a wide table becomes one grid, in which each row's name
# has a line to itself and the columns stay shared.
_STYLE = """
.fm-report { max-width: 48rem; line-height: 1.45; overflow-wrap: break-word; print-color-adjust: exact }
.fm-report h2 { font-size: 1.2em; margin: 1.5em 0 .5em; break-after: avoid }
.fm-report p { margin: .5em 0 }
.fm-report ul { list-style: none; margin: 0; padding: 0 }
.fm-report li { margin: .4em 0; padding: 0 .8em; border-left: 4px solid #0072B2 }
.fm-report li.fm-caution { padding-block: .5em; border-color: #E69F00; background: #8881 }
.fm-report .fm-small { font-size: .87em; opacity: .8; margin: .4em 0 }
.fm-report .fm-scroll { overflow-x: auto; margin: 1em 0 }
.fm-report table { border-collapse: collapse; width: 100%; margin: 0; table-layout: auto; font-size: .95em }
.fm-report th, .fm-report td { padding: .35em .5em; border-bottom: 1px solid #8884 }
.fm-report td { white-space: nowrap; font-variant-numeric: tabular-nums }
.fm-report table tr > * { text-align: right; vertical-align: top }
.fm-report table tr > :first-child { text-align: left }
.fm-report tbody th { font-weight: normal; overflow-wrap: anywhere }
.fm-report table small { display: block; font-size: .85em; opacity: .8 }
.fm-report .fm-counts tbody th { min-width: 6em }
.fm-report .fm-counts .fm-right { background: #0072B230; font-weight: bold }
.fm-report .fm-matrix table { max-width: 32rem; border-collapse: separate; border-spacing: 3px }
.fm-report .fm-matrix table tr > * { border: 0; text-align: center; vertical-align: middle; white-space: normal;
  font-weight: normal; overflow-wrap: normal }
.fm-report .fm-matrix table tbody td { font-size: 1.15em; font-weight: bold }
.fm-report .fm-matrix table small { font-size: .75em; font-weight: normal }
.fm-report .fm-matrix tbody tr:first-child > :nth-child(2) { background: #D55E0040 }
.fm-report .fm-matrix tbody tr:first-child > :nth-child(3) { background: #E69F0040 }
.fm-report .fm-matrix tbody tr:last-child > :nth-child(2) { background: #56B4E940 }
.fm-report .fm-matrix tbody tr:last-child > :nth-child(3) { background: #0072B240 }
.fm-report .fm-curves { display: flex; flex-wrap: wrap; gap: .5rem; justify-content: center; margin: 1em 0 }
.fm-report img { flex: 1 1 17rem; min-width: 0; max-width: min(100%, 22rem); border-radius: 4px }
.fm-report :is(li, tr, table, .fm-scroll, .fm-curves) { break-inside: avoid }
.fm-report h2 + p { break-after: avoid }
@media print {
  .fm-report { background: white; color-scheme: light }
  .fm-report, .fm-report * { color: black !important }
  .fm-report .fm-scroll { overflow: visible }
}
@media screen and (max-width: 32rem) {
  .fm-report table { font-size: .82em }
  .fm-report th, .fm-report td { padding: .35em .25em }
  .fm-report .fm-scroll:not(.fm-wide, .fm-counts) td + td { padding-left: .8em }
  .fm-report .fm-wide table { display: grid; grid-template-columns: repeat(var(--columns), auto) }
  .fm-report .fm-wide :is(thead, tbody, tr) { display: contents }
  .fm-report .fm-wide thead th { font-size: .9em }
  .fm-report .fm-wide tr > :first-child { grid-column: 1 / -1; border: 0; padding-bottom: 0; font-weight: 600 }
  .fm-report .fm-wide th small { display: inline; margin-left: .5em; font-weight: normal }
  .fm-report .fm-wide .fm-long { white-space: normal; overflow-wrap: anywhere }
}
"""
_PAGE_STYLE = """
@media screen { :root { color-scheme: light dark } }
@media print { :root { font-size: 10.5pt } }
body { font-family: system-ui, sans-serif; max-width: 48rem; margin: 0 auto; padding: 0 1rem 1rem }
h1 { font-size: 1.5em; margin-bottom: .4em }
"""


def as_page(sections: Iterable[Section], file: str | None) -> str:
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{_TITLE}{f': {_escape(file)}' if file else ''}</title>\n<style>{_PAGE_STYLE}</style>\n</head>\n"
        f"<body>\n<main>\n<h1>{_TITLE}</h1>\n{as_fragment(sections)}\n</main>\n</body>\n</html>\n"
    )


def refuse_to_overwrite(path: Path) -> None:
    """An earlier report may be replaced, and so may an empty file. Anything else is somebody's work."""
    if path.is_file():
        with open(path, "rb") as file:
            start = file.read(1000)
        if start and not (start.startswith(b"<!DOCTYPE html>") and f"<title>{_TITLE}".encode() in start):
            raise ValueError(
                f"The page would overwrite {path}, which is not an earlier report. Choose another name, or "
                "delete that file first."
            )


def as_fragment(sections: Iterable[Section]) -> str:
    # The two other classes keep a notebook from taking the dollar signs in a user's words for mathematics.
    parts = [f'<div class="fm-report mathjax_ignore tex2jax_ignore"><style>{_STYLE}</style>']
    for title, blocks in sections:
        parts += [f"<h2>{_escape(title)}</h2>"] * bool(title) + list(map(_block, blocks))
    return "\n".join([*parts, "</div>"])


def _escape(text: str) -> str:
    return html.escape(printable(text))


def _prose(text: str) -> str:
    """Mark each mention of a lesson, so that the course's site can make it a link."""
    pattern = r"[Ll]esson (\d\d)(?= of the fmlearn course)"
    return re.sub(pattern, r'<span data-lesson="\1">\g<0></span>', _escape(text))


def _block(block: Block) -> str:
    match block:
        case Small(text):
            return f'<p class="fm-small">{_prose(text)}</p>'
        case Points(items):
            return f"<ul>{''.join(map(_point, items))}</ul>"
        case Pictures(charts, _):
            return f'<div class="fm-curves">{"".join(map(_image, charts))}</div>'
        case Grid():
            return _grid(block)
    return f"<p>{_prose(block)}</p>"


def _point(item: str | Caution) -> str:
    if isinstance(item, str):
        return f"<li>{_escape(item)}</li>"
    return f'<li class="fm-caution"><b>{_escape(item.headline)}</b> {_prose(item.text)}</li>'


def _grid(grid: Grid) -> str:
    def lines(text: str) -> str:
        first, _, second = map(_escape, text.partition("\n"))
        return f"{first} <small>{second}</small>" if second else first

    def cell(text: str, diagonal: bool) -> str:
        long = (
            len(text) > 9 and len(text.split()) == 1 and text[-1].isdigit() and "," not in text
        )  # a threshold
        kind = "fm-right" if diagonal and grid.kind == "counts" else "fm-long" if long else ""
        return f'<td class="{kind}">{lines(text)}</td>' if kind else f"<td>{lines(text)}</td>"

    scrolls = ' tabindex="0"' * (grid.kind == "counts")  # the one kind that may not fit
    head = "".join(f'<th scope="col">{_escape(text)}</th>' if text else "<td></td>" for text in grid.header)
    body = "".join(
        f'<tr><th scope="row">{lines(name)}</th>{"".join(cell(text, i == j) for j, text in enumerate(rest))}</tr>'
        for i, (name, *rest) in enumerate(grid.rows)
    )
    classes = "fm-scroll" + f" fm-{grid.kind}" * bool(grid.kind)
    return (
        f'<div class="{classes}" style="--columns:{len(grid.header) - 1}"{scrolls}>'
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def _image(chart: Chart) -> str:
    svg = b64encode(as_svg(chart).encode()).decode()
    return f'<img alt="{_escape(chart.alt)}" src="data:image/svg+xml;base64,{svg}">'
