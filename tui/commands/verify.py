"""`posse verify`: whether a save's answers and dice give its events under today's rules."""

import sys
from pathlib import Path

import click

from saves.games.verify import Verdict, verify
from tui.toolkit import command_line, progress_bar


def _announce(verdict: Verdict) -> None:
    path, faults, record, unsealed = verdict
    if unsealed:
        command_line.complain(f"{path}: the last {unsealed} bytes are not sealed, and are left out")
    if faults or record is None:
        command_line.complain("\n".join(faults))
        return
    command_line.say(f"{path}: all {len(record.events())} events agree with the rules")
    if inherited := record.header.inherited_dice:
        command_line.say(
            f"  its first {inherited} dice came from another battle, and cannot be checked"
        )


@click.command("verify")
@click.argument("saves", type=command_line.SAVE, nargs=-1, required=True, metavar="SAVE...")
def command(saves: tuple[Path, ...]) -> None:
    """Play saves again, and name the first event that differs."""
    failed = False
    for path in progress_bar.counting("Verifying", saves, len(saves)):
        for verdict in verify(path):
            _announce(verdict)
            failed |= bool(verdict.faults)
    sys.exit(int(failed))
