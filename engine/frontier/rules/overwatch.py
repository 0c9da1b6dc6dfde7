"""Interrupting a Hostile's activation (Overwatch)."""

from engine.board.cells import Cell
from engine.frontier import answers as an
from engine.frontier import events as ev
from engine.frontier.decisions.turns import Interrupting
from engine.frontier.queries.sight import can_see
from engine.frontier.queries.stats import modifiers
from engine.frontier.rules import harm
from engine.frontier.rules.abilities import trigger_each
from engine.frontier.rules.actions import act
from engine.frontier.state import Battle, Figure, FigureId
from engine.kernel.rules import Rule, Table, ask


def _ready(battle: Battle, hostile: FigureId) -> list[Figure]:
    return [
        pioneer
        for pioneer in battle.pioneers
        if pioneer.overwatch and (pioneer.id, hostile) not in battle.interrupted
    ]


def watchers(battle: Battle, hostile: Figure, at: Cell | None = None) -> list[Figure]:
    """The Pioneers who see a Hostile and could interrupt it, where it is or at a cell."""
    ready = _ready(battle, hostile.id)
    if ready and at:
        hostile = hostile.moved_to(at)
    return [pioneer for pioneer in ready if can_see(battle, pioneer, hostile)]


def window(table: Table[Battle], hostile: FigureId) -> Rule[None]:
    """Give a chance to each who sees the Hostile."""
    return _offer(table, hostile, watchers(table.state, table.state.figures[hostile]), True)


def blind_window(table: Table[Battle], hostile: FigureId) -> Rule[None]:
    """Give a chance to each who does not.

    Ruling: this comes only as a Group's first member activates. At the table any moment will
    do, but that would be a question at every step of every Hostile.
    """
    return _offer(table, hostile, _ready(table.state, hostile), False)


def _offer(
    table: Table[Battle], hostile: FigureId, pioneers: list[Figure], in_sight: bool
) -> Rule[None]:
    for listed in pioneers:
        battle = table.state
        watcher, quarry = battle.figures[listed.id], battle.figures[hostile]
        able = quarry.standing and watcher.overwatch
        if not able or can_see(battle, watcher, quarry) != in_sight:
            continue
        decision = Interrupting(battle, watcher, hostile, in_sight)
        answer = yield from ask(decision)
        if isinstance(answer, an.Action):
            repertoire = decision.repertoire(watcher.id)
            tokens = max(1, repertoire.cost(answer))
            yield ev.Interrupted(watcher.id, hostile, tokens)
            yield ev.ActivationBegun(watcher.id, "overwatch", tokens)
            yield from act(table, answer, repertoire)
            charged = table.state.activations[-1].charged
            yield ev.ActivationEnded(watcher.id)
            if charged and (pounces := modifiers(battle, watcher, "pounces", quarry)):
                yield from harm.earn_moxie(table, watcher.id, 1, pounces[0].rule)
            yield from trigger_each(table, "overwatch_spent", [watcher.id], hostile)
        elif answer == an.LetGo():
            yield ev.Interrupted(watcher.id, hostile, 0)
