"""Nobody can spend or destroy a game that another player has a seat in."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from engine import rulebooks
from engine.kernel.events import Answered, Source
from saves.games import campaigns, records, recovery
from saves.home import Home
from tests.support.menus import pick
from tests.support.remote_shells import Caller, together
from tui.commands import admin
from tui.server.downloads import fetch
from tui.server.limits import Limits
from tui.server.state import ServerState

DAY = 24 * 60 * 60
KINDS = ["battle", "campaign"]


@pytest.fixture
def clock(clock, monkeypatch):
    monkeypatch.setattr("tui.server.room.time", lambda: clock[0])
    return clock


def restarted(server_state, **limits):
    return ServerState(server_state.players.host, Limits(**limits))


def by_the_bot(caller):
    events = caller.room.pending()[0].game.history.events
    return [e.seat for e in events if isinstance(e, Answered) and e.source is Source.BOT]


def wait(caller, clock, seconds):
    caller.tick()
    clock[0] += seconds
    return caller.tick()


def contents(save):
    files = save.parent.glob("*.toml") if save.name == "campaign.toml" else [save]
    return {file.name: file.read_bytes() for file in files}


def at_title(*callers):
    for each in callers:
        with each.shell.holding_rooms():
            each.shell.close(each.shell.pages[1])


def saves(caller):
    return caller.shell.seating.saves(caller.shell.home)


def delete_for_good(caller):
    return caller.choose("Saved games").press("d", "t", "d").choose("Delete it for good")


def rivals(server_state, rules, kind="battle"):
    ada = Caller(server_state, "Ada").choose("Other rulebooks", rulebooks.COVERS[rules].name)
    ada.choose("Play together", f"Start a {kind}")
    bo = Caller(server_state, "Bo").choose("Play together", "Join")
    return ada, bo.type(ada.room.seat_plan.code).press("enter")


# The bot


def test_the_bot_gets_a_seat_only_after_a_long_absence_which_outlasts_a_restart(
    server_state, clock
):
    ada, bo = together(server_state)
    ada.until_seat(1)
    bo.shell.depart(), ada.shell.depart()
    clock[0] += 3 * DAY - 10
    ada = Caller(restarted(server_state, absence_days=3), "Ada")

    assert "in 1 day" in ada.press("C").choose("Hand seat 2").screen
    ada.room.hand_to_bot(1)
    assert by_the_bot(wait(ada, clock, 10)) == []
    assert by_the_bot(wait(ada.choose("Hand seat 2"), clock, 1)) == [1]


def test_a_long_sitting_is_no_absence_though_the_server_is_killed(server_state, clock):
    ada, bo = together(server_state)
    wait(bo, clock, 30 * DAY)
    assert server_state.seat_plans.at(ada.room.path).member(bo.id).last_seen == clock[0]


def test_consent_can_be_withdrawn(server_state, clock):
    ada, bo = together(server_state)
    pick(bo.press("C"), "The bot may").press("right")
    assert ada.room.days_until_bot_may_play(1) == 0
    bo.press("right").shell.depart()
    assert "in 7 days" in ada.press("C").screen


@pytest.mark.parametrize("away", [False, True])
@pytest.mark.parametrize("agreed", [False, True])
def test_the_timer_decides_only_for_a_partner_who_agreed(server_state, clock, agreed, away):
    ada, bo = together(server_state)
    if agreed:
        pick(bo.press("C"), "The bot may").press("right", "escape")
    if away:
        bo.shell.depart()
    pick(ada.until_seat(1).press("C"), "Turn timer").press("right", "escape")
    assert by_the_bot(wait(ada, clock, 1000)) == ([1] if agreed else [])


def test_the_timer_spares_an_owner_who_is_away(server_state, clock):
    ada, bo = together(server_state)
    pick(ada.press("C"), "Turn timer").press("right", "escape").shell.depart()
    assert by_the_bot(wait(bo, clock, 1000)) == []


def test_ones_own_bot_never_plays_for_a_partner(server_state):
    ada, bo = together(server_state)
    bo.shell.depart()
    before = contents(ada.until_seat(1).room.path)
    for key in "gG":
        ada.press(key, "enter").tick().tick()
    assert contents(ada.room.path) == before


@pytest.mark.parametrize("kind", KINDS)
def test_whoever_comes_back_is_told_once_what_the_bot_did(server_state, clock, kind):
    ada, bo = together(server_state, kind)
    pick(bo.press("C"), "The bot may").press("right").shell.depart()
    while ada.deciding != 1:
        assert ada.decide().rows
    wait(ada.press("C").choose("Hand seat 2"), clock, 1).shell.depart()

    bo = Caller(server_state := restarted(server_state), "Bo")

    assert "The bot made 1 decision for you" in bo.screen
    assert not bo.room.bots
    bo.shell.depart()
    assert "While you were away" not in Caller(server_state, "Bo").screen


# Going on alone


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("stayer", [0, 1])
def test_a_copy_has_the_same_past_and_other_dice_and_leaves_the_game_alone(
    server_state, kind, stayer
):
    pair = together(server_state, kind)
    me, shared = pair[stayer], pair[0].room.path
    while kind == "campaign" and len(me.room.sessions) == 1:
        assert me.decide().rows
    for _ in range(6):
        me.decide()
    pair[1 - stayer].shell.depart()
    before, played = contents(shared), me.room.pending()[0]

    me.press("C").choose("Go on alone", "Make the copy")

    copy = me.room.pending()[0]
    assert copy.path.is_relative_to(me.shell.home.data)
    assert copy.game.history.events == played.game.history.events
    assert (me.room.seats_of(me.id), me.room.bots) == ([stayer], {1 - stayer})
    old = records.read(shared)
    for key in (old.key, campaigns.battle_key(old, 1)):
        assert not any(key.hex().encode() in data for data in contents(me.room.path).values())
    me.decide()
    assert contents(shared) == before
    assert set(saves(me)) == {shared, me.room.path}


@pytest.mark.parametrize("rules", rulebooks.IDS[1:])
def test_a_copy_holds_none_of_a_rivals_secrets(server_state, rules):
    ada, bo = rivals(server_state, rules)
    for _ in range(1 if rules == "hexwar" else 30):
        ada.decide()
    shared = records.read(ada.room.path)
    known = list(shared.rules.disclosed(1, shared.events(), shared.final_state()))

    bo.shell.overlay.press("C")
    bo.choose("Go on alone", "Make the copy")

    kept = records.read(bo.room.path).events()
    assert bo.room.path != ada.room.path
    if known == shared.events():
        assert kept == known
    else:
        first = next(n for n, event in enumerate(shared.events()) if event.seen_by(1) != event)
        assert kept[: first + 1] != shared.events()[: first + 1]
    assert (known != shared.events()) == (rules in ("hexwar", "heroes"))


# Keeping a game


@pytest.mark.parametrize("kind", KINDS)
def test_a_partner_has_continue_and_finds_it_under_saved_games(server_state, kind):
    ada, bo = together(server_state, kind)
    save = ada.room.path
    at_title(ada, bo)
    assert bo.choose("Continue").room.path == save
    at_title(bo)
    assert bo.choose("Saved games").press("enter").room.seats_of(bo.id) == [1]


def test_only_the_owner_renames_it(server_state):
    ada, bo = together(server_state)
    save = ada.room.path
    at_title(ada, bo)
    assert "Only the game's owner" in bo.choose("Saved games").press("n", "x", "enter").screen
    assert records.read(save).name == ""


@pytest.mark.parametrize("leaver", [0, 1])
def test_the_trash_is_each_players_own(server_state, leaver):
    pair = together(server_state)
    me, other, save = pair[leaver], pair[1 - leaver], pair[0].room.path
    at_title(me)
    me.choose("Saved games").press("d")
    assert (saves(me), saves(other.decide())) == ([], [save])
    assert saves(me.press("t", "enter")) == [save]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("leaver", [0, 1])
def test_deleting_for_good_leaves_the_partner_the_whole_game(server_state, kind, leaver):
    pair = together(server_state, kind)
    me, other, seat_plan = pair[leaver], pair[1 - leaver], pair[0].room.seat_plan
    before = contents(pair[0].press("enter").room.path)
    at_title(*pair)

    delete_for_good(me)

    assert saves(me) == me.shell.seating.trashed(me.shell.home) == me.shell.home.saves() == []
    assert fetch(server_state, me.id, ["saves"]) == b""
    (save,) = other.shell.home.saves()
    assert contents(save) == before
    room = other.choose("Saved games").press("enter").room
    assert (room.seats_of(other.id), room.seat_plan.players[leaver]) == ([1 - leaver], "")
    assert room.seat_plan.code != seat_plan.code


def test_a_game_that_is_being_played_does_not_move(server_state):
    ada, bo = together(server_state)
    at_title(ada)
    assert "being played" in delete_for_good(ada).screen
    assert saves(bo.decide()) == [bo.room.path]


def test_the_last_to_delete_it_frees_the_disk(server_state):
    ada, bo = together(server_state)
    at_title(ada, bo)
    bo.choose("Saved games").press("d", "escape")
    delete_for_good(ada)
    bo.choose("Saved games").press("t", "d").choose("Delete it for good")
    assert not list(server_state.players.folder.glob("players/**/battles/*.toml"))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("deleted", [0, 1])
def test_the_host_deletes_a_player_and_not_their_partners_game(
    server_state, monkeypatch, kind, deleted
):
    pair = together(server_state, kind)
    before = contents(pair[0].press("enter").room.path)
    for each in pair:
        each.shell.depart()
    monkeypatch.setenv("POSSE_HOME", str(server_state.players.host.data))

    assert CliRunner().invoke(admin.command, ["delete", pair[deleted].id, "--yes"]).exit_code == 0

    other = Caller(restarted(server_state), ("Bo", "Ada")[deleted])
    room = other.room if other.shell.rooms else other.choose("Continue").room
    assert contents(room.path) == before
    assert (room.seats_of(other.id), room.seat_plan.players[deleted]) == ([1 - deleted], "")


def test_a_salvaged_game_keeps_its_player_in_their_own_seat(server_state):
    ada, bo = together(server_state)
    save = ada.room.path
    at_title(ada, bo)
    with bo.shell.holding_rooms():
        room = bo.shell.enter(recovery.salvage(bo.shell.home, recovery.examine(save)))
    assert room.seat_plan.players == ("", bo.id)


def test_an_absence_from_a_game_of_the_first_release_starts_when_it_is_opened(tmp_path, clock):
    shutil.copytree(Path(__file__).parents[2] / "released/1/home/server", tmp_path / "server")
    server_state = ServerState(Home.under(tmp_path), Limits())
    (seat_plan,) = server_state.seat_plans
    room = server_state.hold_room(Path(seat_plan.save))
    room.session(room.path)
    assert (room.seat_plan.players, room.days_until_bot_may_play(0)) == (seat_plan.players, 7)
    clock[0] += 7 * DAY
    assert room.days_until_bot_may_play(0) == 0
    room.sweep()
