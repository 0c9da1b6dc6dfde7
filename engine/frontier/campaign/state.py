"""A campaign at one moment. Only the reducer makes a new one in play."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Annotated, Literal

from attrs import field, frozen

from engine.frontier.campaign.reports import Result
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.counters import Tally
from engine.frontier.definitions.ids import (
    AbilityId,
    AdventureId,
    BackstoryId,
    BargainId,
    ComplicationId,
    CounterId,
    DeputyId,
    HostileId,
    ImprovementId,
    InjuryId,
    KeepsakeId,
    LandId,
    LevelId,
    MarshalId,
    PerkId,
    QuirkId,
    SettingId,
    StartingKitId,
    TalentId,
    TrailEventId,
    TrailId,
    TrainingId,
    UnlockId,
    WeaponId,
)
from engine.frontier.definitions.kit import Gear, Weapon
from engine.frontier.definitions.lands import DEEPEST_LAND, Land
from engine.frontier.definitions.sheets import Gain, Posse, Rank
from engine.frontier.definitions.trail import Level, Trail
from engine.kernel.campaign import Day
from engine.kernel.decisions import Seat
from engine.kernel.dice import Stream, key_from_seed
from engine.kernel.marks import Between, Name

PioneerId = int
ItemId = int
NOBODY: PioneerId = 0
OWNER: Seat = 0
"""Whoever started the campaign."""

Parting = Literal["dead", "left_for_dead", "dismissed", "quit", "rode_off", "passed_over"]
Ending = Literal["homestead", "overrun", "disgraced", "marshal_dead", "routed"]
StopKind = Literal["fight", "wanted", "town", "campfire", "cache", "event", "boss"]
RewardSource = Literal["fight", "wanted", "boss", "cache", "training", "promotion", "comeback"]
FIGHTS: tuple[StopKind, ...] = ("fight", "wanted", "boss")


@frozen(kw_only=True)
class Founding:
    """What one player sets out with."""

    posse: Posse
    backstory: BackstoryId | None = None
    kit: StartingKitId | None = None


@frozen(kw_only=True)
class CampaignSetup:
    """All that was chosen before the campaign began."""

    seed: int
    trail: TrailId
    foundings: Annotated[tuple[Founding, ...], Between(1, 2)]
    level: LevelId | None = None
    forgiving: bool = False
    daily: Day = ""
    practice: bool = False
    unlocks: tuple[UnlockId, ...] = ()
    opening: TrailEventId | None = None
    """An event that is being tried out, which comes before anything else."""


class Phase(StrEnum):
    MUSTER = "muster"
    DRAFT = "draft"
    POSTING = "posting"
    BOARD = "board"
    ROAD = "road"
    CAMPFIRE = "campfire"
    OUTFIT = "outfit"
    RIDING = "riding"
    SETBACK = "setback"
    """A forgiving campaign has lost a job, and may try it again."""
    RECKONING = "reckoning"
    REVIEW = "review"
    SPOILS = "spoils"
    REWARD = "reward"
    ARRIVING = "arriving"
    TOWN = "town"
    LEAVING = "leaving"
    TRAIL = "trail"
    AFTERMATH = "aftermath"
    OVER = "over"


@frozen
class Ware:
    """A kind of weapon or gear."""

    kind: Literal["weapon", "gear"]
    id: str

    @classmethod
    def listed(cls, weapons: Iterable[str], gear: Iterable[str]) -> list["Ware"]:
        return [cls("weapon", name) for name in weapons] + [cls("gear", name) for name in gear]

    def entry(self, content: Content) -> Weapon | Gear:
        return content.weapon[self.id] if self.kind == "weapon" else content.gear[self.id]


@frozen
class Item:
    """One thing in a Posse's inventory. `used` counts the uses gone of a Consumable."""

    id: ItemId
    seat: Seat
    ware: Ware
    holder: PioneerId = NOBODY
    used: int = 0


@frozen
class Record:
    jobs: int = 0
    nixes: int = 0
    wounds: int = 0
    falls: int = 0


@frozen
class Grievance:
    """The names that a grudge is about. Any may be empty."""

    marshal: str = ""
    place: str = ""
    """The Setting of the last fight before the parting."""
    foe: str = ""
    """Who felled them there."""


@frozen(kw_only=True)
class Pioneer:
    """A Marshal or a Deputy. One who is `gone` stays on the books, for the chronicle."""

    id: PioneerId
    seat: Seat
    name: Name
    discipline: DeputyId = ""
    """Empty for a Marshal."""
    rank: Rank = "regular"
    training: tuple[TrainingId, ...] = ()
    perks: tuple[PerkId, ...] = ()
    talents: tuple[TalentId, ...] = ()
    backstory: BackstoryId | None = None
    quirk: QuirkId | None = None
    nickname: Name = ""
    founder: bool = False
    """Whether this is a player's first Marshal."""
    experience: int = 0
    gain: Gain = Gain()
    """What the trail has made of them for good."""
    injuries: tuple[InjuryId, ...] = ()
    scars: tuple[InjuryId, ...] = ()
    """Every injury that they have had, treated or not."""
    grave: bool = False
    """Whether this Marshal has had the first of two grave injuries."""
    wounds: int = 0
    """Those that they carry from fight to fight in a land."""
    resting: bool = False
    rides: bool = False
    record: Record = Record()
    gone: Parting | None = None
    grudge: bool = False
    """Whether they may yet turn Outlaw."""
    grievance: Grievance | None = None

    @property
    def is_marshal(self) -> bool:
        return not self.discipline

    @property
    def known_as(self) -> str:
        return f'{self.name} "{self.nickname}"' if self.nickname else self.name


@frozen
class Purse:
    """What a Posse has to its name."""

    name: Name
    coin: int = 0
    rep: int = 0
    keepsakes: tuple[KeepsakeId, ...] = ()
    marshal: MarshalId | None = None
    """Whom it drafted. Their rule and tools stay with it, whoever comes to wear the badge."""
    bargain: BargainId | None = None


@frozen(kw_only=True)
class Job:
    """`risk` is the name of its place on the board, and `seed` makes its maps."""

    adventure: AdventureId
    setting: SettingId
    complication: ComplicationId | None = None
    groups: tuple[HostileId, ...]
    risk: str = ""
    coin: int = 0
    rep: int = 0
    extra_rounds: int = 0
    finale: bool = False
    seed: int


_WIDEST_ROW = 3
_Place = Annotated[int, Between(0, _WIDEST_ROW - 1)]


@frozen
class Waypoint:
    """A stop on a land's map. `onward` is the places in the next row that it leads to."""

    kind: StopKind
    onward: Annotated[tuple[_Place, ...], Between(0, _WIDEST_ROW)] = ()
    job: Job | None = None
    """The fight, at a stop that is one."""


_Row = Annotated[tuple[Waypoint, ...], Between(1, _WIDEST_ROW)]


@frozen
class Road:
    """The map of a land, row by row, with the boss alone in the last."""

    land: LandId
    number: int
    """Its place among the trail's lands, from 0."""
    rows: Annotated[tuple[_Row, ...], Between(1, DEEPEST_LAND + 1)]
    path: Annotated[tuple[_Place, ...], Between(0, DEEPEST_LAND + 1)] = ()
    """The place that was taken in each row so far."""

    @property
    def here(self) -> Waypoint | None:
        return self.rows[len(self.path) - 1][self.path[-1]] if self.path else None

    @property
    def ahead(self) -> tuple[Waypoint, ...]:
        """The next row. There is none after the boss."""
        return self.rows[len(self.path)] if len(self.path) < len(self.rows) else ()

    @property
    def ways(self) -> tuple[int, ...]:
        """The places in the next row that can be reached."""
        return self.here.onward if self.here else tuple(range(len(self.ahead)))


@frozen
class Chapter:
    """A job that is over."""

    job: Job
    result: Result
    battles: tuple[int, ...]
    """The number of each attempt's battle."""


@frozen
class Applicant:
    name: Name
    discipline: DeputyId
    rank: Rank = "regular"
    quirk: QuirkId | None = None


@frozen
class Spoil:
    """A choice that is owed to a seat: one of the Perks, or one of the wares."""

    seat: Seat
    perks: tuple[PerkId, ...] = ()
    wares: tuple[Ware, ...] = ()


@frozen
class Prize:
    """One card of a Reward. `pioneer` is who would be armed, promoted or taught."""

    keepsake: KeepsakeId | None = None
    weapon: WeaponId | None = None
    recruit: Applicant | None = None
    talent: TalentId | None = None
    pioneer: PioneerId = NOBODY

    @property
    def kind(self) -> Literal["keepsake", "weapon", "recruit", "talent", "promotion"]:
        if self.keepsake or self.weapon:
            return "keepsake" if self.keepsake else "weapon"
        return "recruit" if self.recruit else "talent" if self.talent else "promotion"


@frozen
class Reward:
    """A choice that is owed to a seat: one of the prizes, or the Coin."""

    seat: Seat
    source: RewardSource
    prizes: Annotated[tuple[Prize, ...], Between(1, 3)]
    coin: int = 0


@frozen
class Encounter:
    """A trail event, the seat that decides it, and the Deputy drawn for it."""

    event: TrailEventId
    seat: Seat
    deputy: PioneerId


@frozen
class Sequel:
    """An event that is to follow once `due` jobs are over, and whom the one before was about."""

    event: TrailEventId
    due: int
    deputy: PioneerId


@frozen
class Outlaw:
    pioneer: PioneerId
    escapes: int = 0
    beaten: bool = False
    """Whether they have run from a defeat."""
    victor: PioneerId = NOBODY
    """Who last beat them."""
    met: int | None = None
    """The place among the run's chapters of the last that they fought in."""


@frozen(kw_only=True)
class Campaign:
    content: Content = field(repr=False)
    setup: CampaignSetup = field(repr=False)
    digests: Mapping[str, str] = field(factory=dict)
    """Of each pack, once the campaign has taken in a change to any."""
    phase: Phase = Phase.MUSTER
    turn: Seat = OWNER
    """Whose part of the phase it is."""
    purses: tuple[Purse, ...] = ()
    pioneers: Mapping[PioneerId, Pioneer] = field(factory=dict)
    items: Mapping[ItemId, Item] = field(factory=dict)
    last_item: ItemId = 0
    camp: tuple[ImprovementId, ...] = ()
    chapters: tuple[Chapter, ...] = ()
    failures: int = 0
    """Failed jobs in a row."""
    jobs: tuple[Job, ...] = ()
    road: Road | None = None
    frak: tuple[int, ...] = ()
    """What each Posse has left in this land."""
    job: Job | None = None
    battles: int = 0
    attempts: tuple[int, ...] = ()
    """The battles of the job in hand."""
    invaded: bool = False
    result: Result | None = None
    """Of the last battle."""
    rounds: int = 0
    aided: bool = False
    retries: int = 0
    omens: tuple[AbilityId, ...] = ()
    spoils: tuple[Spoil, ...] = ()
    rewards: tuple[Reward, ...] = ()
    stock: tuple[Ware, ...] = ()
    keepsakes_for_sale: tuple[KeepsakeId, ...] = ()
    applicants: tuple[Applicant, ...] = ()
    encounter: Encounter | None = None
    encountered: tuple[TrailEventId, ...] = ()
    counters: Mapping[CounterId, Tally] = field(factory=dict)
    """One that is missing is at 0."""
    sequels: tuple[Sequel, ...] = ()
    offers: tuple[AdventureId, ...] = ()
    """The jobs that stay on the board until they are won."""
    outlaw: Outlaw | None = None
    outlaws_nixed: int = 0
    taunts: tuple[str, ...] = ()
    """The lines that Outlaws have used up."""
    ending: Ending | None = None

    @property
    def trail(self) -> Trail:
        return self.content.trail[self.setup.trail]

    @property
    def level(self) -> Level | None:
        return self.content.level.get(self.setup.level or "")

    def stream(self, name: str) -> Stream:
        """Chance that depends only on the seed and the name, and so uses none of play's dice."""
        return Stream(key_from_seed(self.setup.seed), name)

    @property
    def land(self) -> Land | None:
        return self.content.land[self.road.land] if self.road else None

    @property
    def here(self) -> Waypoint | None:
        """The stop that was last reached in this land."""
        return self.road.here if self.road else None

    @property
    def seats(self) -> range:
        return range(len(self.purses))

    @property
    def rep(self) -> int:
        """The higher Rep, which picks the Hostiles and opens the finale."""
        return max((purse.rep for purse in self.purses), default=0)

    def posse(self, seat: Seat) -> list[Pioneer]:
        """The Pioneers who are still with a seat's Posse, the Marshal first."""
        living = (each for each in self.pioneers.values() if each.seat == seat and not each.gone)
        return sorted(living, key=lambda each: not each.is_marshal)

    def marshal(self, seat: Seat) -> Pioneer | None:
        return next((each for each in self.posse(seat) if each.is_marshal), None)

    def deputies(self, seat: Seat) -> list[Pioneer]:
        return [each for each in self.posse(seat) if not each.is_marshal]

    def hurt(self, seat: Seat) -> list[Pioneer]:
        return [each for each in self.posse(seat) if each.wounds]

    def fit(self, seat: Seat) -> list[Pioneer]:
        return [each for each in self.posse(seat) if not each.resting]

    def laid_up(self, seat: Seat) -> list[Pioneer]:
        return [each for each in self.posse(seat) if each.resting]

    @property
    def usual_saddles(self) -> int:
        """How many Pioneers of each Posse the trail lets ride, before the finale."""
        trail = self.trail
        return trail.riders_each if trail.riders_each and self.seats[1:] else trail.riders

    @property
    def volunteers(self) -> int:
        """How many fit Deputies a Posse is made up to for nothing."""
        return min(self.trail.town.volunteers, self.usual_saddles - 1)

    @property
    def saddles(self) -> int:
        """How many Pioneers of each Posse can ride on the job in hand."""
        if self.job is None or self.phase not in (Phase.OUTFIT, Phase.RIDING, Phase.SETBACK):
            return self.usual_saddles
        room = self.content.adventure[self.job.adventure].riders_for(len(self.seats))
        return room if self.job.finale else min(room, self.usual_saddles)

    def riders(self, seat: Seat) -> list[Pioneer]:
        return [each for each in self.posse(seat) if each.rides][: self.saddles]

    def carried(self, pioneer: PioneerId) -> list[Item]:
        return [item for item in self.items.values() if item.holder == pioneer]

    def inventory(self, seat: Seat) -> list[Item]:
        """What a Posse has, spare or issued. What left with someone is theirs."""
        present = {NOBODY, *(each.id for each in self.posse(seat))}
        return [
            item for item in self.items.values() if item.seat == seat and item.holder in present
        ]

    def spares(self, seat: Seat) -> list[Item]:
        return [item for item in self.inventory(seat) if item.holder == NOBODY]
