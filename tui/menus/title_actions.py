"""What a rulebook's items on the title menu do. Nothing more is imported until one is chosen."""

from collections.abc import Callable
from typing import Any

from engine import rulebooks
from tui.toolkit.menu import showing_errors
from tui.toolkit.shell import Page, Shell


def new_battle(shell: Shell, rules: str) -> None:
    from tui.menus.launch import start_battle

    start_battle(shell, rulebooks.load(rules))


def new_campaign(shell: Shell, rules: str) -> None:
    from tui.menus.launch import start_campaign

    start_campaign(shell, rulebooks.load(rules))


def daily_ride(shell: Shell, rules: str) -> None:
    from tui.menus.daily_ride import start_daily

    start_daily(shell, rulebooks.load(rules))


def open_page(shell: Shell, rules: str, make: Callable[[Shell, Any], Page]) -> None:
    """Open a page that is made from the rulebook's content."""
    with showing_errors(shell, "That cannot be opened"):
        shell.open(make(shell, shell.library(rulebooks.load(rules)).content))
