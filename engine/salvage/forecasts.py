"""The odds of an order, from the same attacks and checks that the rules will roll."""

from collections.abc import Sequence
from fractions import Fraction

from engine.board.cells import Cell
from engine.kernel.decisions import Answer
from engine.kernel.derived import fast_evolve
from engine.kernel.events import Modifier
from engine.salvage import answers as say
from engine.salvage.definitions import effects as fx
from engine.salvage.queries import (
    abilities,
    activating,
    attacks,
    criteria,
    sight,
    sites,
    stats,
    turns,
)
from engine.salvage.queries.attacks import WAYS, Attack
from engine.salvage.state import LOCK, Battle, Figure, Held
from engine.skirmish.odds import Check, Odds


def held(battle: Battle, name: str) -> Held:
    return Held(name, battle.content.gear[name])


def shots(battle: Battle, figure: Figure, answer: Answer) -> list[Attack]:
    """Each attack that an order might make. A shot into a combat is just one of them."""
    match answer:
        case say.Shoot(weapon=weapon, mode=mode):
            gun, target = held(battle, weapon), battle.figures[answer.target]
            victims = attacks.at_risk(battle, figure, target, gun)
            return [attacks.in_mode(battle, figure, each, gun, mode) for each in victims]
        case say.Spray(weapon=weapon, at=at):
            gun = held(battle, weapon)
            area = sites.flame(battle, figure.at, at, attacks.weapon_of(gun).range)
            victims = attacks.caught(battle, area, figure.at, figure.id)
            return [attacks.shot(battle, figure, each, gun) for each in victims]
        case say.Lob(weapon=weapon, at=at, smoke=False):
            victims = attacks.caught(battle, sites.circle(at, sites.BLAST), at)
            return [
                attacks.shot(battle, figure, f, held(battle, weapon), origin=at) for f in victims
            ]
    return []


def arrived(battle: Battle, figure: Figure, at: Cell) -> Figure:
    """As it would be after moving there, for the odds of what it does next."""
    there = fast_evolve(figure, at=at)
    startled = tuple(each.id for each in sight.foes(battle, there) if each.stunned)
    return fast_evolve(
        there, turn=figure.turn._replace(moved=True, charged=True, startled=startled)
    )


def _passing(check: Check, result: str) -> Odds:
    return Odds({result: stats.chance(check)}, (check,))


def odds(battle: Battle, answer: Answer) -> Odds | None:
    """An order's odds, or None if a roll for the ground that the figure stands on comes first."""
    figure = battle.figures.get(answer.figure)
    if figure is None or not figure.on_board or turns.is_tested(battle, figure):
        return None
    figure = turns.begun(figure)
    match answer:
        case say.Shoot():
            return _into_combat(shots(battle, figure, answer))
        case say.Fight(target=target, rider=rider):
            return attacks.odds(attacks.fight(battle, figure, battle.figures[target], rider))
        case say.Lob(weapon=weapon, at=at):
            return _passing(attacks.aiming(battle, figure, held(battle, weapon), at), "on_target")
        case say.Unlock(token=number):
            token = battle.loot[number]
            return _passing(stats.unlocking(battle, figure, token.kind, token.lock), "unlock")
        case say.Work(lever=lever) if kind := battle.scenario.levers[lever].lock:
            return _passing(stats.unlocking(battle, figure, kind, LOCK), "unlock")
        case say.UsePower():
            return _power(battle, figure, answer)
    return None


def _into_combat(ways: Sequence[Attack]) -> Odds:
    """The first of the `ways` is at the target. With two shots, they are those of the first."""
    own = attacks.odds(ways[0])
    chances = {name: chance / len(ways) for name, chance in own.chances.items()}
    shooter = ways[0].attacker
    if friends := [each for each in ways if shooter and each.target.seat == shooter.seat]:
        hits = sum(attacks.tally(each).hit for each in friends)
        chances["friendly_fire"] = Fraction(hits, WAYS * len(ways))
    return Odds(chances, own.checks)


def _power(battle: Battle, user: Figure, answer: say.UsePower) -> Odds:
    """A power's odds, with no Exertion.

    What follows the activation has the chance that it has once that works.
    """
    check, power = (
        activating.activation(battle, user, answer.power),
        battle.content.power[answer.power],
    )
    certain = activating.aid_to(battle, user, answer.power, "certain")
    chances = {"activate": Fraction(1) if certain else activating.activation_chance(check)}
    checks, target = [check], battle.figures.get(answer.target)
    if power.aim == "loot":
        number = abilities.tokens(battle, user, power, power=True).get(answer.at)
        target = None if number is None else battle.figures.get(battle.loot[number].carrier)
    for effect in power.effects if target else ():
        assert target is not None
        if criteria.mismatch(battle, user, target, effect.if_, effect.unless):
            continue
        if isinstance(effect, fx.Resist):
            checks.append(activating.resistance(battle, user, answer.power, target, effect))
            chances["then_unresisted"] = 1 - stats.chance(checks[-1])
        elif isinstance(effect, fx.Strike) and not effect.by_target:
            attack = power_shot(battle, user, target, answer.power, effect)
            checks += [attack.roll, attack.defence]
            share = len(attacks.at_risk(battle, user, target, held(battle, effect.weapon)))
            chances["then_hit"] = Fraction(attacks.tally(attack).hit, WAYS * share)
    return Odds(chances, tuple(checks))


def power_shot(
    battle: Battle, user: Figure, target: Figure, power: str, effect: fx.Strike
) -> Attack:
    """As it will be once the Strain has been taken."""
    gun, aids = held(battle, effect.weapon), activating.aids(battle, user, power)
    strain = activating.strain(battle, user, power)
    tired = fast_evolve(user, health=user.health - strain, patched=False) if strain else user
    aim = [Modifier("device", sum(a.tweak.strength for a in aids if a.unasked or not a.limited))]
    origin = abilities.firing_point(battle, user, target, gun)
    return attacks.shot(battle, tired, target, gun, aim, origin=origin)
