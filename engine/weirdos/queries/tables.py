"""The Under Fire and Under Attack tables, and Condition Progression."""

from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from engine.skirmish.odds import totals
from engine.weirdos.queries.dice import Pair, margins
from engine.weirdos.state import Figure

TableName = Literal["under_fire", "under_attack"]
Result = Literal[
    "return_fire",
    "snap_shot",
    "run_for_cover",
    "dive_for_cover",
    "riposte",
    "defensive_strike",
    "break_away",
    "knockback",
    "down",
    "staggered",
    "down_and_staggered",
    "out_of_action",
]

_WORST: tuple[Result, ...] = ("down", "staggered", "down_and_staggered", "out_of_action")
_FIRST_ROW = 3
_ROWS: dict[TableName, tuple[Result, ...]] = {
    "under_fire": ("return_fire", "snap_shot", "run_for_cover", "dive_for_cover", *_WORST),
    "under_attack": ("riposte", "defensive_strike", "break_away", "knockback", *_WORST),
}
REPLIES = {"return_fire": 0, "snap_shot": -1, "riposte": 0, "defensive_strike": -1}
"""The results that let the target hit back, and the step that it does so at."""


class Condition(NamedTuple):
    down: bool = False
    staggered: bool = False
    undying: bool = False

    @classmethod
    def of(cls, figure: Figure) -> "Condition":
        return cls(figure.down, figure.staggered, "undying" in figure.kit.grants)

    def after(self, result: Result) -> "Condition | None":
        """The condition that a result leaves, or None if the figure is out of action."""
        down, staggered, undying = self
        if result == "out_of_action":
            return None
        if result in ("staggered", "down_and_staggered"):
            fallen = down or result == "down_and_staggered"
            return None if staggered and not undying else Condition(fallen, True, undying)
        dives = result == "dive_for_cover" and not (down or staggered)
        if dives or result in ("down", "knockback"):
            return Condition(True, staggered or down, undying)
        return self


class Chances(NamedTuple):
    """Of a whole attack. To be hurt is to end in any worse condition, out of action included."""

    hit: Fraction
    hurt: Fraction
    kill: Fraction
    reply: Fraction


def read(table: TableName, total: int) -> Result:
    rows = _ROWS[table]
    return rows[max(0, min(total - _FIRST_ROW, len(rows) - 1))]


@lru_cache(1024)
def once_hit(table: TableName, bonus: int, condition: Condition) -> Chances:
    hurt = kill = reply = Fraction(0)
    for total, chance in totals(2, 6).items():
        after = condition.after(result := read(table, total + bonus))
        hurt += chance * (after != condition)
        kill += chance * (after is None)
        reply += chance * (result in REPLIES and not (condition.down or condition.staggered))
    return Chances(Fraction(1), hurt, kill, reply)


@lru_cache(8192)
def chances(
    attack: Pair, defence: Pair, table: TableName, bonus: int, condition: Condition
) -> Chances:
    sums = [Fraction(0)] * len(Chances._fields)
    for margin, chance in margins(attack, defence).items():
        if margin is not None:
            then = once_hit(table, bonus + margin, condition)
            sums = [so_far + chance * each for so_far, each in zip(sums, then, strict=True)]
    return Chances(*sums)
