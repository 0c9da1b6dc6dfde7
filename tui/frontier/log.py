"""The log: events in words, with the dice."""

from collections.abc import Hashable, Sequence

from engine.frontier import events as ev
from engine.frontier.definitions.kit import Ability
from engine.frontier.definitions.world import Goal
from engine.frontier.queries import goals
from engine.frontier.state import Battle, Figure, FigureId, Outcome, Side, seat_of
from engine.kernel.events import Answered, Event, Roll
from tui.frontier import attack_wording, bonuses, bosses, statuses, words
from tui.presenting.log import Log
from tui.toolkit import text
from tui.toolkit.text import DOT, Line, Part, Span, line

_IN_ATTACK = {
    "aim": "aim",
    "fight": "fight",
    "dodge": "dodge",
    "reroll": "reroll",
    "frak": "reroll",
}
_RESUMED = {"dodge": "tries to Dodge at", "reroll": "rolls again at"}
_CHECKS = {
    "audacious": "dares: Grit",
    "autofocus": "comes round: Grit",
    "rough": "enters rough ground: Agility",
    "withdraw": "tries to Withdraw: Agility",
}
_OUTCOMES = {
    "cleared": "Nobody is left to stand in the way.",
    "goal": "The job is done.",
    "wiped_out": "Nobody is left standing.",
    "left": "The Posse has left the field with the job undone.",
}
_RESPONSES = (
    "pushed",
    "collides",
    "rammed",
    "friend_wounded",
    "friend_nixed",
    "gunfire",
    "enemy_moved",
    "enemy_activates",
    "blocks_arrival",
    "dodges",
    "attacked",
    "wounded",
    "nixed",
)
"""Triggers whose target is whoever set the ability off, and need not be whom it acts on."""
_NEW_BUSINESS = (
    *(ev.PhaseBegun, ev.RoundEnded, ev.TurnBegun, ev.TurnEnded, ev.Passed),
    *(ev.ActivationEnded, ev.ActionTaken, ev.HostileActivated, ev.OrderFollowed, ev.Reacted),
    *(ev.AbilityUsed, ev.StageWon, ev.BattleEnded, Answered),
)
"""Events that show that the last ability to fire has done all that it will."""


def outcome_text(outcome: Outcome, in_doubt: Sequence[Goal]) -> str:
    """Why a battle ended. If it was lost on its goals, one or more of `in_doubt` was not met."""
    if outcome.reason == "out_of_time" and in_doubt:
        verdict = "Not every goal met" if in_doubt[1:] else "Goal failed"
        return f"{verdict}: {', '.join(goal.text for goal in in_doubt)}."
    return outcome.detail or _OUTCOMES.get(outcome.reason, "The job has gone wrong.")


def unmet_goals(battle: Battle) -> list[Goal]:
    return [goal for goal in battle.stage.goals if not goals.progress(battle, goal).met]


class BattleLog(Log[Battle]):
    def __init__(self) -> None:
        super().__init__()
        self._rule: Part = ""
        """A rule of the Adventure that has fired. It is named only if something comes of it."""
        self._ability: Line = ()
        """The same for a figure's ability that fired unasked."""
        self._user = ""
        """Whose that ability is."""
        self._fired = ""
        """Its id."""
        self._impact = self._collision = -1
        """The places of the lines that tell of the last collision, and of the harm that it did."""

    def say(self, *parts: Part, grows: bool = False, subject: Hashable = None) -> None:
        super().say(self._rule, *parts, grows=grows, subject=subject)
        self._rule = ""

    def _go_on(self, subject: Hashable, opening: Part, *parts: Part, between: Part = DOT) -> None:
        """Add to the last line if it has this subject, and otherwise start one."""
        if self.subject == subject:
            self.extend(between, *parts)
        else:
            self.say(opening, *parts, subject=subject)

    def tell(self, before: Battle, event: Event) -> None:
        ability, self._ability = self._ability, ()
        if (
            isinstance(event, ev.InitiativeTaken)
            and before.initiative.get(event.side) == event.face
        ):
            return
        if isinstance(event, _NEW_BUSINESS):
            self._rule, ability = "", ()
            if not isinstance(event, ev.AbilityUsed):
                self._impact = self._collision = -1
        if isinstance(event, ev.CounterChanged) and not statuses.change(before, event):
            # A counter with no name is a pack's own book-keeping.
            self._ability = ability
            return
        if ability and isinstance(event, ev.BoonGained) and self._user == event.figure:
            self.say(ability, " ", _boon(event))
            return
        if ability and isinstance(event, ev.Wounded) and event.cause == self._fired:
            # The Wound's own line names the ability.
            self._wound(before, event, owner=self._user)
            return
        credited = event.reason if isinstance(event, ev.MoxieChanged) and event.by > 0 else ""
        if ability and credited != self._fired:
            self.say(ability)
        if isinstance(event, Roll):
            self._roll(before, event)
        elif change := statuses.change(before, event):
            self.say(change)
        elif news := bosses.news(before, event):
            self.say(news)
        else:
            self._course(before, event)
            self._deeds(before, event)
            self._fighting(before, event)
            self._fortunes(before, event)

    def _roll(self, battle: Battle, roll: Roll) -> None:
        dice = words.faces(roll.faces, roll.target_number, roll.fixed, tick="√")
        if roll.purpose.startswith("scatter"):
            what = "distance" if roll.purpose == "scatter_distance" else "o'clock"
            self._go_on("attack", "", "scatter ", dice, f" {what}")
        elif roll.target_number is None:
            return
        elif self.subject == "attack" and roll.purpose in _IN_ATTACK:
            self.extend(DOT, f"{_IN_ATTACK[roll.purpose]} {roll.target_number} ", dice)
        elif roll.purpose in _RESUMED:
            # An ability has had its say in the middle of the attack, whose line starts again.
            again = f" {_RESUMED[roll.purpose]} {roll.target_number} "
            self.say(words.name(battle, roll.by), again, dice, subject="attack")
        else:
            passed = any(face <= roll.target_number for face in roll.faces)
            verdict = Span(" passes.", "good") if passed else Span(" fails.", "bad")
            what = _CHECKS.get(roll.purpose, f"checks {roll.purpose.title()}")
            if (who := battle.figures.get(roll.by)) and roll.purpose not in _CHECKS:
                ground = battle.board.terrain(who.at)
                what = f"in {ground.name} {what}" if ground.hazard else what
            what = "rolls again at" if roll.purpose == "frak" else what
            self.say(words.name(battle, roll.by), f" {what} {roll.target_number} ", dice, verdict)

    def _course(self, battle: Battle, event: Event) -> None:
        match event:
            case ev.StageBegun():
                stage = battle.adventure.stages[event.number - 1]
                if event.number == 1:
                    self.say(Span(f"{battle.adventure.name}. ", "title"), battle.adventure.text)
                self.say(Span(f"Stage {event.number}: {stage.name}. ", "title"), stage.text)
                for bonus in stage.bonus:
                    self.say(Span("Bonus: ", "title"), bonuses.terms(bonus))
                if name := battle.setup.complication:
                    twist = battle.content.complication[name]
                    self.say(Span(f"Complication: {twist.name}. ", "warning"), twist.text)
            case ev.RoundBegun():
                self.say(Span(f"Round {event.number} of {battle.last_round}", "title"))
            case ev.InitiativeTaken() if battle.stage.orders_first:
                if seat_of(event.side) is None:
                    sheet = battle.group_sheet(event.side)
                    side = words.side_name(battle, event.side)
                    order = sheet.order(sheet.order_on(event.face))
                    self._go_on("initiative", "Orders: ", side, f", {order.name}")
            case ev.InitiativeTaken() if event.side in battle.initiative:
                self.say(words.side_name(battle, event.side), f": initiative is now {event.face}.")
            case ev.InitiativeTaken():
                side = words.side_name(battle, event.side)
                self._go_on("initiative", "Initiative: ", side, " ", words.faces([event.face]))
            case ev.TurnBegun() if seat_of(event.side) is not None:
                whose = ": your turn." if len(battle.seats) == 1 else " has the turn."
                self.say(words.side_name(battle, event.side), whose)
            case ev.TurnBegun() if any(h.sheet.entry == event.side for h in battle.hostiles):
                sheet = battle.group_sheet(event.side)
                order = sheet.order(sheet.order_on(battle.initiative[event.side]))
                self.say(words.side_name(battle, event.side), f": {order.name}, {order.text}.")
            case ev.Deployed() if battle.figures[event.figure].is_loner:
                mark = line(", as ", words.ids(battle, [event.figure]))
                unspoken = (span._replace(spoken="") for span in mark)
                self.say(words.name(battle, event.figure), " rides in alone", *unspoken, ".")
            case ev.Deployed() if battle.figures[event.figure].side is Side.HOSTILE:
                who = words.ids(battle, [event.figure])
                self._go_on("arrivals", "Hostiles appear: ", who, between=words.BETWEEN_IDS)
            case ev.Deployed() if (
                battle.round and battle.figures[event.figure].side is Side.PIONEER
            ):
                self.say(words.name(battle, event.figure), " joins the fight.")
            case ev.ArrivalMarked():
                who = words.ids(battle, [event.figure])
                self._go_on("marks", "Coming next Round: ", who, f" at {event.at.x},{event.at.y}")
            case ev.ArrivalBlocked():
                blocker = words.name(battle, event.by) if event.by else "The ground"
                self.say(blocker, " keeps ", words.name(battle, event.figure), " from arriving.")
            case ev.BonusEarned():
                self.say(Span(bonuses.receipt(event.bonus), "good"))
            case ev.StageWon():
                self.say(Span(f"Stage won: {battle.stage.name}.", "good"))
            case ev.AdventureFailed():
                self.say(Span(event.reason, "bad"))
            case ev.BattleEnded():
                verdict = (
                    Span("Victory. ", "good") if event.outcome.won else Span("Defeat. ", "bad")
                )
                self.say(verdict, outcome_text(event.outcome, unmet_goals(battle)))

    def _deeds(self, battle: Battle, event: Event) -> None:
        who = words.name(battle, event.figure)
        match event:
            case ev.Reacted():
                cause = words.name(battle, event.to)
                self.say(who, f" is {event.reaction} by ", cause, subject=("acts", event.figure))
            case ev.Moved() if event.forced:
                self._pushed(
                    event.figure, who, f"is thrown to {event.path[-1].x},{event.path[-1].y}"
                )
            case ev.Moved():
                to = Span(f"{event.path[-1].x},{event.path[-1].y}")
                if self.subject != ("acts", event.figure):
                    self.say(who, " moves to ", to, subject=("acts", event.figure))
                elif self.lines[-1][-2].text.endswith("moves to "):
                    # Only where it ends up is worth a reader's while.
                    self.lines[-1] = (*self.lines[-1][:-1], to)
                else:
                    self.extend(DOT, "moves to ", to)
            case ev.OrderChanged():
                change = " acts as if provoked" if event.instead else " skips its Order"
                self.say(who, change, f" ({words.rule(battle, event.rule)}).")
            case ev.StunAvoided():
                self.say(who, f" is not Stunned ({words.rule(battle, event.rule)}).")
            case ev.Collided():
                met = words.name(battle, event.met) if event.met else "a wall"
                self._pushed(event.figure, who, line("slams into ", met))
                self._impact, self._collision = len(self.lines) - 1, -1
            case ev.Swapped():
                self.say(who, " changes places with ", words.name(battle, event.target), ".")
            case ev.Stumbled():
                self.say(who, " is bogged down.")
            case ev.Exited():
                self.say(who, " leaves the field.")
            case ev.Fled() if battle.figures[event.figure].is_loner:
                self.say(who, Span(" gets away.", "warning"))
            case ev.Fled():
                self.say(who, " has lost its handler, and flees.")
            case ev.OverwatchSet() if tokens := battle.figures[event.figure].overwatch:
                self.say(who, f" has {tokens + 1} Overwatch tokens.")
            case ev.OverwatchSet():
                self.say(who, " is on Overwatch.")
            case ev.Interrupted() if event.tokens:
                self.say(
                    Span("Overwatch! ", "warning"),
                    who,
                    " interrupts ",
                    words.name(battle, event.hostile),
                    ".",
                )
            case ev.Reloaded():
                self.say(who, f" reloads the {words.rule(battle, event.weapon, event.figure)}.")
            case ev.AbilityUsed() if event.figure:
                entry = battle.content.ability[event.ability]
                other = event.target not in ("", event.figure) and entry.when not in _RESPONSES
                on = line(" on ", words.name(battle, event.target)) if other else ()
                on = line(f" at {event.at.x},{event.at.y}") if event.at else on
                ability = Span(words.rule(battle, event.ability), "strong")
                if self.subject == "attack":
                    self.extend(DOT, ability)
                elif _is_chosen(entry):
                    aimed = ("aimed", event.target) if other and not event.at else None
                    self.say(who, " uses ", ability, on, ".", subject=aimed)
                elif not attack_wording.is_law_of_collisions(battle, event.ability):
                    self._fired = event.ability
                    self._ability, self._user = line(who, ": ", ability, on, "."), event.figure
            case ev.PickedUp():
                self.say(who, " picks up the ", words.name(battle, event.prop), ".")
            case ev.Dropped():
                self.say(who, " drops the ", words.name(battle, event.prop), ".")
            case ev.AbilityUsed():
                self._rule = Span(f"{battle.content.ability[event.ability].name}: ", "warning")
            case ev.FrakChanged():
                self.say(Span(f"FRAK {event.by:+}.", "warning"))
            case ev.PropActivated():
                self.say(who, Span(" is done.", "good"))

    def _pushed(self, figure: FigureId, who: Span, what: Part) -> None:
        """One line tells of a push: the tool, how far it went, and what was met."""
        joints: dict[Hashable, str] = {("aimed", figure): ", who ", ("pushed", figure): " and "}
        if joint := joints.get(self.subject):
            self.lines[-1] = line(self.lines[-1][:-1], joint, what, ".")
            self.subject = "pushed", figure
        else:
            self.say(who, " ", what, ".", subject=("pushed", figure))

    def _wound(self, battle: Battle, event: ev.Wounded, owner: FigureId = "") -> None:
        """A Wound and its cause. Those of one collision share a line."""
        figure, subject = battle.figures[event.figure], ("hurt", event.figure)
        count = text.counted(event.amount, "Fault" if figure.side is Side.PROP else "Wound")
        harm = line(Span(count, _tone(figure)))
        is_law = attack_wording.is_law_of_collisions(battle, event.cause)
        if not is_law:
            cause = words.rule(battle, event.cause, event.by or figure.id)
            whose = (
                line(" (", words.name(battle, owner), ")") if owner not in ("", figure.id) else ()
            )
            harm = line(harm, " from ", Span(cause, "strong" if owner else ""), whose)
        told = line(words.name(battle, figure.id), " takes ", harm)
        last = len(self.lines) - 1
        if self.lines and last == self._collision and (is_law or owner):
            self.extend(line(DOT, harm) if self.subject == subject else line("; ", told))
            self.subject = subject
        elif is_law or (self.lines and last == self._impact and owner):
            self._collision = last + 1
            self.say("Collision: ", told, subject=subject)
        else:
            self.say(told, subject=subject)

    def _fighting(self, battle: Battle, event: Event) -> None:
        match event:
            case ev.Attacked():
                target = words.name(battle, event.target)
                weapon = words.rule(battle, event.weapon, event.attacker)
                if verb := attack_wording.deed(event.manner):
                    attacker = words.name(battle, event.attacker)
                    self.say(attacker, f" {verb} ", target, f" with {weapon}", subject="attack")
                elif event.manner == "blast":
                    self.say(target, " is caught in the blast", subject="attack")
                elif event.cause:
                    cause = Span(f"{words.rule(battle, event.cause)}: ", "strong")
                    self.say(cause, "a stray shot hits ", target, subject="attack")
                else:
                    self.say(Span("The misses hit ", "warning"), target, subject="attack")
                if event.extra_lethal:
                    self.extend(DOT, "damage: ", words.modifiers(battle, event.extra_lethal))
            case ev.SpareUsed():
                weapon = words.rule(battle, event.weapon, event.figure)
                credit = attack_wording.credit(battle, [event.rule])
                self.say(words.name(battle, event.figure), f" has a spare {weapon}{credit}.")
            case ev.Struck():
                self._go_on("attack", "", _blow(battle, event))
                self.subject = None
            case ev.Launched():
                weapon = words.rule(battle, event.weapon, event.figure)
                aim = f" aims the {weapon} at {event.at.x},{event.at.y}"
                self.say(words.name(battle, event.figure), aim, subject="attack")
            case ev.GrenadeLanded() if self.subject != "attack":
                at = event.grenade.at
                weapon = battle.weapon(event.grenade.thrower, event.grenade.weapon).name
                self.say(f"{weapon} is coming down at {at.x},{at.y}.")
            case ev.GrenadeLanded():
                self._go_on("attack", "", f"it lands at {event.grenade.at.x},{event.grenade.at.y}.")
                self.subject = None
            case ev.MissileLost():
                self.say("The missile sails off into the distance.")
            case ev.Exploded():
                weapon = battle.weapon(event.source.thrower, event.source.weapon).name
                at = event.source.at
                credit = attack_wording.credit(battle, event.rules)
                self.say(Span("Kaboom! ", "warning"), f"{weapon} at {at.x},{at.y}{credit}.")
            case ev.FrakSpent() if event.on == "reroll":
                self._go_on("attack", "", Span("FRAK!", "warning"))

    def _fortunes(self, battle: Battle, event: Event) -> None:
        figure = battle.figures.get(event.figure)
        if figure is None:
            return
        who, subject = words.name(battle, figure.id), ("hurt", figure.id)
        match event:
            case ev.Wounded():
                self._wound(battle, event)
            case ev.Nixed():
                fate = "destroyed" if figure.side is Side.PROP else "Nixed"
                cause = words.rule(battle, event.cause, event.by or figure.id)
                why = f" ({cause})" if cause and figure.health_left else ""
                self._go_on(subject, line(who, " is "), Span(fate, f"strong {_tone(figure)}"), why)
            case ev.Healed():
                self.say(who, " heals ", Span(text.counted(event.amount, "Wound"), "good"), ".")
            case ev.Stunned():
                self.say(who, " is ", Span("Stunned", "warning"), subject=subject)
            case ev.Recovered() if figure.side is Side.PIONEER:
                self.say(who, " gets up.")
            case ev.MoxieChanged() if event.by > 0:
                gain = Span(f"+{event.by} Moxie", "moxie")
                self._go_on(
                    ("moxie", figure.id),
                    line(who, ": "),
                    gain,
                    f" for {words.rule(battle, event.reason)}",
                )
            case ev.MoxieChanged() if event.reason != "spent":
                self._go_on(subject, line(who, ": "), Span(f"{event.by} Moxie", "moxie"))
            case ev.BoonGained() if event.boon.what == "dazed" and event.boon.lasts == "round":
                self._go_on(subject, line(who, " "), Span("loses its Order", _tone(figure)))
            case ev.BoonGained():
                self.say(who, ": ", _boon(event))


def _boon(event: ev.BoonGained) -> str:
    return f"{words.boon(event.boon.what, event.boon.by)} for this {event.boon.lasts.title()}."


def _tone(victim: Figure) -> str:
    return "bad" if victim.side is Side.PIONEER else "good"


def _is_chosen(ability: Ability) -> bool:
    return ability.optional or ability.when in ("interact", "used")


def _blow(battle: Battle, struck: ev.Struck) -> Line:
    if not struck.hits:
        return line(Span("miss", "dim"))
    if not struck.damage:
        return line(Span("dodged", "dim"))
    soak = line(Span(" against ", "dim"), words.soak(battle, struck.soak)) if struck.soak else ()
    return line(f"{struck.damage} damage", soak)
