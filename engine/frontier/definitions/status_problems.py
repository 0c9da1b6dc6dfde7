"""Faults in the use of statuses and of `per`."""

from collections.abc import Iterator

from engine.frontier.definitions.content import Content
from engine.frontier.definitions.counters import Counter
from engine.frontier.definitions.kit import Ability
from engine.frontier.definitions.scaling import Per
from engine.frontier.definitions.statuses import STATUS_TRIGGERS, Status, StatusEntry
from engine.kernel.marks import Path, Problem


def problems(path: Path, value: object, content: Content) -> Iterator[Problem]:
    match value:
        case Per() if sum(map(bool, (value.status, value.counter, value.of))) != 1:
            yield Problem(path, 'this needs just one of "status", "counter" and "of"')
        case Ability(status=str()) if value.when not in STATUS_TRIGGERS:
            yield Problem((*path, "status"), 'this needs when = "inflicts" or "gains_status"')
        case Status(status=str(name)) if value.at_least > (most := content.status[name].most):
            yield Problem((*path, "at_least"), f'"{name}" stacks to {most} at most')
        case Counter() if value.at_least > (most := content.counter[value.counter].most):
            yield Problem((*path, "at_least"), f'"{value.counter}" goes up to {most} at most')
        case StatusEntry():
            for place, name in enumerate(value.against):
                if content.ability[name].when != "always":
                    yield Problem((*path, "against", place), f'"{name}" needs when = "always"')
