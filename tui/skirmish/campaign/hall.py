"""The hall of fame of a campaign between forces."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from saves.player.hall import HallEntry
from tui.campaign.hall import NO_ENTRIES, HallPage
from tui.skirmish.forms import Form
from tui.toolkit import text
from tui.toolkit.shell import Shell
from tui.toolkit.text import Line, Span, line


class Hall(HallPage):
    def __init__(self, shell: Shell, form: Form[Any], content: Any) -> None:
        super().__init__(shell, form.rulebook.id, partial(_describe, content))


def _describe(content: Any, entries: list[HallEntry]) -> list[Line]:
    best = sorted(entries, key=lambda each: (each.fame.won, each.fame.score), reverse=True)
    lines = [row for each in enumerate(best, start=1) for row in _entry(content, *each)]
    return lines or [line(NO_ENTRIES)]


def _entry(content: Any, place: int, entry: HallEntry) -> Iterator[Line]:
    fame = entry.fame
    circuit = content.campaign.get(fame.length)
    ending = Span(fame.ending, "good" if fame.won else "bad")
    facts = [circuit.name if circuit else fame.length, entry.date, f"seed {fame.seed}"]
    yield text.joined([line(f"{place}. ", Span(fame.name, "strong")), ending, *facts])
    figures = (f"{name.replace('_', ' ')} {figure}" for name, figure in fame.figures.items())
    yield line("   ", Span(", ".join(figures), "dim"))
