"""The size of the board, and where each side starts."""

from collections.abc import Sequence

from engine.board.cells import (
    LARGEST_SIDE,
    Area,
    Cell,
    Zone,
    area_of,
    block,
    disc,
    first,
    grow,
    nearest,
    union,
)
from engine.heroes.definitions.scenarios import Capturing, Delivering, Demolishing, Goal, Scenario
from engine.heroes.queries import ground
from engine.heroes.state import Battle
from engine.kernel.decisions import Seat
from engine.skirmish.maps import Plot, strip, walkable

DEPTH = 6
CROWDED = 5
"""So many sides get the largest board."""
_ENTRIES = ((1, 2), (1, 0), (0, 1), (2, 1), (0, 0), (2, 2), (2, 0), (0, 2))
"""In halves of the board: the middle of each edge, and then the corners."""


def size(scenario: Scenario, sides: int) -> tuple[int, int]:
    crowded = sides >= CROWDED and not scenario.parts
    return (LARGEST_SIDE, LARGEST_SIDE) if crowded else (scenario.width, scenario.height)


def entry(width: int, height: int, seat: Seat) -> Cell:
    x, y = _ENTRIES[seat]
    return Cell(min(x * width // 2, width - 1), min(y * height // 2, height - 1))


def places(goal: Goal) -> Sequence[Zone]:
    match goal:
        case Delivering():
            return goal.to
        case Demolishing():
            return [goal.at]
        case Capturing():
            return [goal.zone]
    return ()


def plot(scenario: Scenario, sides: int) -> Plot:
    width, height = size(scenario, sides)
    parts = scenario.parts.values()
    spots = [zone.centre for part in parts for zone in part.zones]
    spots += [zone.centre for prop in scenario.props.values() for zone in prop.among]
    spots += [zone.centre for zone in scenario.pads]
    spots += [zone.centre for part in parts for goal in part.goals for zone in places(goal)]
    spots += [] if parts else [entry(width, height, seat) for seat in range(sides)]
    clear = grow(area_of(spots) | union(each.zone.area for each in scenario.fixtures))
    return Plot(width, height, clear & block(width, height))


def deployment(battle: Battle, seat: Seat) -> Area:
    board, sides = battle.board, len(battle.seats)
    if part := battle.part(seat):
        area = union(zone.area for zone in part.zones)
    elif sides == 2:
        area = strip(board.width, board.height, "north" if seat else "south", DEPTH)
    else:
        area = disc(entry(board.width, board.height, seat), DEPTH)
    start = nearest(battle.site.ground, first(plot(battle.scenario, sides).keep_clear))
    area &= walkable(battle.site, start) & board.ground if start else 0
    return area & ~ground.water(board, "deep") & ~ground.having(board, "opened")


def posts(battle: Battle, seat: Seat) -> list[Cell]:
    """What a side is first set down around: whatever it must defend, or else its front."""
    board = battle.board
    middle = Cell(board.width // 2, board.height // 2)
    if (part := battle.part(seat)) is None:
        return [nearest(disc(entry(board.width, board.height, seat), DEPTH - 2), middle) or middle]
    rivals = (each for each in battle.scenario.parts.values() if each is not part)
    wanted = [zone.centre for each in rivals for goal in each.goals for zone in places(goal)]
    own = [cell for cell in wanted if any(zone.area & area_of([cell]) for zone in part.zones)]
    return own or [nearest(zone.area, middle) or middle for zone in part.zones]
