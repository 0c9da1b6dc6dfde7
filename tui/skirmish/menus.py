"""What a skirmish rulebook puts on the title menu. Nothing more is imported until it is chosen."""

from collections.abc import Sequence
from functools import partial
from importlib import import_module

from content.files import BadFileError
from engine import rulebooks
from tui.pages.menu import Item, tell
from tui.shell import Shell


def battle_items(rules: str, shell: Shell) -> Sequence[Item]:
    def fight() -> None:
        from tui.battle.opening import start_battle

        start_battle(shell, rulebooks.load(rules))

    def open_page(module: str, page: str) -> None:
        form = import_module(f"tui.{rules}.form").FORM
        make = getattr(import_module(f"tui.skirmish.{module}"), page)
        try:
            shell.open(make(shell, form, shell.library(form.rulebook).content))
        except BadFileError as error:
            tell(shell, "That cannot be opened", str(error))

    return [
        Item("New battle", fight, about=["At once, against the computer, with a ready force."]),
        Item(
            "Set up a battle",
            partial(open_page, "setting_up", "SettingUp"),
            about=["Build a force, and choose whom to fight and where."],
        ),
        Item("Almanac", partial(open_page, "almanac", "Almanac"), about=["Every catalogue."]),
    ]
