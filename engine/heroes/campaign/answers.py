"""What a crew can say between games."""

from typing import Annotated, Any, ClassVar

from attrs import frozen

from engine.heroes.campaign.state import Outing
from engine.heroes.definitions.content import Content
from engine.heroes.definitions.crews import Crew, Member, Summoned
from engine.kernel.marks import Between, Id
from engine.skirmish.campaign.decisions import BattleReport, CampaignAnswer, PackChanges
from engine.skirmish.campaign.state import Place
from engine.skirmish.definitions import MOST_SIDES


class HeroesCampaignAnswer(CampaignAnswer):
    __slots__ = ()

    variants: ClassVar[dict[str, Any]] = dict(CampaignAnswer.variants)


@frozen
class Report(HeroesCampaignAnswer, BattleReport):
    results: Annotated[tuple[Outing, ...], Between(2, MOST_SIDES)]


@frozen(kw_only=True)
class Amend(HeroesCampaignAnswer, PackChanges):
    changes: Content


@frozen
class Hire(HeroesCampaignAnswer):
    member: Member


@frozen
class Train(HeroesCampaignAnswer):
    place: Place
    trait: Id


@frozen
class Design(HeroesCampaignAnswer):
    """Choose the Grunts that a member summons."""

    place: Place
    summons: Summoned


@frozen
class Rummage(HeroesCampaignAnswer):
    """Buy a roll on a table of gear."""

    table: Id


@frozen
class HandOver(HeroesCampaignAnswer):
    gear: Id
    place: Place
    to: Place


@frozen
class Restart(HeroesCampaignAnswer):
    crew: Crew
