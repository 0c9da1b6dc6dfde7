"""The screens of heroes."""

from typing import TYPE_CHECKING, Any

from tui.skirmish.screens import SkirmishCampaignScreens

if TYPE_CHECKING:
    import click

    from tui.skirmish.campaign.campaign_text import CampaignText
    from tui.skirmish.forms import Form
    from tui.skirmish.view import SkirmishView


class HeroesScreens(SkirmishCampaignScreens):
    rules = "heroes"

    def view(self) -> "SkirmishView[Any]":
        from tui.heroes.view import HeroesView

        return HeroesView()

    def form(self) -> "Form[Any]":
        from tui.heroes.form import FORM

        return FORM

    def campaign_text(self) -> "CampaignText[Any]":
        from tui.heroes.campaign.campaign_text import CAMPAIGN_TEXT

        return CAMPAIGN_TEXT

    def odds_command(self) -> "click.Command":
        from tui.heroes.calculator import command

        return command


SCREENS = HeroesScreens()
