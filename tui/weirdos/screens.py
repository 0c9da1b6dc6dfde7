"""The screens of weirdos."""

from typing import TYPE_CHECKING, Any

from tui.skirmish.screens import SkirmishCampaignScreens

if TYPE_CHECKING:
    import click

    from tui.skirmish.campaign.campaign_text import CampaignText
    from tui.skirmish.forms import Form
    from tui.skirmish.view import SkirmishView


class WeirdosScreens(SkirmishCampaignScreens):
    rules = "weirdos"

    def view(self) -> "SkirmishView[Any]":
        from tui.weirdos.view import WeirdosView

        return WeirdosView()

    def form(self) -> "Form[Any]":
        from tui.weirdos.form import FORM

        return FORM

    def campaign_text(self) -> "CampaignText[Any]":
        from tui.weirdos.campaign.campaign_text import CAMPAIGN_TEXT

        return CAMPAIGN_TEXT

    def odds_command(self) -> "click.Command":
        from tui.weirdos.calculator import command

        return command


SCREENS = WeirdosScreens()
