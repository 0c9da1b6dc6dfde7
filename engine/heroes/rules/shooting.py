"""Shots, Bursts and blasts, running out of ammunition, and Overwatch (Shooting, Weapons)."""

from collections.abc import Sequence
from fractions import Fraction

from engine.board.cells import Area, Cell, cells, distance, holds
from engine.heroes import events as ev
from engine.heroes.queries import blasts, checks, ground, shots, sight, watches
from engine.heroes.queries.checks import D10, NATURAL_BEST
from engine.heroes.queries.shots import Shot
from engine.heroes.rules import asking, doors_and_props, harm, triggers
from engine.heroes.state import SPENT, Battle, Figure
from engine.kernel.events import Modifier
from engine.kernel.rules import Rule, Table, pick, throw
from engine.skirmish.events import Attacked
from engine.skirmish.odds import Check
from engine.skirmish.state import FigureId

_SHOCK_WAVE = 2


def shoot(
    table: Table[Battle], figure: FigureId, name: str, target: FigureId, watching: bool = False
) -> Rule[None]:
    yield from _open_fire(table, figure)
    battle = table.state
    shooter = battle.figures[figure]
    taken = shots.shot(battle, shooter, name, battle.figures[target], watching)
    near = shots.splashed(battle, taken) if battle.content.gun[name].splash else 0
    strays = _rolls(
        battle, shooter, name, shots.under(battle, near, figure), watching, shots.SPLASH
    )
    face = yield from _resolve(table, taken)
    for each in strays:
        # The range is that of the shot, wherever the splash falls.
        parts, roll = each.check.modifiers[1:], each.check
        check = checks.needing("shoot", roll.sides, taken.check.modifiers[0], parts, roll.dice)
        yield from _resolve(table, each._replace(check=check))
    yield from _after_firing(table, figure, name, face)


def burst(table: Table[Battle], figure: FigureId, name: str, target: FigureId) -> Rule[None]:
    area = sight.template(table.state.board, table.state.figures[target].at, 1)
    face = yield from spray(table, figure, name, area, first=target)
    yield from _after_firing(table, figure, name, face, bursting=True)


def spray(
    table: Table[Battle],
    figure: FigureId,
    name: str,
    area: Area,
    first: FigureId = "",
    watching: bool = False,
) -> Rule[int]:
    """A roll at -1 for each figure in an area. Gives the first face, which alone can jam."""
    yield from _open_fire(table, figure)
    yield ev.Covered(name, tuple(cells(area)))
    battle = table.state
    shooter = battle.figures[figure]
    covered = shots.under(battle, area, figure)
    covered.sort(key=lambda each: (each.id != first, distance(shooter.at, each.at)))
    faces = []
    for each in _rolls(battle, shooter, name, covered, watching, shots.BURST):
        faces.append((yield from _resolve(table, each)))
    return faces[0] if faces else D10 + 1


def _rolls(
    battle: Battle, shooter: Figure, name: str, at: Sequence[Figure], watching: bool, why: Modifier
) -> list[Shot]:
    return [shots.shot(battle, shooter, name, each, watching, why) for each in at]


def _open_fire(table: Table[Battle], figure: FigureId) -> Rule[None]:
    for name in sorted(
        table.state.figures[figure].marks & {"creeping", "hiding", "buried", "shielding"}
    ):
        yield ev.Marked(figure, name, on=False)
    if table.state.scenario.locals and not table.state.shots_fired:
        yield ev.ShootingBegun()


def _to_hit(table: Table[Battle], taken: Shot, target: FigureId = "") -> Rule[int]:
    jams_on = table.state.content.gun[taken.gun].jams_on

    def worth(face: int) -> Fraction:
        return checks.passes(taken.check, face) - Fraction(face <= jams_on, 5)

    shooter, card = taken.shooter.id, not taken.watching
    return (yield from asking.roll(table, shooter, taken.check, "shoot", worth, target, card))


def _resolve(table: Table[Battle], taken: Shot) -> Rule[int]:
    """One roll to hit, and all that comes of it. Gives its face."""
    shooter, target = taken.shooter, taken.pool[0].id
    if not (table.state.figures[target].on_board and table.state.figures[shooter.id].on_board):
        return D10 + 1
    yield Attacked(shooter.id, target, taken.gun, shots.odds(table.state, taken))
    face = yield from _to_hit(table, taken, target)
    if checks.passes(taken.check, face):
        target = (yield from pick(taken.pool, "victim", shooter.id)).id
        if not (yield from triggers.fire(table, target, "shot_hit", shooter.id)).avoided:
            yield from strike(table, target, taken.gun, shooter.at, taken)
            return face
    yield ev.Missed(shooter.id, target)
    yield from triggers.fire(table, target, "shot_missed", shooter.id, gun=taken.gun)
    return face


def strike(
    table: Table[Battle],
    victim: FigureId,
    name: str,
    origin: Cell,
    taken: Shot | None = None,
    *more: Modifier,
) -> Rule[None]:
    """What a gun does to whoever it hits. With no shot `taken`, nobody's traits go with it."""
    gun, who = table.state.content.gun[name], table.state.figures[victim]
    by = taken.shooter if taken else None
    if not who.on_board:
        return
    yield ev.Hit(by.id if by else "", victim)
    if gun.payload in ("wound", "jolt"):
        check = shots.wound(name, gun, who, by, not taken or taken.is_short, *more)
        dealer, card = by.id if by else "", not (taken and taken.watching)
        result = yield from harm.wound_roll(table, victim, check, dealer, card)
        yield from harm.suffer(table, victim, result, "shot", dealer, origin, gun.payload == "jolt")
    elif gun.payload == "goo":
        check = checks.against_goo(who)
        if not checks.passes(check, (yield from asking.attempt(table, victim, check, "task"))):
            yield from harm.disable(table, victim, "stuck")
    yield from harm.shake(table, victim, shots.extra_shock(name, gun, who))


def launch(
    table: Table[Battle], figure: FigureId, name: str, at: Cell, watching: bool = False
) -> Rule[None]:
    battle, gun = table.state, table.state.content.gun[name]
    shooter = battle.figures[figure]
    if gun.pattern == "flame":
        area = blasts.flame(battle, shooter, gun, at)
        face = yield from spray(table, figure, name, area, watching=watching)
        yield from doors_and_props.ignite(table, area, figure)
        yield from _after_firing(table, figure, name, face, bursting=True)
        return
    yield from _open_fire(table, figure)
    taken, markers = shots.shot(battle, shooter, name, at, watching), 1
    yield ev.Launched(figure, at, name, blasts.launch_odds(battle, shooter, name, at, watching))
    centre: Cell | None = at
    if gun.pattern == "thrown":

        def worth(face: int) -> int:
            lands = blasts.landing(battle, shooter, gun, at, face)
            return holds(sight.template(battle.board, lands, gun.blast), at) - (face == 1)

        check = Check("throw", D10)
        face = yield from asking.roll(table, figure, check, "shoot", worth, card=not watching)
        centre = blasts.landing(battle, shooter, gun, at, face)
    elif (face := (yield from _to_hit(table, taken))) == 1:
        lodged = (yield from asking.d10("misfire", figure, blasts.LODGES)) >= blasts.LODGES
        yield ev.Tested(figure, "misfire", lodged)
        centre, markers = (None, 2) if lodged else (shooter.at, 1)
    elif not checks.passes(taken.check, face):
        yield ev.Missed(figure)
        centre = yield from deviated(table, at, blasts.stray_factor(taken), figure)
    if centre:
        yield from explode(table, name, centre, taken)
        if (
            face >= NATURAL_BEST
            and gun.payload == "wound"
            and centre != shooter.at
            and (gun.pattern == "thrown" or checks.passes(taken.check, face))
        ):
            wave = sight.template(table.state.board, centre, gun.blast + _SHOCK_WAVE)
            for each in shots.under(table.state, wave):
                yield from harm.shake(table, each.id)
    yield from _after_firing(table, figure, name, face, markers=markers)


def deviated(table: Table[Battle], at: Cell, times: int, by: FigureId = "") -> Rule[Cell]:
    walk = yield from asking.stray(at, "deviation", times, by)
    return [at, *ground.until_blocked(table.state.board, at, walk)][-1]


def explode(table: Table[Battle], name: str, centre: Cell, taken: Shot | None) -> Rule[None]:
    gun = table.state.content.gun[name]
    area = sight.template(table.state.board, centre, gun.blast)
    yield ev.Covered(name, tuple(cells(area)))
    if gun.payload == "smoke":
        yield ev.SmokeSet(centre, gun.blast)
        return
    origin = taken.shooter.at if taken else centre
    for each in shots.under(table.state, area):
        yield from strike(
            table, each.id, name, origin, taken, *([blasts.CENTRE] if each.at == centre else [])
        )


def _after_firing(
    table: Table[Battle],
    figure: FigureId,
    name: str,
    face: int,
    bursting: bool = False,
    markers: int = 1,
) -> Rule[None]:
    gun, who = table.state.content.gun[name], table.state.figures[figure]
    if not who.on_board:
        return
    yield from harm.mark(table, figure, "aiming", on=False)
    if name in who.rounds:
        yield ev.RoundsSet(figure, name, max(0, who.rounds[name] - 1))
    if face <= gun.jams_on and not (yield from triggers.fire(table, figure, "emptied")).avoided:
        spent = who.kit.role.machine or (yield from _runs_dry(figure, gun.runs_dry))
        yield ev.AmmoSet(figure, name, SPENT if spent else markers)
        if face == 1 and (yield from _runs_dry(figure, who.kit.total("runs_dry"))):
            yield ev.Marked(figure, "dry")
    elif gun.single_shot or (bursting and gun.burst == "empties" and not who.has("free_burst")):
        yield ev.AmmoSet(figure, name, 1)


def _runs_dry(figure: FigureId, chance: int) -> Rule[bool]:
    if not 0 < chance < D10:
        return chance > 0
    return (yield from asking.d10("ammo", figure, chance + 1)) <= chance


def overwatch(table: Table[Battle], figure: FigureId) -> Rule[None]:
    """Each watcher that can see the active figure may take its one shot, in the order set."""
    before = table.state.figures[figure]
    for watcher in table.state.watchers:
        battle, mover = table.state, table.state.figures[figure]
        if mover.at != before.at or not mover.on_board or watcher not in battle.watchers:
            continue
        chance = watches.watch_chance(battle, battle.figures[watcher], mover)
        if chance and (yield from asking.accepts(table, watcher, "overwatch", *chance, figure)):
            yield ev.WatchSet(watcher, on=False)
            yield from fire_on(table, watcher, chance[0], figure, watching=True)


def fire_on(
    table: Table[Battle], figure: FigureId, name: str, target: FigureId, watching: bool = False
) -> Rule[None]:
    """Have a figure fire at a target, with any kind of gun."""
    if table.state.content.gun[name].pattern == "single":
        yield from shoot(table, figure, name, target, watching)
    else:
        yield from launch(table, figure, name, table.state.figures[target].at, watching)


def local_shot(table: Table[Battle], figure: FigureId, room: Cell) -> Rule[None]:
    """Whoever lives in a room fires once, at short range, and leaves by the back."""
    name, who = table.state.scenario.locals or "", table.state.figures[figure]
    yield ev.RoomCleared(room)
    own = [Modifier(name, b.by) for b in table.state.content.gun[name].boosts if b.stat == "shoot"]
    check = checks.needing("local_shot", D10, shots.SHORT, (*own, *who.kit.modifiers("shot_at")))
    (face,) = yield from throw(check.throw(""))
    if checks.passes(check, face):
        yield from strike(table, figure, name, who.at)
    else:
        yield ev.Missed("", figure)
