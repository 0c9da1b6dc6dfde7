"""What the frontier game puts on the title menu."""

from collections.abc import Callable, Sequence
from importlib import import_module

from content.files import BadFileError
from engine.frontier.rulebook import RULEBOOK
from engine.kernel.campaign import CampaignOptions
from tui.battle.opening import fresh_seed, start_battle
from tui.campaign.opening import start_campaign
from tui.pages.menu import Item, tell
from tui.shell import Shell


def title_items(shell: Shell) -> Sequence[Item]:
    def opening(module: str, page: str) -> Callable[[], None]:
        """Each page is imported when it is chosen, so that the title comes up sooner."""

        def open_it() -> None:
            make = getattr(import_module(f"tui.frontier.{module}"), page)
            try:
                shell.open(make(shell, shell.library(RULEBOOK).content))
            except BadFileError as error:
                tell(shell, "That cannot be opened", str(error))

        return open_it

    return [
        Item(
            "New campaign",
            lambda: start_campaign(shell, RULEBOOK, CampaignOptions(fresh_seed())),
            about=["Take a ready Posse down the trail, and win the Homestead or die."],
        ),
        Item(
            "Set up a campaign",
            opening("campaign.setting_out", "SettingOut"),
            about=["Make a Marshal, muster a Posse and choose the trail."],
        ),
        Item(
            "Daily ride",
            lambda: start_campaign(shell, RULEBOOK),
            about=["One short trail a day, the same for all. The first try, unaided, is ranked."],
        ),
        Item(
            "New battle",
            lambda: start_battle(shell, RULEBOOK),
            about=["One battle, at once, with a ready Posse."],
        ),
        Item(
            "Set up a battle",
            opening("quick_battle", "QuickBattle"),
            about=["Choose the job, the ground, the odds and the Posse."],
        ),
        Item(
            "Hall of fame",
            opening("campaign.hall", "Hall"),
            about=["Finished runs, and what they have unlocked."],
        ),
        Item(
            "Almanac",
            opening("almanac", "Almanac"),
            about=["Deputies, Hostiles, gear and country."],
        ),
    ]
