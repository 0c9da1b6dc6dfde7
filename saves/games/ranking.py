"""Whether a save belongs to a run that has a rank to lose."""

from contextlib import closing
from pathlib import Path

from content.files import BadFileError
from saves.games import campaigns, records
from saves.games.session import Session
from saves.home import CAMPAIGN_FILE


def is_ranked(path: Path) -> bool:
    """Whether a save is a ranked run that is under way, or a battle of one.

    It goes by the files, so it can be asked of an open session's path. Raises `BadFileError`.
    """
    if not (file := path.with_name(CAMPAIGN_FILE)).is_file():
        return False
    campaign = records.read(file)
    if not campaign.is_campaign or campaign.unranked:
        return False
    rules, state = campaign.rulebook.campaign(), campaign.final_state()
    if not rules.is_ranked(state) or rules.winners(state) is not None:
        return False
    if (number := rules.battle_due(state)) and campaigns.battle_file(file, number).is_file():
        battle = records.read(campaigns.battle_file(file, number))
        return not (battle.unranked or campaigns.was_aided(battle))
    return True


def can_be_ranked(path: Path) -> bool:
    """As `is_ranked`, but False for a damaged run, which can go on only unranked."""
    try:
        return is_ranked(path)
    except BadFileError:
        return False


def unrank(path: Path) -> None:
    """Unrank the run that a save belongs to. Raises `BadFileError`, as when that run is open."""
    with closing(Session(path.with_name(CAMPAIGN_FILE))) as session:
        session.unrank()
