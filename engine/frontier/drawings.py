"""Faults in hand-drawn maps."""

from collections.abc import Iterator

from engine.board.board import Board, Layout
from engine.board.cells import Area, Cell, cells, first
from engine.board.mapgen import SIDE, misdrawn_rows
from engine.frontier import maps
from engine.frontier.definitions import bounds, world
from engine.frontier.definitions.content import Content
from engine.frontier.queries import space
from engine.kernel.marks import Path, Problem

_BARE = world.Ground(name="Bare Ground", glyph=". ", ascii=". ", colour="#ffffff")
"""Stands in for the ground of whichever Setting is drawn."""


def misdrawn(content: Content) -> Iterator[Problem]:
    for path, stage, own in _drawn_stages(content):
        width, height = stage.bounds.width, stage.bounds.height
        least = world.SHORTEST_SIDE
        if not (own.rows and least <= width <= SIDE and least <= height <= SIDE):
            drawn = f"{width}x{height}" if own.rows else "empty"
            message = f"a map is from {least}x{least} to {SIDE}x{SIDE}, and this is {drawn}"
            yield Problem((*path, "drawing", "rows"), message)
            continue
        for where, rows in _maps(path, own):
            yield from misdrawn_rows(where, rows, own.legend, width, height)
        for key, given, size in (("width", stage.width, width), ("height", stage.height, height)):
            if given not in (None, size):
                yield Problem((*path, key), f"the drawing's {key} is {size}; leave this out")
        if "." in own.legend:
            message = '"." is always the bare ground of the Setting; use another symbol'
            yield Problem((*path, "drawing", "legend", "."), message)


def walled_off(content: Content) -> Iterator[Problem]:
    """What a Stage's drawing keeps the Pioneers from. The content must be otherwise sound."""
    for path, stage, own in _drawn_stages(content):
        room = bounds.camp_room(content.adventure[str(path[1])])
        for where, rows in _maps(path, own):
            for flipped, piece in enumerate(own.mirrorings(rows)):
                faults = list(_barriers(_board(content, stage, piece), stage, room))
                for y, fault in faults:
                    if flipped:
                        yield Problem(where, f"once this map is mirrored, {fault}")
                    else:
                        yield Problem((*where, y), fault)
                if faults:
                    break


def _maps(path: Path, own: world.StageDrawing) -> Iterator[tuple[Path, tuple[str, ...]]]:
    yield (*path, "drawing", "rows"), own.rows
    for place, rows in enumerate(own.alternatives):
        yield (*path, "drawing", "alternatives", place), rows


def _board(content: Content, stage: world.Stage, drawn: world.SetPiece) -> Board[world.Ground]:
    width, height = stage.bounds.width, stage.bounds.height
    layout = Layout({".": ""}, ("." * width,) * height, ("0" * width,) * height)
    for piece in (drawn, *stage.set_pieces):
        layout = maps.stamped(layout, piece)
    return Board(layout, {**content.terrain, "": _BARE})


def _barriers(
    board: Board[world.Ground], stage: world.Stage, needed: int
) -> Iterator[tuple[int, str]]:
    """Each fault of one map, with its row."""
    if (room := (board.ground & stage.camp.area).bit_count()) < needed:
        camp = f"the camp that starts in the row at y = {stage.camp.y}"
        yield stage.camp.y, f"{camp} has {room} cells to stand on, and two Posses need {needed}"
        return
    within_reach = maps.walkable(board, stage.camp.area)
    for what, at, area in _objectives(board, stage):
        if not area & within_reach:
            yield at.y, f"{what} at x = {at.x} in the row at y = {at.y} is walled off from the camp"


def _drawn_stages(content: Content) -> Iterator[tuple[Path, world.Stage, world.StageDrawing]]:
    for name, adventure in content.adventure.items():
        for place, stage in enumerate(adventure.stages):
            if stage.drawing:
                yield ("adventure", name, "stages", place), stage, stage.drawing


def _objectives(board: Board[world.Ground], stage: world.Stage) -> Iterator[tuple[str, Cell, Area]]:
    """What must be reached: its name, where it is, and the cells from which it is in hand."""
    handled = (world.Activate, world.Destroy, world.Deliver)
    wanted = {goal.prop for goal in stage.every_goal if isinstance(goal, handled)}
    for cell in cells(board.where(lambda ground: ground.prop in wanted)):
        yield f"the {board.terrain(cell).name}", cell, space.contact_area(board, cell, 1)
    zones = [("a placement's zone", each.zone.area) for each in stage.placements]
    zones += [(f"the zone of {each.name}", each.zone.area) for each in stage.quarry]
    zones += [("the company's zone", each.zone.area) for each in stage.company]
    for goal in stage.every_goal:
        if isinstance(goal, world.Zoned):
            edge = board.edge if isinstance(goal, world.Exit) else board.all
            zones.append((f'the zone of "{goal.text}"', goal.zone.area & edge))
    for what, area in zones:
        yield what, first(area), area
