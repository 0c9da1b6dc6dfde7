"""Warbands, and the figures in them."""

from typing import Annotated, Literal

from attrs import frozen

from engine.kernel.marks import Between, Name, Ref
from engine.kernel.spelling import Guesses
from engine.skirmish.definitions import Force
from engine.skirmish.state import MOST_FIGURES

Dice = Literal["2d6", "2d8", "2d10"]
"""The dice of an attribute."""


def sides_of(dice: str) -> int:
    """Of "2d8", 8, and of "none", 0."""
    return int(dice.partition("d")[2] or 0)


@frozen(kw_only=True)
class Weirdo:
    """A figure as it is bought."""

    guesses = Guesses(
        speed="spd", defence="defense def", firepower="fp", prowess="prw", will="willpower"
    )

    name: Name
    """What players see."""
    count: Annotated[int, Between(1, 20)] = 1
    """How many of them there are."""
    speed: Annotated[int, Between(1, 3)] = 1
    """How many of its three actions can be Moves."""
    defence: Dice = "2d6"
    """Rolled against shots and blows."""
    firepower: Literal["none", "2d8", "2d10"] = "none"
    """Rolled to shoot."""
    prowess: Dice = "2d6"
    """Rolled to fight."""
    will: Dice = "2d6"
    """Rolled to recover, and to use and withstand powers."""
    ranged_weapon: Annotated[str, Ref("ranged_weapon")] | None = None
    """Its gun, which it has if and only if it has Firepower."""
    close_weapon: Annotated[str, Ref("close_weapon")]
    """What it fights with."""
    equipment: Annotated[tuple[Annotated[str, Ref("equipment")], ...], Between(0, 8)] = ()
    """What is in its slots."""
    powers: Annotated[tuple[Annotated[str, Ref("power")], ...], Between(0, 20)] = ()
    """Its psychic powers."""
    quirks: Annotated[tuple[Annotated[str, Ref("quirk")], ...], Between(0, 8)] = ()
    """Its knacks and scars, which it can have only in a `seasoned` warband."""


@frozen(kw_only=True)
class Warband(Force):
    """A leader and the troops."""

    trait: Annotated[str, Ref("warband_trait")] | None = None
    """What they all have."""
    leader_trait: Annotated[str, Ref("leader_trait")] | None = None
    """What the leader brings."""
    weirdos: Annotated[tuple[Weirdo, ...], Between(0, MOST_FIGURES)]
    """The leader comes first."""
    seasoned: bool = False
    """Whether it comes from a campaign, and so may cost more than the size of the battle."""
