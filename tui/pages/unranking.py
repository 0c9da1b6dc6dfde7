"""The question that comes before anything that would unrank a daily ride."""

from collections.abc import Callable
from pathlib import Path

from content.files import BadFileError
from saves.errors import InUseError
from saves.games import ranking
from saves.games.session import Session
from saves.home import CAMPAIGN_FILE
from tui.toolkit.menu import Dialog, Item, show_message
from tui.toolkit.shell import Shell
from tui.toolkit.text import line


def ask_first(shell: Shell, save: Path, what: str, act: Callable[[], object]) -> None:
    """Call `act`: at once if the save has no rank to lose, or else once the player gives that up.

    `what` names the act, as the start of a sentence.
    """
    if not _has_rank(shell, save):
        act()
        return

    def agree() -> None:
        try:
            if campaign := _open_campaign(shell, save):
                campaign.unrank()
            else:
                ranking.unrank(save)
        except InUseError:
            show_message(shell, "The ride is still ranked", "It is open in another copy of Posse.")
        except BadFileError as error:
            show_message(shell, "That could not be saved", str(error))
        else:
            act()

    about = [line(f"{what} makes this daily ride unranked, for good."), ()]
    items = [Item("No, keep it ranked", lambda: None), Item("Yes, unrank it", agree)]
    question = Dialog(shell, "Unrank this ride?", items, about)
    question.questions_put = 1
    shell.open(question)


def _open_campaign(shell: Shell, save: Path) -> Session | None:
    sessions = (page.session for page in shell.pages if page.session)
    return next((each for each in sessions if each.path == save.with_name(CAMPAIGN_FILE)), None)


def _has_rank(shell: Shell, save: Path) -> bool:
    # An open campaign can usually say no, which spares each tip the reading of its files.
    if (campaign := _open_campaign(shell, save)) and campaign.record.is_campaign:
        rules = campaign.record.rulebook.campaign()
        if campaign.unranked or not rules.is_ranked(campaign.game.state):
            return False
    return ranking.can_be_ranked(save)
