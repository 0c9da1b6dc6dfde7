"""Making a backup, and restoring one."""

import sys
from pathlib import Path

import click

from saves.home import Home
from saves.server import restoring
from saves.server.backups import back_up
from tui.commands import output
from tui.commands.admin.arguments import the_players
from tui.toolkit import command_line, progress_bar


@click.command()
@click.argument("file", type=output.FILE)
@progress_bar.busy("Copying")
def backup(file: str) -> None:
    """Copy the server's folder, host key and packs to a new zip. It is safe while serving.

    A FILE of - is standard output.
    """
    host = the_players().host
    if not output.is_standard(file):
        command_line.say(f"{back_up(host, Path(file))} files are in {file}.")
    elif sys.stdout.isatty():
        raise click.UsageError("A zip cannot go to a terminal. Name a file, or use a pipe.")
    else:
        back_up(host, sys.stdout.buffer)


@click.command()
@click.argument("file", type=command_line.FILE)
@click.option("--replace", is_flag=True, help="Move aside a server's folder or pack in the way.")
@progress_bar.busy("Restoring")
def restore(file: Path, replace: bool) -> None:
    """Put a backup in place, while no server is running. Nothing is deleted."""
    restored = restoring.restore(file, Home.find(), replace)
    command_line.say(f"{restored.files} files are restored to {the_players().host.data}.")
    if restored.aside:
        command_line.say(f"What was there before is in {restored.aside}.")
