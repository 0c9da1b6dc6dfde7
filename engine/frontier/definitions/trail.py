"""What a campaign is made of: its figures and prices, and what can be built, met and unlocked."""

from typing import Annotated, Literal

from attrs import asdict, frozen

from engine.frontier.definitions.ids import (
    Abilities,
    AbilityId,
    AdventureId,
    BargainId,
    DeputyId,
    GearId,
    HostileId,
    LandId,
    StartingKitId,
    WeaponId,
)
from engine.frontier.definitions.kit import Coin, Entry, Face
from engine.frontier.definitions.nemesis import Nemesis
from engine.frontier.definitions.rewards import Rewards
from engine.frontier.definitions.sheets import POSSE_SIZE, Gain
from engine.frontier.definitions.trail_needs import Rep
from engine.frontier.definitions.world import Company, SetPiece
from engine.kernel.marks import Amount, Between, Id, Name, Shift

Percent = Annotated[int, Between(0, 1000)]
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
    """What players see."""
    rep_shift: Annotated[int, Between(-50, 50)] = 0
    """Its Hostiles are drawn as if Rep were this much higher."""
    coin: Percent = 100
    """Percent of the Adventure's Coin."""
    rep: Percent = 100
    """Percent of the Adventure's Rep."""
    complication: bool = True
    """Whether the job has a Complication."""


@frozen(kw_only=True)
class Schooling:
    """How experience is earned, and what it brings."""

    job: Amount
    """Points for riding on a job."""
    win: Amount
    """Points for winning it."""
    nixes: Annotated[int, Between(1, 12)]
    """A point for every so many Nixes in one job."""
    veteran: Experience
    """The total that makes a Veteran."""
    elite: Experience
    """The total that makes an Elite."""
    perks: Annotated[tuple[Experience, ...], Between(0, 6)]
    """The Marshal is offered a Perk at each of these."""
    promotes: bool = True
    """Whether a Deputy's experience brings rank by itself."""

    @property
    def pays(self) -> bool:
        """Whether experience brings anything, and so is worth showing."""
        return self.promotes or bool(self.perks)


@frozen(kw_only=True)
class Town:
    """What every town offers."""

    stock: Amount
    """Items in the market."""
    recruits: Amount
    """Recruits to choose from."""
    resale: Percent
    """Percent of its cost that an unused item sells for."""
    treatment: Coin
    """The price of curing one lasting injury."""
    volunteers: Annotated[int, Between(0, 6)]
    """A Posse with fewer fit Deputies than this is made up to that number for nothing."""
    veterans_from: Rep
    """Recruits are Veterans from this Rep, and are priced as such."""
    wound: Coin | None = None
    """The price of healing one Wound in a land. Without it, the doctor heals none."""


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
    nemesis: Nemesis | None = None
    """Without it, they keep only their numbers and arms, and one Nix ends the feud."""


@frozen(kw_only=True)
class StandIn:
    """An ability that is played as another, for a trail whose fights would leave it idle."""

    ability: AbilityId
    """The one that Deputies or gear list."""
    played_as: AbilityId
    """The one whose name, text and effects it takes."""


@frozen(kw_only=True)
class Trail(Entry):
    """A campaign's length, with all its figures and prices."""

    default: bool = False
    """Whether New campaign and the daily ride start it. The shortest that says so is taken."""
    finale: AdventureId
    """The last Adventure."""
    finale_rules: tuple[AbilityId, ...] = ()
    """Abilities that this trail adds to its finale."""
    goal: Annotated[int, Between(1, 100)]
    """The Rep at which the finale opens."""
    failures: Annotated[int, Between(1, 9)]
    """So many failed jobs in a row end the run."""
    coin: Percent = 100
    """Percent of the Coin that jobs would pay."""
    rep: Percent = 100
    """Percent of the Rep that jobs would pay."""
    experience: Percent = 100
    """Percent of the experience that jobs would give."""
    failure_rep: Percent = 0
    """Percent of a job's Rep that is earned by trying and failing."""
    jobs: Annotated[tuple[Risk, ...], Between(1, 3)]
    """The places on the job board."""
    defeat: Amount
    """Added to rolls on the Reckoning's table after a failed job."""
    salvage: Amount
    """How many pieces there are to choose from."""
    rare_from: Rep
    """Items tagged "rare" are never for sale, and turn up as salvage from this Rep."""
    schooling: Schooling
    """Experience and promotion."""
    town: Town
    """The market, the doctor and the recruits."""
    feud: Feud
    """The Outlaw."""
    lands: Annotated[tuple[LandId, ...], Between(0, 8)] = ()
    """Maps in place of the job board, `goal` and `failures`. The last boss is the finale."""
    events: Id | None = None
    """A tag. Only trail events that have it are drawn, all equally, whatever their weight."""
    riders: Annotated[int, Between(1, POSSE_SIZE)] = POSSE_SIZE
    """The most Pioneers of a Posse who ride on any job but the finale."""
    riders_each: Annotated[int, Between(1, POSSE_SIZE)] | None = None
    """The same when there are two players, if not `riders`."""
    gain: Gain = Gain()
    """Changes to the Profile of every Pioneer."""
    stand_ins: Annotated[tuple[StandIn, ...], Between(0, 40)] = ()
    """Abilities that work another way on this trail."""
    failure_coin: Coin = 0
    """Coin for each Hostile that was Nixed on a failed job, up to half its fee."""
    failure_heals: Amount = 0
    """The Wounds that each Pioneer heals after a failed fight in a land."""
    stage_coin: Percent = 0
    """Percent of its share of the job's Coin that a won Stage pays, if the job then fails."""
    draft: bool = False
    """Whether a run starts by drafting its riders, who have quirks and earn nicknames."""
    rewards: Rewards | None = None
    """Keepsakes, Talents and the rest to choose from. Without it, a job that is won has salvage."""


@frozen(kw_only=True)
class Fate(Entry):
    """A row of the Reckoning's table, on a d12. A result off either end takes that end's row.

    A Marshal never rests, and survives being left for dead, or death, once.
    """

    on: Annotated[tuple[Face, ...], Between(1, 12)]
    """The faces that it covers."""
    lot: Lot
    """What becomes of the Pioneer."""


@frozen(kw_only=True)
class Injury(Entry):
    """Harm that lasts until it is treated. The `scar` lasts for good."""

    scar: Name
    """What the mark that it leaves is called."""
    gain: Gain = Gain()
    """Changes to the Profile."""
    abilities: tuple[AbilityId, ...] = ()
    """What else it brings."""


@frozen(kw_only=True)
class StartingKit(Entry):
    """What a Posse sets out with, besides its own arms. The first is the default."""

    coin: Coin = 0
    """Coin in the purse."""
    weapons: tuple[WeaponId, ...] = ()
    """Weapons in the inventory."""
    gear: tuple[GearId, ...] = ()
    """Gear in the inventory."""


@frozen(kw_only=True)
class Backstory(Entry):
    """What a Marshal was before the badge. The first is the default."""

    gain: Gain = Gain()
    """Changes to the Marshal's Profile."""
    abilities: tuple[AbilityId, ...] = ()
    """What it gives the Marshal."""
    terms: Terms = Terms()
    """Changes to life between battles."""


@frozen(kw_only=True)
class Works:
    """What an improvement adds to one Stage of the finale."""

    stage: Annotated[int, Between(1, 4)]
    """Which Stage, from 1."""
    set_pieces: Annotated[tuple[SetPiece, ...], Between(0, 4)] = ()
    """Drawings at fixed places."""
    company: Annotated[tuple[Company, ...], Between(0, 1)] = ()
    """Allies or wards."""
    abilities: tuple[AbilityId, ...] = ()
    """Rules for that Stage."""


@frozen(kw_only=True)
class Improvement(Entry):
    """Part of the camp. `text` says what it does on the trail, and `finale` at the Homestead."""

    cost: Coin
    """Its price in Coin."""
    finale: Annotated[str, Between(0, 200)] = ""
    """A line that tells the player what its works do."""
    sketch: Annotated[tuple[Annotated[str, Between(0, 9)], ...], Between(0, 3)] = ()
    """A little drawing for the picture of the camp."""
    terms: Terms = Terms()
    """Changes to life between battles."""
    abilities: tuple[AbilityId, ...] = ()
    """Rules for every battle."""
    works: Annotated[tuple[Works, ...], Between(0, 4)] = ()
    """What it adds to the finale."""


@frozen(kw_only=True)
class Knobs:
    """The book's ways to make a battle harder."""

    rep: Annotated[int, Between(-50, 50)] = 0
    """Added to the Rep that draws Hostiles."""
    rounds: Annotated[int, Between(-1, 1)] = 0
    """Added to the knob for the Round limit."""
    groups: Annotated[int, Between(-1, 1)] = 0
    """Added to the number of Groups."""


@frozen(kw_only=True)
class Level(Entry):
    """A harder campaign. Each is opened by a win at the one before."""

    jobs: Knobs = Knobs()
    """Added to the knobs of every job."""
    finale: Knobs = Knobs()
    """Added to those of the finale."""
    land_rules: Abilities = ()
    """Rules for every fight on a trail with lands, where Rep draws no Hostiles."""


@frozen(kw_only=True)
class Unlock(Entry):
    """Choices that stay locked until some run has met every figure given. `text` says how."""

    rep: Rep = 0
    """The Rep to reach."""
    won: bool = False
    """Whether the run must be won."""
    nixes: Experience = 0
    """How many Hostiles to Nix."""
    outlaws: Amount = 0
    """How many Outlaws to Nix."""
    improvements: Amount = 0
    """How many improvements to build."""
    deputies: tuple[DeputyId, ...] = ()
    """The disciplines that it opens."""
    kits: tuple[StartingKitId, ...] = ()
    """The starting kits that it opens."""
    bargains: Annotated[tuple[BargainId, ...], Between(0, 24)] = ()
    """The bargains that it adds to the draft."""


@frozen(kw_only=True)
class Names(Entry):
    """What recruits are called. Every list is drawn on."""

    names: Annotated[tuple[Name, ...], Between(1, 400)]
    """The names."""
