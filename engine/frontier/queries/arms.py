"""A weapon as it is in one figure's hands, whose abilities may change its reach and its Blast."""

from attrs import evolve

from engine.frontier.definitions.conditions import Manner
from engine.frontier.definitions.effects import Stat, Trait
from engine.frontier.definitions.kit import MOST_BLAST, Weapon
from engine.frontier.queries.stats import modifiers, total
from engine.frontier.state import Battle, Figure, Grenade, spare_of
from engine.kernel.events import Modifier

MOST_DICE = 12
_OF_A_BLAST: tuple[Stat | Trait, ...] = ("blast", "blast_dice", "safe_blasts", "short_fuse")


def changes(
    battle: Battle, figure: Figure | None, weapon: Weapon, what: Stat | Trait
) -> tuple[Modifier, ...]:
    """What bears on a weapon's own numbers, whomever it is aimed at."""
    if figure is None or not (what in figure.bearings or what in battle.bearings):
        return ()
    manner: Manner = "blast" if weapon.blast else "ranged" if weapon.shoots else "brawl"
    return modifiers(battle.during(weapon, manner), figure, what)


def max_range(battle: Battle, figure: Figure, weapon: Weapon) -> int:
    """A weapon for Brawls only stays so, and no other becomes one."""
    if weapon.max_range and (named := changes(battle, figure, weapon, "range")):
        return max(1, weapon.min_range, weapon.max_range + total(named))
    return weapon.max_range


def explosive(battle: Battle, source: Grenade) -> Weapon:
    """The weapon behind a Blast, with the radius and dice that its thrower gives it."""
    weapon, figure = (
        battle.weapon(source.thrower, source.weapon),
        battle.figures.get(source.thrower),
    )
    if wider := total(changes(battle, figure, weapon, "blast")):
        weapon = evolve(weapon, blast=max(1, min(MOST_BLAST, weapon.blast + wider)))
    if weapon.dice and (more := total(changes(battle, figure, weapon, "blast_dice"))):
        weapon = evolve(weapon, dice=max(1, min(max(MOST_DICE, weapon.dice), weapon.dice + more)))
    return weapon


def blast_rules(battle: Battle, source: Grenade) -> tuple[str, ...]:
    """The ids of the abilities that change a Blast."""
    weapon, figure = (
        battle.weapon(source.thrower, source.weapon),
        battle.figures.get(source.thrower),
    )
    named = (each for what in _OF_A_BLAST for each in changes(battle, figure, weapon, what))
    return tuple(dict.fromkeys(each.rule for each in named))


def has_short_fuse(battle: Battle, figure: Figure, weapon: Weapon) -> bool:
    return bool(changes(battle, figure, weapon, "short_fuse"))


def spares(battle: Battle, figure: Figure, name: str) -> list[str]:
    """For each use of a weapon still to come that its Limit does not count, whose gift it is."""
    named = changes(battle, figure, figure.weapons[name], "uses")
    gifts = [each.rule for each in named for _ in range(each.by)][: max(0, total(named))]
    return gifts[figure.used.get(spare_of(name), 0) :]
