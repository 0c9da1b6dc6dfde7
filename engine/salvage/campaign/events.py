"""What happens to a crew between games. All but `Returned` befall the one whose turn it is."""

from typing import Annotated, Any, ClassVar, Literal

from attrs import frozen

from engine.kernel.events import Count, Modifier
from engine.kernel.marks import Between, Id
from engine.salvage.campaign.state import Haul, Lot, Money
from engine.salvage.definitions.campaigns import Fate, Improvement
from engine.salvage.definitions.crews import Crew, Hand, Officer
from engine.skirmish.campaign.events import CampaignEvent
from engine.skirmish.campaign.state import Chair, Place


class SalvageCampaignEvent(CampaignEvent):
    __slots__ = ()

    variants: ClassVar[dict[str, Any]] = dict(CampaignEvent.variants)

    @property
    def place(self) -> int:
        """The member whom it is about. That is the captain, unless it has a field of this name."""
        return 0


@frozen
class Returned(SalvageCampaignEvent):
    """A crew is back, less its broken and spent gear, and all that was for one game only."""

    seat: Chair
    haul: Haul


@frozen
class Fated(SalvageCampaignEvent):
    """A survival table has spoken. Other events carry it out."""

    place: Place
    fate: Fate
    added_one: bool = False


@frozen
class Weakened(SalvageCampaignEvent):
    """It will start the next game on half its Health."""

    place: Place


@frozen
class Stripped(SalvageCampaignEvent):
    """It has lost these finds."""

    place: Place
    gear: tuple[Id, ...]


@frozen
class Injured(SalvageCampaignEvent):
    place: Place
    injury: Id


@frozen
class Left(SalvageCampaignEvent):
    """A soldier's place is closed up. An officer's is kept for whoever comes next."""

    place: Place
    why: Literal["dead", "deserted", "abandoned", "dismissed"]


@frozen
class Promoted(SalvageCampaignEvent):
    """The first mate is now the captain."""


@frozen
class Appointed(SalvageCampaignEvent):
    officer: Officer


@frozen
class Restarted(SalvageCampaignEvent):
    crew: Crew


@frozen
class Paid(SalvageCampaignEvent):
    credits: Money
    why: Literal["treatment", "ransom", "fees"]
    place: Place = 0


@frozen
class PowerTried(SalvageCampaignEvent):
    """`gains` is what it leaves to be used in port."""

    place: Place
    power: Id
    worked: bool
    gains: Literal["haggle", "recruit"] | None = None


@frozen
class ShipUsed(SalvageCampaignEvent):
    upgrade: Id


@frozen
class Schooled(SalvageCampaignEvent):
    """The experience of a game, after its cap, and where it came from."""

    experience: Count
    parts: tuple[Modifier, ...]


@frozen
class Levelled(SalvageCampaignEvent):
    place: Place
    improvement: Improvement | None = None
    what: str = ""
    cost: Count = 0


@frozen
class Found(SalvageCampaignEvent):
    lot: Lot


@frozen
class MarketSeen(SalvageCampaignEvent):
    gear: Annotated[tuple[Id, ...], Between(0, 400)]


@frozen
class Hired(SalvageCampaignEvent):
    hand: Hand
    price: Money
    created: bool = False


@frozen
class Sold(SalvageCampaignEvent):
    lot: Lot
    price: Money
    haggling: bool = False


@frozen
class Exploited(SalvageCampaignEvent):
    lot: Lot
    experience: Count = 0


@frozen
class Bought(SalvageCampaignEvent):
    gear: Id
    price: Money


@frozen
class Installed(SalvageCampaignEvent):
    upgrade: Id
    price: Money


@frozen
class Equipped(SalvageCampaignEvent):
    place: Place
    lot: Lot


@frozen
class Stowed(SalvageCampaignEvent):
    place: Place
    gear: Id


@frozen
class Traded(SalvageCampaignEvent):
    place: Place
    gear: Id | None = None


@frozen
class Bestowed(SalvageCampaignEvent):
    """If it was `issued`, it fills a soldier's slot."""

    place: Place
    condition: Id
    issued: bool = False


@frozen
class Dosed(SalvageCampaignEvent):
    """A charge was used up. `Bestowed` follows."""

    lot: Lot


@frozen
class Waived(SalvageCampaignEvent):
    place: Place


@frozen
class Benched(SalvageCampaignEvent):
    place: Place
    stand_in: Id


@frozen
class Forgone(SalvageCampaignEvent):
    place: Place
