"""What happens to a warband between games."""

from typing import Any, ClassVar

from attrs import frozen

from engine.kernel.events import Count
from engine.kernel.marks import Id
from engine.skirmish.campaign import events as shared
from engine.skirmish.campaign.state import Chair, Place
from engine.weirdos.campaign.state import Outing
from engine.weirdos.definitions.warbands import Weirdo


class WeirdosCampaignEvent(shared.CampaignEvent):
    __slots__ = ()

    variants: ClassVar[dict[str, Any]] = dict(shared.CampaignEvent.variants)


@frozen
class Returned(WeirdosCampaignEvent):
    """A warband is back from a battle."""

    seat: Chair
    outing: Outing


@frozen
class Recovered(WeirdosCampaignEvent):
    """One of the fallen is as it was."""

    seat: Chair
    place: Place


@frozen
class Altered(WeirdosCampaignEvent):
    """A figure took a knack or a scar. With `cheated_death`, that was in place of dying."""

    seat: Chair
    place: Place
    quirk: Id
    cheated_death: bool = False


@frozen
class Died(WeirdosCampaignEvent):
    """A figure is struck off, and its warband gets `refund` points back."""

    seat: Chair
    place: Place
    refund: Count


@frozen
class Paid(WeirdosCampaignEvent):
    """A warband was given its pay, and its backing if it did not win."""

    seat: Chair
    pay: Count
    backing: Count = 0


@frozen
class Hired(WeirdosCampaignEvent):
    seat: Chair
    weirdo: Weirdo
    price: Count


@frozen
class Refitted(WeirdosCampaignEvent):
    seat: Chair
    place: Place
    weirdo: Weirdo
    price: Count


@frozen
class Mended(WeirdosCampaignEvent):
    """A figure is rid of a scar."""

    seat: Chair
    place: Place
    quirk: Id
    price: Count
