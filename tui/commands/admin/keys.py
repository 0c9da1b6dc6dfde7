"""A player's keys, for a host who is helping someone that has lost theirs."""

from pathlib import Path

import click

from engine.kernel.decisions import RefusedError
from saves.server.players import key_id
from tui.commands.admin.arguments import called, find_named, player_argument, the_players
from tui.toolkit import command_line

_HOURS_FOR_A_CODE = 24


@click.command("keys")
@player_argument
def list_keys(who: str) -> None:
    """List a player's keys: each one's id, and its fingerprint if that is known."""
    players = the_players()
    for key in players.keys(find_named(players, who)):
        command_line.say(f"{key}  {players.fingerprint(key)}".rstrip())


@click.command()
@player_argument
@click.argument("file", type=command_line.FILE, required=False)
def link(who: str, file: Path | None) -> None:
    """Give a player the public key in FILE, or print a code by which they can link one."""
    players = the_players()
    player = find_named(players, who)
    if file is None:
        code = players.link_codes.offer(player, 60 * _HOURS_FOR_A_CODE)
        command_line.say(f"The code for {called(players, player)} is {code}")
        command_line.say(
            f"It works once, within {_HOURS_FOR_A_CODE} hours: "
            "they connect with a new key, and choose to link it."
        )
        return
    # Importing asyncssh is slow, and no other admin command needs it.
    from tui.server.authenticator import fingerprint_in

    fingerprint = fingerprint_in(file)
    players.link(key_id(fingerprint), player)
    players.note_fingerprint(fingerprint)
    command_line.say(f"{fingerprint} is now a key of {called(players, player)}.")


@click.command()
@player_argument
@click.argument("key")
def unlink(who: str, key: str) -> None:
    """Take a KEY, by id or fingerprint, from a player who has another."""
    players = the_players()
    player = find_named(players, who)
    if not (own := {key, key_id(key)}.intersection(players.keys(player))):
        raise RefusedError(f"{called(players, player)} has no key {key}; see posse admin keys.")
    players.unlink(own.pop(), player)
    command_line.say(f"{key} is a stranger now.")
