"""What happens to a crew between games, and how that changes it."""

from typing import Any, ClassVar

from attrs import evolve, frozen

from engine.heroes.campaign.state import Campaign, Hand, Outing, Side
from engine.heroes.definitions.crews import Crew, Member
from engine.kernel.events import Count
from engine.kernel.reducing import Reducer
from engine.kernel.schema import Id
from engine.skirmish.campaign import events as shared
from engine.skirmish.campaign.state import Chair, Place, replaced, without

MOST_RENOWN = 999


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


REDUCER = Reducer[Campaign](shared.REDUCER)


def _hand(run: Campaign, seat: int, place: int, **changes: Any) -> Campaign:
    roster = run.sides[seat].roster
    return run.changed(seat, roster=replaced(roster, place, evolve(roster[place], **changes)))


def _member(run: Campaign, seat: int, place: int, **changes: Any) -> Campaign:
    return _hand(run, seat, place, member=evolve(run.sides[seat].roster[place].member, **changes))


def _paid(run: Campaign, seat: int, price: int) -> Campaign:
    return run.changed(seat, renown=run.sides[seat].renown - price)


@REDUCER.to
def returned(run: Campaign, event: Returned) -> Campaign:
    side, outing = run.sides[event.seat], event.outing
    conditions = list(outing.conditions)
    roster = tuple(
        Hand(each.member)
        if each.resting
        else Hand(evolve(each.member, wounds=0), condition=conditions.pop(0))
        for each in side.roster
    )
    renown = min(side.renown + outing.earned - outing.spent, MOST_RENOWN)
    return run.changed(event.seat, roster=roster, renown=renown)


@REDUCER.to
def fated(run: Campaign, event: Fated) -> Campaign:
    return _hand(run, event.seat, event.place, fate=event.fate)


@REDUCER.to
def spared(run: Campaign, event: Spared) -> Campaign:
    return _hand(run, event.seat, event.place, fate=None, condition="fit")


@REDUCER.to
def tended(run: Campaign, event: Tended) -> Campaign:
    run = _member(run, event.seat, event.place, wounds=event.wounds)
    return _hand(run, event.seat, event.place, resting=event.rests, fate=None, condition="fit")


@REDUCER.to
def died(run: Campaign, event: Died) -> Campaign:
    side = run.sides[event.seat]
    return run.changed(
        event.seat, roster=replaced(side.roster, event.place), buried=side.buried + 1
    )


@REDUCER.to
def hired(run: Campaign, event: Hired) -> Campaign:
    roster = (*run.sides[event.seat].roster, Hand(event.member))
    return _paid(run, event.seat, event.price).changed(event.seat, roster=roster)


@REDUCER.to
def trained(run: Campaign, event: Trained) -> Campaign:
    traits = (*run.sides[event.seat].roster[event.place].member.traits, event.trait)
    return _member(_paid(run, event.seat, event.price), event.seat, event.place, traits=traits)


@REDUCER.to
def found(run: Campaign, event: Found) -> Campaign:
    return _paid(run, event.seat, event.price)


@REDUCER.to
def equipped(run: Campaign, event: Equipped) -> Campaign:
    roster = run.sides[event.seat].roster
    if event.giver is not None:
        left = without(roster[event.giver].member.gear, event.gear)
        run = _member(run, event.seat, event.giver, gear=left)
    gear = (*roster[event.place].member.gear, event.gear)
    return _member(run, event.seat, event.place, gear=gear)


@REDUCER.to
def restarted(run: Campaign, event: Restarted) -> Campaign:
    side = evolve(Side.of(event.crew), buried=run.sides[event.seat].buried)
    return evolve(run, sides=replaced(run.sides, event.seat, side))
