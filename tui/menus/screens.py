"""The list of parts that a rulebook gives the screen."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from tui.toolkit.menu import Item
from tui.toolkit.shell import Shell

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
    def odds_command(self) -> "click.Command":
        """The rulebook's subcommand of `posse odds`."""

    def coach(self, shell: Shell) -> "Coach":
        """The source of hints in its battles. This one gives none."""
        from tui.battle.coach import Coach

        return Coach()
