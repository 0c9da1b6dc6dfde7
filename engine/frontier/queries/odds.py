"""Exact odds of a strike, counted over every way that the dice can fall."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import NamedTuple

from engine.frontier.definitions.effects import Wound
from engine.frontier.definitions.kit import DieTrigger
from engine.frontier.queries.stats import D12
from engine.frontier.queries.strikes import Guard, Strike

_CACHE = 8192


class Odds(NamedTuple):
    hit: Fraction
    wound: Fraction
    nix: Fraction
    wounds: Mapping[int, Fraction]
    """The chance of each number of Wounds, not capped by Health."""


class _Extra(NamedTuple):
    """The Wounds that a die trigger adds."""

    at_most: int
    each: bool
    wounds: int


def odds(strike: Strike, moxie: int = 0, *, reroll: bool = False) -> Odds:
    """The odds before any die is thrown. With `reroll`, misses are thrown again where allowed."""
    return odds_from(strike, (1,) * moxie, reroll=reroll)


def odds_from(
    strike: Strike, kept: tuple[int, ...], *, reroll: bool = False, dodge_moxie: int = 0
) -> Odds:
    """The odds when some attack dice are known, and the rest are still to be thrown."""
    guard = strike.guard._replace(target="")
    if strike.check is None:
        return automatic_odds(guard, strike.dice, dodge_moxie)
    extras = tuple(extra for extra in map(_extra, strike.triggers) if extra.wounds)
    thrown, number = strike.dice - len(kept), strike.check.number
    return _odds(tuple(sorted(kept)), thrown, number, reroll, extras, guard, dodge_moxie)


@lru_cache(_CACHE)
def automatic_odds(guard: Guard, hits: int, dodge_moxie: int = 0) -> Odds:
    return _summary(Fraction(hits > 0), _after_dodge(guard, hits, None, dodge_moxie), guard.health)


def bystander_odds(strike: Strike, bystander: Guard, moxie: int = 0) -> Odds:
    """The odds that a strike's misses hit, wound and Nix one of its bystanders."""
    assert strike.check is not None
    share, thrown = Fraction(1, len(strike.bystanders)), strike.dice - moxie
    wounds = {0: 1 - share}
    for misses in range(thrown + 1):
        chance = share * _binomial(thrown, misses, 1 - strike.check.chance)
        for amount, part in _after_dodge(bystander, misses, None, 0).items():
            wounds[amount] = wounds.get(amount, Fraction()) + chance * part
    return _summary(share * (1 - strike.check.chance**thrown), wounds, bystander.health)


def nix_on_dodging(guard: Guard, number: int, thrown: int, failed: int, extra: int) -> Fraction:
    """The chance of a Nix when `failed` Dodges have failed, and `thrown` more are to come."""
    miss = 1 - Fraction(number, D12)
    fatal = (n for n in range(thrown + 1) if guard.wounds(failed + n) + extra >= guard.health)
    return sum((_binomial(thrown, n, miss) for n in fatal), Fraction())


def times_triggered(trigger: DieTrigger | _Extra, faces: tuple[int, ...]) -> int:
    count = sum(face <= trigger.at_most for face in faces)
    return count if trigger.each else min(count, 1)


def triggered_wounds(strike: Strike, faces: tuple[int, ...]) -> int:
    return sum(_extra(each).wounds * times_triggered(each, faces) for each in strike.triggers)


def _extra(trigger: DieTrigger) -> _Extra:
    wounds = sum(
        effect.amount * effect.times
        for effect in trigger.effects
        if isinstance(effect, Wound) and effect.who == "target"
    )
    return _Extra(trigger.at_most, trigger.each, wounds)


@lru_cache(_CACHE)
def _odds(
    kept: tuple[int, ...],
    thrown: int,
    number: int,
    reroll: bool,
    extras: tuple[_Extra, ...],
    guard: Guard,
    dodge_moxie: int,
) -> Odds:
    ways = _attack_ways(kept, thrown, number, reroll, extras)
    every = sum(ways.values())
    wounds: dict[int, Fraction] = {}
    for (hits, highest, extra), count in ways.items():
        for amount, chance in _after_dodge(guard, hits, highest, dodge_moxie).items():
            wounds[amount + extra] = wounds.get(amount + extra, Fraction()) + chance * count
    hit = Fraction(sum(count for (hits, _, _), count in ways.items() if hits), every)
    return _summary(hit, {amount: part / every for amount, part in wounds.items()}, guard.health)


@lru_cache(_CACHE)
def _attack_ways(
    kept: tuple[int, ...], thrown: int, number: int, reroll: bool, extras: tuple[_Extra, ...]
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
                    min(count + (face <= extra.at_most), D12 if extra.each else 1)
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
def _after_dodge(
    guard: Guard, hits: int, highest: int | None, moxie: int
) -> Mapping[int, Fraction]:
    dodge = guard.dodge(highest)
    if dodge is None:
        return {guard.wounds(hits): Fraction(1)}
    thrown = max(0, hits - moxie)
    wounds: dict[int, Fraction] = {}
    for failed in range(thrown + 1):
        amount = guard.wounds(failed)
        wounds[amount] = wounds.get(amount, Fraction()) + _binomial(
            thrown, failed, 1 - dodge.chance
        )
    return wounds


@lru_cache(_CACHE)
def _binomial(tries: int, successes: int, chance: Fraction) -> Fraction:
    return comb(tries, successes) * chance**successes * (1 - chance) ** (tries - successes)


def _summary(hit: Fraction, wounds: Mapping[int, Fraction], health: int) -> Odds:
    wounds = {amount: chance for amount, chance in sorted(wounds.items()) if chance}
    nix = sum((chance for amount, chance in wounds.items() if amount >= health), Fraction())
    return Odds(hit, 1 - wounds.get(0, Fraction()), nix, wounds)
