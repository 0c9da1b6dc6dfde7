"""A scene that shows what is already settled: dice that fall in turn, and more text than fits."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from engine.frontier.campaign.state import Campaign
from tui.campaign.controller import CampaignController
from tui.frontier.campaign import dice_art
from tui.frontier.campaign.scene import Scene
from tui.toolkit import keys, text
from tui.toolkit.text import Line, line

_SECONDS_A_TURN = {"slow": 0.15, "normal": 0.09, "fast": 0.04}
_FRAMES = dice_art.TURNS + 1
_TURNS_HELD = {0: 6, dice_art.TURNS: 16}
"""Time to read whose die it is, and then what it means."""


class ResultsScene(Scene):
    def __init__(self, controller: CampaignController[Campaign], dice: int = 0) -> None:
        super().__init__(controller)
        self._frames = dice * _FRAMES
        self._frame = 0 if self.shell.settings.speed in _SECONDS_A_TURN else self._frames
        self._top = self._page = self._more = 0

    @property
    def rolling(self) -> bool:
        return self._frame < self._frames

    @property
    def in_hand(self) -> int:
        """Which die is on show: the one that is falling, or else the last."""
        return min(self._frame, self._frames - 1) // _FRAMES

    @property
    def landed(self) -> int:
        """How many of the dice have fallen."""
        return (self._frame + 1) // _FRAMES

    def die(self, face: int, role: str) -> list[Line]:
        if self.landed > self.in_hand:
            return dice_art.fallen(face, role)
        return dice_art.tumbling(self._frame - self.in_hand)

    def delay(self) -> float | None:
        turn = _SECONDS_A_TURN.get(self.shell.settings.speed, 0)
        return turn * _TURNS_HELD.get(self._frame % _FRAMES, 1) if self.rolling else None

    def tick(self) -> None:
        self._frame = min(self._frame + 1, self._frames)

    def press(self, key: str) -> None:
        if self.rolling:
            self._frame = self._frames
        else:
            super().press(key)

    def click(self, x: int, y: int) -> None:
        if self.rolling:
            self._frame = self._frames
        else:
            super().click(x, y)

    def footer(self) -> Sequence[tuple[str, str]]:
        return self.hints() if self.rolling else super().footer()

    def scrolled(self, rows: Sequence[Line], height: int) -> Sequence[Line]:
        """The rows in view. While dice fall they are the latest."""
        last = max(0, len(rows) - height)
        if self.rolling:
            return rows[last:]
        self._top = max(0, min(self._top, last))
        self._page, self._more = max(1, height - 1), last - self._top
        return rows[self._top : self._top + height]

    def scroll_to(self, row: int) -> None:
        self._top = row

    def scroll(self, key: str) -> bool:
        moves = dict.fromkeys(keys.UP, -1) | dict.fromkeys(keys.DOWN, 1)
        moves |= {"pageup": -self._page, "pagedown": self._page, " ": self._page}
        moves |= {"home": -self._top, "end": self._more}
        self._top += moves.get(key, 0)
        return key in moves

    def read_on(self, key: str) -> bool:
        """Scroll, with Enter too while there is more below, so that no news is passed over."""
        return self.scroll("pagedown" if key == "enter" and self._more else key)

    def scroll_hints(self) -> list[tuple[str, str]]:
        more = f"scroll, {self._more} more" if self._more else "scroll"
        return [("↑↓", more)] if self._top or self._more else []

    def reading_hints(self, onward: str) -> list[tuple[str, str]]:
        if self.rolling:
            return [("Any key", "skips")]
        return [("Enter", "read on" if self._more else onward), *self.scroll_hints()]


def folded(lines: Iterable[Line], width: int) -> list[Line]:
    """Wrap lines, each under its own indent."""
    rows: list[Line] = []
    for each in lines:
        words = text.plain(each)
        indent = len(words) - len(words.lstrip(" •"))
        rows += text.wrap(each, width, indent)
    return rows


def beside(left: Sequence[Line], width: int, right: Sequence[Line]) -> list[Line]:
    return [line(text.fit(a, width), b) for a, b in zip_longest(left, right, fillvalue=())]


def inset(rows: Iterable[Line], by: int) -> list[Line]:
    return [line(" " * by, row) for row in rows]


def framed(title: str, lines: Iterable[Line], width: int) -> list[Line]:
    rows = inset(folded(lines, width - 4), 1)
    return text.boxed(title, rows, width, len(rows) + 2)
