"""The tactician between battles. It weighs everything in Coin, from the data alone."""

from collections.abc import Iterable
from typing import Any

from attrs import asdict

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import (
    decisions,
    draft,
    draft_tactics,
    ledger,
    reward_tactics,
    road_decisions,
    road_tactics,
    roster,
    story,
)
from engine.frontier.campaign.reward_decisions import Picking
from engine.frontier.campaign.reward_tactics import USUAL, Taste
from engine.frontier.campaign.state import NOBODY, Campaign, Encounter, Job, Pioneer, Ware
from engine.frontier.definitions import trail_events as te
from engine.frontier.definitions.kit import Weapon
from engine.frontier.definitions.sheets import Gain
from engine.frontier.muster import POSSE_SIZE
from engine.frontier.queries.stats import D12
from engine.kernel.decisions import Answer, Seat
from engine.kernel.dice import Stream
from engine.kernel.game_rules import View

_WORTH = {"health": 45, "armor": 40, "shield": 30, "speed": 25, "aim": 25, "moxie": 15}
_ANY_OTHER_STAT = 12
_A_POINT_OF_REP = 6
_A_POINT_OF_EXPERIENCE = 4
_A_MISSED_JOB = 20
_A_LEAD = 15
_A_WORTHWHILE_RETURN = 1.0
_RETRIES = 2


class CampaignTactician:
    def __init__(self, stream: Stream, taste: Taste = USUAL) -> None:
        self._stream, self._taste = stream, taste

    def choose(self, view: View[Any]) -> Answer:
        stop = view.decision
        assert isinstance(stop, decisions.Stop)
        run, seat = stop.run, stop.seat
        legal = [each for each in stop.answers() if not isinstance(each, an.PartWays)]
        match stop:
            case draft.Drafting():
                return draft_tactics.pick(stop, _expected)
            case road_decisions.Travelling():
                answer = road_tactics.travel(stop)
                if self._taste.at_random and isinstance(answer, an.Choose):
                    return an.Choose(self._stream.choice(stop.road.ways))
                return answer
            case road_decisions.Camping():
                return road_tactics.camp(stop)
            case Picking():
                return reward_tactics.choose(stop, self._taste, self._stream)
            case decisions.Choosing():
                return an.Choose(run.jobs.index(_job(run, seat)))
            case decisions.Shopping():
                return _issue(run, legal) or _spend(stop, legal, self._taste) or an.Onward()
            case decisions.Outfitting():
                return _saddle(run, seat) or _issue(run, legal) or an.Onward()
            case decisions.Claiming() if stop.spoil.wares:
                wares = stop.spoil.wares
                return an.Choose(wares.index(max(wares, key=lambda w: _find(run, seat, w))))
            case decisions.Claiming():
                perks = [each for each in legal if isinstance(each, an.Choose)]
                return self._stream.choice(perks) if perks else an.Onward()
            case decisions.Facing():
                choices = stop.event.choices
                worths = {
                    each: _expected(run, stop.encounter, choices[each.place].effects)
                    for each in legal
                    if isinstance(each, an.Choose)
                }
                return max(worths, key=worths.__getitem__)
            case decisions.Succeeding():
                return an.Succeed(min(run.deputies(seat), key=lambda each: _pioneer(run, each)).id)
            case decisions.Retrying() if len(run.attempts) <= _RETRIES:
                return an.Retry()
        return an.Onward()


def _job(run: Campaign, seat: Seat) -> Job:
    """The finale if it is open. Otherwise the usual job, or the quietest after a mauling."""
    shaken = run.failures or len(run.riders(seat)) < POSSE_SIZE
    by_pay = sorted(run.jobs, key=lambda job: job.coin)
    usual = run.jobs[len(run.jobs) // 2]
    return next((job for job in run.jobs if job.finale), by_pay[0] if shaken else usual)


def _gain(gain: Gain) -> int:
    return sum(by * _WORTH.get(stat, _ANY_OTHER_STAT) for stat, by in asdict(gain).items())


def _pioneer(run: Campaign, pioneer: Pioneer) -> int:
    hurt = sum(_gain(run.content.injury[name].gain) for name in pioneer.injuries)
    skill = _A_POINT_OF_EXPERIENCE * pioneer.experience
    return run.content.deputy[pioneer.discipline].cost + skill + hurt + _gain(pioneer.gain)


def _use(run: Campaign, pioneer: Pioneer, ware: Ware) -> float:
    """What an item would add to a Pioneer. A weapon must beat the best of its kind in hand."""
    entry, has = ware.entry(run.content), roster.sheet(run, pioneer)
    importance = 1.2 if pioneer.is_marshal else 1.0 if pioneer.rides else 0.3
    if not isinstance(entry, Weapon):
        return importance * entry.cost * (0.8 if entry.consumable else 1.1)
    skill = has.profile.aim if entry.shoots else has.profile.fight
    if entry.limit:
        return importance * entry.cost * skill / 7
    arms = (run.content.weapon[name] for name in has.weapons)
    rivals = (arm.cost for arm in arms if not arm.limit and arm.shoots == entry.shoots)
    return importance * (entry.cost - 0.6 * max(rivals, default=entry.cost // 2)) * skill / 5


def _find(run: Campaign, seat: Seat, ware: Ware) -> float:
    able = roster.able_to_carry(run, seat, ware)
    return max((_use(run, each, ware) for each in able), default=0)


def _saddle(run: Campaign, seat: Seat) -> Answer | None:
    fit = [each for each in run.deputies(seat) if not each.resting]
    best = sorted(fit, key=lambda each: -_pioneer(run, each))[: run.saddles - 1]
    wrong = [each for each in fit if each.rides != (each in best)]
    first = max(wrong, key=lambda each: each.rides, default=None)
    return an.Saddle(first.id, not first.rides) if first else None


def _issue(run: Campaign, legal: list[Answer]) -> Answer | None:
    """Hand something that is spare, or staying in camp, to the rider who gains most."""
    riding = {each.id for each in run.pioneers.values() if each.rides}
    uses = {
        each: _use(run, run.pioneers[each.holder], run.items[each.item].ware)
        for each in legal
        if isinstance(each, an.Issue) and each.holder in riding
        if run.items[each.item].holder not in riding
    }
    return max((each for each in uses if uses[each] > 0), key=uses.__getitem__, default=None)


def _spend(stop: decisions.Shopping, legal: list[Answer], taste: Taste) -> Answer | None:
    """Sell what nobody wanted, then take the best bargain that is worth its price."""
    run = stop.run
    for answer in legal:
        if isinstance(answer, an.Sell) and run.items[answer.item].holder == NOBODY:
            return answer
    returns = {each: _bargain(stop, each, taste) / max(stop.cost(each), 1) for each in legal}
    best = max(returns, key=returns.__getitem__)
    return best if returns[best] > _A_WORTHWHILE_RETURN else None


def _bargain(stop: decisions.Shopping, answer: Answer, taste: Taste) -> float:
    run, seat = stop.run, stop.seat
    match answer:
        case an.Buy() if answer.holder:
            return 0.9 * _use(run, run.pioneers[answer.holder], run.stock[answer.place])
        case an.BuyKeepsake():
            keepsake = run.keepsakes_for_sale[answer.place]
            return reward_tactics.keepsake_worth(run, seat, keepsake, taste)
        case an.Hire():
            fit = len(run.fit(seat))
            recruit = _pioneer(run, roster.newcomer(run, seat, run.applicants[answer.place]))
            return recruit * (3 if fit < run.usual_saddles else 0.5)
        case an.Treat():
            patient = run.pioneers[answer.pioneer]
            harm = max(_ANY_OTHER_STAT, -_gain(run.content.injury[answer.injury].gain))
            return harm * (2.5 if patient.is_marshal else 1.5)
        case an.Bandage():
            return road_tactics.bandage_worth(run, run.pioneers[answer.pioneer])
        case an.Build():
            # Packs list what matters most first, and the Homestead needs walls in any case.
            place = list(run.content.improvement).index(answer.improvement)
            return stop.cost(answer) * (1.3 - place / 100)
    return 0


def _expected(run: Campaign, at: Encounter, effects: Iterable[te.Consequence]) -> float:
    return sum(_outcome(run, at, effect) for effect in effects)


def _outcome(run: Campaign, at: Encounter, effect: te.Consequence) -> float:
    content, deputy = run.content, run.pioneers[at.deputy]
    concerned = ledger.concerned(run, at, getattr(effect, "who", "deputy"))
    match effect:
        case te.Attempt() | te.Gamble():
            number = (
                effect.at_most
                if isinstance(effect, te.Gamble)
                else ledger.check_of(run, concerned[0], effect).number
            )
            good, bad = _expected(run, at, effect.passed), _expected(run, at, effect.failed)
            return (number * good + (D12 - number) * bad) / D12
        case te.ChangeCoin():
            return max(effect.by, -run.purses[at.seat].coin)
        case te.ChangeRep():
            return effect.by * _A_POINT_OF_REP
        case te.Find() | te.Lose():
            return 25 if isinstance(effect, te.Find) else -25
        case te.GainKeepsake():
            return reward_tactics.A_KEEPSAKE
        case te.LoseKeepsake():
            return -reward_tactics.A_KEEPSAKE
        case te.GainTalent():
            return reward_tactics.A_TALENT
        case te.Join():
            return content.deputy[effect.deputy].cost if effect.deputy else 35
        case te.Leave():
            return -_pioneer(run, deputy) - 40 * effect.grudge
        case te.Learn():
            return len(concerned) * effect.amount * _A_POINT_OF_EXPERIENCE
        case te.Train():
            return len(concerned) * _gain(effect.gain)
        case te.Injure():
            return -len(concerned) * run.trail.town.treatment
        case te.Cure():
            return sum(bool(each.injuries) for each in concerned) * run.trail.town.treatment
        case te.Rest():
            return -_A_MISSED_JOB
        case te.Build() if effect.improvement not in run.camp:
            return content.improvement[effect.improvement].cost
        case te.Follow() | te.OfferJob() if story.is_news(run, effect):
            return _A_LEAD
        case te.GrowOutlaw():
            return -effect.by * 20
    return road_tactics.outcome(run, at, effect)
