"""How each rulebook is shown. Like the rulebook, its presenter is imported only when needed."""

from importlib import import_module
from typing import Any

from saves.records import Record
from tui.battle.presenter import Presenter
from tui.teller import Teller


def load(rulebook: str) -> Presenter[Any]:
    presenter: Presenter[Any] = import_module(f"tui.{rulebook}.presenter").PRESENTER
    return presenter


def teller(record: Record) -> Teller[Any]:
    """What can put a saved game of either kind into words."""
    presenter = load(record.rulebook.id)
    return presenter.campaign() if record.is_campaign else presenter
