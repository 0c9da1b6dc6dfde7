"""What stacks of a status are worth, by what its abilities do and for how long."""

from collections.abc import Callable, Iterable

from attrs import evolve

from engine.frontier.definitions import effects
from engine.frontier.queries import tallies
from engine.frontier.queries.conditions import hold
from engine.frontier.stacking import with_stacks
from engine.frontier.state import Figure, Side
from engine.frontier.tactician import weights
from engine.frontier.tactician.boons import ROUNDS, SIGN
from engine.frontier.tactician.prices import Prices

Pricing = Callable[[Figure, Figure | None, Iterable[effects.Effect]], float]
"""Gives the worth of some effects, from their `self` and their `target`."""

_EACH_ROUND = ("round_start", "round_end", "activation_end")
_NOW_AND_THEN = 0.3
"""How often in a Round any other trigger is taken to come up."""
_MOST_ATTACKERS = 2


def change_worth(prices: Prices, price: Pricing, who: Figure, status: str, stacks: int) -> float:
    """What it is worth to the Posse that a figure comes to have so many stacks."""
    had = tallies.stacks(who, status)
    stacks = max(0, min(stacks, prices.battle.content.status[status].most))
    if who.side is Side.PROP or stacks == had:
        return 0
    return _worth(prices, price, who, status, stacks) - _worth(prices, price, who, status, had)


def _worth(prices: Prices, price: Pricing, who: Figure, status: str, stacks: int) -> float:
    if not stacks:
        return 0
    battle = prices.battle
    entry, bearer = battle.content.status[status], with_stacks(battle.content, who, status, stacks)
    if not (entry.abilities or entry.against):
        # Only other abilities read it, and one is seldom put on a foe for the foe's good.
        return weights.BOOST * stacks * (SIGN[who.side] < 0)
    worth = 0.0
    for ability in (battle.content.ability[name] for name in entry.abilities):
        if ability.when == "always":
            worth += price(bearer, None, _for_a_round(ability.effects))
        elif hold(battle, ability.if_, bearer):
            share = 1 if ability.when in _EACH_ROUND else _NOW_AND_THEN
            worth += share * price(bearer, None, ability.effects)
    for ability in (battle.content.ability[name] for name in entry.against):
        gains = (
            price(foe, bearer, _for_a_round(ability.effects))
            for foe in battle.enemies_of(who)
            if foe.standing and hold(battle, ability.if_, foe, bearer)
        )
        # They have other targets too.
        worth += sum(sorted(gains, key=abs)[-_MOST_ATTACKERS:]) / 2
    rounds = max(1, ROUNDS[entry.lasts])
    return worth * (min(rounds, -(-stacks // entry.fades)) if entry.fades else rounds)


def _for_a_round(listed: Iterable[effects.Effect]) -> list[effects.Effect]:
    """An `always` ability's effects, as if its owner gained them for one Round."""
    lasting = (each for each in listed if isinstance(each, effects.Boost | effects.Grant))
    return [evolve(each, who="self", lasts="round") for each in lasting]
