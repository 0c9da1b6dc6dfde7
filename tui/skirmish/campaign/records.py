"""The pages that can be looked at from anywhere in a campaign, and the one that ends it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from engine.kernel.decisions import Seat
from engine.skirmish.campaign.events import GameFought
from tui.campaign.controller import CampaignController
from tui.menus.launch import open_review
from tui.skirmish.campaign import story
from tui.skirmish.campaign.campaign_text import CampaignText, entry_card
from tui.skirmish.campaign.story import Run
from tui.toolkit import text
from tui.toolkit.list_page import ListPage
from tui.toolkit.markdown import manual
from tui.toolkit.menu import Item
from tui.toolkit.reader import Reader
from tui.toolkit.shell import Shell
from tui.toolkit.text import Line, Part, Span, line

_FEW_LINES = 3
"""The most lines of news that fit in a notice, counting the one that names the side."""


def summary(view: CampaignText[Any], run: Run, seat: Seat) -> Iterator[Part]:
    yield from (story.side(run, seat), view.purse(run, seat), "")
    yield from (text.joined([each.name, each.value]) for each in view.roster(run, seat))
    yield from ("", *view.belongings(run, seat))


class Crews(ListPage):
    """Every side's roster, with one of them first."""

    widens = True

    def __init__(self, shell: Shell, view: CampaignText[Any], run: Run, first: Seat) -> None:
        super().__init__(shell)
        self.title = view.forces_name
        self._rows: list[Item] = []
        for seat in sorted(run.seats, key=lambda seat: seat != first):
            whole = [view.purse(run, seat), "", *view.belongings(run, seat)]
            self._rows += [Item(story.side_name(run, seat)), self._item("Holdings", whole, "")]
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


class CampaignPage(ListPage):
    """A page that a campaign waits at. What has happened on the way there is told first."""

    widens = True

    def __init__(self, controller: CampaignController[Run], view: CampaignText[Any]) -> None:
        super().__init__(controller.shell)
        self.controller = controller
        self.view = view

    def opened(self) -> None:
        self.tell_news()

    def tell_news(self) -> None:
        """Show what has happened: as a notice if it is a line or two, and else on a page."""
        news = self.controller.news()
        lines = story.news(self.view, self.controller.state, news)
        if len(lines) > _FEW_LINES or any(isinstance(each, GameFought) for _, each in news):
            self.shell.open(News(self.shell, "What has happened", lines))
        else:
            deeds = (words for words in map(text.plain, lines) if words.startswith(" "))
            self.notice = " ".join(each.strip() for each in deeds)

    def records(self, seat: Seat) -> list[Item]:
        run, view, shell = self.controller.state, self.view, self.shell
        table = [*story.standings(view, run), (), *story.results(view, run)]

        def read(title: str, lines: Callable[[], Sequence[Line]], at_end: bool = False) -> None:
            shell.open(Reader(shell, title, lines(), at_end))

        def log() -> list[Line]:
            return story.CampaignLog(view).read(self.controller.story())

        rules = partial(manual, f"{self.controller.run.session.record.rulebook.id}-campaign")
        return [
            Item("Records"),
            Item(
                view.forces_name,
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


class Ending(CampaignPage):
    title = "The end"

    def __init__(self, controller: CampaignController[Run], view: CampaignText[Any]) -> None:
        super().__init__(controller, view)
        run = controller.state
        about = [*self.intro(), (), *story.results(view, run)]
        if file := controller.chronicle_file:
            about += [(), line(Span(f"The chronicle is kept in {file}", "dim"))]
        review = Item(
            "Review",
            partial(open_review, self.shell, controller.run.session.path),
            about=["Where each game turned, the last one first, and its replay."],
            key="r",
        )
        self._rows = [Item("Ride on", self.close, about=about), review, *self.records(0)]

    def intro(self) -> Sequence[Line]:
        run = self.controller.state
        return [story.verdict(run), (), *story.standings(self.view, run)]

    def items(self) -> Sequence[Item]:
        return self._rows
