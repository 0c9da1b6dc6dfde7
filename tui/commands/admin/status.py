"""How a server stands."""

import json
import shutil
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

import click
from attrs import asdict

from content.files import BadFileError
from saves.server.names import Names
from saves.server.players import Players
from saves.server.status import Status
from tui.commands.admin.arguments import the_players
from tui.server.limits import LIMITS_FILE, Limits
from tui.toolkit import command_line, progress_bar
from tui.toolkit.text import counted

_MOST_NAMED = 20


@click.command()
@command_line.json_option
def status(as_json: bool) -> None:
    """Say whether the server is running, who is on, and what disk and limits it has.

    The exit status is 1 if the file of limits is bad.
    """
    players, fault = the_players(), None
    facts = _facts(players)
    try:
        facts["limits"] = asdict(Limits.load(players.folder / LIMITS_FILE))
    except BadFileError as error:
        fault = error
    if as_json:
        click.echo(json.dumps(facts, indent=2))
    else:
        for heading, words in _rows(facts):
            command_line.say(f"{heading:9}{words}")
    if fault:
        raise fault


@progress_bar.busy("Counting")
def _facts(players: Players) -> dict[str, Any]:
    running, bans = players.is_served(), players.bans.in_force()
    told = Status.load(players.folder) if running else None
    silent: dict[str, Any] = {"pid": None, "started": None, "connections": 0, "workers": []}
    online, names = sorted(players.online()), Names(players)
    return {
        "running": running,
        **(asdict(told) if told else silent),
        "players": len(players.ids()),
        "online": [{"id": each, "name": names.shown(each)} for each in online],
        "bans": len(bans.players) + len(bans.networks),
        "disk": {"used": players.size(), "free": shutil.disk_usage(players.folder).free},
        "limits": None,
    }


def _rows(facts: dict[str, Any]) -> Iterator[tuple[str, str]]:
    state = "running" if facts["running"] else "not running"
    if facts["pid"]:
        since = f"{datetime.fromtimestamp(facts['started'], UTC):%Y-%m-%d %H:%M} UTC"
        state += (
            f" since {since}, pid {facts['pid']}, {counted(facts['connections'], 'connection')}"
        )
    yield "Server", state
    for each in facts["workers"]:
        yield "Worker", f"pid {each['pid']}, {each['job']}, {counted(each['terminals'], 'session')}"
    names = [each["name"] or "a stranger" for each in facts["online"]]
    yield "Players", f"{facts['players']}, with {len(names)} online"
    if names:
        yield "Online", ", ".join(names[:_MOST_NAMED]) + ", ..." * (len(names) > _MOST_NAMED)
    yield "Bans", str(facts["bans"])
    used, free = (f"{facts['disk'][each] / 1e6:,.1f} MB" for each in ("used", "free"))
    yield "Disk", f"{used} used, {free} free"
    for place, (name, value) in enumerate((facts["limits"] or {}).items()):
        yield "" if place else "Limits", f"{name} = {value}"
