"""Dice, and the rolls that a figure makes alone (Wounding, Recovery, Tasks).

A check with a target number gives the least face that passes. Its first modifier is then the
number that the book asks for, and the rest are added to the die.
"""

from collections.abc import Container, Iterable
from fractions import Fraction
from functools import cache

from engine.board.cells import distance
from engine.heroes import cards
from engine.heroes.definitions.words import Knack, Stat
from engine.heroes.events import Result
from engine.heroes.queries import sight
from engine.heroes.state import Battle, Figure
from engine.kernel.events import Modifier
from engine.skirmish.definitions import total
from engine.skirmish.odds import Check, Spread, gathered

D10 = 10
DICE = (4, 6, 8, 10, 12)
NATURAL_BEST = 10
EASY, HARD = 3, 8
DIFFICULTIES = (EASY, 5, HARD)
RECOVERS = 6
RALLYING_RANGE = 12
UNNERVING_RANGE = 6
_MOST = 200
"""No modifier counts for more, so that every number fits in a save."""
_ENEMY_KNACKS: tuple[Knack, ...] = ("soulless", "big", "has_pet")


def named(parts: Iterable[Modifier]) -> tuple[Modifier, ...]:
    return tuple(
        each if abs(each.by) <= _MOST else Modifier(each.rule, _MOST if each.by > 0 else -_MOST)
        for each in parts
        if each.by
    )


def needing(
    purpose: str, sides: int, number: Modifier, parts: Iterable[Modifier] = (), dice: int = 1
) -> Check:
    """A natural 1 always fails."""
    parts = named(parts)
    return Check(purpose, sides, (number, *parts), max(2, min(number.by - total(parts), 99)), dice)


def bonus(check: Check) -> int:
    """What is added to the die."""
    return total(check.modifiers[check.target_number is not None :])


def passes(check: Check, face: int) -> bool:
    return face >= (check.target_number or 0)


@cache
def best_of(dice: int, sides: int) -> Spread[int]:
    return {
        face: Fraction(face**dice - (face - 1) ** dice, sides**dice) for face in range(1, sides + 1)
    }


def chance(check: Check) -> Fraction:
    return _chance(check.dice, check.sides, check.target_number or 1)


@cache
def _chance(dice: int, sides: int, number: int) -> Fraction:
    return 1 - Fraction(min(number - 1, sides), sides) ** dice


def die(figure: Figure, stat: Stat = "die", enemy: Figure | None = None) -> int:
    """A change to the die for this kind of roll wins over a change to all of them."""
    steps = figure.kit.role.die + (figure.kit.total(stat) or figure.kit.total("die"))
    steps = min(steps, 1) + (enemy.kit.total("enemy_die") if enemy else 0)
    return DICE[max(0, DICE.index(D10) + min(steps, 1))]


def has_two_dice(figure: Figure, kind: str) -> bool:
    """A Two serves the kind of roll that it is kept for, or else the first."""
    if cards.bonus(figure.card) != "two_dice":
        return False
    return all(each == f"two:{kind}" for each in figure.used_this_turn if each.startswith("two:"))


def hindrance(figure: Figure, unless: Knack | None = None) -> list[Modifier]:
    """-1 for each marker that counts."""
    if not figure.markers or (unless and figure.has(unless)):
        return []
    shock = min(figure.shock, 1) if figure.has("fearless") else figure.shock
    wounds = 0 if figure.has("ignores_wounds") else figure.wounds
    return [Modifier("wounds", -wounds), Modifier("shock", -shock)]


def facts(figure: Figure, enemy: Figure, *more: str) -> set[str]:
    """The circumstances of one figure's boosts against another."""
    found = {*more, *(f"enemy_{each}" for each in _ENEMY_KNACKS if each in enemy.kit.knacks)}
    if figure.kit.close_weapon:
        found.add("close_weapon")
    if enemy.kit.close_weapon:
        found.add("enemy_close_weapon")
    return found


def recovery(battle: Battle, figure: Figure, extra: Iterable[Modifier] = ()) -> Check:
    shaken = () if figure.prone or figure.helpless else ("standing",)
    leaders = (
        part
        for each in battle.allies(figure.seat)
        for part in each.kit.modifiers("rallying")
        if each.id != figure.id
        and distance(each.at, figure.at) <= RALLYING_RANGE
        and sight.sees(battle, figure, each.at)
    )
    best = sorted(leaders, key=lambda part: part.by)[-1:]
    parts = (*hindrance(figure), *figure.kit.modifiers("recovery", shaken), *best, *extra)
    dice = 1 + has_two_dice(figure, "recovery")
    return needing("recovery", die(figure), Modifier("needs", RECOVERS), parts, dice)


def collapses(check: Check, face: int) -> bool:
    """Whether a Recovery roll takes the figure out of the game."""
    return face == 1 or face + bonus(check) <= 1


def task(figure: Figure, purpose: str, needs: int, harder: int = 0, stat: Stat = "task") -> Check:
    """A natural 10 passes anything, and is all that passes one that is harder than Hard."""
    for _ in range(harder):
        needs = next((each for each in DIFFICULTIES if each > needs), 0) if needs else 0
    if not needs:
        return needing(purpose, die(figure), Modifier("needs", NATURAL_BEST))
    shock = min(figure.shock, 1) if figure.has("fearless") else figure.shock
    parts = [Modifier("wounds", -bool(figure.wounds)), Modifier("shock", -shock)]
    parts += [part for each in dict.fromkeys(("task", stat)) for part in figure.kit.modifiers(each)]
    check = needing(purpose, die(figure), Modifier("needs", needs), parts)
    number = min(check.target_number or 0, NATURAL_BEST)
    return Check(purpose, check.sides, check.modifiers, number)


def against_goo(figure: Figure, harder: int = 0) -> Check:
    return task(figure, "break_free", HARD, harder, "break_free")


def is_pressed(battle: Battle, figure: Figure) -> bool:
    """Whether an enemy is near enough to make a task harder."""
    return any(distance(f.at, figure.at) <= UNNERVING_RANGE for f in battle.enemies(figure.seat))


def wound(
    victim: Figure, parts: Iterable[Modifier] = (), pierce: int = 0, known: Container[str] = ()
) -> Check:
    """A Wound roll, with all that the victim brings to it."""
    armour = victim.kit.total("armour", known)
    own = (
        Modifier("wounds", victim.wounds),
        *victim.kit.modifiers("wound_taken", known),
        Modifier("armour", -max(min(armour, 0), armour - pierce)),
    )
    return Check("wound", D10, named((*parts, *own)))


def result_of(score: int) -> Result:
    return "nothing" if score <= 0 else "shock" if score <= 5 else "wound" if score <= 8 else "out"


@cache
def results(added: int) -> Spread[Result]:
    """Of a Wound roll with this much added."""
    return gathered((result_of(face + added), each) for face, each in best_of(1, D10).items())


def outcome(victim: Figure, result: Result, mild: bool = False) -> Result:
    """What a result from the table means for this figure. If `mild`, it wounds at worst."""
    if result == "out" and (mild or victim.has("undying")):
        result = "wound"
    if result == "wound" and victim.wounds + 1 >= victim.most_wounds:
        return "out"
    return "nothing" if result == "shock" and victim.has("soulless") else result


def harms(victim: Figure, added: int, mild: bool = False) -> tuple[Fraction, Fraction]:
    """The chances that a Wound roll gives a Wound or worse, and that it puts the victim out."""
    spread = [(outcome(victim, result, mild), each) for result, each in results(added).items()]
    out = sum((each for result, each in spread if result == "out"), Fraction(0))
    return out + sum(each for result, each in spread if result == "wound"), out
