"""How each rulebook is shown. Like the rulebook, its presenter is imported only when needed."""

from importlib import import_module
from typing import Any

from tui.battle.presenter import Presenter


def load(rulebook: str) -> Presenter[Any]:
    presenter: Presenter[Any] = import_module(f"tui.{rulebook}.presenter").PRESENTER
    return presenter
