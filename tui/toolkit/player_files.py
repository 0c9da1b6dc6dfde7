"""Reading a player's own files as the game starts. No fault in them stops it."""

from saves.home import Home
from saves.player import settings, tutorial_progress
from saves.player.settings import Settings
from tui.toolkit.menu import show_message
from tui.toolkit.shell import Shell


def read(home: Home) -> tuple[Settings, list[str]]:
    """The settings, and a notice for each file that had to be set aside."""
    chosen, notice = settings.recover(home.settings)
    return chosen, [each for each in (notice, tutorial_progress.recover(home)) if each]


def announce(shell: Shell) -> None:
    """Show the notices over whichever page the game has opened at."""
    if shell.notices:
        show_message(shell, "A file could not be read", "\n".join(shell.notices))
