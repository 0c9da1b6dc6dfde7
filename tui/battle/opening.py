"""Getting from a save, or a wish for a new battle, to the battle page."""

import secrets
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from content.files import BadFileError
from engine.kernel.decisions import RefusedError
from engine.kernel.game import Standing
from engine.kernel.rulebook import Options, Rulebook
from engine.kernel.standing import standing_answer
from saves.games import records
from saves.games.session import Session, new_battle
from tui.battle.page import BattlePage
from tui.menus import registry
from tui.toolkit.menu import show_message
from tui.toolkit.shell import Shell

_SEEDS = 1_000_000


def fresh_seed() -> int:
    return secrets.randbelow(_SEEDS)


def standing_of(shell: Shell) -> Callable[[Rulebook[Any]], Standing]:
    """The orders are read at each question, so a change takes effect at once."""
    return lambda rulebook: (
        lambda decision: standing_answer(shell.settings.orders_for(rulebook), decision)
    )


def resume(shell: Shell, path: Path) -> None:
    """Raises `BadFileError`."""
    show(shell, shell.seating.session(path, standing_of(shell)))


def show(shell: Shell, session: Session) -> None:
    """Open the battle page, which closes the session when it is done."""
    notices = shell.troubles()
    if session.set_aside:
        notices.append(f"An unfinished write was moved to {session.set_aside.name}.")
    if session.rewound:
        notices.append("The rules have changed, so the action under way starts again.")
    presenter = registry.load(session.record.rulebook.id)
    with ExitStack() as failing:
        failing.callback(session.close)
        with records.blaming(session.path):
            page = BattlePage(shell, session, presenter, " ".join(notices))
            failing.callback(shell.close, page)
            shell.open(page)
        failing.pop_all()


def begin(shell: Shell, rulebook: Rulebook[Any], options: Options) -> None:
    """Raises `BadFileError` or `RefusedError`."""
    library, standing = shell.library(rulebook), standing_of(shell)(rulebook)
    resume(shell, new_battle(shell.home, rulebook, library, options, standing))


def start_battle(shell: Shell, rulebook: Rulebook[Any], options: Options | None = None) -> None:
    """As `begin`, for a menu: trouble is shown, not raised."""
    try:
        begin(shell, rulebook, options or Options(fresh_seed()))
    except (BadFileError, RefusedError) as error:
        show_message(shell, "That battle cannot begin", str(error))
