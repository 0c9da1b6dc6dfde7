"""Moves, and what interrupts them (Movement, Forcing Combat, Surprise Shot)."""

from collections.abc import Sequence
from fractions import Fraction

from engine.board.cells import Cell, holds
from engine.board.paths import STRAIGHT, Leg, Route
from engine.kernel.decisions import NOBODY
from engine.kernel.derived import fast_evolve
from engine.kernel.rules import Rule, Table
from engine.salvage import events as ev
from engine.salvage.queries import attacks, forcing, moves, sight, sites, stats, turns
from engine.salvage.rules import harm, loot, shooting, shoving
from engine.salvage.rules.asking import accepts, tested
from engine.salvage.state import Battle, Figure, Held
from engine.skirmish.events import Moved, Removed
from engine.skirmish.state import FigureId

Passed = dict[FigureId, Fraction]
"""Who has let a move go by, each with the best gain that it turned down."""


def move(table: Table[Battle], name: FigureId, route: Route, leaving: bool = False) -> Rule[None]:
    """As many move actions as the route needs. Each after the first may be lost to thick air."""
    battle, figure = table.state, table.state.figures[name]
    whole = (route[-1].spent if route else 0) + STRAIGHT * leaving
    count, walked = min(moves.moves_needed(battle, figure, whole), turns.left(figure)), 0
    passed: Passed = {}
    for number in range(1, count + 1):
        limit = whole if number == count else moves.budget(battle, figure, number)
        legs = [leg for leg in route[walked:] if leg.spent <= limit]
        while number < count and legs and not holds(battle.board.ground, legs[-1].cell):
            legs.pop()
        walked += len(legs)
        winded = yield from _winded(table, name)
        odd = bool(walked and route[walked - 1].spent % 2) != figure.turn.odd
        yield ev.Spent(name, "move", odd)
        if winded or not (yield from walk(table, name, legs, "move", passed, last=number == count)):
            yield from shoving.settle(table, name)
            return
    if leaving:
        yield from leave(table, name)


def short_move(table: Table[Battle], name: FigureId, route: Route, how: moves.Pace) -> Rule[bool]:
    """A Run For It or a Power Move. It says whether the figure got to the end."""
    yield ev.Spent(name, "everything" if how == "run" else "power_move")
    return (yield from walk(table, name, route, how, {}))


def _winded(table: Table[Battle], name: FigureId) -> Rule[bool]:
    figure, number = table.state.figures[name], table.state.scenario.thick_air
    native = "lavaproof" in figure.grants
    if not (number and figure.turn.moves and stats.breathes(figure)) or native:
        return False
    return bool((yield from tested(table, name, "will", number, "breath")))


def leave(table: Table[Battle], name: FigureId) -> Rule[None]:
    figure = table.state.figures[name]
    if (number := table.state.carried.get(name)) is not None:
        yield from loot.secure(table, figure.seat, number)
    yield Removed(name, "left")
    if figure.rank != "creature":
        yield from harm.reward(table, figure.seat, "exit")


def walk(
    table: Table[Battle],
    name: FigureId,
    legs: Sequence[Leg],
    how: str,
    passed: Passed,
    last: bool = True,
) -> Rule[bool]:
    """Move a figure along some legs, and return whether it can go on."""
    battle, figure = table.state, table.state.figures[name]
    lava, brink = sites.lava(battle, figure), sites.brink(battle, figure)
    sentries = [each for each in battle.enemies(figure.seat) if "surprise_shot" in each.grants]
    path: list[Cell] = []
    before = figure.at
    for count, (cell, _, kind) in enumerate(legs, start=1):
        path.append(cell)
        if not holds(battle.board.ground & ~battle.barriers, cell):
            continue
        there = fast_evolve(table.state.figures[name], at=cell)
        burns = holds(lava, cell) and not holds(lava, before)
        teeters = holds(brink, cell) and not holds(brink, before)
        shots = [(s.id, gun) for s in sentries if (gun := _surprise(table.state, s.id, there))]
        forcers = forcing.forcers(table.state, there, before)
        drop = battle.board.elevation(before) - battle.board.elevation(cell)
        before = cell
        if not (burns or teeters or shots or forcers or count == len(legs)):
            continue
        yield Moved(name, tuple(path), "jump" if kind == "jump" else how)
        path.clear()
        if kind == "jump":
            yield from shoving.fall(table, name, drop)
        if burns:
            yield from shoving.burn(table, name)
        if teeters:
            yield from shoving.teeter(table, name)
        for sentry, gun in shots:
            yield ev.Surprised(sentry, name)
            yield from shooting.plain_shot(table, sentry, name, gun)
        if teeters or table.state.figures[name].at != cell:
            return False
        for forcer in forcers:
            if (yield from _force(table, forcer.id, name, passed)):
                return False
    if last:
        yield from shoving.settle(table, name)
    return table.state.figures[name].on_board


def _surprise(battle: Battle, name: FigureId, mover: Figure) -> Held | None:
    sentry = battle.figures[name]
    if not sentry.on_board or mover.id in sentry.turn.surprised or sight.foes(battle, sentry):
        return None
    for held in attacks.weapons(sentry, "gun"):
        reach = attacks.weapon_of(held).range
        if not (
            attacks.why_unusable(sentry, held) or attacks.why_no_shot(battle, sentry, mover, reach)
        ):
            return held
    return None


def _force(table: Table[Battle], name: FigureId, mover: FigureId, passed: Passed) -> Rule[bool]:
    battle = table.state
    forcer, quarry = battle.figures[name], battle.figures[mover]
    way = forcer.on_board and forcing.lunge(battle, forcer, quarry)
    if not way:
        return False
    if forcer.seat != NOBODY:
        # Only a better chance than it has turned down is a gain, so standing orders ask once.
        gain, before = forcing.gain(battle, forcer, quarry, way[-1].cell), passed.get(name, 0)
        passed[name] = max(gain, Fraction(before))
        if not (yield from accepts(table, forcer, "force_combat", gain * (gain > before), mover)):
            return False
    if sight.gap(battle, forcer.at, quarry.at) > moves.NEAR and (wire := forcing.wire(forcer)):
        yield ev.GearUsed(name, wire)
    yield Moved(name, tuple(leg.cell for leg in way), "force")
    yield from shoving.settle(table, name)
    return True
