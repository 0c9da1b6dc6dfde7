"""What a whole battle is worth to each team, in figures, and the chance to win that this gives."""

from collections.abc import Iterable
from math import exp, sqrt

from engine.board.cells import Area, Cell, area_of, bit, distance, grow, union
from engine.heroes.definitions.scenarios import (
    Capturing,
    Delivering,
    Demolishing,
    Goal,
    Outlasting,
    Trading,
)
from engine.heroes.queries import jobs, shots, sight
from engine.heroes.rules.goals import CLOCK_TURN
from engine.heroes.state import Battle, Figure
from engine.heroes.tactician import assignments, prices
from engine.heroes.tactician.assignments import Assignment
from engine.heroes.tactician.stands import best_gun
from engine.kernel.decisions import Seat

_TARGETS_WEIGHED = 3
_SHOTS_TO_COME, _SHOTS_NEXT_TURN = 1.6, 1.0
_A_GOAL, _A_RENOWN = 5.0, 1.5
_SPREAD = 0.55
_IN_HAND = 0.35
"""The share of a goal that having its prop is."""


def strength(battle: Battle, figure: Figure) -> float:
    """What is left of a figure."""
    left = 1 - 0.8 * figure.wounds / figure.most_wounds
    left *= (1 - prices.SHOCK) ** figure.shock
    left *= 0.5 if figure.helpless else 0.7 if figure.prone else 1
    left *= 0.7 if "poisoned" in figure.marks else 1
    left *= 0.88 if figure.in_hand in figure.empty else 1
    return left * prices.worth(battle, figure)


def firepower(battle: Battle, figure: Figure) -> float:
    """What its next go could do from where it stands."""
    if not (name := best_gun(figure)) or figure.prone:
        return 0
    reach = shots.ranges(battle, figure, figure.kit.guns[name])[1]
    near = [f for f in battle.enemies(figure.seat) if distance(f.at, figure.at) <= reach]
    near.sort(key=lambda each: distance(each.at, figure.at))
    seen = [each for each in near if not sight.why_unseen(battle, figure, each)]
    taken = (shots.shot(battle, figure, name, each) for each in seen[:_TARGETS_WEIGHED])
    best = max([0, *(prices.shot(battle, each) for each in taken)])
    best *= 0.4 if shots.why_silent(figure, name) else 1
    watching = 0.4 * (figure.id in battle.watchers)
    return best * (_SHOTS_NEXT_TURN + watching if figure.done else _SHOTS_TO_COME)


def fire_lead(battle: Battle, seat: Seat) -> float:
    """By how much a side's firepower is greater than its enemies'."""
    own = sum(firepower(battle, each) for each in battle.allies(seat))
    return own - sum(firepower(battle, each) for each in battle.enemies(seat))


def _nearness(battle: Battle, figure: Figure, area: Area) -> float:
    """1 for a figure that is there, and 0 for one that has the length of the board to go."""
    way = assignments.cells_to(battle, figure, Assignment(area, 0), figure.at)
    return max(0, 1 - way / max(battle.board.width, battle.board.height))


def _bringing(battle: Battle, team: int, prop: str, to: Area) -> float:
    """How near a team is, on average, to getting each prop of a sort to an area."""
    able = [each for each in battle.allies(team) if each.stands_guard]

    def fetching(cells: Iterable[Cell]) -> float:
        area = area_of(cell for cell in cells if cell in battle.board)
        return 0.8 * _IN_HAND * max((_nearness(battle, each, area) for each in able), default=0)

    tokens = [each for each in battle.tokens.values() if each.sort == prop]
    unfound = [each.at for each in tokens if each.id in battle.unsearched]
    shares = [1.0] * battle.deliveries.count(team) + ([0.7 * fetching(unfound)] if unfound else [])
    for token in (each for each in tokens if each.id not in battle.unsearched):
        bearer = next((each for each in able if each.id == token.carrier), None)
        if token.id in battle.armed:
            shares.append(3)
        elif bearer:
            shares.append(_IN_HAND + (1 - _IN_HAND) * _nearness(battle, bearer, to))
        else:
            shares.append(fetching([jobs.where(battle, token)]))
    return sum(shares) / max(1, len(shares))


def progress(battle: Battle, team: int, goal: Goal) -> float:
    """From 0 for a goal that is not begun, to about 1 for one that is all but reached."""
    match goal:
        case Delivering():
            return _bringing(battle, team, goal.prop, union(zone.area for zone in goal.to))
        case Demolishing():
            return _bringing(battle, team, goal.prop, grow(goal.at.area))
        case Trading() if not battle.traded:
            buyers = (f for f in battle.present if battle.part_id(f.seat) in goal.buyers)
            return _bringing(battle, team, goal.prop, union(bit(each.at) for each in buyers))
        case Capturing():
            own = battle.allies(team)
            return sum(_nearness(battle, each, goal.zone.area) for each in own) / max(1, len(own))
        case Outlasting():
            return 0.5 + 0.6 * battle.round / (battle.last_turn or CLOCK_TURN + 1)
    return 0


def score(battle: Battle, team: int) -> float:
    part = battle.part(team)
    goals = (progress(battle, team, each) for each in (part.goals if part else ()))
    force = sum(strength(battle, f) + firepower(battle, f) for f in battle.allies(team))
    return force + _A_GOAL * max(goals, default=0) + _A_RENOWN * battle.renown_earned(team)


def spread(battle: Battle) -> float:
    """The lead that gives 73%. A figure counts for more as fewer are left."""
    return _SPREAD * sqrt(1 + sum(prices.worth(battle, each) for each in battle.present))


def chance(battle: Battle, seat: Seat, handicap: float = 0) -> float:
    """Roughly a side's chance to win, if it had so many figures fewer."""
    scores = {team: score(battle, team) for team in sorted(set(battle.teams))}
    scores[battle.teams[seat]] -= handicap
    best, scale = max(scores.values()), spread(battle)
    weights = {team: exp((each - best) / scale) for team, each in scores.items()}
    return weights[battle.teams[seat]] / sum(weights.values())
