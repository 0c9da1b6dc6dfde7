"""What happens to a crew between games."""

from typing import Any, ClassVar

from attrs import frozen

from engine.heroes.campaign.state import Outing
from engine.heroes.definitions.crews import Crew, Member, Summoned
from engine.kernel.events import Count
from engine.kernel.marks import Id
from engine.skirmish.campaign import events as shared
from engine.skirmish.campaign.state import Chair, Place


class HeroesCampaignEvent(shared.CampaignEvent):
    __slots__ = ()

    variants: ClassVar[dict[str, Any]] = dict(shared.CampaignEvent.variants)


@frozen
class Returned(HeroesCampaignEvent):
    """A crew is back from a battle, and whoever missed it is ready again."""

    seat: Chair
    outing: Outing


@frozen
class Fated(HeroesCampaignEvent):
    """The post-game table has spoken, though Luck may yet overrule it."""

    seat: Chair
    place: Place
    fate: Id


@frozen
class Spared(HeroesCampaignEvent):
    seat: Chair
    place: Place


@frozen
class Tended(HeroesCampaignEvent):
    """A fate took effect on one who lives."""

    seat: Chair
    place: Place
    rests: bool = False
    wounds: Count = 0


@frozen
class Died(HeroesCampaignEvent):
    seat: Chair
    place: Place


@frozen
class Backed(HeroesCampaignEvent):
    """A crew that did not win was given Renown, which it can spend but has not scored."""

    seat: Chair
    renown: Count


@frozen
class Hired(HeroesCampaignEvent):
    seat: Chair
    member: Member
    price: Count


@frozen
class Trained(HeroesCampaignEvent):
    """With no price, it is a negative trait from the post-game table."""

    seat: Chair
    place: Place
    trait: Id
    price: Count = 0


@frozen
class Designed(HeroesCampaignEvent):
    """A member will summon these Grunts from now on."""

    seat: Chair
    place: Place
    summons: Summoned


@frozen
class Found(HeroesCampaignEvent):
    """A roll for gear was paid for. `Equipped` follows, if anyone can use it."""

    seat: Chair
    gear: Id
    price: Count


@frozen
class Equipped(HeroesCampaignEvent):
    seat: Chair
    place: Place
    gear: Id
    giver: Place | None = None


@frozen
class Restarted(HeroesCampaignEvent):
    seat: Chair
    crew: Crew
