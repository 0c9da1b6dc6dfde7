"""`posse odds`: each rulebook has a calculator of its own."""

import click

from engine import rulebooks
from tui.menus import registry
from tui.toolkit import progress_bar


class _Calculators(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(rulebooks.IDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        with progress_bar.busy("Loading"):
            return registry.screens(cmd_name).odds_command()


@click.group("odds", cls=_Calculators, subcommand_metavar="RULES [OPTIONS]")
@click.pass_context
def command(context: click.Context) -> None:
    """Work out the exact odds of an attack."""
    # A --mod before `odds` is handed on to the rulebook's calculator.
    context.default_map = dict.fromkeys(rulebooks.IDS, context.default_map)
