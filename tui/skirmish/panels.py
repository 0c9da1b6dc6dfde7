"""The headline, and the panels of the forces."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from engine.kernel.decisions import NOBODY, Seat
from engine.skirmish.state import Battle
from tui.presenting.battle import Panel
from tui.skirmish import briefing, examining, log, words
from tui.skirmish.view import SkirmishView
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

_TITLE_TRIMMINGS = len("─  ·  ↓9 ")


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
        """A side's name and score. If room is short, the score's unit is cut first."""
        name, score = (
            words.side_name(battle, side),
            "" if side == NOBODY else view.score(battle, side),
        )
        room = width - _TITLE_TRIMMINGS
        score = score if len(name) + len(score) <= room else score.partition(" ")[0]
        name = text.shortened(name, room - len(score))
        return f"{name} · {score}" if score else name

    def rows(side: Seat) -> list[Line]:
        figures = battle.force(side)
        shown = figures if side == own else [each for each in figures if not each.fate]
        return [_row(view, battle, each, each.id == picked, width) for each in shown]

    theirs = rows(others[0]) if len(others) == 1 else []
    for side in others if len(others) > 1 else ():
        theirs += [line(Span(title(side), words.side_role(side))), *rows(side)]
    ids = [each.id for each in battle.force(own)]
    details = partial(_details, view, battle, picked)
    return [
        *view.panels(battle, seat, width),
        Panel(title(own), rows(own), ids.index(picked) if picked in ids else 0, details),
        Panel(title(others[0]) if len(others) == 1 else "Rivals", theirs),
    ]


def _row(
    view: SkirmishView[Any], battle: Battle[Any], figure: Any, picked: bool, width: int
) -> Line:
    if figure.fate:
        fate = view.rule(battle, figure.fate).name
        return text.under(
            "dim", text.spread(line(f"{figure.id} {figure.name}"), line(" ", fate), width)
        )
    role = words.side_role(figure.seat) + (" selected" if picked else "")
    name = Span(figure.name, "dim" if view.is_spent(battle, figure) else "")
    left = line(Span(figure.id, role), "►" if picked else " ", name)
    return text.spread(left, line(" ", view.condition(battle, figure)), width)


def _details(view: SkirmishView[Any], battle: Battle[Any], picked: str) -> Panel:
    if (figure := battle.figures.get(picked)) is None:
        return Panel("Briefing", list(briefing.briefing(view, battle, NOBODY)))
    return Panel("Sheet", [examining.heading(view, battle, figure), *view.sheet(battle, figure)])
