"""The screens of hexwar."""

from typing import TYPE_CHECKING, Any

from tui.skirmish.screens import SkirmishCampaignScreens

if TYPE_CHECKING:
    import click

    from tui.skirmish.campaign.campaign_text import CampaignText
    from tui.skirmish.forms import Form
    from tui.skirmish.view import SkirmishView


class HexwarScreens(SkirmishCampaignScreens):
    rules = "hexwar"

    def view(self) -> "SkirmishView[Any]":
        from tui.hexwar.view import HexwarView

        return HexwarView()

    def form(self) -> "Form[Any]":
        from tui.hexwar.form import FORM

        return FORM

    def campaign_text(self) -> "CampaignText[Any]":
        from tui.hexwar.campaign.campaign_text import CAMPAIGN_TEXT

        return CAMPAIGN_TEXT

    def odds_command(self) -> "click.Command":
        from tui.hexwar.calculator import command

        return command


SCREENS = HexwarScreens()
