"""What a mission asks of each unit, and the points that a side can hope for. Both are for bots."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.board.cells import Area, Cell, union
from engine.board.grids import HEXES
from engine.board.paths import Field
from engine.hexwar import missions, moves, plots, prices
from engine.hexwar.goals import Escape, Fetch, Hold, Raze
from engine.hexwar.state import Battle, Figure, Site
from engine.kernel.decisions import NOBODY, Seat

_A_ROUND_LATE = {Hold: 1.5, Raze: 0.3, Fetch: 0.25}
"""What it costs to be a round late at a site, as a share of what the site scores."""
_OUTSIDE = 0.5
"""How many rounds late a unit counts as, for ending a round just outside."""
_NEAR = 5
"""An enemy within this many tiles of a site must be outnumbered there."""
_IN_HAND = 1.5
"""The rounds that a unit keeps in hand when it must leave the board."""
_SOONER_IS_SAFER = 0.1
_ROUNDS_FORESEEN = 3


class Errand(NamedTuple):
    """Somewhere that a unit should be at the end of a round."""

    area: Area
    way: Field
    speed: int
    slack: float
    """The rounds that it has to spare, after this one."""
    worth: float
    """What each round late costs, in tokens."""

    def rounds(self, cell: Cell) -> float:
        return moves.rounds_over(moves.tiles_to(self.way, cell), self.speed)

    def late(self, cell: Cell) -> float:
        rounds = self.rounds(cell)
        return max(0, rounds + _OUTSIDE - self.slack) if rounds else 0

    def cost(self, cell: Cell) -> float:
        return self.worth * (self.late(cell) + _SOONER_IS_SAFER * self.rounds(cell))


def errand(battle: Battle, unit: Figure) -> Errand | None:
    """Where the mission wants a unit. With None, it is free to fight."""
    if not (battle.tokens and unit.unit.speed):
        return None
    return _homeward(battle, unit) or _posting(battle, unit) or _way_out(battle, unit)


def _errand(battle: Battle, unit: Figure, area: Area, slack: float, worth: float) -> Errand:
    return Errand(area, moves.way_to(battle.board, area), battle.speed(unit), max(0, slack), worth)


def _to_site(battle: Battle, unit: Figure, site: Site, worth: float = 0) -> Errand:
    slack = site.goal.from_round - battle.round
    return _errand(battle, unit, missions.area(battle, site), slack, worth)


def _homeward(battle: Battle, unit: Figure) -> Errand | None:
    if (load := battle.load(unit)) is None:
        return None
    worth = load.points * prices.point_worth(battle)
    return _errand(battle, unit, plots.zone(battle, unit.seat), 0, worth)


def _way_out(battle: Battle, unit: Figure) -> Errand | None:
    """The nearest exit, unless the unit could not get there in time."""
    exits = [
        site
        for site in battle.open_sites.values()
        if isinstance(site.goal, Escape) and site.owner != unit.seat
    ]
    if not exits:
        return None
    worth = unit.unit.tokens * exits[0].goal.points * prices.point_worth(battle)
    area, left = union(missions.area(battle, site) for site in exits), prices.rounds_left(battle)
    found = _errand(battle, unit, area, left - _IN_HAND, worth)
    return found if found.rounds(unit.at) <= left + 1.2 else None


def _posting(battle: Battle, unit: Figure) -> Errand | None:
    """Each site takes the units that can be there soonest, until it has enough to be held."""
    sites = [site for site in battle.open_sites.values() if not isinstance(site.goal, Escape)]
    needs = [_needed(battle, unit.seat, site) for site in sites]
    free = {each.id: each for each in battle.friends(unit.seat) if not battle.load(each)}
    trips = sorted(
        (_to_site(battle, each, site).rounds(each.at), each.id, place)
        for place, site in enumerate(sites)
        for each in free.values()
        if needs[place]
        and (each.unit.speed or HEXES.distance(each.at, site.at) <= site.goal.radius)
    )
    sent = [0] * len(sites)
    for _, name, place in trips:
        if name in free and sent[place] < needs[place]:
            sent[place] += free.pop(name).unit.tokens
            if name == unit.id:
                goal, share = sites[place].goal, min(1, 2 * unit.unit.tokens / needs[place])
                worth = _A_ROUND_LATE[type(goal)] * goal.points * prices.point_worth(battle)
                return _to_site(battle, unit, sites[place], share * worth)
    return None


def _needed(battle: Battle, seat: Seat, site: Site) -> int:
    """The tokens that a side wants in a site. Its own needs a guard only if raiders are coming."""
    is_own, tokens = site.owner == seat, 0
    for enemy in battle.enemies(seat):
        reach = _NEAR + 2 * enemy.unit.speed if is_own else _NEAR
        if HEXES.distance(enemy.at, site.at) <= site.goal.radius + reach:
            tokens += enemy.unit.tokens
    return min(tokens, battle.tokens_left(seat) // 3) if is_own else tokens + 1


def prospects(battle: Battle) -> list[float]:
    """By seat, roughly the points that a side is placed to score soon."""
    hopes = [0.0] * len(battle.seats)
    for site in battle.open_sites.values():
        for seat, times in _site_hopes(battle, site):
            hopes[seat] += times * site.goal.points
    left = prices.rounds_left(battle)
    for unit in battle.present if battle.tokens else ():
        if (load := battle.load(unit)) and (home := _homeward(battle, unit)):
            rounds = home.rounds(unit.at)
            hopes[unit.seat] += load.points * 0.8**rounds * (rounds <= left + 1)
        elif out := _way_out(battle, unit):
            hopes[unit.seat] += (
                out.worth / prices.point_worth(battle) * 0.5 ** out.late(unit.at) / 2
            )
    return hopes


def _site_hopes(battle: Battle, site: Site) -> Iterator[tuple[Seat, float]]:
    """How many times each side may score a site, by the tokens that it has in and near it."""
    if isinstance(site.goal, Escape):
        return
    near = dict.fromkeys(battle.seats, 0.0)
    for unit in battle.present:
        near[unit.seat] += unit.unit.tokens * 0.4 ** _to_site(battle, unit, site).late(unit.at)
    waited, left = max(0, site.goal.from_round - battle.round), prices.rounds_left(battle)
    taker = None if waited else missions.holder(battle, site)
    for seat, tokens in near.items():
        share, holds = tokens / (1 + sum(near.values())), seat == taker
        if isinstance(site.goal, Hold):
            yield seat, holds + share * min(left, _ROUNDS_FORESEEN)
        elif site.owner == NOBODY:
            yield seat, (0.3 * holds + 0.3 * share) * bool(left)
        elif seat != site.owner:
            yield seat, 0.9 if holds else 0.6 * share * bool(left)
