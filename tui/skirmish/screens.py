"""A skirmish rulebook's screens, built from its view, its form and its campaign's text."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from tui.menus import title_actions
from tui.menus.screens import Screens
from tui.toolkit.menu import Item
from tui.toolkit.shell import Page, Shell

if TYPE_CHECKING:
    from tui.campaign.controller import CampaignPages
    from tui.presenting.battle import Presenter
    from tui.presenting.plain import PlainPresenter
    from tui.skirmish.campaign.campaign_text import CampaignText
    from tui.skirmish.forms import Form
    from tui.skirmish.view import SkirmishView


class SkirmishScreens(Screens):
    @abstractmethod
    def view(self) -> "SkirmishView[Any]": ...

    @abstractmethod
    def form(self) -> "Form[Any]": ...

    def battle(self) -> "Presenter[Any]":
        from tui.skirmish.presenter import SkirmishPresenter

        return SkirmishPresenter(self.view())

    def plain(self) -> "PlainPresenter[Any]":
        from tui.skirmish.plain import SkirmishPlainPresenter

        return SkirmishPlainPresenter(self.view())

    def tutorial(self, shell: Shell, content: Any) -> Page:
        from tui.skirmish.lessons import SkirmishLessons

        return SkirmishLessons(shell, self.view(), content)

    def title_items(self, shell: Shell) -> Sequence[Item]:
        return [
            Item(
                "New battle",
                partial(title_actions.new_battle, shell, self.rules),
                about=["At once, against the computer, with a ready force."],
            ),
            self.tutorial_item(shell, "five minutes"),
            Item(
                "Set up a battle",
                partial(title_actions.open_page, shell, self.rules, self._battle_setup),
                about=["Build a force, and choose whom to fight and where."],
            ),
            *self._campaign_items(shell),
            Item(
                "Almanac",
                partial(title_actions.open_page, shell, self.rules, self._almanac),
                about=["Every catalogue."],
            ),
        ]

    def _campaign_items(self, shell: Shell) -> Sequence[Item]:
        return ()

    def _battle_setup(self, shell: Shell, content: Any) -> Page:
        from tui.skirmish.setup_page import BattleSetupPage

        return BattleSetupPage(shell, self.form(), content)

    def _almanac(self, shell: Shell, content: Any) -> Page:
        from tui.skirmish.almanac import Almanac

        return Almanac(shell, self.form(), content)


class SkirmishCampaignScreens(SkirmishScreens):
    """The screens of a skirmish rulebook that has a campaign too."""

    @abstractmethod
    def campaign_text(self) -> "CampaignText[Any]": ...

    def campaign(self) -> "CampaignPages[Any]":
        from tui.skirmish.campaign.presenter import SkirmishCampaignPresenter

        return SkirmishCampaignPresenter(self.campaign_text())

    def _campaign_items(self, shell: Shell) -> Sequence[Item]:
        return [
            Item(
                "New campaign",
                partial(title_actions.new_campaign, shell, self.rules),
                about=["A run of games against one rival, with a ready force."],
            ),
            Item(
                "Set up a campaign",
                partial(title_actions.open_page, shell, self.rules, self._campaign_setup),
                about=["Build a force, and choose its rivals and how long it lasts."],
            ),
            Item(
                "Hall of fame",
                partial(title_actions.open_page, shell, self.rules, self._hall),
                about=["Finished runs."],
            ),
        ]

    def _campaign_setup(self, shell: Shell, content: Any) -> Page:
        from tui.skirmish.campaign.setup_page import CampaignSetupPage

        return CampaignSetupPage(shell, self.form(), content)

    def _hall(self, shell: Shell, content: Any) -> Page:
        from tui.skirmish.campaign.hall import Hall

        return Hall(shell, self.form(), content)
