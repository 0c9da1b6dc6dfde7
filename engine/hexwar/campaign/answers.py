"""What a side can say between battles."""

from typing import Annotated, Any, ClassVar

from attrs import field, frozen

from engine.hexwar.campaign.state import Outing
from engine.hexwar.definitions import MOST_SIDES, Content
from engine.kernel.amending import Digests, Renames
from engine.kernel.marks import Between, Id
from engine.skirmish.campaign.decisions import CampaignAnswer
from engine.skirmish.campaign.state import Place, Tally


class HexwarCampaignAnswer(CampaignAnswer):
    __slots__ = ()

    variants: ClassVar[dict[str, Any]] = dict(CampaignAnswer.variants)


@frozen
class Report(HexwarCampaignAnswer):
    tally: Tally
    results: Annotated[tuple[Outing, ...], Between(2, MOST_SIDES)]


@frozen
class Amend(HexwarCampaignAnswer):
    changes: Content
    renamed: Renames = field(factory=dict)
    digests: Digests = field(factory=dict)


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
