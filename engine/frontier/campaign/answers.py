"""What a player can say between battles. A `place` counts from 0 along what is on offer."""

from typing import Any, ClassVar

from attrs import frozen

from engine.frontier.campaign.amending import Amendment
from engine.frontier.campaign.reports import Result
from engine.frontier.campaign.state import NOBODY, ItemId, PioneerId
from engine.kernel.decisions import Answer


class CampaignAnswer(Answer):
    __slots__ = ()

    variants: ClassVar[dict[str, Any]] = {}


@frozen
class Onward(CampaignAnswer):
    """Be done here: ride out, leave town, or take nothing."""


@frozen
class Choose(CampaignAnswer):
    """Take a job, a Perk or a piece of salvage, or make a choice on the trail."""

    place: int


@frozen
class Heal(CampaignAnswer):
    """Spend a FRAK to heal one Wound."""

    pioneer: PioneerId


@frozen
class Rest(CampaignAnswer):
    """Spend a campfire healing every Wound."""


@frozen
class Train(CampaignAnswer):
    """Spend a campfire learning a Talent."""


@frozen
class RollTheLot(CampaignAnswer):
    """Leave the rest of the draft to chance."""


@frozen
class Report(CampaignAnswer):
    result: Result


@frozen
class Amend(CampaignAnswer):
    amendment: Amendment


@frozen
class Retry(CampaignAnswer):
    pass


@frozen
class Succeed(CampaignAnswer):
    """Give a dead Marshal's badge to a Deputy."""

    pioneer: PioneerId


@frozen
class PartWays(CampaignAnswer):
    """Let the first Posse go on without the second."""


@frozen
class Saddle(CampaignAnswer):
    pioneer: PioneerId
    rides: bool


@frozen
class Issue(CampaignAnswer):
    """Hand an item to a Pioneer or, with no `holder`, put it among the spares."""

    item: ItemId
    holder: PioneerId = NOBODY


@frozen
class Rename(CampaignAnswer):
    pioneer: PioneerId
    name: str


@frozen
class DropPerk(CampaignAnswer):
    perk: str


@frozen
class Buy(CampaignAnswer):
    place: int
    holder: PioneerId = NOBODY


@frozen
class BuyKeepsake(CampaignAnswer):
    place: int


@frozen
class Arm(CampaignAnswer):
    """Take a Reward's weapon for someone other than its best bearer."""

    place: int
    holder: PioneerId


@frozen
class Sell(CampaignAnswer):
    item: ItemId


@frozen
class Hire(CampaignAnswer):
    place: int


@frozen
class Dismiss(CampaignAnswer):
    pioneer: PioneerId


@frozen
class Treat(CampaignAnswer):
    pioneer: PioneerId
    injury: str


@frozen
class Bandage(CampaignAnswer):
    """Pay the doctor to heal one Wound."""

    pioneer: PioneerId


@frozen
class Build(CampaignAnswer):
    improvement: str
