"""Marked reinforcements in words."""

from collections.abc import Iterator

from engine.board.cells import Cell, holds
from engine.frontier.queries import arrivals
from engine.frontier.state import Battle
from tui.frontier import words
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line


def panel_rows(battle: Battle, width: int) -> list[Line]:
    if not battle.arrivals:
        return []
    row = line(Span("Next Round: ", "warning"), words.ids(battle, list(battle.arrivals)))
    return list(text.wrap(row, width))


def marked_at(battle: Battle, cell: Cell) -> Iterator[Line]:
    for hostile in battle.arrivals:
        if holds(arrivals.landing(battle, hostile), cell):
            news = Span(" arrives here next Round, unless a figure is in the way.", "warning")
            yield line(words.name(battle, hostile), news)
