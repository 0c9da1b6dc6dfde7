"""`posse admin`: for a server's host. It works on the files, which a server reads each second."""

import json
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import click

from content.files import BadFileError
from engine.kernel.decisions import RefusedError
from saves.home import Home, write_whole
from saves.server import handover
from saves.server.backups import back_up
from saves.server.players import PlayerId, Players, Profile
from saves.server.privacy import private
from saves.server.runs.log import log_of
from saves.server.seat_plans import SeatPlans
from tui.commands import output
from tui.toolkit import command_line

_SECONDS_OF_PATIENCE = 30
_player_argument = click.argument("who", metavar="PLAYER")


def _players() -> Players:
    players = Players(Home.find())
    if not players.folder.is_dir():
        raise BadFileError(f"{players.folder}: no server has run here; is POSSE_HOME the same?")
    click.get_current_context().with_resource(private(players.folder))
    return players


def _profile(players: Players, player: PlayerId) -> Profile:
    """A player's profile, or a blank one if it is damaged, so that they can still be managed."""
    try:
        return players.profile(player)
    except BadFileError:
        return Profile()


def _find(players: Players, who: str) -> PlayerId:
    """Find a player by id, or else by name, since anyone may take another's id for a name."""
    if who in (*players.ids(), *players.marked("banned"), *players.marked("online")):
        return who
    found = [each for each in players.ids() if who and _profile(players, each).name == who]
    if len(found) > 1:
        raise RefusedError(f'Several players are called "{who}"; give an id: {", ".join(found)}')
    if not found:
        raise RefusedError(f'No player has the id or name "{who}"; see posse admin players.')
    return found[0]


def _called(players: Players, player: PlayerId) -> str:
    name = _profile(players, player).name
    return f"{name} ({player})" if name else player


@click.group(
    "admin",
    epilog=command_line.examples(
        "posse admin players", "posse admin ban Ada", "posse admin backup posse.zip"
    ),
)
def command() -> None:
    """Look after a server, whether or not it is running. A PLAYER is an id, or a unique name."""


@command.command("players")
@command_line.json_option
def list_players(as_json: bool) -> None:
    """List the players."""
    players = _players()
    online, banned = players.online(), players.marked("banned")
    entries = [
        {
            "id": player,
            "name": _profile(players, player).name,
            "online": player in online,
            "banned": player in banned,
            "keys": len(list(players.keys(player))),
            "disk": players.home(player).size(),
        }
        for player in sorted({*players.ids(), *banned})
    ]
    if as_json:
        click.echo(json.dumps(entries, indent=2))
        return
    command_line.say(
        f"{'Id':16}  {'State':6}  Keys  {'Bytes':>10}  Name" if entries else "Nobody yet."
    )
    for each in entries:
        state = "banned" if each["banned"] else "online" if each["online"] else "away"
        command_line.say(
            f"{each['id']}  {state:6}  {each['keys']:4}  {each['disk']:10}  {each['name']}"
        )


@command.command()
@_player_argument
def kick(who: str) -> None:
    """Disconnect a player, who may come back."""
    players = _players()
    player = _find(players, who)
    if players.is_served():
        write_whole(players.mark("kicked", player), b"")
        command_line.say(f"{_called(players, player)} is being disconnected.")
    else:
        command_line.say("No server is running, so nobody is connected.")


@command.command()
@_player_argument
def ban(who: str) -> None:
    """Disconnect a player, and turn all their keys away."""
    players = _players()
    player = _find(players, who)
    write_whole(players.mark("banned", player), b"")
    command_line.say(f"{_called(players, player)} is banned.")


@command.command()
@_player_argument
def unban(who: str) -> None:
    """Let a player in again."""
    players = _players()
    player = _find(players, who)
    for kind in ("banned", "held"):
        players.mark(kind, player).unlink(missing_ok=True)
    command_line.say(f"{_called(players, player)} may come in.")


@command.command()
@_player_argument
@click.option("--yes", is_flag=True, help="Do not ask first.")
def delete(who: str, yes: bool) -> None:
    """Delete a player's games, settings and linked keys for good.

    A partner keeps any game that they shared. A ban stays.
    """
    players = _players()
    player = _find(players, who)
    called, home = _called(players, player), players.home(player)
    if not home.data.is_dir():
        raise RefusedError(f"{called} has nothing here to delete.")
    if not yes:
        command_line.say(f"{called} has {len(home.saves())} saved games. This cannot be undone.")
        if click.prompt("Type delete to go on", default="", show_default=False) != "delete":
            raise BadFileError("Nothing was deleted.")
    with _kept_out(players, {player, *_seated_in_games_of(players, player)}):
        handover.withdraw_from_all(players, player)
        log_of(players).forget(player)
        players.delete(player)
        SeatPlans(players.folder).forget(player)
    command_line.say(f"{called} is deleted.")


def _seated_in_games_of(players: Players, player: PlayerId) -> list[PlayerId]:
    """Those who are in a game of the player's, and would go on writing to it."""
    # The server may know its folder by another path.
    seat_plans = SeatPlans(players.folder).held_by(player)
    shared = tuple(str(Path(plan.save).relative_to(players.folder)) for plan in seat_plans)
    return [each for each in players.online() if _profile(players, each).playing.endswith(shared)]


@contextmanager
def _kept_out(players: Players, them: set[PlayerId]) -> Iterator[None]:
    def wait(done: Callable[[], bool]) -> None:
        deadline = time.monotonic() + _SECONDS_OF_PATIENCE
        while players.is_served() and not done():
            if time.monotonic() > deadline:
                raise BadFileError("The server has not let go of them, so nothing was deleted.")
            time.sleep(0.05)

    with ExitStack() as marks:
        for player in them:
            write_whole(players.mark("held", player), b"")
            marks.callback(players.mark("held", player).unlink, missing_ok=True)
        # The server's first round stops their logins, and its second counts all who got in.
        for _ in range(2 * players.is_served()):
            write_whole(players.mark("kicked", min(them)), b"")
            wait(lambda: not players.mark("kicked", min(them)).exists())
        wait(lambda: not them & players.online())
        yield


@command.command()
@click.argument("file", type=output.FILE)
def backup(file: str) -> None:
    """Copy the server's folder, with its host key, to a new zip. It is safe while serving.

    A FILE of - is standard output.
    """
    folder = _players().folder
    if not output.is_standard(file):
        command_line.say(f"{back_up(folder, Path(file))} files are in {file}.")
    elif sys.stdout.isatty():
        raise click.UsageError("A zip cannot go to a terminal. Name a file, or use a pipe.")
    else:
        back_up(folder, sys.stdout.buffer)
