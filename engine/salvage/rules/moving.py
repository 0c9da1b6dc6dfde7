"""Moves, and what interrupts them (Movement, Forcing Combat, Surprise Shot)."""

from collections.abc import Sequence
from fractions import Fraction

from engine.board.cells import Cell, disc, distance, holds
from engine.board.paths import STRAIGHT, Leg, Route
from engine.kernel.decisions import NOBODY
from engine.kernel.derived import evolve
from engine.kernel.rules import Rule, Table
from engine.salvage import events as ev
from engine.salvage.queries import attacks, moves, sight, sites, stats, turns
from engine.salvage.queries.attacks import WAYS
from engine.salvage.rules import harm, loot, shooting, shoving
from engine.salvage.rules.asking import accepts, tested
from engine.salvage.state import Battle, Figure, Held
from engine.skirmish.events import Moved, Removed
from engine.skirmish.state import FigureId

_FURTHEST_FORCING = 8


def move(table: Table[Battle], name: FigureId, route: Route, leaving: bool = False) -> Rule[None]:
    """As many move actions as the route needs. Each after the first may be lost to thick air."""
    battle, figure = table.state, table.state.figures[name]
    whole = (route[-1].spent if route else 0) + STRAIGHT * leaving
    count, walked = min(moves.moves_needed(battle, figure, whole), turns.left(figure)), 0
    asked: set[FigureId] = set()
    for number in range(1, count + 1):
        limit = whole if number == count else moves.budget(battle, figure, number)
        legs = [leg for leg in route[walked:] if leg.spent <= limit]
        while number < count and legs and not holds(battle.board.ground, legs[-1].cell):
            legs.pop()
        walked += len(legs)
        winded = yield from _winded(table, name)
        odd = bool(walked and route[walked - 1].spent % 2) != figure.turn.odd
        yield ev.Spent(name, "move", odd)
        if winded or not (yield from walk(table, name, legs, "move", asked, last=number == count)):
            yield from shoving.settle(table, name)
            return
    if leaving:
        yield from _leave(table, name)


def _winded(table: Table[Battle], name: FigureId) -> Rule[bool]:
    figure, number = table.state.figures[name], table.state.scenario.thick_air
    native = "lavaproof" in figure.grants
    if not (number and figure.turn.moves and stats.breathes(figure)) or native:
        return False
    return bool((yield from tested(table, name, "will", number, "breath")))


def _leave(table: Table[Battle], name: FigureId) -> Rule[None]:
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
    asked: set[FigureId],
    last: bool = True,
) -> Rule[bool]:
    """It says whether the figure can go on. `asked` are those who have let it go by already."""
    battle, figure = table.state, table.state.figures[name]
    lava, brink = sites.lava(battle, figure), sites.brink(battle, figure)
    sentries = [each for each in battle.enemies(figure.seat) if "surprise_shot" in each.grants]
    path: list[Cell] = []
    before = figure.at
    for count, (cell, _, kind) in enumerate(legs, start=1):
        path.append(cell)
        if not holds(battle.board.ground & ~battle.barriers, cell):
            continue
        there = evolve(table.state.figures[name], at=cell)
        burns = holds(lava, cell) and not holds(lava, before)
        teeters = holds(brink, cell) and not holds(brink, before)
        shots = [(s.id, gun) for s in sentries if (gun := _surprise(table.state, s.id, there))]
        forcers = _forcers(table.state, there, before, asked)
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
            asked.add(forcer)
            if (yield from _force(table, forcer, name)):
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


def _forcers(battle: Battle, mover: Figure, before: Cell, asked: set[FigureId]) -> list[FigureId]:
    near = disc(mover.at, _FURTHEST_FORCING) & battle.hostile_to(mover.seat)
    if not near or near & sight.touching(battle.board, mover.at):
        return []
    return [
        each.id
        for each in sight.within(battle, near)
        if each.id not in asked
        and distance(each.at, mover.at) <= forcing_range(each)
        and not (
            each.id in mover.parted and distance(each.at, mover.at) >= distance(each.at, before)
        )
        and moves.can_force(battle, each)
        and not moves.is_placid(mover)
    ]


def _wire(figure: Figure) -> str | None:
    boosted = dict(figure.boosts.get("forcing_range", ()))
    return next((held.id for held in stats.usable(figure) if held.id in boosted), None)


def forcing_range(figure: Figure) -> int:
    if "forcing_range" not in figure.boosts:
        return moves.NEAR
    spent = not _wire(figure) and any(
        n in dict(figure.kit) for n, _ in figure.boosts["forcing_range"]
    )
    return moves.NEAR if spent else stats.limit(figure, "forcing_range")


def _force(table: Table[Battle], name: FigureId, mover: FigureId) -> Rule[bool]:
    battle = table.state
    forcer, quarry = battle.figures[name], battle.figures[mover]
    way = forcer.on_board and moves.lunge(battle, forcer, quarry.at, forcing_range(forcer))
    if not way:
        return False
    if forcer.seat != NOBODY:
        after = battle.changed(name, at=way[-1].cell)
        wins = Fraction(attacks.tally(attacks.fight(after, after.figures[name], quarry)).hit, WAYS)
        # Against a carrier, any win is a gain. Otherwise it must be likelier than a loss.
        gain = wins if mover in battle.carried else max(2 * wins - 1, Fraction(0))
        if not (
            yield from accepts(
                table, forcer, "force_combat", gain * (name not in battle.carried), mover
            )
        ):
            return False
    if sight.gap(battle, forcer.at, quarry.at) > moves.NEAR and (wire := _wire(forcer)):
        yield ev.GearUsed(name, wire)
    yield Moved(name, tuple(leg.cell for leg in way), "force")
    yield from shoving.settle(table, name)
    return True
