"""Giving choices their letters, and showing them in a panel, in one line, and on the board."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.board.cells import Cell, bit
from tui.presenting.battle import Choice, Layer, Panel, Shortlist
from tui.toolkit import keys, text
from tui.toolkit.text import Line, Span, line

_LAST_LETTERS = 3
_NONE = Shortlist()
_WARNS = Span("!", "strong bad")


class Lettered(NamedTuple):
    shortlist: Shortlist
    choices: Mapping[str, Choice]
    """By their keys."""


def from_both_ends(first: Shortlist, last: Shortlist = _NONE) -> list[Lettered]:
    """A second list has the last few letters to itself, so that they never mean a place."""
    if not (first.choices or last.choices):
        return []
    letters = keys.letters()
    front = letters[:-_LAST_LETTERS] if first.is_of_places else letters
    lists = ((first, front), (last, letters[-_LAST_LETTERS:]))
    return [
        Lettered(each, dict(zip(own, each.choices, strict=False)))
        for each, own in lists
        if each.choices and own
    ]


def _tag(letter: str) -> Span:
    return Span(f"{letter})", "key")


def marks(choices: Mapping[str, Choice]) -> list[Layer]:
    """A cell that two choices share has both their letters."""
    letters: dict[Cell, str] = {}
    for letter, choice in choices.items():
        if choice.mark:
            letters[choice.mark] = letters.get(choice.mark, "") + letter
    return [Layer(bit(at), "bar key", label=f"{own})"[:2]) for at, own in letters.items()]


def in_a_line(lettered: Lettered, outcomes: Mapping[str, Line]) -> Line:
    """A place needs no name, since the board shows it."""
    listed, choices = lettered
    named = (
        text.joined([_tag(key), () if listed.is_of_places else each.name, outcomes[key]], " ")
        for key, each in choices.items()
    )
    return line(Span(f"{listed.title}: ", "dim"), text.joined(named, "  "))


def panel(
    lettered: Lettered, outcomes: Mapping[str, Line], shown: Choice | None, boost: int, width: int
) -> Panel:
    """The `shown` choice is the one whose plan is on screen. A `!` marks one with a warning."""
    listed, choices = lettered
    title = " · ".join(filter(None, [listed.title, listed.units]))

    def row(letter: str, choice: Choice) -> Line:
        left = line(_tag(letter), "►" if choice is shown else " ", choice.name)
        warns = _WARNS if choice.plan(boost).warning else ""
        return text.spread(left, line(" ", text.joined([warns, outcomes[letter]], " ")), width)

    focus = next((place for place, each in enumerate(choices.values()) if each is shown), 0)
    return Panel(title, [row(*each) for each in choices.items()], focus, keeps_rows=True)
