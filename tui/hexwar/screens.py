"""The screens of hexwar."""

from typing import TYPE_CHECKING, Any

from tui.skirmish.screens import SkirmishScreens

if TYPE_CHECKING:
    import click

    from tui.skirmish.forms import Form
    from tui.skirmish.view import SkirmishView


class HexwarScreens(SkirmishScreens):
    rules = "hexwar"

    def view(self) -> "SkirmishView[Any]":
        from tui.hexwar.view import HexwarView

        return HexwarView()

    def form(self) -> "Form[Any]":
        from tui.hexwar.form import FORM

        return FORM

    def odds_command(self) -> "click.Command":
        from tui.hexwar.calculator import command

        return command


SCREENS = HexwarScreens()
