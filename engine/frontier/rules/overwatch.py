"""Interrupting a Hostile's activation (Overwatch)."""

from engine.board.cells import Cell
from engine.frontier import answers as an
from engine.frontier import events as ev
from engine.frontier.decisions.turns import Interrupting
from engine.frontier.queries.sight import can_see
from engine.frontier.rules.actions import act
from engine.frontier.state import Battle, Figure, FigureId
from engine.kernel.rules import Rule, Table, ask


def watchers(battle: Battle, hostile: Figure, at: Cell | None = None) -> list[Figure]:
    """The Pioneers who could interrupt a Hostile where it is, or would at a cell.

    Ruling: a Pioneer must see the Hostile. At the table any moment will do, but that would
    be a question at every step of every Hostile.
    """
    ready = [
        pioneer
        for pioneer in battle.pioneers
        if pioneer.overwatch and (pioneer.id, hostile.id) not in battle.interrupted
    ]
    if ready and at:
        hostile = hostile.moved_to(at)
    return [pioneer for pioneer in ready if can_see(battle, pioneer, hostile)]


def window(table: Table[Battle], hostile: FigureId) -> Rule[None]:
    """Give each watcher its chance, while the Hostile is still on its feet."""
    for first_seen in watchers(table.state, table.state.figures[hostile]):
        battle = table.state
        watcher = battle.figures[first_seen.id]
        quarry = battle.figures[hostile]
        if not (quarry.standing and watcher.overwatch and can_see(battle, watcher, quarry)):
            continue
        decision = Interrupting(battle, watcher, hostile)
        answer = yield from ask(decision)
        if isinstance(answer, an.Action):
            repertoire = decision.repertoire(watcher.id)
            tokens = max(1, repertoire.cost(answer))
            yield ev.Interrupted(watcher.id, hostile, tokens)
            yield ev.ActivationBegun(watcher.id, "overwatch", tokens)
            yield from act(table, answer, repertoire)
            yield ev.ActivationEnded(watcher.id)
        elif answer == an.LetGo():
            yield ev.Interrupted(watcher.id, hostile, 0)
