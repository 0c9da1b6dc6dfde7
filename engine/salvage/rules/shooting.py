"""Shots, grenades and flame (Shooting, Throwing and Firing Grenades, Weapon Jams)."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial

from engine.board.cells import DIRECTIONS, Area, Cell, cells, holds
from engine.board.lines import away
from engine.kernel.decisions import NOBODY
from engine.kernel.events import Modifier
from engine.kernel.rules import Rule, Table, pick
from engine.salvage import answers as say
from engine.salvage import events as ev
from engine.salvage.offers import TWO_TARGETS, seconds
from engine.salvage.queries import attacks, sites, stats
from engine.salvage.queries.attacks import WAYS, Attack
from engine.salvage.queries.stats import D20
from engine.salvage.rules import harm, shoving
from engine.salvage.rules.asking import accepts, die, reroll, roll, single_out
from engine.salvage.state import Battle, Figure, Held
from engine.skirmish.definitions import total
from engine.skirmish.events import Attacked, Removed
from engine.skirmish.odds import Check
from engine.skirmish.state import FigureId

MOST_SCATTER = 6
SMOKE_CLEARS = 5
WALL_BREAKS = 19

_FACES = range(1, D20 + 1)


def contest(table: Table[Battle], attack: Attack) -> Rule[tuple[int, int]]:
    """Roll both dice. Once both are seen, whoever has come off worse may reroll."""
    attacker, target, melee = attack.attacker, attack.target, attack.roll.purpose == "fight"
    bonuses = total(attack.roll.modifiers), total(attack.defence.modifiers)

    def lands(own: int, other: int) -> bool:
        return attacks.lands(own, other, *bonuses, melee)

    def hurts(own: int, other: int) -> bool:
        return lands(own, other) and attack.harm.stages(own + bonuses[0], own == D20)[-1] > 0

    if attacker:
        yield Attacked(attacker.id, target.id, attack.using, attacks.odds(attack))
    own = yield from die(attack.roll, attacker.id if attacker else "")
    other = yield from die(attack.defence, target.id)
    if attacker and "fortune" in attacker.grants and not hurts(own, other):
        gain = Fraction(sum(hurts(face, other) for face in _FACES), D20)
        own = yield from reroll(table, attacker.id, attack.roll, own, gain, balancing=False)
    if hurts(own, other):
        gain = Fraction(sum(not lands(own, face) for face in _FACES), D20)
        shot = attack.roll.purpose == "shoot"
        other = yield from reroll(table, target.id, attack.defence, other, gain, balancing=shot)
    return own, other


def resolve(table: Table[Battle], attack: Attack) -> Rule[tuple[int, int]]:
    """Resolve one shot or hazard. Returns the attacker's face, and the damage done."""
    own, other = yield from contest(table, attack)
    bonuses = total(attack.roll.modifiers), total(attack.defence.modifiers)
    if not attacks.lands(own, other, *bonuses, melee=False):
        yield ev.Missed(attack.attacker.id if attack.attacker else "", attack.target.id)
        return own, 0
    damage = yield from harm.strike(table, attack, own)
    yield from count_coup(table, attack)
    return own, damage


def count_coup(table: Table[Battle], attack: Attack) -> Rule[None]:
    hunter = attack.attacker and table.state.figures[attack.attacker.id]
    downed = attack.target.seat != NOBODY and not table.state.figures[attack.target.id].health
    if hunter and hunter.on_board and downed and "counting_coup" in hunter.grants:
        yield from harm.drop(table, hunter.id)
        yield Removed(hunter.id, "left")


def fire(
    table: Table[Battle],
    name: FigureId,
    target: FigureId,
    held: Held,
    work_out: Callable[[Battle, Figure, Figure], Attack],
) -> Rule[int]:
    """One shot, which goes to anyone in the target's combat. Returns the face, or 0 for none."""
    battle = table.state
    shooter, mark = battle.figures[name], battle.figures[target]
    if not (shooter.on_board and mark.on_board):
        return 0
    victim = yield from pick(attacks.at_risk(battle, shooter, mark, held), "into_combat", name)
    face, damage = yield from resolve(table, work_out(battle, shooter, victim))
    if damage and attacks.weapon_of(held).shoves and table.state.figures[victim.id].on_board:
        yield from shoving.push(table, victim.id, name, name)
    return face


def plain_shot(
    table: Table[Battle], name: FigureId, target: FigureId, held: Held, aim: Sequence[Modifier] = ()
) -> Rule[bool]:
    """Fire an ordinary shot, and return whether the gun jammed."""
    face = yield from fire(table, name, target, held, partial(attacks.shot, held=held, aim=aim))
    return face == 1 and (yield from jam(table, name, held))


def jam(table: Table[Battle], name: FigureId, held: Held) -> Rule[bool]:
    """After a 1. It says whether the weapon did jam."""
    figure = table.state.figures[name]
    if not attacks.weapon_of(held).jams:
        return False
    belt = stats.granting(figure, "pistol_belt") if held.gear.type == "pistol" else None
    if spare := belt or stats.granting(figure, "spare_magazine"):
        if spare in table.state.content.gear:
            yield ev.GearUsed(name, spare)
        return False
    yield ev.Jammed(name, held.id)
    return True


def bribed(table: Table[Battle], name: FigureId, threat: Fraction) -> Rule[bool]:
    """Whether a rival pays for a soldier's whole shooting action to miss."""
    shooter = table.state.figures[name]
    if shooter.is_officer or shooter.seat == NOBODY:
        return False
    for payer in table.state.figures.values():
        if "bribe" not in payer.grants or payer.seat in (shooter.seat, NOBODY):
            continue
        tokens = [each.id for each in payer.conditions if "bribe" in each.condition.grants]
        if tokens and (yield from accepts(table, payer, "bribe", threat, name)):
            yield ev.Bribed(name, payer.id)
            for each in table.state.force(payer.seat):
                if any(condition.id == tokens[0] for condition in each.conditions):
                    yield ev.Lapsed(each.id, tokens[0])
            return True
    return False


def _threat(shots: Sequence[Attack]) -> Fraction:
    """The worst chance of a figure's being stunned or killed."""
    tallies = map(attacks.tally, shots)
    return Fraction(max((each.stun + each.kill for each in tallies), default=0), WAYS)


def shoot(table: Table[Battle], answer: say.Shoot, held: Held) -> Rule[None]:
    battle, name, mode = table.state, answer.figure, answer.mode
    shooter, first = battle.figures[name], battle.figures[answer.target]
    targets = [first.id]
    if mode in TWO_TARGETS:
        others = seconds(battle, shooter, first, held, mode)
        targets.append(
            (yield from single_out(table, shooter.seat, "second_target", others, name)) or ""
        )
    gadget = stats.granting(shooter, mode) if mode in ("hotshift", "overcharge") else None
    gadget = gadget if gadget in battle.content.gear else None
    if gadget and mode == "hotshift":
        yield ev.GearUsed(name, gadget)
    if not (
        yield from bribed(
            table, name, _threat([attacks.in_mode(battle, shooter, first, held, mode)])
        )
    ):
        for target in targets:
            face = yield from fire(
                table, name, target, held, partial(attacks.in_mode, held=held, mode=mode)
            )
            if face == 1 and gadget:
                yield ev.GearLost(name, gadget, for_good=True)
                gadget = None
            if face == 1 and (yield from jam(table, name, held)):
                break
    if mode == "hotshift":
        yield ev.GearLost(name, held.id)
    if "small_arms" in attacks.facts_of(held):
        yield from harm.expire(table, name, "small_arms")


def shoot_wall(table: Table[Battle], name: FigureId, held: Held, at: Cell) -> Rule[None]:
    face = yield from die(Check("breach", D20, target_number=WALL_BREAKS), name)
    yield ev.Tested(name, "breach", face >= WALL_BREAKS)
    if face >= WALL_BREAKS:
        veils = table.state.veils
        number = next(n for n, each in enumerate(veils) if each.solid and holds(each.area, at))
        yield ev.VeilLifted(number, veils[number].name)
    elif face == 1:
        yield from jam(table, name, held)


def _covered(battle: Battle, name: FigureId, held: Held, area: Area, origin: Cell) -> list[Attack]:
    shooter, blast = battle.figures[name], attacks.weapon_of(held).shape == "grenade"
    victims = attacks.caught(battle, area, origin, "" if blast else name)
    return [attacks.shot(battle, shooter, each, held, origin=origin) for each in victims]


def burst(
    table: Table[Battle],
    name: FigureId,
    held: Held,
    area: Area,
    origin: Cell,
    aim: Sequence[Modifier] = (),
) -> Rule[int]:
    """A shot at each under a template, as things stood at first. Returns the first face."""
    battle, faces = table.state, []
    shooter, blast = battle.figures[name], attacks.weapon_of(held).shape == "grenade"
    yield ev.Burst(name, held.id, tuple(cells(area & battle.board.all)))
    for each in attacks.caught(battle, area, origin, "" if blast else name):
        if table.state.figures[each.id].on_board:
            attack = attacks.shot(battle, shooter, each, held, aim, origin=origin)
            faces.append((yield from resolve(table, attack))[0])
    return faces[0] if faces else 0


def spray(table: Table[Battle], name: FigureId, held: Held, at: Cell) -> Rule[None]:
    battle, origin = table.state, table.state.figures[name].at
    area = sites.flame(battle, origin, at, attacks.weapon_of(held).range)
    if (yield from bribed(table, name, _threat(_covered(battle, name, held, area, origin)))):
        return
    if (yield from burst(table, name, held, area, origin)) == 1:
        yield from jam(table, name, held)


def lob(table: Table[Battle], name: FigureId, held: Held, at: Cell, smoke: bool) -> Rule[None]:
    battle = table.state
    yield ev.Lobbed(name, held.id, at, smoke)
    shots = [] if smoke else _covered(battle, name, held, sites.circle(at, sites.BLAST), at)
    if (yield from bribed(table, name, _threat(shots))):
        return
    check = attacks.aiming(battle, battle.figures[name], held, at)
    face = yield from roll(table, name, "shoot", check)
    short = stats.shortfall(check, face)
    yield ev.Tested(name, check.purpose, not short)
    if face == 1:
        yield from jam(table, name, held)
    if 0 < short <= MOST_SCATTER:
        dx, dy = yield from pick(DIRECTIONS, "scatter", name)
        at = away(at.offset(-dx, -dy), at, short)[-1]
    if short > MOST_SCATTER or at not in battle.board:
        yield ev.Burst(name, held.id, ())
    else:
        yield from go_off(table, name, held, at, smoke)


def go_off(table: Table[Battle], name: FigureId, held: Held, at: Cell, smoke: bool) -> Rule[None]:
    if smoke:
        cloud = tuple(cells(sites.circle(at, sites.SMOKE) & table.state.board.all))
        yield ev.VeilRaised("smoke", cloud, clears=SMOKE_CLEARS, from_turn=table.state.round + 1)
    else:
        yield from burst(table, name, held, sites.circle(at, sites.BLAST), at)
