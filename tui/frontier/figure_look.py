"""What stands for a figure on the board: its badge, and the drawing that its pack gave it."""

from engine.board.figure_drawing import FigureDrawing
from engine.frontier.state import Battle, Figure, Side
from engine.kernel.marks import is_narrow


def badge(battle: Battle, figure: Figure) -> str:
    """Two characters: for a Deputy, the number key and the Discipline's mark; otherwise the id.

    The number comes first, unlike a Hostile's, and the second Posse's marks are small letters.
    """
    if figure.side is not Side.PIONEER or figure.is_familiar or not figure.sheet.entry:
        return figure.id
    deputy = battle.content.deputy[figure.sheet.entry]
    initial = deputy.mark or deputy.name[0]
    mark = initial.lower() if figure.sheet.seat else initial.upper()
    fits = len(mark) == 1 and mark.isalpha() and is_narrow(mark)
    return figure.id[1:] + mark if fits else figure.id


def drawing(battle: Battle, figure: Figure) -> FigureDrawing | None:
    """A figure's drawing, if it has one of its own size."""
    sheet, drawings = figure.sheet, []
    if sheet.part == "quarry":
        drawings += [each.drawing for each in battle.stage.quarry if each.name == sheet.name]
    if figure.side is Side.HOSTILE:
        drawings.append(battle.hostile_sheet(figure).drawing)
    elif figure.is_familiar:
        drawings.append(battle.content.familiar[sheet.entry].drawing)
    return next((each for each in drawings if each and each.size == sheet.size), None)
