"""Who can see what (Line of Sight, Cover, Area Terrain). Figures never block a look."""

from typing import Literal

from engine.board import sight
from engine.board.board import remembered
from engine.board.cells import Area, Cell, bit, cells, disc, distance, grow, holds, union
from engine.board.lines import crossed
from engine.board.terrain import Cover
from engine.heroes.queries import ground
from engine.heroes.queries.ground import Ground
from engine.heroes.state import Battle, Figure

DIM = 12
"""How far anyone sees at night, or in a storm."""
IN_THICKET = 6
SPOTTING = 6
_BOUNDLESS = 99


@remembered
def _clear(board: Ground, a: Cell, b: Cell) -> bool:
    if sight.is_blocked(board, a, b) or _tucked(board, "indoors", a, b):
        return False
    if not (thicket := ground.having(board, "thicket")):
        return True
    if holds(ground.patch_at(board, "thicket", a), b):
        return distance(a, b) <= IN_THICKET
    # Whoever is at the edge looks out past the trees beside it.
    ends = (bit(a) | bit(b)) & thicket
    return not (crossed(a, b) & thicket & ~grow(ends) or _tucked(board, "thicket", a, b))


def _tucked(board: Ground, feature: Literal["indoors", "thicket"], a: Cell, b: Cell) -> bool:
    """Whether one is deep in a room or a wood, and the other outside it."""
    for inner, outer in ((a, b), (b, a)):
        patch = ground.patch_at(board, feature, inner)
        if (
            patch
            and not holds(grow(patch), outer)
            and not grow(bit(inner)) & ground.low(board) & ~patch
        ):
            return True
    return False


@remembered
def template(board: Ground, centre: Cell, radius: int) -> Area:
    """A round template. Walls shield what is behind them."""
    near = cells(disc(centre, radius) & board.all)
    return sum(bit(cell) for cell in near if not sight.is_blocked(board, centre, cell))


def smoke(battle: Battle) -> Area:
    return union(template(battle.board, centre, radius) for centre, radius in battle.smoke)


def is_clear(battle: Battle, a: Cell, b: Cell) -> bool:
    """Whether terrain and smoke leave a line between two cells."""
    if battle.smoke and distance(a, b) > 1 and smoke(battle) & (crossed(a, b) | bit(a) | bit(b)):
        return False
    return _clear(battle.board, a, b) if a < b else _clear(battle.board, b, a)


def limit(battle: Battle, figure: Figure) -> int:
    if battle.storm:
        return DIM
    return DIM + figure.kit.total("night_sight") if "night" in battle.setup.optional else _BOUNDLESS


def sees(battle: Battle, figure: Figure, cell: Cell) -> bool:
    return distance(figure.at, cell) <= limit(battle, figure) and is_clear(battle, figure.at, cell)


def why_unfound(figure: Figure, target: Figure) -> str | None:
    """Why an enemy cannot be picked out, even with a clear line to it."""
    if "buried" in target.marks:
        return "It is underground."
    if "hiding" in target.marks:
        spotting = SPOTTING + figure.kit.total("spotting")
        if distance(figure.at, target.at) > spotting:
            return f"It is hiding, and can only be spotted from within {spotting}."
    return None


def why_unseen(battle: Battle, figure: Figure, target: Figure) -> str | None:
    if distance(figure.at, target.at) > (most := limit(battle, figure)):
        return f"It can see only {most} cells in this murk."
    if not is_clear(battle, figure.at, target.at):
        return "No line of sight."
    return why_unfound(figure, target)


@remembered
def terrain_cover(board: Ground, origin: Cell, at: Cell) -> Cover:
    if not holds(ground.sheltered(board), at):
        return "none"
    behind, within = sight.cover(board, origin, at), board.terrain(at)
    return within.cover if within.thicket and behind == "none" else behind


def cover(battle: Battle, origin: Cell, target: Figure) -> Cover:
    for each in battle.present:
        shields = "shielding" in each.marks and distance(each.at, target.at) <= 1
        if shields and distance(each.at, origin) > 1:
            return "heavy"
    return terrain_cover(battle.board, origin, target.at)
