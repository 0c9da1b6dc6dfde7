"""Starting, resuming and replaying games: the way from a menu or a command to a game's page.

A `begin_` function and `resume` raise `BadFileError` or `RefusedError`, for a command to report.
A `start_` or `open_` function shows the error in a dialog instead, for a menu.
"""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from attrs import evolve

from content.files import BadFileError
from engine.kernel.campaign import CampaignOptions
from engine.kernel.decisions import RefusedError
from engine.kernel.rulebook import Options, Rulebook
from saves.errors import InUseError, MissingBotError
from saves.games import records
from saves.games.session import Session, fresh_seed, new_battle
from tui.battle.coach import Coach
from tui.battle.page import BattlePage
from tui.menus import registry
from tui.toolkit.menu import Dialog, Item, show_message, showing_errors
from tui.toolkit.shell import Page, Shell
from tui.toolkit.text import Line, line

if TYPE_CHECKING:
    from saves.games.follower import Follower
    from tui.replay.tape import Tape
    from tui.replay.viewer import Viewer

# Campaigns and replays are imported where they are used, so that a battle starts without them.


def begin_battle(shell: Shell, rulebook: Rulebook[Any], options: Options) -> None:
    library, standing = shell.library(rulebook), shell.standing(rulebook)
    resume(shell, new_battle(shell.home, rulebook, library, options, standing))


def start_battle(shell: Shell, rulebook: Rulebook[Any], options: Options | None = None) -> None:
    with showing_errors(shell, "That battle cannot begin"):
        begin_battle(shell, rulebook, options or Options(fresh_seed()))


def begin_campaign(shell: Shell, rulebook: Rulebook[Any], options: CampaignOptions) -> None:
    """Start a campaign with whatever the player has unlocked."""
    from saves.games import campaigns
    from saves.player import hall

    earlier = [entry.fame for entry in hall.load(shell.home, rulebook.id)]
    library, options = shell.library(rulebook), evolve(options, earlier=earlier)
    resume(shell, campaigns.new_campaign(shell.home, rulebook, library, options))


def start_campaign(
    shell: Shell, rulebook: Rulebook[Any], options: CampaignOptions | None = None
) -> None:
    with showing_errors(shell, "That campaign cannot begin"):
        begin_campaign(shell, rulebook, options or CampaignOptions(fresh_seed()))


def resume(shell: Shell, path: Path) -> None:
    try:
        session = shell.seating.session(path, shell.standing)
    except MissingBotError:
        _offer_built_in_bots(shell, path)
    else:
        session.status_of = registry.status_of_game
        (_show_campaign if session.record.is_campaign else _show_battle)(shell, session)


def _offer_built_in_bots(shell: Shell, path: Path) -> None:
    def resume_against(bot: str) -> None:
        shell.seating.against = bot
        open_save(shell, path)
        shell.seating.against = ""

    words = [
        "A save never says where that file is. To go on against it, run:",
        "posse play SAVE --against FILE.py",
    ]
    bots = records.read(path).rulebook.bots()
    items = (Item(f"Go on against the {bot} bot", partial(resume_against, bot)) for bot in bots)
    _offer(shell, "This was played against a bot in a file", words, *items)


def battle_page(
    shell: Shell,
    session: Session,
    notice: str = "",
    reload: Callable[[], None] | None = None,
    tutor: Coach | None = None,
) -> BattlePage:
    """The page for a battle in any rulebook. With a `tutor`, the battle is a lesson."""
    screens = registry.screens(session.record.rulebook.id)
    coach = tutor or screens.coach(shell)
    return BattlePage(
        shell, session, screens.battle(), coach, partial(open_save, shell), notice, reload
    )


def _show_battle(shell: Shell, session: Session, build: Sequence[Line] = ()) -> None:
    """Open the battle page, which closes the session when it is done."""
    notices = shell.troubles()
    if session.set_aside:
        notices.append(f"An unfinished write was moved to {session.set_aside.name}.")
    if session.rewound:
        notices.append("The rules have changed, so the action under way starts again.")
    with ExitStack() as failing, records.blaming(session.path):
        failing.callback(session.close)
        page = battle_page(shell, session, " ".join(notices))
        page.build = build
        failing.callback(shell.close, page)
        shell.open(page)
        failing.pop_all()


def campaign_page(shell: Shell, session: Session, reload: Callable[[], None] | None = None) -> Page:
    """The page that lies under a campaign's own. Only a sandbox has `reload`."""
    from saves.games.campaigns import CampaignSession
    from tui.campaign.controller import CampaignController

    return CampaignController(
        shell,
        CampaignSession(session),
        registry.screens(session.record.rulebook.id).campaign(),
        partial(_show_battle, shell),
        partial(open_save, shell),
        reload,
    )


def _show_campaign(shell: Shell, session: Session) -> None:
    from saves.games import recovery

    with ExitStack() as failing, records.blaming(session.path):
        failing.callback(session.close)
        recovery.check(session)
        controller = campaign_page(shell, session)
        failing.callback(shell.close, controller)
        shell.open(controller)
        failing.pop_all()
    if aside := session.set_aside:
        words = f"The end of the campaign's file was cut short, and is kept as {aside.name}."
        show_message(shell, "An unfinished write", words)


def open_save(shell: Shell, path: Path, *other_ways: Item) -> None:
    """Resume a save, or say why not and offer the ways on from there."""
    try:
        resume(shell, path)
    except InUseError:
        words = ["Another copy of Posse is playing it, and only one can."]
        watch = Item("Watch it live", lambda: open_replay(shell, path, step=-1))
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
        with showing_errors(shell, "The copy could not be continued"):
            resume(shell, recovery.salvage(shell.home, remains))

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


def viewer(shell: Shell, path: Path, step: int = 1) -> "Viewer":
    """A save's replay, at a step, of which -1 is the last. It raises as `resume` does."""
    from tui.replay.viewer import load

    tape, follower = load(path, registry.presenter_of)
    if not (step == -1 or 1 <= step <= tape.steps):
        raise RefusedError(f"{path} has steps 1 to {tape.steps}, and no step {step}.")
    page = viewer_of(shell, path, tape, follower)
    page.bookmarker.is_on = True
    page.go_to(tape.steps if step == -1 else step)
    return page


def viewer_of(shell: Shell, path: Path, tape: "Tape", live: "Follower | None" = None) -> "Viewer":
    from tui.replay.battle import BattleViewer
    from tui.replay.campaign import CampaignViewer

    screens, play = registry.screens(tape.record.rulebook.id), partial(open_save, shell)
    if tape.record.is_campaign:
        return CampaignViewer(shell, path, tape, screens.campaign(), screens.battle(), play, live)
    return BattleViewer(shell, path, tape, screens.battle(), play, live)


def open_replay(shell: Shell, path: Path, step: int = 1) -> None:
    with showing_errors(shell, "That save cannot be replayed"):
        shell.open(viewer(shell, path, step))


def open_review(shell: Shell, path: Path) -> None:
    """The review of a campaign's last battle, over its replay."""
    with showing_errors(shell, "That save cannot be reviewed"):
        shell.open(page := viewer(shell, path, -1))
        page.open_review()
