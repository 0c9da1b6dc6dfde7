"""A town's street: a front for each of its sections, with a sign on it."""

from collections.abc import Sequence
from typing import NamedTuple

from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

Front = tuple[str, ...]
"""A building, north first. `{}` is where its sign hangs, and `@` is its door."""

STORE: Front = (
    r"               ",
    r"    _.---._    ",
    r" __/ GOODS \__ ",
    r"|{}|",
    r"|\/\/\/^\/\/\/|",
    r"|[::] |@| [::]|",
)
PAWNSHOP: Front = (
    r"               ",
    r"          o-o  ",
    r" __________o__ ",
    r"|{}|",
    r"|-------------|",
    r"|[##] |@| [##]|",
)
HOTEL: Front = (
    r"  ___________  ",
    r" | * HOTEL * | ",
    r"_|_[]_[_]_[]_|_",
    r"|{}|",
    r"|||||||||||||||",
    r"|[__] )@( [__]|",
)
SURGERY: Front = (
    r"          ( )  ",
    r"   _______||   ",
    r" _/    +    \_ ",
    r"|{}|",
    r"|_____________|",
    r"| [+] |@| [+] |",
)
TENTS: Front = (
    r"               ",
    r"               ",
    r"  ___________  ",
    r"|{}|",
    r"  /\    |    ) ",
    r" /||\  @|   ,^,",
)
_SIGN = 13


class Shop(NamedTuple):
    front: Front
    sign: Line
    visited: bool


def street(shops: Sequence[Shop], width: int) -> list[Line]:
    """Draw the fronts side by side, with the Posse in the door of the one that it is visiting."""
    plot = width // len(shops)
    fronts = [[text.centred(_storey(row, shop), plot) for row in shop.front] for shop in shops]
    return [*(line(*parts) for parts in zip(*fronts, strict=True)), boardwalk(width)]


def signposts(shops: Sequence[Shop], width: int) -> Line:
    """The signs alone, each where its front would stand."""
    return line(*(text.centred(shop.sign, width // len(shops)) for shop in shops))


def boardwalk(width: int) -> Line:
    return line(Span("═" * width, "road"))


def _storey(row: str, shop: Shop) -> Line:
    role = "moxie" if shop.visited else "dim"
    door = Span("@", "pioneer") if shop.visited else Span(" ")
    mark, filling = ("{}", text.centred(shop.sign, _SIGN)) if "{}" in row else ("@", line(door))
    left, found, right = row.partition(mark)
    return line(Span(left, role), filling if found else "", Span(right, role))
