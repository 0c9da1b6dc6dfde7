"""Between a chance and the log of its odds, in which separate advantages add up."""

from math import log, tanh

_SUREST = 0.999


def log_odds(chance: float) -> float:
    """It is finite even for a chance of 0 or 1."""
    chance = min(_SUREST, max(1 - _SUREST, chance))
    return log(chance / (1 - chance))


def logistic(log_of_odds: float) -> float:
    return (1 + tanh(log_of_odds / 2)) / 2
