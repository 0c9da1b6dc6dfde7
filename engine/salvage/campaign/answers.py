"""What a crew can say between games."""

from typing import Annotated, Any, ClassVar

from attrs import frozen

from engine.kernel.marks import Between, Id, Name
from engine.salvage.campaign.state import Haul, Lot
from engine.salvage.definitions.campaigns import Improvement
from engine.salvage.definitions.content import Content
from engine.salvage.definitions.crews import Crew, Officer
from engine.salvage.definitions.scenarios import MOST_CREWS
from engine.skirmish.campaign.decisions import BattleReport, CampaignAnswer, PackChanges
from engine.skirmish.campaign.state import Place


class SalvageCampaignAnswer(CampaignAnswer):
    __slots__ = ()

    variants: ClassVar[dict[str, Any]] = dict(CampaignAnswer.variants)


@frozen
class Report(SalvageCampaignAnswer, BattleReport):
    results: Annotated[tuple[Haul, ...], Between(2, MOST_CREWS)]


@frozen(kw_only=True)
class Amend(SalvageCampaignAnswer, PackChanges):
    changes: Content


@frozen
class Restart(SalvageCampaignAnswer):
    crew: Crew


@frozen
class Appoint(SalvageCampaignAnswer):
    """Take on a first mate."""

    officer: Officer


@frozen
class Improve(SalvageCampaignAnswer):
    """Gain a level. With no `kind`, all that it could give is out of reach."""

    place: Place
    kind: Improvement | None = None
    what: str = ""


@frozen
class Keep(SalvageCampaignAnswer):
    """Choose what a token turns out to be."""

    lot: Lot


@frozen
class Hire(SalvageCampaignAnswer):
    """One that is `created` is a robot that a power has paid for."""

    soldier: Id
    robot: bool = False
    created: bool = False
    name: Name | None = None
    """With none, it is the next on the campaign's list."""


@frozen
class Dismiss(SalvageCampaignAnswer):
    place: Place


@frozen
class Sell(SalvageCampaignAnswer):
    lot: Lot
    haggling: bool = False


@frozen
class Exploit(SalvageCampaignAnswer):
    """Trade Information for experience, or spend a Secret."""

    lot: Lot


@frozen
class Buy(SalvageCampaignAnswer):
    gear: Id


@frozen
class Install(SalvageCampaignAnswer):
    upgrade: Id


@frozen
class Equip(SalvageCampaignAnswer):
    """General gear is free, and anything else comes from the stores."""

    place: Place
    lot: Lot
    instead: Id | None = None


@frozen
class Stow(SalvageCampaignAnswer):
    place: Place
    gear: Id


@frozen
class Trade(SalvageCampaignAnswer):
    """Swap a soldier's carbine for a shotgun or, with none, swap it back."""

    place: Place
    gear: Id | None = None


@frozen
class Bestow(SalvageCampaignAnswer):
    """Give someone what a power makes."""

    place: Place
    condition: Id


@frozen
class Waive(SalvageCampaignAnswer):
    place: Place


@frozen
class Dose(SalvageCampaignAnswer):
    place: Place
    lot: Lot


@frozen
class Issue(SalvageCampaignAnswer):
    place: Place
    upgrade: Id


@frozen
class Bench(SalvageCampaignAnswer):
    """Leave a soldier's upkeep unpaid."""

    place: Place
    stand_in: Id


@frozen
class Forgo(SalvageCampaignAnswer):
    """Leave the fees for an officer's injuries unpaid."""

    place: Place
