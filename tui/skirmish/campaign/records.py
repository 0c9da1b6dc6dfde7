"""The pages that can be looked at from anywhere in a campaign, and the one that ends it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from engine.kernel.decisions import Seat
from engine.skirmish.campaign.events import GameFought
from tui.campaign.controller import CampaignController
from tui.skirmish.campaign import story as telling
from tui.skirmish.campaign.campaign_text import CampaignText, entry_card
from tui.skirmish.campaign.story import Run
from tui.toolkit import text
from tui.toolkit.list_page import ListPage
from tui.toolkit.markdown import manual
from tui.toolkit.menu import Item
from tui.toolkit.reader import Reader
from tui.toolkit.shell import Shell, Size
from tui.toolkit.text import Line, Part, Span, line

_ROOMY, _WIDER = 110, 54
_FEW_LINES = 3
"""With the one that names the side."""


class Roomy(ListPage):
    """Its list is wider on a wide screen."""

    def draw(self, size: Size, below: Sequence[Line]) -> list[Line]:
        self.width = _WIDER if size.width >= _ROOMY else ListPage.width
        return super().draw(size, below)


def summary(view: CampaignText[Any], run: Run, seat: Seat) -> Iterator[Part]:
    yield from (telling.side(run, seat), view.purse(run, seat), "")
    yield from (text.joined([each.name, each.value]) for each in view.roster(run, seat))
    yield from ("", *view.belongings(run, seat))


class Crews(Roomy):
    """Every side's roster, with one of them first."""

    title = "Crews"

    def __init__(self, shell: Shell, view: CampaignText[Any], run: Run, first: Seat) -> None:
        super().__init__(shell)
        self._rows: list[Item] = []
        for seat in sorted(run.seats, key=lambda seat: seat != first):
            whole = [view.purse(run, seat), "", *view.belongings(run, seat)]
            self._rows += [Item(telling.side_name(run, seat)), self._item("Holdings", whole, "")]
            self._rows += [self._item(*each) for each in view.roster(run, seat)]

    def _item(self, name: Part, about: Sequence[Part], value: Part) -> Item:
        def read() -> None:
            self.shell.open(Reader(self.shell, text.plain(line(name)), [*map(line, about)]))

        return Item(name, read, value=value, about=about)

    def items(self) -> Sequence[Item]:
        return self._rows


class News(Reader):
    heard_whole = True

    def hints(self) -> Sequence[tuple[str, str]]:
        return [*super().hints()[:-1], ("Enter", "go on")]


class Post(Roomy):
    """A page that a campaign waits at. What has happened on the way there is told first."""

    def __init__(self, controller: CampaignController[Run], view: CampaignText[Any]) -> None:
        super().__init__(controller.shell)
        self.controller = controller
        self.view = view

    def opened(self) -> None:
        self.tell_news()

    def tell_news(self) -> None:
        """A line or two is a notice, and any more has a page."""
        story = self.controller.news()
        lines = telling.news(self.view, self.controller.state, story)
        if len(lines) > _FEW_LINES or any(isinstance(each, GameFought) for _, each in story):
            self.shell.open(News(self.shell, "What has happened", lines))
        else:
            deeds = (words for words in map(text.plain, lines) if words.startswith(" "))
            self.notice = " ".join(each.strip() for each in deeds)

    def records(self, seat: Seat) -> list[Item]:
        run, view, shell = self.controller.state, self.view, self.shell
        table = [*telling.standings(view, run), (), *telling.results(view, run)]

        def read(title: str, lines: Callable[[], Sequence[Line]], at_end: bool = False) -> None:
            shell.open(Reader(shell, title, lines(), at_end))

        def log() -> list[Line]:
            return telling.CampaignLog(view).read(self.controller.story())

        rules = partial(manual, f"{self.controller.run.session.record.rulebook.id}-campaign")
        return [
            Item("Records"),
            Item(
                "Crews",
                lambda: shell.open(Crews(shell, view, run, seat)),
                about=list(summary(view, run, seat)),
                key="p",
            ),
            Item("Standings", partial(read, "Standings", lambda: table), about=table, key="s"),
            Item(
                "Chronicle",
                partial(read, "Chronicle", self.controller.chronicle),
                about=["The story so far."],
                key="c",
            ),
            Item("Log", partial(read, "Log", log, True), about=["All of it, with dice."], key="v"),
            Item("Rules", partial(read, "Rules", rules), about=entry_card(run.circuit), key="?"),
        ]


class Ending(Post):
    title = "The end"

    def __init__(self, controller: CampaignController[Run], view: CampaignText[Any]) -> None:
        super().__init__(controller, view)
        run = controller.state
        kept = Span(f"The chronicle is kept in {controller.chronicle_file}", "dim")
        about = [*self.intro(), (), *telling.results(view, run), (), line(kept)]
        self._rows = [Item("Ride on", self.close, about=about), *self.records(0)]

    def intro(self) -> Sequence[Line]:
        run = self.controller.state
        return [telling.verdict(run), (), *telling.standings(self.view, run)]

    def items(self) -> Sequence[Item]:
        return self._rows
