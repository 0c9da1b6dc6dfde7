"""Why an ability cannot be used where it has been aimed."""

from engine.frontier.definitions.kit import Ability
from engine.frontier.queries.conditions import crowd, is_within
from engine.frontier.queries.sight import can_see
from engine.frontier.state import Battle, Figure
from tui.frontier import words


def aim_refusal(battle: Battle, user: Figure, ability: Ability, target: Figure | None) -> str:
    """The reason, given that the rules do not offer this use. `target` is whoever is there."""
    aim = ability.target
    if ability.cell or target is None:
        return f"{ability.name} cannot be aimed there."
    who = words.spoken_name(battle, target.id)
    if aim is None or target not in crowd(battle, aim.side, user):
        return f"{ability.name} cannot be used on {who}."
    if not is_within(battle, user, target, aim.within):
        reach = f"reaches {aim.within}" if aim.within else "needs contact"
        return f"{who} is too far: {ability.name} {reach}."
    if not can_see(battle, user, target):
        return f"{who} is out of sight."
    return f"{ability.name} cannot be used on {who}. {ability.text}"
