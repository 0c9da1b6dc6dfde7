"""Counters, sequels and offered jobs in words: what a choice would do, and what it did."""

from collections.abc import Iterator

from engine.frontier.campaign import events as ev
from engine.frontier.campaign import story
from engine.frontier.campaign.state import Campaign
from engine.frontier.definitions import trail_events as te
from engine.kernel.events import Event
from tui.frontier.campaign import sentences
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line


def foretold(run: Campaign, effect: te.Count | te.Follow | te.OfferJob) -> Line:
    if isinstance(effect, te.Count):
        return _counter(run, effect.counter, story.counted(run, effect), "this is remembered")
    if isinstance(effect, te.Follow):
        return _sequel(run, effect.event, effect.after)
    return _offer(run, effect.adventure)


def told(run: Campaign, event: Event) -> Line | None:
    match event:
        case ev.Counted():
            return line(_counter(run, event.counter, event.value, "This is remembered"), ".")
        case ev.SequelPromised(sequel):
            return line(_sequel(run, sequel.event, sequel.due - len(run.chapters)), ".")
        case ev.QuirkChanged():
            quirk = run.content.quirk[event.quirk]
            who = sentences.name(run, event.pioneer)
            return line(who, " has a new quirk: ", Span(quirk.name, "strong"), f". {quirk.text}")
        case ev.JobOffered():
            return line(_offer(run, event.adventure), ".")
    return None


def standing(run: Campaign) -> Iterator[Line]:
    """Each counter that has a name and is above 0."""
    for name, value in run.counters.items():
        if value and (counter := run.content.counter[name]).name:
            label = counter.name if counter.most == 1 else f"{counter.name}: {value}"
            yield line(Span(f"◊ {label}.", "strong"), " ", counter.text)


def _counter(run: Campaign, name: str, value: int, nameless: str) -> Line:
    counter = run.content.counter[name]
    if not counter.name:
        return line(nameless)
    if counter.most == 1:
        return line("now: " if value else "no longer: ", Span(counter.name, "strong"))
    change = f" goes from {run.counters.get(name, 0)} to {value}"
    return line(Span(counter.name, "strong"), change)


def _sequel(run: Campaign, name: str, jobs: int) -> Line:
    event = run.content.trail_event[name]
    when = f" after {text.counted(jobs, 'fight' if run.road else 'job')}" if jobs else ""
    assert run.encounter is not None
    sure = story.is_sure_to_come(run, run.encounter.seat, name)
    follows = f" follows{when or ' at once'}" if sure else f" may follow{when}"
    return line(Span(event.name, "strong"), follows)


def _offer(run: Campaign, adventure: str) -> Line:
    where = " waits on the road until it is won" if run.trail.lands else " goes on the job board"
    return line(Span(run.content.adventure[adventure].name, "strong"), where)
