"""Getting from a save to its replay."""

from pathlib import Path

from content.files import BadFileError
from engine.kernel.decisions import RefusedError
from saves.games import records
from saves.games.follower import Follower
from tui.menus import registry
from tui.replay.battle import BattleViewer
from tui.replay.tape import Tape
from tui.replay.viewer import Viewer
from tui.toolkit.menu import show_message
from tui.toolkit.shell import Shell


def viewer(shell: Shell, path: Path, step: int = 1, follow: bool = True) -> Viewer:
    """Raises `BadFileError`, or `RefusedError` if there is no such step. -1 is the last."""
    follower = Follower(path)
    record = follower.record
    with records.blaming(path):
        tape = Tape(record, registry.teller(record), record.public_events())
    if not (step == -1 or 1 <= step <= tape.steps):
        raise RefusedError(f"{path} has steps 1 to {tape.steps}, and no step {step}.")
    live = follower if follow and record.rules.winners(tape.state_at(tape.end)) is None else None
    if record.is_campaign:
        from tui.replay.campaign import CampaignViewer

        page: Viewer = CampaignViewer(shell, path, tape, live)
    else:
        page = BattleViewer(shell, path, tape, live)
    page.go_to(tape.steps if step == -1 else step)
    return page


def open_replay(shell: Shell, path: Path, step: int = 1) -> None:
    """For a menu: trouble is shown, not raised."""
    try:
        shell.open(viewer(shell, path, step))
    except BadFileError as error:
        show_message(shell, "That save cannot be replayed", str(error))
