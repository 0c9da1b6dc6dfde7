"""What can be sought in a replay."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from engine.kernel.events import Event
from tui.replay.finding.places import Hit, Section
from tui.replay.tape import Tape
from tui.toolkit import text
from tui.toolkit.text import Line, line

Found = Iterable[tuple[int, Line]]
"""Steps, each with the words that stand for it in a list. Of a step's, the last count."""


class Search(NamedTuple):
    label: Line
    within: Callable[[Tape], Found]

    def hits(self, sections: Sequence[Section]) -> list[Hit]:
        """One for each step that has any, in the order of the story."""
        found = (
            Hit(section, *each)
            for section in sections
            for each in dict(self.within(section.tape)).items()
        )
        return sorted(found, key=lambda hit: hit.place)


def for_words(typed: str) -> Search:
    """The steps that have a line of the log in which each of these begins a word, in any order."""
    wanted = [re.compile(f"(?<![a-z]){re.escape(each)}") for each in typed.casefold().split()]

    def within(tape: Tape) -> Found:
        for step, each in reversed(tape.told.since(1)):
            if all(word.search(text.plain(each).casefold()) for word in wanted):
                yield step, each

    return Search(line('"', text.name(typed), '"'), within)


def for_kind(name: str) -> Search:
    def within(tape: Tape) -> Found:
        kinds = {kind for kind, cue in tape.presenter.cues.items() if cue.name == name}
        return _events(tape, lambda event: type(event) in kinds)

    return Search(line(name), within)


def for_figure(name: Line) -> Search:
    """A figure goes by its name, since its id in a battle is not its id in the campaign."""

    def within(tape: Tape) -> Found:
        ids = {figure for figure, label in tape.cast if text.plain(label) == text.plain(name)}
        return _events(tape, lambda event: not ids.isdisjoint(tape.presenter.involved(event)))

    return Search(name, within)


def for_losses(side: text.Span) -> Search:
    def within(tape: Tape) -> Found:
        return _at(tape, [at for at, loser in tape.losses if loser.text == side.text])

    return Search(line("Losses of ", side), within)


def _events(tape: Tape, wanted: Callable[[Event], bool]) -> Found:
    return _at(tape, [at for at, event in enumerate(tape.events) if wanted(event)])


def _at(tape: Tape, positions: Sequence[int]) -> Iterator[tuple[int, Line]]:
    return ((tape.step_of(at + 1), tape.told.of_event(at)) for at in reversed(positions))
