"""How each event changes a crew between games."""

from typing import Any, TypeVar

from attrs import evolve

from engine.kernel.reducing import Reducer
from engine.salvage.campaign import events as ev
from engine.salvage.campaign import ledger
from engine.salvage.campaign.state import CAPTAIN, FIRST_MATE, OFFICERS, Campaign, Lot, Side, Wear
from engine.salvage.definitions.content import Content
from engine.salvage.definitions.crews import Hand, Officer
from engine.skirmish.campaign import events as shared
from engine.skirmish.campaign.state import replaced, without

M = TypeVar("M", bound=Officer | Hand)

REDUCER = Reducer[Campaign](shared.REDUCER)

_GROWTH = {"activation": "lowered", "stat": "raised", "power": "learnt"}


def _side(run: Campaign, side: Side) -> Campaign:
    return evolve(run, sides=replaced(run.sides, run.turn, side))


def _changed(run: Campaign, price: int = 0, **changes: Any) -> Campaign:
    return run.changed(run.turn, credits=run.side.credits - price, **changes)


def _member(run: Campaign, place: int, **changes: Any) -> Campaign:
    member: Any = run.side.members[place]
    return _side(run, run.side.with_member(place, evolve(member, **changes)))


def _added(run: Campaign, place: int, field: str, *items: str) -> Campaign:
    return _member(run, place, **{field: (*getattr(run.side.members[place], field), *items)})


def _rested(content: Content, member: M, wear: Wear) -> M:
    gear, worn = list(member.gear), list(wear.worn)
    for name in wear.broken:
        if name in gear and ledger.is_find(content, name):
            gear.remove(name)
    for name in member.gear:
        if name in gear and 0 < (charges := content.gear[name].charges) <= worn.count(name):
            gear.remove(name)
            for _ in range(charges):
                worn.remove(name)
    changes: dict[str, Any] = {"untreated": False} if isinstance(member, Officer) else {}
    anyone: Any = member
    rested: M = evolve(
        anyone,
        gear=tuple(gear),
        worn=tuple(name for name in worn if name in gear),
        conditions=tuple(name for name in member.conditions if name in ledger.refits(content)),
        halved=False,
        **changes,
    )
    return rested


@REDUCER.to
def returned(run: Campaign, event: ev.Returned) -> Campaign:
    side, haul = run.sides[event.seat], event.haul
    wears = list(haul.members)
    for place, (member, wear) in enumerate(zip(side.members, haul.members, strict=True)):
        if place in side.benched:
            # What befell its stand-in is nothing to it.
            wears[place] = wear = Wear(worn=member.worn)
        side = side.with_member(place, _rested(run.content, member, wear))
    stores = side.stores
    for name in wears[CAPTAIN].broken:
        if run.content.gear[name].carrier == "ship":
            stores = without(stores, next(lot for lot in stores if lot.gear == name))
    deeds = {**haul.deeds, "played": 1, "loss": int(any(each.went_down for each in haul.members))}
    side = evolve(side, stores=stores, haul=evolve(haul, members=tuple(wears), deeds=deeds))
    side = evolve(side, spent=(), waived=(), benched={}, issued=(), haggles=0, robots=0, market=())
    return evolve(run, sides=replaced(run.sides, event.seat, side))


@REDUCER.to
def weakened(run: Campaign, event: ev.Weakened) -> Campaign:
    return _member(run, event.place, halved=True)


@REDUCER.to
def stripped(run: Campaign, event: ev.Stripped) -> Campaign:
    kept = tuple(name for name in run.side.members[event.place].gear if name not in event.gear)
    return _member(run, event.place, gear=kept, worn=())


@REDUCER.to
def injured(run: Campaign, event: ev.Injured) -> Campaign:
    return _added(run, event.place, "injuries", event.injury)


@REDUCER.to
def left(run: Campaign, event: ev.Left) -> Campaign:
    run = _changed(run, buried=run.side.buried + (event.why in ("dead", "abandoned")))
    return run if event.place in OFFICERS else _side(run, run.side.with_member(event.place))


@REDUCER.to
def promoted(run: Campaign, event: ev.Promoted) -> Campaign:
    captain = evolve(run.side.force.first_mate, promoted=True)
    return _side(run, run.side.with_member(CAPTAIN, captain))


@REDUCER.to
def appointed(run: Campaign, event: ev.Appointed) -> Campaign:
    return _side(run, run.side.with_member(FIRST_MATE, event.officer))


@REDUCER.to
def restarted(run: Campaign, event: ev.Restarted) -> Campaign:
    return _side(run, evolve(Side.of(run.content, event.crew), buried=run.side.buried))


@REDUCER.to
def paid(run: Campaign, event: ev.Paid) -> Campaign:
    return _changed(run, event.credits)


@REDUCER.to
def power_tried(run: Campaign, event: ev.PowerTried) -> Campaign:
    return _changed(
        run,
        activations=run.side.activations + event.worked,
        # The book allows one such sale after a game, however many officers can haggle.
        haggles=max(run.side.haggles, int(event.gains == "haggle")),
        robots=run.side.robots + (event.gains == "recruit"),
    )


@REDUCER.to
def ship_used(run: Campaign, event: ev.ShipUsed) -> Campaign:
    return _changed(run, spent=(*run.side.spent, event.upgrade))


@REDUCER.to
def schooled(run: Campaign, event: ev.Schooled) -> Campaign:
    return _changed(run, experience=run.side.experience + event.experience, activations=0)


@REDUCER.to
def levelled(run: Campaign, event: ev.Levelled) -> Campaign:
    run = _changed(run, experience=run.side.experience - event.cost)
    run = _member(run, event.place, levels=run.side.officers[event.place].levels + 1)
    if event.improvement is None:
        return run
    return _added(run, event.place, _GROWTH[event.improvement], event.what)


@REDUCER.to
def found(run: Campaign, event: ev.Found) -> Campaign:
    if event.lot.kind == "credits":
        return _changed(run, -event.lot.worth)
    return _changed(run, stores=(*run.side.stores, event.lot))


@REDUCER.to
def market_seen(run: Campaign, event: ev.MarketSeen) -> Campaign:
    """The loot has been counted by now, so a Secret has had its chance."""
    return _changed(run, market=event.gear, secret=False)


@REDUCER.to
def hired(run: Campaign, event: ev.Hired) -> Campaign:
    crew = evolve(run.side.force, soldiers=(*run.side.force.soldiers, event.hand))
    return _changed(run, event.price, force=crew, robots=run.side.robots - event.created)


@REDUCER.to
def sold(run: Campaign, event: ev.Sold) -> Campaign:
    stores, haggles = without(run.side.stores, event.lot), run.side.haggles - event.haggling
    return _changed(run, -event.price, stores=stores, haggles=haggles)


@REDUCER.to
def exploited(run: Campaign, event: ev.Exploited) -> Campaign:
    return _changed(
        run,
        stores=without(run.side.stores, event.lot),
        experience=run.side.experience + event.experience,
        secret=run.side.secret or event.lot.kind == "secret",
    )


@REDUCER.to
def bought(run: Campaign, event: ev.Bought) -> Campaign:
    stores = (*run.side.stores, Lot("gear", gear=event.gear))
    row = ledger.row_of(run.content, event.gear)
    market = tuple(each for each in run.side.market if each not in row)
    return _changed(run, event.price, stores=stores, market=market)


@REDUCER.to
def installed(run: Campaign, event: ev.Installed) -> Campaign:
    return _changed(run, event.price, ship=(*run.side.ship, event.upgrade))


@REDUCER.to
def equipped(run: Campaign, event: ev.Equipped) -> Campaign:
    name = event.lot.gear
    if ledger.is_find(run.content, name):
        run = _changed(run, stores=without(run.side.stores, event.lot))
    run = _added(run, event.place, "worn", *[name] * event.lot.used)
    return _added(run, event.place, "gear", name)


@REDUCER.to
def stowed(run: Campaign, event: ev.Stowed) -> Campaign:
    member, name = run.side.members[event.place], event.gear
    used = min(member.worn.count(name), max(0, run.content.gear[name].charges - 1))
    worn = member.worn
    for _ in range(used):
        worn = without(worn, name)
    if ledger.is_find(run.content, name):
        run = _changed(run, stores=(*run.side.stores, Lot("gear", gear=name, used=used)))
    return _member(run, event.place, gear=without(member.gear, name), worn=worn)


@REDUCER.to
def traded(run: Campaign, event: ev.Traded) -> Campaign:
    return _member(run, event.place, trade=event.gear)


@REDUCER.to
def bestowed(run: Campaign, event: ev.Bestowed) -> Campaign:
    run = _changed(run, issued=(*run.side.issued, *([event.place] if event.issued else [])))
    return _added(run, event.place, "conditions", event.condition)


@REDUCER.to
def dosed(run: Campaign, event: ev.Dosed) -> Campaign:
    lot, charges = event.lot, run.content.gear[event.lot.gear].charges
    after = (
        [evolve(lot, used=lot.used + bool(charges))]
        if not charges or lot.used + 1 < charges
        else []
    )
    return _changed(run, stores=replaced(run.side.stores, run.side.stores.index(lot), *after))


@REDUCER.to
def waived(run: Campaign, event: ev.Waived) -> Campaign:
    return _changed(run, waived=(*run.side.waived, event.place))


@REDUCER.to
def benched(run: Campaign, event: ev.Benched) -> Campaign:
    return _changed(run, benched={**run.side.benched, event.place: event.stand_in})


@REDUCER.to
def forgone(run: Campaign, event: ev.Forgone) -> Campaign:
    return _member(run, event.place, untreated=True)
