"""Statuses that a pack defines, such as burning, and the words that give, take and test them."""

from typing import Annotated

from attrs import frozen

from engine.frontier.definitions.conditions import Condition
from engine.frontier.definitions.effects import Effect, Period
from engine.frontier.definitions.ids import Abilities, StatusId
from engine.frontier.definitions.kit import Trigger
from engine.frontier.definitions.needs import FIGHTER, Needs
from engine.frontier.definitions.scaling import Per
from engine.kernel.marks import Amount, Between, Colour, Matches, Name, Prose
from engine.kernel.spelling import Guesses

StackCount = Annotated[int, Between(1, 12)]
STATUS_TRIGGERS: tuple[Trigger, ...] = ("inflicts", "gains_status")


@frozen(kw_only=True)
class StatusEntry:
    """Something that a Pioneer or a Hostile bears for a while, in stacks.

    Harm that its abilities do is credited to whoever last inflicted it. A figure sheds every
    status when it comes back from being Nixed, or turns into another sheet.
    """

    guesses = Guesses(mark="ascii glyph", most="max stacks", lasts="duration", fades="decay")

    name: Name
    """What players see."""
    text: Prose = ""
    """The rule, in words."""
    mark: Annotated[str, Matches(r"[!-/:-@\[-`{-~]", "one ASCII sign, such as ^ or !")]
    """What stands beside its bearer's id, on the board and in the panels."""
    colour: Colour
    """The colour of its mark and name."""
    most: StackCount = 1
    """The most stacks that one figure can have."""
    lasts: Period = "stage"
    """The period that it ends with, whatever stacks are left."""
    fades: Amount = 0
    """The stacks lost each Round, after every `round_end` ability."""
    abilities: Abilities = ()
    """What its bearer has, once however many the stacks."""
    against: Abilities = ()
    """`always` abilities that anyone has against its bearer, who is their `target`."""


@frozen(kw_only=True)
class Inflict(Effect):
    """Give it stacks of a status, unless it is a prop."""

    needs = Needs(FIGHTER, on_board=True)

    status: StatusId
    """What it gains."""
    amount: StackCount = 1
    """How many stacks."""
    per: Per | None = None
    """What `amount` is multiplied by."""


@frozen(kw_only=True)
class Clear(Effect):
    """Take stacks of a status from it."""

    needs = Needs(FIGHTER, on_board=True)

    status: StatusId | None = None
    """What it loses; without this, every status."""
    amount: StackCount | None = None
    """How many stacks; without this, all."""


@frozen(kw_only=True)
class Status(Condition):
    """It has at least so many stacks of a status."""

    needs = Needs(FIGHTER)

    status: StatusId | None = None
    """The status; without this, any will do."""
    at_least: StackCount = 1
    """The fewest stacks."""
