"""The headline, and the panels of the forces."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from engine.kernel.decisions import NOBODY, Seat
from engine.kernel.spelling import capitalised
from engine.skirmish.state import Battle
from tui.presenting.battle import Panel
from tui.skirmish import briefing, examining, log, words
from tui.skirmish.view import SkirmishView
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

_TITLE_TRIMMINGS = len("─  ·  ↓9 ")
_LEAST_NAME = 5
_WIDE = 40
"""In a panel this wide, what follows the names is lined up, and can be a calling and arms too."""


def progress(view: SkirmishView[Any], battle: Battle[Any]) -> Line:
    if battle.outcome:
        return log.verdict(battle, battle.outcome.winners)
    return line(f"{view.round_name} {battle.round}" if battle.round else "Setting up")


def headline(view: SkirmishView[Any], battle: Battle[Any], width: int) -> Line:
    """The top line. If room is short, the scenario's name is cut first."""
    name = Span(battle.scenario.name, "title")
    now = text.joined([progress(view, battle), *(() if battle.outcome else view.stage(battle))])
    whole = text.joined([name, now])
    return whole if text.width_of(whole) <= width else now


def panels(
    view: SkirmishView[Any], battle: Battle[Any], seat: Seat, picked: str, width: int
) -> Sequence[Panel]:
    """A seat's own force, and then all the others."""
    own = max(seat, 0)
    others = [each for each in battle.seats if each != own]
    others += [NOBODY] if battle.friends(NOBODY) else []

    def title(side: Seat) -> str:
        score = "" if side == NOBODY else view.score(battle, side)
        return _title(words.side_name(battle, side), score, width - _TITLE_TRIMMINGS)

    def rows(side: Seat) -> list[Line]:
        figures = _in_play(battle, side)
        column = max((text.columns(each.name) for each in figures), default=0)
        return [_row(view, battle, each, each.id == picked, width, column) for each in figures]

    is_duel = len(battle.seats) == 2
    theirs: list[Line] = []
    for side in others:
        # A lone rival's heading is the panel's title.
        if side == NOBODY or not is_duel:
            theirs.append(line(Span(title(side), words.side_role(side))))
        theirs += rows(side)
    ids = [each.id for each in _in_play(battle, own)]
    ours = [*rows(own), *_gone(view, battle, own, width)]
    details = partial(_details, view, battle, picked)
    return [
        *view.panels(battle, seat, width),
        Panel(title(own), ours, ids.index(picked) if picked in ids else 0, details),
        Panel(title(others[0]) if is_duel else _scores(view, battle, others), theirs),
    ]


def _scores(view: SkirmishView[Any], battle: Battle[Any], sides: Sequence[Seat]) -> str:
    """As in "Rivals · B 2, C 0", since a side's own heading may be scrolled out of view."""
    scores = (
        f"{words.side_letter(side)} {view.score(battle, side).split()[0]}"
        for side in sides
        if side != NOBODY
    )
    return f"Rivals · {', '.join(scores)}"


def _in_play(battle: Battle[Any], side: Seat) -> list[Any]:
    return [each for each in battle.force(side) if not each.fate]


def _gone(view: SkirmishView[Any], battle: Battle[Any], side: Seat, width: int) -> Iterator[Line]:
    """A row for each fate, as in "Down: A1 A4", to leave the room to those who are in play."""
    for fate in dict.fromkeys(each.fate for each in battle.force(side) if each.fate):
        figures = [each for each in battle.force(side) if each.fate == fate]
        heading = f"{capitalised(view.rule(battle, fate).name)}: "
        named = heading + ", ".join(f"{each.id} {each.name}" for each in figures)
        brief = heading + " ".join(each.id for each in figures)
        yield from text.wrap(
            line(Span(named if text.columns(named) <= width else brief, "dim")), width
        )


def _title(name: str, score: str, room: int) -> str:
    """Short of room, the score loses what follows a comma, and then the name is cut."""
    if text.columns(name + score) > room:
        score = score.partition(", ")[0]
    name = text.shortened(name, max(room - text.columns(score), _LEAST_NAME))
    return f"{name} · {score}" if score else name


def _row(
    view: SkirmishView[Any], battle: Battle[Any], figure: Any, picked: bool, width: int, column: int
) -> Line:
    """`column` is the width of the longest name in its force."""
    role = words.side_role(figure.seat) + (" selected" if picked else "")
    badge = line(Span(figure.id, role), "►" if picked else " ")
    condition = line(" ", shown) if (shown := view.condition(battle, figure)) else ()
    room = width - text.width_of(line(badge, condition))
    calling, arms = view.calling(battle, figure), view.arms(battle, figure)
    name = figure.name
    if width >= _WIDE and column + 1 + text.columns(calling) <= room:
        name += " " * (column - text.columns(name))
    name, note = _fitted(name, calling, arms if width >= _WIDE or not calling else "", room)
    who = line(Span(name, "dim" if view.is_spent(battle, figure) else ""), " " * bool(note))
    return text.spread(line(badge, who, Span(note, "dim")), condition, width)


def _fitted(name: str, calling: str, arms: str, room: int) -> tuple[str, str]:
    """A name and a note. The arms give way first and then the name, since an id stands for it."""
    for note in (", ".join(filter(None, (calling, arms))), calling):
        if text.columns(f"{name} {note}") <= room:
            return name, note
    if not calling:
        return text.shortened(name, room), ""
    left = room - 1 - text.columns(calling)
    return (text.shortened(name, left), calling) if left >= _LEAST_NAME else (calling, "")


def _details(view: SkirmishView[Any], battle: Battle[Any], picked: str) -> Panel:
    if (figure := battle.figures.get(picked)) is None:
        return Panel("Briefing", list(briefing.briefing(view, battle, NOBODY)))
    return Panel("Sheet", [examining.heading(view, battle, figure), *view.sheet(battle, figure)])
