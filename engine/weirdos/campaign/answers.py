"""What a warband can say between games."""

from typing import Annotated, Any, ClassVar

from attrs import frozen

from engine.kernel.marks import Between, Id
from engine.skirmish.campaign.decisions import BattleReport, CampaignAnswer, PackChanges
from engine.skirmish.campaign.state import Place
from engine.weirdos.campaign.state import Outing
from engine.weirdos.definitions.content import Content
from engine.weirdos.definitions.warbands import Weirdo


class WeirdosCampaignAnswer(CampaignAnswer):
    __slots__ = ()

    variants: ClassVar[dict[str, Any]] = dict(CampaignAnswer.variants)


@frozen
class Report(WeirdosCampaignAnswer, BattleReport):
    results: Annotated[tuple[Outing, ...], Between(2, 2)]


@frozen(kw_only=True)
class Amend(WeirdosCampaignAnswer, PackChanges):
    changes: Content


@frozen
class Hire(WeirdosCampaignAnswer):
    weirdo: Weirdo


@frozen
class Refit(WeirdosCampaignAnswer):
    """Make the figure at a place into this one."""

    place: Place
    weirdo: Weirdo


@frozen
class Mend(WeirdosCampaignAnswer):
    """Pay to be rid of a scar."""

    place: Place
    quirk: Id
