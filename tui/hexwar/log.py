"""A hexwar battle in words."""

from engine.hexwar import events as ev
from engine.hexwar.goals import Raze, SiteGoal
from engine.hexwar.state import Battle, Phase
from engine.kernel.events import Event, Roll
from engine.skirmish.events import TokenPlaced, TokenRemoved, TokenTaken
from tui.hexwar.missions import site_name
from tui.skirmish import words
from tui.skirmish.log import SkirmishLog
from tui.toolkit import text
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
            case ev.Scored(seat, place, points):
                goal = before.scenario.goals[place]
                why = Span(f" ({goal.name if isinstance(goal, SiteGoal) else 'a kill'})", "dim")
                gain = Span(f" scores {text.counted(points, 'point')}", "strong")
                total = f", and has {before.points[seat] + points}."
                self.say(words.side(before, seat), gain, why, total)
            case TokenTaken(token, figure):
                self.say(words.name(before, figure), f" picks up the {site_name(before, token)}.")
            case TokenPlaced(token, by=figure):
                self.say(words.name(before, figure), f" drops the {site_name(before, token)}.")
            case TokenRemoved(token, figure):
                deed = "razes" if isinstance(before.sites[token].goal, Raze) else "brings home the"
                self.say(words.name(before, figure), f" {deed} {site_name(before, token)}.")
