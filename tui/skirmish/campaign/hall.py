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
        plaques = hall.load(shell.home, form.rulebook.id)
        plaques.sort(key=lambda each: (each.fame.won, each.fame.score), reverse=True)
        lines = [row for each in enumerate(plaques, start=1) for row in _plaque(content, *each)]
        empty = [line("Nobody yet. The wall is freshly painted.")]
        super().__init__(shell, "Hall of fame", lines or empty)
        if damage:
            self.put_first([line(Span(damage, "warning")), ()])


def _plaque(content: Any, place: int, plaque: HallEntry) -> Iterator[Line]:
    fame = plaque.fame
    circuit = content.campaign.get(fame.length)
    ending = Span(fame.ending, "good" if fame.won else "bad")
    facts = [circuit.name if circuit else fame.length, plaque.date, f"seed {fame.seed}"]
    yield text.joined([line(f"{place}. ", Span(fame.name, "strong")), ending, *facts])
    figures = (f"{name.replace('_', ' ')} {figure}" for name, figure in fame.figures.items())
    yield line("   ", Span(", ".join(figures), "dim"))
