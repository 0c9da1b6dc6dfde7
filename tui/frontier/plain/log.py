"""The log for a listener: bearings in place of cells, and dice only on request."""

import re

from engine.board.cells import Cell, distance
from engine.frontier import events as ev
from engine.frontier.state import Battle, Side
from engine.kernel.events import Event, Roll
from tui.frontier import words
from tui.frontier.log import BattleLog
from tui.presenting.bearings import bearing
from tui.toolkit.text import Line, line

_SPOKEN_FOR = ("aim", "fight", "dodge", "reroll", "frak")
"""The rolls of an attack, whose result is told in any case."""


class SpokenLog(BattleLog):
    def __init__(self, dice: bool) -> None:
        super().__init__()
        self._dice = dice
        self._walk: tuple[Cell, Line] | None = None
        """Where the last line's mover set out from, and that line as it was before."""

    def pause(self) -> None:
        self._walk = None

    def tell(self, before: Battle, event: Event) -> None:
        if not self._dice and self._goes_without_saying(before, event):
            return
        if isinstance(event, ev.Moved) and not event.forced:
            self._move(before, event)
            return
        super().tell(before, event)
        match event:
            case ev.Moved():
                self._reword(
                    event.path[-1], bearing(before.figures[event.figure].at, event.path[-1])
                )
            case ev.Launched() | ev.AbilityUsed() if event.at:
                self._reword(event.at, bearing(before.figures[event.figure].at, event.at))
            case ev.GrenadeLanded():
                self._reword(event.grenade.at, _by_the_nearest(before, event.grenade.at))
            case ev.ArrivalMarked():
                self._reword(event.at, _by_the_nearest(before, event.at))
            case ev.Exploded():
                self._reword(event.source.at, _by_the_nearest(before, event.source.at))
            case ev.Deployed() if not before.round and before.figures[event.figure].on_board:
                figure = before.figures[event.figure]
                self.say(figure.sheet.name, f" is placed {bearing(figure.at, event.at)}.")

    def _move(self, before: Battle, event: ev.Moved) -> None:
        """Moves in a row are told as one, from the first cell to the last."""
        subject, start = ("walks", event.figure), before.figures[event.figure].at
        if self.subject == ("acts", event.figure):
            self._walk = start, line(self.lines[-1], " and")
        elif self.subject != subject or self._walk is None:
            self.say(words.name(before, event.figure))
            self._walk = start, self.lines[-1]
        (start, opening), end, self.subject = self._walk, event.path[-1], subject
        way = bearing(start, end) if end != start else "and comes back"
        self.lines[-1] = line(opening, f" moves {way}")

    def _goes_without_saying(self, before: Battle, event: Event) -> bool:
        if isinstance(event, Roll):
            scatters = event.purpose.startswith("scatter")
            mover = before.figures.get(event.by)
            passes = min(event.faces, default=0) <= (event.target_number or 0)
            if passes and mover and mover.side is Side.HOSTILE and self.subject != "attack":
                return True
            return scatters or (self.subject == "attack" and event.purpose in _SPOKEN_FOR)
        return isinstance(event, ev.InitiativeTaken)

    def _reword(self, cell: Cell, way: str) -> None:
        place = re.compile(rf"\b(to|at) {cell.x},{cell.y}\b")
        spans = (s._replace(text=place.sub(lambda _: way, s.text)) for s in self.lines[-1])
        self.lines[-1] = line(*spans)


def _by_the_nearest(battle: Battle, cell: Cell) -> str:
    nearest = min(battle.pioneers, key=lambda each: distance(each.at, cell), default=None)
    if nearest is None:
        return "on the empty field"
    name = nearest.sheet.name
    return f"on {name}" if nearest.at == cell else f"{bearing(nearest.at, cell)} of {name}"
