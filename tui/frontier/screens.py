"""The frontier game's screens, and what it puts on the title menu."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from tui.menus import title_actions
from tui.menus.screens import Screens
from tui.toolkit.menu import Item
from tui.toolkit.shell import Page, Shell

if TYPE_CHECKING:
    import click

    from tui.battle.coach import Coach
    from tui.campaign.controller import CampaignPages
    from tui.presenting.battle import Presenter
    from tui.presenting.plain import PlainPresenter


class FrontierScreens(Screens):
    rules = "frontier"

    def battle(self) -> "Presenter[Any]":
        from tui.frontier.presenter import PRESENTER

        return PRESENTER

    def campaign(self) -> "CampaignPages[Any]":
        from tui.frontier.campaign.presenter import PRESENTER

        return PRESENTER

    def plain(self) -> "PlainPresenter[Any]":
        from tui.frontier.plain.presenter import PRESENTER

        return PRESENTER

    def coach(self, shell: Shell) -> "Coach":
        from tui.frontier.tutorial.hints import Hinter

        return Hinter(shell)

    def tutorial(self, shell: Shell, content: Any) -> Page:
        from engine.frontier.rulebook import RULEBOOK
        from tui.frontier.tutorial.lessons import FrontierLessons

        return FrontierLessons(shell, RULEBOOK, content)

    def odds_command(self) -> "click.Command":
        from tui.frontier.calculator import command

        return command

    def title_items(self, shell: Shell) -> Sequence[Item]:
        open_page = partial(title_actions.open_page, shell, self.rules)
        return [
            Item(
                "New campaign",
                partial(title_actions.new_campaign, shell, self.rules),
                about=["The Sundown Trail: draft a Posse, pick your roads, be home by dark."],
            ),
            self.tutorial_item(shell, "ten minutes"),
            Item(
                "Set up a campaign",
                partial(open_page, _campaign_setup),
                about=["Choose the trail, how hard it is, and who rides it."],
            ),
            Item(
                "Daily ride",
                partial(title_actions.daily_ride, shell, self.rules),
                about=["Today's Sundown Trail, the same for all. One unaided try is ranked."],
            ),
            Item(
                "New battle",
                partial(title_actions.new_battle, shell, self.rules),
                about=["One battle, at once, with a ready Posse."],
            ),
            Item(
                "Set up a battle",
                partial(open_page, _battle_setup),
                about=["Choose the job, the ground, the odds and the Posse."],
            ),
            Item(
                "Hall of fame",
                partial(open_page, _hall),
                about=["Finished runs, and what they have unlocked."],
            ),
            Item(
                "Almanac",
                partial(open_page, _almanac),
                about=["Deputies, Hostiles, gear and country."],
            ),
        ]


def _campaign_setup(shell: Shell, content: Any) -> Page:
    from tui.frontier.campaign.setup_page import CampaignSetupPage

    return CampaignSetupPage(shell, content)


def _battle_setup(shell: Shell, content: Any) -> Page:
    from tui.frontier.setup_page import BattleSetupPage

    return BattleSetupPage(shell, content)


def _hall(shell: Shell, content: Any) -> Page:
    from tui.frontier.campaign.hall import Hall

    return Hall(shell, content)


def _almanac(shell: Shell, content: Any) -> Page:
    from tui.frontier.almanac import Almanac

    return Almanac(shell, content)


SCREENS = FrontierScreens()
