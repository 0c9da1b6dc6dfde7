"""What a Pioneer's own triggered abilities add to an attack, beyond what its odds count."""

from engine.frontier.definitions.kit import Trigger
from engine.frontier.queries import blasts, faces
from engine.frontier.queries.stats import abilities
from engine.frontier.queries.strikes import Strike
from engine.frontier.rules.abilities import is_ready
from engine.frontier.state import Battle, Figure, FigureId, Grenade
from engine.frontier.tactician.effects import Cast, effects_worth
from engine.frontier.tactician.expected_harm import expected_harm
from engine.frontier.tactician.prices import Prices

_AFTER_A_STRIKE: tuple[Trigger, ...] = ("hits", "misses", "wounds", "strays", "blasts")


def attack_abilities_worth(prices: Prices, me: Figure, strike: Strike) -> float:
    worth = _faces_worth(prices, me, strike) if strike.on_faces else 0
    if me.abilities.keys().isdisjoint(_AFTER_A_STRIKE):
        return worth
    weapon, victim = me.weapons[strike.weapon], strike.guard.target
    battle = prices.battle.during(weapon, strike.manner)
    wounds, nix = expected_harm(strike)
    worth += (min(wounds, 1) - nix) * _worth(prices, battle, me, "wounds", victim)
    if strike.check is None:
        return worth + (1 - nix) * _worth(prices, battle, me, "blasts", victim)
    passing = float(strike.check.chance)
    worth += (1 - nix) * min(1, strike.dice / 3) * _worth(prices, battle, me, "hits", victim)
    worth += (1 - passing) ** strike.dice * _worth(prices, battle, me, "misses", victim)
    for bystander in strike.bystanders:
        chance = (1 - passing**strike.dice) / len(strike.bystanders)
        straying = battle.during(weapon, "stray")
        worth += chance * _worth(prices, straying, me, "strays", bystander.target)
    return worth


def blast_abilities_worth(prices: Prices, me: Figure, source: Grenade) -> float:
    if me.abilities.keys().isdisjoint(("blasts", "wounds", "detonates")):
        return 0
    battle = prices.battle.during(me.weapons[source.weapon], "blast")
    strikes = blasts.blast_strikes(prices.battle, source)
    caught = sum(attack_abilities_worth(prices, me, strike) for strike in strikes)
    return caught + _worth(prices, battle, me, "detonates", "")


def _worth(prices: Prices, battle: Battle, me: Figure, when: Trigger, target: FigureId) -> float:
    cast = Cast(prices, me, battle.figures.get(target))
    ready = (held for held in me.abilities.get(when, ()) if is_ready(battle, held, me.id, target))
    return sum(effects_worth(cast, held.ability.effects) for held in ready)


def _faces_worth(prices: Prices, me: Figure, strike: Strike) -> float:
    cast, worth = Cast(prices, me, prices.battle.figures[strike.guard.target]), 0.0
    effects = {held.id: held.ability.effects for held in abilities(prices.battle, me, "die_shows")}
    for each in strike.on_faces:
        others = (e for e in effects[each.ability] if not (each.wounds and faces.is_counted(e)))
        worth += float(each.chance(strike.dice)) * effects_worth(cast, others)
    return worth
