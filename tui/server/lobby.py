"""What a server adds to the title menu: playing together, watching, and the leaderboard."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from content.files import BadFileError
from engine import rulebooks
from engine.kernel.campaign import CampaignOptions
from engine.kernel.rulebook import Options, Rulebook
from saves.games.session import fresh_seed
from saves.home import CAMPAIGN_FILE, last_played
from saves.mods import installed
from saves.server.seat_plans import SeatPlan
from tui.menus.launch import offer_salvage, open_save, resume, start_battle, start_campaign
from tui.menus.title import Title
from tui.server.account import Account
from tui.server.leaderboard import show_leaderboard
from tui.server.live_games import LiveGames
from tui.server.messages import Errand
from tui.server.player_shell import ANYONE
from tui.server.remote_shell import RemoteShell
from tui.server.spectating import watch
from tui.toolkit import player_files, text
from tui.toolkit.menu import Dialog, Item, show_message
from tui.toolkit.text_input import TextInput

TOO_MANY_GUESSES = "Too many codes are being tried. Wait a moment."
_PLAYERS = 2
_ROWS_BEFORE_THE_SAVES = 10


def open_lobby(shell: RemoteShell, errand: Errand | None = None) -> None:
    """Open the server's title menu, and then the game that the player came for or was in."""
    rulebook = rulebooks.load(rulebooks.DEFAULT)
    shell.reload(rulebook)
    shell.open(_Lobby(shell, rulebook))
    playing = shell.profile.playing
    if errand and errand.purpose == "watch":
        _open_live_games(shell)
        watch(shell, errand.path)
    elif errand and errand.code:
        _sit_down(shell, errand.path, errand.code)
    elif errand:
        open_save(shell, errand.path)
    elif playing and Path(playing) in shell.seating.saves(shell.home):
        open_save(shell, Path(playing))
    player_files.announce(shell)


def _open_live_games(shell: RemoteShell) -> None:
    def join(path: Path) -> None:
        shell.close(page)
        _sit_down(shell, path, ANYONE)

    shell.open(page := LiveGames(shell, join))


class _Lobby(Title):
    """The title's last rows go under More, so that all the rest are in view on a small screen."""

    def __init__(self, shell: RemoteShell, rulebook: Rulebook[Any]) -> None:
        super().__init__(shell, rulebook.id)
        self._remote_shell = shell
        self._has_packs = bool(installed.installed(shell.home))

    def extra_items(self) -> Sequence[Item]:
        return _items(self._remote_shell, rulebooks.load(self.rules))

    def menu_items(self) -> Sequence[Item]:
        shell, items = self._remote_shell, super().menu_items()
        labels = [item.label for item in items]
        saved, first = labels.index("Other rulebooks"), labels.index("Mods")
        # Whether or not there is a game to continue, the same rows stay in view.
        kept = min(saved, _ROWS_BEFORE_THE_SAVES + ("Continue" in labels))
        account = Item(
            "Name and keys",
            lambda: shell.open(Account(shell)),
            about=["Your name, who may watch, and linking another key."],
        )
        rest = [account, *items[kept:saved], *items[first + (not self._has_packs) :]]
        about = ["Your name and keys, spectators, settings and the rest."]
        more = Item("More", lambda: shell.open(Dialog(shell, "More", rest)), about=about)
        return [*items[:kept], *items[saved:first], more]


def _items(shell: RemoteShell, rulebook: Rulebook[Any]) -> Sequence[Item]:
    board = Item(
        "Leaderboard",
        partial(show_leaderboard, shell, rulebook.id),
        about=["Daily and all-time boards, finished games to replay, and your page."],
    )
    return [
        Item(
            "Play together",
            partial(_play_together, shell, rulebook),
            about=["Start a game for two, join one by its code, or go back to one."],
        ),
        Item(
            "Watch or join",
            partial(_open_live_games, shell),
            about=["The lobby: who is playing, open seats and recent endings."],
        ),
        *([board] if rulebook.id == rulebooks.DEFAULT else []),
    ]


def _shared(shell: RemoteShell) -> list[SeatPlan]:
    return [plan for plan in shell.seats.seat_plans() if shell.player in plan.players]


def _play_together(shell: RemoteShell, rulebook: Rulebook[Any]) -> None:
    def battle() -> None:
        start_battle(shell, rulebook, Options(fresh_seed(), players=_PLAYERS))

    def campaign() -> None:
        start_campaign(shell, rulebook, CampaignOptions(fresh_seed(), _PLAYERS))

    def label(seat_plan: SeatPlan) -> str:
        others = [
            shell.server_state.name_of(each)
            for each in seat_plan.players
            if each not in ("", shell.player)
        ]
        kind = "Campaign" if Path(seat_plan.save).name == CAMPAIGN_FILE else "Battle"
        return f"{kind} {seat_plan.code}, with {', '.join(others) or 'a seat open'}"

    more = ["It gets a code for your partner. C, in the game, offers the seat to anyone."]
    seat_plans = sorted(_shared(shell), key=lambda seat_plan: -last_played(Path(seat_plan.save)))
    items = [
        Item(
            "Join by a code",
            lambda: shell.open(TextInput(shell, "The code", partial(_join, shell))),
        ),
        Item("Start a battle for two", battle, about=more),
        *(
            [Item("Start a campaign for two", campaign, about=more)]
            if rulebook.has_campaign
            else []
        ),
        *([Item("Go back to")] if seat_plans else []),
        *(
            Item(text.name(label(plan)), partial(_sit_down, shell, Path(plan.save), plan.code))
            for plan in seat_plans
        ),
    ]
    shell.open(Dialog(shell, "Play together", items))


def _join(shell: RemoteShell, code: str) -> str | None:
    if not shell.server_state.may_guess():
        return TOO_MANY_GUESSES
    seat_plan = next(
        (each for each in shell.server_state.seat_plans if each.code == code.upper()), None
    )
    if seat_plan is None or not {"", shell.player} & set(seat_plan.players):
        return "No game with a free seat has that code."
    shell.close(shell.pages[-1])
    _sit_down(shell, Path(seat_plan.save), seat_plan.code)
    return None


def _sit_down(shell: RemoteShell, path: Path, code: str) -> None:
    try:
        shell.enter(path, code)
        resume(shell, path)
    except BadFileError as error:
        if not (shell.seats.holds(path) and offer_salvage(shell, path)):
            show_message(shell, "That game cannot be joined", str(error))
