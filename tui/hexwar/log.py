"""A hexwar battle in words."""

from engine.hexwar import events as ev
from engine.hexwar.state import Battle, Phase
from engine.kernel.events import Event, Roll
from tui.skirmish import words
from tui.skirmish.log import SkirmishLog
from tui.toolkit.text import Span

_REASONS = {
    "tokens": "for the tokens destroyed",
    "wounds": "for the wounds dealt",
    "chance": "by lot",
}
_RESULTS = {
    "shot": (Span("hit", "good"), Span("miss", "dim")),
    "melee": (Span("hit", "good"), Span("miss", "dim")),
    "save": (Span("saved", "dim"), Span("wounded", "bad")),
    "friendly_fire": (Span("it strays", "warning"), Span("nobody is hit", "dim")),
}


class HexwarLog(SkirmishLog[Battle]):
    def tell(self, before: Battle, event: Event) -> None:
        super().tell(before, event)
        match event:
            case Roll(faces=(face,), target_number=int(number)) if event.purpose in _RESULTS:
                self.result(_RESULTS[event.purpose][face > number])
            case ev.Hit() if before.figures[event.figure].seat == before.figures[event.target].seat:
                self.add(Span("Friendly Fire on ", "warning"), words.name(before, event.target))
            case ev.InitiativeSet():
                first = words.side(before, event.order[0])
                self.add(first, f" has the initiative, {_REASONS[event.reason]}.")
            case ev.PhaseBegun(Phase.ACTION):
                self.say(Span("Action phase", "title"))
            case ev.WatchSet():
                self.say(words.name(before, event.figure), " goes on Overwatch.")
            case ev.WatchEnded(locked=True):
                self.say(words.name(before, event.figure), " is locked, and loses its Overwatch.")
