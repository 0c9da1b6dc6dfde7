"""A skirmish in words. A rulebook extends it with its own events."""

from typing import Any, TypeVar

from engine.kernel.events import Conceded, Event, Roll
from engine.kernel.spelling import capitalised
from engine.skirmish import events as ev
from engine.skirmish.state import Battle
from tui.presenting.bearings import bearing
from tui.presenting.log import Log
from tui.skirmish import words
from tui.skirmish.view import SkirmishView
from tui.toolkit import text
from tui.toolkit.text import Line, Part, Span, line

B = TypeVar("B", bound=Battle[Any])


def verdict(battle: Battle[Any], winners: tuple[int, ...]) -> Line:
    if not winners:
        return line(Span("A draw", "title"))
    sides = text.joined((words.side(battle, seat) for seat in winners), " and ")
    return line(Span("Victory to ", "title"), sides)


class SkirmishLog(Log[B]):
    """Tells the events that all skirmishes share. Without `dice`, it gives only their results."""

    def __init__(self, view: SkirmishView[B], dice: bool = True) -> None:
        super().__init__()
        self.view = view
        self.dice = dice
        self._rolled: Line | None = None
        """The last line, as it was just after the latest dice were put on it."""

    def named(self, battle: B, figure: str) -> Line:
        """A figure's name, unless the growing line is about it already."""
        return self.about(figure, words.name(battle, figure))

    def result(self, *parts: Part) -> None:
        """Add what came of the last roll."""
        if self.growing and self.lines[-1] is self._rolled:
            self.extend(" ", *parts)
        else:
            self.add(*parts)

    def roll(self, battle: B, roll: Roll) -> Line:
        """As in "shot 4+ [7]", with the number needed, or "fight [12] +3"."""
        bonus = sum(part.by for part in roll.modifiers)
        if roll.target_number is None:
            shown = line(words.faces(roll), f" {bonus:+}" if bonus else "")
        else:
            shown = line(self._passing(roll.target_number), " ", words.faces(roll))
        return line(f"{self.view.rule(battle, roll.purpose).name} ", shown)

    def _passing(self, number: int) -> Part:
        if not self.view.low_passes:
            return f"{number}+"
        return text.number_range(1, number) if number > 1 else str(number)

    def tell(self, before: B, event: Event) -> None:
        view = self.view
        match event:
            case Roll() if self.dice and not (event.secret or event.purpose in view.lots):
                known = event.by in before.figures and not self.growing
                who = line(words.name(before, event.by), ": ") if known else ()
                first, *rest = rolled = self.roll(before, event)
                if not (who or self.growing):
                    rolled = line(capitalised(first.text), *rest)
                self.add(who, rolled)
                self._rolled = self.lines[-1]
            case ev.Deployed():
                self.say(words.side(before, event.seat), " has deployed.")
            case ev.RoundBegun():
                self.say(Span(f"{view.round_name} {event.number}", "title"), grows=True)
            case ev.Moved():
                start = before.figures[event.figure].at
                way = bearing(start, event.path[-1], view.rulebook.grid)
                how = "" if event.how == "move" else f" ({view.rule(before, event.how).name})"
                self.say(words.name(before, event.figure), f" moves {way}{how}.")
            case ev.Attacked():
                using = Span(f" ({view.rule(before, event.using).name})", "dim")
                target = words.name(before, event.target)
                verb = " → " if self.dice else " attacks "
                attacker = words.name(before, event.figure)
                self.say(attacker, verb, target, using, grows=True, subject=event.target)
            case ev.Removed():
                fate = view.rule(before, event.fate).name
                self.say(words.name(before, event.figure), Span(f" is {fate}.", "strong"))
            case Conceded():
                self.say(words.side(before, event.seat), Span(" concedes.", "strong"))
                if outcome := view.rulebook.apply(before, event).outcome:
                    self.say(verdict(before, outcome.winners), ".")
            case ev.Ended():
                reason = view.rule(before, event.reason).name
                self.say(verdict(before, event.winners), f": {reason}.")
