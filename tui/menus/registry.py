"""Finding a rulebook's screens. Like the rulebook, they are imported only when needed."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from engine import rulebooks
from tui.menus.screens import Screens

if TYPE_CHECKING:
    from saves.games.records import Record
    from saves.games.session import Session
    from tui.presenting.game import GamePresenter


def screens(rules: str) -> Screens:
    rulebooks.check(rules)
    found: Screens = import_module(f"tui.{rules}.screens").SCREENS
    return found


def presenter_of(record: "Record") -> "GamePresenter[Any]":
    """The presenter of a saved game, whether it is a battle or a campaign."""
    own = screens(record.rulebook.id)
    return own.campaign() if record.is_campaign else own.battle()


def status_of(record: "Record") -> str:
    return presenter_of(record).status(record.final_state())


def status_of_game(session: "Session") -> str:
    return presenter_of(session.record).status(session.game.state)
