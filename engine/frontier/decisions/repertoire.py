"""The actions open to one Pioneer, and the reason against any other (Basic Actions)."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations, product
from typing import NamedTuple

from engine.board.cells import Area, Cell, cells, disc, holds
from engine.frontier import answers as an
from engine.frontier.definitions.kit import Weapon
from engine.frontier.queries import allowances, arms, attacks, space
from engine.frontier.queries.interactions import Interaction, first_check, interactions, readiness
from engine.frontier.queries.reach import Reach
from engine.frontier.queries.sight import can_see
from engine.frontier.queries.stats import Check, check, has_trait
from engine.frontier.state import Battle, Figure, Side
from engine.kernel.decisions import Answer, LazyOptions
from engine.kernel.derived import lazy
from engine.kernel.events import Modifier

ACTIONS: tuple[type[Answer], ...] = (
    *(an.Move, an.Attack, an.Charge, an.Lob, an.Interact, an.Reload),
    *(an.Focus, an.Rally, an.Overwatch, an.Withdraw, an.Leave),
)
_MOVES = (an.Move, an.Leave)
_BARRED_IN_A_BRAWL = (an.Move, an.Leave, an.Charge, an.Lob, an.Reload, an.Rally, an.Overwatch)


class ActionPoints(NamedTuple):
    """What a Pioneer has to pay for actions with."""

    actions: int
    free_move: bool = False


def fresh_points(battle: Battle, figure: Figure) -> ActionPoints:
    """Two Action Points and a free Move; one point less for a familiar that is on its own."""
    handler = battle.figures.get(figure.sheet.handler)
    astray = handler is not None and not (handler.on_board and can_see(battle, figure, handler))
    return ActionPoints(max(0, allowances.action_points(battle, figure) - astray), free_move=True)


def withdraw_check(battle: Battle, figure: Figure) -> Check:
    hostiles = sum(member.side is Side.HOSTILE for member in space.brawl(battle, figure))
    return check(battle, figure, "agility", Modifier("hostiles_in_brawl", -hostiles))


class Repertoire:
    def __init__(self, battle: Battle, figure: Figure, action_points: ActionPoints) -> None:
        self.battle = battle
        self.figure = figure
        self.action_points = action_points
        self.brawling = space.is_brawling(battle, figure)

    @property
    def slips(self) -> bool:
        """Whether it can simply Move out of a Brawl."""
        return has_trait(self.battle, self.figure, "disengages")

    @lazy
    def reach(self) -> Reach:
        return Reach(self.battle, self.figure, escaping=self.brawling)

    @lazy
    def escapes(self) -> Area:
        """Where a Withdraw may end."""
        return self.reach.ends & ~self.reach.contact

    @lazy
    def interactions(self) -> list[Interaction]:
        return interactions(self.battle, self.figure)

    def interaction(self, answer: an.Interact) -> Interaction | None:
        return self._interactions_by_aim.get((answer.ability, answer.target, answer.at))

    @lazy
    def _interactions_by_aim(self) -> Mapping[tuple[str, str, Cell | None], Interaction]:
        return {(i.held.id, i.target.id, i.at): i for i in reversed(self.interactions)}

    def cost(self, action: an.Action) -> int:
        """What an action costs in Action Points. The free Move is used first."""
        match action:
            case an.Move() | an.Leave():
                return 0 if self.action_points.free_move else 1
            case an.Attack() | an.Charge() | an.Lob():
                return self.figure.weapons[action.weapon].actions
            case an.Interact() if found := self.interaction(action):
                return found.held.ability.actions
        return 1

    def hindrance(self, kind: type[Answer]) -> str | None:
        """Why no action of this kind is possible, or None if one may be."""
        figure, name = self.figure, self.figure.sheet.name
        if figure.stunned != (kind is an.Focus):
            return f"{name} is Stunned, and must Focus." if figure.stunned else "Not Stunned."
        paid = self.action_points.actions or (self.action_points.free_move and kind in _MOVES)
        if not paid and kind is not an.Interact:
            return f"{name} has no Action Points left."
        if self.brawling and kind in _BARRED_IN_A_BRAWL and not (kind is an.Move and self.slips):
            return f"{name} is Brawling: fight or Withdraw."
        if kind is an.Withdraw and not self.brawling:
            return f"{name} is not in a Brawl."
        if kind is an.Rally and not (figure.wounds and figure.moxie):
            return "Rallying takes 1 Moxie." if figure.wounds else f"{name} is unhurt."
        if kind is an.Reload and not any(figure.fired.values()):
            return "Nothing needs reloading."
        return None

    def refusal(self, action: an.Action) -> str | None:
        if reason := self.hindrance(type(action)) or self._particulars(action):
            return reason
        if (cost := self.cost(action)) > self.action_points.actions:
            return f"That takes {cost} Action Points." if cost > 1 else "No Action Points left."
        if isinstance(action, an.Checked) and not 0 <= action.moxie <= self.most_moxie(action):
            return "There is not that much Moxie to spend on it."
        return None

    def most_moxie(self, action: an.Action) -> int:
        """How much Moxie an otherwise legal action can take: one for each die."""
        battle, figure = self.battle, self.figure
        if not figure.moxie:
            return 0
        match action:
            case an.Attack() | an.Charge() if not figure.weapons[action.weapon].blast:
                weapon = figure.weapons[action.weapon]
                dice = attacks.dice(battle, figure, weapon, battle.figures[action.target])
                split = isinstance(action, an.Attack) and action.second
                return min(figure.moxie, max(1, dice // 2) if split else dice)
            case an.Attack() | an.Lob() | an.Withdraw():
                return 1
            case an.Interact() if found := self.interaction(action):
                spare = figure.moxie > found.held.ability.moxie
                return int(spare and bool(first_check(battle, figure, found.held)))
        return 0

    def _particulars(self, action: an.Action) -> str | None:
        match action:
            case an.Move():
                return None if holds(self.reach.ends, action.at) else "Out of reach."
            case an.Leave():
                return None if holds(self.reach.edges, action.at) else "No edge is within reach."
            case an.Withdraw():
                clear = holds(self.escapes, action.at)
                return None if clear else "A Withdraw must end in reach and clear of Hostiles."
            case an.Attack() | an.Charge() | an.Lob():
                refusal = attacks.weapon_refusal(self.figure, action.weapon)
                return refusal or self._attack_refusal(action)
            case an.Interact():
                return self._interact_refusal(action)
            case an.Reload():
                return None if self.figure.fired.get(action.weapon) else "That is loaded."
        return None

    def _attack_refusal(self, action: an.Attack | an.Charge | an.Lob) -> str | None:
        battle, figure = self.battle, self.figure
        weapon = figure.weapons[action.weapon]
        if (weapon.pattern == "grenade") != isinstance(action, an.Lob):
            return f"The {weapon.name} is not used that way."
        if isinstance(action, an.Lob):
            return attacks.lob_refusal(battle, figure, weapon, action.at)
        target = battle.figures.get(action.target)
        if target is None or not attacks.is_target(battle, figure, target):
            return "That is not a target."
        if isinstance(action, an.Charge):
            if not weapon.brawls:
                return f"The {weapon.name} is no use at arm's length."
            if self.reach.charge(target):
                return None
            if foe := self.reach.interceptor(target):
                return f"{foe.sheet.name} {foe.id} would cut the Charge off."
            return "No straight run reaches it."
        if action.second:
            if not weapon.split or action.second == action.target:
                return f"The {weapon.name} cannot be split like that."
            other = an.Attack(figure.id, action.weapon, action.second)
            if refusal := self._attack_refusal(other):
                return refusal
        return attacks.target_refusal(battle, figure, weapon, target)

    def _interact_refusal(self, action: an.Interact) -> str | None:
        if (found := self.interaction(action)) is None:
            return "There is nothing there to use that on."
        if self.brawling and not found.held.ability.in_brawl:
            return f"{self.figure.sheet.name} is Brawling: fight or Withdraw."
        return readiness(self.battle, self.figure, found.held)

    def options(self, kind: type[Answer]) -> Sequence[an.Action]:
        """Every legal action of a kind."""
        if self.hindrance(kind):
            return []
        me = self.figure.id
        # These have many options and one test, so they skip the test of each.
        if kind is an.Move:
            return LazyOptions(partial(an.Move, me), list(cells(self.reach.ends)))
        spends = range(min(self.figure.moxie, 1) + 1)
        if kind is an.Withdraw:
            ways = list(product(cells(self.escapes), spends))
            return LazyOptions(lambda way: an.Withdraw(me, *way), ways)
        if kind is an.Lob:
            throws = list(product(self._throws(), spends))
            return LazyOptions(lambda throw: an.Lob(me, *throw[0], throw[1]), throws)
        plain = self.plain_options(kind)
        if not self.figure.moxie:
            return plain
        return [
            an.with_moxie(action, spend)
            for action in plain
            for spend in range(self.most_moxie(action) + 1)
        ]

    def plain_options(self, kind: type[Answer]) -> list[an.Action]:
        """Every legal action of a kind that spends no Moxie on dice."""
        if self.hindrance(kind):
            return []
        # These two are most of the work of listing, so no answer is made only to be refused.
        if kind is an.Attack:
            return list(self._attacks())
        if kind is an.Charge:
            return self._charges()
        return [
            action
            for action in self._candidates(kind)
            if not self._particulars(action) and self.cost(action) <= self.action_points.actions
        ]

    def _candidates(self, kind: type[Answer]) -> Iterator[an.Action]:
        me = self.figure.id
        if kind is an.Lob:
            yield from (an.Lob(me, weapon, cell) for weapon, cell in self._throws())
        elif kind is an.Move:
            yield from (an.Move(me, cell) for cell in cells(self.reach.ends))
        elif kind is an.Withdraw:
            yield from (an.Withdraw(me, cell) for cell in cells(self.escapes))
        elif kind is an.Leave:
            yield from (an.Leave(me, cell) for cell in cells(self.reach.edges))
        elif kind is an.Interact:
            yield from (i.by(self.figure) for i in self.interactions)
        elif kind is an.Reload:
            yield from (an.Reload(me, weapon) for weapon in self.figure.fired)
        else:
            yield from (
                a for a in (an.Focus(me), an.Rally(me), an.Overwatch(me)) if type(a) is kind
            )

    def _throws(self) -> Iterator[tuple[str, Cell]]:
        """Each grenade that can be paid for, with each cell that it can be aimed at."""
        for name, weapon in self._usable_weapons.items():
            if weapon.pattern == "grenade":
                most = arms.max_range(self.battle, self.figure, weapon)
                near = disc(self.figure.at, most) & self.battle.board.ground
                yield from ((name, cell) for cell in cells(near))

    @lazy
    def _usable_weapons(self) -> Mapping[str, Weapon]:
        """The weapons that are ready, and can be paid for."""
        ready = ((name, self.figure.weapons[name]) for name in attacks.ready_weapons(self.figure))
        return {name: arm for name, arm in ready if arm.actions <= self.action_points.actions}

    def _attacks(self) -> Iterator[an.Attack]:
        battle, figure = self.battle, self.figure
        targets, contact = attacks.targets(battle, figure), space.around(battle, figure)
        for name, weapon in self._usable_weapons.items():
            if weapon.pattern == "grenade":
                continue
            open_to = [
                target.id
                for target in targets
                if (weapon.max_range or weapon.reach or contact & target.area)
                and not attacks.target_refusal(battle, figure, weapon, target)
            ]
            yield from (an.Attack(figure.id, name, target) for target in open_to)
            for one, other in combinations(open_to, 2) if weapon.split else ():
                yield an.Attack(figure.id, name, one, second=other)
                yield an.Attack(figure.id, name, other, second=one)

    def _charges(self) -> list[an.Action]:
        usable = self._usable_weapons.items()
        weapons = [name for name, arm in usable if arm.brawls and arm.pattern != "grenade"]
        targets = attacks.targets(self.battle, self.figure) if weapons else ()
        reached = [target.id for target in targets if self.reach.charge(target)]
        return [an.Charge(self.figure.id, name, target) for name in weapons for target in reached]

    def is_spent(self) -> bool:
        """Whether nothing is left to do, so that the activation can end by itself."""
        if not self.figure.on_board:
            return True
        if self.action_points.actions:
            return False
        return bool(self.hindrance(an.Move)) and not self.plain_options(an.Interact)
