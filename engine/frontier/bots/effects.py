"""What an ability is worth, found by walking its effects.

To teach the tactician an effect, write a function that gives its worth to the Posse, and add
it to `_WORTHS`. An effect that is not there is worth nothing, so it is neither sought nor feared.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from engine.frontier.bots import weights
from engine.frontier.bots.appraisal import Appraisal
from engine.frontier.definitions import effects
from engine.frontier.queries.conditions import gather
from engine.frontier.queries.stats import check
from engine.frontier.rules.harm import MOST_MOXIE, MOST_MOXIE_A_ROUND
from engine.frontier.state import Figure, Grenade, Held, Side
from engine.kernel.events import Modifier

_ROUNDS = {"activation": 0.5, "round": 1, "stage": 3, "adventure": 4}
"""How many Rounds of use to expect from something that lasts for a period."""
_SIGN = {Side.PIONEER: 1, Side.HOSTILE: -1, Side.PROP: 0}
"""How the Posse feels about a figure's good fortune."""


class Cast(NamedTuple):
    """Who is who in a list of effects. `moxie` is what is declared for its opening check."""

    appraisal: Appraisal
    me: Figure
    target: Figure | None = None
    moxie: int = 0


def effects_worth(cast: Cast, listed: Iterable[effects.Effect]) -> float:
    worth = 0.0
    for effect in listed:
        who = cast.me if effect.who == "self" else cast.target
        if who and (value := _WORTHS.get(type(effect))):
            worth += effect.times * value(cast, who, effect)
    return worth


def ability_worth(cast: Cast, held: Held) -> float:
    """What using an ability gains, less the Moxie and the uses that it spends."""
    limit = held.ability.limit
    scarce = bool(held.gear or (limit and limit.per in ("stage", "adventure")))
    price = weights.MOXIE * (held.ability.moxie + cast.moxie) + weights.ITEM * scarce
    return effects_worth(cast, held.ability.effects) - price


def _wound(cast: Cast, who: Figure, effect: effects.Wound) -> float:
    return cast.appraisal.wounding(who, effect.amount)


def _heal(cast: Cast, who: Figure, effect: effects.Heal) -> float:
    return cast.appraisal.healing(who, effect.amount)


def _stun(cast: Cast, who: Figure, effect: effects.Stun) -> float:
    return 0 if who.stunned else -_SIGN[who.side] * (weights.STUN + weights.MOXIE * who.moxie)


def _gain_moxie(cast: Cast, who: Figure, effect: effects.GainMoxie) -> float:
    if who.side is not Side.PIONEER or who.is_familiar:
        return 0
    room = min(MOST_MOXIE - who.moxie, MOST_MOXIE_A_ROUND - who.moxie_earned)
    return weights.MOXIE * min(effect.amount, room)


def _gain_overwatch(cast: Cast, who: Figure, effect: effects.GainOverwatch) -> float:
    return weights.ACTION / (1 + who.overwatch) if who.side is Side.PIONEER else 0


def _boost(cast: Cast, who: Figure, effect: effects.Boost) -> float:
    return _SIGN[who.side] * weights.BOOST * effect.by * _ROUNDS.get(effect.lasts, 1)


def _grant(cast: Cast, who: Figure, effect: effects.Grant) -> float:
    if any(boon.what == effect.trait for boon in who.boons):
        return 0
    return _SIGN[who.side] * weights.BOOST * _ROUNDS.get(effect.lasts, 1)


def _take_move(cast: Cast, who: Figure, effect: effects.TakeMove) -> float:
    journey = cast.appraisal.mission.journey(who) if who.side is Side.PIONEER else None
    return weights.ACTION if journey and journey.moves_from(who.at) else 0


def _shove(cast: Cast, who: Figure, effect: effects.Push | effects.Scatter) -> float:
    return -_SIGN[who.side] * weights.SHOVE


def _explode(cast: Cast, who: Figure, effect: effects.Explode) -> float:
    return cast.appraisal.blast(Grenade(cast.me.id, effect.weapon, who.at))


def _check(cast: Cast, who: Figure, effect: effects.Check) -> float:
    test = check(cast.appraisal.battle, who, effect.skill, Modifier("", effect.modifier))
    chance, after = float(test.chance_with(cast.moxie)), cast._replace(moxie=0)
    passed, failed = effects_worth(after, effect.passed), effects_worth(after, effect.failed)
    return chance * passed + (1 - chance) * failed


def _activate(cast: Cast, who: Figure, effect: effects.Activate) -> float:
    return weights.OBJECTIVE if who.id in cast.appraisal.mission.to_activate else 0


def _for_each(cast: Cast, who: Figure, effect: effects.ForEach) -> float:
    battle = cast.appraisal.battle
    found = gather(battle, who, effect.side, effect.within, effect.that, effect.in_sight)
    return sum(effects_worth(cast._replace(target=each), effect.effects) for each in found)


def _reinforce(cast: Cast, who: Figure, effect: effects.Reinforce) -> float:
    return -weights.HOSTILE_NIX * min(effect.count, len(cast.appraisal.battle.hideout))


def _fail(cast: Cast, who: Figure, effect: effects.Fail) -> float:
    return -weights.DEFEAT


def _attack(cast: Cast, who: Figure, effect: effects.Attack) -> float:
    return _SIGN[who.side] * weights.ACTION


_WORTHS: Mapping[type[effects.Effect], Callable[[Cast, Figure, Any], float]] = {
    effects.Wound: _wound,
    effects.Heal: _heal,
    effects.Stun: _stun,
    effects.GainMoxie: _gain_moxie,
    effects.GainOverwatch: _gain_overwatch,
    effects.Boost: _boost,
    effects.Grant: _grant,
    effects.TakeMove: _take_move,
    effects.Push: _shove,
    effects.Scatter: _shove,
    effects.Explode: _explode,
    effects.Check: _check,
    effects.Activate: _activate,
    effects.ForEach: _for_each,
    effects.Reinforce: _reinforce,
    effects.Fail: _fail,
    effects.Attack: _attack,
}
