"""The fewest bytes that put some runs of text on a terminal.

A change of colour costs two or three times as much as a jump, so each style is set only once in a
frame, and all of its text is sent then.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from tui.terminal import sgr

Run = tuple[int, int, str, str | None, str | None]
"""A column, a row, some text, and the style and paper of its cells."""
Place = tuple[int, int]

_WORTH_ERASING = " " * 6
_WORTH_ERASING_AND_JUMPING = re.compile(" {11,}")
_FEW_STEPS = range(1, 4)
"""So many backspaces or line feeds are shorter than a sequence."""


class Pen:
    """The style that the terminal is writing in."""

    def __init__(self, width: int, erases: bool) -> None:
        self._width = width
        self._erases = erases
        self._style: str | None = None

    def match(self, paper: str | None) -> str:
        """What to send so that the pen has this paper."""
        return "" if paper in (None, self._paper) else self._take_up(paper or "")

    def draw(self, runs: Iterable[Run]) -> str:
        """The runs are in reading order, and none overlaps another.

        The first jump is from nowhere, so that no slip of the cursor lasts.
        """
        out: list[str] = []
        by_style: defaultdict[str, list[Run]] = defaultdict(list)
        latest = {self._paper: self._style or ""}
        for run in runs:
            x, y, text, style, paper = run
            if paper is None:
                # A character that is wider than expected must be sent before its neighbour.
                out += _move_to(x, y), self._take_up(style or ""), text
                # Terminals also disagree on what is left when half of one is erased.
                self._erases = False
            elif style is None:
                by_style[latest.get(paper, paper)].append(run)
            else:
                by_style[style].append(run)
                latest[paper] = style
        at = None
        for style in self._in_order(by_style):
            out.append(self._take_up(style))
            at = self._write(by_style[style], at, out)
        return "".join(out)

    @property
    def _paper(self) -> str | None:
        return None if self._style is None else sgr.paper(self._style)

    def _take_up(self, style: str) -> str:
        old, self._style = self._style, style
        return sgr.restyle(old, style)

    def _in_order(self, styles: Iterable[str]) -> list[str]:
        """Those that are most like the one in hand come first, and the rest keep to their kind."""
        own = sgr.parts(self._style or "")

        def place(style: str) -> tuple[object, ...]:
            its = sgr.parts(style)
            return its.back != own.back, its.back, its.attributes != own.attributes, its != own, its

        return sorted(styles, key=place)

    def _write(self, runs: list[Run], at: Place | None, out: list[str]) -> Place | None:
        """Add runs in the pen's style to `out`. Gives where the cursor is then, if that is sure."""
        erases = self._erases and sgr.parts(self._style or "").hides_on_a_space
        for x, y, text, _, _ in runs:
            move, end = _move_to(x, y), x + len(text)
            if at and len(steps := _move_by(x - at[0], y - at[1], min(x, 2))) < len(move):
                move = steps
            if erases and _WORTH_ERASING in text and end == self._width:
                # The last cell is typed, or tmux would count the row as ending before the blank.
                text = _erasing_within(text[:-1]) + text[-1]
            elif erases and _WORTH_ERASING in text:
                text, unmoved = _with_erasing(text)
                end -= unmoved
            out += move, text
            # In the last column the cursor stays put.
            at = (end, y) if end < self._width else None
        return at


def _with_erasing(text: str) -> tuple[str, int]:
    """The same with long blanks erased and not typed, and how far short that leaves the cursor."""
    words = text.rstrip(" ") if text.endswith(_WORTH_ERASING) else text
    blanks = len(text) - len(words)
    return _erasing_within(words) + (f"\x1b[{blanks}X" if blanks else ""), blanks


def _erasing_within(text: str) -> str:
    return _WORTH_ERASING_AND_JUMPING.sub(lambda m: f"\x1b[{len(m[0])}X\x1b[{len(m[0])}C", text)


@lru_cache(8192)
def _move_to(x: int, y: int) -> str:
    return f"\x1b[{y + 1};{x + 1}H" if x else f"\x1b[{y + 1}H"


@lru_cache(8192)
def _move_by(across: int, down: int, column: int) -> str:
    """`column` is where it ends, with 2 for any that is too far for a carriage return to help."""
    ways = ["\b" * -across if -across in _FEW_STEPS else _steps(across, "CD")]
    ways += ["\r", "\r\x1b[C"][column : column + 1]
    return ("\n" * down if down in _FEW_STEPS else _steps(down, "BA")) + min(ways, key=len)


def _steps(count: int, letters: str) -> str:
    return f"\x1b[{abs(count) if abs(count) > 1 else ''}{letters[count < 0]}" if count else ""
