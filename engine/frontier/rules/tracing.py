"""Noting what came of each trigger, for `posse mod try --trace`."""

from collections.abc import Sequence
from typing import Literal

from attrs import frozen

from engine.frontier.definitions.conditions import Condition
from engine.frontier.queries.conditions import hold
from engine.frontier.queries.interactions import readiness
from engine.frontier.state import Battle, Figure, FigureId, Held
from engine.kernel.rules import Table

Outcome = Literal[
    "fired",
    "declined",
    "stunned",
    "too_deep",
    "in_reply",
    "no_reroll",
    "no_face",
    "no_rise",
    "unready",
]


@frozen
class Unpaid:
    """A limit or a price stopped it."""

    reason: str


@frozen
class Failed:
    """The condition at this place in an `if` did not hold. An `inner` one is among the effects."""

    place: int
    condition: Condition
    inner: bool = False


@frozen
class CameUp:
    """An ability's trigger came up."""

    battle: Battle
    ability: str
    me: FigureId
    target: FigureId
    outcome: Outcome | Unpaid | Failed


def note(
    table: Table[Battle],
    ability: str,
    me: FigureId,
    target: FigureId,
    outcome: Outcome | Unpaid | Failed,
) -> None:
    if table.trace and ("ability", ability) in table.trace.entries:
        table.trace.note(CameUp(table.state, ability, me, target, outcome))


def note_obstacle(
    table: Table[Battle], tested: Battle, held: Held, me: FigureId, target: FigureId
) -> None:
    """Note why an ability was not ready in the state that was `tested`."""
    if not table.trace:
        return
    figure, other = tested.figures.get(me), tested.figures.get(target)
    if failed := failure(tested, held.ability.if_, figure, other):
        note(table, held.id, me, target, failed)
    elif reason := readiness(tested, figure, held):
        note(table, held.id, me, target, Unpaid(reason))
    else:
        note(table, held.id, me, target, "stunned" if figure and figure.stunned else "unready")


def failure(
    battle: Battle,
    tests: Sequence[Condition],
    me: Figure | None,
    target: Figure | None,
    inner: bool = False,
) -> Failed | None:
    """The first of some conditions that does not hold."""
    for place, test in enumerate(tests):
        if not hold(battle, [test], me, target):
            return Failed(place, test, inner)
    return None
