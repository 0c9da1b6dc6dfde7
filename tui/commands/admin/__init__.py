"""`posse admin`: for a server's host. It works on the files, which a server reads each second."""

import click

from tui.commands.admin import backups, bans, keys, notices, players, status
from tui.toolkit import command_line


@click.group(
    "admin",
    commands=[
        *(status.status, notices.broadcast, notices.motd),
        *(players.list_players, players.rename, players.kick, players.delete),
        *(keys.list_keys, keys.link, keys.unlink),
        *(bans.list_bans, bans.ban, bans.unban),
        *(backups.backup, backups.restore),
    ],
    epilog=command_line.examples(
        "posse admin status",
        'posse admin ban Ada --for 7d --reason "Abuse in chat"',
        "posse admin backup posse.zip",
    ),
)
def command() -> None:
    """Look after a server, whether or not it is running. A PLAYER is an id, or a unique name."""
