"""What each event of a skirmish means to someone watching."""

from typing import Any

from engine.board.cells import Cell, bit, distance
from engine.kernel.events import Event
from engine.skirmish import events as ev
from engine.skirmish.state import Battle
from tui.presenting.happenings import Arrival, Attack, Change, Happening, Harm, Walk
from tui.skirmish import words
from tui.skirmish.picture import is_persons
from tui.skirmish.view import SkirmishView

_WALKS = ("move", "run", "manoeuvre")
_DEPARTURES = ("left", "escaped", "riding")
"""The fates of those who leave the board unharmed."""


def happening(
    view: SkirmishView[Any], before: Battle[Any], event: Event, after: Battle[Any]
) -> Happening:
    figure = before.figures.get(event.figure)
    is_players = figure is not None and is_persons(before, figure.seat)
    match event:
        case ev.Moved() if event.how in _WALKS and figure and figure.on_board and not is_players:
            was, now = (_to_an_enemy(before, figure.seat, at) for at in (figure.at, event.path[-1]))
            return Walk(figure.id, event.path, words.side(before, figure.seat), now < was)
        case ev.Attacked():
            names = words.name(before, event.figure), words.name(before, event.target)
            return Attack(event.figure, event.target, *names)
        case ev.Removed() if figure and figure.on_board and event.fate not in _DEPARTURES:
            return Harm(
                figure.id,
                words.name(before, figure.id),
                is_players,
                condition=view.rule(before, event.fate).name,
                by=words.name(before, event.by) if event.by else None,
                fell_on=bit(figure.at),
            )
        case _ if figure and (loss := view.loss(before, event)):
            amount, condition = (loss, "") if isinstance(loss, int) else (0, loss)
            return Harm(figure.id, words.name(before, figure.id), is_players, amount, condition)
        case _ if before.round and _is_on_board(after, event) and not _is_on_board(before, event):
            return Arrival(event.figure, words.side(after, after.figures[event.figure].seat))
        case ev.Moved() | ev.Placed() | ev.Removed() | ev.RoundBegun():
            return Change()
    same = before.board is after.board and len(before.present) == len(after.present)
    return None if same and not isinstance(event, view.headings) else Change()


def _is_on_board(battle: Battle[Any], event: Event) -> bool:
    return event.figure in battle.figures and battle.figures[event.figure].on_board


def _to_an_enemy(battle: Battle[Any], seat: int, cell: Cell) -> int:
    return min((distance(cell, each.at) for each in battle.present if each.seat != seat), default=0)
