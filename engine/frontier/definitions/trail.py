"""What a campaign is made of: its figures and prices, and what can be built, met and unlocked."""

from typing import Annotated, Literal

from attrs import asdict, frozen

from engine.frontier.definitions.ids import (
    AbilityId,
    AdventureId,
    DeputyId,
    GearId,
    HostileId,
    StartingKitId,
    WeaponId,
)
from engine.frontier.definitions.kit import Coin, Entry, Face
from engine.frontier.definitions.sheets import Gain
from engine.frontier.definitions.world import Company, SetPiece
from engine.kernel.schema import Amount, Between, Name, Shift

Percent = Annotated[int, Between(0, 1000)]
Rep = Annotated[int, Between(0, 100)]
Experience = Annotated[int, Between(0, 999)]
_Share = Annotated[int, Between(-100, 100)]
Lot = Literal["recovers", "rests", "injured", "left_for_dead", "dies"]


@frozen(kw_only=True)
class Terms:
    """Changes to life between battles. Those of the camp and a Marshal's backstory add up."""

    mercy: Shift = 0
    """Taken off every roll on the Reckoning's table."""
    income: _Share = 0
    """Coin after each job, won or lost."""
    experience: Shift = 0
    """For each Pioneer who rides on a job."""
    prices: _Share = 0
    """Percent on what the market asks."""
    resale: _Share = 0
    """Percent of its cost that an item sells for, on top of the trail's."""
    treatment: _Share = 0
    """Percent on what the doctor asks."""
    hiring: _Share = 0
    """Percent on what a recruit asks."""
    stock: Shift = 0
    """Items in the market."""
    recruits: Shift = 0
    """Recruits in town."""
    salvage: Shift = 0
    """Pieces of salvage to choose from."""

    def plus(self, other: "Terms") -> "Terms":
        return Terms(**{name: by + getattr(other, name) for name, by in asdict(self).items()})


@frozen(kw_only=True)
class Risk:
    """One place on the job board."""

    name: Name
    rep_shift: Annotated[int, Between(-50, 50)] = 0
    """Its Hostiles are drawn as if Rep were this much higher."""
    coin: Percent = 100
    rep: Percent = 100
    """Percent of the Adventure's Accolades."""
    complication: bool = True


@frozen(kw_only=True)
class Schooling:
    """How experience is earned, and what it brings."""

    job: Amount
    win: Amount
    nixes: Annotated[int, Between(1, 12)]
    """A point for every so many Nixes in one job."""
    veteran: Experience
    elite: Experience
    perks: Annotated[tuple[Experience, ...], Between(0, 6)]
    """The Marshal is offered a Perk at each of these."""


@frozen(kw_only=True)
class Town:
    stock: Amount
    recruits: Amount
    resale: Percent
    """Percent of its cost that an unused item sells for."""
    treatment: Coin
    """The price of curing one lasting injury."""
    volunteers: Annotated[int, Between(0, 6)]
    """A Posse with fewer fit Deputies than this is made up to that number for nothing."""
    veterans_from: Rep
    """Recruits are Veterans from this Rep, and are priced as such."""


@frozen(kw_only=True)
class Feud:
    """How the Outlaw comes, and grows."""

    sheet: HostileId
    """Its weapons "gun" and "blade" give way to the Deputy's own."""
    turns: Amount
    """Before each job board, one who bears a grudge turns Outlaw on this or less."""
    invades: Amount
    """The Outlaw joins a job on this or less, and always joins the finale."""
    gain: Gain
    """On top of the Deputy's Profile."""
    growth: Gain
    """For each time that they got away."""
    bounty: Coin
    """For Nixing them, and as much again for each time that they got away."""


@frozen(kw_only=True)
class Trail(Entry):
    """A campaign's length, with all its figures and prices."""

    finale: AdventureId
    finale_rules: tuple[AbilityId, ...] = ()
    """Abilities that this trail adds to its finale."""
    goal: Annotated[int, Between(1, 100)]
    """The Rep at which the finale opens."""
    failures: Annotated[int, Between(1, 9)]
    """So many failed jobs in a row end the run."""
    coin: Percent = 100
    rep: Percent = 100
    experience: Percent = 100
    """Percent of what jobs would pay."""
    failure_rep: Percent = 0
    """Percent of a job's Rep that is earned by trying and failing."""
    jobs: Annotated[tuple[Risk, ...], Between(1, 3)]
    defeat: Amount
    """Added to rolls on the Reckoning's table after a failed job."""
    salvage: Amount
    rare_from: Rep
    """Items tagged "rare" are never for sale, and turn up as salvage from this Rep."""
    schooling: Schooling
    town: Town
    feud: Feud


@frozen(kw_only=True)
class Fate(Entry):
    """A row of the Reckoning's table, on a d12. A result off either end takes that end's row.

    A Marshal never rests, and survives being left for dead, or death, once.
    """

    on: Annotated[tuple[Face, ...], Between(1, 12)]
    lot: Lot


@frozen(kw_only=True)
class Injury(Entry):
    """It lasts until it is treated. The `scar` lasts for good."""

    scar: Name
    gain: Gain = Gain()
    abilities: tuple[AbilityId, ...] = ()


@frozen(kw_only=True)
class StartingKit(Entry):
    """What a Posse sets out with, besides its own arms. The first is the default."""

    coin: Coin = 0
    weapons: tuple[WeaponId, ...] = ()
    gear: tuple[GearId, ...] = ()


@frozen(kw_only=True)
class Backstory(Entry):
    """What a Marshal was before the badge. The first is the default."""

    gain: Gain = Gain()
    abilities: tuple[AbilityId, ...] = ()
    terms: Terms = Terms()


@frozen(kw_only=True)
class Works:
    """What an improvement adds to one Stage of the finale."""

    stage: Annotated[int, Between(1, 4)]
    set_pieces: Annotated[tuple[SetPiece, ...], Between(0, 4)] = ()
    company: Annotated[tuple[Company, ...], Between(0, 1)] = ()
    abilities: tuple[AbilityId, ...] = ()


@frozen(kw_only=True)
class Improvement(Entry):
    """Part of the camp. `text` says what it does on the trail, and `finale` at the Homestead."""

    cost: Coin
    finale: Annotated[str, Between(0, 200)] = ""
    sketch: Annotated[tuple[Annotated[str, Between(0, 9)], ...], Between(0, 3)] = ()
    """A little drawing for the picture of the camp."""
    terms: Terms = Terms()
    abilities: tuple[AbilityId, ...] = ()
    """Rules for every battle."""
    works: Annotated[tuple[Works, ...], Between(0, 4)] = ()


@frozen(kw_only=True)
class Knobs:
    """The book's ways to make a battle harder."""

    rep: Annotated[int, Between(-50, 50)] = 0
    rounds: Annotated[int, Between(-1, 1)] = 0
    groups: Annotated[int, Between(-1, 1)] = 0


@frozen(kw_only=True)
class Level(Entry):
    """A harder campaign. Each is opened by a win at the one before."""

    jobs: Knobs = Knobs()
    finale: Knobs = Knobs()


@frozen(kw_only=True)
class Unlock(Entry):
    """Choices that stay locked until some run has met every figure given. `text` says how."""

    rep: Rep = 0
    won: bool = False
    nixes: Experience = 0
    outlaws: Amount = 0
    improvements: Amount = 0
    deputies: tuple[DeputyId, ...] = ()
    kits: tuple[StartingKitId, ...] = ()


@frozen(kw_only=True)
class Names(Entry):
    """What recruits are called. Every list is drawn on."""

    names: Annotated[tuple[Name, ...], Between(1, 400)]
