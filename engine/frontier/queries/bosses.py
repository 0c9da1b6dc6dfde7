"""What keeps a figure from being Nixed, and the cells that a marked attack covers."""

from engine.board.cells import Area, Cell, area_of, cells, disc
from engine.board.templates import line_to_edge, wedge
from engine.frontier.definitions.bosses import Mark, rise_among
from engine.frontier.definitions.sheets import BossPhase
from engine.frontier.queries.conditions import hold
from engine.frontier.queries.interactions import readiness
from engine.frontier.queries.stats import abilities, has_trait
from engine.frontier.state import Battle, Figure, Held

_NEVER = 999
"""More Wounds than any one blow deals."""
_RING_WIDTH = 2


def phases(battle: Battle, figure: Figure) -> tuple[BossPhase, ...]:
    """A figure's phases. Those that a boss spawns share its sheet, but not these."""
    has_own = figure.sheet.part in ("loner", "quarry")
    return battle.content.hostile[figure.sheet.entry].phases if has_own else ()


def phase_now(battle: Battle, figure: Figure) -> BossPhase | None:
    begun = phases(battle, figure)[: battle.boss_phases.get(figure.sheet.entry, 0)]
    return begun[-1] if begun else None


def next_phase(battle: Battle, figure: Figure) -> BossPhase | None:
    ahead = phases(battle, figure)[battle.boss_phases.get(figure.sheet.entry, 0) :]
    return ahead[0] if ahead else None


def rising(battle: Battle, figure: Figure, foe: Figure | None = None) -> Held | None:
    """The ability by which a figure would rise if `foe` Nixed it now."""
    for held in () if figure.risen else abilities(battle, figure, "nixed"):
        can_rise = rise_among(held.ability.effects) and not readiness(battle, figure, held)
        if can_rise and hold(battle, held.ability.if_, figure, foe):
            return held
    return None


def fatal_wounds(battle: Battle, figure: Figure, foe: Figure | None = None) -> int:
    """How many Wounds one blow must deal for a figure to stay down."""
    lasts = next_phase(battle, figure) or rising(battle, figure, foe)
    return _NEVER if lasts or has_trait(battle, figure, "holds_on") else figure.health_left


def marked_area(battle: Battle, mark: Mark, marker: Figure | None, who: Figure) -> Area:
    """A line or a cone that nobody marks comes from the north."""
    board, area = battle.board, 0
    origin = marker.at if marker and marker.id != who.id else who.at.offset(0, -1)
    match mark.shape:
        case "disc" | "ring":
            area = _around(who, mark.size)
            if mark.shape == "ring":
                area &= ~_around(who, max(mark.size - _RING_WIDTH, 0))
        case "line":
            beyond = [cell for cell in line_to_edge(board, origin, who.at) if cell != origin]
            area = area_of(beyond[: mark.size])
        case "cone":
            area = wedge(board, origin, who.at, mark.size) if origin in board else who.area
        case "row" | "column":
            axis = Cell._fields.index("y" if mark.shape == "row" else "x")
            area = area_of(cell for cell in cells(board.all) if cell[axis] == who.at[axis])
    return area & board.all


def _around(figure: Figure, radius: int) -> Area:
    area = 0
    for cell in cells(figure.area):
        area |= disc(cell, radius)
    return area
