"""Whether an event is what a lesson or a hint is waiting for."""

from collections.abc import Iterable, Iterator

from engine.board.cells import area_of
from engine.frontier import events as ev
from engine.frontier.definitions.teaching import Sign
from engine.frontier.queries import conditions, strides
from engine.frontier.state import Battle, Figure
from engine.kernel.events import Event, Roll
from engine.teaching.definitions import words_in


def shows(signs: Iterable[Sign], event: Event, after: Battle) -> bool:
    return any(sign.event == event.tag and _fits(sign, event, after) for sign in signs)


def _fits(sign: Sign, event: Event, after: Battle) -> bool:
    if sign.orders_first not in (None, after.stage.orders_first):
        return False
    subject = _subject(event, after)
    if sign.side and (subject is None or subject.side.value != sign.side):
        return False
    if sign.says and set(sign.says).isdisjoint(_words(event, after)):
        return False
    return conditions.hold(after, sign.if_, subject)


def _subject(event: Event, battle: Battle) -> Figure | None:
    match event:
        case ev.Attacked(attacker=who) | ev.Struck(target=who) | Roll(by=who):
            return battle.figures.get(who)
    return battle.figures.get(event.figure)


def _words(event: Event, battle: Battle) -> Iterator[str]:
    yield from words_in(event)
    if battle.stage.bonus:
        yield "bonus"
    if battle.arrivals:
        yield "marks"
    match event:
        case ev.Moved() if area_of(event.path) & strides.hazardous(battle.board, 1):
            yield "hazard"
        case ev.RoundBegun() if event.number == battle.last_round:
            yield "last_round"
