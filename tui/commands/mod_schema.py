"""`posse mod schema`: JSON Schema, with which an editor completes and checks keys."""

import json
from pathlib import Path

import click

from content import schema
from engine import rulebooks
from saves.home import write_whole
from tui.commands import common


@click.command("schema", epilog=common.examples("posse mod schema --out dustbowl"))
@click.option(
    "--out", type=common.FILE, metavar="DIR", help="Write it there, and one for pack.toml."
)
@common.rules_option
def command(out: Path | None, rules: str) -> None:
    """Print the JSON Schema of a pack's files."""
    rulebook = rulebooks.load(rules)
    if out is None:
        click.echo(json.dumps(schema.json_schema(rulebook), indent=2))
        return
    for name, text in schema.files(rulebook).items():
        write_whole(out / name, text.encode())
        common.say(str(out / name))
