"""The frames of a shot, a hit and a fall. Each changes few cells, for the sake of a slow line."""

from collections.abc import Iterator, Sequence
from math import ceil

from engine.board.cells import Area, Cell, bit
from tui.presenting.battle import Frame, Layer

STEP, TRACER, BLINK, SHOT, RESULT = 0.2, 0.25, 0.45, 1.2, 1.6
"""In beats."""
_TRACER_FRAMES = 4
_TWO_DIGITS, _MOST_SHOWN = 10, 99


def over(area: Area, role: str, glyph: str) -> Layer:
    return Layer(area, role, glyph, covers=True)


def tracer(
    state: object, shooter: Area, path: Sequence[Cell], target: Area, focus: Cell
) -> Iterator[Frame]:
    marks = [Layer(shooter, "selected"), Layer(target, "at_risk")]
    stride = max(1, ceil(len(path) / _TRACER_FRAMES))
    for cell in (each for each in path[stride // 2 :: stride] if each.x >= 0):
        yield Frame(state, focus, TRACER, [*marks, over(bit(cell), "fire", "tracer")])
    if not path:
        yield Frame(state, focus, BLINK, marks)


def hit(state: object, area: Area, focus: Cell, amount: int) -> Iterator[Frame]:
    """A flash, and then the health that was lost, if any was."""
    flash = Layer(area, "flash")
    yield Frame(state, focus, TRACER if amount else BLINK, [flash])
    if amount:
        number = f"-{amount}" if amount < _TWO_DIGITS else str(min(amount, _MOST_SHOWN))
        yield Frame(state, focus, SHOT, [flash, Layer(bit(focus), "flash strong", label=number)])


def fall(state: object, area: Area, focus: Cell) -> Iterator[Frame]:
    for glyph in ("falling", "fallen"):
        yield Frame(state, focus, BLINK, [over(area, "bad", glyph)])
