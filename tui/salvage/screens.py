"""The screens of salvage."""

from typing import TYPE_CHECKING, Any

from tui.skirmish.screens import SkirmishCampaignScreens

if TYPE_CHECKING:
    import click

    from tui.skirmish.campaign.campaign_text import CampaignText
    from tui.skirmish.forms import Form
    from tui.skirmish.view import SkirmishView


class SalvageScreens(SkirmishCampaignScreens):
    rules = "salvage"

    def view(self) -> "SkirmishView[Any]":
        from tui.salvage.view import SalvageView

        return SalvageView()

    def form(self) -> "Form[Any]":
        from tui.salvage.form import FORM

        return FORM

    def campaign_text(self) -> "CampaignText[Any]":
        from tui.salvage.campaign.campaign_text import CAMPAIGN_TEXT

        return CAMPAIGN_TEXT

    def odds_command(self) -> "click.Command":
        from tui.salvage.calculator import command

        return command


SCREENS = SalvageScreens()
