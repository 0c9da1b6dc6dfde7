"""What a skirmish rulebook puts on the title menu. Nothing more is imported until it is chosen."""

from collections.abc import Sequence
from functools import partial
from importlib import import_module

from content.files import BadFileError
from engine import rulebooks
from tui.toolkit.menu import Item, show_message
from tui.toolkit.shell import Shell


def _open_page(rules: str, shell: Shell, module: str, page: str) -> None:
    form = import_module(f"tui.{rules}.form").FORM
    make = getattr(import_module(f"tui.skirmish.{module}"), page)
    try:
        shell.open(make(shell, form, shell.library(form.rulebook).content))
    except BadFileError as error:
        show_message(shell, "That cannot be opened", str(error))


def battle_items(rules: str, shell: Shell) -> Sequence[Item]:
    def fight() -> None:
        from tui.battle.opening import start_battle

        start_battle(shell, rulebooks.load(rules))

    open_page = partial(_open_page, rules, shell)
    return [
        Item("New battle", fight, about=["At once, against the computer, with a ready force."]),
        Item(
            "Set up a battle",
            partial(open_page, "setup_page", "BattleSetupPage"),
            about=["Build a force, and choose whom to fight and where."],
        ),
        Item("Almanac", partial(open_page, "almanac", "Almanac"), about=["Every catalogue."]),
    ]


def campaign_items(rules: str, shell: Shell) -> Sequence[Item]:
    """For a rulebook that has a campaign as well."""

    def set_out() -> None:
        from engine.kernel.campaign import CampaignOptions
        from tui.battle.opening import fresh_seed
        from tui.campaign.opening import start_campaign

        start_campaign(shell, rulebooks.load(rules), CampaignOptions(fresh_seed()))

    open_page = partial(_open_page, rules, shell)
    *battles, almanac = battle_items(rules, shell)
    return [
        *battles,
        Item(
            "New campaign", set_out, about=["A run of games against one rival, with a ready force."]
        ),
        Item(
            "Set up a campaign",
            partial(open_page, "campaign.setup_page", "CampaignSetupPage"),
            about=["Build a force, and choose its rivals and how long it lasts."],
        ),
        Item("Hall of fame", partial(open_page, "campaign.hall", "Hall"), about=["Finished runs."]),
        almanac,
    ]
