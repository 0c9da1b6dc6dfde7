"""A salvage battle in words."""

from collections.abc import Hashable

from engine.kernel.decisions import NOBODY
from engine.kernel.events import Event, Roll
from engine.salvage import events as ev
from engine.salvage.results import USUAL_DEEDS
from engine.salvage.state import Battle, Phase
from engine.skirmish.definitions import total
from engine.skirmish.events import Moved
from tui.salvage.rule_names import PRIORITIES
from tui.skirmish import words
from tui.skirmish.log import SkirmishLog
from tui.toolkit import text
from tui.toolkit.text import Line, Part, Span, line

PHASES = {
    Phase.CAPTAIN: "Captain phase",
    Phase.FIRST_MATE: "First Mate phase",
    Phase.SOLDIER: "Soldier phase",
    Phase.CREATURE: "Creature phase",
}

_AILMENTS = {"stun": "stunned", "poison": "poisoned", "wound": "wounded"}
_TESTS = {
    "unlock": ("open", "it holds"),
    "aim": ("on target", "wide"),
    "resist": ("resisted", "fails"),
    "escape": ("free", "still held"),
    "breach": ("it breaks", "it holds"),
}
_OWN_LINE = (
    "unlock",
    "swim",
    "footing",
    "breath",
    "escape",
    "endure",
    "breach",
    "grapple",
    "search",
)


class SalvageLog(SkirmishLog[Battle]):
    def say(self, *parts: Part, grows: bool = False, subject: Hashable = None) -> None:
        """Start a line. The subject carries over from the last, unless a new one is given."""
        super().say(*parts, grows=grows, subject=subject or self.subject)

    def roll(self, battle: Battle, roll: Roll) -> Line:
        bonus, name = total(roll.modifiers), self.view.rule(battle, roll.purpose).name
        needed = "" if roll.target_number is None else f"{roll.target_number}+ "
        # In a fight, both roll the same thing.
        whose = f"{roll.by} " if roll.purpose == "fight" else ""
        return line(f"{whose}{name} {needed}", words.faces(roll), f"{bonus:+}" if bonus else "")

    def tell(self, before: Battle, event: Event) -> None:
        if isinstance(event, Roll):
            self._before_roll(before, event)
        if not (isinstance(event, Moved) and event.how == "push"):
            super().tell(before, event)
        else:
            self.add(words.name(before, event.figure), " gives ground")
        for told in (self._turn, self._attack, self._figure, self._loot, self._scenario):
            told(before, event)

    def _before_roll(self, before: Battle, roll: Roll) -> None:
        if roll.purpose == "hazard" or (self.dice and roll.purpose == "table"):
            self.growing = False
        elif roll.purpose in _OWN_LINE or (roll.purpose == "resist" and roll.by != self.subject):
            self.say(words.name(before, roll.by), grows=True)
        elif roll.purpose == "dodge" and roll.by != self.subject:
            self.add(words.name(before, roll.by))

    def _name(self, before: Battle, rule: str) -> str:
        return self.view.rule(before, rule).name

    def _of(self, before: Battle, figure: str, *parts: Part) -> None:
        """Go on with the line, naming the figure if the line is about another."""
        self.add(self.named(before, figure), *parts)

    def _turn(self, before: Battle, event: Event) -> None:
        match event:
            case ev.HomesChosen():
                sides = (
                    line(words.side(before, s), f" in the {event.homes[s]}") for s in event.order
                )
                self.say("Starting: ", text.joined(sides, ", "), ".")
            case ev.InitiativeSet():
                ranked = (line(words.side(before, s), f" {event.faces[s]}") for s in event.order)
                self.add("initiative: ", text.joined(ranked, ", "))
                self.growing = False
            case ev.PhaseBegun(phase) if phase in PHASES:
                if phase is not Phase.CREATURE or before.friends(NOBODY):
                    self.say(Span(PHASES[phase], "title"))
            case ev.Grouped("moving"):
                self.say(words.side(before, before.waiting[0]), ": a group activation.")
            case ev.Activated():
                self.growing, self.subject = False, None
            case ev.Decided() if not self.dice:
                self.say(words.name(before, event.figure), f" {PRIORITIES[event.priority]}.")
            case ev.Rallied():
                self._of(before, event.figure, "can act in this phase")
            case ev.Tested():
                said = _TESTS.get(event.purpose, ("passed", "failed"))[not event.passed]
                what = "" if self.dice else f"{self._name(before, event.purpose)}: "
                self.result(what, Span(said, "good" if event.passed else "dim"))
            case ev.Rerolled():
                self.add(words.name(before, event.figure), " rerolls")

    def _attack(self, before: Battle, event: Event) -> None:
        match event:
            case ev.Struck():
                mine = event.target == self.subject or not event.figure
                who = () if mine else line(words.name(before, event.figure), " wins: ")
                said = "critical" if event.critical else "hit"
                self.add(
                    who, Span(said, "good"), Span(f" {event.score} v Armour {event.armour}", "dim")
                )
                if event.score <= event.armour and not event.critical:
                    self.extend(Span(", no damage", "dim"))
                self.subject = event.target if event.figure and mine else None
            case ev.Missed():
                self.result(Span("miss", "dim"))
            case ev.Lobbed():
                what = "smoke" if event.smoke else "a grenade"
                self.say(words.name(before, event.figure), f" lobs {what}", grows=True)
            case ev.Burst(cells=()):
                self.add(Span("a dud", "dim"))
            case ev.Burst() if before.content.gear[event.using].type not in (
                "grenades",
                "grenade_launcher",
            ):
                self.say(
                    words.name(before, event.figure),
                    f" lets loose ({self._name(before, event.using)}).",
                )
            case ev.Bribed():
                self.say(words.name(before, event.figure), " misses, having been paid to.")
            case ev.Surprised():
                self.say(
                    words.name(before, event.figure),
                    " spots ",
                    words.name(before, event.target),
                    ".",
                )
            case ev.Jammed():
                self._of(
                    before,
                    event.figure,
                    Span(f"jams its {self._name(before, event.weapon)}", "warning"),
                )
            case ev.Cleared():
                self.say(words.name(before, event.figure), " clears a jam.")
            case ev.PowerTried():
                target = line(" → ", words.name(before, event.target)) if event.target else ()
                power = Span(before.content.power[event.power].name, "strong")
                user = words.name(before, event.figure)
                self.say(user, ": ", power, target, grows=True, subject=event.figure)
            case ev.PowerSettled():
                self.result(Span("works", "good") if event.worked else Span("fails", "dim"))

    def _figure(self, before: Battle, event: Event) -> None:
        content = before.content
        match event:
            case ev.Hurt():
                usual = event.cause in content.gear or event.cause in ("fight", "unarmed", "hazard")
                cause = "" if usual and self.growing else f" ({self._name(before, event.cause)})"
                self._of(before, event.figure, Span(f"takes {event.amount} damage{cause}", "bad"))
            case ev.Healed():
                self._of(before, event.figure, Span(f"regains {event.amount} Health", "good"))
            case ev.Absorbed():
                self.add(f"{self._name(before, event.using)} stops {event.amount}")
            case ev.Afflicted():
                self._of(before, event.figure, Span(f"is {_AILMENTS[event.ailment]}", "warning"))
            case ev.Recovered() if event.ailment != "stun":
                self._of(before, event.figure, f"is no longer {_AILMENTS[event.ailment]}")
            case ev.Bestowed():
                self._of(before, event.figure, f"gains {content.condition[event.condition].name}")
            case ev.Lapsed():
                self._of(
                    before,
                    event.figure,
                    Span(f"loses {content.condition[event.condition].name}", "dim"),
                )
            case ev.GearUsed() if not content.gear[event.gear].absorbs:
                self._of(before, event.figure, f"uses {content.gear[event.gear].name}")
            case ev.GearLost():
                for_good = " for good" if event.for_good else ""
                lost = f"loses {content.gear[event.gear].name}{for_good}"
                self._of(before, event.figure, Span(lost, "warning"))
            case ev.Arrived():
                self.say(
                    Span(f"{content.creature[event.creature].name} {event.figure}", "warning"),
                    " arrives.",
                )
            case ev.Turned():
                side = (
                    line("joins ", words.side(before, event.seat))
                    if event.seat != NOBODY
                    else "runs wild"
                )
                self._of(before, event.figure, side)
            case ev.Gripped():
                said = (
                    line("is possessed by ", words.name(before, event.rider))
                    if event.rider
                    else "is free"
                )
                self.say(words.name(before, event.figure), " ", said, ".")

    def _loot(self, before: Battle, event: Event) -> None:
        def what(token: int) -> str:
            return f"{before.loot[token].kind} loot"

        match event:
            case ev.LootPlaced() if event.by != NOBODY:
                self.say(words.side(before, event.by), f" places {event.loot} loot.")
            case ev.LootFound():
                self.add(f"inside is {event.loot} loot")
            case ev.Unlocked():
                self.say(
                    words.name(before, event.figure),
                    Span(f" unlocks {what(event.token)}.", "moxie"),
                )
            case ev.Tampered():
                self.add(
                    "it weighs nothing" if event.weightless else f"its lock is now {event.lock}"
                )
            case ev.PickedUp():
                self.say(
                    words.name(before, event.figure), Span(f" takes {what(event.token)}.", "moxie")
                )
            case ev.LootMoved() if event.figure:
                self.say(
                    words.name(before, event.figure), Span(f" drops {what(event.token)}.", "moxie")
                )
            case ev.LootMoved():
                self.say(f"Some {what(event.token)} has moved.")
            case ev.Secured():
                self.say(
                    words.side(before, event.seat), Span(f" secures {what(event.token)}!", "moxie")
                )
            case ev.Earned() if event.deed not in USUAL_DEEDS:
                gains = [f"{event.experience} XP"] if event.experience else []
                gains += [f"{event.credits}cr"] if event.credits else []
                self.say(
                    words.side(before, event.seat),
                    Span(
                        f": {self._name(before, event.deed)}, {' and '.join(gains) or 'nothing'}.",
                        "dim",
                    ),
                )

    def _scenario(self, before: Battle, event: Event) -> None:
        if isinstance(event, ev.Consulted):
            self.subject = None
        match event:
            case ev.Consulted() if said := before.content.table[event.table].rows[event.row].text:
                self.add(Span(said, "warning"))
            case ev.Consulted() if self.dice:
                table = before.content.table[event.table]
                self.add(Span(table.name if table.rows[event.row].effects else "nothing", "dim"))
            case ev.Picked():
                self.say(
                    words.side(before, event.seat), " picks ", words.name(before, event.figure), "."
                )
            case ev.Worked():
                self.say(
                    words.name(before, event.figure),
                    f": {before.scenario.levers[event.lever].name}.",
                )
            case ev.VeilRaised():
                self.add(f"{self._name(before, event.name)} rises")
            case ev.VeilLifted():
                self.say(f"{self._name(before, event.name)} is gone.")
            case ev.TimerSet(name, int(turn)):
                self.add(f"{self._name(before, name)} at the end of turn {turn}")
            case ev.LightsChanged():
                self.say(
                    f"The lights fail: nobody sees beyond {event.sight}."
                    if event.sight
                    else "The lights are back."
                )
