"""Effects that are contests of the mind (Powers, Alien Monsters Traits)."""

from engine.board.cells import Area, Cell, area_of, bit, disc, distance, nearest
from engine.board.lines import away
from engine.board.terrain import TALL
from engine.heroes import events as ev
from engine.heroes.definitions import effects as fx
from engine.heroes.queries import checks, ground, moves, shots, sight
from engine.heroes.rules import asking, doors_and_props, harm, moving, shooting
from engine.heroes.rules.triggers import EFFECTS, Moment
from engine.heroes.state import Battle, Figure
from engine.kernel.events import Modifier
from engine.kernel.rules import Rule, Table
from engine.skirmish.events import Moved
from engine.skirmish.odds import Check
from engine.skirmish.state import NOWHERE, FigureId


def power_check(figure: Figure, name: str, needs: int) -> Check:
    return checks.needing(name, checks.die(figure), Modifier("needs", needs))


@EFFECTS.on_figure
def return_shot(
    table: Table[Battle], effect: fx.ReturnShot, moment: Moment, who: Figure
) -> Rule[None]:
    """What comes back is only a hit, so it cannot be sent back again."""
    if not moment.gun:
        return
    battle, check = table.state, power_check(who, moment.ability, effect.needs)
    face, victim = (yield from asking.attempt(table, who.id, check, "other")), moment.target
    if face == 1:
        exposed = [
            each.id
            for each in battle.enemies(battle.figures[victim].seat)
            if distance(who.at, each.at) <= effect.within and sight.sees(battle, who, each.at)
        ]
        victim = yield from asking.choose(table, victim, "ricochet", exposed or [who.id])
    if face == 1 or checks.passes(check, face):
        yield from shooting.strike(table, victim, moment.gun, who.at)


@EFFECTS.on_figure
def repel(table: Table[Battle], effect: fx.Repel, moment: Moment, who: Figure) -> Rule[None]:
    if moment.at == NOWHERE:
        return
    yield from harm.mark(table, who.id, "shielding", on=False)
    area = sight.template(table.state.board, moment.at, 1)
    check = power_check(who, moment.ability, effect.needs)
    for each in shots.under(table.state, area):
        if table.state.opposed(who, each) and table.state.figures[each.id].on_board:
            face = yield from asking.attempt(table, who.id, check, "other")
            if checks.passes(check, face):
                yield from harm.shake(table, each.id)
                yield from moving.shove(
                    table, each.id, away(who.at, each.at, effect.cells), "pushed"
                )
            elif face == 1:
                yield from harm.shake(table, who.id)


@EFFECTS.on_figure
def grab(table: Table[Battle], effect: fx.Grab, moment: Moment, who: Figure) -> Rule[None]:
    if moment.at == NOWHERE:
        return
    held = table.state.figure_at(moment.at)
    size = 1 if held else table.state.board.terrain(moment.at).size
    if not size:
        return
    yield from harm.mark(table, who.id, "shielding", on=False)
    check = power_check(who, moment.ability, effect.needs + size - 1)
    face = yield from asking.attempt(table, who.id, check, "other")
    if face == 1:
        walk = yield from asking.stray(moment.at, "deviation", by=who.id)
        if held:
            yield from moving.shove(table, held.id, walk, "hurled")
        elif flown := ground.until_blocked(table.state.board, moment.at, walk):
            yield from _shift_object(table, moment.at, flown[-1])
    elif checks.passes(check, face) and held:
        yield from _carry(table, who.id, held.id, effect.cells)
    elif checks.passes(check, face):
        yield from _hurl(table, who.id, moment.at, size, effect.cells)


def _further_action(
    table: Table[Battle], figure: FigureId, purpose: str, area: Area
) -> Rule[Cell | None]:
    if table.state.active != figure or table.state.figures[figure].actions < 1:
        return None
    if cell := (yield from asking.point(table, figure, purpose, area)):
        yield ev.Acted(figure, purpose, 1)
    return cell


def _carry(table: Table[Battle], figure: FigureId, held: FigureId, cells: int) -> Rule[None]:
    """Pointing at it lifts it. It drops from as high as it has been, unless it is a friend."""
    board, at = table.state.board, table.state.figures[held].at
    height = board.elevation(at)
    while True:
        free = (
            disc(at, cells) & board.ground & ~table.state.occupied & ~ground.having(board, "opened")
        )
        if (cell := (yield from _further_action(table, figure, "lift", free | bit(at)))) is None:
            break
        if cell == at:
            height += cells
        else:
            yield Moved(held, (at := cell,), "hurled")
            yield from moving.spot_creepers(table)
    drop, battle = height - board.elevation(at), table.state
    if drop >= TALL and battle.opposed(battle.figures[figure], battle.figures[held]):
        yield from harm.fall(table, held, drop)


def _bare(battle: Battle) -> Area:
    plain = battle.content.terrain[battle.board.layout.legend["."]]
    lying = area_of(each.at for each in battle.lying())
    return battle.board.where(plain.__eq__) & ~battle.occupied & ~lying & ~moves.pads(battle)


def _shift_object(table: Table[Battle], at: Cell, toward: Cell) -> Rule[Cell]:
    """Move an object, which comes to rest on the nearest bare ground."""
    board = table.state.board
    rest = nearest(_bare(table.state) | bit(at), toward) or at
    if rest != at:
        yield ev.TerrainChanged((rest,), board.terrain_id(at), "hurled")
        yield ev.TerrainChanged((at,), board.layout.legend["."], "lifted")
    return rest


def _hurl(table: Table[Battle], figure: FigureId, at: Cell, size: int, cells: int) -> Rule[None]:
    while True:
        area = disc(at, cells) & (_bare(table.state) | table.state.occupied)
        if (cell := (yield from _further_action(table, figure, "hurl", area))) is None:
            return
        struck = shots.under(table.state, bit(cell))
        at = yield from _shift_object(table, at, cell)
        for victim in struck:
            yield ev.Hit(figure, victim.id)
            check = checks.wound(victim, [Modifier("heft", size - 1)])
            result = yield from harm.wound_roll(table, victim.id, check, figure)
            yield from harm.suffer(table, victim.id, result, "hurled", figure)
            return


def contest(monster: Figure, victim: Figure, effect: fx.Daunt) -> tuple[Check, Check]:
    """The modifiers all go on the victim's roll."""
    parts = (*checks.hindrance(victim), *victim.kit.modifiers(effect.against))
    return (
        Check("daunt", checks.die(monster, "close_die")),
        Check("resist", checks.die(victim, "close_die"), checks.named(parts)),
    )


@EFFECTS.on_figure
def daunt(table: Table[Battle], effect: fx.Daunt, moment: Moment, victim: Figure) -> Rule[None]:
    if victim.id == moment.figure or not table.state.figures[moment.figure].on_board:
        return
    monster = table.state.figures[moment.figure]
    own, theirs = contest(monster, victim, effect)
    added = checks.bonus(theirs)
    faces = yield from asking.thrown(table, monster.id, own, "other")
    others = yield from asking.thrown(table, victim.id, theirs, "other")
    face = yield from asking.reconsider(
        table, monster.id, own, "other", faces, lambda f: f > others[-1] + added, victim.id
    )
    total = added + (
        yield from asking.reconsider(
            table, victim.id, theirs, "other", others, lambda f: f + added >= face, monster.id
        )
    )
    winner = monster.id if face > total else victim.id if total > face else ""
    yield ev.Clashed(monster.id, victim.id, face, total, winner)
    if winner == victim.id:
        yield ev.Used(victim.id, f"immune:{monster.id}:{moment.ability}", "game", quiet=True)
    reached = [band for band in effect.bands if band.margin <= face - total]
    for result in max(reached, key=lambda band: band.margin).results if reached else ():
        if table.state.figures[victim.id].on_board:
            yield from _dismay(table, monster, victim.id, result)


def _dismay(
    table: Table[Battle], monster: Figure, figure: FigureId, result: fx.Dismay
) -> Rule[None]:
    who = table.state.figures[figure]
    match result:
        case "recoils":
            walk = away(monster.at, who.at, moves.pace(table.state, who))
            yield from moving.shove(table, figure, walk, "recoils")
        case "shock":
            yield from harm.shake(table, figure)
        case "helpless":
            yield from harm.disable(table, figure)
        case "flees":
            yield from harm.remove(table, figure, "fled", monster.id)
        case "enthralled":
            yield from harm.end_watch(table, figure)
            yield from doors_and_props.break_team(table, figure)
            if who.serves:
                yield ev.Teamed(figure, "")
            yield ev.Turned(figure, monster.id)
