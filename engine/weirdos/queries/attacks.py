"""The dice and odds of shots, blows and blasts (Shoot, Fight, Area of Effect).

Any figure given to these may be anywhere that it is supposed.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import prod
from typing import NamedTuple

from engine.board.cells import Area, Cell, area_of, bit, cells, disc, distance, holds
from engine.board.lines import crossed
from engine.board.templates import wedge
from engine.kernel.derived import fast_evolve
from engine.kernel.events import Modifier
from engine.skirmish.definitions import named, total
from engine.skirmish.odds import Check, Odds, chance_that
from engine.weirdos.definitions.effects import Blast
from engine.weirdos.definitions.warbands import sides_of
from engine.weirdos.definitions.words import HALF_STICK, STICK
from engine.weirdos.queries import dice, ground, tables
from engine.weirdos.queries.dice import Pool
from engine.weirdos.queries.tables import Chances, Condition, TableName
from engine.weirdos.state import Battle, Figure

_RUNNING = 2
"""The movement tokens that spoil a shot, and make a charge."""


class Victim(NamedTuple):
    figure: Figure
    defence: Pool


class Attack(NamedTuple):
    """One roll, against which each of the `victims` defends. The chosen target comes first."""

    attacker: Figure
    using: str
    pool: Pool
    table: TableName
    bonus: tuple[Modifier, ...]
    victims: Sequence[Victim]
    area: Area = 0

    def chances(self, victim: Victim | None = None) -> Chances:
        figure, defence = victim or self.victims[0]
        return tables.chances(
            self.pool.pair, defence.pair, self.table, total(self.bonus), Condition.of(figure)
        )

    def odds(self, victim: Victim | None = None) -> Odds:
        victim = victim or self.victims[0]
        hit, hurt, kill, _ = self.chances(victim)
        chances = {"hit": hit, "hurt": hurt, "kill": kill}
        if friends := [each for each in self.victims if each.figure.seat == self.attacker.seat]:
            chances["friendly_fire"] = self._hits_any(friends)
        table = [Check(self.table, 6, self.bonus, dice=2)] if self.bonus else []
        return Odds(chances, (self.pool.check, victim.defence.check, *table))

    def _hits_any(self, victims: Sequence[Victim]) -> Fraction:
        defences = [dice.totals(each.defence.pair) for each in victims]
        all_safe = (
            chance * prod(chance_that(each, rolled.__le__) for each in defences)
            for rolled, chance in dice.totals(self.pool.pair).items()
        )
        return 1 - sum(all_safe, Fraction(0))


def _facts(a: Cell, b: Cell) -> tuple[str, ...]:
    return ("far",) if distance(a, b) > STICK else ()


def why_no_shot(battle: Battle, shooter: Figure, target: Figure) -> str | None:
    gun, gap = shooter.kit.gun, distance(shooter.at, target.at)
    if gun is None:
        return "It has no gun."
    if target.seat == shooter.seat:
        return "That is one of yours."
    if unseen := ground.why_unseen(battle, shooter, target):
        return unseen
    if gap < gun.min_range:
        return f"Too close: it is {gap} cells off, and the {gun.name} needs {gun.min_range}."
    if gun.area == "cone" and gap > STICK:
        return f"Out of range: it is {gap} cells off, and the {gun.name} reaches {STICK}."
    if ground.engaged_with(battle, shooter):
        return "It is touching an enemy."
    return "That one is touching one of yours." if ground.engaged_with(battle, target) else None


def shot(battle: Battle, shooter: Figure, target: Figure, *steps: Modifier) -> Attack:
    gun, facts = shooter.kit.gun, _facts(shooter.at, target.at)
    assert gun is not None
    assert shooter.weirdo.ranged_weapon is not None
    victims, area = [_under_fire(battle, shooter, shooter.at, target)], 0
    if gun.area:
        origin = target.at if gun.area == "blast" else shooter.at
        cone = gun.area == "cone" and wedge(battle.board, origin, target.at, STICK)
        area = in_sight(battle, origin, cone or disc(origin, HALF_STICK))
        others = (f for f in _caught(battle, shooter, origin, area) if f.id != target.id)
        victims += [_under_fire(battle, shooter, origin, each) for each in others]
    running = named(running=-(shooter.moved >= _RUNNING))
    pool = dice.pool(shooter, "firepower", *facts).stepped(*running, *steps)
    bonus = shooter.kit.parts("under_fire", *facts)
    return Attack(shooter, shooter.weirdo.ranged_weapon, pool, "under_fire", bonus, victims, area)


def blast(battle: Battle, thrower: Figure, at: Cell, using: str, effect: Blast) -> Attack:
    """A blast, which may have no victims. Enemies come first, and of those the nearest."""
    area, facts = in_sight(battle, at, disc(at, HALF_STICK)), _facts(thrower.at, at)
    caught = sorted(
        _caught(battle, thrower, at, area),
        key=lambda f: (f.seat == thrower.seat, distance(f.at, at)),
    )
    hand = fast_evolve(thrower, kit=thrower.kit.without(thrower.weirdo.ranged_weapon))
    pool = dice.pool(hand, "firepower", *facts, sides=sides_of(effect.firepower))
    bonus = (*named(**{using: effect.under_fire}), *hand.kit.parts("under_fire", *facts))
    victims = [_under_fire(battle, thrower, at, each) for each in caught]
    return Attack(thrower, using, pool, "under_fire", bonus, victims, area)


def in_sight(battle: Battle, origin: Cell, area: Area) -> Area:
    board = battle.board
    near = cells(area & board.all & ~ground.blocking(board))
    return area_of(cell for cell in near if ground.is_clear(board, origin, cell))


def _caught(battle: Battle, attacker: Figure, origin: Cell, area: Area) -> list[Figure]:
    everyone = (attacker if each.id == attacker.id else each for each in battle.present)
    inside = (each for each in everyone if holds(area, each.at))
    return [each for each in inside if not ground.lies_hidden(battle.board, origin, each)]


def _under_fire(battle: Battle, shooter: Figure, origin: Cell, target: Figure) -> Victim:
    steps = named(
        moving=max(0, min(target.moved, 3) - 1),
        cover=ground.has_cover(battle, origin, target, shooter),
        staggered=-target.staggered,
    )
    return Victim(target, dice.pool(target, "defence", *_facts(origin, target.at)).stepped(*steps))


def why_no_fight(battle: Battle, attacker: Figure, target: Figure) -> str | None:
    reach, gap = attacker.kit.blade.reach, distance(attacker.at, target.at)
    if target.seat == attacker.seat:
        return "That is one of yours."
    if ground.touches(battle, attacker, target):
        return None
    if reach == 1:
        return "It is not touching that one."
    if gap > reach:
        return f"Out of reach: it is {gap} cells off, and the weapon reaches {reach}."
    return ground.why_unseen(battle, attacker, target)


def fight(battle: Battle, attacker: Figure, target: Figure, *steps: Modifier) -> Attack:
    facts = _facts(attacker.at, target.at)
    run_up = distance(battle.activation_of(battle.figures[attacker.id]).start, target.at)
    charge = named(charge=attacker.moved >= _RUNNING and run_up > STICK)
    between = crossed(attacker.at, target.at) | bit(target.at)
    guard = named(
        obstacle=bool(between & ground.obstacles(battle.board)),
        down=-target.down,
        staggered=-target.staggered,
    )
    return Attack(
        attacker,
        attacker.weirdo.close_weapon,
        dice.pool(attacker, "prowess", *facts).stepped(*charge, *steps),
        "under_attack",
        attacker.kit.parts("under_attack", *facts),
        [Victim(target, dice.pool(target, "defence", *facts).stepped(*guard))],
    )


def aimed_shot(battle: Battle, shooter: Figure, target: Figure) -> Attack:
    """A Shoot action, with whatever Aim it has taken."""
    return shot(battle, shooter, target, *named(aim=battle.activation_of(shooter).aim))
