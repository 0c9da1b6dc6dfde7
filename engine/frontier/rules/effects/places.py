"""The effects that put a figure somewhere else, without crossing the ground between."""

from engine.board.cells import Cell, holds
from engine.frontier import events as ev
from engine.frontier.definitions import effects
from engine.frontier.queries.reach import room_for
from engine.frontier.queries.stats import has_trait
from engine.frontier.rules import moving
from engine.frontier.rules.abilities import EFFECTS, Scope
from engine.frontier.state import Battle, Figure, Side
from engine.kernel.rules import Rule, Table


@EFFECTS.on_figure
def _leap(table: Table[Battle], effect: effects.Leap, scope: Scope, who: Figure) -> Rule[None]:
    battle, to = table.state, scope.at
    if to is not None and to != who.at and _can_go(battle, scope, who, to):
        yield ev.Moved(who.id, (to,), forced=who.id != scope.me)
        yield from moving.suffer_hazards(table, who.id, to)


@EFFECTS.once
def _swap(table: Table[Battle], effect: effects.Swap, scope: Scope) -> Rule[None]:
    battle = table.state
    me, other = battle.figures.get(scope.me), battle.figures.get(scope.target)
    if not (me and other and me.on_board and other.on_board) or me is other:
        return
    if me.sheet.size == other.sheet.size and all(_gives_way(battle, scope, f) for f in (me, other)):
        yield ev.Swapped(me.id, other.id)
        yield from moving.suffer_hazards(table, me.id, other.at)
        yield from moving.suffer_hazards(table, other.id, me.at)


def _can_go(battle: Battle, scope: Scope, who: Figure, to: Cell) -> bool:
    return _gives_way(battle, scope, who) and holds(room_for(battle, who), to)


def _gives_way(battle: Battle, scope: Scope, who: Figure) -> bool:
    """Whether a figure can be moved. A steadfast one moves only by its own ability."""
    if who.side is Side.PROP:
        return False
    return who.id == scope.me or not has_trait(battle, who, "steadfast")
