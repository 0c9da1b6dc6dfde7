"""The places that a scenario's goals speak of, and whose they are."""

from collections.abc import Iterator

from engine.board.cells import Zone
from engine.heroes import maps
from engine.heroes.definitions.scenarios import Delivering, Demolishing, Goal
from engine.heroes.state import Battle
from engine.kernel.decisions import Seat
from tui.skirmish.view import Region

_TARGET = "Target"


def regions(battle: Battle) -> Iterator[Region]:
    wanted: dict[tuple[Zone, str, str], list[Seat]] = {}
    for seat in battle.seats:
        for goal in part.goals if (part := battle.part(seat)) else ():
            for zone in maps.places(goal):
                wanted.setdefault((zone, *_named(battle, goal)), []).append(seat)
    for (zone, name, about), seats in wanted.items():
        # Nobody can stand in a wall, though a bomb can be set against one.
        area = zone.area if name == _TARGET else zone.area & battle.board.ground
        yield Region(name, area, about, seats=() if seats == list(battle.seats) else seats)


def _named(battle: Battle, goal: Goal) -> tuple[str, str]:
    match goal:
        case Delivering(prop=prop):
            return "Exit", f"Bring the {battle.scenario.props[prop].name} here."
        case Demolishing(prop=prop):
            return _TARGET, f"Arm the {battle.scenario.props[prop].name} next to this."
    return "Goal", "Stand here at the end of a turn, with no enemy in it."
