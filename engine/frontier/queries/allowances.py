"""How much Moxie, FRAK and daring the rules allow, once abilities have had their say."""

from engine.frontier.definitions.effects import Stat
from engine.frontier.queries.stats import Check, check, modifiers, total
from engine.frontier.state import Battle, Figure, Side
from engine.kernel.decisions import Seat

MOST_MOXIE = 6
MOST_MOXIE_A_ROUND = 3
_CEILING = 12
"""No boost raises a limit past this, so that a price in Moxie or FRAK still ends any loop."""


def _raised(battle: Battle, figure: Figure, stat: Stat, base: int) -> int:
    return max(0, min(base + total(modifiers(battle, figure, stat)), _CEILING))


def most_moxie(battle: Battle, figure: Figure) -> int:
    return _raised(battle, figure, "most_moxie", MOST_MOXIE)


def room_for_moxie(battle: Battle, figure: Figure) -> int:
    """How much more Moxie a figure can earn in this Round."""
    if figure.side is not Side.PIONEER or figure.is_familiar:
        return 0
    a_round = _raised(battle, figure, "moxie_a_round", MOST_MOXIE_A_ROUND)
    return max(0, min(most_moxie(battle, figure) - figure.moxie, a_round - figure.moxie_earned))


def action_points(battle: Battle, figure: Figure) -> int:
    """The Action Points of a Standard activation."""
    return _raised(battle, figure, "actions", 2)


def frak_rerolls(battle: Battle, seat: Seat) -> int:
    """How many rerolls a Round a seat may buy. Its Pioneers' boosts do not add up."""
    ours = (p for p in battle.pioneers if p.sheet.seat == seat and not p.is_familiar)
    return max((_raised(battle, pioneer, "frak_rerolls", 1) for pioneer in ours), default=1)


def dare_check(battle: Battle, figure: Figure) -> Check:
    return check(battle, figure, "grit", *modifiers(battle, figure, "dare"))
