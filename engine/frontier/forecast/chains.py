"""All that an ability, a Wound or a Nix leads to, from the real rule run on a private table."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from engine.frontier import reducer
from engine.frontier.forecast.sampling import passing
from engine.frontier.queries.interactions import Interaction
from engine.frontier.rules import abilities, harm
from engine.frontier.state import Battle, FigureId
from engine.kernel.events import Event
from engine.kernel.forks import spread_dice
from engine.kernel.game import Dice
from engine.kernel.rules import Rule, Table, Throw

_MOST_STEPS = 2_000
_Start = Callable[[Table[Battle]], Rule[None]]


class Chain(NamedTuple):
    """One way that a use can go."""

    events: Sequence[Event]
    after: Battle
    certain: int | None
    """How many of the events come before the first die, or None if no die is thrown."""


def chains(battle: Battle, user: FigureId, use: Interaction, moxie: int, most: int) -> list[Chain]:
    """The one way that it goes, or `most` ways if it throws dice. Every offer is declined."""

    def using(table: Table[Battle]) -> Rule[None]:
        yield from abilities.use(table, use.held, user, use.target.id, moxie or None, at=use.at)

    return _ways(battle, using, most)


def wreckings(battle: Battle, by: FigureId, victims: Sequence[FigureId], most: int) -> list[Chain]:
    """The ways that it goes if an attack Nixes all of these."""

    def nixing(table: Table[Battle]) -> Rule[None]:
        for victim in victims:
            if table.state.figures[victim].on_board:
                yield from harm.nix(table, victim, "", by)

    return _ways(battle, nixing, most)


def woundings(
    battle: Battle, by: FigureId, victim: FigureId, amount: int, most: int
) -> list[Chain]:
    """The ways that it goes if an attack deals so many Wounds."""
    return _ways(battle, lambda table: harm.wound(table, victim, amount, "", by), most)


def _ways(battle: Battle, start: _Start, most: int) -> list[Chain]:
    found = [_chain(battle, start, spread_dice("chain", 0))]
    if found[0].certain is not None:
        found += [_chain(battle, start, spread_dice("chain", n)) for n in range(1, most)]
    return found


def _chain(battle: Battle, start: _Start, dice: Dice) -> Chain:
    table, events, certain = Table(battle), list[Event](), None
    rule = start(table)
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
            # A summoned Group's initiative has no bearing on the rest of the chain.
            if certain is None and request.purpose != "initiative":
                certain = len(events)
            reply = (*request.fixed, *dice(request, 0))
        else:
            reply = passing(request)
    return Chain(events, table.state, certain)
