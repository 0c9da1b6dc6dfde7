"""The tactician on a trail with lands. It weighs stops in Coin, as it does all else."""

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import carrying, roster, story
from engine.frontier.campaign.road_decisions import Camping, Travelling
from engine.frontier.campaign.state import Campaign, Encounter, Pioneer, StopKind
from engine.frontier.definitions import trail_events as te
from engine.kernel.decisions import Answer, Seat

_A_WOUND = 15
_A_FRAK = 12
_A_RIDER = 60
_A_FLAG = 25
"""It opens a better choice in a sequel."""
_OMENS = {"good": 20, "bad": -20}
_QUIRKS = {"good": 25, "bad": -15}
_TRAINING = 45
_WORTH = {"fight": 35, "wanted": 50, "cache": 45, "event": 30, "boss": 0}
_MOST_SPENT_IN_TOWN = 120
_FRAK_KEPT = 2
"""For rerolls, unless a Marshal needs it or the boss is next."""


def travel(stop: Travelling) -> Answer:
    """Take the way that is worth most as far as the boss, and heal first if it leads to a fight."""
    run, road = stop.run, stop.road
    worth = {kind: _worth(run, kind) for kind in {each.kind for row in road.rows for each in row}}

    def onward(row: int, place: int) -> int:
        at = road.rows[row][place]
        return worth[at.kind] + max((onward(row + 1, to) for to in at.onward), default=0)

    place = max(road.ways, key=lambda place: onward(len(road.path), place))
    if road.ahead[place].job:
        patients = [run.pioneers[heal.pioneer] for heal in stop.heals()]
        for patient in sorted(patients, key=lambda each: roster.health_left(run, each)):
            urgent = patient.is_marshal or road.ahead[place].kind == "boss"
            if patient.rides and (urgent or run.frak[patient.seat] > _FRAK_KEPT):
                return an.Heal(patient.id)
    return an.Choose(place)


def camp(stop: Camping) -> Answer:
    return an.Rest() if _rest(stop.run, stop.seat) > _TRAINING else an.Train()


def bandage_worth(run: Campaign, patient: Pioneer) -> int:
    """What the doctor's healing of one Wound is worth. Little, with FRAK to spare."""
    if not patient.rides:
        return 0
    wounds = sum(each.wounds for each in run.riders(patient.seat))
    if wounds <= run.frak[patient.seat] - _FRAK_KEPT:
        return _A_FRAK // 2
    return _A_WOUND * (2 if patient.is_marshal or roster.health_left(run, patient) == 1 else 1)


def outcome(run: Campaign, at: Encounter, effect: te.Consequence) -> int:
    """What a trail event's Wounds, FRAK, flag, quirk or omen is worth. A Marshal counts twice."""
    match effect:
        case te.Wound() | te.Heal():
            changed = carrying.wounds(run, at, effect)
            wounds = sum(2 * by if each.is_marshal else by for each, by in changed)
            return wounds * (_A_WOUND if isinstance(effect, te.Heal) else -_A_WOUND)
        case te.ChangeFrak():
            return _A_FRAK * carrying.frak(run, at.seat, effect)
        case te.Count() if run.road and effect.by > 0 and story.is_news(run, effect):
            return _A_FLAG
        case te.ChangeQuirk():
            return _quirk(run, effect.quirk) - _quirk(run, run.pioneers[at.deputy].quirk)
        case te.Omen() if run.road and effect.ability not in run.omens:
            return sum(_OMENS.get(tag, 0) for tag in run.content.ability[effect.ability].tags)
    return 0


def _quirk(run: Campaign, quirk: str | None) -> int:
    return sum(_QUIRKS.get(tag, 0) for tag in run.content.quirk[quirk].tags) if quirk else 0


def _rest(run: Campaign, seat: Seat) -> int:
    """What a rest is worth. A Wound that FRAK could heal counts for half."""
    wounds = sum(each.wounds for each in run.hurt(seat))
    missed = min(len(run.laid_up(seat)), run.saddles - len(run.riders(seat)))
    return _A_WOUND * wounds - _A_WOUND * min(wounds, run.frak[seat]) // 2 + _A_RIDER * missed


def _worth(run: Campaign, kind: StopKind) -> int:
    rest = max(_rest(run, seat) for seat in run.seats)
    if kind == "campfire":
        return max(_TRAINING, rest)
    if kind == "town":
        short = any(len(run.riders(seat)) < run.usual_saddles for seat in run.seats)
        coin = max(purse.coin for purse in run.purses)
        return (_MOST_SPENT_IN_TOWN if short else min(coin, _MOST_SPENT_IN_TOWN)) // 2
    return _WORTH[kind] - {"fight": rest // 3, "wanted": rest // 2}.get(kind, 0)
