"""Speaking to the players."""

from pathlib import Path

import click

from content.files import BadFileError
from engine.kernel.decisions import RefusedError
from saves.server import notices
from saves.server.notices import LONGEST_BROADCAST, LONGEST_MOTD, Notices
from tui.commands.admin.arguments import checked_line, the_players
from tui.toolkit import command_line


@click.command()
@click.argument("words", nargs=-1, required=True)
def broadcast(words: tuple[str, ...]) -> None:
    """Show a line to everyone who is connected."""
    players = the_players()
    if not (text := checked_line(" ".join(words), "A broadcast", LONGEST_BROADCAST)):
        raise RefusedError("A broadcast cannot be empty.")
    if not players.is_served():
        raise BadFileError("No server is running, so nobody was told.")
    Notices(players.folder).broadcast(text)
    command_line.say("Everyone who is connected is being told.")


@click.command()
@click.argument("words", nargs=-1)
@click.option("--file", type=command_line.FILE, metavar="FILE", help="Take it from a text file.")
@click.option("--clear", is_flag=True, help="Have none.")
def motd(words: tuple[str, ...], file: Path | None, clear: bool) -> None:
    """Set the message that players see on arrival, or print it."""
    if (ways := bool(words) + bool(file) + clear) > 1:
        raise click.UsageError("Give only one of WORDS, --file and --clear.")
    board = Notices(the_players().folder)
    if not ways:
        text = notices.read_text(board.motd_file) if board.motd_file.exists() else ""
        for each in text[:LONGEST_MOTD].splitlines():
            command_line.say(each)
        return
    text = notices.read_text(file) if file else " ".join(words).strip()
    if len(text) > LONGEST_MOTD:
        raise RefusedError(f"It can have {LONGEST_MOTD} characters, and this has {len(text)}.")
    board.set_motd(text)
    command_line.say("Players will see it on arrival." if text else "There is no message now.")
