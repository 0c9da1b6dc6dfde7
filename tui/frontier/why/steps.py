"""Why a step of a replay went as it did. It reads the record, and runs no rule."""

from collections.abc import Iterable, Sequence
from itertools import pairwise, takewhile

from engine.frontier import events as ev
from engine.frontier.queries import strikes
from engine.frontier.state import Battle, FigureId, Side
from engine.kernel.events import Answered, Event, Roll
from tui.frontier import words
from tui.frontier.log import BattleLog
from tui.frontier.why import arithmetic, choices
from tui.frontier.why.arithmetic import Pool
from tui.frontier.why.citations import Citations
from tui.toolkit import text
from tui.toolkit.text import Line, line

_WIDTH = 76
_PLAIN = ("aim", "fight", "agility", "grit", "chance")
"""Purposes that do not say what called for the roll."""
_TOPICS: dict[type[Event], str] = {
    ev.StageBegun: "stage",
    ev.PhaseBegun: "round",
    ev.RoundBegun: "round",
    ev.RoundEnded: "victory",
    ev.StageWon: "victory",
    ev.AdventureFailed: "victory",
    ev.BattleEnded: "victory",
    ev.InitiativeTaken: "initiative",
    ev.TurnBegun: "initiative",
    ev.ArrivalMarked: "entry",
    ev.ArrivalBlocked: "entry",
    ev.Dared: "audacious",
    ev.ActivationBegun: "action_points",
    ev.OverwatchSet: "overwatch",
    ev.Interrupted: "overwatch",
    ev.Reloaded: "reload",
    ev.ShotSpent: "reload",
    ev.ItemUsed: "limit",
    ev.Stumbled: "rough",
    ev.Exited: "leave",
    ev.GrenadeLanded: "delay",
    ev.MissileLost: "missile",
    ev.Stunned: "stunned",
    ev.Recovered: "stunned",
    ev.MoxieChanged: "moxie",
    ev.FrakSpent: "frak",
}
_ENDING_AN_ORDER = (ev.HostileActivated, ev.Reacted, ev.TurnEnded, ev.PhaseBegun)
_WITHIN_AN_ABILITY = (Roll, Answered, ev.MoxieChanged, ev.ItemUsed, ev.FrakSpent)


def why(story: Sequence[tuple[Battle, Event]], earlier: Sequence[Event]) -> list[Line]:
    """Explain a step's events, each given with the state before it. Rule texts come last.

    `earlier` is what came just before, since a step may begin in the middle of an attack.
    """
    account = _Account()
    for event in earlier:
        account.underway.note(event)
    events = [event for _, event in story]
    for place, (battle, event) in enumerate(story):
        account.tell(battle, event, events[place:])
    return account.page()


def _ends_order(event: Event) -> bool:
    if isinstance(event, ev.ActivationBegun):
        return event.purpose == "standard"
    return isinstance(event, _ENDING_AN_ORDER)


class _Underway:
    """What has begun and not yet ended."""

    def __init__(self) -> None:
        self.attack: ev.Attacked | ev.Launched | None = None
        self.order: tuple[FigureId, str] | None = None
        self.fired: set[int] = set()
        self.pool: Pool | None = None
        self.highest_hit: int | None = None
        self.ability = ""

    def note(self, event: Event) -> None:
        if _ends_order(event):
            self.order, self.fired = None, set()
        if not isinstance(event, _WITHIN_AN_ABILITY):
            self.ability = event.ability if isinstance(event, ev.AbilityUsed) else ""
        match event:
            case ev.HostileActivated():
                self.order = event.figure, event.order
            case ev.Reacted():
                self.order = event.figure, event.reaction
            case ev.OrderFollowed():
                self.order = event.figure, event.order
                self.fired.add(event.instruction)
            case ev.Attacked() | ev.Launched():
                self.attack, self.highest_hit = event, None
            case ev.Struck() | ev.GrenadeLanded() | ev.Exploded() | ev.MissileLost():
                self.attack = None
            case Roll() if event.target_number is not None:
                if self.pool and event.purpose in arithmetic.REROLLS:
                    self.pool = self.pool.after(event)
                else:
                    self.pool = Pool(event, event.faces)
                if self.pool.first.purpose in ("aim", "fight"):
                    self.highest_hit = max(self.pool.passing(), default=None)

    def actor(self, event: Event) -> FigureId:
        """Whose doing an event is."""
        match self.attack or event:
            case ev.Attacked(attacker=who) | Roll(by=who) | ev.Wounded(by=who) | ev.Nixed(by=who):
                return who
            case ev.Moved(forced=True):
                return ""
            case other:
                return other.figure


class _Account:
    def __init__(self) -> None:
        self.underway = _Underway()
        self._lines: list[Line] = []
        self._cited = Citations()
        self._order_shown = False
        self._attack_shown: Event | None = None

    def page(self) -> list[Line]:
        lines = self._lines or [line("Nothing has happened yet.")]
        if rules := list(self._cited.lines()):
            return [*lines, (), text.rule("The rules", _WIDTH), *rules[1:]]
        return lines

    def _paragraph(self, lines: Iterable[Line]) -> None:
        self._lines += [(), *lines] if self._lines else lines

    def tell(self, battle: Battle, event: Event, rest: Sequence[Event]) -> None:
        """`rest` is the step from this event on."""
        attack = self.underway.attack
        actor = self.underway.actor(event)
        self.underway.note(event)
        if _ends_order(event):
            self._order_shown = False
        if isinstance(event, ev.Attacked | ev.Launched):
            attack = event
        self._order(battle, actor, rest)
        if attack and attack is not self._attack_shown:
            self._attack(battle, attack)

        match event:
            case ev.Attacked() | ev.Launched():
                pass
            case ev.HostileActivated() | ev.Reacted() | ev.OrderFollowed():
                pass
            case Roll():
                self._roll(battle, event)
            case ev.Struck():
                lethal = 1
                if isinstance(attack, ev.Attacked):
                    weapon = battle.weapon(attack.attacker, attack.weapon)
                    lethal = strikes.lethal(weapon, attack.extra_lethal)
                self._lines.append(arithmetic.blow(battle, event, lethal))
            case Answered():
                self._lines.append(choices.answer(battle, event))
            case _:
                self._lines += _told(battle, event)
        self._cite(battle, event)

    def _order(self, battle: Battle, actor: FigureId, rest: Sequence[Event]) -> None:
        if self._order_shown or not self.underway.order or self.underway.order[0] != actor:
            return
        name = self.underway.order[1]
        run = takewhile(lambda event: not _ends_order(event), rest[1:])
        later = {event.instruction for event in run if isinstance(event, ev.OrderFollowed)}
        cause = [choices.reaction(battle, rest[0])] if isinstance(rest[0], ev.Reacted) else []
        self._paragraph([*cause, *choices.order(battle, actor, name, self.underway.fired | later)])
        self._order_shown = True
        self._cited.core(name if name in ("engaged", "provoked") else "", "order", "target")

    def _attack(self, battle: Battle, attack: ev.Attacked | ev.Launched) -> None:
        self._attack_shown = attack
        if isinstance(attack, ev.Launched):
            self._paragraph(arithmetic.launch(battle, attack))
            self._cited.rule(battle, attack.weapon, attack.figure)
            return
        self._paragraph(arithmetic.attack(battle, attack))
        self._cited.core(attack.manner, "brawl" if attack.manner == "charge" else "")
        self._cited.rule(battle, attack.weapon, attack.attacker)
        changes = (*attack.extra_dice, *attack.extra_lethal)
        for rule in (*(part.rule for part in changes), *attack.rules, attack.cause):
            self._cited.rule(battle, rule)
        self._cited.core("odds", "stunned" if battle.figures[attack.target].stunned else "")

    def _roll(self, battle: Battle, roll: Roll) -> None:
        underway, figure = self.underway, battle.figures.get(roll.by)
        if underway.ability:
            self._cited.ability(battle, underway.ability)
        elif figure and figure.on_board and roll.purpose in _PLAIN and not underway.attack:
            ground = battle.board.terrain(figure.at)
            if ground.hazard:
                self._lines.append(line(words.name(battle, figure.id), f" is in {ground.name}."))
                self._cited.terrain(battle, battle.board.terrain_id(figure.at))
        if roll.target_number is None or underway.pool is None:
            self._lines += arithmetic.draw(battle, roll)
        else:
            self._lines += arithmetic.check(battle, roll, underway.pool, underway.highest_hit)
        for modifier in roll.modifiers:
            self._cited.rule(battle, modifier.rule)
        self._cited.core(roll.purpose, "moxie" if roll.fixed else "")
        self._cited.core("" if roll.target_number is None else "checks")

    def _cite(self, battle: Battle, event: Event) -> None:
        cited = self._cited
        match event:
            case ev.ActionTaken():
                cited.core(event.action)
            case ev.AbilityUsed():
                cited.ability(battle, event.ability)
            case ev.Struck() if event.damage:
                cited.core("armor")
                for part in event.soak:
                    cited.rule(battle, part.rule)
            case ev.Wounded() | ev.Nixed():
                cited.rule(battle, event.cause, event.by)
                prop = battle.figures[event.figure].side is Side.PROP
                cited.core("destructible" if prop else "nixed")
            case ev.Exploded():
                cited.rule(battle, event.source.weapon, event.source.thrower)
                for rule in event.rules:
                    cited.rule(battle, rule)
            case ev.SpareUsed():
                cited.rule(battle, event.rule)
            case ev.MoxieChanged() if event.reason in battle.content.ability:
                cited.ability(battle, event.reason)
            case ev.BoonGained() if event.boon.rule in battle.content.ability:
                cited.ability(battle, event.boon.rule)
            case ev.StatusChanged():
                cited.status(battle, event.status)
                cited.rule(battle, event.cause, event.by)
            case ev.CounterChanged():
                cited.rule(battle, event.cause, event.figure)
            case ev.TerrainChanged():
                cited.terrain(battle, event.terrain)
            case ev.Moved():
                self._cite_ground(battle, event)
        cited.core(_TOPICS.get(type(event), ""))

    def _cite_ground(self, battle: Battle, move: ev.Moved) -> None:
        board, figure = battle.board, battle.figures[move.figure]
        if not move.forced:
            self._cited.core("manoeuvre" if figure.side is Side.HOSTILE else "move")
        for start, end in pairwise((figure.at, *move.path)):
            if board.terrain_id(end) != battle.floor:
                self._cited.terrain(battle, board.terrain_id(end))
            if abs(rise := board.elevation(end) - board.elevation(start)) > 1:
                self._cited.core("climb" if rise > 0 else "jump")


def _told(battle: Battle, event: Event) -> list[Line]:
    if said := choices.bookkeeping(battle, event):
        return [said]
    log = BattleLog()
    log.tell(battle, event)
    return log.lines
