"""Listing, renaming, kicking and deleting players."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import click

from content.files import BadFileError
from engine.kernel.decisions import RefusedError
from saves.home import write_whole
from saves.server import handover
from saves.server.names import Names
from saves.server.players import PlayerId, Players
from saves.server.runs.log import logs_of
from saves.server.seat_plans import SeatPlans
from tui.commands.admin.arguments import (
    called,
    find,
    find_named,
    player_argument,
    profile_of,
    the_players,
)
from tui.toolkit import command_line, progress_bar

_SECONDS_OF_PATIENCE = 30


@click.command("players")
@command_line.json_option
def list_players(as_json: bool) -> None:
    """List the players."""
    players = the_players()
    online, banned, owners = players.online(), players.bans.in_force().players, players.owners()
    listed = sorted({*players.ids(), *banned})
    entries = [
        {
            "id": player,
            "name": profile_of(players, player).name,
            "online": player in online,
            "banned": player in banned,
            "keys": len(players.keys(player, owners)),
            "disk": players.home(player).size(),
        }
        for player in progress_bar.counting("Counting", listed, len(listed))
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


@click.command()
@player_argument
def kick(who: str) -> None:
    """Disconnect a player, who may come back."""
    players = the_players()
    player = find(players, who)
    if players.is_served():
        write_whole(players.mark("kicked", player), b"")
        command_line.say(f"{called(players, player)} is being disconnected.")
    else:
        command_line.say("No server is running, so nobody is connected.")


@click.command()
@player_argument
@click.argument("name")
def rename(who: str, name: str) -> None:
    """Give a player another name. It must be free, but may be a reserved one."""
    players = the_players()
    player = find_named(players, who)
    before = called(players, player)
    Names(players).bestow(player, name.strip())
    command_line.say(f"{before} is now called {name.strip()}.")


@click.command()
@player_argument
@click.option("--yes", is_flag=True, help="Do not ask first.")
def delete(who: str, yes: bool) -> None:
    """Delete a player's games, settings and linked keys for good.

    A partner keeps any game that they shared. A ban stays.
    """
    players = the_players()
    player = find(players, who)
    title, home = called(players, player), players.home(player)
    if not home.data.is_dir():
        raise RefusedError(f"{title} has nothing here to delete.")
    if not yes:
        command_line.say(f"{title} has {len(home.saves())} saved games. This cannot be undone.")
        if click.prompt("Type delete to go on", default="", show_default=False) != "delete":
            raise BadFileError("Nothing was deleted.")
    progress_bar.announce("Deleting")
    with _kept_out(players, {player, *_seated_in_games_of(players, player)}):
        handover.withdraw_from_all(players, player)
        for log in logs_of(players):
            log.forget(player)
        players.delete(player)
        SeatPlans(players.folder).forget(player)
    command_line.say(f"{title} is deleted.")


def _seated_in_games_of(players: Players, player: PlayerId) -> list[PlayerId]:
    """Those who are in a game of the player's, and would go on writing to it."""
    # The server may know its folder by another path.
    seat_plans = SeatPlans(players.folder).held_by(player)
    shared = tuple(str(Path(plan.save).relative_to(players.folder)) for plan in seat_plans)
    return [each for each in players.online() if profile_of(players, each).playing.endswith(shared)]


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
