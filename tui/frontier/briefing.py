"""The briefing: the job, the ground and who will be waiting."""

from collections.abc import Callable, Iterator, Sequence

from engine.frontier.definitions.content import Content
from engine.frontier.muster import starters
from engine.frontier.state import Setup
from tui.frontier import cards, words
from tui.toolkit import text
from tui.toolkit.reader import Reader
from tui.toolkit.shell import Shell
from tui.toolkit.text import Line, Span, line


def briefing(content: Content, setup: Setup) -> Iterator[Line]:
    adventure, setting = content.adventure[setup.adventure], content.setting[setup.setting]
    yield from cards.heading(
        adventure, f"Rep {setup.rep}", f"seed {setup.seed}", words.accolades(adventure.accolades)
    )
    yield from cards.stages(content, adventure, setup.extra_rounds)
    yield ()
    yield text.joined([Span(setting.name, "title"), setting.text])
    yield from cards.abilities(content, setting.abilities)
    for ground in (content.terrain[name] for name in dict.fromkeys(setting.map.legend.values())):
        if ground.hazard:
            yield cards.fact(ground.name, ground.text)
    if setup.complication:
        twist = content.complication[setup.complication]
        yield line(Span(f"Complication: {twist.name}. ", "warning"), twist.text)
    yield ()
    yield line(Span("Hostiles", "title"))
    sheets, players = [content.hostile[group] for group in setup.groups], len(setup.posses)
    common = [sheet for sheet in sheets if not sheet.lone]
    for sheet in sheets:
        many = f" ×{sheet.per_player * players}"
        if adventure.stages[0].figures and not sheet.lone:
            most = starters(adventure, adventure.stages[0], common.index(sheet), players) or 0
            starting = min(most, sheet.per_player * players)
            many = f" ×{starting}" if starting else ", in the Hideout"
        count = Span(", alone, in the last Stage" if sheet.lone else many, "dim")
        yield line("  ", Span(sheet.name, f"hostile {sheet.colour}"), count, f": {sheet.text}")


class Briefing(Reader):
    def __init__(
        self, shell: Shell, content: Content, setup: Setup, ride: Callable[[], None]
    ) -> None:
        super().__init__(shell, "Briefing", list(briefing(content, setup)))
        self._ride = ride

    def hints(self) -> Sequence[tuple[str, str]]:
        return [("Enter", "ride out"), *super().hints()]

    def press(self, key: str) -> None:
        super().press(key)
        if key == "enter":
            self._ride()
