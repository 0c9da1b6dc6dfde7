"""What a server adds to the title menu: playing together, watching, and the leaderboard."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from content.files import BadFileError
from engine import rulebooks
from engine.kernel.campaign import CampaignOptions
from engine.kernel.marks import name_fault
from engine.kernel.rulebook import Options, Rulebook
from saves.home import CAMPAIGN_FILE, last_played
from saves.mods import installed
from saves.server.seat_plans import SeatPlan
from tui.battle.opening import fresh_seed, start_battle
from tui.campaign.opening import start_campaign
from tui.menus.launch import offer_salvage, open_save, resume
from tui.menus.title import Title
from tui.server.leaderboard import show_leaderboard
from tui.server.party_menu import watching_item
from tui.server.remote_shell import RemoteShell
from tui.server.spectating import choose_game
from tui.server.state import LINK_MINUTES
from tui.toolkit import player_files
from tui.toolkit.menu import Dialog, Item, Menu, show_message
from tui.toolkit.text import Span, line
from tui.toolkit.text_input import TextInput

TOO_MANY_GUESSES = "Too many codes are being tried. Wait a moment."
_PLAYERS = 2
_ROWS_BEFORE_THE_SAVES = 10


def open_lobby(guest: RemoteShell) -> None:
    """Whoever was cut off in a game goes straight back to it."""
    rulebook = rulebooks.load(rulebooks.DEFAULT)
    guest.reload(rulebook)
    guest.open(_Lobby(guest, rulebook))
    playing = guest.profile.playing
    if playing and Path(playing) in guest.seating.saves(guest.home):
        open_save(guest, Path(playing))
    player_files.announce(guest)


class _Lobby(Title):
    """The title's last rows go under More, so that all the rest are in view on a small screen."""

    def __init__(self, guest: RemoteShell, rulebook: Rulebook[Any]) -> None:
        super().__init__(guest, rulebook.id)
        self._guest = guest
        self._has_packs = bool(installed.installed(guest.home))

    def extra_items(self) -> Sequence[Item]:
        return _items(self._guest, rulebooks.load(self.rules))

    def menu_items(self) -> Sequence[Item]:
        guest, items = self._guest, super().menu_items()
        labels = [item.label for item in items]
        saved, first = labels.index("Other rulebooks"), labels.index("Mods")
        # Whether or not there is a game to continue, the same rows stay in view.
        kept = min(saved, _ROWS_BEFORE_THE_SAVES + ("Continue" in labels))
        account = Item(
            "Name and keys",
            lambda: guest.open(_Account(guest)),
            about=["Your name, who may watch, and linking another key."],
        )
        rest = [account, *items[kept:saved], *items[first + (not self._has_packs) :]]
        about = ["Your name and keys, spectators, settings and the rest."]
        more = Item("More", lambda: guest.open(Dialog(guest, "More", rest)), about=about)
        return [*items[:kept], *items[saved:first], more]


def _items(guest: RemoteShell, rulebook: Rulebook[Any]) -> Sequence[Item]:
    board = Item(
        "Leaderboard",
        partial(show_leaderboard, guest, rulebook.id),
        about=["The daily rides, day by day, among everyone here."],
    )
    return [
        Item(
            "Play together",
            partial(_play_together, guest, rulebook),
            about=["Start a game for two, join one by its code, or go back to one."],
        ),
        Item("Watch", partial(choose_game, guest), about=["Games that are being played now."]),
        *([board] if rulebook.id == rulebooks.DEFAULT else []),
    ]


def _shared(guest: RemoteShell) -> list[SeatPlan]:
    return [pact for pact in guest.seats.pacts() if guest.player in pact.players]


def _play_together(guest: RemoteShell, rulebook: Rulebook[Any]) -> None:
    def battle() -> None:
        start_battle(guest, rulebook, Options(fresh_seed(), players=_PLAYERS))

    def campaign() -> None:
        start_campaign(guest, rulebook, CampaignOptions(fresh_seed(), _PLAYERS))

    def label(pact: SeatPlan) -> str:
        others = [
            guest.venue.name_of(each) for each in pact.players if each not in ("", guest.player)
        ]
        kind = "Campaign" if Path(pact.save).name == CAMPAIGN_FILE else "Battle"
        return f"{kind} {pact.code}, with {', '.join(others) or 'a seat open'}"

    more = ["Any game that is set up for two players gets a code."]
    pacts = sorted(_shared(guest), key=lambda pact: -last_played(Path(pact.save)))
    items = [
        Item(
            "Join by a code",
            lambda: guest.open(TextInput(guest, "The code", partial(_join, guest))),
        ),
        Item("Start a battle for two", battle, about=more),
        *(
            [Item("Start a campaign for two", campaign, about=more)]
            if rulebook.has_campaign
            else []
        ),
        *([Item("Go back to")] if pacts else []),
        *(Item(label(pact), partial(_sit_down, guest, pact)) for pact in pacts),
    ]
    guest.open(Dialog(guest, "Play together", items))


def _join(guest: RemoteShell, code: str) -> str | None:
    if not guest.venue.may_guess():
        return TOO_MANY_GUESSES
    pact = next((each for each in guest.venue.pacts if each.code == code.upper()), None)
    if pact is None or not {"", guest.player} & set(pact.players):
        return "No game with a free seat has that code."
    guest.close(guest.pages[-1])
    _sit_down(guest, pact)
    return None


def _sit_down(guest: RemoteShell, pact: SeatPlan) -> None:
    try:
        guest.enter(Path(pact.save), pact.code)
        resume(guest, Path(pact.save))
    except BadFileError as error:
        if not (guest.player in pact.players and offer_salvage(guest, Path(pact.save))):
            show_message(guest, "That game cannot be joined", str(error))


class _Account(Menu):
    title = "Name and keys"

    def __init__(self, guest: RemoteShell) -> None:
        super().__init__(guest)
        self._guest = guest

    def items(self) -> Sequence[Item]:
        guest = self._guest

        def rename(name: str) -> str | None:
            return name_fault(name) or guest.change_profile(name=name)

        return [
            Item(
                "Name",
                lambda: guest.open(TextInput(guest, "Your name", rename, guest.profile.name)),
                value=guest.profile.name,
                about=[f"Your key is what makes you you. The host knows you as {guest.player}."],
            ),
            watching_item(guest, self),
            Item("Link another key", self._link, about=["To play from another machine."]),
        ]

    def _link(self) -> None:
        code = self._guest.venue.offer_link(self._guest.player)
        about = [
            line(
                "Connect with the new key, choose to link it, and type ", Span(code, "strong"), "."
            ),
            line(f"It works once, within {LINK_MINUTES} minutes, and gives that key all you have."),
            (),
        ]
        self.shell.open(Dialog(self.shell, "Link another key", [Item("OK", lambda: None)], about))
