"""The choices that come before the fighting: deploying, daring and mending."""

from engine.board.cells import first, grow
from engine.frontier import answers as an
from engine.frontier.decisions.turns import Daring, Deploying, Mending
from engine.frontier.queries import space, strides
from engine.frontier.queries.allowances import dare_check
from engine.frontier.queries.stats import has_trait
from engine.frontier.state import Figure
from engine.frontier.tactician.mission import Approach, Mission
from engine.kernel.decisions import Answer

_SAFE_TO_DARE = 18
"""How far off Hostiles must be for a Stun to cost no more than the Focus."""
_GOOD_GRIT = 7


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


def dare(decision: Daring, reserve: int) -> Answer:
    """Moxie buys a sure action. Without it, only the gritty try, and only out of harm's way."""
    battle = decision.battle
    for pioneer in decision.figures.values():
        if pioneer.moxie > reserve:
            return an.Dare(pioneer.id, moxie=1)
        if has_trait(battle, pioneer, "dauntless") and pioneer.health_left > 1:
            return an.Dare(pioneer.id)
        safe = all(space.gap(pioneer, hostile) > _SAFE_TO_DARE for hostile in battle.hostiles)
        gritty = dare_check(battle, pioneer).number >= _GOOD_GRIT
        if safe and gritty and not pioneer.moxie and pioneer.health_left > 1:
            return an.Dare(pioneer.id)
    return an.Pass()


def mend(decision: Mending) -> Answer:
    """The fallen first, then the worst hurt. A sure Wound healed beats any reroll."""

    def need(pioneer: Figure) -> tuple[int, int]:
        return pioneer.health_left, -pioneer.sheet.profile.armor

    return an.Mend(min(decision.figures.values(), key=need).id)
