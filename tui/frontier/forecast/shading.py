"""The ground that a Pioneer can reach, shaded by the danger of ending the turn there."""

from collections.abc import Callable, Iterator, Sequence

from engine.board.cells import Area, bit, cells
from engine.frontier.decisions.repertoire import Repertoire
from engine.frontier.forecast.dangers import Danger
from engine.kernel.decisions import Answer
from tui.frontier.routes import Routes
from tui.presenting.battle import Layer
from tui.presenting.forecast import Drawing
from tui.toolkit.text import Span, line

_SOME, _LIKELY, _DEADLY = 0.1, 0.4, 0.25
_BANDS = (
    ("watched", "watched", "wound 10%+"),
    ("danger", "warned", "wound 40%+"),
    ("flash", "danger", "Nix 25%+"),
)
"""The role, the glyph and the meaning of each band, from the least danger up."""
_CELLS_A_STEP = 3


def shading(
    repertoire: Repertoire, danger_after: Callable[[Sequence[Answer]], Danger]
) -> Iterator[Drawing]:
    """The drawing changes once for each Move of range, so that the board is painted seldom."""
    routes, name = Routes(repertoire), repertoire.figure.sheet.name
    pending = line(Span(f"Working out the danger to {name}…", "dim"))
    drawing, areas = Drawing((), [pending]), [0 for _ in _BANDS]
    yield drawing
    for moves in range(routes.moves + 1):
        for count, cell in enumerate(cells(routes.ring(moves)), 1):
            answers = [hop.answer for hop in routes.hops(cell) or ()]
            if (band := _band(danger_after(answers))) is not None:
                areas[band] |= bit(cell)
            if count % _CELLS_A_STEP == 0:
                yield drawing
        drawing = Drawing(_layers(areas), [pending])
    meanings = [meaning for _, _, meaning in _BANDS]
    yield Drawing(drawing.layers, [line(f"Rough danger to {name}:")], meanings)


def _band(danger: Danger) -> int | None:
    reached = (danger.hurt >= _SOME, danger.hurt >= _LIKELY, danger.out >= _DEADLY)
    return max((band for band, is_so in enumerate(reached) if is_so), default=None)


def _layers(areas: Sequence[Area]) -> list[Layer]:
    return [Layer(area, role, glyph) for area, (role, glyph, _) in zip(areas, _BANDS, strict=True)]
