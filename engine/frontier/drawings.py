"""Faults in hand-drawn maps."""

from collections.abc import Iterator

from engine.board.board import Board, Layout
from engine.board.cells import Area, Cell, cells, first
from engine.board.mapgen import SIDE, misdrawn_rows
from engine.frontier import maps
from engine.frontier.definitions import world
from engine.frontier.definitions.content import Content
from engine.frontier.queries import space
from engine.kernel.marks import Path, Problem

_BARE = world.Ground(name="Bare Ground", glyph=". ", ascii=". ", colour="#ffffff")
"""Stands in for the ground of whichever Setting is drawn."""
_ROOM_FOR_TWO_POSSES = 24


def misdrawn(content: Content) -> Iterator[Problem]:
    for path, _, own in _drawn_stages(content):
        yield from misdrawn_rows((*path, "drawing", "rows"), own.rows, own.legend)
        if "." in own.legend:
            message = '"." is always the bare ground of the Setting; use another symbol'
            yield Problem((*path, "drawing", "legend", "."), message)


def walled_off(content: Content) -> Iterator[Problem]:
    """What a Stage's drawing keeps the Pioneers from. The content must be otherwise sound."""
    for path, stage, own in _drawn_stages(content):
        layout = Layout({".": ""}, ("." * SIDE,) * SIDE, ("0" * SIDE,) * SIDE)
        for piece in (own.piece, *stage.set_pieces):
            layout = maps.stamped(layout, piece)
        board = Board(layout, {**content.terrain, "": _BARE})
        rows = (*path, "drawing", "rows")
        if (room := (board.ground & stage.camp.area).bit_count()) < _ROOM_FOR_TWO_POSSES:
            message = (
                f"the camp that starts in the row at y = {stage.camp.y} has {room} cells to stand"
                f" on, and two Posses need {_ROOM_FOR_TWO_POSSES}"
            )
            yield Problem((*rows, stage.camp.y), message)
            continue
        within_reach = maps.walkable(board, stage.camp.area)
        for what, at, area in _objectives(board, stage):
            if not area & within_reach:
                message = (
                    f"{what} at x = {at.x} in the row at y = {at.y} is walled off from the camp"
                )
                yield Problem((*rows, at.y), message)


def _drawn_stages(content: Content) -> Iterator[tuple[Path, world.Stage, world.StageDrawing]]:
    for name, adventure in content.adventure.items():
        for place, stage in enumerate(adventure.stages):
            if stage.drawing:
                yield ("adventure", name, "stages", place), stage, stage.drawing


def _objectives(board: Board[world.Ground], stage: world.Stage) -> Iterator[tuple[str, Cell, Area]]:
    """What must be reached: its name, where it is, and the cells from which it is in hand."""
    handled = (world.Activate, world.Destroy, world.Deliver)
    wanted = {goal.prop for goal in stage.goals if isinstance(goal, handled)}
    for cell in cells(board.where(lambda ground: ground.prop in wanted)):
        yield f"the {board.terrain(cell).name}", cell, space.contact_area(board, cell, 1)
    zones = [("a placement's zone", each.zone.area) for each in stage.placements]
    zones += [(f"the zone of {each.name}", each.zone.area) for each in stage.quarry]
    zones += [("the company's zone", each.zone.area) for each in stage.company]
    for goal in stage.goals:
        if isinstance(goal, world.Zoned):
            edge = board.edge if isinstance(goal, world.Exit) else board.all
            zones.append((f'the zone of "{goal.text}"', goal.zone.area & edge))
    for what, area in zones:
        yield what, first(area), area
