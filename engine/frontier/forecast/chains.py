"""All that one use of an ability leads to, found by running its real rule on a private table."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from engine.frontier import reducer
from engine.frontier.forecast.sampling import passing
from engine.frontier.queries.interactions import Interaction
from engine.frontier.rules import abilities
from engine.frontier.state import Battle, FigureId
from engine.kernel.events import Event
from engine.kernel.forks import spread_dice
from engine.kernel.game import Dice
from engine.kernel.rules import Table, Throw

_MOST_STEPS = 2_000


class Chain(NamedTuple):
    """One way that a use can go."""

    events: Sequence[Event]
    after: Battle
    certain: int | None
    """How many of the events come before the first die, or None if no die is thrown."""


def chains(battle: Battle, user: FigureId, use: Interaction, moxie: int, most: int) -> list[Chain]:
    """The one way that it goes, or `most` ways if it throws dice. Every offer is declined."""
    found = [_chain(battle, user, use, moxie, spread_dice("chain", 0))]
    if found[0].certain is not None:
        found += [_chain(battle, user, use, moxie, spread_dice("chain", n)) for n in range(1, most)]
    return found


def _chain(battle: Battle, user: FigureId, use: Interaction, moxie: int, dice: Dice) -> Chain:
    table, events, certain = Table(battle), list[Event](), None
    rule = abilities.use(table, use.held, user, use.target.id, moxie or None, at=use.at)
    reply: Any = None
    for _ in range(_MOST_STEPS):
        try:
            request = rule.send(reply)
        except StopIteration:
            break
        if isinstance(request, Event):
            table.state, reply = reducer.apply(table.state, request), None
            events.append(request)
        elif isinstance(request, Throw):
            certain = len(events) if certain is None else certain
            reply = (*request.fixed, *dice(request, 0))
        else:
            reply = passing(request)
    return Chain(events, table.state, certain)
