"""How each event changes a campaign."""

from collections.abc import Sequence
from typing import Any, TypeVar

from attrs import evolve

from engine.frontier.campaign import events as ev
from engine.frontier.campaign.amending import amended
from engine.frontier.campaign.state import (
    OWNER,
    Campaign,
    Chapter,
    Grievance,
    ItemId,
    Outlaw,
    Phase,
    PioneerId,
    Purse,
    Record,
)
from engine.frontier.state import STARTING_FRAK
from engine.kernel.decisions import Seat
from engine.kernel.reducing import Reducer

T = TypeVar("T")

_reducer = Reducer[Campaign]()
apply = _reducer.apply


def _without(items: Sequence[T], place: int) -> tuple[T, ...]:
    return (*items[:place], *items[place + 1 :])


def _change(run: Campaign, pioneer: PioneerId, **changes: Any) -> Campaign:
    return evolve(run, pioneers={**run.pioneers, pioneer: evolve(run.pioneers[pioneer], **changes)})


def _change_item(run: Campaign, item: ItemId, **changes: Any) -> Campaign:
    return evolve(run, items={**run.items, item: evolve(run.items[item], **changes)})


def _change_purse(run: Campaign, seat: Seat, **changes: Any) -> Campaign:
    purses = list(run.purses)
    purses[seat] = evolve(purses[seat], **changes)
    return evolve(run, purses=tuple(purses))


@_reducer.to
def _posse_formed(run: Campaign, event: ev.PosseFormed) -> Campaign:
    return evolve(run, purses=(*run.purses, Purse(event.name)))


@_reducer.to
def _marshal_drafted(run: Campaign, event: ev.MarshalDrafted) -> Campaign:
    name = run.content.marshal[event.marshal].posse
    return _change_purse(run, event.seat, name=name, marshal=event.marshal)


@_reducer.to
def _bargain_struck(run: Campaign, event: ev.BargainStruck) -> Campaign:
    return _change_purse(run, event.seat, bargain=event.bargain)


@_reducer.to
def _phase_begun(run: Campaign, event: ev.PhaseBegun) -> Campaign:
    return evolve(run, phase=event.phase, turn=event.turn)


@_reducer.to
def _jobs_posted(run: Campaign, event: ev.JobsPosted) -> Campaign:
    return evolve(run, jobs=event.jobs, job=None, attempts=(), encounter=None)


@_reducer.to
def _job_taken(run: Campaign, event: ev.JobTaken) -> Campaign:
    return evolve(run, job=run.jobs[event.place])


@_reducer.to
def _land_entered(run: Campaign, event: ev.LandEntered) -> Campaign:
    pioneers = {name: evolve(each, wounds=0) for name, each in run.pioneers.items()}
    frak = tuple(STARTING_FRAK for _ in run.seats)
    return evolve(run, road=event.road, pioneers=pioneers, frak=frak)


@_reducer.to
def _stop_reached(run: Campaign, event: ev.StopReached) -> Campaign:
    assert run.road is not None
    road = evolve(run.road, path=(*run.road.path, event.place))
    return evolve(run, road=road, job=run.road.ahead[event.place].job, attempts=(), encounter=None)


@_reducer.to
def _fight_offered(run: Campaign, event: ev.FightOffered) -> Campaign:
    assert run.road is not None
    return _change_stop(run, len(run.road.path), event.place, job=event.job)


def _change_stop(run: Campaign, row: int, place: int, **changes: Any) -> Campaign:
    assert run.road is not None
    rows = [list(each) for each in run.road.rows]
    rows[row][place] = evolve(rows[row][place], **changes)
    return evolve(run, road=evolve(run.road, rows=tuple(map(tuple, rows))))


@_reducer.to
def _quirk_changed(run: Campaign, event: ev.QuirkChanged) -> Campaign:
    return _change(run, event.pioneer, quirk=event.quirk)


@_reducer.to
def _wounds_carried(run: Campaign, event: ev.WoundsCarried) -> Campaign:
    return _change(run, event.pioneer, wounds=event.wounds)


@_reducer.to
def _frak_carried(run: Campaign, event: ev.FrakCarried) -> Campaign:
    return evolve(run, frak=event.frak)


@_reducer.to
def _healed(run: Campaign, event: ev.Healed) -> Campaign:
    patient, frak = run.pioneers[event.pioneer], list(run.frak)
    if event.by == "frak":
        frak[patient.seat] -= event.wounds
    return _change(evolve(run, frak=tuple(frak)), patient.id, wounds=patient.wounds - event.wounds)


@_reducer.to
def _rode_out(run: Campaign, event: ev.RodeOut) -> Campaign:
    return evolve(
        run,
        phase=Phase.RIDING,
        turn=OWNER,
        battles=event.battle,
        retries=run.retries + bool(run.attempts),
        attempts=(*run.attempts, event.battle),
        invaded=event.invaded,
    )


@_reducer.to
def _battle_fought(run: Campaign, event: ev.BattleFought) -> Campaign:
    result = event.result
    aided = run.aided or result.aided
    return evolve(run, result=result, rounds=run.rounds + result.rounds, aided=aided)


@_reducer.to
def _job_ended(run: Campaign, event: ev.JobEnded) -> Campaign:
    assert run.job is not None
    assert run.result is not None
    chapters = (*run.chapters, Chapter(run.job, run.result, run.attempts))
    failures = 0 if run.result.outcome.won else run.failures + 1
    offers = tuple(each for each in run.offers if failures or each != run.job.adventure)
    return evolve(run, chapters=chapters, failures=failures, omens=(), offers=offers)


@_reducer.to
def _parted_ways(run: Campaign, event: ev.PartedWays) -> Campaign:
    for pioneer in run.pioneers.values():
        if pioneer.seat != OWNER:
            gone = pioneer.gone or "rode_off"
            run = _change(run, pioneer.id, gone=gone, rides=False, grudge=False)
    spoils = tuple(spoil for spoil in run.spoils if spoil.seat == OWNER)
    rewards = tuple(reward for reward in run.rewards if reward.seat == OWNER)
    return evolve(run, purses=run.purses[:1], frak=run.frak[:1], spoils=spoils, rewards=rewards)


@_reducer.to
def _packs_changed(run: Campaign, event: ev.PacksChanged) -> Campaign:
    return amended(run, event.amendment)


@_reducer.to
def _run_ended(run: Campaign, event: ev.RunEnded) -> Campaign:
    return evolve(run, ending=event.ending, phase=Phase.OVER)


@_reducer.to
def _coin_changed(run: Campaign, event: ev.CoinChanged) -> Campaign:
    return _change_purse(run, event.seat, coin=run.purses[event.seat].coin + event.by)


@_reducer.to
def _rep_changed(run: Campaign, event: ev.RepChanged) -> Campaign:
    return _change_purse(run, event.seat, rep=run.purses[event.seat].rep + event.by)


@_reducer.to
def _item_gained(run: Campaign, event: ev.ItemGained) -> Campaign:
    return evolve(run, items={**run.items, event.item.id: event.item}, last_item=event.item.id)


@_reducer.to
def _item_issued(run: Campaign, event: ev.ItemIssued) -> Campaign:
    seat = run.pioneers[event.holder].seat if event.holder else run.items[event.item].seat
    # What a parted Posse's Outlaw had falls to the Posse that is left.
    seat = seat if seat in run.seats else OWNER
    return _change_item(run, event.item, holder=event.holder, seat=seat)


@_reducer.to
def _item_worn(run: Campaign, event: ev.ItemWorn) -> Campaign:
    return _change_item(run, event.item, used=event.used)


@_reducer.to
def _item_gone(run: Campaign, event: ev.ItemGone) -> Campaign:
    return evolve(run, items={name: each for name, each in run.items.items() if name != event.item})


@_reducer.to
def _built(run: Campaign, event: ev.Built) -> Campaign:
    return evolve(run, camp=(*run.camp, event.improvement))


@_reducer.to
def _joined(run: Campaign, event: ev.Joined) -> Campaign:
    return evolve(run, pioneers={**run.pioneers, event.pioneer.id: event.pioneer})


@_reducer.to
def _left(run: Campaign, event: ev.Left) -> Campaign:
    run = _change(run, event.pioneer, gone=event.parting, rides=False)
    return (
        _aggrieve(run, event.pioneer) if event.grudge else _change(run, event.pioneer, grudge=False)
    )


def _aggrieve(run: Campaign, pioneer: PioneerId) -> Campaign:
    marshal, place, foe = run.marshal(run.pioneers[pioneer].seat), "", ""
    for last in run.chapters[-1:]:
        place = run.content.setting[last.job.setting].name
        falls = (each.fall for each in last.result.deeds if each.pioneer == pioneer)
        foe = next((fall.foe for fall in falls if fall), "")
    grievance = Grievance(marshal.name if marshal else "", place, foe)
    return _change(run, pioneer, grudge=True, grievance=grievance)


@_reducer.to
def _renamed(run: Campaign, event: ev.Renamed) -> Campaign:
    return _change(run, event.pioneer, name=event.name)


@_reducer.to
def _nicknamed(run: Campaign, event: ev.Nicknamed) -> Campaign:
    return _change(run, event.pioneer, nickname=run.content.nickname[event.nickname].name)


@_reducer.to
def _saddled(run: Campaign, event: ev.Saddled) -> Campaign:
    return _change(run, event.pioneer, rides=event.rides)


@_reducer.to
def _served(run: Campaign, event: ev.Served) -> Campaign:
    deeds = event.deeds
    old = run.pioneers[deeds.pioneer].record
    falls = old.falls + (deeds.fall is not None)
    record = Record(old.jobs + 1, old.nixes + deeds.nixes, old.wounds + deeds.wounds, falls)
    return _change(run, deeds.pioneer, record=record)


@_reducer.to
def _rest_changed(run: Campaign, event: ev.RestChanged) -> Campaign:
    rides = run.pioneers[event.pioneer].rides and not event.resting
    return _change(run, event.pioneer, resting=event.resting, rides=rides)


@_reducer.to
def _injured(run: Campaign, event: ev.Injured) -> Campaign:
    old = run.pioneers[event.pioneer]
    scars = tuple(dict.fromkeys((*old.scars, event.injury)))
    return _change(run, old.id, injuries=(*old.injuries, event.injury), scars=scars)


@_reducer.to
def _gravely_hurt(run: Campaign, event: ev.GravelyHurt) -> Campaign:
    return _change(run, event.pioneer, grave=True)


@_reducer.to
def _cured(run: Campaign, event: ev.Cured) -> Campaign:
    injuries = run.pioneers[event.pioneer].injuries
    return _change(run, event.pioneer, injuries=_without(injuries, injuries.index(event.injury)))


@_reducer.to
def _learned(run: Campaign, event: ev.Learned) -> Campaign:
    experience = run.pioneers[event.pioneer].experience + event.experience
    return _change(run, event.pioneer, experience=experience)


@_reducer.to
def _promoted(run: Campaign, event: ev.Promoted) -> Campaign:
    return _change(run, event.pioneer, rank=event.rank)


@_reducer.to
def _trained(run: Campaign, event: ev.Trained) -> Campaign:
    return _change(run, event.pioneer, gain=run.pioneers[event.pioneer].gain.plus(event.gain))


@_reducer.to
def _perk_gained(run: Campaign, event: ev.PerkGained) -> Campaign:
    return _change(run, event.pioneer, perks=(*run.pioneers[event.pioneer].perks, event.perk))


@_reducer.to
def _perk_dropped(run: Campaign, event: ev.PerkDropped) -> Campaign:
    perks = run.pioneers[event.pioneer].perks
    return _change(run, event.pioneer, perks=_without(perks, perks.index(event.perk)))


@_reducer.to
def _took_the_badge(run: Campaign, event: ev.TookTheBadge) -> Campaign:
    return _change(
        run,
        event.pioneer,
        discipline="",
        rank="regular",
        training=event.training,
        talents=(),
        resting=False,
        rides=True,
    )


@_reducer.to
def _keepsake_gained(run: Campaign, event: ev.KeepsakeGained) -> Campaign:
    held = (*run.purses[event.seat].keepsakes, event.keepsake)
    return _change_purse(run, event.seat, keepsakes=held)


@_reducer.to
def _keepsake_lost(run: Campaign, event: ev.KeepsakeLost) -> Campaign:
    held = run.purses[event.seat].keepsakes
    return _change_purse(run, event.seat, keepsakes=_without(held, held.index(event.keepsake)))


@_reducer.to
def _talent_gained(run: Campaign, event: ev.TalentGained) -> Campaign:
    return _change(run, event.pioneer, talents=(*run.pioneers[event.pioneer].talents, event.talent))


@_reducer.to
def _reward_offered(run: Campaign, event: ev.RewardOffered) -> Campaign:
    if event.reward.source == "promotion":
        return evolve(run, rewards=(event.reward, *run.rewards))
    return evolve(run, rewards=(*run.rewards, event.reward))


@_reducer.to
def _reward_settled(run: Campaign, event: ev.RewardSettled) -> Campaign:
    return evolve(run, rewards=run.rewards[1:])


@_reducer.to
def _keepsakes_stocked(run: Campaign, event: ev.KeepsakesStocked) -> Campaign:
    return evolve(run, keepsakes_for_sale=event.keepsakes)


@_reducer.to
def _spoil_offered(run: Campaign, event: ev.SpoilOffered) -> Campaign:
    return evolve(run, spoils=(*run.spoils, event.spoil))


@_reducer.to
def _spoil_settled(run: Campaign, event: ev.SpoilSettled) -> Campaign:
    return evolve(run, spoils=run.spoils[1:])


@_reducer.to
def _town_reached(run: Campaign, event: ev.TownReached) -> Campaign:
    return evolve(run, stock=event.stock, applicants=event.applicants)


@_reducer.to
def _ware_sold(run: Campaign, event: ev.WareSold) -> Campaign:
    return evolve(run, stock=_without(run.stock, event.place))


@_reducer.to
def _applicant_hired(run: Campaign, event: ev.ApplicantHired) -> Campaign:
    return evolve(run, applicants=_without(run.applicants, event.place))


@_reducer.to
def _encountered(run: Campaign, event: ev.Encountered) -> Campaign:
    encountered = (*run.encountered, event.encounter.event)
    sequels = tuple(each for each in run.sequels if each.event != event.encounter.event)
    return evolve(run, encounter=event.encounter, encountered=encountered, sequels=sequels)


@_reducer.to
def _counted(run: Campaign, event: ev.Counted) -> Campaign:
    return evolve(run, counters={**run.counters, event.counter: event.value})


@_reducer.to
def _sequel_promised(run: Campaign, event: ev.SequelPromised) -> Campaign:
    return evolve(run, sequels=(*run.sequels, event.sequel))


@_reducer.to
def _job_offered(run: Campaign, event: ev.JobOffered) -> Campaign:
    return evolve(run, offers=(*run.offers, event.adventure))


@_reducer.to
def _omen_read(run: Campaign, event: ev.OmenRead) -> Campaign:
    return evolve(run, omens=(*run.omens, event.ability))


@_reducer.to
def _turned_outlaw(run: Campaign, event: ev.TurnedOutlaw) -> Campaign:
    return evolve(_change(run, event.pioneer, grudge=False), outlaw=Outlaw(event.pioneer))


@_reducer.to
def _outlaw_met(run: Campaign, event: ev.OutlawMet) -> Campaign:
    assert run.outlaw is not None
    outlaw = evolve(run.outlaw, met=len(run.chapters))
    return evolve(run, outlaw=outlaw, taunts=(*run.taunts, *event.said))


@_reducer.to
def _outlaw_grew(run: Campaign, event: ev.OutlawGrew) -> Campaign:
    assert run.outlaw is not None
    return evolve(run, outlaw=evolve(run.outlaw, escapes=run.outlaw.escapes + event.by))


@_reducer.to
def _passed_over(run: Campaign, event: ev.PassedOver) -> Campaign:
    run = evolve(run, pioneers={**run.pioneers, event.pioneer.id: event.pioneer})
    return _aggrieve(run, event.pioneer.id)


@_reducer.to
def _outlaw_beaten(run: Campaign, event: ev.OutlawBeaten) -> Campaign:
    assert run.outlaw is not None
    return evolve(run, outlaw=evolve(run.outlaw, beaten=True, victor=event.victor))


@_reducer.to
def _outlaw_sighted(run: Campaign, event: ev.OutlawSighted) -> Campaign:
    return _change_stop(run, event.row, event.place, kind="wanted", job=event.job)


@_reducer.to
def _outlaw_nixed(run: Campaign, event: ev.OutlawNixed) -> Campaign:
    assert run.outlaw is not None
    run = _change(run, run.outlaw.pioneer, gone="dead")
    return evolve(run, outlaw=None, outlaws_nixed=run.outlaws_nixed + 1)
