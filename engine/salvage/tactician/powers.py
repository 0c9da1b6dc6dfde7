"""What a power or a use of some gear is worth, less its Strain, and where to aim it."""

from collections.abc import Iterator, Sequence
from typing import Any

from engine.board.cells import Area, Cell, distance, first, holds
from engine.board.lines import between
from engine.kernel.decisions import Answer
from engine.salvage import answers as say
from engine.salvage import forecasts
from engine.salvage.definitions import effects as fx
from engine.salvage.definitions.traits import Ability, Condition
from engine.salvage.queries import abilities, activating, attacks, criteria, sight, sites, stats
from engine.salvage.state import WOUNDED_AT, Battle, Figure
from engine.salvage.tactician import prices
from engine.salvage.tactician.assignments import FRAIL, Assignment
from engine.skirmish.decisions import Offer

Plan = tuple[float, Answer]

_EXPERIENCE = 0.5
"""A power that works is worth this much besides."""


def screen_for(battle: Battle, figure: Figure, area: Area) -> tuple[float, Cell, bool] | None:
    """Where a screen would hide a carrier from its nearest gun, and if it should run north."""
    for carrier in (each for each in battle.friends(figure.seat) if each.id in battle.carried):
        guns = [
            enemy
            for enemy, reach in prices.threats(battle, carrier)
            if distance(enemy.at, carrier.at) <= reach and sight.sees(battle, enemy.at, carrier)
        ]
        for enemy in sorted(guns, key=lambda each: distance(each.at, carrier.at))[:1]:
            for cell in between(carrier.at, enemy.at)[2:]:
                if holds(area, cell):
                    upright = abs(enemy.at.x - carrier.at.x) >= abs(enemy.at.y - carrier.at.y)
                    return 2.0 + len(guns), cell, upright
    return None


def plans(battle: Battle, offer: Offer) -> Iterator[Plan]:
    answer: Any = offer.answer
    user, chance, cost = battle.figures[answer.figure], 1.0, 0.0
    ability: Ability
    if isinstance(answer, say.UsePower):
        source, ability = answer.power, battle.content.power[answer.power]
        strain, check = (
            activating.strain(battle, user, source),
            activating.activation(battle, user, source),
        )
        if strain and user.health - strain <= WOUNDED_AT:
            return
        chance = min(1.0, float(activating.activation_chance(check)) + 0.1 * (user.health > 10))
        # Health is dearer once it is down to what would send the officer home.
        cost = (0.5 if user.health - strain > FRAIL else 3) * strain - _EXPERIENCE
    else:
        source, ability = answer.gear, battle.content.gear[answer.gear].uses[answer.use]
        cost = 0.5
    for gain, aimed in _aims(battle, user, source, ability, offer):
        yield chance * (gain - cost) if gain > 0 else 0, aimed


def _aims(
    battle: Battle, user: Figure, source: str, ability: Ability, offer: Any
) -> Iterator[Plan]:
    option, kinds = offer.answer.option, {type(each) for each in abilities.nested(ability.effects)}
    if offer.barred:
        return
    if ability.aim == "self":
        yield of_effects(battle, user, user, source, ability.effects, option), offer.answer
    elif ability.aim == "figure":
        targets = sorted(offer.targets, key=lambda name: name not in battle.carried)
        for name in targets[: 4 if fx.Carry in kinds else 20]:
            target = battle.figures[name]
            yield (
                of_effects(battle, user, target, source, ability.effects, option),
                offer.on(name),
            )
    elif ability.aim == "loot":
        power = isinstance(offer.answer, say.UsePower)
        for at, number in abilities.tokens(battle, user, ability, power).items():
            yield _of_token(battle, user, source, ability, number, at), offer.at(at)
    elif ability.aim == "ongoing":
        for target in battle.figures_in(offer.area):
            at = target.at
            theirs = [
                c for c in target.conditions if c.by and battle.figures[c.by].seat != user.seat
            ]
            yield (
                sum(abs(of_condition(battle, target, c.condition)) for c in theirs),
                offer.at(at),
            )
    elif fx.Screen in kinds and (screen := screen_for(battle, user, battle.board.ground)):
        gain, at, upright = screen
        if option in ("", "north_south" if upright else "east_west") and holds(offer.area, at):
            yield gain, offer.at(at)


def _of_token(
    battle: Battle, user: Figure, source: str, ability: Ability, number: int, at: Cell
) -> float:
    token = battle.loot[number]
    if token.carrier:
        carrier = battle.figures[token.carrier]
        lightens = any(isinstance(each, fx.Tamper) and each.weightless for each in ability.effects)
        if lightens:
            return 5.0 * (carrier.seat == user.seat and not token.weightless)
        return of_effects(battle, user, carrier, source, ability.effects, "")
    crews = (
        each
        for each in battle.present
        if each.seat in battle.seats and each.id not in battle.carried
    )
    ours = min(crews, key=lambda each: distance(each.at, at), default=user).seat == user.seat
    for effect in abilities.nested(ability.effects):
        if isinstance(effect, fx.Unlock):
            return prices.UNLOCKING * 0.8 * ours
        if isinstance(effect, fx.Drop) or (isinstance(effect, fx.Tamper) and effect.lock):
            return 3.0 * (not ours)
    return 0


def of_condition(battle: Battle, figure: Figure, condition: Condition) -> float:
    """To the figure that has it."""
    gain, actual = 0.0, {str(stat): value for stat, value in figure.stats.items()}
    for boost in condition.boosts:
        capped = boost.most is not None and actual.get(boost.stat, 0) >= boost.most
        weight = {"armour": 2.2, "actions": 2.5, "will": 0.4, "damage": 0.9}.get(boost.stat, 1.6)
        gain += 0 if capped else boost.by * weight * (0.6 if boost.if_ else 1)
    gain += 0.9 * condition.absorbs + 2.5 * condition.halves + 2.5 * len(condition.includes)
    for word in set(condition.grants) - figure.grants:
        gain += {"stalled": -4.0, "controlled": -9.0, "one_handed": -1.0}.get(word, 1.5)
    return gain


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
    harm, carrying = prices.stake(battle, seat, target), target.id in battle.carried
    match effect:
        case fx.Resist():
            fails = 1 - stats.chance(activating.resistance(battle, user, source, target, effect))
            return float(fails) * of_effects(battle, user, target, source, effect.effects, option)
        case fx.Bestow():
            held = (c for f in battle.present for c in f.conditions if c.by == user.id)
            had = [*target.conditions, *(held if effect.sole else ())]
            if any(each.id in effect.one_of for each in had):
                return 0
            gain = of_condition(
                battle, target, battle.content.condition[option or effect.one_of[0]]
            )
            return gain * (1 if friend else -harm) * (1.2 if target.is_officer else 1)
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
                prices.STUN
                if isinstance(effect, fx.Stun | fx.Poison)
                else (1.5 + 2.5 * isinstance(effect, fx.Disarm)) * armed
            )
        case fx.Desert() | fx.Fell():
            return 12 * harm
        case fx.Drop():
            return carrying * (-prices.PICKING_UP if friend else 0.7 * prices.PICKING_UP)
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
            gain = prices.to_exit(target.at, exits) - min(
                (prices.to_exit(f.at, exits) for f in takers), default=99
            )
            return 0.9 * gain
        case fx.Lob():
            throws = (
                prices.best_blast(battle, *each)[0] for each in abilities.throwers(battle, user)
            )
            return max(throws, default=0) * (option != "smoke")
        case fx.Strike():
            return _of_strike(battle, user, target, source, effect)
    return 0


def _of_carrying(battle: Battle, target: Figure, effect: fx.Carry, friend: bool) -> float:
    reach = effect.distance or target.stats["move"]
    if not friend:
        return 0.5 * reach * (target.id in battle.carried) + 0.1 * reach
    assignment = Assignment(battle, target)
    best = assignment.field.nearest(abilities.destinations(battle, target, target, effect))
    if not best:
        return 0
    freed = 2.0 * bool(sight.foes(battle, target)) * assignment.leaving
    return (
        0.8 * (prices.progress(assignment, first(best)) - prices.progress(assignment, target.at))
        + freed
    )


def _of_strike(
    battle: Battle, user: Figure, target: Figure, source: str, effect: fx.Strike
) -> float:
    gun = forecasts.held(battle, effect.weapon)
    if attacks.weapon_of(gun).shape == "flame":
        return prices.best_flame(battle, user, gun)[0]
    if effect.by_target:
        marks = abilities.marks_for(battle, target, gun)
        return max((prices.of_shot(battle, target, each, gun, "") for each in marks), default=0)
    return prices.of_attack(
        battle, user.seat, forecasts.power_shot(battle, user, target, source, effect)
    )
