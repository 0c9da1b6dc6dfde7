"""What an attack, and a place to stand, are worth in points."""

from engine.board.cells import distance
from engine.weirdos.definitions.words import STICK
from engine.weirdos.queries import attacks, dice
from engine.weirdos.queries.attacks import Attack
from engine.weirdos.state import Battle, Figure

_LEADERSHIP = 1.3
_LOOT = 15
HURT = 0.3
"""The share of its worth that a figure loses by being down or staggered."""
_REPLY = 0.2
"""The share of its worth that an attacker risks when its target may hit back."""
_CAUTION = 0.4


def worth(battle: Battle, figure: Figure) -> float:
    laden = _LOOT if battle.tokens and battle.carried_by(figure.id) else 0
    return figure.cost * (_LEADERSHIP if figure.leader else 1) + laden


def attack_worth(battle: Battle, attack: Attack) -> float:
    attacker, found = attack.attacker, 0.0
    for victim in attack.victims:
        _, hurt, kill, reply = map(float, attack.chances(victim))
        harm = worth(battle, victim.figure) * (kill + HURT * (hurt - kill))
        if victim.figure.seat == attacker.seat:
            found -= 1.5 * harm
        else:
            found += harm - reply * _REPLY * attacker.cost
    return found


def prefers_gun(figure: Figure) -> bool:
    if figure.kit.gun is None:
        return False
    return dice.pool(figure, "firepower").pair.sides >= dice.pool(figure, "prowess").pair.sides


def danger(battle: Battle, figure: Figure) -> float:
    """What the enemy could do to it, wherever it is supposed, weighed by how much that matters."""
    threats = [0.0]
    for enemy in battle.enemies(figure.seat):
        if enemy.staggered:
            continue
        gun, gap, threat = enemy.kit.gun, distance(enemy.at, figure.at), 0.0
        if gun and not attacks.why_no_shot(battle, enemy, figure):
            threat = attack_worth(battle, attacks.shot(battle, enemy, figure)) * min(gun.actions, 2)
        elif gap <= (enemy.kit.blade.reach if gun else STICK * min(enemy.weirdo.speed, 2) + 1):
            blow = attack_worth(battle, attacks.fight(battle, enemy, figure))
            threat = blow * min(enemy.kit.blade.actions, 2 if gap <= STICK else 1)
        threats.append(threat * (0.6 if enemy.activated else 1))
    # Each enemy has other targets too, so all but the worst count for less.
    return _CAUTION * (0.6 * max(threats) + 0.3 * sum(threats))
