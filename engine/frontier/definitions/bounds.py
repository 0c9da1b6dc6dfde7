"""What does not fit on a Stage's board."""

from collections.abc import Iterator

from engine.board.cells import Zone, area_of
from engine.board.features import WHOLE
from engine.frontier.definitions import world
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.sheets import POSSE_SIZE
from engine.frontier.definitions.teaching import Lesson
from engine.kernel.marks import Path, Problem
from engine.kernel.walking import parts

_ROOM_FOR_TWO_POSSES = 24


def camp_room(whole: world.Adventure | Lesson) -> int:
    """The cells that a camp needs, for two players' Pioneers and their familiars."""
    if isinstance(whole, Lesson):
        return _ROOM_FOR_TWO_POSSES
    pioneers = max(whole.riders, 2 * whole.riders_for(2))
    return _ROOM_FOR_TWO_POSSES * pioneers // (2 * POSSE_SIZE)


def problems(path: Path, adventure: world.Adventure, content: Content) -> Iterator[Problem]:
    """The zones and set pieces that would fit the largest board, but not their own Stage's."""
    for place, stage in enumerate(adventure.stages):
        board, here = stage.bounds, (*path, "stages", place)
        beyond = WHOLE & ~board.area
        fault = f"runs off the {board.width}x{board.height} board"
        for inner, value in parts(stage):
            if isinstance(value, Zone) and value.area & beyond:
                yield Problem((*here, *inner), f"this zone {fault}")
            elif isinstance(value, world.SetPiece) and area_of(value.marks()) & beyond:
                yield Problem((*here, *inner, "rows"), f"this {fault}")
        for number, name in enumerate(stage.abilities):
            zones = (each for _, each in parts(content.ability[name]) if isinstance(each, Zone))
            if any(zone.area & beyond for zone in zones):
                yield Problem((*here, "abilities", number), f'a zone of "{name}" {fault}')
