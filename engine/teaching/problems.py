"""The faults that a lesson can have in any rulebook."""

from collections.abc import Collection, Iterator, Sequence

from engine.kernel.events import Event
from engine.kernel.marks import Path, Problem
from engine.kernel.spelling import unknown
from engine.teaching.definitions import HEIGHTS, Lesson, Sign


def of_signs(path: Path, signs: Sequence[Sign], family: type[Event]) -> Iterator[Problem]:
    known = Event.variants | family.variants
    for place, sign in enumerate(signs):
        if sign.event not in known:
            yield Problem((*path, place, "event"), unknown("event", sign.event, known))


def of_drawing(path: Path, lesson: Lesson, taken: Collection[str]) -> Iterator[Problem]:
    """`taken` are the symbols of figures, and of whatever else is not terrain."""
    width = len(lesson.rows[0])
    known = {*lesson.legend, *taken, ".", *HEIGHTS}
    known.update(*(step.marks for step in lesson.steps))
    for y, row in enumerate(lesson.rows):
        if len(row) != width:
            message = f"the row at y = {y} has {len(row)} symbols, and the first has {width}"
            yield Problem((*path, "rows", y), message)
        for symbol in sorted(set(row) - known):
            yield Problem((*path, "rows", y), f'"{symbol}" is no terrain, figure or mark')
    for symbol in sorted(lesson.legend.keys() & {*taken, "."}):
        yield Problem((*path, "legend", symbol), "this symbol is taken; use another")


def of_steps(path: Path, lesson: Lesson, family: type[Event]) -> Iterator[Problem]:
    for place, step in enumerate(lesson.steps):
        where: Path = (*path, "steps", place)
        yield from of_signs((*where, "until"), step.until, family)
        for symbol in (each for each in step.marks if not lesson.cells(each)):
            yield Problem((*where, "marks"), f'"{symbol}" is not in the drawing')
        if step.reach and not step.marks:
            yield Problem((*where, "reach"), "this needs marks to reach")
