"""A battle in the terms that every rulebook shares."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from engine.board.cells import cells
from engine.frontier.answers import Attack, Charge
from engine.frontier.definitions import world
from engine.frontier.queries import attacks, goals, odds
from engine.frontier.queries.reach import Reach
from engine.frontier.state import Battle, Figure
from engine.kernel.decisions import Answer, Seat
from engine.kernel.rulebook import Objective, Sighting


def sightings(battle: Battle, seat: Seat) -> Iterator[Sighting]:
    for each in battle.pioneers:
        own = each.sheet.seat == seat and each.takes_orders
        yield Sighting(
            each.id, each.sheet.name, "own" if own else "ally", each.at, each.health_left
        )
    for each in battle.hostiles:
        yield Sighting(each.id, each.sheet.name, "enemy", each.at, each.health_left)
    for each in battle.props:
        yield Sighting(each.id, each.sheet.name, "thing", each.at, each.health_left)


def objectives(battle: Battle) -> Iterator[Objective]:
    for goal in battle.stage.goals:
        zone = goal.zone.area & battle.board.ground if isinstance(goal, world.Zoned) else 0
        pieces = [each.id for each in _concerned(battle, goal) if each.on_board]
        progress = goals.progress(battle, goal)
        yield Objective(goal.tag, goal.text, pieces, [*cells(zone)], progress, battle.last_round)


def _concerned(battle: Battle, goal: world.Goal) -> list[Figure]:
    match goal:
        case world.Activate():
            return [each for each in goals.props(battle, goal.prop) if not each.activated]
        case world.Destroy() | world.Deliver() | world.Protect():
            return goals.props(battle, goal.prop)
        case world.Escort() | world.Gather():
            return goals.company(battle, goal.familiar)
    return goals.quarry(battle) if isinstance(goal, world.Hunt) else []


def chances(battle: Battle, answer: Answer) -> Mapping[str, Fraction]:
    """Against the target of an attack or a Charge. A missile must first land, so it has none."""
    if not isinstance(answer, Attack | Charge):
        return {}
    figure, target = battle.figures[answer.figure], battle.figures[answer.target]
    if figure.weapons[answer.weapon].pattern == "missile":
        return {}
    charging = isinstance(answer, Charge)
    if charging and (route := Reach(battle, figure).charge(target)):
        battle = battle.supposing(figure, route[-1].cell)
    second = battle.figures.get(answer.second) if isinstance(answer, Attack) else None
    attacker = battle.figures[figure.id]
    strikes = attacks.strikes(battle, attacker, answer.weapon, target, second, charging)
    found = odds.odds(next(s for s in strikes if s.guard.target == target.id), answer.moxie)
    return {"success": found.hit, "hurt": found.wound, "out": found.nix}
