"""What a game teaches, and what that buys (Experience and Level)."""

from collections.abc import Iterator, Sequence

from engine.kernel.events import Modifier
from engine.kernel.rules import Rule, Table
from engine.salvage import crews
from engine.salvage.campaign import answers as say
from engine.salvage.campaign import events as ev
from engine.salvage.campaign.state import CAPTAIN, FIRST_MATE, OFFICERS, Campaign
from engine.skirmish.campaign.decisions import Onward, choose
from engine.skirmish.decisions import Offer
from engine.skirmish.definitions import total

LEAST_GAP, MOST_GAP = 5, 20
"""Between the levels of a captain and a first mate."""
_HIGHEST = 99
_MOST_LISTED = 60
"""Stats raised, or powers learnt."""
_MOST_IN_A_PART = 999


def learn(table: Table[Campaign]) -> Rule[None]:
    run, side = table.state, table.state.side
    if (haul := side.haul) is None:
        return
    counts = {**haul.deeds, "power": haul.deeds.get("power", 0) + side.activations}
    lessons = run.circuit.experience.items()
    parts = [Modifier(deed, min(e.each * counts.get(deed, 0), e.most)) for deed, e in lessons]
    parts.append(Modifier("scenario", min(haul.experience, _MOST_IN_A_PART)))
    earned = min(total(parts), run.circuit.most_experience)
    yield ev.Schooled(earned, tuple(part for part in parts if part.by))

    taken: list[say.Improve] = []
    while table.state.side.experience >= run.circuit.level_cost:
        offers = [
            Offer(answer, _gap_fault(table.state, place))
            for place in OFFICERS
            for answer in improvements(table.state, place, taken)
        ]
        answer = yield from choose(table.state, "level", [Onward(), *offers])
        if answer == Onward():
            return
        taken.append(answer)
        yield ev.Levelled(answer.place, answer.kind, answer.what, run.circuit.level_cost)


def catch_up(table: Table[Campaign], place: int, count: int) -> Rule[None]:
    """Free levels, on which the same power may be made easier more than once."""
    for left in range(count, 0, -1):
        offers = improvements(table.state, place)
        answer = yield from choose(table.state, "catch_up", offers, place=place, about=left)
        yield ev.Levelled(place, answer.kind, answer.what)


def _gap_fault(run: Campaign, place: int) -> str | None:
    gap = run.side.level(CAPTAIN) - run.side.level(FIRST_MATE)
    if place == CAPTAIN and gap >= MOST_GAP:
        return f"A captain can be {MOST_GAP} levels ahead of the first mate, and no more."
    if place == FIRST_MATE and gap <= LEAST_GAP:
        return f"A first mate must stay {LEAST_GAP} levels behind the captain."
    return f"Level {_HIGHEST} is the last." if run.side.level(place) >= _HIGHEST else None


def improvements(run: Campaign, place: int, taken: Sequence[say.Improve] = ()) -> list[say.Improve]:
    """What its next level can give. If that is nothing, the level can still be had."""
    return list(_improvements(run, place, taken)) or [say.Improve(place)]


def _improvements(run: Campaign, place: int, taken: Sequence[say.Improve]) -> Iterator[say.Improve]:
    content, officer = run.content, run.side.officers[place]
    kinds = run.circuit.levels[(run.side.level(place) + 1) % len(run.circuit.levels)]
    numbers = crews.activations(content, officer, place == CAPTAIN)
    for name, number in numbers.items() if "activation" in kinds else ():
        answer = say.Improve(place, "activation", name)
        if number > crews.LOWEST_ACTIVATION and answer not in taken:
            yield answer
    if "stat" in kinds and len(officer.raised) < _MOST_LISTED:
        stats = crews.stats(content, officer, place == CAPTAIN)
        for stat, best in run.circuit.best_stats.items():
            if stats[stat] < best:
                yield say.Improve(place, "stat", stat)
    if "power" in kinds and len(officer.learnt) < _MOST_LISTED:
        core = content.background[officer.background].powers
        fresh = (name for name in dict.fromkeys((*core, *content.power)) if name not in numbers)
        yield from (say.Improve(place, "power", name) for name in fresh)
