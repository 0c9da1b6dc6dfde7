"""A battle's figures, made from its warbands."""

from engine.board.board import Board
from engine.skirmish.state import figure_id
from engine.weirdos import warbands
from engine.weirdos.definitions.content import Content
from engine.weirdos.state import SCALES, Battle, Figure, Kit, Setup


def start(content: Content, setup: Setup) -> Battle:
    if setup.size not in SCALES:
        raise ValueError(f"there is no game of {setup.size} points")
    figures = (
        Figure(
            id=figure_id(seat, place),
            seat=seat,
            owner=seat,
            name=weirdo.name,
            weirdo=weirdo,
            kit=Kit(warbands.abilities(content, warband, weirdo, leader=not place)),
            cost=warbands.cost_of(content, warband, weirdo),
            leader=not place,
        )
        for seat, warband in enumerate(setup.forces)
        for place, weirdo in enumerate(warbands.roster(warband))
    )
    board = Board(setup.layout, content.terrain)
    return Battle(content=content, setup=setup, board=board, figures={f.id: f for f in figures})
