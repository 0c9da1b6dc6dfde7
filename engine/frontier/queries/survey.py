"""A battle in the terms that every rulebook shares."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from engine.frontier.answers import Attack, Charge
from engine.frontier.queries import attacks, odds
from engine.frontier.queries.reach import Reach
from engine.frontier.state import Battle
from engine.kernel.decisions import Answer, Seat
from engine.kernel.rulebook import Sighting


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
    return {"hit": found.hit, "wound": found.wound, "nix": found.nix}
