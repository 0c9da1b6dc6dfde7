"""Which of a Stage's goals can no longer be met. When in doubt, a goal is not lost."""

from engine.board.cells import Area, cells
from engine.frontier.definitions import effects, world
from engine.frontier.queries import goals
from engine.frontier.queries.endings import lacks_the_means
from engine.frontier.queries.reach import speed
from engine.frontier.queries.stats import has_trait
from engine.frontier.state import Battle, Figure

_NEVER_MOVES_IT = ("always", "aura", "nixed")


def lost_goals(battle: Battle) -> list[world.Goal]:
    unmet = (goal for goal in battle.stage.goals if not goals.progress(battle, goal).met)
    return [goal for goal in unmet if _is_lost(battle, goal)]


def _is_lost(battle: Battle, goal: world.Goal) -> bool:
    match goal:
        case world.Protect():
            return len(goals.props(battle, goal.prop)) >= goal.count
        case world.Activate() | world.Deliver():
            return lacks_the_means(battle, goal)
        case world.Escort() if any(e.familiar == goal.familiar for e in battle.stage.company):
            company = goals.company(battle, goal.familiar)
            late = sum(_is_too_far(battle, each, goal.zone.area) for each in company)
            return lacks_the_means(battle, goal) or len(company) - late < goal.count
    return False


def _is_too_far(battle: Battle, ward: Figure, zone: Area) -> bool:
    """Whether it cannot arrive by the last Round, even over open ground."""
    if not ward.on_board or (moves := _moves_a_round(battle, ward)) is None:
        return False
    pace = moves * max(ward.sheet.profile.speed, speed(battle, ward))
    steps = min(max(abs(a.x - b.x), abs(a.y - b.y)) for a in cells(ward.area) for b in cells(zone))
    return steps > pace * (battle.last_round - battle.round + 1)


def _moves_a_round(battle: Battle, ward: Figure) -> int | None:
    """None if anything but its own moves at a Round's end might shift it."""
    if not (ward.is_ward and has_trait(battle, ward, "steadfast")):
        return None
    if any(
        held for when, held in ward.abilities.items() if when not in (*_NEVER_MOVES_IT, "round_end")
    ):
        return None
    deeds = [each for held in ward.abilities.get("round_end", ()) for each in held.ability.effects]
    if not all(isinstance(each, effects.Approach | effects.Blitz) for each in deeds):
        return None
    return sum(each.times for each in deeds)
