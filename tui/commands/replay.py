"""`posse replay`: a saved battle, told again from its events. No rule is run."""

import json
from pathlib import Path

import click

from content import themes
from saves import journal, records
from tui import presenters, text
from tui.commands import common
from tui.look import Look


def read_noting_tail(save: Path) -> records.Record:
    file = journal.read(save)
    record = records.interpret(file)
    if file.tail.strip():
        common.complain(f"{save}: the last {len(file.tail)} bytes are not sealed, and are left out")
    return record


@click.command(
    "replay",
    epilog=common.examples(
        "posse replay SAVE --text | less", "posse replay SAVE --json | grep roll"
    ),
)
@click.argument("save", type=common.SAVE)
@click.option("--text", "as_text", is_flag=True, help="Print a transcript. This is the default.")
@click.option("--json", "as_json", is_flag=True, help="Print each event as a line of JSON.")
@common.ascii_option
def command(save: Path, as_text: bool, as_json: bool, ascii_only: bool) -> None:
    """Tell a saved battle again."""
    if as_text and as_json:
        raise click.UsageError("Choose --text or --json, not both.")
    record = read_noting_tail(save)
    if as_json:
        write = records.codec(record.rules).write
        for event in record.events():
            click.echo(json.dumps(write(event)))
        return
    narrator = presenters.teller(record).narrator()
    with records.blaming(save):
        for before, event in record.story(record.events()):
            narrator.tell(before, event)
    look = Look(themes.load()["mono"], ascii_only or not common.is_utf8())
    for each in narrator.lines:
        click.echo(look.printable(text.plain(each)))
