"""Deployment. A side is set out for its player, who may then move anyone, or just say Done."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from attrs import frozen

from engine.board.cells import Area, Cell, bit, cells, distance, holds
from engine.kernel.decisions import Seat
from engine.kernel.dice import Stream, key_from_seed
from engine.kernel.events import Conceded
from engine.kernel.game_rules import View
from engine.kernel.rules import Rule, Table, Throw, ask, throw
from engine.skirmish.decisions import CellOffer, Done, Offer, Orders, Place
from engine.skirmish.events import Deployed, Placed
from engine.skirmish.ground import TAKEN
from engine.skirmish.state import Battle, FigureId

Merit = Callable[[Any, Cell], int]
"""How good a cell is for a figure to start in. One point is worth a cell or so of straying."""

_FORMATIONS = 999
_ELBOW_ROOM = 3


@frozen(slots=False, kw_only=True)
class Deploying(Orders):
    zone: Area

    def figures(self) -> Sequence[FigureId]:
        return [each.id for each in self.battle.friends(self.seat)]

    def offers_to(self, figure: FigureId) -> Iterable[Offer]:
        yield CellOffer(Place(figure), lambda: self.zone & ~self.battle.occupied, self._why_not)

    def offers_to_all(self) -> Iterable[Offer]:
        yield Offer(Done())

    def _why_not(self, cell: Cell) -> str:
        return TAKEN if holds(self.zone, cell) else "That is not open ground in your zone."


def deploy(
    table: Table[Any], seat: Seat, zone: Area, merit: Merit | None = None, secret: bool = False
) -> Rule[None]:
    """One answer's worth of a side's deployment. It is over once the seat is in `deployed`."""
    owner = seat if secret else None
    if not table.state.friends(seat):
        # Without a die, anyone who knew the seed would know where a side starts.
        (number,) = yield from throw(Throw(1, _FORMATIONS, "formation", secret=True))
        stream = Stream(key_from_seed(number), "formation")
        for figure, cell in formation(table.state, seat, zone, merit, stream):
            yield Placed(figure, cell, owner)
    answer = yield from ask(Deploying(battle=table.state.seen_by(seat), seat=seat, zone=zone))
    yield Placed(answer.figure, answer.at, owner) if isinstance(answer, Place) else Deployed(seat)


def has_just_set_out(view: View[Any]) -> bool:
    """Whether the action under way has set out a side, and done nothing else."""
    done = [event for event in view.since if not isinstance(event, Conceded)]
    if not (done and all(isinstance(event, Placed) for event in done)):
        return False
    return not view.began.friends(view.state.figures[done[0].figure].seat)


def reveal(table: Table[Any]) -> Rule[None]:
    for figure in table.state.present:
        if figure.hidden:
            yield Placed(figure.id, figure.at)


def formation(
    battle: Battle[Any], seat: Seat, zone: Area, merit: Merit | None, stream: Stream
) -> Iterable[tuple[FigureId, Cell]]:
    """A loose group around a point near the middle of the zone."""
    free = zone & ~battle.occupied
    spots = list(cells(free))
    middle = Cell(*(sum(axis) // len(spots) for axis in zip(*spots, strict=True)))
    spots.sort(key=lambda cell: distance(cell, middle))
    heart, taken = stream.choice(spots[: len(spots) // 3 + 1]), list[Cell]()

    def worth(figure: Any, cell: Cell) -> int:
        room = min((distance(cell, each) for each in taken), default=0)
        own = merit(figure, cell) if merit else 0
        return own + 2 * min(room, _ELBOW_ROOM - 1) - distance(cell, heart)

    for figure in battle.force(seat):
        if free and not figure.fate:
            taken.append(max(stream.shuffled(list(cells(free))), key=lambda c: worth(figure, c)))
            free ^= bit(taken[-1])
            yield figure.id, taken[-1]
