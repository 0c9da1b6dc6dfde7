"""Exact odds of a strike, counted over every way that the dice can fall."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import NamedTuple

from engine.frontier.queries.faces import OnFaces, of_weapon
from engine.frontier.queries.stats import D12, Check, total
from engine.frontier.queries.strikes import Guard, Strike
from engine.kernel.events import Modifier

_CACHE = 8192
_ANY_MISS = D12 + 1


class Odds(NamedTuple):
    hit: Fraction
    wound: Fraction
    nix: Fraction
    wounds: Mapping[int, Fraction]
    """The chance of each number of Wounds, not capped by Health."""


def odds(strike: Strike, moxie: int = 0, *, reroll: bool = False) -> Odds:
    """The odds before any die is thrown. With `reroll`, misses are thrown again where allowed."""
    return odds_from(strike, (1,) * moxie, reroll=reroll)


def odds_from(
    strike: Strike, kept: tuple[int, ...], *, reroll: bool = False, dodge_moxie: int = 0
) -> Odds:
    """The odds when some attack dice are known, and the rest are still to be thrown."""
    guard = _bare(strike.guard)
    if strike.check is None:
        return automatic_odds(guard, strike.dice, dodge_moxie)
    extras = _extras(strike)
    thrown, number = strike.dice - len(kept), strike.check.number
    # One miss is as good as another, unless it fires a trigger.
    telling = {face for extra in extras for face in extra.faces}
    kept = tuple(
        sorted([face if face <= number or face in telling else _ANY_MISS for face in kept])
    )
    return _odds(kept, thrown, number, reroll, extras, guard, dodge_moxie)


@lru_cache(_CACHE)
def _summed(
    agility: Check | None, soak: tuple[Modifier, ...]
) -> tuple[Check | None, tuple[Modifier]]:
    dodge = agility and agility._replace(modifiers=(Modifier("", total(agility.modifiers)),))
    return dodge, (Modifier("", total(soak)),)


def _bare(guard: Guard) -> Guard:
    """A guard without its names, so that all with the same numbers share one result."""
    agility, soak = _summed(guard.agility, guard.soak)
    return Guard("", guard.health, agility, guard.lethal, soak)


@lru_cache(_CACHE)
def automatic_odds(guard: Guard, hits: int, dodge_moxie: int = 0) -> Odds:
    every = D12**hits
    wounds = _after_dodge(guard, hits, None, dodge_moxie)
    return _summary(every if hits else 0, wounds, every, guard.health)


def bystander_odds(strike: Strike, bystander: Guard, moxie: int = 0) -> Odds:
    """The odds that a strike's misses hit, wound and Nix one of its bystanders."""
    assert strike.check is not None
    thrown, number = strike.dice - moxie, strike.check.number
    attacks = dodges = D12**thrown
    every = len(strike.bystanders) * attacks * dodges
    wounds = Counter({0: every - attacks * dodges})
    for misses in range(thrown + 1):
        count = _ways_to_fail(misses, thrown, number) * D12 ** (thrown - misses)
        for amount, part in _after_dodge(bystander, misses, None, 0).items():
            wounds[amount] += count * part
    return _summary((attacks - number**thrown) * dodges, wounds, every, bystander.health)


def nix_on_dodging(guard: Guard, number: int, thrown: int, failed: int, extra: int) -> Fraction:
    """The chance of a Nix when `failed` Dodges have failed, and `thrown` more are to come."""
    fatal = (n for n in range(thrown + 1) if guard.wounds(failed + n) + extra >= guard.health)
    return Fraction(sum(_ways_to_fail(n, thrown, number) for n in fatal), D12**thrown)


def triggered_wounds(strike: Strike, faces: tuple[int, ...]) -> int:
    return sum(extra.wounds * extra.times(faces) for extra in _extras(strike))


def _extras(strike: Strike) -> tuple[OnFaces, ...]:
    """Whatever adds Wounds on the faces of a strike's dice."""
    every = (*map(of_weapon, strike.triggers), *strike.on_faces)
    return tuple([each for each in every if each.wounds])


@lru_cache(_CACHE)
def _odds(
    kept: tuple[int, ...],
    thrown: int,
    number: int,
    reroll: bool,
    extras: tuple[OnFaces, ...],
    guard: Guard,
    dodge_moxie: int,
) -> Odds:
    ways = _attack_ways(kept, thrown, number, reroll, extras)
    dice = len(kept) + thrown
    hit, wounds = 0, Counter[int]()
    for (hits, highest, extra), count in ways.items():
        hit += count * D12**dice if hits else 0
        # A Dodge die is counted for each miss too, so that all the ways are equally likely.
        count *= D12 ** (dice - hits)
        for amount, part in _after_dodge(guard, hits, highest, dodge_moxie).items():
            wounds[amount + extra] += count * part
    return _summary(hit, wounds, sum(ways.values()) * D12**dice, guard.health)


@lru_cache(_CACHE)
def _attack_ways(
    kept: tuple[int, ...], thrown: int, number: int, reroll: bool, extras: tuple[OnFaces, ...]
) -> Mapping[tuple[int, int, int], int]:
    """In how many ways the dice give each count of Hits, highest Hit and triggered Wounds."""
    fresh = dict.fromkeys(range(1, D12 + 1), 1)
    if reroll:
        again = D12 - 1 - number
        fresh = {face: again + (0 if number < face < D12 else D12) for face in fresh}
    states = Counter({(0, 0, (0,) * len(extras)): 1})
    for die in [{face: 1} for face in kept] + [fresh] * thrown:
        before, states = states, Counter()
        for (hits, highest, counts), ways in before.items():
            for face, weight in die.items():
                tally = tuple(
                    min(count + (face in extra.faces), extra.most)
                    for count, extra in zip(counts, extras, strict=True)
                )
                if face <= number:
                    states[hits + 1, max(highest, face), tally] += ways * weight
                else:
                    states[hits, highest, tally] += ways * weight
    result: Counter[tuple[int, int, int]] = Counter()
    for (hits, highest, counts), ways in states.items():
        added = sum(count * extra.wounds for count, extra in zip(counts, extras, strict=True))
        result[hits, highest, added] += ways
    return result


@lru_cache(_CACHE)
def _after_dodge(guard: Guard, hits: int, highest: int | None, moxie: int) -> Mapping[int, int]:
    """In how many ways a d12 for each Hit gives each number of Wounds."""
    dodge = guard.dodge(highest)
    if dodge is None:
        return {guard.wounds(hits): D12**hits}
    thrown, number = max(0, hits - moxie), dodge.number
    wounds: Counter[int] = Counter()
    for failed in range(thrown + 1):
        ways = _ways_to_fail(failed, thrown, number)
        wounds[guard.wounds(failed)] += ways * D12 ** (hits - thrown)
    return wounds


def _ways_to_fail(failures: int, dice: int, number: int) -> int:
    """In how many ways just so many of the dice show more than `number`."""
    ways: int = comb(dice, failures) * (D12 - number) ** failures * number ** (dice - failures)
    return ways


def _summary(hit: int, wounds: Mapping[int, int], every: int, health: int) -> Odds:
    """Odds from ways out of `every`. Fractions are slow, so they are made only at the end."""
    nix = sum(ways for amount, ways in wounds.items() if amount >= health)
    return Odds(
        Fraction(hit, every),
        Fraction(every - wounds.get(0, 0), every),
        Fraction(nix, every),
        {amount: Fraction(ways, every) for amount, ways in sorted(wounds.items()) if ways},
    )
