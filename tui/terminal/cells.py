"""A terminal's row as a list of cells, which are equal just when they look the same."""

from functools import lru_cache
from itertools import repeat

from rich.cells import cell_len

from tui.terminal import sgr
from tui.toolkit.text import is_narrow

Cell = tuple[str, str | None, str | None]
"""A glyph, its style, and the paper of that style.

A plain space has no style, since any with its paper will do. A wide character or a cluster has
no paper, since terminals disagree on their widths, and nothing may share a run with one.
"""
Row = list[Cell]

RIGHT_HALF: Cell = ("", None, None)
UNKNOWN: Cell = ("", "", None)

_JOINER = "\u200d"


@lru_cache(8192)
def cells_of(text: str, style: str) -> tuple[Cell, ...]:
    """What each column holds. Accents join their base."""
    if text.isascii() or is_narrow(text):
        return tuple(map(_narrow, text, repeat(style)))
    clusters: list[str] = []
    for character in text:
        if clusters and (not cell_len(character) or clusters[-1].endswith(_JOINER)):
            clusters[-1] += character
        else:
            clusters.append(character)
    cells: Row = []
    for each in clusters:
        if (width := cell_len(each)) == len(each) == 1:
            cells.append(_narrow(each, style))
        elif width:
            cells += [(each, style, None), *[RIGHT_HALF] * (width - 1)]
    return tuple(cells)


@lru_cache(8192)
def _narrow(glyph: str, style: str) -> Cell:
    is_blank = glyph == " " and sgr.parts(style).hides_on_a_space
    return glyph, None if is_blank else style, sgr.paper(style)
