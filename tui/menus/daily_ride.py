"""Starting the daily ride, or going on with it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from engine.kernel.rulebook import Rulebook
from saves.games.dailies import Daily
from tui.campaign.controller import today
from tui.menus.launch import open_save, resume
from tui.pages import unranking
from tui.toolkit.menu import Dialog, Item, showing_errors
from tui.toolkit.shell import Shell
from tui.toolkit.text import line


def begin_daily(shell: Shell, rulebook: Rulebook[Any]) -> None:
    """Ride today's daily, or finish one that midnight interrupted."""
    daily = Daily(shell.home, rulebook, today())
    previous = daily.previous()
    if not (previous and (unfinished := previous.under_way())):
        _ride(shell, daily)
        return
    items = [
        Item(f"Go on with the ride of {previous.day}", partial(open_save, shell, unfinished)),
        Item(f"Ride today's, {daily.day}", _shown(shell, partial(_ride, shell, daily))),
    ]
    about = [line("A ride counts for the day that it began."), ()]
    shell.open(Dialog(shell, "Daily ride", items, about, start=int(bool(daily.under_way()))))


def _ride(shell: Shell, daily: Daily) -> None:
    """Go on with the day's attempt if one is under way, and otherwise start one."""
    if path := daily.under_way():
        practice = _shown(shell, partial(_start_attempt, shell, daily))
        open_save(shell, path, Item("Start a practice ride", practice))
    else:
        _start_attempt(shell, daily)


def _start_attempt(shell: Shell, daily: Daily) -> None:
    def start() -> None:
        if daily.day == today():
            resume(shell, daily.begin())
        else:
            # Midnight has passed with a question open, and that day's rides are now on show.
            _ride(shell, Daily(shell.home, daily.rulebook, today()))

    shell.home.need_room()
    if first := daily.ranked_attempt():
        where = "in the trash" if first.is_relative_to(shell.home.trash.data) else "not over"
        what = f"Your first attempt is {where}. Starting another"
        unranking.ask_first(shell, first, what, _shown(shell, start))
    else:
        start()


def start_daily(shell: Shell, rulebook: Rulebook[Any]) -> None:
    _shown(shell, partial(begin_daily, shell, rulebook))()


def _shown(shell: Shell, start: Callable[[], None]) -> Callable[[], None]:
    return showing_errors(shell, "That campaign cannot begin")(start)
