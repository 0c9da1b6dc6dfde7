"""The ways from the lobby into the pages of `tui.server.boards`."""

from functools import partial
from itertools import islice

from content.files import BadFileError
from tui.server.boards import pages
from tui.server.player_shell import PlayerShell
from tui.toolkit.menu import Item


def show_leaderboard(shell: PlayerShell, rules: str) -> None:
    """Today's board, which leads to all the other pages."""
    pages.open_page(shell, partial(pages.DailyBoards, rules=rules))


def endings_items(shell: PlayerShell, most: int) -> list[Item]:
    """The latest endings that the player may see, each of which opens its run."""
    try:
        archive = pages.archive_of(shell)
        latest = islice(archive.shown(reversed(archive.everything)), most)
        return pages.ending_rows(shell, archive, latest)
    except BadFileError:
        return []
