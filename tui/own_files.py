"""Reading a player's own files as the game starts. No fault in them stops it."""

from saves import learning, settings
from saves.home import Home
from saves.settings import Settings
from tui.pages.menu import tell
from tui.shell import Shell


def read(home: Home) -> tuple[Settings, list[str]]:
    """The settings, and a notice for each file that had to be set aside."""
    chosen, notice = settings.recover(home.settings)
    return chosen, [each for each in (notice, learning.recover(home)) if each]


def announce(shell: Shell) -> None:
    """Show the notices over whichever page the game has opened at."""
    if shell.notices:
        tell(shell, "A file could not be read", "\n".join(shell.notices))
