"""How a battle stands: a crew's rough chance to get away with the most loot."""

from math import tanh

from engine.board.cells import Cell, distance
from engine.kernel.decisions import Seat
from engine.salvage.queries import sites, stats
from engine.salvage.state import Battle, Figure, Loot
from engine.salvage.tactician import powers, prices
from engine.skirmish.strategy import chance_from_lead

_BODY = 7.0
"""What a figure is worth besides its Health, for the actions that it has."""
_FAR = 40
_RISK_AN_INCH = 0.02
_IDLE_AN_INCH = 0.15
_TOKEN = 25.0
"""Roughly the Health that it takes to swing a token."""


def chance(battle: Battle, seat: Seat) -> float:
    """Of beating the best-placed rival. Every scenario is won by securing the most tokens."""
    forces = {each: _force(battle, each) for each in battle.seats}
    lead = min(
        _lead(battle, seat, rival, forces[seat], forces[rival])
        for rival in battle.seats
        if rival != seat
    )
    open_tokens = len(battle.loose) + 0.5 * len(battle.carried)
    return chance_from_lead(lead, 0.3 + 0.3 * open_tokens**0.5)


def in_health(gain: float, before: float) -> float:
    """A gain in the chance to win, in the points of Health that the tactician prices in."""
    return _TOKEN * gain / max(0.02, before * (1 - before))


def _force(battle: Battle, seat: Seat) -> float:
    return sum(_worth(battle, each) for each in battle.friends(seat))


def _worth(battle: Battle, figure: Figure) -> float:
    skill = 1 + 0.06 * (figure.stats["fight"] + figure.stats["shoot"])
    boons = sum(powers.of_condition(battle, figure, each.condition) for each in figure.conditions)
    hurts = prices.STUN * (figure.stunned + figure.poisoned + figure.wounded) + len(figure.jammed)
    exposed = prices.danger(battle, figure, prices.threats(battle, figure))
    away = min((distance(figure.at, each.at) for each in battle.loose.values()), default=0)
    idle = 0 if figure.id in battle.carried else _IDLE_AN_INCH * away
    whole = skill * (_BODY + 0.7 * figure.health) + 0.5 * boons
    return max(1.0, whole - hurts - 0.5 * exposed - idle)


def _lead(battle: Battle, seat: Seat, rival: Seat, ours: float, theirs: float) -> float:
    """How many more tokens than a rival a crew can expect to end with."""
    might = 2.2 * (ours - theirs) / (ours + theirs + _BODY)
    signs: dict[Seat | None, int] = {seat: 1, rival: -1}
    lead = 0.0
    for token in battle.loot:
        if token.secured_by is not None:
            lead += signs.get(token.secured_by, 0)
        elif token.carrier:
            carrier = battle.figures[token.carrier]
            risk, sign = _risk(battle, carrier), signs.get(carrier.seat, 0)
            lead += (1 - risk) * sign + risk * tanh(might + 0.3 * sign)
    for token in battle.loose.values():
        start = _walk(battle, rival, token.at) - _walk(battle, seat, token.at)
        lead += _chance_to_be_taken(battle, token) * tanh(
            might + start / (30 if token.lock else 18)
        )
    return lead


def _risk(battle: Battle, carrier: Figure) -> float:
    """Of being stopped on the way out. Whoever holds a token when time is up keeps it."""
    inches = prices.to_exit(carrier.at, sites.exits(battle, carrier.seat))
    slow = 2 if stats.is_slowed(battle, carrier) else 1
    exposed = prices.danger(battle, carrier, prices.threats(battle, carrier))
    way = min(inches * slow, 9 * (battle.scenario.turns - battle.round + 1))
    return 0.8 * tanh((_RISK_AN_INCH * way + 0.08 * exposed) * 18 / (6 + carrier.health))


def _walk(battle: Battle, seat: Seat, at: Cell) -> float:
    """How far a crew is from a token: mostly its nearest free hand, and partly the next."""
    hands = (
        each
        for each in battle.friends(seat)
        if each.id not in battle.carried and "animal" not in each.grants
    )
    nearest, second, *_ = sorted([_FAR, _FAR, *(distance(each.at, at) for each in hands)])
    return 0.75 * nearest + 0.25 * second


def _chance_to_be_taken(battle: Battle, token: Loot) -> float:
    turns = battle.scenario.turns - battle.round + 1
    return min(0.7 if token.lock else 0.85, turns / 3)
