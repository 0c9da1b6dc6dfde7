"""`posse saves`: what is saved."""

import json
from datetime import datetime
from pathlib import Path
from typing import Any

import click
from attrs import asdict

from saves.games import recovery
from saves.games.summaries import Summaries, Summary
from saves.home import CAMPAIGN_FILE, Home, last_played
from tui.menus.registry import status_of
from tui.toolkit import command_line


def _described(path: Path, summary: Summary) -> dict[str, Any]:
    played = datetime.fromtimestamp(last_played(path)).astimezone()
    facts = asdict(summary)
    error = facts.pop("error")
    return {
        "path": str(path.resolve()),
        "kind": "campaign" if path.name == CAMPAIGN_FILE else "battle",
        "played": played.isoformat(timespec="seconds"),
        **({"error": error} if error else facts),
    }


@click.command(
    "saves", epilog=command_line.examples("posse saves --json", "posse saves --salvage SAVE")
)
@click.option(
    "--salvage",
    type=command_line.SAVE,
    metavar="SAVE",
    help="Copy a damaged save as far as it is sound, and print the copy's path.",
)
@command_line.json_option
def command(salvage: Path | None, as_json: bool) -> None:
    """List saved games, the last played first."""
    home = Home.find()
    paths = [recovery.salvage(home, recovery.examine(salvage))] if salvage else home.saves()
    with Summaries(home, status_of) as summaries:
        entries = [_described(path, summaries.of(path)) for path in paths]
    if as_json:
        click.echo(json.dumps(entries, indent=2))
        return
    for entry in entries:
        words = ": ".join(filter(None, map(entry.get, ("name", "status", "error"))))
        command_line.say(entry["path"])
        command_line.say(f"  {entry['played'][:16].replace('T', ' ')}  {words}")
    if not entries:
        command_line.say(f"Nothing is saved in {home.data} yet.")
