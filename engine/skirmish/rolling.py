"""The roll-off, which settles who goes first or who chooses."""

from collections.abc import Mapping
from typing import TypeVar

from engine.kernel.rules import Rule, Throw, throw

T = TypeVar("T")


def roll_off(throws: Mapping[T, Throw]) -> Rule[T]:
    """Roll for each seat, and give the one with the highest total. Those who tie roll again."""
    level = list(throws)
    while len(level) > 1:
        totals = {}
        for each in level:
            totals[each] = sum((yield from throw(throws[each])))
        level = [each for each in level if totals[each] == max(totals.values())]
    return level[0]
