"""Faults in the use of counters between battles."""

from collections.abc import Iterator

from engine.frontier.definitions.content import Content
from engine.frontier.definitions.trail_events import Count
from engine.frontier.definitions.trail_needs import CounterNeed
from engine.kernel.marks import Path, Problem


def counter_problems(path: Path, use: Count | CounterNeed, content: Content) -> Iterator[Problem]:
    counter = content.counter[use.counter]
    if counter.on != "run":
        message = f'"{use.counter}" is not kept between battles. Give it on = "run".'
        yield Problem((*path, "counter"), message)
    elif isinstance(use, Count) and not use.by:
        yield Problem((*path, "by"), "this changes nothing")
    elif isinstance(use, CounterNeed) and not use.allows(min(use.least, counter.most)):
        message = f'this can never hold. "{use.counter}" runs from 0 to {counter.most}.'
        yield Problem(path, message)
