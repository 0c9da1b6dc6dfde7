"""What uncontrolled creatures do (Creature Actions). Each action records the priority behind it."""

from engine.board.cells import DIRECTIONS, Area, Cell, bit, cells, distance, grow, holds
from engine.board.lines import away
from engine.board.paths import Flood
from engine.kernel.decisions import NOBODY
from engine.kernel.events import Modifier
from engine.kernel.rules import Rule, Table, pick
from engine.salvage import events as ev
from engine.salvage.queries import abilities, attacks, moves, sight, sites, stats, turns
from engine.salvage.rules import activation, fighting, moving, shooting
from engine.salvage.rules.scenario_effects import closest
from engine.salvage.state import Battle, Figure, Held
from engine.skirmish.state import NOWHERE, FigureId


def act(table: Table[Battle]) -> Rule[None]:
    """The activation of the healthiest that has yet to act, and of its pack."""
    waiting = turns.creatures(table.state)
    most = max(each.health for each in waiting)
    first = yield from pick([each for each in waiting if each.health == most], "order")
    pack = _pack(table.state, first)
    leader = yield from pick(pack, "pack_leader")
    quarry = (yield from _quarry(table.state, leader))[0] if len(pack) > 1 else None
    heading = None
    for each in sorted(pack, key=lambda member: member is not leader):
        if not table.state.figures[each.id].on_board:
            continue
        yield from activation.begin(table, each.id)
        led = quarry.id if quarry and each is not leader else ""
        heading = yield from _actions(table, each.id, led, heading)
        yield from activation.finish(table, each.id)


def _pack(battle: Battle, creature: Figure) -> list[Figure]:
    pack, kin = [creature], [each for each in turns.creatures(battle) if each.kind == creature.kind]
    for member in pack if "pack_hunter" in creature.grants else ():
        pack += [each for each in kin if each not in pack and distance(each.at, member.at) == 1]
    return pack


def _actions(
    table: Table[Battle], name: FigureId, led: FigureId, heading: tuple[int, int] | None
) -> Rule[tuple[int, int] | None]:
    """Have a creature act. Returns the way that it wandered, for the rest of its pack to go."""
    roamed = False
    while (figure := table.state.figures[name]).on_board and turns.left(figure):
        battle = table.state
        if moves.is_placid(figure):
            yield ev.Decided(name, "unaggressive")
            return (yield from _wander(table, figure, None))
        foes = sight.foes(battle, figure)
        if figure.turn.deeds and (foes or marks(battle, figure)[1]):
            # It attacks once in an activation, and has no reason to move.
            break
        if foes:
            least = min(each.health for each in foes)
            foe = yield from pick([each for each in foes if each.health == least], "tie", name)
            yield ev.Decided(name, "fight", foe.id)
            yield ev.Spent(name, "action")
            yield from fighting.fight(table, name, foe.id)
            continue
        if (yield from _chore(table, figure)):
            continue
        if (yield from _shoot(table, figure)):
            break
        quarry, priority = yield from _quarry(battle, figure)
        if led and battle.figures[led].on_board:
            quarry, priority = battle.figures[led], "follow_pack"
        if quarry:
            yield ev.Decided(name, priority, quarry.id)
            if not (yield from _approach(table, figure, sight.touching(battle.board, quarry.at))):
                break
        elif roamed:
            break
        elif (point := target_point(battle, figure)) != NOWHERE:
            yield ev.Decided(name, "target_point")
            roamed = yield from _approach(table, figure, grow(bit(point)) & battle.board.all)
            if not roamed:
                break
        else:
            yield ev.Decided(name, "wander")
            heading, roamed = (yield from _wander(table, figure, heading)), True
    return heading


def _chore(table: Table[Battle], figure: Figure) -> Rule[bool]:
    board = table.state.board
    doors = grow(bit(figure.at)) & board.where(lambda terrain: terrain.opens_to)
    if doors and not figure.turn.taken:
        kind = board.terrain_id(door := next(cells(doors)))
        whole = grow(grow(doors)) & sites.made_of(board, (kind,))
        yield ev.Decided(figure.id, "open_door")
        yield ev.Spent(figure.id, "either")
        yield ev.Reshaped(tuple(cells(whole)), board.terrain(door).opens_to or kind)
        return True
    for weapon in figure.jammed[:1]:
        yield ev.Decided(figure.id, "clear_jam")
        yield ev.Spent(figure.id, "either")
        yield ev.Cleared(figure.id, weapon)
    return bool(figure.jammed)


def heeded(battle: Battle, creature: Figure) -> list[Figure]:
    """The crew members that it can see, and takes any notice of."""
    area = battle.board.all
    if battle.scenario.pen:
        pen = sites.site(battle, battle.scenario.pen)
        holes = cells(pen & grow(area & ~pen) & battle.board.ground)
        if holds(pen, creature.at):
            area = pen
        elif not any(sight.is_visible(battle, creature.at, hole) for hole in holes):
            area &= ~pen
    crews = battle.figures_in(area & battle.hostile_to(NOBODY))
    return [each for each in crews if sight.sees(battle, creature.at, each)]


def _quarry(battle: Battle, creature: Figure) -> Rule[tuple[Figure | None, ev.Priority]]:
    deep = 0 if creature.grants & stats.SWIMMERS else moves.water(battle.board, True)
    seen = [each for each in heeded(battle, creature) if not holds(deep, each.at)]
    noisy = [each for each in seen if each.turn.fired and "hatred_of_gunfire" in creature.grants]
    quarry = yield from closest(creature, noisy or seen)
    return quarry, "close_on_gunfire" if noisy else "close"


def marks(battle: Battle, creature: Figure) -> tuple[Held | None, list[Figure]]:
    """A creature's longest gun, and whom it would be willing to shoot with it."""
    guns = attacks.weapons(creature, "gun")
    if not guns or "surprise_shot" in creature.grants or stats.is_swimming(battle, creature):
        return None, []
    gun = max(guns, key=lambda held: attacks.weapon_of(held).range)
    noticed = {each.id for each in heeded(battle, creature)}
    return gun, [
        each
        for each in abilities.marks_for(battle, creature, gun)
        if each.id in noticed and all(f.seat != NOBODY for f in sight.combat(battle, each))
    ]


def _shoot(table: Table[Battle], figure: Figure) -> Rule[bool]:
    gun, left = marks(table.state, figure)
    if not (gun and left):
        return False
    sheet = table.state.content.creature.get(figure.kind) if figure.rank == "creature" else None
    for number in range(sheet.shots if sheet and "multiple_shots" in figure.grants else 1):
        if not (mark := (yield from closest(figure, left))):
            break
        left.remove(mark)
        yield ev.Decided(figure.id, "shoot", mark.id)
        if not number:
            yield ev.Spent(figure.id, "action")
        aim = [Modifier("later_shot", -2)] if number else []
        if (yield from shooting.plain_shot(table, figure.id, mark.id, gun, aim)):
            break
    return True


def target_point(battle: Battle, creature: Figure) -> Cell:
    kinds = (battle.scenario.target_point, *(twist.target_point for twist in battle.twists))
    kind = next((each for each in kinds if each != "none"), None)
    if kind == "centre":
        return battle.setup.centre
    places = (abilities.place_of(battle, token) for token in battle.loot if kind)
    lying = [cell for cell in places if cell != NOWHERE]
    return min(lying, key=lambda cell: distance(cell, creature.at), default=NOWHERE)


def _ways(battle: Battle, figure: Figure, count: int) -> tuple[Flood, moves.Gait, Area]:
    # What a pen holds in or keeps out goes by its holes.
    way = moves.gait(figure)._replace(vaults=not battle.scenario.pen)
    room = moves.roaming(battle, figure)
    ways = moves.flood(battle, figure, moves.budget(battle, figure, count), way)
    return ways.avoiding(battle.board.all & ~room), way, room


def _approach(table: Table[Battle], figure: Figure, goals: Area) -> Rule[bool]:
    """A creature pools its moves if one alone gets it no nearer. Returns whether it moved."""
    battle = table.state
    for count in range(1, turns.left(figure) + 1):
        ways, way, room = _ways(battle, figure, count)
        stands = moves.ends(battle, ways) | bit(figure.at)
        best = moves.field(battle.board, way, goals & battle.board.ground, room).nearest(stands)
        if not best:
            # There is no way round, so it goes as near as it can get.
            aim = next(cells(goals), figure.at)
            best = bit(min(cells(stands), key=lambda c: (distance(c, aim), c != figure.at)))
        if (goal := ways.cheapest(best)) and goal != figure.at:
            yield from moving.move(table, figure.id, ways.route(goal))
            return True
    return False


def _wander(
    table: Table[Battle], figure: Figure, heading: tuple[int, int] | None
) -> Rule[tuple[int, int]]:
    battle = table.state
    dx, dy = heading or (yield from pick(DIRECTIONS, "direction", figure.id))
    ways, _, _ = _ways(battle, figure, 1)
    line = away(figure.at.offset(-dx, -dy), figure.at, max(1, moves.granted(battle, figure, 1)))
    shunned = moves.contact(battle, figure) if moves.is_placid(figure) else 0
    track = sum(bit(cell) for cell in line if cell in battle.board) & ~shunned
    ways = ways.avoiding(battle.board.all & ~track & ~bit(figure.at))
    goal = max(cells(moves.ends(battle, ways)), key=ways.cost, default=None)
    if goal:
        yield from moving.move(table, figure.id, ways.route(goal))
    else:
        yield ev.Spent(figure.id, "move")
    return dx, dy
