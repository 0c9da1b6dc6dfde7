"""`posse saves`: what is saved."""

import json
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

import click
from attrs import asdict

from saves.games.summaries import Summaries
from saves.home import Home, last_played
from tui.menus import save_search
from tui.menus.registry import status_of
from tui.toolkit import command_line, progress_bar
from tui.toolkit.text_input import length_fault


def _described(home: Home, paths: Iterable[Path], sought: str) -> Iterator[dict[str, Any]]:
    with Summaries(home, status_of) as summaries:
        for path in paths:
            summary, played = summaries.of(path), datetime.fromtimestamp(last_played(path))
            if save_search.matches(sought, path, summary, played):
                facts = asdict(summary)
                error = facts.pop("error")
                yield {
                    "path": str(path.resolve()),
                    "kind": save_search.kind(path),
                    "played": played.astimezone().isoformat(timespec="seconds"),
                    **({"error": error} if error else facts),
                }


def _salvaged(home: Home, save: Path) -> Path:
    from saves.games import recovery

    return recovery.salvage(home, recovery.examine(save))


@click.command(
    "saves",
    epilog=command_line.examples(
        "posse saves sundown won",
        "posse saves hexwar under way",
        "posse saves --json",
        "posse saves --salvage SAVE",
    ),
)
@click.argument("words", nargs=-1, metavar="[WORD]...")
@click.option(
    "--salvage",
    type=command_line.SAVE,
    metavar="SAVE",
    help="Copy a damaged save as far as it is sound, and print the copy's path.",
)
@command_line.json_option
def command(words: tuple[str, ...], salvage: Path | None, as_json: bool) -> None:
    """List saved games, the last played first, or only those with every WORD."""
    home, sought = Home.find(), " ".join(words)
    if words and salvage:
        raise click.UsageError("--salvage takes one save, and no words to search for.")
    if fault := length_fault(sought):
        raise click.UsageError(fault)
    with progress_bar.busy("Copying" if salvage else "Looking"):
        paths = [_salvaged(home, salvage)] if salvage else home.saves()
    if as_json or sought:
        # A long silence is possible, since nothing may be printed until the end.
        entries: Iterable[dict[str, Any]] = list(
            _described(home, progress_bar.counting("Reading", paths, len(paths)), sought)
        )
    else:
        entries = _described(home, paths, sought)
    if as_json:
        click.echo(json.dumps(entries, indent=2))
    elif not paths:
        command_line.say(f"Nothing is saved in {home.data} yet.")
    elif not entries:
        command_line.say(f'No save matches "{sought}".')
    else:
        for entry in entries:
            about = ": ".join(filter(None, map(entry.get, ("name", "status", "error"))))
            command_line.say(entry["path"])
            command_line.say(f"  {entry['played'][:16].replace('T', ' ')}  {about}")
