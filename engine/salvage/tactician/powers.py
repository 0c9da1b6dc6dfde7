"""What a power or a use of some gear is worth, less its Strain, and where to aim it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from engine.board.cells import Area, Cell, cells, distance, first, holds, nearest
from engine.board.lines import between
from engine.kernel.decisions import Answer
from engine.kernel.derived import fast_evolve
from engine.salvage import answers as say
from engine.salvage import forecasts
from engine.salvage.definitions import effects as fx
from engine.salvage.definitions.traits import Ability, Condition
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
from engine.salvage.state import WOUNDED_AT, Battle, Figure, Lasting, Turn
from engine.salvage.tactician import prices
from engine.salvage.tactician.assignments import FRAIL, Assignment
from engine.skirmish.decisions import Offer

Plan = tuple[float, Answer]
Trial = Callable[[Answer], float]
"""What an order turns out to be worth when it is tried on forks."""

_PRICED = (
    fx.Bestow,
    fx.Carry,
    fx.Cure,
    fx.Desert,
    fx.Disarm,
    fx.Drain,
    fx.Drop,
    fx.Exhaust,
    fx.Fell,
    fx.Hand,
    fx.Hasten,
    fx.Heal,
    fx.Jam,
    fx.Lob,
    fx.Poison,
    fx.Rally,
    fx.Resist,
    fx.Revive,
    fx.Strike,
    fx.Stun,
    fx.Summon,
)
_PRICED_BY_AIM = {
    "self": _PRICED,
    "figure": _PRICED,
    "loot": (*_PRICED, fx.Tamper, fx.Unlock),
    "cell": (fx.Screen,),
    "ongoing": (fx.Cancel,),
}
_AIMS_TRIED = 3
_ESCAPE_TURNS = 2
_PARTING = 2.0
"""What it is worth to get out of a combat."""
_EXPERIENCE = 0.5
"""A power that works is worth this much besides."""


def screen_for(battle: Battle, figure: Figure, area: Area) -> tuple[float, Cell, bool] | None:
    """Where a screen would hide a carrier from its nearest gun, and if it should run north."""
    for carrier in (each for each in battle.friends(figure.seat) if each.id in battle.carried):
        guns = [
            enemy
            for enemy, reach in prices.threats(battle, carrier)
            if distance(enemy.at, carrier.at) <= reach and prices.is_exposed(battle, carrier, enemy)
        ]
        for enemy in sorted(guns, key=lambda each: distance(each.at, carrier.at))[:1]:
            for cell in between(carrier.at, enemy.at)[2:]:
                if holds(area, cell):
                    upright = abs(enemy.at.x - carrier.at.x) >= abs(enemy.at.y - carrier.at.y)
                    return 2.0 + 2 * len(guns), cell, upright
    return None


def plans(battle: Battle, offer: Offer, trial: Trial) -> Iterator[Plan]:
    if offer.barred:
        return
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
    priced = _PRICED_BY_AIM[ability.aim]
    if not all(isinstance(each, priced) for each in abilities.nested(ability.effects)):
        # A fork rolls for the power and takes the Strain, so neither is counted again.
        yield from ((trial(aimed), aimed) for aimed in _likely_aims(battle, user, ability, offer))
        return
    for gain, aimed in _aims(battle, user, source, ability, offer):
        yield chance * (gain - cost) if gain > 0 else 0, aimed


def _likely_aims(battle: Battle, user: Figure, ability: Ability, offer: Any) -> list[Answer]:
    """Where to try an ability that has no price: at the nearest few of each side."""
    if ability.aim == "self":
        return [offer.answer]
    if ability.aim == "loot":
        return [offer.at(at) for at in cells(offer.area)][:_AIMS_TRIED]
    found = []
    for side in (battle.enemies(user.seat), battle.friends(user.seat)):
        near = sorted(side, key=lambda each: distance(each.at, user.at))
        if ability.aim == "figure":
            aims = [offer.on(each.id) for each in near if each.id in offer.targets]
        else:
            aims = [offer.at(at) for each in near if (at := nearest(offer.area, each.at))]
        found += aims[:_AIMS_TRIED]
    return found


def of_flames(battle: Battle, user: Figure) -> float:
    """What its best power with a flame template could do from where it is."""
    gains = [0.0]
    for name in () if user.turn.powered else user.powers:
        for effect in battle.content.power[name].effects:
            if isinstance(effect, fx.Strike):
                gun = forecasts.held(battle, effect.weapon)
                if attacks.weapon_of(gun).shape == "flame":
                    works = activating.activation_chance(activating.activation(battle, user, name))
                    gains.append(float(works) * prices.best_flame(battle, user, gun)[0])
    return max(gains)


def _aims(
    battle: Battle, user: Figure, source: str, ability: Ability, offer: Any
) -> Iterator[Plan]:
    option, kinds = offer.answer.option, {type(each) for each in abilities.nested(ability.effects)}
    if ability.aim == "self":
        yield of_effects(battle, user, user, source, ability.effects, option), offer.answer
    elif ability.aim == "figure":
        targets = sorted(
            offer.targets,
            key=lambda name: (
                name not in battle.carried,
                not battle.figures[name].turn.over,
                not _is_at_loot(battle, battle.figures[name]),
            ),
        )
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
        for at in cells(offer.area):
            yield _of_cancelling(battle, user, at), offer.at(at)
    elif fx.Screen in kinds and (screen := screen_for(battle, user, battle.board.ground)):
        gain, at, upright = screen
        if option in ("", "north_south" if upright else "east_west") and holds(offer.area, at):
            yield gain, offer.at(at)


def _is_at_loot(battle: Battle, figure: Figure) -> bool:
    return any(distance(each.at, figure.at) <= 1 for each in battle.loose.values())


def _of_cancelling(battle: Battle, user: Figure, at: Cell) -> float:
    ongoing = abilities.ongoing(battle, at)
    if target := battle.figure_at(at):
        theirs = (
            each
            for each in target.conditions
            if each.source in ongoing and each.by and battle.figures[each.by].seat != user.seat
        )
        worths = (abs(of_condition(battle, target, each.condition)) for each in theirs)
        return max(worths, default=0) * abs(prices.stake(battle, user.seat, target))
    carriers = (battle.figures[name] for name in battle.carried)
    hides = any(each.seat != user.seat and at in between(user.at, each.at) for each in carriers)
    return 4.0 if hides else 0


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
        if isinstance(effect, fx.Drop) and ours:
            walk = min(distance(each.at, at) for each in battle.friends(user.seat))
            return 0.6 * min(effect.thrown, walk - 1)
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
    gain += 0.9 * condition.absorbs + 2.5 * condition.halves
    gain += len(condition.includes) * (7 if _is_about_to_fight(battle, figure) else 2.5)
    for word in set(condition.grants) - figure.grants:
        gain += {"stalled": -4.0, "controlled": -9.0, "one_handed": -1.0}.get(word, 1.5)
    return gain


def _is_about_to_fight(battle: Battle, figure: Figure) -> bool:
    reach = 2 * figure.stats["move"]
    return any(distance(each.at, figure.at) <= reach for each in battle.enemies(figure.seat))


def _of_gaining(battle: Battle, figure: Figure, name: str) -> float:
    """A condition that changes how a figure gets about is worth the walk that it saves."""
    condition = battle.content.condition[name]
    changed = fast_evolve(figure, conditions=(*figure.conditions, Lasting(name, condition)))
    if (
        not battle.round
        or figure.seat not in battle.seats
        or moves.gait(changed) == moves.gait(figure)
    ):
        return of_condition(battle, figure, condition)
    before, after = (prices.progress(Assignment(battle, f), f.at) for f in (figure, changed))
    return after - before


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
            gain = _of_gaining(battle, target, option or effect.one_of[0])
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
            return carrying * (-prices.PICKING_UP if friend else _of_dropping(battle, target))
        case fx.Carry():
            return _of_carrying(battle, user, target, effect)
        case fx.Exhaust():
            if target.turn.over or not friend:
                return 0 if target.turn.over else 3.5 * harm
            # One who is only walking loses only the walk.
            inches = moves.budget(battle, fast_evolve(target, turn=Turn()), 2) / 2
            return -0.8 * Assignment(battle, target).pull * inches
        case fx.Hasten():
            return 2.0
        case fx.Rally():
            # It is worth acting early only to get in ahead of the enemy.
            late = target.id not in (battle.followers or ())
            urgent = 3.0 if carrying or _is_at_loot(battle, target) else 0
            return late * (
                urgent + 0.4 * prices.danger(battle, target, prices.threats(battle, target))
            )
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


def _of_dropping(battle: Battle, enemy: Figure) -> float:
    """A token that is dropped is only delayed, which matters most when it was about to go."""
    inches = moves.budget(battle, fast_evolve(enemy, turn=Turn()), 2) / 2
    escaping = prices.to_exit(enemy.at, sites.exits(battle, enemy.seat)) <= _ESCAPE_TURNS * inches
    return prices.PICKING_UP * (3 if escaping else 0.7)


def _of_carrying(battle: Battle, user: Figure, target: Figure, effect: fx.Carry) -> float:
    reach = effect.distance or target.stats["move"]
    if target.seat != user.seat:
        busy = target.id in battle.carried or _is_at_loot(battle, target)
        return (0.9 if busy else 0.1) * reach + _PARTING * bool(sight.foes(battle, target))
    assignment = Assignment(battle, target)
    best = assignment.field.nearest(abilities.destinations(battle, user, target, effect))
    if not best:
        return 0
    freed = _PARTING * bool(sight.foes(battle, target)) * assignment.leaving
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
    parts = attacks.weapon_of(gun).shoves and bool(sight.foes(battle, user))
    shot = forecasts.power_shot(battle, user, target, source, effect)
    return prices.of_attack(battle, user.seat, shot) + _PARTING * parts
