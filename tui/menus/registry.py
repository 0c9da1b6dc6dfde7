"""How each rulebook is shown. Like the rulebook, its presenter is imported only when needed."""

from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any

from tui.toolkit.menu import Item
from tui.toolkit.shell import Shell

if TYPE_CHECKING:
    from saves.games.records import Record
    from tui.presenting.battle import Presenter
    from tui.presenting.game import GamePresenter


def load(rulebook: str) -> "Presenter[Any]":
    module = "presenter" if rulebook == "frontier" else "view"
    presenter: Presenter[Any] = import_module(f"tui.{rulebook}.{module}").PRESENTER
    return presenter


def teller(record: "Record") -> "GamePresenter[Any]":
    """What can put a saved game of either kind into words."""
    presenter = load(record.rulebook.id)
    return presenter.campaign() if record.is_campaign else presenter


def title_items(rulebook: str, shell: Shell) -> Sequence[Item]:
    """The title menu's ways to start a game, and whatever else the rulebook offers there."""
    items: Sequence[Item] = import_module(f"tui.{rulebook}.menus").title_items(shell)
    return items
