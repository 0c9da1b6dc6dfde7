"""What each effect of the vocabulary does, apart from the Hostile Actions in `manoeuvres`.

Importing a module adds its rules to `abilities.EFFECTS`.
"""

from engine.frontier.rules.effects import (
    bosses,
    field,
    figures,
    flow,
    free_attacks,
    hitting,
    places,
    statuses,
)

__all__ = ["bosses", "field", "figures", "flow", "free_attacks", "hitting", "places", "statuses"]
