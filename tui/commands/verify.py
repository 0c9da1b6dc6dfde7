"""`posse verify`: whether a save's answers and dice give its events under today's rules."""

import json
import sys
from pathlib import Path

import click

from content.files import BadFileError
from engine.kernel.events import Event
from engine.kernel.game import keyed_dice
from engine.kernel.playout import first_difference
from saves import records
from tui.commands import common
from tui.commands.replay import read_noting_tail


def _faults(path: Path) -> list[str]:
    record = read_noting_tail(path)
    rules, events = record.rules, record.events()
    with records.blaming(path):
        found = first_difference(rules, record.start(), keyed_dice(record.key), events)
    if found is None:
        common.say(f"{path}: all {len(events)} events agree with the rules")
        return []

    def shown(event: Event | None) -> str:
        return json.dumps(records.codec(rules).write(event))[:400] if event else "nothing"

    today = f"refuse it: {found.refusal}" if found.refusal else f"give {shown(found.expected)}"
    faults = [
        f"{path}: event {found.at + 1} differs",
        f"  the save has {shown(found.recorded)}",
        f"  the rules {today}",
    ]
    if record.header.revision != rules.revision:
        then, now = record.header.revision, rules.revision
        faults.append(f"  it was played under revision {then} of the rules, and these are {now}")
    return faults


@click.command("verify")
@click.argument("saves", type=common.SAVE, nargs=-1, required=True, metavar="SAVE...")
def command(saves: tuple[Path, ...]) -> None:
    """Play saves again, and name the first event that differs."""
    failed = False
    for path in saves:
        try:
            faults = _faults(path)
        except BadFileError as error:
            faults = [str(error)]
        if faults:
            common.complain("\n".join(faults))
            failed = True
    sys.exit(int(failed))
