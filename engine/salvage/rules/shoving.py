"""Moves that are forced, and what the ground and the enemy do to whoever arrives (Falling)."""

from collections.abc import Sequence

from engine.board.cells import Cell, holds, nearest
from engine.kernel.rules import Rule, Table
from engine.salvage import events as ev
from engine.salvage.queries import moves, sight, sites
from engine.salvage.rules import harm
from engine.salvage.rules.asking import tested
from engine.salvage.state import Battle
from engine.skirmish.events import Moved
from engine.skirmish.state import FigureId


def shove(
    table: Table[Battle],
    name: FigureId,
    path: Sequence[Cell],
    how: str,
    by: FigureId = "",
    falls: bool = True,
) -> Rule[None]:
    """`path` is as far as it can go. One who is on a brink may fall even if that is nowhere."""
    battle, figure = table.state, table.state.figures[name]
    if "inert" in figure.grants or not figure.on_board:
        return
    if path:
        yield Moved(name, tuple(path), how)
        if falls:
            drop = battle.board.elevation(figure.at) - battle.board.elevation(path[-1])
            yield from fall(table, name, drop, by)
    on_brink = holds(sites.brink(battle, figure), path[-1] if path else figure.at)
    if on_brink or (how == "push" and holds(sites.brink(battle, figure), figure.at)):
        yield from teeter(table, name)
    if not holds(sites.lava(battle, figure), figure.at):
        yield from burn(table, name, by)
    yield from settle(table, name)


def fall(table: Table[Battle], name: FigureId, height: int, by: FigureId = "") -> Rule[None]:
    if height >= moves.HURTFUL_FALL and not table.state.figures[name].grants & {
        "flying",
        "safe_fall",
    }:
        yield from harm.hurt(table, name, height * 3 // 2, "fall", by)


def teeter(table: Table[Battle], name: FigureId) -> Rule[None]:
    figure, number = table.state.figures[name], table.state.scenario.brink
    if number and figure.on_board and (yield from tested(table, name, "move", number, "footing")):
        yield from harm.remove(table, name, "fell")
        yield from harm.reward(table, figure.home, "fall")


def burn(table: Table[Battle], name: FigureId, by: FigureId = "") -> Rule[None]:
    battle, figure = table.state, table.state.figures[name]
    if holds(sites.lava(battle, figure), figure.at):
        yield from harm.hurt(table, name, battle.board.terrain(figure.at).burns, "lava", by)


def settle(table: Table[Battle], name: FigureId) -> Rule[None]:
    """After any move, it scrambles out of lava, and is in combat with whoever it touches."""
    battle, figure = table.state, table.state.figures[name]
    lava = sites.lava(battle, figure)
    if holds(lava, figure.at) and (spot := nearest(sites.free(battle) & ~lava, figure.at)):
        yield Moved(name, (spot,), "scramble")
    for foe in sight.foes(table.state, table.state.figures[name]):
        yield ev.Engaged(name, foe.id, foe.stunned)
        if foe.stunned:
            yield ev.Recovered(foe.id, "stun")
        yield from harm.expire(table, foe.id, "combat")
        yield from harm.expire(table, name, "combat")


def push(table: Table[Battle], name: FigureId, pusher: FigureId, by: FigureId) -> Rule[None]:
    """Push a figure one step straight away from the pusher."""
    figures = table.state.figures
    cell = moves.pushed_to(table.state, figures[name], figures[pusher].at)
    if cell:
        yield ev.Parted(name, pusher)
    yield from shove(table, name, [cell] if cell else [], "push", by)
