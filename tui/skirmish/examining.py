"""What is under the cursor."""

from collections.abc import Container, Iterator, Sequence
from typing import Any

from engine.board.cells import Cell, holds
from engine.skirmish.state import Battle
from tui.skirmish import words
from tui.skirmish.view import Region, SkirmishView
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line


def ground(view: SkirmishView[Any], battle: Battle[Any], cell: Cell) -> Line:
    level = battle.board.elevation(cell)
    facts = [battle.board.terrain(cell).name, view.ground(battle, cell)]
    return text.joined([*facts, f"height {level}" if level else ""], ", ")


def region_name(battle: Battle[Any], region: Region) -> Line:
    sides = text.joined((words.side(battle, seat) for seat in region.seats), " and ")
    return text.joined([Span(region.name, "strong"), sides], " for ")


def _marks(view: SkirmishView[Any], battle: Battle[Any], cell: Cell) -> Iterator[Line]:
    """What lies in a cell, and the regions that it is part of."""
    for mark in view.marks(battle):
        if mark.at == cell:
            about = text.joined([mark.state, mark.about], " ")
            yield text.joined([Span(mark.name, "strong"), about], ": ")
    for region in view.regions(battle):
        if holds(region.area, cell):
            yield text.joined([region_name(battle, region), region.about], ": ")


def place(view: SkirmishView[Any], battle: Battle[Any], cell: Cell) -> Line:
    """A cell's terrain, and the names of its regions."""
    inside = (region_name(battle, each) for each in view.regions(battle) if holds(each.area, cell))
    return text.joined([ground(view, battle, cell), *inside])


def heading(view: SkirmishView[Any], battle: Battle[Any], figure: Any) -> Line:
    facts = view.calling(battle, figure), view.arms(battle, figure)
    who = text.joined([words.name(battle, figure.id), *facts], ", ")
    return text.joined([who, view.condition(battle, figure)])


def glance(view: SkirmishView[Any], battle: Battle[Any], cell: Cell) -> Sequence[Line]:
    if (figure := battle.figure_at(cell)) is None:
        return [*_marks(view, battle, cell), ground(view, battle, cell)]
    first = next(iter(view.sheet(battle, figure)))
    return [heading(view, battle, figure), first, *_marks(view, battle, cell)]


def terms(view: SkirmishView[Any], wanted: Container[str]) -> Iterator[Line]:
    for term, meaning in view.terms.items():
        if term in wanted:
            yield line("  ", Span(term, "strong"), f": {meaning}")


def examine(
    view: SkirmishView[Any], battle: Battle[Any], cell: Cell, picked: str
) -> Iterator[Line]:
    if figure := battle.figure_at(cell):
        yield text.joined([heading(view, battle, figure), words.side(battle, figure.seat)])
        sheet = list(view.sheet(battle, figure))
        shown = text.plain(line(view.condition(battle, figure), " ", sheet[0]))
        used = shown.replace(",", " ").split()
        yield from (*sheet, ())
        if explained := list(terms(view, used)):
            yield from (*explained, ())
    yield from _marks(view, battle, cell)
    yield text.joined([ground(view, battle, cell), battle.board.terrain(cell).text], ". ")
    if (own := battle.figures.get(picked)) and own.on_board and own.at != cell:
        yield line(f"{view.rulebook.grid.distance(own.at, cell)} from ", words.name(battle, picked))
