"""What each effect of the vocabulary does, apart from the Hostile Actions in `manoeuvres`.

Importing a module registers its effects with `abilities.perform`.
"""

from engine.frontier.rules.effects import field, figures, flow

__all__ = ["field", "figures", "flow"]
