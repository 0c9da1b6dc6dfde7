"""What a battle is about, from the `Brief` that its rulebook gives each side."""

from collections.abc import Iterator
from typing import Any

from engine.kernel.decisions import Seat
from engine.skirmish.state import Battle, figure_id
from tui.skirmish import words
from tui.skirmish.view import Brief, SkirmishView
from tui.toolkit.text import Line, Part, Span, line


def goal(view: SkirmishView[Any], battle: Battle[Any], seat: Seat) -> Line:
    return _fact("Goal", view.brief(battle, max(seat, 0)).goal)


def briefing(view: SkirmishView[Any], battle: Battle[Any], seat: Seat) -> Iterator[Line]:
    """For a seat that is no side's, such as `NOBODY`, every side is told of alike."""
    briefs = [view.brief(battle, side) for side in battle.seats]
    own, plays = briefs[max(seat, 0)], seat in battle.seats
    one_goal = all(each.goal == own.goal for each in briefs)
    yield line(Span(battle.scenario.name, "title"))
    if battle.scenario.text not in ("", own.goal):
        yield line(battle.scenario.text)
    yield ()
    if plays:
        first = Span(figure_id(seat, 0), words.side_role(seat))
        yield _fact("You", _who(battle, seat, own), ". Your figures are ", first, " and so on.")
    if plays or one_goal:
        yield _fact("Goal", _in_full(own))
    yield from (_fact(*each) for each in (("Score", own.score), ("End", own.end)) if each[1])
    yield ()
    for side, brief in enumerate(briefs):
        if side != seat:
            kind = "Side" if not plays else "Ally" if side in own.allies else "Rival"
            known = one_goal or (plays and brief.goal == own.goal)
            yield _fact(kind, _who(battle, side, brief), "." if known else f". {brief.goal}")


def _fact(name: str, *parts: Part) -> Line:
    return line(Span(f"{name}: ", "title"), *parts)


def _who(battle: Battle[Any], seat: Seat, brief: Brief) -> Line:
    return line(words.side(battle, seat), f", as the {brief.part}" if brief.part else "")


def _in_full(brief: Brief) -> Line:
    return line(Span(brief.goal, "strong"), f" {brief.detail}" if brief.detail else "")
