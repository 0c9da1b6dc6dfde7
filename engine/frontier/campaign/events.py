"""Everything that can happen in a campaign. Its dice are the kernel's `Roll`s."""

from typing import Annotated, Any, ClassVar, Literal

from attrs import frozen

from engine.frontier.campaign.amending import Amendment
from engine.frontier.campaign.reports import Deeds, Result
from engine.frontier.campaign.state import (
    NOBODY,
    Applicant,
    Encounter,
    Ending,
    Item,
    ItemId,
    Job,
    Parting,
    Phase,
    Pioneer,
    PioneerId,
    Reward,
    Road,
    Sequel,
    Spoil,
    Ware,
)
from engine.frontier.definitions.counters import Tally
from engine.frontier.definitions.sheets import Gain, Rank
from engine.kernel.decisions import Seat
from engine.kernel.events import Event
from engine.kernel.marks import Between, Name

_Number = Annotated[int, Between(-9999, 9999)]


class CampaignEvent(Event):
    __slots__ = ()

    variants: ClassVar[dict[str, Any]] = {}


# The course of the run


@frozen
class PosseFormed(CampaignEvent):
    name: Name


@frozen
class PhaseBegun(CampaignEvent):
    phase: Phase
    turn: Seat = 0


@frozen
class JobsPosted(CampaignEvent):
    reveals = True

    jobs: tuple[Job, ...]


@frozen
class JobTaken(CampaignEvent):
    place: _Number


@frozen
class RodeOut(CampaignEvent):
    """A battle began. It is `invaded` if the Outlaw is to join it."""

    reveals = True

    battle: _Number
    invaded: bool = False


@frozen
class BattleFought(CampaignEvent):
    reveals = True

    result: Result


@frozen
class JobEnded(CampaignEvent):
    """The last battle's result stands."""


@frozen
class PartedWays(CampaignEvent):
    """The second Posse has gone, and the first rides on alone."""


@frozen
class PacksChanged(CampaignEvent):
    reveals = True

    amendment: Amendment


@frozen
class RunEnded(CampaignEvent):
    ending: Ending


# The road


@frozen
class LandEntered(CampaignEvent):
    """Every Wound is healed, and every Posse has all its FRAK."""

    reveals = True

    road: Road


@frozen
class StopReached(CampaignEvent):
    place: _Number


@frozen
class FightOffered(CampaignEvent):
    """An offered job has taken the place of the fight at a stop in the next row."""

    place: _Number
    job: Job


@frozen
class WoundsCarried(CampaignEvent):
    """How many Wounds a Pioneer has after a fight or a trail event."""

    pioneer: PioneerId
    wounds: _Number


@frozen
class FrakCarried(CampaignEvent):
    """What each Posse has left after a fight or a trail event."""

    frak: tuple[_Number, ...]


@frozen
class Healed(CampaignEvent):
    """Healing by FRAK takes one for each Wound."""

    pioneer: PioneerId
    wounds: _Number
    by: Literal["frak", "rest", "trail", "doctor", "regrouping"]


# The draft


@frozen
class MarshalDrafted(CampaignEvent):
    seat: Seat
    marshal: str


@frozen
class BargainStruck(CampaignEvent):
    seat: Seat
    bargain: str


# What a Posse has


@frozen
class CoinChanged(CampaignEvent):
    seat: Seat
    by: _Number
    reason: Literal[
        "kit",
        "job",
        "bonus",
        "income",
        "bounty",
        "market",
        "hire",
        "doctor",
        "building",
        "trail",
        "reward",
    ]


@frozen
class RepChanged(CampaignEvent):
    seat: Seat
    by: _Number


@frozen
class ItemGained(CampaignEvent):
    item: Item
    source: Literal["kit", "salvage", "market", "trail"]


@frozen
class ItemIssued(CampaignEvent):
    """It passed to a Pioneer or, with no `holder`, back among the spares."""

    item: ItemId
    holder: PioneerId = 0


@frozen
class ItemWorn(CampaignEvent):
    item: ItemId
    used: _Number


@frozen
class ItemGone(CampaignEvent):
    item: ItemId
    reason: Literal["sold", "used_up", "lost"]


@frozen
class Built(CampaignEvent):
    improvement: str


# Pioneers


@frozen
class Joined(CampaignEvent):
    pioneer: Pioneer
    source: Literal["muster", "hire", "volunteer", "trail"]


@frozen
class Left(CampaignEvent):
    pioneer: PioneerId
    parting: Parting
    grudge: bool = False


@frozen
class Renamed(CampaignEvent):
    pioneer: PioneerId
    name: Name


@frozen
class QuirkChanged(CampaignEvent):
    pioneer: PioneerId
    quirk: str


@frozen
class Nicknamed(CampaignEvent):
    pioneer: PioneerId
    nickname: str


@frozen
class Saddled(CampaignEvent):
    pioneer: PioneerId
    rides: bool


@frozen
class Served(CampaignEvent):
    deeds: Deeds


@frozen
class FateMet(CampaignEvent):
    """The row of the Reckoning's table that the roll before it picked."""

    pioneer: PioneerId
    fate: str


@frozen
class RestChanged(CampaignEvent):
    pioneer: PioneerId
    resting: bool


@frozen
class Injured(CampaignEvent):
    pioneer: PioneerId
    injury: str


@frozen
class GravelyHurt(CampaignEvent):
    """A Marshal will not survive another roll like that one."""

    pioneer: PioneerId


@frozen
class Cured(CampaignEvent):
    pioneer: PioneerId
    injury: str


@frozen
class Learned(CampaignEvent):
    pioneer: PioneerId
    experience: _Number


@frozen
class Promoted(CampaignEvent):
    pioneer: PioneerId
    rank: Rank


@frozen
class Trained(CampaignEvent):
    pioneer: PioneerId
    gain: Gain


@frozen
class PerkGained(CampaignEvent):
    pioneer: PioneerId
    perk: str


@frozen
class PerkDropped(CampaignEvent):
    pioneer: PioneerId
    perk: str


@frozen
class TookTheBadge(CampaignEvent):
    """A Deputy gave up their discipline for a dead Marshal's training."""

    pioneer: PioneerId
    training: tuple[str, ...]


# The build


@frozen
class KeepsakeGained(CampaignEvent):
    seat: Seat
    keepsake: str


@frozen
class KeepsakeLost(CampaignEvent):
    seat: Seat
    keepsake: str


@frozen
class TalentGained(CampaignEvent):
    pioneer: PioneerId
    talent: str


@frozen
class RewardOffered(CampaignEvent):
    """The Talents of a promotion come before any other choice that is owed."""

    reveals = True

    reward: Reward


@frozen
class RewardSettled(CampaignEvent):
    """The first Reward that was owed is chosen from or, with no `place`, refused."""

    place: _Number | None = None


@frozen
class KeepsakesStocked(CampaignEvent):
    reveals = True

    keepsakes: tuple[str, ...]


# Spoils, town and trail


@frozen
class SpoilOffered(CampaignEvent):
    reveals = True

    spoil: Spoil


@frozen
class SpoilSettled(CampaignEvent):
    """The first choice that was owed has been made."""


@frozen
class TownReached(CampaignEvent):
    reveals = True

    stock: tuple[Ware, ...]
    applicants: tuple[Applicant, ...]


@frozen
class WareSold(CampaignEvent):
    """The market no longer has what was at this place."""

    place: _Number


@frozen
class ApplicantHired(CampaignEvent):
    place: _Number


@frozen
class Encountered(CampaignEvent):
    reveals = True

    encounter: Encounter


@frozen
class Chose(CampaignEvent):
    """What comes of a choice is news, even when no die is thrown."""

    reveals = True

    place: _Number


@frozen
class Told(CampaignEvent):
    """The words of a trail event's `say`, with no names put in yet."""

    text: str


@frozen
class OmenRead(CampaignEvent):
    ability: str


@frozen
class Counted(CampaignEvent):
    """One of the run's counters has a new value."""

    counter: str
    value: Tally


@frozen
class SequelPromised(CampaignEvent):
    sequel: Sequel


@frozen
class JobOffered(CampaignEvent):
    adventure: str


# The Outlaw


@frozen
class TurnedOutlaw(CampaignEvent):
    pioneer: PioneerId


@frozen
class OutlawMet(CampaignEvent):
    """The Outlaw was in the battle that is being reckoned. `said` has no names put in yet."""

    said: tuple[str, ...] = ()


@frozen
class OutlawGrew(CampaignEvent):
    by: _Number = 1


@frozen
class PassedOver(CampaignEvent):
    """One who was turned down in the draft came to bear a grudge."""

    pioneer: Pioneer


@frozen
class OutlawBeaten(CampaignEvent):
    """The Outlaw ran from a defeat. `victor` is 0 if it was no Pioneer's doing."""

    victor: PioneerId = 0


@frozen
class OutlawSighted(CampaignEvent):
    """A showdown took the place of a fight on the map."""

    row: int
    place: int
    job: Job


@frozen
class OutlawNixed(CampaignEvent):
    pass


def pioneer_of(event: Event) -> PioneerId:
    """The Pioneer to whom an event happened, or `NOBODY`."""
    pioneer: Pioneer | PioneerId = getattr(event, "pioneer", NOBODY)
    return pioneer.id if isinstance(pioneer, Pioneer) else pioneer
