"""Getting from a wish for a new campaign to its first page."""

from typing import Any

from attrs import evolve

from content.files import BadFileError
from engine.kernel.campaign import CampaignOptions
from engine.kernel.decisions import RefusedError
from engine.kernel.rulebook import Rulebook
from saves import campaigns, hall, records, stockpile
from saves.home import CAMPAIGN_FILE
from tui.campaign.journey import today
from tui.opening import resume
from tui.pages.menu import tell
from tui.shell import Shell


def begin(shell: Shell, rulebook: Rulebook[Any], options: CampaignOptions) -> None:
    """Start one, with whatever the player has unlocked. Raises `BadFileError` or `RefusedError`."""
    earlier = [plaque.fame for plaque in hall.load(shell.home, rulebook.id)]
    library, options = shell.library(rulebook), evolve(options, earlier=earlier)
    resume(shell, campaigns.new_campaign(shell.home, rulebook, library, options))


def begin_daily(shell: Shell, rulebook: Rulebook[Any]) -> None:
    """Go on with the day's first attempt if that is under way, and otherwise start one."""
    day = today()
    options = CampaignOptions(int(day.replace("-", "")), daily=day)
    first = campaigns.folder_for(shell.home, rulebook, options) / CAMPAIGN_FILE
    finished = any(plaque.fame.daily == day for plaque in hall.load(shell.home, rulebook.id))
    if first.exists():
        record = records.read(first)
        if record.rules.winners(record.final_state()) is None:
            resume(shell, first)
            return
    options = evolve(options, practice=finished or first.exists())
    resume(
        shell,
        campaigns.new_campaign(
            shell.home, rulebook, stockpile.built_in(shell.home, rulebook), options
        ),
    )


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
