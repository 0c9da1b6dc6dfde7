"""What a crew can say between games."""

from typing import Annotated, Any, ClassVar

from attrs import field, frozen

from engine.heroes.campaign.state import Outing
from engine.heroes.definitions.content import Content
from engine.heroes.definitions.crews import Crew, Member, Summoned
from engine.kernel.amending import Digests, Renames
from engine.kernel.marks import Between, Id
from engine.skirmish.campaign.decisions import CampaignAnswer
from engine.skirmish.campaign.state import Place, Tally
from engine.skirmish.definitions import MOST_SIDES


class HeroesCampaignAnswer(CampaignAnswer):
    __slots__ = ()

    variants: ClassVar[dict[str, Any]] = dict(CampaignAnswer.variants)


@frozen
class Report(HeroesCampaignAnswer):
    tally: Tally
    results: Annotated[tuple[Outing, ...], Between(2, MOST_SIDES)]


@frozen
class Amend(HeroesCampaignAnswer):
    changes: Content
    renamed: Renames = field(factory=dict)
    digests: Digests = field(factory=dict)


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
