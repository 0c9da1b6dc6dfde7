"""The ground near a figure that helps or harms: auras, healers, stenches and things that burst."""

from collections.abc import Iterator

from engine.board.cells import Area
from engine.frontier.definitions import effects
from engine.frontier.definitions.conditions import Condition, Crowd, Is
from engine.frontier.queries.conditions import hold
from engine.frontier.rules.scenery import spread
from engine.frontier.state import Battle, Figure, Held, Side
from engine.frontier.tactician import weights
from engine.frontier.tactician.boons import foes_of
from engine.frontier.tactician.effects import Cast, effects_worth
from engine.frontier.tactician.prices import Prices

_WIDEST = 9
"""Anything that reaches further makes one cell no better than the next."""

Influence = tuple[Area, float]
"""An area, and what it is worth to end an activation in it."""


def influences(prices: Prices, me: Figure) -> Iterator[Influence]:
    battle = prices.battle
    for figure in (*battle.pioneers, *battle.hostiles, *battle.props):
        if figure.id == me.id or not figure.abilities:
            continue
        cast = Cast(prices, figure, me)
        yield from _pulses(cast, me)
        yield from _bursts(cast, me)
    for bearer, held in battle.auras:
        yield from _aura(prices, bearer, held, me)


def _fits(
    battle: Battle, source: Figure, figure: Figure, side: Crowd, that: tuple[Condition, ...]
) -> bool:
    belongs = hold(battle, (Is(side=side, who="target"),), source, figure)
    return belongs and hold(battle, that, figure, source)


def _aura(prices: Prices, bearer: Figure, held: Held, me: Figure) -> Iterator[Influence]:
    """Where another's aura covers a Pioneer, or where its own covers someone else."""
    battle, aim = prices.battle, held.ability.target
    if aim is None or aim.within > _WIDEST or not foes_of(battle, me):
        return
    own = bearer.id == me.id
    for covered in (*battle.pioneers, *battle.hostiles) if own else (me,):
        if covered.id != bearer.id and _fits(battle, bearer, covered, aim.side, aim.that):
            # A trait that it already has from this very aura would seem to be worth nothing.
            boosts = [each for each in held.ability.effects if isinstance(each, effects.Boost)]
            worth = effects_worth(Cast(prices, covered), boosts)
            yield spread(covered if own else bearer, max(aim.within, 1)), weights.AURA_SHARE * worth


def _pulses(cast: Cast, me: Figure) -> Iterator[Influence]:
    """What a figure does each Round to those near it."""
    battle, source = cast.prices.battle, cast.me
    for held in (*source.abilities.get("round_end", ()), *source.abilities.get("round_start", ())):
        for effect in held.ability.effects:
            if not isinstance(effect, effects.ForEach) or effect.within > _WIDEST:
                continue
            if _fits(battle, source, me, effect.side, effect.that):
                worth = weights.PULSE_SHARE * effects_worth(cast, effect.effects)
                yield spread(source, max(effect.within, 1)), worth


def _bursts(cast: Cast, me: Figure) -> Iterator[Influence]:
    """The Blast of a Hostile that explodes when it is Nixed."""
    prices, source = cast.prices, cast.me
    if source.side is not Side.HOSTILE:
        return
    for held in source.abilities.get("nixed", ()):
        for effect in held.ability.effects:
            if isinstance(effect, effects.Explode) and effect.who == "self":
                weapon = prices.battle.weapon(source.id, effect.weapon)
                worth = weights.BURST_SHARE * prices.blasting(me, weapon)
                yield spread(source, weapon.blast), worth
