"""A skirmish in words. A rulebook extends it with its own events."""

from typing import TYPE_CHECKING, Any, Generic, TypeVar

from engine.kernel.events import Event, Roll
from engine.skirmish import events as ev
from engine.skirmish.state import Battle
from tui.presenting.bearings import bearing
from tui.presenting.game import Crier
from tui.skirmish import words
from tui.toolkit import text
from tui.toolkit.text import DOT, Line, Part, Span, line

if TYPE_CHECKING:
    from tui.skirmish.view import SkirmishView

B = TypeVar("B", bound=Battle[Any])


def verdict(battle: Battle[Any], winners: tuple[int, ...]) -> Line:
    if not winners:
        return line(Span("A draw", "title"))
    sides = text.joined((words.side(battle, seat) for seat in winners), " and ")
    return line(Span("Victory to ", "title"), sides)


class Log(Crier[B], Generic[B]):
    """Without `dice`, it is for a listener, and gives only what came of them."""

    def __init__(self, view: "SkirmishView[B]", dice: bool = True) -> None:
        self.lines = []
        self.view = view
        self.dice = dice
        self._growing = False

    def pause(self) -> None:
        """No line is ever reworded."""

    def say(self, *parts: Part, grows: bool = False) -> None:
        """Start a line. If it `grows`, the rolls and results that follow are added to it."""
        self.lines.append(line(*parts))
        self._growing = grows

    def add(self, *parts: Part) -> None:
        """Go on with the line that is growing, or else start one."""
        if self._growing:
            self.lines[-1] = line(self.lines[-1], DOT, *parts)
        else:
            self.say(*parts, grows=True)

    def result(self, *parts: Part) -> None:
        """What came of the last roll."""
        if self.dice and self._growing:
            self.lines[-1] = line(self.lines[-1], " ", *parts)
        else:
            self.add(*parts)

    def roll(self, battle: B, roll: Roll) -> Line:
        """As in "shot 4 [7]", with the number needed, or "fight [12] +3"."""
        bonus = sum(part.by for part in roll.modifiers)
        if roll.target_number is None:
            shown = line(words.faces(roll), f" {bonus:+}" if bonus else "")
        else:
            needed = f"{roll.target_number}{'' if self.view.low_passes else '+'} "
            shown = line(needed, words.faces(roll))
        return line(f"{self.view.rule(battle, roll.purpose).name} ", shown)

    def tell(self, before: B, event: Event) -> None:
        view = self.view
        match event:
            case Roll() if self.dice and not (event.secret or event.purpose in view.lots):
                known = event.by in before.figures and not self._growing
                who = line(words.name(before, event.by), ": ") if known else ()
                self.add(who, self.roll(before, event))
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
                self.say(words.name(before, event.figure), verb, target, using, grows=True)
            case ev.Removed():
                fate = view.rule(before, event.fate).name
                self.say(words.name(before, event.figure), Span(f" is {fate}.", "strong"))
            case ev.Ended():
                reason = view.rule(before, event.reason).name
                self.say(verdict(before, event.winners), f": {reason}.")
