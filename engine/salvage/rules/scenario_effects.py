"""A scenario's special rules, and the effects that they are made of (Scenarios, Bestiary)."""

from collections.abc import Iterable

from engine.board.cells import (
    DIRECTIONS,
    Area,
    Cell,
    bit,
    cells,
    disc,
    distance,
    first,
    holds,
    nearest,
)
from engine.board.lines import away
from engine.kernel.decisions import NOBODY, Seat
from engine.kernel.events import Modifier
from engine.kernel.rules import Rule, Table, pick
from engine.salvage import events as ev
from engine.salvage.definitions import effects as fx
from engine.salvage.queries import (
    abilities,
    attacks,
    criteria,
    moves,
    sight,
    sites,
    turns,
)
from engine.salvage.queries.stats import D20
from engine.salvage.rules import asking, harm, shooting, shoving
from engine.salvage.rules.effects import EFFECTS, Scope, loot_ground, perform
from engine.salvage.state import Battle, Figure
from engine.skirmish.definitions import total
from engine.skirmish.events import Moved
from engine.skirmish.odds import Check
from engine.skirmish.state import NOWHERE

MOST_CREATURES = 30
"""On the board at once. A game that has come to this is as good as over."""


def trigger(table: Table[Battle], when: str, timer: str | None = None) -> Rule[None]:
    battle = table.state
    for rule in (*battle.scenario.rules, *(r for twist in battle.twists for r in twist.rules)):
        flagged = (
            rule.flag == timer if timer else rule.flag is None or table.state.is_set(rule.flag)
        )
        timely = rule.when == when and rule.first_turn <= battle.round <= rule.last_turn
        if not (flagged and timely) or (rule.crews and len(battle.seats) not in rule.crews):
            continue
        for seat in _players(table.state, rule.who, battle.order[0]):
            if not rule.faces or (battle.faces and battle.faces[seat] in rule.faces):
                yield from perform(table, rule.effects, Scope(seat))


def _players(battle: Battle, who: str, usual: Seat) -> Iterable[Seat]:
    playing = [s for s in battle.order if s in turns.crews_left(battle)] or list(battle.order)
    if who == "each":
        return playing if battle.round else battle.order
    if who == "fewest":
        return [min(reversed(playing), key=lambda seat: len(battle.friends(seat)))]
    return [playing[-1] if who == "loser" else usual]


def _site(table: Table[Battle], where: fx.Site, scope: Scope) -> Area:
    return sites.site(table.state, where, scope.at, scope.seat)


@EFFECTS.once
def consult(table: Table[Battle], effect: fx.Consult, scope: Scope) -> Rule[None]:
    battle = table.state
    parts = Modifier("turn", battle.round * effect.plus_turn), Modifier("scenario", effect.plus)
    check = Check("table", D20, tuple(each for each in parts if each.by))
    face = scope.face if effect.same_die and scope.face else (yield from asking.die(check))
    rows, result = battle.content.table[effect.table].rows, face + total(parts)
    number = next((n for n, row in enumerate(rows) if result <= row.up_to), len(rows) - 1)
    if battle.is_set(rows[number].unless_flag):
        return
    yield ev.Consulted(effect.table, number)
    for seat in _players(battle, rows[number].who, scope.seat):
        yield from perform(table, rows[number].effects, scope._replace(seat=seat, face=face))


@EFFECTS.once
def each(table: Table[Battle], effect: fx.Each, scope: Scope) -> Rule[None]:
    battle, user = table.state, table.state.figures.get(scope.user)
    found = [
        figure
        for figure in battle.figures_in(_site(table, effect.site, scope))
        if effect.creature in (None, figure.kind)
        and not criteria.mismatch(battle, user, figure, effect.if_, effect.unless)
        and not (effect.pick == "fresh" and figure.picked_in == battle.round - 1)
    ]
    if effect.pick != "all":
        name = yield from asking.single_out(
            table, scope.seat, "victim", found, scope.user, prompt=effect.prompt
        )
        found = [battle.figures[name]] if name else []
        for figure in found:
            yield ev.Picked(scope.seat, figure.id)
    for figure in found:
        here = scope.at if effect.site.of in ("here", "half") else figure.at
        yield from perform(table, effect.effects, scope._replace(target=figure.id, at=here))


@EFFECTS.once
def at(table: Table[Battle], effect: fx.At, scope: Scope) -> Rule[None]:
    area = _site(table, effect.site, scope)
    for _ in range({"all": 8, "chosen": 1}.get(effect.pick, effect.count)):
        if not area:
            return
        cell: Cell | None = first(area)
        if effect.pick == "random":
            cell = yield from asking.anywhere(area)
        elif effect.pick == "chosen":
            cell = yield from asking.point(
                table, scope.seat, "strike_at", area, prompt=effect.prompt, optional=True
            )
        if cell:
            area ^= bit(cell)
            yield from perform(table, effect.effects, scope._replace(at=cell))


@EFFECTS.once
def wind(table: Table[Battle], effect: fx.Wind, scope: Scope) -> Rule[None]:
    if effect.to_edge:
        side = yield from pick(sites.EDGES[1::2], "side")
        edge = yield from pick([side, *sites.EDGES[::2]], "direction")
        scope = scope._replace(
            at=sites.corner(table.state.board, side), heading=sites.heading(edge)
        )
    else:
        scope = scope._replace(heading=(yield from pick(DIRECTIONS, "direction")))
    yield from perform(table, effect.effects, scope)


@EFFECTS.on_figure
def blow(table: Table[Battle], effect: fx.Blow, scope: Scope, target: Figure) -> Rule[None]:
    (dx, dy), length = (
        scope.heading,
        scope.failed_by if effect.distance is None else effect.distance,
    )
    if (dx or dy) and length:
        line = away(target.at.offset(-dx, -dy), target.at, length)
        # A gust is stopped by anything, and escaping air only by what is tall.
        path = moves.slide(table.state, target, line, over=effect.distance is None)
        yield from shoving.shove(table, target.id, path, "blown")


@EFFECTS.on_figure
def hazard(table: Table[Battle], effect: fx.Hazard, scope: Scope, target: Figure) -> Rule[None]:
    attack = attacks.hazard(table.state, target, effect.bonus, effect.shooting)
    source = effect.throws_from and nearest(_site(table, effect.throws_from, scope), target.at)
    if not source or source == target.at:
        yield from shooting.resolve(table, attack)
        return
    own, other = yield from shooting.contest(table, attack)
    if not attacks.lands(own, other, effect.bonus, total(attack.defence.modifiers), melee=False):
        yield ev.Missed("", target.id)
        return
    force = attack.harm.stages(own + effect.bonus, own == D20)[0]
    yield ev.Struck("", target.id, own + effect.bonus, attack.harm.armour, own == D20)
    path = moves.slide(table.state, target, away(source, target.at, force), over=1) if force else ()
    yield from shoving.shove(table, target.id, path, "blown")
    if table.state.figures[target.id].on_board:
        yield from harm.hurt(table, target.id, force // 2, "hazard")


@EFFECTS.once
def turret(table: Table[Battle], effect: fx.Turret, scope: Scope) -> Rule[None]:
    for name in [each.id for each in table.state.friends(NOBODY) if each.kind == effect.creature]:
        battle, gun = table.state, table.state.figures[name]
        for held in attacks.weapons(gun, "gun")[:1] if gun.on_board else ():
            near = (
                f
                for f in battle.present
                if 0 < distance(gun.at, f.at) <= attacks.weapon_of(held).range
            )
            seen = [figure for figure in near if sight.sees(battle, gun.at, figure)]
            if mark := (yield from closest(gun, seen)):
                yield ev.Decided(name, "shoot", mark.id)
                yield from shooting.plain_shot(table, name, mark.id, held)


def closest(figure: Figure, among: list[Figure]) -> Rule[Figure | None]:
    if not among:
        return None
    least = min(distance(figure.at, each.at) for each in among)
    level = [each for each in among if distance(figure.at, each.at) == least]
    return (yield from pick(level, "tie", figure.id))


@EFFECTS.once
def spawn(table: Table[Battle], effect: fx.Spawn, scope: Scope) -> Rule[None]:
    if effect.stock and table.state.placed.count((scope.seat, effect.creature)) >= effect.stock:
        return
    spot = yield from _entrance(table, effect, scope)
    placer = scope.seat if effect.where in ("site", "corner") else NOBODY
    for _ in range(effect.count):
        battle = table.state
        name = abilities.newcomer(battle, NOBODY)
        room = sites.free(battle) & ~(0 if effect.where == "site" else sites.hazards(battle))
        cell = spot and nearest(room, spot)
        if name and cell and len(battle.friends(NOBODY)) < MOST_CREATURES:
            yield ev.Arrived(name, effect.creature, cell, placed_by=placer, damage=effect.damage)
            yield from shoving.settle(table, name)


def _entrance(table: Table[Battle], effect: fx.Spawn, scope: Scope) -> Rule[Cell | None]:
    battle, board = table.state, table.state.board
    if effect.where == "here":
        return None if scope.at == NOWHERE else scope.at
    if effect.where == "edge":
        return (yield from asking.anywhere(board.edge & sites.free(battle) or board.edge))
    if effect.where == "spare_edge":
        spare = [each for each in sites.EDGES if each not in battle.homes] or sites.CORNERS
        dx, dy = sites.heading((yield from pick(spare, "edge")))
        return Cell((board.width - 1) * (dx + 1) // 2, (board.height - 1) * (dy + 1) // 2)
    if effect.where == "corner":
        corners = (nearest(sites.free(battle), sites.corner(board, each)) for each in sites.CORNERS)
        area = sum({bit(cell) for cell in corners if cell})
    else:
        area = _site(table, effect.site or fx.Site(of="board"), scope) & sites.free(battle)
        for figure in battle.present if effect.keep_off else ():
            area &= ~disc(figure.at, effect.keep_off)
    return (
        yield from asking.point(
            table, scope.seat, "spawn", area, about=effect.creature, optional=effect.optional
        )
    )


@EFFECTS.once
def reshape(table: Table[Battle], effect: fx.Reshape, scope: Scope) -> Rule[None]:
    area = sites.made_of(table.state.board, (effect.terrain,))
    origin = table.state.setup.centre if scope.at == NOWHERE else scope.at
    if effect.within is not None:
        area &= disc(origin, effect.within)
    changed = sorted(cells(area), key=lambda cell: distance(cell, origin))[: effect.most]
    if not changed:
        return
    yield ev.Reshaped(tuple(changed), effect.to)
    for figure in table.state.present:
        if not holds(table.state.board.ground, figure.at) and (
            spot := (yield from _aside(sites.free(table.state), figure.at))
        ):
            yield Moved(figure.id, (spot,), "scramble")
            yield from shoving.settle(table, figure.id)
    for number, token in table.state.loose.items():
        if not holds(table.state.board.ground, token.at) and (
            spot := (yield from _aside(loot_ground(table.state), token.at))
        ):
            yield ev.LootMoved(number, spot)


def _aside(room: Area, cell: Cell) -> Rule[Cell | None]:
    if beside := room & disc(cell, 1):
        return (yield from asking.anywhere(beside))
    return nearest(room, cell)


@EFFECTS.once
def shunt(table: Table[Battle], effect: fx.Shunt, scope: Scope) -> Rule[None]:
    area = sites.shunts(table.state, effect.to, effect.distance)
    if spot := (yield from asking.point(table, scope.seat, "throw_loot", area, scope.user)):
        yield ev.LootMoved(0, spot)


@EFFECTS.once
def flag(table: Table[Battle], effect: fx.Flag, scope: Scope) -> Rule[None]:
    if effect.name not in table.state.flags:
        yield ev.Flagged(effect.name)


@EFFECTS.once
def timer(table: Table[Battle], effect: fx.Timer, scope: Scope) -> Rule[None]:
    due = dict(table.state.timers).get(effect.name)
    if due is None:
        yield ev.TimerSet(effect.name, table.state.round + effect.turns)
    elif effect.again:
        yield ev.TimerSet(effect.name, max(0, due - effect.again))


@EFFECTS.once
def lights(table: Table[Battle], effect: fx.Lights, scope: Scope) -> Rule[None]:
    yield ev.LightsChanged(None if table.state.darkness else effect.sight)


@EFFECTS.once
def earn(table: Table[Battle], effect: fx.Earn, scope: Scope) -> Rule[None]:
    target = table.state.figures.get(scope.target)
    yield from harm.reward(table, target.seat if target else scope.seat, "earned", effect.reward)
