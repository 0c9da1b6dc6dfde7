"""The list of parts that a rulebook gives the screen."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from saves.player import tutorial_progress
from tui.menus import title_actions
from tui.toolkit.menu import Item
from tui.toolkit.shell import Page, Shell
from tui.toolkit.text import Span, line

if TYPE_CHECKING:
    import click

    from tui.battle.coach import Coach
    from tui.campaign.controller import CampaignPages
    from tui.presenting.battle import Presenter
    from tui.presenting.plain import PlainPresenter


class Screens(ABC):
    """Each method imports what it returns, so that the title loads none of it."""

    rules: str
    """The rulebook's id."""

    @abstractmethod
    def battle(self) -> "Presenter[Any]": ...

    def campaign(self) -> "CampaignPages[Any]":
        """How its campaign is shown. A rulebook that has none is never asked."""
        raise NotImplementedError

    @abstractmethod
    def plain(self) -> "PlainPresenter[Any]": ...

    @abstractmethod
    def title_items(self, shell: Shell) -> Sequence[Item]:
        """The title menu's ways to start a game, and whatever else the rulebook offers there."""

    @abstractmethod
    def tutorial(self, shell: Shell, content: Any) -> Page:
        """The list of its lessons."""

    def tutorial_item(self, shell: Shell, length: str) -> Item:
        """The title's way to it, which points itself out to whoever is new to these rules."""
        # A battle's file and a campaign's folder are named for their rulebook.
        names = (name for path in shell.home.saves() for name in path.parts[-2:])
        has_played = any(name.startswith(f"{self.rules}-") for name in names)
        is_new = not (has_played or tutorial_progress.known(shell.home, "lessons", self.rules))
        return Item(
            line("Tutorial", Span("  ← new? start here" if is_new else "", "title")),
            partial(title_actions.open_page, shell, self.rules, self.tutorial),
            about=[f"Learn the game by playing it, in {length}."],
        )

    @abstractmethod
    def odds_command(self) -> "click.Command":
        """The rulebook's subcommand of `posse odds`."""

    def coach(self, shell: Shell) -> "Coach":
        """The source of hints in its battles. This one gives none."""
        from tui.battle.coach import Coach

        return Coach()
