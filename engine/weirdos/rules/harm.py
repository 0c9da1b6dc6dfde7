"""Conditions, and moves that are not Move actions. Those give no token and draw no Overwatch."""

from engine.board.cells import Cell, first
from engine.board.lines import steps
from engine.kernel.events import Modifier
from engine.kernel.rules import Rule, Table, ask
from engine.skirmish.events import Moved, Removed, TokenPlaced
from engine.skirmish.state import FigureId
from engine.weirdos import events as ev
from engine.weirdos.answers import Send
from engine.weirdos.orders import Sending
from engine.weirdos.queries import dice, moves
from engine.weirdos.queries.tables import Condition, Result
from engine.weirdos.rules import command
from engine.weirdos.state import OUT_OF_ACTION, Battle, Figure


def suffer(table: Table[Battle], victim: FigureId, result: Result, by: FigureId) -> Rule[None]:
    before = Condition.of(table.state.figures[victim])
    if (after := before.after(result)) is None:
        yield from take_out(table, victim, by)
    elif after != before:
        yield ev.ConditionSet(victim, after.down, after.staggered)


def take_out(table: Table[Battle], victim: FigureId, by: FigureId) -> Rule[None]:
    figure = table.state.figures[victim]
    yield Removed(victim, OUT_OF_ACTION, by)
    for token in table.state.carried_by(victim):
        yield TokenPlaced(token.id, token.sort, figure.at, victim)
    if figure.leader:
        yield ev.LeaderLost(figure.owner)


def make_ready(figure: Figure) -> Rule[None]:
    if figure.on_board and not figure.ready:
        yield ev.ConditionSet(figure.id, down=False, staggered=False)


def recover(table: Table[Battle], figure: Figure, *help_: Modifier) -> Rule[None]:
    will = dice.will(table.state, figure).stepped(*help_)
    if (yield from command.unopposed(table, figure, will, "recover")):
        yield ev.ConditionSet(figure.id, figure.down, staggered=False)


def destination(decision: Sending) -> Rule[Cell | None]:
    """The player is asked only if there is a choice."""
    if not decision.area:
        return None
    if decision.area.bit_count() == 1 and not decision.optional:
        return first(decision.area)
    answer = yield from ask(decision)
    return answer.at if isinstance(answer, Send) else None


def slide(figure: Figure, to: Cell | None, how: str) -> Rule[None]:
    if to and to != figure.at:
        yield Moved(figure.id, tuple(steps(figure.at, to)), how)


def scramble(
    table: Table[Battle], figure: Figure, why: str, threat: FigureId, optional: bool = False
) -> Rule[None]:
    """Let a figure's player move it up to a stick, and not into contact."""
    decision = Sending(
        battle=table.state,
        seat=figure.seat,
        figure=figure.id,
        why=why,
        area=moves.retreats(table.state, figure),
        optional=optional,
        threat=threat,
    )
    yield from slide(figure, (yield from destination(decision)), why)


def drive(table: Table[Battle], figure: Figure, origin: Cell, how: str) -> Rule[None]:
    yield from slide(figure, moves.farthest(table.state, figure, origin), how)
