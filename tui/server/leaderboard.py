"""The ways from the lobby into the pages of `tui.server.boards`."""

from contextlib import suppress
from functools import partial
from itertools import islice
from operator import itemgetter
from typing import Any

from content.files import BadFileError
from tui.server.boards import pages
from tui.server.boards.archive import Archive
from tui.server.player_shell import PlayerShell
from tui.toolkit.menu import Item


def show_leaderboard(shell: PlayerShell, rules: str) -> None:
    """Today's board, which leads to all the other pages."""
    pages.open_page(shell, pages.logs(shell).runs, partial(pages.DailyBoards, rules=rules))


def endings_items(shell: PlayerShell, most: int) -> list[Item]:
    """The latest runs and single battles that the player may see, each of which opens its page."""
    found: list[tuple[str, Item]] = []
    for log in pages.logs(shell):
        with suppress(BadFileError):
            archive: Archive[Any] = Archive(log, shell.player)
            latest = archive.log.in_full(islice(archive.shown(reversed(archive.everything)), most))
            found += [(g.ended, pages.ending_row(shell, archive, each, g)) for each, g in latest]
    return [item for _, item in sorted(found, key=itemgetter(0), reverse=True)[:most]]
