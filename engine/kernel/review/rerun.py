"""A recorded battle, played again by today's rules to find its actions and its choices."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from engine.kernel.decisions import Answer, RefusedError
from engine.kernel.events import Answered, Event, Source
from engine.kernel.game import Dice, Game
from engine.kernel.game_rules import GameRules, View
from engine.kernel.playout import played_again
from engine.kernel.review.work import Pauses

_CHANGED = "The rules have changed since this battle, so today's cannot say how else it might go."


class Action(NamedTuple):
    """One run of a rule: the states before and after the events from `at` up to `end`."""

    at: int
    end: int
    before: Any
    after: Any


class Choice(NamedTuple):
    """A decision, and all that its seat went on to say before there was anything new to learn."""

    at: int
    end: int
    view: View[Any]
    answers: tuple[Answer, ...]


class Rerun:
    def __init__(self, rules: GameRules[Any], start: Any, dice: Dice, events: Sequence[Event]):
        self.events = events
        self.actions: list[Action] = []
        self.choices: list[Choice] = []
        """Those of the seats that people have, but for the answers of standing orders."""
        self._game = Game(rules, start, dice)
        self._game.until = self._note_action
        self._begun: list[tuple[int, Any]] = []

    def run(self) -> Pauses:
        """Raises `RefusedError` if today's rules do not give the recorded events."""
        game = self._game
        for difference in played_again(game, self.events):
            if difference:
                raise RefusedError(_CHANGED)
            self._note_choice(len(game.history.events))
            yield
        ended = [*self._begun[1:], (len(self.events), game.state)]
        self.actions = [
            Action(at, end, before, after)
            for (at, before), (end, after) in zip(self._begun, ended, strict=False)
        ]

    def _note_action(self, state: Any) -> bool:
        self._begun.append((self._game.length, state))
        return False

    def _note_choice(self, at: int) -> None:
        game, first = self._game, self.events[at]
        assert isinstance(first, Answered)
        if first.source is Source.STANDING_ORDER or game.rules.computer(game.state, first.seat):
            return
        answers, length = first_plan(self.events[at:])
        self.choices.append(Choice(at, at + length, game.view(first.seat), answers))


def first_plan(events: Sequence[Event]) -> tuple[tuple[Answer, ...], int]:
    """One figure's first answers, up to anything that was news, and how many events they span."""
    given: list[Answered] = []
    length = 0
    for event in takewhile(lambda each: not each.reveals, events):
        if isinstance(event, Answered):
            if given and not _follows(given[0], event):
                break
            given.append(event)
        length += 1
    return tuple(each.answer for each in given), length


def _follows(first: Answered, later: Answered) -> bool:
    figure = first.answer.figure
    return bool(figure) and (later.seat, later.answer.figure) == (first.seat, figure)
