"""The chance to win, drawn as columns of block characters."""

from collections.abc import Sequence
from typing import NamedTuple

from tui.toolkit.text import Line, Span

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_HALVES = " ▀█"
"""Only these hang from the top of a cell."""


class Tones(NamedTuple):
    """The roles of what favours the first side, and of what does not."""

    ahead: str
    behind: str


def column_of(step: int, steps: int, width: int) -> int:
    """Steps are spaced evenly, from the first column to the last."""
    return (step - 1) * (width - 1) // max(steps - 1, 1)


def rows(chances: Sequence[float], width: int, height: int, here: int, tones: Tones) -> list[Line]:
    """Top row first. Each column shows its last step, and the column of step `here` stands out.

    With an even number of rows, a column rises or hangs from the even chance between the middle
    two. Otherwise it rises from no chance at all.
    """
    last = {column_of(n, len(chances), width): each for n, each in enumerate(chances, start=1)}
    marked = column_of(here, len(chances), width) if here else None
    columns, chance = [], last[0]
    for x in range(width):
        chance = last.get(x, chance)
        glyphs = _rising(chance, height) if height % 2 else _from_the_middle(chance, height // 2)
        role = "strong" if x == marked else tones.ahead if chance >= 0.5 else tones.behind
        glyphs = glyphs.replace(" ", "│") if x == marked and height > 1 else glyphs
        columns.append([Span(each, "dim" if each == "│" else role, "") for each in glyphs])
    return list(zip(*columns, strict=True))


def _from_the_middle(chance: float, half: int) -> str:
    if chance >= 0.5:
        return _rising(2 * chance - 1, half) + " " * half
    return " " * half + _bar(1 - 2 * chance, half, _HALVES)


def _rising(share: float, height: int) -> str:
    return _bar(share, height, _EIGHTHS)[::-1]


def _bar(share: float, length: int, glyphs: str) -> str:
    """From its foot. Even the least has a sliver, so that the graph is seen to go on."""
    parts = len(glyphs) - 1
    filled = max(1, round(share * length * parts))
    return "".join(glyphs[max(0, min(parts, filled - parts * cell))] for cell in range(length))
