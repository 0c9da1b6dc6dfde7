"""A weirdos battle in words."""

from engine.kernel.events import Event, Roll
from engine.skirmish import events as shared
from engine.weirdos import events as ev
from engine.weirdos.queries.dice import ADDED
from engine.weirdos.state import LOOT, Battle, Figure
from tui.skirmish import words
from tui.skirmish.log import SkirmishLog
from tui.toolkit.text import Line, Span, line

_TABLES = ("under_fire", "under_attack")
_BY_SIDE = ("initiative", "edges")
_OUTCOMES = {
    "firepower": ("miss", "hit"),
    "prowess": ("miss", "hit"),
    "recover": ("still staggered", "recovers"),
    "break_test": ("fails the break test", "passes the break test"),
    "dread": ("dares not close", "dares to close"),
    "lift": ("fumbles it", "has it"),
    "use": ("fails", "succeeds"),
}
_SPENDS = {
    "hustle": "Hustles",
    "power_up": "Powers Up",
    "dodge": "Dodges",
    "first_strike": "strikes first",
    "overwatch": "fires on Overwatch",
    "regroup": "will Regroup",
}
_REPLIES_TO = {"dodge": "goes to shoot", "first_strike": "goes to strike"}


def _change(was: Figure, now: ev.ConditionSet) -> str:
    if was.staggered and not now.staggered and now.down and was.down:
        return "is no longer staggered, but still down"
    states = ["down"] * now.down + ["staggered"] * now.staggered
    return f"is {' and '.join(states)}" if states else "stands up" if was.down else "is ready"


class WeirdosLog(SkirmishLog[Battle]):
    _last: Event | None = None
    """The event before this one. Attacks in a row share a line."""
    _attack: ev.Acted | None = None
    """The latest Shoot or Fight action. Its target may react before any dice are rolled."""

    def roll(self, battle: Battle, roll: Roll) -> Line:
        """As in "Firepower 2d8 [3 5] +1". Steps of die type show in the dice themselves."""
        table, name = roll.purpose in _TABLES, self.view.rule(battle, roll.purpose).name
        plus = sum(each.by for each in roll.modifiers if table or each.rule.startswith(ADDED))
        thrown = "" if table else f"{words.dice(len(roll.faces), roll.sides)} "
        whose = f"{roll.by} " if roll.purpose in ("defence", "will") and self.growing else ""
        return line(f"{whose}{name} {thrown}", words.faces(roll), f" {plus:+}" if plus else "")

    def tell(self, before: Battle, event: Event) -> None:
        match event:
            case Roll() if event.purpose in _BY_SIDE and self.dice:
                side = words.side(before, before.figures[event.by].seat)
                self.add(side, " ", self.roll(before, event))
            case Roll(purpose="game_end"):
                over = event.faces[0] >= before.scenario.ends_on
                thrown = line(" ", words.faces(event)) if self.dice else ()
                self.say("The roll for the end", thrown, ": over." if over else ": one more round.")
            case shared.Attacked() if isinstance(self._last, shared.Attacked):
                self.add("and ", words.name(before, event.target))
            case shared.Removed(fate="escaped"):
                pass  # The line about its loot has said so.
            case _:
                super().tell(before, event)
                self._of_dice(before, event)
                self._of_figures(before, event)
                self._of_sides(before, event)
        self._last = event

    def _of_dice(self, battle: Battle, event: Event) -> None:
        match event:
            case ev.Contested():
                outcome = _OUTCOMES.get(event.purpose, _OUTCOMES["use"])[event.won]
                who = line(words.name(battle, event.figure), " ") if not self.growing else ()
                totals = f"{event.total} v {event.against} " if self.dice else ""
                self.add(who, totals, Span(outcome, "good" if event.won else "dim"))
            case ev.TableRead():
                self.result(Span(self.view.rule(battle, event.result).name, "strong"))
            case ev.Backfired():
                self.say(Span("It backfires on ", "warning"), words.name(battle, event.figure), ".")

    def _of_figures(self, battle: Battle, event: Event) -> None:
        figure = (
            event.by
            if isinstance(event, shared.TokenPlaced | shared.TokenRemoved)
            else event.figure
        )
        who = words.name(battle, figure)
        match event:
            case ev.Acted(action="aim"):
                self.say(who, " aims.")
            case ev.Acted(action="recover"):
                self.say(who, " tries to Recover", grows=True)
            case ev.Acted(action="shoot" | "fight"):
                self._attack = event
            case ev.ConditionSet():
                self.say(who, " ", Span(_change(battle.figures[figure], event), "strong"), ".")
            case ev.AttackLost():
                is_shot = self._attack is not None and self._attack.action == "shoot"
                self.say(
                    who,
                    " loses the shot: it has no target now." if is_shot else " loses the attack.",
                )
            case ev.Used():
                on = line(" on ", words.name(battle, event.target)) if event.target else ()
                self.say(who, f" uses {self._use(battle, event)}", on, grows=True)
            case ev.Swayed() if event.seat != battle.figures[figure].owner:
                self.say(who, " acts for ", words.side(battle, event.seat), ".")
            case ev.Revived():
                self.say(who, " is back on its feet.")
            case shared.Placed() if battle.round and battle.figures[figure].on_board:
                self.say(who, " is suddenly elsewhere.")
            case ev.ObstacleMoved():
                self.say(f"Something shifts: {battle.board.terrain(event.at).name}.")
            case shared.TokenTaken():
                self.say(who, " picks up loot.")
            case shared.TokenPlaced() if event.by:
                self.say(who, " drops its loot.")
            case shared.TokenPlaced():
                self.say("A loot box" if event.sort == LOOT else "An objective", " is placed.")
            case shared.TokenRemoved():
                self.say(who, Span(" carries loot off the board.", "strong"))

    def _use(self, battle: Battle, event: ev.Used) -> str:
        ability = battle.figures[event.figure].kit.abilities.get(event.ability)
        own = [use.name for use in ability.uses[event.way :][:1]] if ability else []
        name = self.view.rule(battle, event.ability).name
        return f"{name} ({own[0]})" if any(own) else name

    def _of_sides(self, battle: Battle, event: Event) -> None:
        match event:
            case ev.EdgeChosen():
                self.say(f"The {event.edge} edge goes to ", words.side(battle, event.seat), ".")
            case ev.InitiativeWon():
                self.say("The initiative goes to ", words.side(battle, event.seat), ".")
            case ev.CommandSpent():
                who = (
                    words.name(battle, event.figure)
                    if event.figure
                    else words.side(battle, event.seat)
                )
                if event.on in _REPLIES_TO and self._attack:
                    attacker = words.name(battle, self._attack.figure)
                    subject = line(attacker, f" {_REPLIES_TO[event.on]} ", who, ", who")
                else:
                    subject = line(who)
                self.say(subject, Span(f" {_SPENDS[event.on]}", "moxie"), Span(" (1 CP).", "dim"))
            case ev.LeaderLost():
                self.say("No leader now for ", words.side(battle, event.seat), ".")
            case ev.MoraleSet():
                now = "broken" if event.broken else "no longer broken"
                self.say(words.side(battle, event.seat), ": ", Span(now, "strong"), ".")
            case ev.RoundCleared() | ev.ActivationEnded():
                self.growing = False
