"""The Keepsakes and Talents that figures have, and which of them gave an ability."""

from typing import Literal, NamedTuple

from engine.frontier.definitions.pieces import Piece
from engine.frontier.state import Battle, Figure


class Carried(NamedTuple):
    kind: Literal["keepsake", "talent"]
    id: str
    piece: Piece


def carried(battle: Battle, figure: Figure) -> list[Carried]:
    content, sheet = battle.content, figure.sheet
    return [
        *(Carried("talent", name, content.talent[name]) for name in sheet.talents),
        *(Carried("keepsake", name, content.keepsake[name]) for name in sheet.keepsakes),
    ]


def giver(battle: Battle, ability: str, owner: Figure | None = None) -> Carried | None:
    """The piece that gave an ability to its owner or, if none is named, to anyone."""
    figures = [owner] if owner else battle.figures.values()
    pieces = (each for figure in figures for each in carried(battle, figure))
    return next((each for each in pieces if ability in each.piece.abilities), None)
