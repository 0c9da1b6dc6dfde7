"""The engine's exact odds, reduced to two floats and cached."""

from functools import lru_cache
from typing import NamedTuple

from engine.frontier.definitions.kit import DieTrigger
from engine.frontier.queries import odds
from engine.frontier.queries.faces import OnFaces
from engine.frontier.queries.stats import Check, total
from engine.frontier.queries.strikes import Guard, Strike
from engine.kernel.events import Modifier

_CACHE = 8192


class ExpectedHarm(NamedTuple):
    wounds: float
    """The Wounds to expect, counting no more than the target can take."""
    nix: float


def summary(exact: odds.Odds, health: int) -> ExpectedHarm:
    wounds = sum(min(amount, health) * float(chance) for amount, chance in exact.wounds.items())
    return ExpectedHarm(wounds, float(exact.nix))


def expected_harm(strike: Strike, moxie: int = 0) -> ExpectedHarm:
    """Names are left out of the key, so that all strikes with the same numbers share one entry."""
    guard = strike.guard
    return _forecast(
        strike.dice,
        strike.check.number if strike.check else None,
        min(moxie, strike.dice),
        strike.triggers,
        strike.on_faces,
        guard.health,
        (guard.agility.base, total(guard.agility.modifiers)) if guard.agility else None,
        guard.lethal,
        total(guard.soak),
    )


@lru_cache(_CACHE)
def _forecast(
    dice: int,
    number: int | None,
    moxie: int,
    triggers: tuple[DieTrigger, ...],
    on_faces: tuple[OnFaces, ...],
    health: int,
    dodge: tuple[int, int] | None,
    lethal: int,
    soak: int,
) -> ExpectedHarm:
    agility = Check("agility", dodge[0], (Modifier("", dodge[1]),)) if dodge else None
    guard = Guard("", health, agility, lethal, (Modifier("", soak),))
    check = None if number is None else Check("aim", number)
    strike = Strike("", "", "ranged", dice, check, guard, triggers, on_faces=on_faces)
    return summary(odds.odds(strike, moxie), health)


def expected_stray_harm(strike: Strike, bystander: Guard, moxie: int = 0) -> ExpectedHarm:
    """What the misses of a strike do to one of its bystanders."""
    assert strike.check is not None
    return _stray(strike.dice - moxie, strike.check.number, len(strike.bystanders), bystander)


@lru_cache(_CACHE)
def _stray(thrown: int, number: int, among: int, bystander: Guard) -> ExpectedHarm:
    crowd = (bystander,) * among
    strike = Strike("", "", "ranged", max(thrown, 0), Check("aim", number), bystander, (), crowd)
    return summary(odds.bystander_odds(strike, bystander), bystander.health)
