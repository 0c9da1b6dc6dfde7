"""Looking back: the workings of one step, each side's luck, and how a battle ended."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from engine.kernel.decisions import Seat
from engine.kernel.events import Answered, Event, Roll, Source
from engine.skirmish import events as ev
from engine.skirmish.odds import Check
from engine.skirmish.state import Battle
from tui.presenting import luck as charts
from tui.skirmish import log, words
from tui.skirmish.view import SkirmishView
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

Story = Iterable[tuple[Battle[Any], Event]]

_SOURCES = {Source.BOT: ", by the bot", Source.STANDING_ORDER: ", by standing order"}


def why(view: SkirmishView[Any], story: Sequence[tuple[Battle[Any], Event]]) -> list[Line]:
    log, cited = view.log(dice=False), dict[str, None]()
    for before, event in story:
        if isinstance(event, Roll) and not event.secret:
            log.say("  ", _workings(view, before, event), grows=True)
            cited |= dict.fromkeys((event.purpose, *(part.rule for part in event.modifiers)))
        log.tell(before, event)
        match event:
            case Answered():
                what = f' chose "{event.answer.tag.replace("_", " ")}"'
                chooser = words.side_name(before, event.seat)
                log.say(Span(f"{chooser}{what}{_SOURCES.get(event.source, '')}.", "dim"))
            case ev.Attacked():
                log.say("  The odds shown: ", words.chances(view, before, event.odds))
                cited[event.using] = None
    rules = [rule for name in cited if (rule := view.rule(story[-1][0], name)).text]
    heading = [(), line(Span("The rules", "title"))] if rules else []
    return [*log.lines, *heading, *(line(Span(f"{n}: ", "strong"), says) for n, says in rules)]


def _workings(view: SkirmishView[Any], battle: Battle[Any], roll: Roll) -> Line:
    check = Check(roll.purpose, roll.sides, roll.modifiers, roll.target_number, len(roll.faces))
    lot = "drawing lots" if roll.purpose in view.lots else ""
    return text.joined([words.check(view, battle, check), words.faces(roll), Span(lot, "dim")])


def luck(view: SkirmishView[Any], story: Story) -> Sequence[Line]:
    rolls = [
        (words.side(before, before.figures[event.by].seat), event)
        for before, event in story
        if isinstance(event, Roll) and event.by in before.figures and event.purpose not in view.lots
    ]
    return charts.luck(rolls, view.low_passes)


def summary(
    view: SkirmishView[Any], story: Story, end: Battle[Any], own: Collection[Seat]
) -> tuple[str, Sequence[Line]]:
    assert end.outcome is not None
    winners = end.outcome.winners
    won = any(seat in own for seat in winners)
    title = "Victory" if won else "Defeat" if winners else "A draw"
    return title, list(_report(view, story, end, won))


def _report(view: SkirmishView[Any], story: Story, end: Battle[Any], won: bool) -> Iterator[Line]:
    assert end.outcome is not None
    reason = view.rule(end, end.outcome.reason).name
    rounds = text.counted(end.round, view.round_name.lower())
    when = f" after {rounds}" if end.round else ""
    cheer = " Well fought!" if won and end.round else ""
    yield line(log.verdict(end, end.outcome.winners), f"{when}: {reason}.{cheer}")
    yield ()
    for seat in end.seats:
        force = end.force(seat)
        left = f"{sum(not each.fate for each in force)} of {len(force)} still on the board"
        fate = "conceded" if seat in end.conceded else left
        yield text.joined([words.side(end, seat), view.score(end, seat), fate])
    credits = Counter(
        event.by
        for before, event in story
        if isinstance(event, ev.Removed)
        and event.by in before.figures
        and before.figures[event.by].seat != before.figures[event.figure].seat
    )
    for figure, count in credits.most_common(1):
        yield from ((), line(words.name(end, figure), f" took down the most: {count}."))
