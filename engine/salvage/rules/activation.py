"""Beginning and ending an activation (Activation, Stun, Swimming)."""

from engine.board.cells import holds
from engine.kernel.events import Modifier
from engine.kernel.rules import Rule, Table
from engine.salvage import events as ev
from engine.salvage.queries import sites, stats, turns
from engine.salvage.rules import harm, shoving
from engine.salvage.rules.asking import fails_by, tested
from engine.salvage.state import Battle
from engine.skirmish.state import FigureId

SWIM = 5
STRANDED, STRANDED_DAMAGE = 16, 5
SCORCHED = 18


def begin(table: Table[Battle], name: FigureId) -> Rule[None]:
    battle, figure = table.state, table.state.figures[name]
    if figure.turn.begun:
        return
    yield ev.Activated(name, turns.actions(figure))
    if figure.stunned:
        yield ev.Recovered(name, "stun")
    yield from harm.expire(table, name, "activating")
    if stats.is_swimming(battle, figure):
        yield from _swim(table, name)
    elif holds(sites.lava(battle, figure), figure.at):
        yield from shoving.burn(table, name)
        alive = table.state.figures[name].on_board
        if alive and (yield from tested(table, name, "will", SCORCHED, "endure")):
            yield ev.ActionsChanged(name, min(turns.actions(figure), 1))
    elif turns.is_tested(battle, figure) and (
        yield from tested(table, name, "will", STRANDED, "endure")
    ):
        yield from harm.hurt(table, name, STRANDED_DAMAGE, "stranded", outside=False)


def _swim(table: Table[Battle], name: FigureId) -> Rule[None]:
    battle, figure = table.state, table.state.figures[name]
    more = [
        Modifier("loot", -2 * stats.is_laden(battle, figure)),
        Modifier("robot", -3 * ("robot" in figure.grants)),
    ]
    check = stats.stat_roll(battle, figure, "will", SWIM, "swim", ["swimming"], more)
    if short := (yield from fails_by(table, name, "will", check)):
        yield ev.ActionsChanged(name, 0)
        yield from harm.hurt(table, name, short * stats.breathes(figure), "drowning", outside=False)


def finish(table: Table[Battle], name: FigureId) -> Rule[None]:
    if not table.state.figures[name].active:
        return
    yield ev.Finished(name)
    yield from harm.expire(table, name, "finishing")
    for each in table.state.figures[name].conditions:
        number = each.condition.escape
        if number and not (yield from tested(table, name, "will", number, "escape")):
            yield from harm.lapse(table, name, each.id)
