"""Whether a Stage ends early, and which of its optional goals have been earned."""

from collections.abc import Iterator

from engine.frontier.definitions import world
from engine.frontier.queries import arrivals, goals
from engine.frontier.state import Battle, Earned, Status


def ends_early(battle: Battle) -> bool:
    """Whether the rest of this Round's turns are skipped."""
    return ("goals_met" in battle.stage.ends_when and goals_are_met(battle)) or is_cleared(battle)


def nothing_is_left(battle: Battle) -> bool:
    """Whether the Stage ends early, with no optional goal left to spend an action on."""
    return ends_early(battle) and not any(still_to_earn(battle))


def goals_are_met(battle: Battle) -> bool:
    return all(_is_met_now(battle, goal) for goal in battle.stage.goals)


def _is_met_now(battle: Battle, goal: world.Goal) -> bool:
    """The last Round to survive counts only once it is over."""
    have, need = goals.progress(battle, goal)
    return have > need if isinstance(goal, world.Survive) else have >= need


def is_cleared(battle: Battle) -> bool:
    """Whether the Stage is won because nobody is left to stand in the Posse's way."""
    if "cleared" not in battle.stage.ends_when or battle.hostiles or not goals.survivors(battle):
        return False
    lost = any(lacks_the_means(battle, goal) for goal in battle.stage.goals)
    return not (lost or arrivals.any_due(battle))


def lacks_the_means(battle: Battle, goal: world.Goal) -> bool:
    """Whether a goal is out of reach, on a board with no Hostiles."""
    match goal:
        case world.Protect() | world.Hunt():
            return not goals.progress(battle, goal).met
        case world.Escort() | world.Gather():
            company = goals.company(battle, goal.familiar)
            left = sum(each.status in (Status.DEPLOYED, Status.EXITED) for each in company)
            return left < (goal.count if isinstance(goal, world.Escort) else 1)
        case world.Activate() | world.Deliver():
            props = goals.props(battle, goal.prop)
            wrecked = sum(each.status is Status.NIXED and not each.activated for each in props)
            return wrecked > 0 and len(props) - wrecked < goal.count
    return False


def has_earned(battle: Battle, place: int) -> bool:
    """Whether the Stage's optional goal in a place has been earned."""
    return any((each.stage, each.place) == (battle.stage_number, place) for each in battle.bonuses)


def still_to_earn(battle: Battle) -> Iterator[world.Bonus]:
    """The optional goals that are neither met nor past hope."""
    for place, bonus in enumerate(battle.stage.bonus):
        is_open = not has_earned(battle, place) and battle.round <= (bonus.by or battle.round)
        is_met = goals.progress(battle, bonus.goal).met
        if is_open and not is_met and not isinstance(bonus.goal, world.Protect):
            yield bonus


def thrown_away(before: Battle, after: Battle) -> Iterator[world.Bonus]:
    """The optional goals to keep things safe that could be earned before, and no longer can."""
    for place, bonus in enumerate(before.stage.bonus):
        if isinstance(bonus.goal, world.Protect) and not has_earned(before, place):
            was, now = (goals.progress(each, bonus.goal).met for each in (before, after))
            if was and not now:
                yield bonus


def newly_earned(battle: Battle, ends: bool, won: bool) -> Iterator[Earned]:
    """What is earned as this Round ends. `ends` and `won` say what becomes of the Stage."""
    for place, bonus in enumerate(battle.stage.bonus):
        due = battle.round <= bonus.by if bonus.by else ends
        if isinstance(bonus.goal, world.Protect):
            # Nothing has been kept safe until the time is up.
            due = due and (won or battle.round == bonus.by)
        if due and not has_earned(battle, place) and goals.progress(battle, bonus.goal).met:
            yield Earned(battle.stage_number, place, bonus.goal.text, bonus.coin, bonus.rep)
