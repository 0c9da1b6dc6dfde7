"""The moments of a review, in words. A bad choice also has its better plan, for the board."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from engine.board.cells import Cell
from engine.kernel.decisions import Answer
from engine.kernel.events import Roll
from engine.kernel.game import Game
from engine.kernel.playout import played_again
from engine.kernel.review.findings import Fortune, Mistake
from tui.presenting.battle import Layer, Presenter, Query
from tui.replay.tape import Tape
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

_MOST_LINES = 3


class Proposal(NamedTuple):
    """Some answers, as their previews would show them."""

    answers: Sequence[Answer]
    words: Line
    figure: str
    focus: Cell | None
    layers: Sequence[Layer]


class Moment(NamedTuple):
    step: int
    at: int
    """The position to show: after the dice, or just before the choice."""
    kind: Literal["luck", "choice"]
    swing: float
    """What it added to the first side's chance to win."""
    title: Line
    details: Sequence[Line]
    better: Proposal | None = None

    @property
    def text(self) -> str:
        return " ".join(f"{text.plain(each).rstrip('.')}." for each in (self.title, *self.details))

    @property
    def mark(self) -> Span:
        return Span("!" if self.kind == "luck" else "?", _tone(self.swing))


def share(chance: float, role: str = "") -> Span:
    return text.chance(Fraction(chance), role)


def _tone(swing: float) -> str:
    return "good" if swing > 0 else "bad"


def _points(swing: float) -> Span:
    return Span(f"{round(100 * swing):+} points", _tone(swing))


def of_fortune(tape: Tape, found: Fortune) -> Moment:
    rolls = [at for at in range(found.at, found.end) if isinstance(tape.events[at], Roll)]
    log = tape.presenter.log()
    log.read(tape.story(found.at, rolls[0] + 1))
    # The lines before the first roll only tell how the figures came to be there.
    first = max(0, len(log.lines) - 1)
    told = log.read(tape.story(rolls[0] + 1, found.end))[first:]
    if len(told) > _MOST_LINES:
        told = [*told[: _MOST_LINES - 1], told[-1]]
    how = "good" if found.swing > 0 else "bad"
    odds = line(f"Dice this {how} come about ", share(found.odds), " of the time.")
    step = tape.step_of(rolls[-1] + 1)
    title = line(f"{how.capitalize()} luck, ", _points(found.swing))
    return Moment(step, tape.end_of(step), "luck", found.swing, title, [*told, odds])


def of_mistake(tape: Tape, presenter: Presenter[Any], found: Mistake) -> Moment:
    played, better = (
        _proposal(tape, presenter, found.at, each) for each in (found.played, found.better)
    )
    title = line("A poor choice, " if found.swing < 0 else "A rival's slip, ", _points(found.swing))
    details = [
        line(Span("Played: ", "dim"), played.words),
        line(Span("Better: ", "title"), better.words),
    ]
    return Moment(
        tape.step_of(found.at + 1), found.at, "choice", found.swing, title, details, better
    )


def _proposal(
    tape: Tape, presenter: Presenter[Any], at: int, answers: Sequence[Answer]
) -> Proposal:
    game = Game(tape.record.rules, tape.record.start(), tape.record.dice())
    any(played_again(game, tape.events[:at]))
    cast, words, layers = presenter.cast(game.state), list[Line](), list[Layer]()
    figure, focus = "", None
    for answer in answers:
        if game.decision is None or game.decision.refusal(answer):
            break
        asked = presenter.prompt(game.view(game.decision.seat), show_odds=True)
        if isinstance(asked, Query):
            chosen = (label for label, each in asked.choices if each == answer)
            words.append(line(asked.title, " ", next(chosen, ())))
        else:
            figure, cell, plan = asked.explain(answer)
            words.append(next(iter(plan.lines), line(plan.label)))
            focus, layers = cell or focus, [*layers, *plan.layers]
        game.answer(game.decision.seat, answer)
    said, name = text.joined(words, ", then "), cast.get(figure, ())
    if text.plain(name) not in text.plain(said):
        said = line(name, ": ", said)
    return Proposal(answers, said, figure, focus, layers)
