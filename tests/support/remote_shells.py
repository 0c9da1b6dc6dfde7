"""Served players driven by their keys, with no network and no threads."""

from saves.player import settings
from saves.server.players import Profile, key_id
from tests.support.menus import pick
from tests.support.player import Player
from tui.server.lobby import open_lobby
from tui.server.remote_shell import RemoteShell
from tui.server.spectating import spectator_page_of
from tui.toolkit.shell import Size, Terminal


class Caller(Player):
    """One connection. It takes its turns at the room just as a `PlayerThread` does."""

    def __init__(self, server_state, name, **profile):
        self.id, self.size, self.dismissals = key_id(name), Size(80, 24), []
        if self.id not in server_state.players.ids():
            server_state.players.store(self.id, Profile(name=name, **profile))
            settings.store(
                server_state.players.home(self.id).settings, settings.Settings(speed="instant")
            )
        self.shell = RemoteShell(
            server_state, self.id, Terminal(), lambda: None, self.dismissals.append
        )
        with self.shell.holding_rooms():
            open_lobby(self.shell)

    @property
    def room(self):
        return self.shell.rooms[-1]

    @property
    def rows(self):
        with self.shell.holding_rooms():
            if spectator_page := spectator_page_of(self.shell):
                spectator_page.look()
            self.briefed()
            return super().rows

    @property
    def footer(self):
        return self.rows[-1]

    def press(self, *keys):
        for key in keys:
            with self.shell.holding_rooms():
                self.briefed().shell.press(key, self.size)
                self.briefed()
            assert self.rows
        return self

    def choose(self, *labels):
        for label in labels:
            pick(self, label).press("enter")
        return self

    def tick(self):
        with self.shell.holding_rooms():
            self.shell.overlay.tick()
            self.shell.catch_up()
            self.shell.pages[-1].tick()
        return self

    @property
    def deciding(self):
        pending = self.room.pending()
        return pending and pending[1].seat

    def decide(self, bot="tactician"):
        """Give the pending decision the bot's answer, whoever's it is."""
        with self.shell.holding_rooms():
            session, decision = self.room.pending()
            session.answer(decision.seat, session.advice(bot, decision.seat))
        return self

    def until_seat(self, seat):
        while self.deciding != seat:
            self.decide()
        return self


def together(server_state, kind="battle", **profile):
    """Ada starts a game for two, and Bo joins it by its code."""
    ada = Caller(server_state, "Ada", **profile).choose("Play together", f"Start a {kind}")
    bo = Caller(server_state, "Bo", **profile).choose("Play together", "Join")
    return ada, bo.type(ada.room.seat_plan.code.lower()).press("enter")
