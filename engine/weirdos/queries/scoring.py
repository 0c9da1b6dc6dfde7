"""How each side stands in the scenario (Scenarios)."""

from engine.board.cells import distance, holds
from engine.kernel.decisions import Seat
from engine.skirmish.state import Token
from engine.weirdos.definitions.words import HALF_STICK
from engine.weirdos.queries import ground
from engine.weirdos.state import ESCAPED, LOOT, OBJECTIVE, Battle, Figure, rival

TOKEN_SORTS = {"loot": LOOT, "objectives": OBJECTIVE}
"""By the scenario's goal."""


def holder(battle: Battle, objective: Token) -> Seat | None:
    near = [each.owner for each in battle.present if distance(each.at, objective.at) <= HALF_STICK]
    return next((seat for seat in battle.seats if 2 * near.count(seat) > len(near)), None)


def slain_by(battle: Battle, seat: Seat) -> int:
    """The cost of all the rival's figures that have been out of action."""
    figures = battle.figures.values()
    return sum(each.cost for each in figures if each.slain and each.owner == rival(seat))


def score(battle: Battle, seat: Seat) -> int:
    figures = battle.figures.values()
    if battle.scenario.goal == "kills":
        return slain_by(battle, seat)
    if battle.scenario.goal == "loot":
        return sum(each.fate == ESCAPED and each.owner == seat for each in figures)
    return sum(holder(battle, each) == seat for each in battle.lying(OBJECTIVE))


def leaders(battle: Battle) -> tuple[Seat, ...]:
    """Who would win just now. In a tie, nobody."""
    return tuple(seat for seat in battle.seats if score(battle, seat) > score(battle, rival(seat)))


def loot_at_hand(battle: Battle, figure: Figure) -> Token | None:
    near = ground.touching(battle.board, figure.at)
    return next((t for t in battle.lying(LOOT) if t.at == figure.at or holds(near, t.at)), None)
