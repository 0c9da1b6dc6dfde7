"""The measures of the Posse's chance to win, as a review shows it.

`prospects` ranks the positions of one battle well. These say where it is too sure or too gloomy.
"""

from engine.frontier import prospects
from engine.frontier.definitions import world
from engine.frontier.state import Battle, Phase
from engine.kernel.logistic import log_odds

_ATTACKING = world.Hunt | world.Destroy | world.Nix


def measures(battle: Battle) -> dict[str, float]:
    rough = prospects.measure(battle)
    lasting = {
        "even": 1,
        "lead": log_odds(prospects.chance_from(rough)),
        "orders_first": battle.stage.orders_first,
        "stages_to_come": rough.stages_to_come,
        "fallen": rough.fallen,
    }
    if battle.phase in (Phase.SETUP, Phase.RESTORE):
        return {**lasting, "between_stages": 1}
    return {
        **lasting,
        "attacking": any(isinstance(goal, _ATTACKING) for goal in battle.stage.goals),
        "distance": rough.distance,
    }
