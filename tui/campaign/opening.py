"""Getting from a wish for a new campaign to its first page."""

from pathlib import Path
from typing import Any

from attrs import evolve

from content.files import BadFileError
from engine.kernel.campaign import CampaignOptions
from engine.kernel.decisions import RefusedError
from engine.kernel.rulebook import Rulebook
from saves import campaigns, hall, records, stockpile
from saves.home import CAMPAIGN_FILE
from tui.campaign.journey import today
from tui.opening import open_save, resume
from tui.pages.menu import Item, tell
from tui.shell import Shell


def begin(shell: Shell, rulebook: Rulebook[Any], options: CampaignOptions) -> None:
    """Start one, with whatever the player has unlocked. Raises `BadFileError` or `RefusedError`."""
    if options.daily:
        library = stockpile.built_in(shell.home, rulebook)
    else:
        earlier = [plaque.fame for plaque in hall.load(shell.home, rulebook.id)]
        library, options = shell.library(rulebook), evolve(options, earlier=earlier)
    resume(shell, campaigns.new_campaign(shell.home, rulebook, library, options))


def begin_daily(shell: Shell, rulebook: Rulebook[Any]) -> None:
    """Go on with the day's first attempt if that is under way, and otherwise start one."""
    day = today()
    options = CampaignOptions(int(day.replace("-", "")), daily=day)
    first = campaigns.folder_for(shell.home, rulebook, options) / CAMPAIGN_FILE
    finished = any(plaque.fame.daily == day for plaque in hall.load(shell.home, rulebook.id))
    options = evolve(options, practice=finished or first.parent.exists())
    if first.exists() and not _is_over(first):
        practice = Item("Start a practice ride", lambda: start_campaign(shell, rulebook, options))
        open_save(shell, first, practice)
    else:
        begin(shell, rulebook, options)


def _is_over(campaign: Path) -> bool:
    try:
        record = records.read(campaign)
    except BadFileError:
        return False
    return record.rules.winners(record.final_state()) is not None


def start_campaign(
    shell: Shell, rulebook: Rulebook[Any], options: CampaignOptions | None = None
) -> None:
    """For a menu: trouble is shown, not raised. With no options, it is the daily."""
    try:
        if options:
            begin(shell, rulebook, options)
        else:
            begin_daily(shell, rulebook)
    except (BadFileError, RefusedError) as error:
        tell(shell, "That campaign cannot begin", str(error))
