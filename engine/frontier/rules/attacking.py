"""Whole attacks: guns and blades, templates, grenades and missiles."""

from fractions import Fraction

from engine.board.cells import Cell
from engine.frontier import events as ev
from engine.frontier.queries import arms, attacks, blasts, faces
from engine.frontier.queries.sight import sight
from engine.frontier.queries.stats import Check
from engine.frontier.rules import checks, scenery
from engine.frontier.rules.abilities import as_tested, trigger, trigger_onlookers
from engine.frontier.rules.striking import during, fire_on_faces, second_thoughts, stands, strike
from engine.frontier.state import Battle, FigureId, Grenade, Underway
from engine.kernel.rules import Rule, Table


def attack(
    table: Table[Battle],
    attacker: FigureId,
    weapon: str,
    target: FigureId,
    moxie: int = 0,
    second: FigureId = "",
    charging: bool = False,
) -> Rule[None]:
    """Make an attack. `moxie` goes on the roll at `target`; any other roll asks for its own."""
    battle = table.state
    figure, victim = battle.figures[attacker], battle.figures[target]
    if figure.weapons[weapon].pattern == "grenade":
        yield from lob(table, attacker, weapon, victim.at, moxie)
        return
    yield from _spend_shot(table, attacker, weapon)
    if figure.weapons[weapon].pattern == "missile":
        launch = Underway(figure.weapons[weapon], "blast")
        yield from during(table, launch, _missile(table, attacker, weapon, target, moxie))
        yield from _ring_out(table, attacker)
        return
    # Sight is fixed beforehand, so one who falls does not clear the line to the next.
    blows = attacks.strikes(battle, figure, weapon, victim, battle.figures.get(second), charging)
    for blow in blows:
        left = table.state.figures[attacker].moxie
        declared = min(moxie, left, blow.dice) if blow.guard.target == target else None
        yield from strike(table, blow, declared)
    if blows[0].manner == "ranged":
        yield from _ring_out(table, attacker)


def _ring_out(table: Table[Battle], shooter: FigureId) -> Rule[None]:
    listeners = (*table.state.pioneers, *table.state.hostiles)
    return trigger_onlookers(table, "gunfire", listeners, shooter)


def _spend_shot(table: Table[Battle], attacker: FigureId, name: str) -> Rule[None]:
    figure = table.state.figures[attacker]
    weapon = figure.weapons[name]
    if weapon.limit and (spares := arms.spares(table.state, figure, name)):
        yield ev.SpareUsed(attacker, name, spares[0])
    elif weapon.limit:
        yield ev.ItemUsed(attacker, name)
    if weapon.reload:
        yield ev.ShotSpent(attacker, name)


def _aim(
    table: Table[Battle], me: FigureId, target: FigureId, check: Check, moxie: int
) -> Rule[int]:
    """The one Aim die of a grenade or a missile, which can be rerolled like any attack's."""

    def passing(kept: checks.Faces) -> Fraction:
        return Fraction(kept[0] <= check.number) if kept else check.chance

    figures = table.state.figures
    waiting = faces.of_abilities(as_tested(table), figures[me], figures.get(target))
    face = yield from checks.face_of(table, me, check, "aim", moxie)
    (face,) = yield from second_thoughts(table, me, target, check, (face,), "pass", passing)
    yield from fire_on_faces(table, me, target, waiting, (face,))
    return face


def lob(table: Table[Battle], thrower: FigureId, weapon: str, at: Cell, moxie: int) -> Rule[None]:
    """Throw a grenade, which lies where it lands until Kaboom (Lobbing and Launching Grenades)."""
    throw = Underway(table.state.weapon(thrower, weapon), "blast")
    yield from during(table, throw, _lob(table, thrower, weapon, at, moxie))


def _lob(table: Table[Battle], thrower: FigureId, weapon: str, at: Cell, moxie: int) -> Rule[None]:
    yield from _spend_shot(table, thrower, weapon)
    figure = table.state.figures[thrower]
    check = attacks.launch_check(table.state, figure, figure.weapons[weapon], at)
    at_once = arms.has_short_fuse(table.state, figure, figure.weapons[weapon])
    yield ev.Launched(thrower, weapon, at, check.chance_with(moxie))
    face = yield from _aim(table, thrower, "", check, moxie)
    rest = at
    if face > check.number:
        hour = yield from checks.roll_d12("scatter", thrower)
        rest = blasts.grenade_rest(table.state, at, hour, face - check.number)
    grenade = primed(table.state, thrower, weapon, rest)
    yield ev.GrenadeLanded(grenade)
    if at_once:
        yield from explode(table, grenade)


def primed(battle: Battle, thrower: FigureId, weapon: str, at: Cell) -> Grenade:
    delay = battle.weapon(thrower, weapon).delay
    return Grenade(thrower, weapon, at, due=battle.next_kaboom + delay if delay else 0)


def _missile(
    table: Table[Battle], attacker: FigureId, weapon: str, target: FigureId, moxie: int
) -> Rule[None]:
    battle = table.state
    figure = battle.figures[attacker]
    line = sight(battle, figure, battle.figures[target])
    check = attacks.launch_check(battle, figure, figure.weapons[weapon], line.aim)
    faced_off = attacks.is_face_off(battle, figure, battle.figures[target], line)
    yield ev.Launched(attacker, weapon, line.aim, check.chance_with(moxie), target, faced_off)
    on_target = (yield from _aim(table, attacker, target, check, moxie)) <= check.number
    impact = line.aim if on_target else blasts.missile_impact(battle, line.origin, line.aim)
    if impact is None:
        yield ev.MissileLost(attacker)
    else:
        yield from explode(table, Grenade(attacker, weapon, impact))


def explode(table: Table[Battle], source: Grenade) -> Rule[None]:
    """Set off a Blast (Blast X)."""
    weapon = arms.explosive(table.state, source)
    yield ev.Exploded(source, arms.blast_rules(table.state, source))
    for blow in blasts.blast_strikes(table.state, source):
        yield from strike(table, blow)
    if weapon.leaves:
        area = blasts.area_under(table.state, source)
        yield from scenery.cover(table, area, weapon.leaves)
    if stands(table.state, source.thrower):
        yield from during(
            table, Underway(weapon, "blast"), trigger(table, "detonates", source.thrower)
        )
