"""`posse mod schema`: JSON Schema, with which an editor completes and checks keys."""

import json
from pathlib import Path

import click

from content.reference import json_schema
from engine import rulebooks
from saves.home import write_whole
from tui.toolkit import command_line, progress_bar


@click.command("schema", epilog=command_line.examples("posse mod schema --out dustbowl"))
@click.option(
    "--out", type=command_line.FILE, metavar="DIR", help="Write it there, and one for pack.toml."
)
@command_line.rules_option
def command(out: Path | None, rules: str) -> None:
    """Print the JSON Schema of a pack's files."""
    with progress_bar.busy("Loading"):
        rulebook = rulebooks.load(rules)
    if out is None:
        click.echo(json.dumps(json_schema.json_schema(rulebook), indent=2))
        return
    for name, text in json_schema.files(rulebook).items():
        write_whole(out / name, text.encode())
        command_line.say(str(out / name))
