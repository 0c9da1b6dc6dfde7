"""All else that 1.1 stored, besides its games and packs, is as it was left."""

import json

import pytest

from engine.kernel.decisions import RefusedError
from saves.games import records
from saves.games.reviews import StoredReview
from saves.player import hall, settings, tutorial_progress
from saves.server.players import Profile, key_id
from tests.released.folders import copy_of
from tests.support.command_line import posse
from tests.support.remote_shells import Caller
from tests.support.reviews import watching, worked
from tui.server.downloads import fetch
from tui.server.limits import Limits
from tui.server.state import ServerState

ADA, BO, CY = map(key_id, ("Ada", "Bo", "Cy"))


@pytest.fixture
def home(tmp_path):
    return copy_of("1.1", tmp_path)


@pytest.fixture
def server(home):
    return ServerState(home, Limits())


def test_new_keys_and_every_rulebooks_lessons_are_remembered(home):
    lessons = {"hexwar": "phases", "weirdos": "actions", "heroes": "cards", "salvage": "shooting"}

    assert settings.load(home.settings).keys == {"overview": "W", "concede": "X"}
    for rules, lesson in lessons.items():
        assert tutorial_progress.known(home, "lessons", rules) == {lesson}


def test_bookmarks_are_at_their_steps(home):
    _, viewer = watching(home.data, home.battles / "hexwar-finished.toml")

    assert viewer.bookmarker.notes(viewer.tape) == {3: "", 12: "Señor [b]Relay"}


def test_a_stored_review_is_read_or_else_made_again(home):
    save = home.battles / "hexwar-finished.toml"
    # Its name is a hash of the engine that made it, so it would otherwise never be looked at.
    (stored,) = home.reviews.iterdir()
    stored.rename(StoredReview(home, save, records.read(save))._path)
    player, viewer = watching(home.data, save)

    viewer.open_review()

    assert "Chance to win" in worked(player).screen
    assert len(viewer.review.chances) == viewer.tape.steps


def test_a_server_knows_its_players_names_and_keys(server):
    players = server.players

    assert players.profile(BO) == Profile(
        name="Bo", watchable=True, hears_spectators=False, bell=False
    )
    assert players.keys(ADA) == [ADA, key_id("Ada's laptop")]
    assert players.keys(BO) == [key_id("Bo's new key")]
    assert not players.exists(players.owner(BO))
    assert players.fingerprint(key_id("Bo's new key")) == "Bo's new key"
    for name, refusal in (("B0", "is taken"), ("sheriff", "is reserved")):
        with pytest.raises(RefusedError, match=refusal):
            server.names.claim(ADA, name)


def test_a_servers_bans_message_and_limits_still_hold(server):
    server.refresh(), server.refresh()
    bans = server.players.bans.in_force()

    assert (bans.players[CY].reason, bans.players[CY].until > 0) == ("Abuse in chat", True)
    assert bans.on_address("2001:db8::7").reason == "Flooding"
    assert posse("admin", "motd").out == "Howdy, señores.\nMind the [b]cactus.\n"
    assert server.limits == Limits(prompt_seconds=60, login_tries=9, absence_days=3)


def test_an_open_seat_keeps_its_code_and_its_players_consent(server):
    di = Caller(server, "Di").choose("Play together", "Join").type("ACDEF").press("enter")

    plan = di.room.seat_plan
    assert (plan.players, plan.public, plan.member(BO).allows_bot) == ((BO, di.id), True, True)


def test_a_servers_logs_lead_to_its_boards_and_its_games(server):
    def output(words):
        return fetch(server, key_id("Di"), words.split())

    daily, conceded = map(json.loads, output("runs").splitlines())
    (battle,) = map(json.loads, output("battles").splitlines())
    (entry,) = hall.load(server.players.home(ADA), "frontier")

    assert (daily["id"], daily["daily"], daily["ranked"]) == (entry.seal, "2020-12-25", True)
    assert (conceded["rulebook"], battle["ending"]) == ("weirdos", "conceded")
    assert b"concedes" in output("get run-2 --text")
    assert b"concedes" in output("get battle-1 --text")
    di = Caller(server, "Di").choose("Leaderboard").press("left", "end", "enter")
    assert "ranked daily of 2020-12-25" in di.screen
    assert di.choose("Replay it").shell.pages[-1].tape.record.is_campaign
