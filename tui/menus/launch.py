"""Getting from a save of either kind to the page that plays it."""

from pathlib import Path
from typing import TYPE_CHECKING

from content.files import BadFileError
from saves.errors import InUseError
from tui.menus import registry
from tui.toolkit.menu import Dialog, Item, show_message
from tui.toolkit.shell import Shell
from tui.toolkit.text import line

if TYPE_CHECKING:
    from saves.games.records import Record
    from saves.games.session import Session


def status_of(record: "Record") -> str:
    return registry.teller(record).status(record.final_state())


def status_of_game(session: "Session") -> str:
    return registry.teller(session.record).status(session.game.state)


def resume(shell: Shell, path: Path) -> None:
    """Raises `BadFileError`."""
    from tui.battle import opening

    session = shell.seating.session(path, opening.standing_of(shell))
    if session.record.is_campaign:
        from saves.games import recovery
        from tui.campaign.controller import CampaignController

        try:
            recovery.check(session)
        except BadFileError:
            session.close()
            raise
        CampaignController.begin(shell, session)
        if aside := session.set_aside:
            words = f"The end of the campaign's file was cut short, and is kept as {aside.name}."
            show_message(shell, "An unfinished write", words)
    else:
        opening.show(shell, session)


def open_save(shell: Shell, path: Path, *other_ways: Item) -> None:
    """As `resume`, for a menu: trouble is shown, not raised, with any ways on from it."""
    try:
        resume(shell, path)
    except InUseError:
        words = ["Another copy of Posse is playing it, and only one can."]
        watch = Item("Watch it live", lambda: replay(shell, path, step=-1))
        _offer(shell, "That save is open elsewhere", words, watch)
    except BadFileError as error:
        if not offer_salvage(shell, path, *other_ways):
            _offer(shell, "That save cannot be opened", str(error).splitlines()[:6], *other_ways)


def offer_salvage(shell: Shell, path: Path, *other_ways: Item) -> bool:
    """Say what a save has lost, and offer a copy of the rest. False if a copy would not help."""
    from saves.games import recovery

    try:
        remains = recovery.examine(path)
    except BadFileError:
        return False
    if not remains.findings:
        return False

    def salvage() -> None:
        try:
            resume(shell, recovery.salvage(shell.home, remains))
        except BadFileError as error:
            show_message(shell, "The copy could not be continued", str(error))

    words = [*remains.findings, "The original is kept."]
    copy = Item("Continue a copy of all that is sound", salvage)
    if remains.is_ranked:
        words.append("This ride is ranked, and a copy of it will not be.")
        copy = Item("Continue an unranked copy", salvage)
    _offer(shell, "That save is damaged", words, copy, *other_ways)
    return True


def _offer(shell: Shell, title: str, words: list[str], *ways_on: Item) -> None:
    items = [*ways_on, Item("Leave it", lambda: None)]
    shell.open(Dialog(shell, title, items, [*map(line, words), ()]))


def replay(shell: Shell, path: Path, step: int = 1) -> None:
    """The viewer is imported only now, so that the title comes up sooner. Step -1 is the last."""
    from tui.replay.opening import open_replay

    open_replay(shell, path, step)
