"""What an event means to someone watching, in terms that every rulebook shares.

The battle screen paces its animation, shortens its log and sums up a turn from these alone.
"""

from collections.abc import Sequence

from attrs import frozen

from engine.board.cells import Area, Cell
from tui.toolkit.text import Line, Span


@frozen
class Walk:
    """A plain move by one of the computer's figures."""

    figure: str
    path: Sequence[Cell]
    group: Span
    """The name of those whose moves can share a line of the log."""
    closes_in: bool


@frozen
class Attack:
    attacker: str
    target: str
    attacker_name: Span
    target_name: Span


@frozen
class Harm:
    """A figure lost an `amount` of health, or was left in some `condition`."""

    figure: str
    name: Span
    is_players: bool
    amount: int = 0
    condition: str = ""
    by: Span | None = None
    """Who or what did it, if the event says."""
    fell_on: Area = 0
    """Where it stood, if this took it off the board."""
    is_indirect: bool = False
    """Whether it is known to come from something other than an attack."""


@frozen
class Recovery:
    """An enemy that matters, such as a boss, got back an `amount` of health."""

    name: Span
    amount: int


@frozen
class Arrival:
    figure: str
    group: Span


@frozen
class Speech:
    """Something said aloud, with who said it."""

    line: Line


@frozen
class Change:
    """Anything else that later moves may depend on, such as a new round or an opened door."""

    is_new_board: bool = False


Happening = Walk | Attack | Harm | Recovery | Arrival | Speech | Change | None


def comes_before_later_moves(happening: Happening) -> bool:
    """Whether no later move may be shown or told ahead of this."""
    fell = isinstance(happening, Harm) and bool(happening.fell_on)
    return fell or isinstance(happening, Arrival | Change)
