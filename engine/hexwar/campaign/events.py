"""What happens to a Battle Group between battles."""

from typing import Any, ClassVar

from attrs import frozen

from engine.hexwar.campaign.state import Outing
from engine.hexwar.definitions import Total
from engine.kernel.events import Count
from engine.kernel.marks import Id, Name
from engine.skirmish.campaign import events as shared
from engine.skirmish.campaign.state import Chair, Place


class HexwarCampaignEvent(shared.CampaignEvent):
    __slots__ = ()

    variants: ClassVar[dict[str, Any]] = dict(shared.CampaignEvent.variants)


@frozen
class Returned(HexwarCampaignEvent):
    seat: Chair
    outing: Outing


@frozen
class Honoured(HexwarCampaignEvent):
    """A unit has a name from its first honour on. With no price, it was won in battle."""

    seat: Chair
    place: Place
    honour: Id
    name: Name
    price: Count = 0


@frozen
class Recovered(HexwarCampaignEvent):
    """A unit that fell will fight again."""

    seat: Chair
    place: Place


@frozen
class Lost(HexwarCampaignEvent):
    """A unit that fell is struck off."""

    seat: Chair
    place: Place


@frozen
class Supplied(HexwarCampaignEvent):
    """`relief` comes on top of `supply`, for being behind."""

    seat: Chair
    supply: Total
    relief: Total = 0


@frozen
class Hired(HexwarCampaignEvent):
    seat: Chair
    unit: Id
    price: Count


@frozen
class Dismissed(HexwarCampaignEvent):
    seat: Chair
    place: Place
    refund: Count
