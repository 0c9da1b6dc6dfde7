"""Where the wards that move as a Round ends will stop."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.board.cells import Cell
from engine.frontier import events as ev
from engine.frontier.definitions import effects
from engine.frontier.state import Battle, Figure, FigureId
from engine.kernel.events import Event


class Trip(NamedTuple):
    path: tuple[Cell, ...]
    """It is empty if the ward stays put."""
    chance: float


def trips(battle: Battle, samples: Sequence[Sequence[Event]]) -> Mapping[FigureId, Trip]:
    """The likeliest trip of each such ward."""
    found = {}
    for ward in filter(_travels, battle.pioneers):
        [(path, times)] = Counter(_path(ward, events) for events in samples).most_common(1)
        found[ward.id] = Trip(path, times / len(samples))
    return found


def _travels(figure: Figure) -> bool:
    deeds = (
        each for held in figure.abilities.get("round_end", ()) for each in held.ability.effects
    )
    return figure.is_ward and any(isinstance(e, effects.Approach | effects.Blitz) for e in deeds)


def _path(ward: Figure, events: Sequence[Event]) -> tuple[Cell, ...]:
    moves = (each for each in events if isinstance(each, ev.Moved) and each.figure == ward.id)
    return tuple(cell for move in moves for cell in move.path)
