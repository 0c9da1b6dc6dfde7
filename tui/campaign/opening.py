"""Getting from a wish for a new campaign to its first page."""

from collections.abc import Callable
from functools import partial
from typing import Any

from attrs import evolve

from content.files import BadFileError
from engine.kernel.campaign import CampaignOptions
from engine.kernel.decisions import RefusedError
from engine.kernel.rulebook import Rulebook
from saves.games import campaigns
from saves.games.dailies import Daily
from saves.player import hall
from tui.campaign.controller import today
from tui.menus.launch import open_save, resume
from tui.pages import unranking
from tui.toolkit.menu import Dialog, Item, show_message
from tui.toolkit.shell import Shell
from tui.toolkit.text import line


def begin(shell: Shell, rulebook: Rulebook[Any], options: CampaignOptions) -> None:
    """Start one, with whatever the player has unlocked. Raises `BadFileError` or `RefusedError`."""
    earlier = [entry.fame for entry in hall.load(shell.home, rulebook.id)]
    library, options = shell.library(rulebook), evolve(options, earlier=earlier)
    resume(shell, campaigns.new_campaign(shell.home, rulebook, library, options))


def begin_daily(shell: Shell, rulebook: Rulebook[Any]) -> None:
    """Ride today's daily, or finish one that midnight interrupted. Raises as `begin` does."""
    daily = Daily(shell.home, rulebook, today())
    previous = daily.previous()
    if not (previous and (unfinished := previous.under_way())):
        _ride(shell, daily)
        return
    items = [
        Item(f"Go on with the ride of {previous.day}", partial(open_save, shell, unfinished)),
        Item(f"Ride today's, {daily.day}", _telling(shell, partial(_ride, shell, daily))),
    ]
    about = [line("A ride counts for the day that it began."), ()]
    shell.open(Dialog(shell, "Daily ride", items, about, start=int(bool(daily.under_way()))))


def _ride(shell: Shell, daily: Daily) -> None:
    """Go on with the day's attempt if one is under way, and otherwise start one."""
    if path := daily.under_way():
        practice = _telling(shell, partial(_start_attempt, shell, daily))
        open_save(shell, path, Item("Start a practice ride", practice))
    else:
        _start_attempt(shell, daily)


def _start_attempt(shell: Shell, daily: Daily) -> None:
    def start() -> None:
        resume(shell, daily.begin())

    shell.home.need_room()
    if first := daily.ranked_attempt():
        where = "in the trash" if first.is_relative_to(shell.home.trash.data) else "not over"
        what = f"Your first attempt is {where}. Starting another"
        unranking.ask_first(shell, first, what, _telling(shell, start))
    else:
        start()


def start_campaign(
    shell: Shell, rulebook: Rulebook[Any], options: CampaignOptions | None = None
) -> None:
    """For a menu: trouble is shown, not raised. With no options, it is the daily."""
    start = partial(begin, options=options) if options else begin_daily
    _telling(shell, partial(start, shell, rulebook))()


def _telling(shell: Shell, start: Callable[[], None]) -> Callable[[], None]:
    """The same start, with its trouble shown and not raised."""

    def attempt() -> None:
        try:
            start()
        except (BadFileError, RefusedError) as error:
            show_message(shell, "That campaign cannot begin", str(error))

    return attempt
