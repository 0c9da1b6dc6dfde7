"""Counting, from a battle's events, the deeds that earn nicknames."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction

from attrs import evolve

from engine.frontier import events as ev
from engine.frontier.campaign.reports import Result
from engine.frontier.definitions.drafting import Deed
from engine.frontier.state import Battle, FigureId, Side
from engine.kernel.events import Event

_LONG_ODDS = Fraction(1, 4)


def noted(
    result: Result, riders: Mapping[FigureId, int], story: Iterable[tuple[Battle, Event]]
) -> Result:
    """A result with how often each rider did each deed."""
    done: defaultdict[int | None, Counter[str]] = defaultdict(Counter)
    attack = None
    for battle, event in story:
        attack = event if isinstance(event, ev.Attacked) else attack
        for figure, deed, times in _deeds(battle, event, attack):
            done[riders.get(figure)][deed] += times
    deeds = (evolve(each, done=dict(done[each.pioneer])) for each in result.deeds)
    return evolve(result, deeds=tuple(deeds))


def _deeds(
    battle: Battle, event: Event, attack: ev.Attacked | None
) -> Iterator[tuple[FigureId, Deed, int]]:
    match event:
        case ev.Nixed() if battle.figures[event.figure].side is Side.HOSTILE:
            yield event.by, "nixes", 1
            if attack and attack.dealt(event) and 0 < attack.nix <= _LONG_ODDS:
                yield event.by, "long_shots", 1
        case ev.Wounded() if battle.figures[event.figure].side is Side.HOSTILE:
            yield event.by, "wounds_dealt", event.amount
        case ev.Wounded() if battle.figures[event.figure].side is Side.PIONEER:
            yield event.figure, "wounds_taken", event.amount
            if event.by != event.figure:
                yield event.by, "friendly_fire", event.amount
        case ev.Attacked(manner="charge"):
            yield event.attacker, "charges", 1
        case ev.Collided():
            yield event.by, "collisions", 1
        case ev.Dared():
            yield event.figure, "dares", 1
        case ev.Exploded():
            yield event.source.thrower, "blasts", 1
        case ev.Moved(forced=False):
            yield event.figure, "cells", len(event.path)
        case ev.Stunned():
            yield event.figure, "stuns", 1
