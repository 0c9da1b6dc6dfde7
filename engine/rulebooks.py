"""The rulebooks that Posse can play. Each is imported only when it is chosen."""

from importlib import import_module
from typing import Any, NamedTuple

from engine.kernel.decisions import RefusedError
from engine.kernel.rulebook import Rulebook
from engine.kernel.spelling import unknown


class Cover(NamedTuple):
    """What can be said of a rulebook without loading it."""

    name: str
    book: str
    """The title of the book that its rules are adapted from."""
    motto: str


COVERS = {
    "frontier": Cover(
        "Frontier",
        "How the Galaxy Was Won",
        "Four riders, three lands, and a frontier that objects.",
    ),
    "hexwar": Cover("Hexwar", "Galactic War", "Battle Groups, a board of hexes, and no quarter."),
    "weirdos": Cover(
        "Weirdos", "Space Weirdos", "Two warbands, a crowded board, and dice of every shape."
    ),
    "salvage": Cover("Salvage", "Stargrave", "Ten hands, five prizes, and somebody else's ten."),
    "heroes": Cover(
        "Heroes",
        "Fistful of Lead: Galactic Heroes",
        "Five to a crew, a hand of cards, and an Ace up somebody's sleeve.",
    ),
}
IDS = tuple(COVERS)
DEFAULT = IDS[0]


def check(name: str) -> None:
    if name not in IDS:
        raise RefusedError(unknown("rulebook", name, IDS))


def load(name: str) -> Rulebook[Any]:
    check(name)
    rulebook: Rulebook[Any] = import_module(f"engine.{name}.rulebook").RULEBOOK
    return rulebook
