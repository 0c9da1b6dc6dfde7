"""The screens of weirdos."""

from typing import TYPE_CHECKING, Any

from tui.skirmish.screens import SkirmishScreens

if TYPE_CHECKING:
    import click

    from tui.skirmish.forms import Form
    from tui.skirmish.view import SkirmishView


class WeirdosScreens(SkirmishScreens):
    rules = "weirdos"

    def view(self) -> "SkirmishView[Any]":
        from tui.weirdos.view import WeirdosView

        return WeirdosView()

    def form(self) -> "Form[Any]":
        from tui.weirdos.form import FORM

        return FORM

    def odds_command(self) -> "click.Command":
        from tui.weirdos.calculator import command

        return command


SCREENS = WeirdosScreens()
