"""What a player is told, and offered, when a step cannot be saved."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from saves.games.session import Session
from tui.toolkit.menu import Item
from tui.toolkit.shell import Shell
from tui.toolkit.text import Line, line

_OUTDATED = (
    "Another program, such as a sync tool, has changed this save since it was opened.",
    "The file is left as it is, and your last order was not saved.",
)


def explanation(session: Session, trouble: str) -> list[Line]:
    words = _OUTDATED if session.outdated else (trouble, "All that you have seen so far is saved.")
    return [*map(line, words), ()]


def way_on(
    shell: Shell, session: Session, retry: Callable[[], object], open_save: Callable[[Path], None]
) -> Item:
    if session.outdated:
        return Item("Open the save as it is now", partial(_reopen, shell, session, open_save))
    return Item("Try again", retry)


def _reopen(shell: Shell, session: Session, open_save: Callable[[Path], None]) -> None:
    """A campaign's battle is reopened through its campaign, which may have moved on as well."""
    for page in shell.pages:
        held = page.session
        if held and (
            held is session or (held.record.is_campaign and held.path.parent == session.path.parent)
        ):
            shell.close(page)
            open_save(held.path)
            return
