"""The log as the battle screen shows it. A replay and the plain mode have it in full."""

from collections.abc import Iterator, Sequence
from typing import Any

from engine.kernel.events import Event
from tui.battle.recap import outcome
from tui.presenting.happenings import Attack, Happening, Harm, Walk, comes_before_later_moves
from tui.presenting.log import Log
from tui.toolkit import text
from tui.toolkit.text import DOT, Line, Span, line


class ShortLog:
    """Folds a group's plain moves into one line, and puts an attack's harm ahead of its dice.

    The full log's lines are known here by their places in it.
    """

    def __init__(self, log: Log[Any]) -> None:
        self._log = log
        self._lines: list[Line] = []
        self._starts = [0]
        """For each place up to the first that may have changed, where `_lines` has it."""
        self._is_stale = False
        self._walks: dict[int, list[Walk]] = {}
        self._open_walks: dict[Span, int] = {}
        """For each group, the line that its next move can join."""
        self._harms: dict[int, list[Harm]] = {}
        self._open_attack: tuple[int, str] | None = None
        """The last attack's line and target."""
        self._folded: dict[int, Line] = {}
        """Lines that another one covers. One that has grown since is shown after all."""
        self._asides: dict[int, list[Line]] = {}
        """Lines that are no part of the full log, by how many of its lines they follow."""

    @property
    def lines(self) -> Sequence[Line]:
        if self._is_stale:
            self._is_stale, self._lines = False, self._lines[: self._starts[-1]]
            for place in range(len(self._starts) - 1, len(self._log.lines)):
                self._lines += self._shortened(place)
                self._starts.append(len(self._lines))
            self._lines += self._asides.get(len(self._log.lines), ())
        return self._lines

    def _outdate(self, place: int) -> None:
        del self._starts[max(place, 0) + 1 :]
        self._is_stale = True

    def tell(self, before: Any, event: Event, happening: Happening) -> None:
        lines, count = self._log.lines, len(self._log.lines)
        self._log.tell(before, event)
        self._outdate(count - 1)
        last = len(lines) - 1
        match happening:
            case Walk() if last == count or last in self._folded:
                first = self._open_walks.setdefault(happening.group, last)
                self._walks.setdefault(first, []).append(happening)
                self._outdate(first)
                if first != last:
                    self._folded[last] = lines[last]
            case Attack():
                self._open_attack = last, happening.target
            case Harm(is_indirect=True):
                # Folded into the attack's line, it would lose its cause.
                self.end_attack()
            case Harm() if self._open_attack and self._open_attack[1] == happening.figure:
                attack = self._open_attack[0]
                if last == attack or (
                    last == attack + 1 and (last == count or last in self._folded)
                ):
                    self._harms.setdefault(attack, []).append(happening)
                    self._outdate(attack)
                    self._folded |= {last: lines[last]} if last != attack else {}
        if comes_before_later_moves(happening):
            self._open_walks.clear()

    def add_aside(self, aside: Line) -> None:
        self._asides.setdefault(len(self._log.lines), []).append(aside)
        self._outdate(len(self._log.lines))

    def end_attack(self) -> None:
        """Put no more harm ahead of the last attack."""
        self._open_attack = None

    def _shortened(self, place: int) -> Iterator[Line]:
        full = self._log.lines[place]
        yield from self._asides.get(place, ())
        if harms := self._harms.get(place):
            how = _without_subject(full, harms[0].name)
            yield line(outcome(harms), DOT, tuple(Span(e.text, "dim", e.spoken) for e in how))
        elif len({each.figure for each in self._walks.get(place, ())}) > 1:
            yield _moved_together(self._walks[place])
        elif self._folded.get(place) is not full:
            yield full


def _without_subject(told: Line, name: Span) -> Line:
    """As in "caught in the blast", to follow words that have named the victim already."""
    if told[1:] and told[0].text == name.text and told[1].text.startswith(" is "):
        return line(told[1].text.removeprefix(" is "), told[2:])
    return told


def _moved_together(walks: Sequence[Walk]) -> Line:
    group = walks[0].group
    movers = (Span(each, group.role) for each in sorted({walk.figure for walk in walks}))
    verb = " close in." if all(walk.closes_in for walk in walks) else " move."
    return line(group, " ", text.joined(movers, " "), verb)
