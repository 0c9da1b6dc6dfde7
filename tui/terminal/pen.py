"""The fewest bytes that put some runs of text on a terminal.

Most of a small change is colours and not text, so runs of the same colours are sent together.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

Place = tuple[int, int]

_COLOUR = re.compile(r"([34])8;(?:5;\d+|2;\d+;\d+;\d+)|(3|4|9|10)\d\b|\d+")
_BOLD, _NOT_BOLD = "1", "22"
_MOST_REORDERED = 16
"""More than this go in reading order, which is quicker to work out, and to watch arrive."""


class Run(NamedTuple):
    start: Place
    style: str
    text: str
    end: Place | None
    """None after a wide character or a cluster, since terminals disagree on their widths."""


class Pen:
    """The style that the terminal is writing in."""

    def __init__(self) -> None:
        self._style: str | None = None

    def draw(self, runs: Sequence[Run]) -> str:
        """The runs are in reading order, and none overlaps another."""
        ways = [_in_order(runs, self._style)]
        # A character that is wider than expected must be sent before its neighbour.
        if 1 < len(runs) <= _MOST_REORDERED and all(run.end for run in runs):
            ways.append(_in_order(_cheapest_first(runs, self._style), self._style))
        data, self._style = min(ways, key=lambda way: len(way[0]))
        return data


def _in_order(runs: Sequence[Run], pen: str | None) -> tuple[str, str | None]:
    """What to send, and the style that it leaves. It starts from nowhere, so no slip lasts."""
    out, at = [], None
    for start, style, text, end in runs:
        if start != at:
            out.append(_move(at, start))
        if style != pen and (text.strip(" ") or paper(style) != paper(pen)):
            out.append(_restyle(pen, style))
            pen = style
        out.append(text)
        at = end
    return "".join(out), pen


def _cheapest_first(runs: Sequence[Run], pen: str | None) -> list[Run]:
    left, order, at = list(runs), [], None
    while left:
        costs = [len(_move(at, run.start)) + len(_restyle(pen, run.style)) for run in left]
        order.append(run := left.pop(costs.index(min(costs))))
        at, pen = run.end, run.style
    return order


@lru_cache(4096)
def _move(old: Place | None, new: Place) -> str:
    x, y = new
    direct = f"\x1b[{y + 1};{x + 1}H"
    if old is None:
        return direct
    across, down = x - old[0], y - old[1]
    sideways = "\b" * -across if -4 < across < 0 else _steps(across, "CD")
    return min(direct, _steps(down, "BA") + sideways, key=len)


def _steps(count: int, letters: str) -> str:
    return f"\x1b[{abs(count) if abs(count) > 1 else ''}{letters[count < 0]}" if count else ""


def _parts(style: str) -> tuple[str, str, str]:
    """A style's attributes, foreground and background."""
    attributes, front, back = [], "39", "49"
    for match in _COLOUR.finditer(style):
        kind = match[1] or match[2]
        if kind in ("3", "9"):
            front = match[0]
        elif kind:
            back = match[0]
        else:
            attributes.append(match[0])
    return ";".join(attributes), front, back


@lru_cache(4096)
def paper(style: str | None) -> object:
    """All that shows of a style on a space. Unless it is reversed or lined, ink does not."""
    if style is None:
        return None
    attributes, _, back = _parts(style)
    return (back,) if attributes in ("", _BOLD) else style


@lru_cache(4096)
def _restyle(old: str | None, new: str) -> str:
    afresh = f"\x1b[0;{new}m" if new else "\x1b[0m"
    before, after = _parts(old or ""), _parts(new)
    if old is not None and (before[0], after[0]) == (_BOLD, ""):
        after = (_NOT_BOLD, *after[1:])
    elif old is None or (before[0] and before[0] != after[0]):
        return afresh
    changes = [now for was, now in zip(before, after, strict=True) if was != now]
    return min(f"\x1b[{';'.join(changes)}m", afresh, key=len) if changes else ""
