"""A heroes battle in words."""

from engine.heroes import cards
from engine.heroes import events as ev
from engine.heroes.rules.doors_and_props import COLLAPSES_AT
from engine.heroes.state import SPENT, Battle
from engine.kernel.events import Event, Roll
from engine.skirmish import events as shared
from tui.heroes import hand
from tui.skirmish import words
from tui.skirmish.log import SkirmishLog
from tui.toolkit import text
from tui.toolkit.text import Part, Span, line

_HARM = {
    "nothing": Span("no effect", "dim"),
    "shock": Span("Shock", "warning"),
    "wound": Span("Wound", "bad"),
    "out": Span("Out of Action", "bad"),
}
_MARKS = {
    ("prone", False): "gets up",
    ("helpless", True): "is Helpless",
    ("helpless", False): "is free",
    ("stuck", True): "is stuck fast",
    ("stuck", False): "is free",
    ("poisoned", True): "is poisoned",
    ("poisoned", False): "is rid of the poison",
    ("mounted", True): "mounts",
    ("mounted", False): "is on foot",
    ("hiding", True): "hides",
    ("buried", False): "comes up",
    ("set_up", True): "sets up the gun",
    ("set_up", False): "packs up the gun",
    ("aiming", True): "takes aim",
    ("dry", True): "has shot off every last round",
}
_TERRAIN = {
    "open": "opens",
    "smash": "is smashed",
    "collapse": "comes down",
    "lifted": "is hurled",
}


def _is_wasted(battle: Battle, event: ev.Covered) -> bool:
    gun = battle.content.gun.get(event.using)
    lands = gun and gun.pattern in ("blast", "thrown") and gun.payload != "smoke"
    return bool(lands) and not any(map(battle.figure_at, event.cells))


class HeroesLog(SkirmishLog[Battle]):
    def _of(self, battle: Battle, figure: str, said: Part, grows: bool = False) -> None:
        """Start a line with a figure's name."""
        name = words.name(battle, figure)
        self.say(name, " ", said, "" if grows else ".", grows=grows, subject=figure)

    def tell(self, before: Battle, event: Event) -> None:
        if isinstance(event, Roll) and event.purpose in ("fight", "resist", "daunt"):
            if self.dice:
                bonus = sum(part.by for part in event.modifiers)
                purpose = self.view.rule(before, event.purpose).name
                self.add(
                    f"{event.by} {purpose} ", words.faces(event), f"{bonus:+}" if bonus else ""
                )
            return
        super().tell(before, event)
        if isinstance(event, ev.Acted | ev.PhaseBegun):
            self.growing = False
        for part in (self._cards, self._fire, self._figures, self._props, self._ground):
            part(before, event)

    def _cards(self, before: Battle, event: Event) -> None:
        match event:
            case ev.OrderSet():
                for seat in reversed(before.seats):
                    if part := before.part(seat):
                        role = Span(f" plays the {part.name}. ", "strong")
                        self.say(words.side(before, seat), role, part.text)
                self.say(
                    words.side(before, event.order[0]), " wins the roll-off, and places first."
                )
            case ev.Dealt() if event.cards and not self.dice and cards.FACE_DOWN not in event.cards:
                held = ", ".join(map(hand.spoken, event.cards))
                self.say(words.side(before, event.seat), f" is dealt: {held}.")
            case ev.CardPlayed():
                shown: Part = hand.played(event.card, event.stands_for)
                if not self.dice:
                    named = dict.fromkeys(map(hand.spoken, (event.card, event.stands_for)))
                    shown = "the " + " as the ".join(named)
                does = hand.bonus(event.stands_for)
                note = Span(f" ({does})" if does else "", "dim")
                self.say(words.side(before, event.seat), " plays ", shown, note)
            case ev.Rerolled():
                using = self.view.rule(before, event.using).name
                self.add(Span(f"{'reroll' if self.growing else 'A reroll'} ({using})", "moxie"))
            case ev.Used(quiet=False):
                name = self.view.rule(before, event.what).name
                who = words.name(before, event.figure)
                self.say(who, " uses ", Span(name, "moxie"), grows=True, subject=event.figure)
            case ev.Earned():
                reason = self.view.rule(before, event.reason).name
                earns = Span(f" earns {event.renown} Renown", "good")
                self.say(words.side(before, event.seat), earns, f": {reason}.")
            case ev.ClockSet():
                now = event.last_turn <= before.round
                self.say(
                    Span(
                        "Time is up." if now else f"Turn {event.last_turn} is the last.", "warning"
                    )
                )

    def _fire(self, before: Battle, event: Event) -> None:
        match event:
            case ev.Launched():
                self._of(
                    before,
                    event.figure,
                    f"lets fly ({self.view.rule(before, event.using).name})",
                    True,
                )
            case ev.Covered() if event.using == "strafe":
                self.say(Span("A strafing run comes in", "warning"), grows=True)
            case ev.Covered() if _is_wasted(before, event):
                self.add(Span("catches nobody", "dim"))
            case ev.Hit() if self.is_about(event.target):
                self.result(Span("hit", "good"))
            case ev.Hit():
                target = words.name(before, event.target)
                if self.growing:
                    self.add(Span("hits ", "good"), target)
                else:
                    self.add(target, Span(" is hit", "good"))
                self.subject = event.target
            case ev.Missed():
                self.result(Span("miss", "dim"))
            case ev.Clashed():
                score = f"{event.figure} {event.total} v {event.target} {event.against}"
                self.add(f"{score}: ", f"{event.winner} wins" if event.winner else "a tie")
                self.subject = event.target if event.winner == event.figure else None
            case ev.Harmed() if self.is_about(event.figure):
                self.result(_HARM[event.result])
            case ev.Harmed():
                self.add(words.name(before, event.figure), ": ", _HARM[event.result])
                self.subject = event.figure
            case ev.Tested(purpose="misfire"):
                self.result(Span("it sticks" if event.passed else "it goes off", "warning"))
            case ev.Tested() if not self.growing:
                tried = f"{'passes' if event.passed else 'fails'} its roll"
                self._of(
                    before, event.figure, f"{tried} ({self.view.rule(before, event.purpose).name})"
                )
            case ev.Tested():
                self.result(Span("passed", "good") if event.passed else Span("failed", "bad"))
            case ev.AmmoSet():
                gun = self.view.rule(before, event.gun).name
                if event.markers > before.figures[event.figure].empty.get(event.gun, 0):
                    for_good = " for good" if event.markers == SPENT else ""
                    whose = () if self.growing else line(words.name(before, event.figure), ": ")
                    self.add(whose, Span(f"{gun} empty{for_good}", "warning"))
                else:
                    self._of(
                        before,
                        event.figure,
                        f"{'clears' if event.markers else 'reloads'} the {gun}",
                    )
            case ev.WatchSet(on=True):
                self._of(before, event.figure, "goes on Overwatch")

    def _figures(self, before: Battle, event: Event) -> None:
        match event:
            case ev.ShockSet():
                was = before.figures[event.figure].shock
                if event.shock < was:
                    self._of(
                        before, event.figure, "sheds a Shock" if event.shock else "is steady again"
                    )
                elif not text.plain(self.lines[-1] if self.lines else ()).endswith("Shock"):
                    self.add(
                        self.named(before, event.figure),
                        Span(f"+{event.shock - was} Shock", "warning"),
                    )
            case ev.Wounded() if not text.plain(self.lines[-1] if self.lines else ()).endswith(
                "Wound"
            ):
                self._of(before, event.figure, Span("takes a Wound", "bad"))
            case ev.Healed():
                self._of(before, event.figure, Span("is healed of a Wound", "good"))
            case ev.Marked() if said := _MARKS.get((event.mark, event.on)):
                self._of(before, event.figure, said)
            case ev.Drew():
                self._of(
                    before, event.figure, f"draws the {self.view.rule(before, event.gun).name}"
                )
            case ev.Lost():
                self._of(
                    before, event.figure, f"loses the {self.view.rule(before, event.what).name}"
                )
            case ev.RoundsSet() if event.gun not in before.figures[event.figure].rounds:
                self._of(
                    before,
                    event.figure,
                    f"brings {event.rounds} ({self.view.rule(before, event.gun).name})",
                )
            case ev.Refitted():
                gained = self.view.rule(before, event.gained).name
                self._of(
                    before, event.figure, f"now has {gained}" if event.gained else "changes shape"
                )
            case ev.Joined():
                self.say(
                    f"{event.sheet.name} {event.figure} joins ", words.side(before, event.seat), "."
                )
            case ev.Restored():
                self._of(before, event.figure, "is back")
            case ev.Teamed(serves=serves) if serves:
                self._of(before, event.figure, line("lends a hand to ", words.name(before, serves)))
            case ev.Turned():
                self._of(before, event.figure, "is enthralled" if event.master else "comes to")
            case shared.Placed() if before.round and before.figures[event.figure].on_board:
                self._of(before, event.figure, "is somewhere else")

    def _props(self, before: Battle, event: Event) -> None:
        def name(token: str) -> str:
            prop = before.prop(before.tokens[token]) if token in before.tokens else None
            return prop.name if prop else "mount"

        match event:
            case shared.TokenTaken():
                self._of(before, event.figure, f"takes the {name(event.token)}")
            case shared.TokenPlaced() if event.token in before.tokens:
                said = line(
                    f"The {name(event.token)} is let go."
                    if event.by
                    else f"Each loose {name(event.token)} wanders."
                )
                if event.by or self.lines[-1:] != [said]:
                    self.say(said)
            case ev.Searched() if event.figure:
                found = "this is the one" if event.counts else "it is the wrong one"
                said = line(f"searches the {name(event.token)}: ", Span(found, "strong"))
                self._of(before, event.figure, said)
            case ev.Searched(counts=True):
                self.say(Span("Only one is left, so that is the one.", "strong"))
            case ev.Armed():
                self._of(before, event.figure, Span(f"arms the {name(event.token)}", "warning"))
            case ev.Delivered():
                self._of(before, event.figure, Span(f"brings the {name(event.token)} home", "good"))

    def _ground(self, before: Battle, event: Event) -> None:
        match event:
            case ev.TerrainChanged() if event.how in _TERRAIN and event.cells:
                self.say(f"The {before.board.terrain(event.cells[0]).name} {_TERRAIN[event.how]}.")
            case ev.Battered():
                self.result(Span("it cracks", "warning"))
            case ev.TaskFailed(for_good=True):
                self.say("That lock will never open now.")
            case ev.FireSet():
                state = (
                    f"burning, {event.markers} of {COLLAPSES_AT}" if event.markers else "no fire"
                )
                self.result(Span(state, "warning"))
            case ev.SmokeSet():
                self.say("Smoke billows." if event.on else "The smoke clears.")
            case ev.StormSet():
                self.say(Span("A storm blows up." if event.on else "The storm drops.", "warning"))
            case ev.AlliesDue(groups=groups) if groups:
                self.say(Span("Help is coming, next turn.", "warning"))
            case ev.RoomCleared():
                self.say("A local objects", grows=True)
