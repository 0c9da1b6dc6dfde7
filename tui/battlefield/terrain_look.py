"""How terrain is drawn: hazards and features as loud as a pack made them, and scenery quiet."""

from typing import Any

from attrs import fields

from engine.board.board import Board
from engine.board.cells import Cell
from engine.board.terrain import Passage, Terrain
from tui.toolkit import colours
from tui.toolkit.styles import Styles
from tui.toolkit.text import Span

_BLOCKS = frozenset("█▓▀▄▌▐■")
_LOOKS = ("name", "text", "glyph", "ascii", "colour", "background")
_UNDERFOOT = (Passage.OPEN, Passage.ROUGH)

# The most luminance that each part of the scenery may have. Figures have about 0.6.
_BACKGROUND = 0.025
_OPEN_GROUND = 0.1
_BLOCK = 0.15
"""Less than for other obstacles, because a block is nearly all ink."""
_OBSTACLE = 0.3


def terrain_span(board: Board[Any], cell: Cell, styles: Styles) -> Span:
    terrain, elevation = board.terrain(cell), board.elevation(cell)
    glyph = terrain.ascii if styles.ascii_only else terrain.glyph
    role = _role(terrain, glyph, styles)
    if not elevation or terrain.passage not in _UNDERFOOT:
        return Span(glyph, role, spoken="")
    raised = "raised" if elevation == 1 else "high"
    if _is_plain(terrain):
        return Span(f" {elevation}", f"scenery {raised}", spoken="")
    return Span(f"{sign_of(glyph)}{elevation}", f"{raised} {role}", spoken="")


def sign_of(glyph: str) -> str:
    """The one character that stands for a glyph which has to share its cell."""
    return glyph.strip()[:1] or " "


def _role(terrain: Terrain, glyph: str, styles: Styles) -> str:
    ink, paper = terrain.colour, terrain.background
    if terrain.is_hazard:
        paper = paper if paper and not colours.is_grey(paper) else colours.shade(ink)
        return f"strong {ink} on{paper}"
    if terrain.is_feature:
        return f"{ink} on{paper}" if paper else ink
    # Sixteen colours have no soft ones, so there the scenery is grey.
    role = "scenery " + colours.muted(ink, _brightest(terrain, glyph), grey=styles.is_basic)
    return f"{role} on{colours.muted(paper, _BACKGROUND, grey=True)}" if paper else role


def _brightest(terrain: Terrain, glyph: str) -> float:
    if _BLOCKS.issuperset(glyph):
        return _BLOCK
    return _OPEN_GROUND if _is_plain(terrain) else _OBSTACLE


def _is_plain(terrain: Terrain) -> bool:
    """Whether it is open ground that does nothing."""
    rules = (each for each in fields(type(terrain)) if each.name not in _LOOKS)
    return all(getattr(terrain, each.name) == each.default for each in rules)
