"""The measures of a side's chance to win, besides its lead."""

from math import log

from engine.heroes.definitions.scenarios import Demolishing, Outlasting
from engine.heroes.queries import jobs
from engine.heroes.rules.goals import CLOCK_TURN, has_clock
from engine.heroes.state import Battle
from engine.heroes.tactician import position
from engine.kernel.decisions import Seat


def measures(battle: Battle, seat: Seat) -> dict[str, float]:
    """Each is against the rival team that has most of it."""
    team = battle.teams[seat]
    rivals = set(battle.teams) - {team}

    def has_goal(kind: type[Demolishing | Outlasting]) -> int:
        """1 if the goal is the team's own, and -1 if it is a rival's."""
        theirs = any(jobs.goals(battle, each, kind) for each in rivals)
        return bool(jobs.goals(battle, team, kind)) - theirs

    renown = battle.renown_earned(team) - max(map(battle.renown_earned, rivals))
    late, outlasting = _share_of_time_gone(battle), has_goal(Outlasting)
    return {
        "rivals": log(len(rivals)),
        "strength": log(_strength(battle, team) / max(_strength(battle, each) for each in rivals)),
        "renown": renown,
        "stalemate": 0 if renown or outlasting else late**2,
        "outlasting": outlasting,
        "outlasted": outlasting * late,
        "demolishing": has_goal(Demolishing),
    }


def _strength(battle: Battle, team: int) -> float:
    """With those who have yet to deploy."""
    left = (f for f in battle.figures.values() if battle.teams[f.seat] == team and not f.fate)
    return 1 + sum(position.strength(battle, each) for each in left)


def _share_of_time_gone(battle: Battle) -> float:
    last = (battle.last_turn or CLOCK_TURN + 1) if has_clock(battle) else battle.scenario.turns
    done = sum(each.done for each in battle.present) / max(1, len(battle.present))
    return min(1, max(0, battle.round - 1 + done) / last)
