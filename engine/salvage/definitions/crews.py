"""Who can be in a battle, and a crew as its player writes it down."""

from typing import Annotated

from attrs import frozen

from engine.kernel.marks import Between, Name
from engine.salvage.definitions.words import (
    AttributeId,
    BackgroundId,
    ConditionId,
    Credits,
    GearId,
    InjuryId,
    PowerId,
    SoldierId,
    Stat,
)
from engine.skirmish.definitions import Entry, Force

_Bonus = Annotated[int, Between(-9, 20)]
_Gear = Annotated[tuple[GearId, ...], Between(0, 12)]
_Powers = Annotated[tuple[PowerId, ...], Between(0, 60)]


@frozen(kw_only=True)
class Sheet(Entry):
    """A stat line as it is printed, with what the gear does to Move and Armour counted in."""

    move: Annotated[int, Between(0, 12)]
    """How far its first move goes."""
    fight: _Bonus
    """What it adds in melee, and against shots."""
    shoot: _Bonus = 0
    """What it adds to its shots."""
    armour: Annotated[int, Between(0, 30)]
    """What is taken off the score that beats it, to give the damage."""
    will: _Bonus = 0
    """What it adds to unlock loot, and to resist powers."""
    health: Annotated[int, Between(1, 60)]
    """The damage that puts it out of the game."""
    gear: _Gear = ()
    """Its kit."""
    attributes: Annotated[tuple[AttributeId, ...], Between(0, 12)] = ()
    """What else it is."""


@frozen(kw_only=True)
class Soldier(Sheet):
    """A type of soldier for hire."""

    cost: Credits = 0
    """The price of hiring one."""
    specialist: bool = False
    """Whether it counts against the limit on specialists."""


@frozen(kw_only=True)
class Creature(Sheet):
    """Anything that fights for nobody."""

    bounty: Credits = 0
    """What killing it pays, if it has the rule `bounty`."""
    shots: Annotated[int, Between(1, 6)] = 1
    """How many targets it shoots at, if it has the rule `multiple_shots`."""


@frozen(kw_only=True)
class Background(Entry):
    """What an officer was before."""

    gains: Annotated[tuple[Stat, ...], Between(0, 8)] = ()
    """Each is 1 more of that stat."""
    choices: Annotated[tuple[Stat, ...], Between(0, 6)] = ()
    """The stats from which the player picks."""
    picks: Annotated[int, Between(0, 6)] = 0
    """How many different ones are picked, for 1 more of each."""
    powers: Annotated[tuple[PowerId, ...], Between(4, 16)]
    """Its core powers."""


@frozen(kw_only=True)
class Member:
    """One of a crew. All but its name and gear come of a campaign."""

    name: Name
    """What players see."""
    gear: _Gear = ()
    """All that an officer carries, or what a soldier has in its one slot."""
    worn: Annotated[tuple[GearId, ...], Between(0, 40)] = ()
    """Its gear again, once for each charge that has been used up."""
    conditions: Annotated[tuple[ConditionId, ...], Between(0, 12)] = ()
    """What it starts this game with, such as drugs, a refit or the help of the ship."""
    halved: bool = False
    """Whether it starts this game on half its Health."""


@frozen(kw_only=True)
class Officer(Member):
    """A captain or a first mate."""

    background: BackgroundId
    """What it was before."""
    picks: Annotated[tuple[Stat, ...], Between(0, 6)] = ()
    """Its choices of its background's stats."""
    powers: _Powers = ()
    """Those that it started with."""
    lowered: Annotated[tuple[PowerId, ...], Between(0, 400)] = ()
    """Its powers again, once for each point off the Activation Number. A captain starts with
    two."""
    levels: Annotated[int, Between(0, 400)] = 0
    """How many it has gained. A captain starts at level 15, and a first mate at 0."""
    raised: Annotated[tuple[Stat, ...], Between(0, 60)] = ()
    """Each is 1 more of that stat, from a level."""
    learnt: _Powers = ()
    """The powers that came with levels, which are no harder for a first mate."""
    promoted: bool = False
    """Whether a captain started as a first mate, with a first mate's stats, numbers and level."""
    injuries: Annotated[tuple[InjuryId, ...], Between(0, 24)] = ()
    """Each is listed as often as it was suffered."""
    untreated: bool = False
    """Whether the fees for its injuries are unpaid for this game."""


@frozen(kw_only=True)
class Hand(Member):
    """A hired soldier."""

    soldier: SoldierId
    """Its type."""
    robot: bool = False
    """Whether it is a robot."""
    trade: GearId | None = None
    """The shotgun that it has in place of its carbine."""


@frozen(kw_only=True)
class Crew(Force):
    """A captain, a first mate and their soldiers. Their figures are numbered in that order."""

    captain: Officer
    """Who leads it."""
    first_mate: Officer
    """Who is second."""
    soldiers: Annotated[tuple[Hand, ...], Between(0, 12)] = ()
    """The rest."""
    seasoned: bool = False
    """Whether it comes from a campaign, and so is free of a new crew's budget and limits."""
    hold: _Gear = ()
    """The gear that works from its ship."""
    settled: _Powers = ()
    """Out of Game powers that its campaign sees to, so that the battle does not offer them."""

    @property
    def members(self) -> tuple[Officer | Hand, ...]:
        return self.captain, self.first_mate, *self.soldiers
