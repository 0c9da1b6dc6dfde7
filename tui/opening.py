"""Getting from a save of either kind to the page that plays it."""

from pathlib import Path
from typing import TYPE_CHECKING

from content.files import BadFileError
from saves.faults import DamagedError, InUseError
from tui import presenters
from tui.pages.menu import Item, Pick, tell
from tui.shell import Shell
from tui.text import line

if TYPE_CHECKING:
    from saves.records import Record
    from saves.session import Session


def status_of(record: "Record") -> str:
    return presenters.teller(record).status(record.final_state())


def status_of_game(session: "Session") -> str:
    return presenters.teller(session.record).status(session.game.state)


def resume(shell: Shell, path: Path) -> None:
    """Raises `BadFileError`."""
    from tui.battle import opening

    session = shell.seating.session(path, opening.standing_of(shell))
    if session.record.is_campaign:
        from tui.campaign.journey import Journey

        _look_over_battle(session)
        Journey.begin(shell, session)
    else:
        opening.show(shell, session)


def _look_over_battle(campaign: "Session") -> None:
    """Damage to the battle under way is raised here, where a way around it can be offered."""
    from saves import campaigns, records

    number = campaign.record.rulebook.campaign().battle_due(campaign.game.state)
    if number and (battle := campaigns.battle_file(campaign.path, number)).is_file():
        try:
            records.read(battle)
        except BadFileError:
            campaign.close()
            raise


def open_save(shell: Shell, path: Path) -> None:
    """As `resume`, for a menu: trouble is shown, not raised."""
    try:
        resume(shell, path)
    except InUseError:
        words = ["Another copy of Posse is playing it, and only one can."]
        watch = Item("Watch it live", lambda: replay(shell, path, step=-1))
        _offer(shell, "That save is open elsewhere", words, watch)
    except DamagedError as error:
        words = [
            f"{error.path.name}, line {error.line}: {error.cause}",
            "What came before that is sound. The damaged file is kept as it is.",
        ]
        copy = Item("Continue a copy from before the damage", lambda: _salvage(shell, path))
        _offer(shell, "That save is damaged", words, copy)
    except BadFileError as error:
        tell(shell, "That save cannot be opened", str(error))


def _offer(shell: Shell, title: str, words: list[str], way_out: Item) -> None:
    items = [way_out, Item("Leave it", lambda: None)]
    shell.open(Pick(shell, title, items, [*map(line, words), ()]))


def _salvage(shell: Shell, path: Path) -> None:
    from saves import shelf

    try:
        resume(shell, shelf.salvage(shell.home, path))
    except BadFileError as error:
        tell(shell, "The copy could not be continued", str(error))


def replay(shell: Shell, path: Path, step: int = 1) -> None:
    """The viewer is imported only now, so that the title comes up sooner. Step -1 is the last."""
    from tui.replay.opening import open_replay

    open_replay(shell, path, step)
