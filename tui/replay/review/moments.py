"""The moments of a review, in words. A bad choice also has its better plan, for the board."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import dropwhile, takewhile
from typing import Any, Literal, NamedTuple

from engine.board.cells import Area, Cell, bit
from engine.kernel.decisions import Answer
from engine.kernel.events import Answered, Roll
from engine.kernel.game import Game
from engine.kernel.playout import played_again
from engine.kernel.review.findings import Fortune, Mistake
from tui.presenting import bearings
from tui.presenting.battle import Layer, Picture, Presenter, Query
from tui.presenting.game import Cue
from tui.replay.review.sides import Sides
from tui.replay.tape import Tape
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line


class Proposal(NamedTuple):
    """Some answers, as their previews would show them."""

    answers: Sequence[Answer]
    words: Line
    figure: str
    focus: Cell | None
    layers: Sequence[Layer]
    spot: Area = 0
    """The last cell that they were aimed at, if it was no figure's."""


class Moment(NamedTuple):
    step: int
    at: int
    """The position to show: after the dice, or just before the choice."""
    kind: Literal["luck", "choice"]
    swing: float
    """What it added to the first side's chance to win."""
    name: str
    """Its kind, as a list gives it."""
    tone: str
    title: Line
    details: Sequence[Line]
    better: Proposal | None = None

    @property
    def text(self) -> str:
        return " ".join(f"{text.plain(each).rstrip('.')}." for each in (self.title, *self.details))

    @property
    def mark(self) -> Span:
        return Span("!" if self.kind == "luck" else "?", self.tone, "")

    @property
    def heading(self) -> Line:
        return line(self.mark, " ", self.title)


def share(chance: float, role: str = "") -> Span:
    return text.chance(Fraction(chance), role)


def _title(name: Line, sides: Sides, swing: float) -> Line:
    """Such as "Bad luck: -9% chance to win"."""
    whose = line(" for ", text.name(sides.first)) if sides.are_rivals else ()
    worth = Span(f"{round(100 * swing):+}%", f"strong {sides.tone(swing)}")
    return line(text.under("strong", name), ": ", worth, " chance to win", whose)


def of_fortune(tape: Tape, sides: Sides, found: Fortune, chances: Sequence[float]) -> Moment:
    def gain(roll: int) -> float:
        step = tape.step_of(roll + 1)
        return (chances[step - 1] - chances[max(0, step - 2)]) * found.swing

    # An action may span several steps, and the one that moved the graph most is shown.
    rolls = [at for at in range(found.at, found.end) if isinstance(tape.events[at], Roll)]
    roll = max(rolls, key=gain)
    step = tape.step_of(roll + 1)
    dice, *outcome = _told(tape, roll, min(found.end, tape.end_of(step)))
    how = "good" if found.swing > 0 else "bad"
    such = "Such dice" if sides.are_rivals else f"Dice this {how}"
    # The odds are of the whole action, and would otherwise seem to contradict this step's own.
    first, last = (tape.step_of(rolls[each] + 1) for each in (0, -1))
    such = f"Over steps {first} to {last}, {such.lower()}" if first < last else such
    odds = line(f"{such} come up ", share(found.odds, "strong"), " of the time.")
    name = "Luck" if sides.are_rivals else f"{how.capitalize()} luck"
    title, tone = _title(line(name), sides, found.swing), sides.tone(found.swing)
    details = [dice, odds, *outcome]
    return Moment(step, tape.end_of(step), "luck", found.swing, name, tone, title, details)


def _told(tape: Tape, roll: int, end: int) -> Sequence[Line]:
    """A roll's line of the log, and then any later one that tells what came of it."""
    first, cues = tape.told.of_event(roll), tape.presenter.cues
    later = list(dropwhile(first.__ne__, tape.told.of_step(tape.step_of(roll + 1))))[1:]
    notable = (
        tape.told.of_event(at)
        for at, event in enumerate(tape.events[roll:end], start=roll)
        if isinstance(event, Roll) or cues.get(type(event), Cue()).name
    )
    return [first, *[each for each in notable if each in later][-1:]]


def of_mistake(tape: Tape, sides: Sides, presenter: Presenter[Any], found: Mistake) -> Moment:
    played, better = (
        _proposal(tape, presenter, found.at, each) for each in (found.played, found.better)
    )
    answered = tape.events[found.at]
    assert isinstance(answered, Answered)
    name, by = "Poor choice", line(" by ", sides.name(answered.seat)) if sides.are_several else ()
    title, tone = _title(line(name, by), sides, found.swing), sides.tone(found.swing)
    details = [
        line(Span("Played: ", "dim"), played.words),
        line(Span("Better: ", "title"), better.words),
    ]
    marks = [
        Layer(played.spot & ~better.spot, "flash", label="? "),
        Layer(better.spot, "objective", label="√ "),
    ]
    better = better._replace(layers=[*better.layers, *(each for each in marks if each.area)])
    step = tape.step_of(found.at + 1)
    return Moment(step, found.at, "choice", found.swing, name, tone, title, details, better)


def _proposal(
    tape: Tape, presenter: Presenter[Any], at: int, answers: Sequence[Answer]
) -> Proposal:
    game = Game(tape.record.rules, tape.record.start(), tape.record.dice())
    any(played_again(game, tape.events[:at]))
    cast, words, layers = presenter.cast(game.state), list[Line](), list[Layer]()
    figure, focus, spot = "", None, 0
    for number, answer in enumerate(answers, start=1):
        if game.decision is None or game.decision.refusal(answer):
            break
        asked = presenter.prompt(game.view(game.decision.seat), show_odds=True)
        if isinstance(asked, Query):
            chosen = (label for label, each in asked.choices if each == answer)
            words.append(_reply(line(asked.title), line(next(chosen, ()))))
        else:
            figure, cell, plan = asked.explain(answer)
            way = "" if answer.target else _way(presenter.picture(game.state), figure, cell)
            preview = next(iter(plan.lines), line(plan.label))
            is_whole = number == len(answers) and not way
            words.append(preview if is_whole else line(_order(preview), way and f" ({way})"))
            spot = bit(cell) if way and cell else spot
            focus, layers = cell or focus, [*layers, *plan.layers]
        game.answer(game.decision.seat, answer)
    # What is never spoken, such as a meter, only decorates, and a target's key does nothing here.
    spans = text.joined(words, ", then ")
    said = line(*(span for span in spans if span.spoken != "" and span.role != "key"))
    name = cast.get(figure, ())
    if text.plain(name) not in text.plain(said):
        said = line(name, ": ", said)
    return Proposal(answers, said, figure, focus, layers, spot)


def _way(picture: Picture, figure: str, cell: Cell | None) -> str:
    """Where a cell lies from a figure, which is often all that tells two plans apart."""
    origin = next((token.at for token in picture.tokens if token.id == figure), None)
    return bearings.exactly(origin, cell) if origin and cell and cell != origin else ""


def _order(preview: Line) -> Line:
    """Its first phrase, which names the order and any target, but not the cost or the odds."""
    phrase = line(*takewhile(lambda span: span != text.DOT, preview))
    kept = text.plain(phrase).partition(": ")[0].removesuffix(".")
    return text.crop(phrase, 0, text.width_of(line(kept)))


def _reply(question: Line, choice: Line) -> Line:
    """A choice is padded to fit a column of its menu, which a sentence has no use for."""
    closed_up = (span._replace(text=re.sub(" {2,}", ", ", span.text)) for span in choice)
    return line(question, " " if text.plain(question).endswith("?") else ": ", *closed_up)
