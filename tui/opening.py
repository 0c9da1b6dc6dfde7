"""Getting from a save of either kind to the page that plays it."""

from pathlib import Path

from content.files import BadFileError
from saves.session import Session
from tui.battle import opening
from tui.pages.menu import tell
from tui.shell import Shell


def resume(shell: Shell, path: Path) -> None:
    """Raises `BadFileError`."""
    session = Session(path, opening.standing_of(shell))
    if session.record.is_campaign:
        from tui.campaign.journey import Journey

        Journey.begin(shell, session)
    else:
        opening.show(shell, session)


def open_save(shell: Shell, path: Path) -> None:
    """As `resume`, for a menu: trouble is shown, not raised."""
    try:
        resume(shell, path)
    except BadFileError as error:
        tell(shell, "That save cannot be opened", str(error))
