"""What a side can say between battles."""

from typing import Annotated, Any, ClassVar

from attrs import frozen

from engine.hexwar.campaign.state import Outing
from engine.hexwar.definitions import MOST_SIDES, Content
from engine.kernel.marks import Between, Id
from engine.skirmish.campaign.decisions import BattleReport, CampaignAnswer, PackChanges
from engine.skirmish.campaign.state import Place


class HexwarCampaignAnswer(CampaignAnswer):
    __slots__ = ()

    variants: ClassVar[dict[str, Any]] = dict(CampaignAnswer.variants)


@frozen
class Report(HexwarCampaignAnswer, BattleReport):
    results: Annotated[tuple[Outing, ...], Between(2, MOST_SIDES)]


@frozen(kw_only=True)
class Amend(HexwarCampaignAnswer, PackChanges):
    changes: Content


@frozen
class Hire(HexwarCampaignAnswer):
    """Add a unit, for as much Supply as it has tokens."""

    unit: Id


@frozen
class Drill(HexwarCampaignAnswer):
    """Buy an honour for a unit."""

    place: Place
    honour: Id


@frozen
class Dismiss(HexwarCampaignAnswer):
    """Send a unit home, and have its tokens back as Supply."""

    place: Place
