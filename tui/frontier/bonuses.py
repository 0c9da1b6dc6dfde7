"""Optional goals in words."""

from engine.frontier.definitions.world import Bonus
from engine.frontier.state import Earned


def _pay(bonus: Bonus | Earned) -> str:
    parts = ((bonus.coin, "Coin"), (bonus.rep, "Rep"))
    return " and ".join(f"{amount} {what}" for amount, what in parts if amount)


def terms(bonus: Bonus) -> str:
    """What is asked, by when, and for what."""
    deadline = f", by the end of Round {bonus.by}" if bonus.by else ""
    return f"{bonus.goal.text}{deadline}{_reward(bonus)}."


def receipt(bonus: Earned) -> str:
    return f"Bonus earned: {bonus.text}{_reward(bonus)}."


def _reward(bonus: Bonus | Earned) -> str:
    return f", for {_pay(bonus)}" if _pay(bonus) else ""
