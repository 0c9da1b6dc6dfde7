"""The hall of fame of a campaign between forces."""

from collections.abc import Iterator
from typing import Any

from saves.player import hall
from saves.player.hall import HallEntry
from tui.skirmish.forms import Form
from tui.toolkit import text
from tui.toolkit.reader import Reader
from tui.toolkit.shell import Shell
from tui.toolkit.text import Line, Span, line


class Hall(Reader):
    def __init__(self, shell: Shell, form: Form[Any], content: Any) -> None:
        damage = hall.repair(shell.home, form.rulebook.id)
        entries = hall.load(shell.home, form.rulebook.id)
        entries.sort(key=lambda each: (each.fame.won, each.fame.score), reverse=True)
        lines = [row for each in enumerate(entries, start=1) for row in _entry(content, *each)]
        empty = [line("Nobody yet. The wall is freshly painted.")]
        super().__init__(shell, "Hall of fame", lines or empty)
        if damage:
            self.put_first([line(Span(damage, "warning")), ()])


def _entry(content: Any, place: int, entry: HallEntry) -> Iterator[Line]:
    fame = entry.fame
    circuit = content.campaign.get(fame.length)
    ending = Span(fame.ending, "good" if fame.won else "bad")
    facts = [circuit.name if circuit else fame.length, entry.date, f"seed {fame.seed}"]
    yield text.joined([line(f"{place}. ", Span(fame.name, "strong")), ending, *facts])
    figures = (f"{name.replace('_', ' ')} {figure}" for name, figure in fame.figures.items())
    yield line("   ", Span(", ".join(figures), "dim"))
