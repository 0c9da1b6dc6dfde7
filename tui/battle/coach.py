"""Whoever looks over a player's shoulder in a battle, to give a lesson or a hint."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from engine.board.cells import Area
from engine.kernel.events import Event
from tui.battle.controls import Controls
from tui.battle.in_play import BattleInPlay
from tui.presenting.battle import Layer
from tui.toolkit import keys
from tui.toolkit.menu import Dialog
from tui.toolkit.text import Line, Span, line

PLACEHOLDER = re.compile(r"\{(\w+)\}")
_WORDS = {
    "attack": "fire",
    "interact": "use",
    "repeat": "again",
    "menu": "actions",
    "end_turn": "end turn",
    "autoplay": "bot",
    **dict.fromkeys(("peril", "intentions"), "danger"),
    **dict.fromkeys(("next", "previous"), "pick"),
    "back": "cancel",
}
"""The plain mode's word for an action, where that is not the action's own name."""


class Coach:
    """This one says nothing. What it draws must be ready, since a cursor step asks for it."""

    aside: Sequence[Line] = ()
    """Shown above the plan."""
    marks: Sequence[Layer] = ()
    spots: Area = 0
    """The marked cells that are places to go."""
    is_lesson = False
    is_finished = False
    """Whether the battle ends here with `verdict`, and has no summary."""

    def follow(self, in_play: BattleInPlay) -> None:
        """Called whenever all that has happened has been played out."""

    def prompted(self, controls: Controls) -> None:
        """Called when the player has a decision to make on the board."""

    def pressed(self, action: str) -> None:
        """Called when the key of an action has done its work."""

    def band(self, width: int) -> Sequence[Line]:
        """Rows for the top of the screen."""
        return ()

    def verdict(self) -> Dialog:
        raise NotImplementedError


class Bookmark:
    """How far a coach has read in a battle."""

    def __init__(self) -> None:
        self.place = 0
        self._state: Any = None
        self._playback: object = None

    def news(self, in_play: BattleInPlay) -> Iterator[tuple[Event, Any]]:
        """Each new event, with the state after it. There is none at first, or after an undo."""
        events = in_play.saved_events()
        if in_play.playback is self._playback:
            for event in events[self.place :]:
                self._state = in_play.game.rules.apply(self._state, event)
                self.place += 1
                yield event, self._state
        self.skip(in_play)

    def skip(self, in_play: BattleInPlay) -> None:
        self.place = len(in_play.saved_events())
        self._state, self._playback = in_play.playback.state, in_play.playback


def unknown_actions(words: str) -> list[str]:
    """Those in braces that `with_keys` would leave as they are."""
    return [action for action in PLACEHOLDER.findall(words) if action not in keys.BATTLE]


def with_keys(words: str) -> Line:
    """Content's words, with each action in braces turned into its key, or when spoken its word."""

    def key(action: str) -> Span:
        if action not in keys.BATTLE:
            return Span(f"{{{action}}}")
        spoken = "Enter" if action == "confirm" else f'"{_WORDS.get(action, action)}"'
        return Span(keys.key_for(action), "key", spoken)

    parts = PLACEHOLDER.split(" ".join(words.split()))
    return line(*(key(part) if place % 2 else part for place, part in enumerate(parts)))
