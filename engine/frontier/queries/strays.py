"""Where the misses of an aimed shot go (Friendly Fire, Firing into a Brawl)."""

from typing import NamedTuple

from engine.board.cells import holds
from engine.board.lines import between, crossed
from engine.frontier.queries import space
from engine.frontier.queries.sight import Sight, can_see
from engine.frontier.queries.stats import modifiers, total
from engine.frontier.state import Battle, Figure, FigureId, Side


class Strays(NamedTuple):
    at_risk: list[Figure]
    """One of these, at random, takes the misses."""
    stuns: FigureId = ""
    """The friend whom a Hostile's miss would Stun instead."""
    cause: str = ""
    """The id of the ability that steers them."""


def strays(battle: Battle, attacker: Figure, line: Sight, brawl: list[Figure]) -> Strays:
    """`brawl` is the target, and then anyone in a Brawl with it."""
    target = brawl[0]
    friend = _friend_in_line(battle, attacker, line, brawl)
    at_risk = [member for member in brawl[1:] if not member.stunned]
    if (friend or at_risk) and (seeking := modifiers(battle, attacker, "seeking_strays", target)):
        return Strays(_next_enemy(battle, attacker, target)[:1], cause=seeking[0].rule)
    if modifiers(battle, attacker, "safe_strays", target):
        at_risk = [member for member in at_risk if member.side is not attacker.side]
    elif friend:
        return Strays([], friend.id) if attacker.side is Side.HOSTILE else Strays([friend])
    if not at_risk and (spread := modifiers(battle, attacker, "stray_range", target)):
        nearest = _next_enemy(battle, attacker, target)[:1]
        near = [enemy for enemy in nearest if space.gap(target, enemy) <= total(spread)]
        return Strays(near, cause=spread[0].rule)
    return Strays(at_risk)


def _next_enemy(battle: Battle, attacker: Figure, target: Figure) -> list[Figure]:
    """The other standing enemies in the attacker's sight, nearest to the target first."""
    others = (e for e in battle.enemies_of(attacker) if e.id != target.id and not e.stunned)
    seen = (enemy for enemy in others if can_see(battle, attacker, enemy))
    return sorted(seen, key=lambda enemy: (space.gap(target, enemy), enemy.at.y, enemy.at.x))


def _friend_in_line(
    battle: Battle, attacker: Figure, line: Sight, brawl: list[Figure]
) -> Figure | None:
    """The standing friend nearest the shooter along a line, not counting the target's Brawl."""
    exempt = {attacker.id, *(member.id for member in brawl)}
    friends = [f for f in battle.friends_of(attacker) if not f.stunned and f.id not in exempt]
    area = space.area_of(friends)
    for cell in between(line.origin, line.aim) if area & crossed(line.origin, line.aim) else ():
        if holds(area, cell):
            return next(friend for friend in friends if holds(friend.area, cell))
    return None
