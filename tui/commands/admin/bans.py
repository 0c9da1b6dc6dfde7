"""Banning players and addresses."""

import json
import re
from time import time

import click

from engine.kernel.decisions import RefusedError
from saves.server.bans import LONGEST_REASON, Ban, Network, network_of
from saves.server.players import Players
from tui.commands.admin.arguments import called, checked_line, find, profile_of, the_players
from tui.toolkit import command_line

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 7 * 86_400}
_player_argument = click.argument("who", metavar="[PLAYER]", required=False)
_address_option = click.option(
    "--address", metavar="ADDRESS", help="In place of a player: 203.0.113.7, or 2001:db8::/64."
)


def _target(players: Players, who: str | None, address: str | None) -> str | Network:
    if who is not None and address is None:
        return find(players, who)
    if who is not None or address is None:
        raise click.UsageError("Give either a PLAYER or --address.")
    try:
        return network_of(address.strip())
    except ValueError:
        raise RefusedError(
            f'"{address}" is not an IP address, or a network such as 203.0.113.0/24.'
        ) from None


def _called(players: Players, target: str | Network) -> str:
    return called(players, target) if isinstance(target, str) else str(target)


def _end_of(length: str) -> int:
    if not (found := re.fullmatch(r"([1-9][0-9]{0,3}) *([smhdw])", length.strip())):
        raise RefusedError(f'--for takes 1 to 9999 and then s, m, h, d or w, and not "{length}".')
    return int(time()) + int(found[1]) * _SECONDS[found[2]]


@click.command()
@_player_argument
@_address_option
@click.option("--reason", default="", metavar="TEXT", help="They are shown it.")
@click.option("--for", "length", metavar="TIME", help="As in 30m, 12h, 7d or 2w. Else for ever.")
def ban(who: str | None, address: str | None, reason: str, length: str | None) -> None:
    """Disconnect a player or an address, and turn them away."""
    players = the_players()
    target = _target(players, who, address)
    until = 0 if length is None else _end_of(length)
    imposed = Ban(reason=checked_line(reason, "A reason", LONGEST_REASON), until=until)
    players.bans.impose(target, imposed)
    command_line.say(f"{_called(players, target)} is banned {imposed.term}.")


@click.command()
@_player_argument
@_address_option
def unban(who: str | None, address: str | None) -> None:
    """Let a player or an address in again."""
    players = the_players()
    target = _target(players, who, address)
    lifted = players.bans.lift(target)
    if isinstance(target, str):
        players.mark("held", target).unlink(missing_ok=True)
        command_line.say(f"{called(players, target)} may come in.")
    elif not lifted:
        raise RefusedError(f"There is no ban on just {target}; see posse admin bans.")
    else:
        command_line.say(f"The ban on {target} is lifted.")


@click.command("bans")
@command_line.json_option
def list_bans(as_json: bool) -> None:
    """List the bans that hold."""
    players = the_players()
    in_force = players.bans.in_force()
    bans: list[tuple[str | Network, Ban]] = [
        *sorted(in_force.players.items()),
        *sorted(in_force.networks.items(), key=str),
    ]
    if as_json:
        entries = [
            _subject(players, target) | {"reason": each.reason, "until": each.until or None}
            for target, each in bans
        ]
        click.echo(json.dumps(entries, indent=2))
        return
    for target, each in bans:
        reason = f": {each.reason}" if each.reason else ""
        command_line.say(f"{_called(players, target)}, {each.term}{reason}")
    if not bans:
        command_line.say("Nobody is banned.")


def _subject(players: Players, target: str | Network) -> dict[str, object]:
    if isinstance(target, str):
        return {"id": target, "name": profile_of(players, target).name}
    return {"address": str(target)}
