"""What a drafted Posse is made of: Marshals, quirks and bargains, and the nicknames it earns."""

from typing import Annotated, Literal

from attrs import frozen

from engine.frontier.definitions.ids import AbilityId, GearId, TrainingId, WeaponId
from engine.frontier.definitions.kit import Entry
from engine.frontier.definitions.pieces import Piece
from engine.frontier.definitions.trail_events import Consequence
from engine.kernel.marks import Between, Colour, Name

Deed = Literal[
    "nixes",
    "wounds_dealt",
    "wounds_taken",
    "long_shots",
    "charges",
    "collisions",
    "dares",
    "blasts",
    "cells",
    "stuns",
    "friendly_fire",
]


@frozen(kw_only=True)
class MarshalEntry(Entry):
    """A Marshal who can be drafted. Their `rule` and `tools` belong to the whole Posse."""

    epithet: Name
    """What they are known as, such as "The Drover"."""
    posse: Name
    """What their Posse is called."""
    portrait: Annotated[tuple[Annotated[str, Between(0, 13)], ...], Between(0, 5)] = ()
    """A little drawing of them."""
    colour: Colour = "#d7af87"
    """The colour of the portrait."""
    training: Annotated[tuple[TrainingId, ...], Between(0, 24)] = ()
    """What makes their Profile."""
    weapons: Annotated[tuple[WeaponId, ...], Between(1, 2)]
    """What they fight with."""
    gear: Annotated[tuple[GearId, ...], Between(0, 2)] = ()
    """What else they carry."""
    rule: Annotated[tuple[AbilityId, ...], Between(1, 4)]
    """How they change the Posse's play. The draft shows the first, which speaks for them all."""
    tools: Annotated[tuple[AbilityId, ...], Between(0, 2)] = ()
    """Actions that move or blind a Hostile."""


@frozen(kw_only=True)
class Quirk(Piece):
    """A small rule of one Deputy's own. On a trail with a draft, every recruit has one."""


@frozen(kw_only=True)
class Bargain(Entry):
    """A gain with a price, which ends the draft. Its `deputy` is the first who was drafted."""

    effects: Annotated[tuple[Consequence, ...], Between(1, 8)]
    """What comes of it."""


@frozen(kw_only=True)
class Nickname(Entry):
    """A name for the first Deputy to do a deed often enough in one fight. `text` says why.

    Only a trail with a draft gives them. A Deputy keeps the first that they earn.
    """

    deed: Deed
    """What is counted. A long shot is a Nix at odds of 1 in 4 or worse, and `cells` are walked."""
    at_least: Annotated[int, Between(1, 99)] = 1
    """How many it takes."""
