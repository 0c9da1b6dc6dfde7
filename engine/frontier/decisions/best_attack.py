"""The attack that is made for a Pioneer whose player is not asked."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from attrs import evolve

from engine.frontier import answers as an
from engine.frontier.decisions.repertoire import ActionPoints, Repertoire
from engine.frontier.queries import attacks, odds
from engine.frontier.queries.strikes import Strike
from engine.frontier.state import Battle, Figure, Side


class Choice(NamedTuple):
    action: an.Attack | an.Charge
    strikes: list[Strike]
    wound: Fraction
    """The chance that it wounds its target."""


def best_attack(repertoire: Repertoire, target: Figure, may_charge: bool = False) -> Choice | None:
    """The attack likeliest to wound a target, of those that put no friend at risk."""
    figures, best = repertoire.battle.figures, None
    for action, strikes in _attacks(repertoire, target, may_charge):
        at_risk = [g.target for s in strikes for g in (s.guard, *s.bystanders)]
        if all(figures[each].side is not Side.PIONEER for each in at_risk):
            chance = max(odds.odds(s).wound for s in strikes if s.guard.target == target.id)
            if chance > (best.wound if best else 0):
                best = Choice(action, strikes, chance)
    return best


def free_attack(battle: Battle, pioneer: Figure, target: Figure | None) -> Choice | None:
    """The best attack on a target, or else on any enemy, with no weapon that can be used up."""
    if not (pioneer.takes_orders and pioneer.standing):
        return None
    lasting = {k: arm for k, arm in pioneer.weapons.items() if not (arm.limit or arm.consumable)}
    repertoire = Repertoire(battle, evolve(pioneer, weapons=lasting), ActionPoints(2))
    if target and target.side is Side.HOSTILE and (choice := best_attack(repertoire, target)):
        return choice
    choices = filter(None, (best_attack(repertoire, foe) for foe in battle.hostiles))
    return max(choices, key=lambda each: each.wound, default=None)


def _attacks(
    repertoire: Repertoire, target: Figure, may_charge: bool
) -> Iterator[tuple[an.Attack | an.Charge, list[Strike]]]:
    battle, me = repertoire.battle, repertoire.figure
    for name in attacks.ready_weapons(me):
        if me.weapons[name].blast:
            continue
        if not repertoire.refusal(attack := an.Attack(me.id, name, target.id)):
            yield attack, attacks.strikes(battle, me, name, target)
        if may_charge and not repertoire.refusal(charge := an.Charge(me.id, name, target.id)):
            route = repertoire.reach.charge(target)
            assert route
            there = me.moved_to(route[-1].cell)
            yield (
                charge,
                attacks.strikes(battle.with_figure(there), there, name, target, charging=True),
            )
