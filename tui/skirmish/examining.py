"""What is under the cursor, and the legend."""

from collections.abc import Iterator, Sequence
from typing import Any

from engine.board.cells import Cell, cells
from engine.kernel.decisions import NOBODY
from engine.skirmish.state import Battle
from tui.battlefield.terrain_look import terrain_span
from tui.skirmish import briefing, threats, words
from tui.skirmish.view import SkirmishView
from tui.toolkit import text
from tui.toolkit.styles import Styles
from tui.toolkit.text import Line, Span, line


def ground(view: SkirmishView[Any], battle: Battle[Any], cell: Cell) -> Line:
    level = battle.board.elevation(cell)
    facts = [battle.board.terrain(cell).name, view.ground(battle, cell)]
    return text.joined([*facts, f"height {level}" if level else ""], ", ")


def _marks(view: SkirmishView[Any], battle: Battle[Any], cell: Cell) -> list[Line]:
    marks = (each for each in view.marks(battle) if each.at == cell)
    return [text.joined([Span(each.name, "strong"), each.about], ": ") for each in marks]


def heading(view: SkirmishView[Any], battle: Battle[Any], figure: Any) -> Line:
    return line(words.name(battle, figure.id), " ", view.condition(battle, figure))


def glance(view: SkirmishView[Any], battle: Battle[Any], cell: Cell) -> Sequence[Line]:
    if (figure := battle.figure_at(cell)) is None:
        return [*_marks(view, battle, cell), ground(view, battle, cell)]
    first = next(iter(view.sheet(battle, figure)))
    return [heading(view, battle, figure), first, *_marks(view, battle, cell)]


def examine(
    view: SkirmishView[Any], battle: Battle[Any], cell: Cell, picked: str
) -> Iterator[Line]:
    if figure := battle.figure_at(cell):
        yield text.joined([heading(view, battle, figure), words.side(battle, figure.seat)])
        yield from (*view.sheet(battle, figure), ())
    yield from _marks(view, battle, cell)
    yield text.joined([ground(view, battle, cell), battle.board.terrain(cell).text], ". ")
    if (own := battle.figures.get(picked)) and own.on_board and own.at != cell:
        yield line(f"{view.rulebook.grid.distance(own.at, cell)} from ", words.name(battle, picked))


def legend(view: SkirmishView[Any], battle: Battle[Any], styles: Styles) -> Iterator[Line]:
    board = battle.board
    for seat in dict.fromkeys(each.seat for each in battle.figures.values()):
        first = Span(battle.force(seat)[0].id, words.side_role(seat))
        yield line("  ", first, "  ", words.side_name(battle, seat))
    for mark in {each.name: each for each in view.marks(battle)}.values():
        yield line("  ", Span(mark.glyph, mark.role), "  ", mark.name)
    kinds = {(board.terrain_id(cell), board.elevation(cell)): cell for cell in cells(board.all)}
    for _, cell in sorted(kinds.items()):
        yield line("  ", terrain_span(board, cell, styles), "  ", ground(view, battle, cell))
    shades = {
        threats.STRIKES: "an enemy can strike here next, moving first if need be",
        threats.MOVES: "an enemy can move here next",
        threats.WATCHED: view.peril_name,
    }
    for layer, meaning in shades.items():
        if meaning:
            yield line("  ", Span(styles.theme.glyphs[layer.glyph], layer.role), "  ", meaning)
    yield ()
    yield from briefing.briefing(view, battle, NOBODY)
