from unittest import mock

import pytest

from engine.frontier.campaign.state import Phase
from engine.kernel.events import Answered, Source
from engine.kernel.game import Game
from saves.home import Home
from saves.player import hall
from tests.support import disk
from tests.support.menus import pick, setting_up
from tests.support.remote_shells import Caller, together
from tui.battle.page import BattlePage
from tui.server.limits import Limits
from tui.server.state import ServerState


def steps(caller):
    return sum(len(session.added) for session in caller.room.sessions.values())


def answers(caller):
    events = caller.room.pending()[0].game.history.events
    return [event for event in events if isinstance(event, Answered)]


def fighting(caller):
    return any(isinstance(page, BattlePage) for page in caller.shell.pages)


def outfitting(server_state):
    """A campaign for two at the partner's first stop, which a spare in the kit calls for."""
    ada = setting_up(Caller(server_state, "Ada"), "Short")
    pick(ada, "Players").press("right")
    pick(pick(ada, "Kit").press("right", "down"), "Kit").press("right", "home", "enter")
    bo = Caller(server_state, "Bo").choose("Play together", "Join").type(ada.room.seat_plan.code)
    bo.press("enter"), ada.press("enter", "enter")
    assert (ada.controller.state.phase, ada.deciding) == (Phase.OUTFIT, 1)
    return ada, bo


def shared_rows(caller):
    """The headline or, in a draft where each has their own, both Posses' picks."""
    rows = caller.rows
    return rows[-3:-1] if "The draft" in rows[0] else rows[:1]


@pytest.mark.soak
def test_a_campaign_for_two_is_seen_by_both_and_answered_only_by_the_deciding_seat(server_state):
    pair = ada, bo = together(server_state, "campaign")
    stops = {Phase.OUTFIT, Phase.TOWN, Phase.SPOILS}
    wanted, seen = {(phase, seat) for phase in stops for seat in (0, 1)}, set()
    while ada.controller.decision:
        if fighting(ada):
            assert bo.rows
            assert fighting(bo)
            while ada.deciding is not None:
                # Losing is the quickest way to the trail's end.
                ada.decide("random" if seen >= wanted else "tactician")
            ada.choose("Done"), bo.choose("Done")
            continue
        seat, phase = ada.deciding, ada.controller.state.phase
        decider, other = pair[seat], pair[1 - seat]
        assert shared_rows(decider) == shared_rows(other)
        assert "Your call" in decider.footer
        assert f"{decider.shell.profile.name} is deciding" in other.footer
        if (phase, seat) not in seen:
            seen.add((phase, seat))
            before = steps(ada)
            other.press("enter", "enter", "e", "enter", "P", "enter", "escape", "escape")
            assert steps(ada) == before
        decider.decide()
        assert all(each.rows for each in pair)

    assert seen >= wanted
    for each in pair:
        assert "Trail's end" in each.screen
        assert len(hall.load(each.shell.home, "frontier")) == 1


def test_only_the_one_who_answered_can_undo_it_and_both_see_that(server_state):
    ada, bo = outfitting(server_state)
    before = ada.controller.events[:]
    assert "Another player has answered" in bo.press("z").footer
    ada.press("z")
    assert len(bo.controller.events) < len(before)
    assert ada.rows[0] == bo.rows[0]
    assert "Ada is deciding" in bo.footer


def test_keys_do_nothing_to_a_battle_out_of_turn_and_each_has_a_cursor(server_state):
    ada, bo = together(server_state)
    cursor = ada.page.controls.cursor
    bo.press("l", "l", "enter", "e", "E", "t", "z", "f")
    assert (steps(ada), ada.page.controls.cursor) == (0, cursor)
    assert "not your decision" in bo.screen
    ada.press("enter")
    assert "Your call" in bo.footer
    assert "Bo is deciding" in ada.footer


@pytest.mark.parametrize("kind", ["battle", "campaign"])
def test_the_code_the_keys_and_the_turn_are_in_view_from_the_start(server_state, kind):
    ada = Caller(server_state, "Ada").choose("Play together", f"Start a {kind}")
    assert f"the code {ada.room.seat_plan.code}" in ada.screen
    assert all(words in ada.footer for words in ("Your call", "Enter", "C company", "? help"))
    ada.press("?")
    assert all(f"  {key}  " in ada.screen for key in "T!@C")
    assert "Your call" in ada.footer


def test_a_full_game_or_a_wrong_code_lets_nobody_in(server_state):
    ada, _ = together(server_state)
    for code in (ada.room.seat_plan.code, "../x"):
        eve = Caller(server_state, "Eve").choose("Play together", "Join").type(code).press("enter")
        assert "No game with a free seat" in eve.screen


def test_seats_outlast_the_server(server_state):
    ada, bo = together(server_state)
    ada.until_seat(1)
    ada.shell.depart(), bo.shell.depart()
    bo = Caller(ServerState(server_state.players.host, Limits()), "Bo")
    assert "Your call" in bo.footer
    assert "Ada is away" in bo.until_seat(0).footer


def test_seats_outlast_a_move_to_another_folder(server_state, tmp_path):
    ada, bo = together(server_state)
    ada.until_seat(1)
    ada.shell.depart(), bo.shell.depart()
    (tmp_path / "moved").mkdir()
    server_state.players.folder.rename(tmp_path / "moved/server")

    bo = Caller(ServerState(Home.under(tmp_path / "moved"), Limits()), "Bo")

    assert "Your call" in bo.choose("Play together", "Battle").footer


def test_a_seat_is_handed_to_the_bot_until_its_player_is_back(server_state, clock):
    ada, bo = together(server_state)
    assert "Hand seat" not in ada.press("C").screen
    pick(bo.press("C"), "The bot may").press("right", "escape")
    bo.shell.depart()
    ada.press("escape").until_seat(1)
    clock[0] += 1000
    assert "Bo is away" in ada.tick().footer

    ada.press("C").choose("Hand seat 2")
    clock[0] += 1
    assert (1, Source.BOT) in [(each.seat, each.source) for each in answers(ada.tick())]

    bo, before = Caller(server_state, "Bo").press("escape").until_seat(1), steps(ada)
    assert "Your call" in bo.footer
    clock[0] += 1000
    assert steps(ada.tick()) == before


def test_the_timer_warns_and_then_the_bot_decides(server_state, clock):
    ada, bo = together(server_state)
    assert not pick(bo.press("C"), "Turn timer").press("right").room.seat_plan.seconds
    pick(ada.press("C"), "Turn timer").press("right", "escape")
    clock[0] += 20
    assert "Your call. 10 s" in ada.tick().footer
    assert not steps(ada)
    clock[0] += 10
    assert answers(ada.tick())[0].source is Source.BOT
    assert "Turn timer" in bo.screen


def test_an_action_menu_does_not_outlast_its_decision(server_state):
    ada, bo = together(server_state)
    ada.until_seat(1).until_seat(0).press("a")
    menu = ada.shell.pages[-1]
    assert menu.floats
    bo.decide()
    assert ada.rows
    assert menu not in ada.shell.pages


def test_what_is_being_read_stays_open_while_the_partner_plays(server_state):
    ada, bo = together(server_state, "campaign")
    bo.press("?")
    ada.press("enter")
    assert "Keys and rules" in bo.screen
    assert shared_rows(bo.press("escape")) == shared_rows(ada)


def test_a_posse_can_be_sent_away_only_while_its_seat_is_open(server_state):
    ada, bo = outfitting(server_state)
    bo.shell.depart()
    assert "Posse away" not in ada.press("C").screen
    ada.choose("Go on alone", "Make the copy").press("C").choose("Wait for seat 2")
    ada.press("C").choose("Send seat 2", "Send it away")

    assert (len(ada.controller.state.seats), ada.room.seat_plan.players) == (1, (ada.id,))
    assert len(Caller(server_state, "Bo").controller.state.seats) == 2


def test_a_partner_who_parts_ways_is_out_of_the_game(server_state):
    ada, bo = outfitting(server_state)
    bo.press("P", "enter")
    assert "has left that campaign" in bo.screen
    assert (bo.shell.rooms, ada.room.seat_plan.players) == ([], (ada.id,))
    assert len(ada.press("z").controller.state.seats) == len(ada.room.seat_plan.players)


def test_chat_stays_text_fades_and_can_be_muted(server_state, clock):
    ada, bo = together(server_state)
    ada.press("T").type("[/ {0} \x1b\u202e保 q!").press("enter")
    assert "Ada: [/ {0} 保 q!" in bo.screen
    pick(bo.press("C"), "Chat").press("right", "escape")
    assert "Ada:" not in bo.screen
    assert "Ada:" in ada.screen
    clock[0] += 11
    assert "Ada:" not in ada.screen


def test_a_partner_can_look_where_one_points(server_state):
    ada, bo = together(server_state)
    ada.press("L", "L", "!")
    assert "Ada points at" in bo.screen
    assert bo.page.controls.cursor != ada.page.controls.cursor
    assert bo.press("@").page.controls.cursor == ada.page.controls.cursor


@pytest.mark.parametrize("kind", ["battle", "campaign"])
def test_neither_player_sees_a_step_that_could_not_be_saved(server_state, kind):
    ada, bo = together(server_state, kind)
    with disk.full():
        assert "cannot go on" in ada.press("enter").screen
        assert "cannot go on" in bo.screen
    ada.choose("Try again")
    assert "cannot go on" not in ada.screen + bo.screen
    assert shared_rows(ada) == shared_rows(bo)


def test_a_fault_in_the_rules_sends_both_back_to_the_save(server_state):
    ada, bo = together(server_state)
    save = ada.room.path
    before = save.read_bytes()
    with mock.patch.object(Game, "_play_on", side_effect=KeyError), pytest.raises(KeyError):
        ada.press("enter")
    assert "met a fault" in bo.dismissals[0]
    ada.shell.depart(), bo.shell.depart()
    assert (save.read_bytes(), server_state.rooms()) == (before, [])
    assert "Ada is away" in Caller(server_state, "Bo").footer
