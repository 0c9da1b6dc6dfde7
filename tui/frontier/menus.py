"""What the frontier game puts on the title menu.

The rulebook and each page are imported only when chosen, so that the title comes up sooner.
"""

from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module

from content.files import BadFileError
from engine import rulebooks
from saves.player import tutorial_progress
from tui.toolkit.menu import Item, show_message
from tui.toolkit.shell import Shell
from tui.toolkit.text import Span, line

_RULES = "frontier"


def _ride(shell: Shell, daily: bool) -> None:
    from engine.kernel.campaign import CampaignOptions
    from tui.battle.opening import fresh_seed
    from tui.campaign.opening import start_campaign

    start_campaign(shell, rulebooks.load(_RULES), None if daily else CampaignOptions(fresh_seed()))


def _fight(shell: Shell) -> None:
    from tui.battle.opening import start_battle

    start_battle(shell, rulebooks.load(_RULES))


def _is_new(shell: Shell) -> bool:
    return not (tutorial_progress.known(shell.home, "lessons", _RULES) or shell.home.saves())


def title_items(shell: Shell) -> Sequence[Item]:
    def opening(module: str, page: str) -> Callable[[], None]:
        def open_it() -> None:
            make = getattr(import_module(f"tui.frontier.{module}"), page)
            try:
                shell.open(make(shell, shell.library(rulebooks.load(_RULES)).content))
            except BadFileError as error:
                show_message(shell, "That cannot be opened", str(error))

        return open_it

    return [
        Item(
            "New campaign",
            partial(_ride, shell, daily=False),
            about=["Take a ready Posse down the trail, and win the Homestead or die."],
        ),
        Item(
            line("Tutorial", Span("  ← new? start here" if _is_new(shell) else "", "title")),
            opening("tutorial.lesson_list", "LessonList"),
            about=["Learn the game by playing it, in ten minutes."],
            needs_screen=True,
        ),
        Item(
            "Set up a campaign",
            opening("campaign.setup_page", "CampaignSetupPage"),
            about=["Make a Marshal, muster a Posse and choose the trail."],
        ),
        Item(
            "Daily ride",
            partial(_ride, shell, daily=True),
            about=["One short trail a day, the same for all. The first try, unaided, is ranked."],
        ),
        Item(
            "New battle",
            partial(_fight, shell),
            about=["One battle, at once, with a ready Posse."],
        ),
        Item(
            "Set up a battle",
            opening("setup_page", "BattleSetupPage"),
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
