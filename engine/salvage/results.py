"""What a crew takes away from a finished battle."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from engine.kernel.decisions import Seat
from engine.salvage.definitions.words import LootKind
from engine.salvage.state import DOWN, Battle, Deed, Figure
from engine.skirmish.state import figure_id

USUAL_DEEDS = ("unlock", "power", "rival", "creature")
"""What earns experience in any scenario. A power that unlocks loot counts only as an `unlock`, and
a creature that the scenario has a reward for does not count as a `creature`."""


class Fate(NamedTuple):
    """How one member came out of it."""

    went_down: bool
    """Whether it was ever at 0 Health, and so must roll to survive."""
    deserted: bool
    """Whether it has left the crew for good."""
    worn: tuple[str, ...]
    """Its gear, once for each charge that is used up, those from earlier games too."""
    broken: tuple[str, ...]
    """The gear that was destroyed for good. What is lost from the hold is with the captain's."""


class Result(NamedTuple):
    members: tuple[Fate, ...]
    """In the order of `Crew.members`."""
    loot: tuple[LootKind, ...]
    """What it secured. The central token comes first."""
    central: bool
    """Whether it secured the central token."""
    deeds: Mapping[str, int]
    """How often it did each of the `USUAL_DEEDS`, with no cap."""
    rewards: tuple[Deed, ...]
    """The scenario's, within their limits, and bounties."""
    goods: tuple[int, ...]
    """The worth of each lot of Trade Goods that it found."""


def result(battle: Battle, seat: Seat) -> Result:
    places = range(len(battle.setup.forces[seat].members))
    figures = [battle.figures[figure_id(seat, place)] for place in places]
    deeds = [each for each in battle.deeds if each.seat == seat]
    away = (each for each in figures if each.fate != DOWN and each.home == seat)
    return Result(
        members=tuple(_fate(battle, figure, seat) for figure in figures),
        loot=tuple(each.kind for each in battle.secured(seat)),
        central=any(each.secured_by == seat for each in battle.loot[:1]),
        deeds=Counter(each.what for each in deeds if each.what in USUAL_DEEDS),
        rewards=tuple(each for each in deeds if each.what not in USUAL_DEEDS),
        goods=tuple(c.condition.goods for f in away for c in f.conditions if c.condition.goods),
    )


def _fate(battle: Battle, figure: Figure, seat: Seat) -> Fate:
    charges = (name for name in figure.used if battle.content.gear[name].charges)
    return Fate(bool(figure.downs), figure.home != seat, (*figure.worn, *charges), figure.broken)
