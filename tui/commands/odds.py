"""`posse odds`: each rulebook has a calculator of its own."""

from importlib import import_module

import click

from engine import rulebooks


class _Calculators(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(rulebooks.IDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        calculator: click.Command = import_module(
            f"tui.{rulebooks.load(cmd_name).id}.calculator"
        ).command
        return calculator


@click.group("odds", cls=_Calculators, subcommand_metavar="RULES [OPTIONS]")
def command() -> None:
    """Work out the exact odds of an attack."""
