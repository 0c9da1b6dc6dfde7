"""What a place, an attack or an ability is worth, in points of Health."""

from collections.abc import Iterable, Sequence

from engine.board.cells import Cell, bit, distance, first, holds, nearest
from engine.kernel.decisions import NOBODY, Seat
from engine.salvage import forecasts
from engine.salvage.definitions import effects as fx
from engine.salvage.definitions.traits import Condition
from engine.salvage.queries import (
    abilities,
    activating,
    attacks,
    criteria,
    moves,
    sight,
    sites,
    stats,
)
from engine.salvage.queries.attacks import WAYS, Attack
from engine.salvage.state import Battle, Figure, Held
from engine.salvage.tactician.errands import Errand

UNLOCKING = 9.0
PICKING_UP = 12.0
_KILL, _STUN = 5.0, 2.0
_A_SHOT = 1.5
"""What one in the open can expect from each gun that sees it."""
_LOST = 200
"""The halves to a goal that cannot be reached."""


def stake(battle: Battle, seat: Seat, figure: Figure) -> float:
    """What harm to a figure is worth to a seat, for each point."""
    weight = 2.2 if figure.id in battle.carried else 1.2 if figure.is_officer else 1.0
    if figure.seat == NOBODY:
        return 0.0 if moves.is_placid(figure) else 0.7
    return -1.4 * weight if figure.seat == seat else weight


def of_attack(battle: Battle, seat: Seat, attack: Attack) -> float:
    ways = attacks.tally(attack)
    harm = (ways.damage + _KILL * ways.kill + _STUN * ways.stun + attack.toxic * ways.hurt) / WAYS
    back = of_attack(battle, seat, attack.back) * 0.7 if attack.back else 0
    return harm * stake(battle, seat, attack.target) + back


def of_attacks(battle: Battle, seat: Seat, shots: Iterable[Attack]) -> float:
    return sum(of_attack(battle, seat, each) for each in shots)


def threats(battle: Battle, figure: Figure) -> list[tuple[Figure, int]]:
    """The enemies who could attack it, each with the range of its gun."""
    found = []
    for each in battle.enemies(figure.seat):
        if not (moves.is_placid(each) or sight.foes(battle, each)):
            reach = max((h.gear.weapon.range for h in each.kit if h.gear.weapon), default=0)
            found.append((each, reach))
    return found


def danger(battle: Battle, figure: Figure, enemies: Sequence[tuple[Figure, int]]) -> float:
    """Each enemy has other targets too, so all but the worst count for less."""
    risks = [0.0]
    for enemy, reach in enemies:
        far = distance(enemy.at, figure.at)
        if far <= reach and sight.sees(battle, enemy.at, figure):
            cover, pieces = sight.shelter_from(battle, enemy.at, figure)
            risks.append(_A_SHOT * (1 - 0.09 * min(8, pieces + (cover.by if cover else 0))))
        elif not reach and far <= enemy.stats["move"] + 1:
            risks.append(0.7 * _A_SHOT)
    return 0.6 * max(risks) + 0.3 * sum(risks)


def progress(errand: Errand, cell: Cell) -> float:
    halves = errand.field.cost(bit(cell))
    return -errand.pull * (_LOST if halves is None else halves) / 2


def of_place(
    battle: Battle, figure: Figure, errand: Errand, enemies: Sequence[tuple[Figure, int]]
) -> float:
    """For a figure that is supposed to stand there."""
    timid = 0.8 if figure.id in battle.carried or figure.wounded else 0.5
    led = not figure.is_officer and any(
        each.is_officer and distance(each.at, figure.at) <= 3
        for each in battle.friends(figure.seat)
    )
    unsafe = 5 * holds(sites.hazards(battle, figure), figure.at) + 2 * stats.is_swimming(
        battle, figure
    )
    # Two careful crews would otherwise never finish.
    timid *= max(0.2, 1 - battle.round / 20)
    return (
        progress(errand, figure.at) - timid * danger(battle, figure, enemies) + 0.15 * led - unsafe
    )


def of_condition(battle: Battle, figure: Figure, condition: Condition) -> float:
    """To the figure that has it."""
    worth, actual = 0.0, {str(stat): value for stat, value in figure.stats.items()}
    for boost in condition.boosts:
        capped = boost.most is not None and actual.get(boost.stat, 0) >= boost.most
        weight = {"armour": 2.2, "actions": 2.5, "will": 0.4, "damage": 0.9}.get(boost.stat, 1.6)
        worth += 0 if capped else boost.by * weight * (0.6 if boost.if_ else 1)
    worth += 0.9 * condition.absorbs + 2.5 * condition.halves + 2.5 * len(condition.includes)
    for word in set(condition.grants) - figure.grants:
        worth += {"stalled": -4.0, "controlled": -9.0, "one_handed": -1.0}.get(word, 1.5)
    return worth


def of_effects(
    battle: Battle,
    user: Figure,
    target: Figure,
    source: str,
    effects: Sequence[fx.Effect],
    option: str,
) -> float:
    fitting = (e for e in effects if not criteria.mismatch(battle, user, target, e.if_, e.unless))
    return sum(_of_effect(battle, user, target, source, each, option) for each in fitting)


def _of_effect(
    battle: Battle, user: Figure, target: Figure, source: str, effect: fx.Effect, option: str
) -> float:
    seat, friend = user.seat, target.seat == user.seat
    harm, carrying = stake(battle, seat, target), target.id in battle.carried
    match effect:
        case fx.Resist():
            fails = 1 - stats.chance(activating.resistance(battle, user, source, target, effect))
            return float(fails) * of_effects(battle, user, target, source, effect.effects, option)
        case fx.Bestow():
            held = (c for f in battle.present for c in f.conditions if c.by == user.id)
            had = [*target.conditions, *(held if effect.sole else ())]
            if any(each.id in effect.one_of for each in had):
                return 0
            worth = of_condition(
                battle, target, battle.content.condition[option or effect.one_of[0]]
            )
            return worth * (1 if friend else -harm) * (1.2 if target.is_officer else 1)
        case fx.Heal():
            return (min(effect.amount, target.lost_health) + 3 * target.wounded) * -harm * 0.6
        case fx.Cure():
            return (
                2.5
                * -harm
                * (target.poisoned or (effect.fully and (target.wounded or target.stunned)))
            )
        case fx.Drain():
            return effect.amount * harm + 0.7 * min(effect.amount, user.lost_health)
        case fx.Stun() | fx.Poison() | fx.Jam() | fx.Disarm():
            armed = bool(attacks.weapons(target, "gun")) and not target.jammed
            return harm * (
                _STUN
                if isinstance(effect, fx.Stun | fx.Poison)
                else (1.5 + 2.5 * isinstance(effect, fx.Disarm)) * armed
            )
        case fx.Desert() | fx.Fell():
            return 12 * harm
        case fx.Drop():
            return carrying * (-PICKING_UP if friend else 0.7 * PICKING_UP)
        case fx.Carry():
            return _of_carrying(battle, target, effect, friend)
        case fx.Exhaust():
            return 0 if target.turn.over else -3.5
        case fx.Hasten():
            return 2.0
        case fx.Rally():
            return 2.0 * carrying
        case fx.Summon() | fx.Revive():
            return 5.5
        case fx.Hand():
            exits = sites.exits(battle, seat)
            takers = abilities.receivers(battle, user, target, effect.distance)
            gain = to_exit(target.at, exits) - min(
                (to_exit(f.at, exits) for f in takers), default=99
            )
            return 0.9 * gain
        case fx.Lob():
            throws = (best_blast(battle, *each)[0] for each in abilities.throwers(battle, user))
            return max(throws, default=0) * (option != "smoke")
        case fx.Strike():
            return _of_strike(battle, user, target, source, effect)
    return 0


def to_exit(cell: Cell, exits: int) -> int:
    way = nearest(exits, cell)
    return distance(cell, way) if way else 99


def _of_carrying(battle: Battle, target: Figure, effect: fx.Carry, friend: bool) -> float:
    reach = effect.distance or target.stats["move"]
    if not friend:
        return 0.5 * reach * (target.id in battle.carried) + 0.1 * reach
    errand = Errand(battle, target)
    best = errand.field.nearest(abilities.destinations(battle, target, target, effect))
    if not best:
        return 0
    freed = 2.0 * bool(sight.foes(battle, target)) * errand.leaving
    return 0.8 * (progress(errand, first(best)) - progress(errand, target.at)) + freed


def _of_strike(
    battle: Battle, user: Figure, target: Figure, source: str, effect: fx.Strike
) -> float:
    gun = forecasts.held(battle, effect.weapon)
    if attacks.weapon_of(gun).shape == "flame":
        return best_flame(battle, user, gun)[0]
    if effect.by_target:
        marks = abilities.marks_for(battle, target, gun)
        return max((of_shot(battle, target, each, gun, "") for each in marks), default=0)
    return of_attack(battle, user.seat, forecasts.power_shot(battle, user, target, source, effect))


def of_shot(battle: Battle, shooter: Figure, target: Figure, gun: Held, mode: str) -> float:
    victims = attacks.at_risk(battle, shooter, target, gun)
    shots = (attacks.in_mode(battle, shooter, each, gun, mode) for each in victims)
    return of_attacks(battle, shooter.seat, shots) / len(victims)


def _in_reach(battle: Battle, figure: Figure, held: Held) -> list[Cell]:
    reach = attacks.weapon_of(held).range
    near = (
        each.at for each in battle.enemies(figure.seat) if distance(each.at, figure.at) <= reach
    )
    return sorted(near, key=lambda cell: distance(cell, figure.at))[:4]


def best_blast(battle: Battle, thrower: Figure, held: Held) -> tuple[float, Cell]:
    """If it lands where it is aimed. Friends nearby count against it, since it may not."""

    def worth(at: Cell) -> float:
        victims = attacks.caught(battle, sites.circle(at, sites.BLAST), at)
        shots = (attacks.shot(battle, thrower, each, held, origin=at) for each in victims)
        near = sum(distance(each.at, at) <= 4 for each in battle.friends(thrower.seat))
        return of_attacks(battle, thrower.seat, shots) - 0.15 * near

    return max(
        ((worth(at), at) for at in _in_reach(battle, thrower, held)), default=(0, thrower.at)
    )


def best_flame(battle: Battle, firer: Figure, held: Held, spared: int = 0) -> tuple[float, Cell]:
    def worth(at: Cell) -> float:
        area = sites.flame(battle, firer.at, at, attacks.weapon_of(held).range)
        victims = attacks.caught(battle, area, firer.at, firer.id)
        return of_attacks(
            battle, firer.seat, (attacks.shot(battle, firer, f, held) for f in victims)
        )

    aims = (at for at in _in_reach(battle, firer, held) if not holds(spared, at))
    return max(((worth(at), at) for at in aims), default=(0, firer.at))
