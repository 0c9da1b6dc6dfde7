"""How a mission stands, and the rules that score and end it (Victory, Missions)."""

from collections import Counter
from collections.abc import Iterator
from math import inf

from engine.board.cells import Area, holds
from engine.board.grids import HEXES
from engine.hexwar import attacks, plots
from engine.hexwar import events as ev
from engine.hexwar.definitions import Mission
from engine.hexwar.goals import Destroy, Escape, Fetch, Goal, Hold, Raze, SiteGoal
from engine.hexwar.state import ESCAPED, Battle, Figure, Site
from engine.kernel.decisions import Seat
from engine.kernel.marks import Path, Problem, is_narrow
from engine.kernel.rules import Rule, Table
from engine.skirmish.events import Ended, Removed, TokenPlaced, TokenRemoved, TokenTaken


def area(battle: Battle, site: Site) -> Area:
    return HEXES.within(site.at, site.goal.radius) & battle.board.ground


def holder(battle: Battle, site: Site) -> Seat | None:
    """The side with more tokens in a site than any other."""
    tokens = Counter[Seat]()
    for each in battle.figures_in(area(battle, site)):
        tokens[each.seat] += each.unit.tokens
    most = [seat for seat in tokens if tokens[seat] == max(tokens.values())]
    return most[0] if len(most) == 1 else None


def is_decided(battle: Battle) -> bool:
    """Whether one side at most is left, so that nothing more can change the result."""
    return len(battle.survivors) <= 1


def ending(battle: Battle) -> Ended | None:
    """How the battle ends in this Victory phase, if it does."""
    mission = battle.scenario
    ranks = {seat: battle.rank(seat) for seat in battle.survivors}
    leaders = tuple(seat for seat in ranks if ranks[seat] == max(ranks.values()))
    winners = leaders if len(leaders) == 1 else ()
    if is_decided(battle):
        return Ended(winners, "annihilation")
    if not battle.present or 0 < mission.points_to_win <= battle.points[leaders[0]]:
        return Ended(winners, "points")
    # Ruling: the book has no limit, and two careful sides could hide for ever.
    return Ended(winners, "time") if battle.round >= mission.rounds else None


def score_round(table: Table[Battle]) -> Rule[None]:
    """Score the goals that count at the end of a round, in the order that they are listed."""
    for goal in table.state.scenario.goals:
        if isinstance(goal, SiteGoal) and table.state.round >= goal.from_round:
            times = Counter[Seat]()
            if isinstance(goal, Fetch):
                yield from _deliver(table, goal, times)
            for token, site in table.state.open_sites.items():
                if site.goal is goal:
                    yield from _settle(table, token, site, times)
            for seat, count in sorted(times.items()):
                yield _scored(table.state, seat, goal, count * goal.points)


def _scored(battle: Battle, seat: Seat, goal: Goal, points: int) -> ev.Scored:
    return ev.Scored(seat, battle.scenario.goals.index(goal), points)


def _deliver(table: Table[Battle], goal: Fetch, times: Counter[Seat]) -> Rule[None]:
    battle = table.state
    for token in battle.tokens.values():
        if token.carrier and battle.sites[token.id].goal is goal:
            carrier = battle.figures[token.carrier]
            if holds(plots.zone(battle, carrier.seat), carrier.at):
                yield TokenRemoved(token.id, carrier.id)
                times[carrier.seat] += 1


def _settle(table: Table[Battle], token: str, site: Site, times: Counter[Seat]) -> Rule[None]:
    battle = table.state
    inside, seat = battle.figures_in(area(battle, site)), holder(battle, site)
    holders = [each for each in inside if each.seat == seat]
    match site.goal:
        case Escape():
            for each in inside:
                if each.seat != site.owner and not attacks.engaged_with(battle, each):
                    yield from leave(table, each, ESCAPED)
                    times[each.seat] += each.unit.tokens
        case Hold() if seat is not None:
            times[seat] += 1
        case Raze() if seat is not None and seat != site.owner:
            yield TokenRemoved(token, holders[0].id)
            times[seat] += 1
        case Fetch() if free := [each for each in holders if not battle.carried_by(each.id)]:
            yield TokenTaken(token, min(free, key=lambda e: HEXES.distance(e.at, site.at)).id)


def leave(table: Table[Battle], figure: Figure, fate: str, by: str = "") -> Rule[None]:
    """Take a unit off the board. What it carried stays behind."""
    yield Removed(figure.id, fate, by)
    for token in table.state.carried_by(figure.id):
        yield TokenPlaced(token.id, token.sort, figure.at, figure.id)


def score_kill(battle: Battle, attacker: Figure, victim: Figure) -> Rule[None]:
    # Or a side could put a bounty out of reach by shooting its own leader.
    rivals = [seat for seat in battle.survivors if seat != victim.seat]
    for goal in battle.scenario.goals:
        if points := victim.bounty(goal):
            for seat in rivals if attacker.seat == victim.seat else [attacker.seat]:
                yield _scored(battle, seat, goal, points)


def most_points(mission: Mission, sides: int, tokens: float) -> float:
    """All that one side could score, if every side had this many tokens."""

    def times(goal: Goal) -> float:
        if isinstance(goal, Destroy):
            return (sides - 1) * (1 if goal.who == "leader" and not goal.per_token else tokens)
        assert isinstance(goal, SiteGoal)
        count = sum(sides - goal.owned if spot.out else 1 for spot in set(goal.at))
        if isinstance(goal, Hold):
            return count * (mission.rounds + 1 - goal.from_round)
        return tokens if isinstance(goal, Escape) else count

    return sum(goal.points * times(goal) for goal in mission.goals)


def problems(mission: Mission, path: Path) -> Iterator[Problem]:
    faults = list(_goal_problems(mission, path))
    yield from faults
    if not faults and mission.points_to_win > (most := most_points(mission, mission.sides, inf)):
        message = f"with {mission.sides} sides, its goals can give only {most:.0f}"
        yield Problem((*path, "points_to_win"), message, or_at=(*path, "goals"))


def _goal_problems(mission: Mission, path: Path) -> Iterator[Problem]:
    for place, goal in enumerate(mission.goals):
        if not isinstance(goal, SiteGoal):
            continue
        at = (*path, "goals", place)
        # A load is picked up at the end of one round, and brought home in another.
        if goal.from_round + isinstance(goal, Fetch) > mission.rounds:
            message = f"this could never score, since the mission ends after round {mission.rounds}"
            yield Problem((*at, "from_round"), message, or_at=(*path, "rounds"))
        if goal.owned and not all(spot.out for spot in goal.at):
            yield Problem((*at, "at"), "each side has its own, so give every spot an out above 0")
        if not is_narrow(goal.glyph):
            yield Problem((*at, "glyph"), "a cell is two columns wide, so use narrow characters")
