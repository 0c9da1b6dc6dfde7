"""The tactician on a trail with lands. It weighs stops in Coin, as it does all else."""

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import roster
from engine.frontier.campaign.road_decisions import Camping, Travelling
from engine.frontier.campaign.state import Campaign, Pioneer, StopKind
from engine.kernel.decisions import Answer, Seat

_A_WOUND = 15
_TRAINING = 45
_WORTH = {"fight": 35, "wanted": 50, "cache": 45, "event": 15, "boss": 0}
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
        for patient in sorted(patients, key=lambda each: _health_left(run, each)):
            urgent = patient.is_marshal or road.ahead[place].kind == "boss"
            if patient.rides and (urgent or run.frak[patient.seat] > _FRAK_KEPT):
                return an.Heal(patient.id)
    return an.Choose(place)


def camp(stop: Camping) -> Answer:
    return an.Rest() if _rest(stop.run, stop.seat) > _TRAINING else an.Train()


def _health_left(run: Campaign, pioneer: Pioneer) -> int:
    return roster.sheet(run, pioneer).profile.health - pioneer.wounds


def _rest(run: Campaign, seat: Seat) -> int:
    """What a rest is worth. A Wound that FRAK could heal counts for half."""
    wounds = sum(each.wounds for each in run.hurt(seat))
    return _A_WOUND * wounds - _A_WOUND * min(wounds, run.frak[seat]) // 2


def _worth(run: Campaign, kind: StopKind) -> int:
    rest = max(_rest(run, seat) for seat in run.seats)
    if kind == "campfire":
        return max(_TRAINING, rest)
    if kind == "town":
        short = any(len(run.riders(seat)) < run.usual_saddles for seat in run.seats)
        coin = max(purse.coin for purse in run.purses)
        return (_MOST_SPENT_IN_TOWN if short else min(coin, _MOST_SPENT_IN_TOWN)) // 2
    return _WORTH[kind] - {"fight": rest // 3, "wanted": rest // 2}.get(kind, 0)
