"""The conditions that abilities and Orders can test, written `{ test = "..." }`."""

from typing import Annotated, Any, ClassVar, Literal

from attrs import evolve, frozen

from engine.board.cells import Zone
from engine.frontier.definitions.ids import TerrainId
from engine.frontier.definitions.needs import (
    ANY,
    FIGHTER,
    FIGURE,
    LED,
    POSSE,
    Needs,
    Sort,
    Word,
)
from engine.kernel.marks import Amount, Between, Id, Tagged

_ANY_HEALTH = 30

Who = Literal["self", "target"]
Crowd = Literal["pioneer", "hostile", "prop", "friend", "enemy", "kin", "anyone"]
"""Figures picked out by side. Kin share a sheet with the subject, who is never counted."""
HostileType = Literal["humanoid", "automon", "beast", "monstrosity"]
Part = Literal["regular", "ally", "ward", "quarry", "spawn", "loner"]
"""How a figure came to be in the battle. An ally takes orders, and a ward goes its own way."""
Trait = Literal[
    "dauntless",
    "dazed",
    "disengages",
    "distracted",
    "flying",
    "hidden",
    "holds_on",
    "ignores_cover",
    "keeps_moxie",
    "never_outnumbered",
    "safe_blasts",
    "safe_strays",
    "seeking_strays",
    "short_fuse",
    "pounces",
    "single_minded",
    "steadfast",
    "suppressed",
    "sure_footed",
    "unnoticed",
]
"""What `grant` can give a figure.

dauntless: Is not Stunned by a failed dare, though a 12 still wounds.
dazed: Is a Hostile that skips its Order.
disengages: Can simply Move out of a Brawl.
distracted: Is a Hostile that follows its `provoked` Reaction in place of its Order.
flying: Moves over everything, and never falls.
hidden: Can be aimed at only in contact; Blasts and templates still catch it.
holds_on: Never loses its last Health to a Wound.
ignores_cover: Its targets get nothing from Cover.
keeps_moxie: Loses no Moxie to Wounds.
never_outnumbered: Gives its attackers no bonus for numbers in a Brawl.
safe_blasts: Its Blasts spare its own side.
safe_strays: Its misses never hit or Stun a friend.
seeking_strays: Misses that would stray hit the enemy in its sight nearest to the target, or nobody.
short_fuse: The grenades that it throws go off as they land.
pounces: Earns Moxie for a Charge on Overwatch, and its standing order may make one.
single_minded: Cannot be granted `dazed` or `distracted`.
steadfast: Cannot be Stunned, pushed or scattered.
suppressed: Is a Hostile that cannot react.
sure_footed: Ignores rough ground.
unnoticed: Provokes nobody.
"""
Pattern = Literal["single", "beam", "burst", "cone", "grenade", "missile"]
Manner = Literal["ranged", "brawl", "charge", "blast", "stray"]
"""How an attack is made.

ranged: A shot, with or without a template.
brawl: A Brawl attack that is no Charge.
charge: The attack that ends a Charge.
blast: A grenade or a missile, from its Aim die to its Blast.
stray: Misses that hit someone else, or the effect `hit`.
"""
ActivationKind = Literal["standard", "audacious", "overwatch", "granted"]
"""Why a Pioneer is acting.

standard: It is the Posse's turn.
audacious: It dared.
overwatch: It is interrupting a Hostile.
granted: An ability let it.
"""
Range = Annotated[int, Between(0, 99)]


@frozen(kw_only=True)
class Condition(Tagged, Word):
    """A test of `who`, turned round by `not = true`."""

    tag_key = "test"
    variants: ClassVar[dict[str, Any]] = {}

    who: Who = "self"
    """Whom it tests."""
    not_: bool = False
    """Whether it holds when the test fails."""


@frozen(kw_only=True)
class Brawling(Condition):
    """It is in a Brawl."""

    needs = Needs(FIGHTER)


@frozen(kw_only=True)
class Wounded(Condition):
    """It has a Wound, and no more Health left than `left`."""

    needs = Needs()

    left: Annotated[int, Between(1, _ANY_HEALTH)] = _ANY_HEALTH
    """The most Health that it has left. 30 stands for any."""

    def admits(self, health_left: int) -> bool:
        return health_left <= self.left or self.left == _ANY_HEALTH


@frozen(kw_only=True)
class Stunned(Condition):
    """It is Stunned."""

    needs = Needs(LED | Sort.HOSTILE)


@frozen(kw_only=True)
class Watching(Condition):
    """It holds an Overwatch token."""

    needs = Needs(LED)


@frozen(kw_only=True)
class Activated(Condition):
    """It is a prop that has been activated."""

    needs = Needs(Sort.PROP)


@frozen(kw_only=True)
class Is(Condition):
    """It belongs to this side, and is of this Hostile type and part if they are given."""

    needs = Needs()

    side: Crowd = "anyone"
    """Its side."""
    type: HostileType | None = None
    """Its Hostile type."""
    part: Part | None = None
    """How it came to be in the battle."""
    familiar: bool = False
    """Whether it must be a familiar: a Deputy's own, an ally or a ward."""

    def narrowed(self, needs: Needs) -> Needs:
        parts = {"ally": Sort.ALLY, "ward": Sort.WARD, "regular": FIGURE, None: FIGURE}
        who = parts.get(self.part, Sort.HOSTILE) & (Sort.HOSTILE if self.type else FIGURE)
        return evolve(needs, who=who, side=self.side)


@frozen(kw_only=True)
class Has(Condition):
    """It has been granted this trait for a period."""

    needs = Needs()

    trait: Trait
    """The trait."""


@frozen(kw_only=True)
class Moved(Condition):
    """It has moved, or been moved, in this Round."""

    needs = Needs(FIGHTER)


@frozen(kw_only=True)
class Carrying(Condition):
    """It carries a prop."""

    needs = Needs(FIGHTER)


@frozen(kw_only=True)
class Fallen(Condition):
    """One of its Posse has been Nixed."""

    needs = Needs(POSSE)


@frozen(kw_only=True)
class InCover(Condition):
    """It has Cover from the other of self and target."""

    needs = Needs(other=True)


@frozen(kw_only=True)
class Distance(Condition):
    """Self and target are from `at_least` to `at_most` apart."""

    needs = Needs(other=True, span=("at_least", "at_most"))

    at_least: Range = 0
    """The least distance."""
    at_most: Range = 99
    """The greatest distance."""


@frozen(kw_only=True)
class Stands(Condition):
    """It stands on this terrain, in this zone, and this high or higher, as far as each is given."""

    needs = Needs()

    on: TerrainId | None = None
    """The terrain under it."""
    zone: Zone | None = None
    """Where it is."""
    height: Amount = 0
    """The least height."""


@frozen(kw_only=True)
class Special(Condition):
    """Its Special value is at least this."""

    needs = Needs()

    at_least: Amount = 1
    """The least value."""


@frozen(kw_only=True)
class Attack(Condition):
    """An attack is under way, whoever makes it, and fits each key that is given."""

    needs = Needs(ANY, during="an attack")

    manner: Annotated[tuple[Manner, ...], Between(0, 12)] = ()
    """It is made in one of these ways."""
    pattern: Annotated[tuple[Pattern, ...], Between(0, 12)] = ()
    """Its weapon has one of these patterns."""
    tagged: Id | None = None
    """Its weapon has this tag."""


@frozen(kw_only=True)
class Moxie(Condition):
    """It holds at least this much Moxie."""

    needs = Needs(Sort.PIONEER)

    at_least: Amount = 1
    """The least Moxie."""


@frozen(kw_only=True)
class Frak(Condition):
    """Its player has at least this much FRAK left."""

    needs = Needs(POSSE)

    at_least: Amount = 1
    """The least FRAK."""


@frozen(kw_only=True)
class Acting(Condition):
    """It is a Pioneer in an activation of this kind."""

    needs = Needs(LED)

    kind: ActivationKind
    """The kind of activation."""


@frozen(kw_only=True)
class Acted(Condition):
    """It has begun its Standard activation in this phase of the Round, or has dared in it."""

    needs = Needs(LED | Sort.HOSTILE)


@frozen(kw_only=True)
class Round(Condition):
    """The Round is from `first` to `last`, counting from `first` in steps of `every`."""

    needs = Needs(ANY, span=("first", "last"))

    first: Range = 1
    """The first Round."""
    last: Range = 99
    """The last Round."""
    every: Annotated[int, Between(1, 12)] = 1
    """The step between Rounds."""


@frozen(kw_only=True)
class Near(Condition):
    """At least so many of a side are within range, and each passes the tests in `that`."""

    needs = Needs()

    side: Crowd = "enemy"
    """Whom to count."""
    within: Range = 99
    """The range; 0 means contact."""
    that: tuple[Condition, ...] = ()
    """Tests in which `self` is the figure counted, and `target` the one who looks."""
    at_least: Amount = 1
    """How many there must be."""

    def narrowed(self, needs: Needs) -> Needs:
        return evolve(needs, who=ANY) if self.who == "self" else needs


@frozen(kw_only=True)
class Sees(Near):
    """As `near`, counting only those in line of sight."""
