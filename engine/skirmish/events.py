"""What happens in any skirmish, and how it changes the battle."""

from typing import Annotated, Any, ClassVar

from attrs import frozen

from engine.board.cells import Cell
from engine.kernel.decisions import Seat
from engine.kernel.derived import fast_evolve
from engine.kernel.events import Conceded, Count, Event
from engine.kernel.marks import Between, Id
from engine.kernel.reducing import Reducer
from engine.skirmish.odds import Odds
from engine.skirmish.state import NOWHERE, Battle, FigureId, Outcome, Token


class SkirmishEvent(Event):
    """A rulebook's own family starts with a copy of these `variants`."""

    __slots__ = ()

    variants: ClassVar[dict[str, Any]] = {}


@frozen
class Placed(SkirmishEvent):
    """A figure was set down, without crossing the ground between."""

    figure: FigureId
    at: Cell
    secret_of: Seat | None = None

    def seen_by(self, seat: Seat) -> Event | None:
        return self if self.secret_of in (None, seat) else None


@frozen
class Deployed(SkirmishEvent):
    """A side is content with where it stands."""

    seat: Seat


@frozen
class RoundBegun(SkirmishEvent):
    number: Count


@frozen
class Moved(SkirmishEvent):
    """`path` leaves out where it started. `how` tells a push, say, from a walk."""

    figure: FigureId
    path: Annotated[tuple[Cell, ...], Between(1, 200)]
    how: Id = "move"


@frozen
class Attacked(SkirmishEvent):
    """An attack was declared at these odds. `using` is the id of its weapon, power or rule."""

    figure: FigureId
    target: FigureId
    using: Id
    odds: Odds


@frozen
class Removed(SkirmishEvent):
    """A figure left the board. `by` has the credit, if anyone does."""

    figure: FigureId
    fate: Id
    by: FigureId = ""


@frozen
class TokenPlaced(SkirmishEvent):
    """A token was set down, or was dropped `by` its carrier."""

    token: Id
    sort: Id
    at: Cell
    by: FigureId = ""


@frozen
class TokenTaken(SkirmishEvent):
    """A figure now carries it."""

    token: Id
    figure: FigureId


@frozen
class TokenRemoved(SkirmishEvent):
    """It is out of play. `by` has the credit, if anyone does."""

    token: Id
    by: FigureId = ""


@frozen
class Ended(SkirmishEvent):
    winners: tuple[Seat, ...]
    reason: Id


REDUCER = Reducer[Battle[Any]]()


def on_board(battle: Battle[Any], cell: Cell) -> Cell:
    """Check that a cell is on the board, since a damaged save may name one that is not."""
    if cell not in battle.board:
        raise ValueError(f"{cell.x},{cell.y} is off the board")
    return cell


@REDUCER.to
def placed(battle: Battle[Any], event: Placed) -> Battle[Any]:
    hidden = event.secret_of is not None
    return battle.changed(event.figure, at=on_board(battle, event.at), hidden=hidden, fate="")


@REDUCER.to
def deployed(battle: Battle[Any], event: Deployed) -> Battle[Any]:
    return fast_evolve(battle, deployed=(*battle.deployed, event.seat))


@REDUCER.to
def round_begun(battle: Battle[Any], event: RoundBegun) -> Battle[Any]:
    return fast_evolve(battle, round=event.number)


@REDUCER.to
def moved(battle: Battle[Any], event: Moved) -> Battle[Any]:
    return battle.changed(event.figure, at=on_board(battle, event.path[-1]))


@REDUCER.to
def removed(battle: Battle[Any], event: Removed) -> Battle[Any]:
    return battle.changed(event.figure, at=NOWHERE, fate=event.fate)


@REDUCER.to
def token_placed(battle: Battle[Any], event: TokenPlaced) -> Battle[Any]:
    token = Token(event.token, event.sort, on_board(battle, event.at))
    return fast_evolve(battle, tokens={**battle.tokens, token.id: token})


@REDUCER.to
def token_taken(battle: Battle[Any], event: TokenTaken) -> Battle[Any]:
    carrier = battle.figures[event.figure]
    token = Token(event.token, battle.tokens[event.token].sort, carrier=carrier.id)
    return fast_evolve(battle, tokens={**battle.tokens, token.id: token})


@REDUCER.to
def token_removed(battle: Battle[Any], event: TokenRemoved) -> Battle[Any]:
    left = dict(battle.tokens)
    del left[event.token]
    return fast_evolve(battle, tokens=left)


@REDUCER.to
def ended(battle: Battle[Any], event: Ended) -> Battle[Any]:
    return fast_evolve(battle, outcome=Outcome(event.winners, event.reason))


@REDUCER.to
def conceded(battle: Battle[Any], event: Conceded) -> Battle[Any]:
    battle = fast_evolve(battle, conceded=(*battle.conceded, battle.seats[event.seat]))
    if len(left := battle.contenders) > 1:
        return battle
    return fast_evolve(battle, outcome=Outcome(tuple(left), "conceded"))
