"""Drawing a Reward, and taking one of its prizes. Only what a Posse has a use for is drawn."""

from attrs import evolve

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import arms, build, ledger, roster
from engine.frontier.campaign import events as ev
from engine.frontier.campaign.reward_decisions import Picking
from engine.frontier.campaign.rules import people, road
from engine.frontier.campaign.rules.stops import hear
from engine.frontier.campaign.state import (
    FIGHTS,
    Campaign,
    Pioneer,
    Prize,
    Reward,
    RewardSource,
    Ware,
)
from engine.frontier.definitions.rewards import Rewards
from engine.kernel.decisions import Seat
from engine.kernel.rules import Rule, Table, draw

_SOURCES: dict[str, RewardSource] = {
    "fight": "fight",
    "wanted": "wanted",
    "boss": "boss",
    "cache": "cache",
    "campfire": "training",
}
_LESSONS = ("training", "comeback")
_MOST_SPARE_DEPUTIES = 2
_DUE = {"regular": 9, "veteran": 3, "elite": 1}
"""How likely each rank is to be offered a promotion, so that promotions go round."""


def reward(table: Table[Campaign]) -> Rule[None]:
    run, seat = table.state, table.state.turn
    if run.rewards:
        yield from _pick(table)
    elif seat in run.seats and run.trail.rewards and (source := _source(run)):
        yield from offer(run, seat, source, run.trail.rewards)
        if source == "boss" and run.trail.rewards.boss_trains:
            yield from offer(run, seat, "training", run.trail.rewards)
        if source in FIGHTS and run.trail.rewards.comeback_trains and _lost_the_one_before(run):
            yield from offer(table.state, seat, "comeback", run.trail.rewards)
    if not table.state.rewards:
        yield road.after_reward(table.state, seat)


def _source(run: Campaign) -> RewardSource | None:
    """What the stop in hand pays. A fight that was lost pays nothing."""
    if not run.here or (run.here.job and not run.chapters[-1].result.outcome.won):
        return None
    return _SOURCES.get(run.here.kind)


def _lost_the_one_before(run: Campaign) -> bool:
    return any(not each.result.outcome.won for each in run.chapters[-2:-1])


def offer(run: Campaign, seat: Seat, source: RewardSource, terms: Rewards) -> Rule[None]:
    """Keepsakes make up for whatever else is wanting, and with no prize at all the Coin is paid."""
    prizes: list[Prize] = []
    if source == "fight":
        prizes = yield from _assortment(run, seat, terms)
    elif source in _LESSONS:
        prizes = yield from _lessons(run, _riding_deputies(run, seat), terms.cards)
    if source not in _LESSONS:
        wanting = terms.cards - len(prizes)
        drawn = yield from draw(build.open_keepsakes(run, seat), "keepsake", wanting)
        prizes = [*(Prize(keepsake=name) for name in drawn), *prizes]
    if prizes:
        yield ev.RewardOffered(Reward(seat, source, tuple(prizes), terms.coin))
    elif terms.coin:
        yield ev.CoinChanged(seat, terms.coin, "reward")


def _riding_deputies(run: Campaign, seat: Seat) -> list[Pioneer]:
    return [each for each in run.deputies(seat) if each.rides] or run.deputies(seat)


def _assortment(run: Campaign, seat: Seat, terms: Rewards) -> Rule[list[Prize]]:
    """The prizes of a fight other than Keepsakes, no two of a kind."""
    bearers = _bearers(run, seat)
    able = (each for each in _riding_deputies(run, seat) if build.open_talents(run, each))
    pupils = {each.id: _DUE[each.rank] for each in able}
    empty = run.saddles - len(run.posse(seat))
    has_room = empty > -_MOST_SPARE_DEPUTIES and roster.has_room(run, seat)
    weights = {
        "keepsake": terms.keepsake,
        "weapon": terms.weapon if bearers else 0,
        "promotion": terms.promotion if pupils else 0,
        "recruit": terms.recruit if has_room else 0,
    }
    kinds = ["recruit"] if empty > 0 and weights.pop("recruit") else []
    kinds += yield from draw(weights, "reward", terms.cards - len(kinds))
    prizes: list[Prize] = []
    if "promotion" in kinds:
        prizes += [Prize(pioneer=each) for each in (yield from draw(pupils, "promotion"))]
    if "weapon" in kinds:
        drawn = yield from draw({n: run.content.weapon[n].weight for n in bearers}, "weapon")
        prizes += [Prize(weapon=name, pioneer=bearers[name].id) for name in drawn]
    if "recruit" in kinds:
        prizes += yield from _recruit(run, seat)
    return prizes


def _bearers(run: Campaign, seat: Seat) -> dict[str, Pioneer]:
    """Each lasting weapon that would improve a rider, and whom it would improve most."""
    wares = (ware for ware, weight in ledger.wares(run, salvage=True).items() if weight)
    names = (w.id for w in wares if w.kind == "weapon" and not w.entry(run.content).consumable)
    return {name: best for name in names if (best := arms.best_bearer(run, seat, name))}


def _recruit(run: Campaign, seat: Seat) -> Rule[list[Prize]]:
    """A Veteran with a Talent, of a discipline that the Posse lacks."""
    has = {each.discipline for each in run.deputies(seat)}
    open_to = ledger.disciplines(run, "standard", "specialized")
    for name in (yield from draw({k: v for k, v in open_to.items() if k not in has}, "recruit")):
        applicant = people.applicant(run, name, "veteran")
        talents = build.open_talents(run, roster.newcomer(run, seat, applicant))
        known = yield from draw(talents, "talent")
        return [Prize(recruit=applicant, talent=next(iter(known), None))]
    return []


def _lessons(run: Campaign, pupils: list[Pioneer], count: int) -> Rule[list[Prize]]:
    """Different Talents, shared among some Deputies as evenly as can be."""
    left = {each.id: build.open_talents(run, each) for each in pupils}
    # One that waits in another Reward may have been learned by the time that this is picked from.
    for waiting in (prize for owed in run.rewards for prize in owed.prizes):
        if waiting.talent and waiting.pioneer in left:
            left[waiting.pioneer].pop(waiting.talent, None)
    prizes: list[Prize] = []
    while len(prizes) < count and (able := {pupil: 1 for pupil in left if left[pupil]}):
        for pupil in (yield from draw(able, "deputy", count - len(prizes))):
            (talent,) = yield from draw(left[pupil], "talent")
            del left[pupil][talent]
            prizes.append(Prize(talent=talent, pioneer=pupil))
    return prizes


def _pick(table: Table[Campaign]) -> Rule[None]:
    owed = table.state.rewards[0]
    match answer := (yield from hear(table, Picking(table.state, owed.seat))):
        case an.Choose():
            yield ev.RewardSettled(answer.place)
            yield from _take(table, owed, owed.prizes[answer.place])
        case an.Arm():
            yield ev.RewardSettled(answer.place)
            yield from _take(table, owed, evolve(owed.prizes[answer.place], pioneer=answer.holder))
        case an.Onward():
            yield ev.RewardSettled()
            if owed.coin:
                yield ev.CoinChanged(owed.seat, owed.coin, "reward")


def _take(table: Table[Campaign], owed: Reward, prize: Prize) -> Rule[None]:
    run, seat = table.state, owed.seat
    if prize.keepsake:
        yield ev.KeepsakeGained(seat, prize.keepsake)
    elif prize.weapon:
        ware = Ware("weapon", prize.weapon)
        yield ev.ItemGained(roster.new_item(run, seat, ware, prize.pioneer), "salvage")
    elif prize.recruit:
        yield ev.Joined(deputy := roster.newcomer(run, seat, prize.recruit), "trail")
        if prize.talent:
            yield ev.TalentGained(deputy.id, prize.talent)
        yield from people.fill_saddles(table, seat)
    elif prize.talent:
        yield ev.TalentGained(prize.pioneer, prize.talent)
    else:
        yield from _promote(table, run.pioneers[prize.pioneer])


def _promote(table: Table[Campaign], deputy: Pioneer) -> Rule[None]:
    """An Elite has no rank to gain, and learns a Talent all the same."""
    run, rank = table.state, build.next_rank(deputy)
    # With the experience of the new rank, the old one cannot be earned again.
    if (lacking := roster.experience_for(run, rank) - deputy.experience) > 0:
        yield ev.Learned(deputy.id, lacking)
    if rank != deputy.rank:
        yield ev.Promoted(deputy.id, rank)
    cards = (run.trail.rewards or Rewards()).cards
    if lessons := (yield from _lessons(table.state, [table.state.pioneers[deputy.id]], cards)):
        yield ev.RewardOffered(Reward(deputy.seat, "promotion", tuple(lessons)))
