"""The choices that come before the fighting: deploying and mending."""

from engine.board.cells import first, grow
from engine.frontier import answers as an
from engine.frontier.decisions.turns import Deploying, Mending
from engine.frontier.queries import space, strides
from engine.frontier.state import Figure
from engine.frontier.tactician.mission import Approach, Mission
from engine.kernel.decisions import Answer


def deploy(decision: Deploying) -> Answer:
    """Start each Pioneer as near as can be to an assignment, with elbow room.

    Assignments go by the roster and each move gets nearer, so the shuffling comes to an end.
    """
    battle = decision.battle
    assignments = Mission(battle).assignments
    assignments = [assignment for assignment in assignments if assignment.hands] or assignments
    poor = strides.hazardous(battle.board, 1) | strides.rough(battle.board, 1)
    for place, pioneer in enumerate(decision.figures.values() if assignments else ()):
        approach = Approach(battle, pioneer, assignments[place % len(assignments)])
        room = decision.room_for(pioneer) & ~poor & ~grow(space.occupied(battle, but=pioneer))
        best = approach.trail.nearest(room)
        if best and approach.moves_from(first(best)) < approach.moves_from(pioneer.at):
            return an.Deploy(pioneer.id, first(best))
    return an.Pass()


def mend(decision: Mending) -> Answer:
    """The fallen first, then the worst hurt. A sure Wound healed beats any reroll."""

    def need(pioneer: Figure) -> tuple[int, int]:
        return pioneer.health_left, -pioneer.sheet.profile.armor

    return an.Mend(min(decision.figures.values(), key=need).id)
