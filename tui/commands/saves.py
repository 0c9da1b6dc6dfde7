"""`posse saves`: what is saved."""

import json
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from content.files import BadFileError
from saves import records
from saves.home import CAMPAIGN_FILE, Home, last_played
from tui import presenters
from tui.commands import common


def _described(path: Path) -> dict[str, Any]:
    played = datetime.fromtimestamp(last_played(path)).astimezone()
    entry = {
        "path": str(path.resolve()),
        "kind": "campaign" if path.name == CAMPAIGN_FILE else "battle",
        "played": played.isoformat(timespec="seconds"),
    }
    try:
        record = records.read(path)
        presenter, state = presenters.teller(record), record.final_state()
        with records.blaming(path):
            status = presenter.status(state)
    except BadFileError as error:
        return entry | {"error": str(error)}
    return entry | {
        "rules": record.rulebook.id,
        "seed": record.header.seed,
        "finished": record.rules.winners(state) is not None,
        "status": status,
    }


@click.command("saves")
@common.json_option
def command(as_json: bool) -> None:
    """List saved games, the last played first."""
    home = Home.find()
    entries = [_described(path) for path in home.saves()]
    if as_json:
        click.echo(json.dumps(entries, indent=2))
        return
    for entry in entries:
        common.say(entry["path"])
        common.say(
            f"  {entry['played'][:16].replace('T', ' ')}  {entry.get('status') or entry['error']}"
        )
    if not entries:
        common.say(f"Nothing is saved in {home.data} yet.")
