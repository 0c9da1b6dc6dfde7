import re

import pytest

from tests.support.menus import pick
from tests.support.remote_shells import Caller, together
from tests.support.runs import logged
from tui.campaign.controller import today


@pytest.fixture
def ada(server_state):
    return Caller(server_state, "Ada", watchable=True).choose("New battle")


@pytest.fixture
def cy(server_state, ada):
    return Caller(server_state, "Cy").choose("Watch", "Ada")


def say(caller, words):
    return caller.press("T").type(words).press("enter")


def test_the_lobby_says_where_each_player_has_got_to(server_state, ada):
    Caller(server_state, "Bo").choose("New campaign")
    Caller(server_state, "Di").choose("Other rulebooks", "Salvage", "New battle")

    cy = Caller(server_state, "Cy").choose("Watch")

    assert re.search(r"Ada .* Stage 1, deploying", cy.screen)
    assert re.search(r"Bo +The Sundown Trail +The draft", cy.screen)
    assert re.search(r"Di +Salvage battle +Setting up", cy.screen)


def test_the_lobby_lists_the_endings_that_spoil_no_daily(server_state):
    logged(server_state.players, "Ada", rep=7)
    logged(server_state.players, "Bo", daily=today())

    cy = Caller(server_state, "Cy").choose("Watch")

    assert ("7 Rep" in cy.screen, "Bo" in cy.screen) == (True, False)
    assert "Replay it" in cy.press("enter").screen


def test_the_code_is_not_drawn_over_the_company_menu(server_state):
    ada = Caller(server_state, "Ada").choose("Play together", "Start a campaign")
    assert "A partner can join" in ada.screen
    assert ("Seat 1: Ada" in ada.press("C").screen, "can join" in ada.screen) == (True, False)


def test_a_seat_is_listed_only_once_it_is_offered_to_anyone(server_state):
    ada = Caller(server_state, "Ada").choose("Play together", "Start a battle")
    bo = Caller(server_state, "Bo").choose("Watch")
    assert "Open seats" not in bo.screen

    pick(ada.press("C"), "Who may join").press("right")
    bo.press("r", "home", "enter")

    assert bo.room.seat_plan.players == (ada.id, bo.id)
    assert "Open seats" not in Caller(server_state, "Cy").choose("Watch").screen


def test_a_seat_that_is_no_longer_offered_cannot_be_taken_from_an_old_list(server_state):
    ada = Caller(server_state, "Ada").choose("Play together", "Start a battle")
    pick(ada.press("C"), "Who may join").press("right")
    bo = Caller(server_state, "Bo").choose("Watch")
    ada.press("right")

    assert "no seat for you" in bo.press("enter").screen


def test_the_lobby_shows_nothing_of_a_daily_to_someone_who_can_still_ride_it(server_state):
    ada = Caller(server_state, "Ada", watchable=True).choose("Daily ride")
    while not ada.shell.rooms:
        ada.press("enter")

    cy = Caller(server_state, "Cy").choose("Watch", "Ada")

    assert "once you have ridden yours" in cy.screen
    assert ada.room.status not in cy.screen


def test_a_player_sees_who_is_watching_until_they_go(ada, cy):
    assert "Watching: Cy" in ada.footer
    cy.press("q")
    assert "Watching" not in ada.screen


def test_spectators_names_push_out_neither_help_nor_a_menus_keys(server_state):
    ada, bo = together(server_state, watchable=True)
    cy = Caller(server_state, "Cy").choose("Watch", "Ada")

    for each in (ada, bo, cy):
        assert each.footer.endswith("Watching: Cy  T talk  ? help ")
        assert each.footer.count("talk") == each.footer.count("help") == 1
    assert "Esc back" in ada.press("C").footer


def test_a_spectator_and_a_player_can_talk(ada, cy):
    say(cy, "[b]go left")
    assert "Cy (watching): [b]go left" in ada.screen
    say(ada, "hush")
    assert "Ada: hush" in cy.screen


def test_a_muted_spectator_is_told_so(ada, cy):
    pick(ada.press("C"), "Spectators' chat").press("right", "escape")
    assert "Nobody in this game is listening" in cy.press("T").screen


def test_muting_spectators_is_each_players_own_choice(server_state):
    ada, bo = together(server_state, watchable=True)
    ada.shell.change_profile(hears_spectators=False)
    say(Caller(server_state, "Cy").choose("Watch", "Ada"), "howdy")
    assert ("howdy" in ada.screen, "howdy" in bo.screen) == (False, True)


def test_a_spectator_hears_nothing_that_was_said_before_they_came(server_state, clock):
    ada, bo = together(server_state, watchable=True)
    say(ada, "between us")
    clock[0] += 1
    cy = Caller(server_state, "Cy").choose("Watch", "Ada")
    assert ("between us" in bo.screen, "between us" in cy.screen) == (True, False)
