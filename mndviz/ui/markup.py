"""The little HTML that the app writes. Every piece of text passes through `escape`."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

import panel as pn

from mndviz.plots.assets import asset_text


def html_pane(content: str = "", **options: Any) -> pn.pane.HTML:
    """Return a pane with the app's styles for text."""
    options = {"sizing_mode": "stretch_width", "margin": 0} | options
    return pn.pane.HTML(content, stylesheets=[asset_text("text.css")], disable_math=True, **options)


def heading(text: str) -> pn.pane.HTML:
    """Return the heading of a group of knobs."""
    return html_pane(
        f'<h2 class="group">{escape(text.upper() if text.isascii() else text)}</h2>', margin=(8, 10, 0, 10)
    )


def paragraphs(texts: Iterable[str], kind: str = "note") -> str:
    """Return sentences as paragraphs of a CSS class."""
    return "".join(f'<p class="{kind}">{escape(text)}</p>' for text in texts)


def table(caption: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Return a small table."""

    def line(tag: str, cells: Sequence[object]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(number(cell))}</{tag}>" for cell in cells) + "</tr>"

    body = (line("th", header) if header else "") + "".join(line("td", row) for row in rows)
    return f'<table class="figures"><caption>{escape(caption)}</caption>{body}</table>'


def number(value: object) -> str:
    """Return a number with about three digits, a dash for none, and anything else as it is."""
    if value is None or value != value:
        return "–"
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 100 or value == 0 else f"{value:#.3g}"
    return f"{value:,}" if isinstance(value, int) else str(value)
