"""What one given attack is worth, and whether anything is wrong with it."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from engine.frontier import answers as an
from engine.frontier.decisions.repertoire import Repertoire
from engine.frontier.queries import attacks, blasts
from engine.frontier.queries.strikes import Strike
from engine.frontier.state import Battle, FigureId, Grenade, Side
from engine.frontier.tactician.expected_harm import expected_harm, expected_stray_harm
from engine.frontier.tactician.gunplay import Gunplay, wear
from engine.frontier.tactician.prices import Prices

Assault = an.Attack | an.Charge | an.Lob

_HOPELESS = 0.06
"""The least gain that is worth an action: about one Wound in sixteen tries."""


class Flaw(Enum):
    """Why an attack should never be a default."""

    FRIEND_AT_RISK = auto()
    COSTLY_CHAIN = auto()
    """What it may destroy would harm a friend, or lose an optional goal."""
    ON_NOBODY = auto()
    HOPELESS = auto()
    HARMFUL = auto()
    """It costs the Posse more than it gains, as breaking an objective does."""
    BAD_GROUND = auto()
    """It takes the attacker through a hazard, or into a coming blast."""
    PROVOKES = auto()
    """The Move before it provokes more than the shot is worth."""


class Appraisal(NamedTuple):
    worth: float
    downs: float
    """The chance to Nix its target before that can react."""
    flaw: Flaw | None
    fragile: tuple[FigureId, ...]
    """The props that it may destroy, and those whom it may Nix to some further effect."""


def appraise(prices: Prices, repertoire: Repertoire, action: Assault) -> Appraisal:
    """A legal attack, with the Moxie that it names and no more."""
    battle, me = repertoire.battle, repertoire.figure
    weapon, gunplay = me.weapons[action.weapon], Gunplay(prices, repertoire, most_targets=0)
    downs = 0.0
    if isinstance(action, an.Lob) or weapon.pattern == "missile":
        at = action.at if isinstance(action, an.Lob) else battle.figures[action.target].at
        strikes = blasts.blast_strikes(battle, Grenade(me.id, action.weapon, at))
        caught = [battle.figures[strike.guard.target] for strike in strikes]
        stays = (prices.lingering(weapon, each) for each in caught)
        share = max(stays, default=1) if isinstance(action, an.Lob) else 1
        lands = attacks.launch_check(battle, me, weapon, at).chance_with(action.moxie)
        gain = float(lands) * gunplay.blast_worth(action.weapon, at, share)
    else:
        strikes, gain = _strikes(repertoire, action), 0.0
        for strike in strikes:
            moxie = action.moxie if strike.guard.target == action.target else 0
            gain += prices.strike(strike, moxie) + gunplay.side_effects(strike)
            if strike.guard.target == action.target:
                downs = expected_harm(strike, moxie).nix
    fragile = tuple(dict.fromkeys(_fragile(battle, strikes, action.moxie)))
    return Appraisal(gain - wear(weapon), downs, _flaw(battle, strikes, gain), fragile)


def _fragile(battle: Battle, strikes: list[Strike], moxie: int) -> Iterator[FigureId]:
    def matters(victim: FigureId) -> bool:
        figure = battle.figures[victim]
        return figure.side is Side.PROP or bool(figure.abilities.get("nixed"))

    for strike in strikes:
        if matters(strike.guard.target) and expected_harm(strike, min(moxie, strike.dice)).nix:
            yield strike.guard.target
        for guard in strike.bystanders:
            if matters(guard.target) and expected_stray_harm(strike, guard, 0).nix:
                yield guard.target


def _strikes(repertoire: Repertoire, action: an.Attack | an.Charge) -> list[Strike]:
    battle, me = repertoire.battle, repertoire.figure
    target = battle.figures[action.target]
    if isinstance(action, an.Attack):
        return attacks.strikes(battle, me, action.weapon, target, battle.figures.get(action.second))
    route = repertoire.reach.charge(target)
    assert route is not None
    battle = battle.supposing(me, route[-1].cell)
    return attacks.strikes(battle, battle.figures[me.id], action.weapon, target, charging=True)


def _flaw(battle: Battle, strikes: list[Strike], gain: float) -> Flaw | None:
    guards = (guard for strike in strikes for guard in (strike.guard, *strike.bystanders))
    if any(battle.figures[guard.target].side is Side.PIONEER for guard in guards):
        return Flaw.FRIEND_AT_RISK
    if gain >= _HOPELESS:
        return None
    if not strikes:
        return Flaw.ON_NOBODY
    return Flaw.HARMFUL if gain < 0 else Flaw.HOPELESS
