"""The strategist thinks between keys, for a tip and for the computer's seats."""

from contextlib import closing
from fractions import Fraction
from itertools import islice
from math import inf
from shutil import copy
from unittest import mock

import pytest

from content.files import BadFileError
from engine import rulebooks
from engine.kernel.events import Source
from engine.kernel.rulebook import Options
from engine.kernel.strategist import Rated, Strategy
from saves.format.journal import Appender
from saves.games import records
from saves.games.session import Session
from saves.home import Home
from tests.support.listener import Listener
from tests.support.player import Player
from tests.support.remote_shells import Caller
from tui.battle.thinking import COMPUTER_THINKS, NO_TIP
from tui.battle.tips import Tip
from tui.menus import launch
from tui.server.limits import Limits
from tui.server.state import ServerState
from tui.toolkit import text

RULES = ["frontier", "hexwar", "weirdos", "heroes", "salvage"]


class Shallow(Strategy):
    budget = 6

    def __init__(self, rulebook):
        self.rulebook = rulebook

    def candidates(self, view, stream):
        return [self.policy(stream).choose(view), *islice(view.decision.answers(), 1)]

    def value(self, state, seat):
        return 0.6

    def horizon(self, start):
        return lambda _: True

    def policy(self, stream):
        return self.rulebook.bots()["tactician"](stream)


@pytest.fixture(autouse=True)
def quick_tips(monkeypatch):
    """Tips are searched for here, but by a strategy that looks no further than one action."""
    for name in RULES:
        monkeypatch.setattr(type(rulebooks.load(name)), "strategy", lambda self: Shallow(self))


def until_thinking(player):
    """Play until the computer has begun a search that takes more than one slice."""
    page = player.page
    while not page.session.thinking:
        if page.in_play.is_thinking:
            page.work()
        else:
            page._answer(page.in_play.advice())
    return player


def against_the_strategist(folder, rules="hexwar"):
    return until_thinking(Player(folder).battle(1, rules, against="strategist"))


def shows_what_is_saved(page):
    saved = records.read(page.session.path)
    return saved.rules.state_seen_by(0, saved.final_state()) == page.in_play.playback.state


def think_on(player):
    while player.page.in_play.is_thinking:
        player.page.work()
        assert player.rows
    return player


@pytest.mark.parametrize("rules", RULES)
def test_a_tip_is_the_strategists_answer_and_says_why(tmp_path, rules):
    player = Player(tmp_path).battle(1, rules)
    page = player.page
    for _ in range(6):
        expected = page.session.advice("strategist", 0)
        assert "Why: " in player.press("t").screen
        assert not page.controls.prompt or list(page.controls.tip.answers) == [expected]
        player.press("enter")
        assert expected in page.in_play.earlier_answers()


@pytest.mark.parametrize("key", ["enter", "escape", "left"])
def test_any_key_cancels_a_tip_and_gives_no_order(tmp_path, key):
    player = Player(tmp_path).battle(1, "hexwar")
    before = player.state
    player.shell.press("t", player.size)
    assert "Thinking. [" in player.screen

    player.press(key)

    assert player.state is before
    assert player.page.controls.tip is None
    assert "Thinking" not in player.screen
    assert (NO_TIP in player.screen) is (key != "left")


@pytest.mark.parametrize(
    ("values", "show_odds", "words"),
    [
        ([0.64, 0.58, 0.2], True, "50% to hurt, 25% to put out; estimated win 64%, next best 58%."),
        ([0.6, 0.61], True, "estimated win 60%, next 61% (may be luck)."),
        ([1, 0], True, "estimated win 99%, next best 1%."),
        ([None], True, "25% to put out; the bot sees nothing else worth trying."),
        ([0.64, 0.58], False, "Why: played ahead, no other choice did clearly better."),
    ],
)
def test_the_reason_for_a_tip(values, show_odds, words):
    chances = {"success": Fraction(3, 4), "hurt": Fraction(1, 2), "out": Fraction(1, 4)}
    tip = Tip(0, chances, [Rated(*each) for each in enumerate(values)], is_forced=False)

    assert text.plain(tip.why(show_odds)).endswith(words)


@pytest.mark.parametrize("rules", RULES[1:])
def test_keys_work_while_the_computer_thinks_and_all_that_is_shown_is_saved(tmp_path, rules):
    player = against_the_strategist(tmp_path, rules)
    page = player.page
    page.controls.nudge(1, 0)
    cursor = page.controls.cursor

    assert COMPUTER_THINKS in player.screen
    assert shows_what_is_saved(page)
    assert player.press("left").page.controls.cursor != cursor
    assert "the computer's turn" in player.press("t").screen
    assert player.press("?").shell.pages[-1] is not page

    think_on(player.press("escape"))

    assert not page.in_play.waiting
    assert "computer" not in player.screen
    assert shows_what_is_saved(page)


def test_a_game_left_in_a_think_goes_on_as_it_would_have_with_no_screen(tmp_path):
    player = against_the_strategist(tmp_path)
    path = player.page.session.path
    player.shell.press("q", player.size)
    with closing(Session(copy(path, path.with_name("copy.toml")))) as at_once:
        expected = at_once.game.history.events

    launch.resume(player.shell, path)

    assert player.page.in_play.is_thinking
    assert think_on(player).page.in_play.game.history.events == expected


def test_a_step_of_the_computers_is_not_shown_until_it_is_saved(tmp_path, monkeypatch):
    def fail(*_, **__):
        raise BadFileError("The disk is full.")

    player = against_the_strategist(tmp_path)
    shown = player.page.in_play.playback.state
    monkeypatch.setattr(Appender, "append", fail)

    assert "The disk is full." in think_on(player).screen
    assert player.page.in_play.playback.state is shown


def test_the_rest_of_an_order_waits_for_the_computer(tmp_path, monkeypatch):
    ahead = Player(tmp_path / "ahead").battle(1, "hexwar", against="strategist")
    page, given = think_on(ahead).page, []
    path = copy(page.session.path, tmp_path / "copy.toml")
    while not page.in_play.is_thinking:
        given.append(page.in_play.advice())
        page._answer(given[-1])
    given.append(think_on(ahead).page.in_play.advice())
    page._answer(given[-1])
    player = Player(tmp_path)
    launch.resume(player.shell, path)
    monkeypatch.setattr(type(player.page._presenter), "upsets_plans", lambda *_: False)

    player.page._answer(*given, source=Source.PERSON)

    assert think_on(player).state == think_on(ahead).state


def test_in_words_the_computer_says_that_it_thinks_and_a_tip_says_why(tmp_path):
    listener = Listener(against_the_strategist(tmp_path))

    assert listener.heard.count(COMPUTER_THINKS) == 1
    assert "Why: " in listener.say("tip")
    listener.say("bot")
    assert not listener.player.page.in_play.waiting


def test_a_partner_is_served_between_slices_and_no_timer_runs_for_the_computer(tmp_path):
    server_state = ServerState(Home.under(tmp_path), Limits())
    ada = Caller(server_state, "Ada")
    with ada.shell.holding_rooms():
        options = Options(1, players=2, sides=3, against="strategist")
        launch.begin_battle(ada.shell, rulebooks.load("salvage"), options)
        ada.room.agree(seconds=30)
    bo = Caller(server_state, "Bo").choose("Play together", "Join")
    bo.type(ada.room.seat_plan.code).press("enter")
    while not ada.page.in_play.is_thinking:
        ada.decide()

    assert COMPUTER_THINKS in ada.screen
    assert COMPUTER_THINKS in bo.screen
    assert ada.room.seconds_to_bot() is None

    ada.shell.depart()
    while bo.page.in_play.is_thinking:
        with bo.shell.holding_rooms():
            bo.page.work()

    assert bo.deciding in (0, 1)


def take_turns(player, orders):
    for _ in range(orders):
        think_on(player).page._answer(player.page.in_play.advice())
    return think_on(player)


def with_no_time_to_spare():
    return mock.patch("saves.games.session._SECONDS_A_SLICE", 0)


def until_the_computers_turn(player):
    think_on(player)
    while not player.page.in_play.is_thinking:
        player.page._answer(player.page.in_play.advice())
    return player


@pytest.mark.parametrize("rules", RULES[1:])
def test_a_turn_that_the_computer_takes_in_slices_is_the_same_turn(tmp_path, rules):
    at_once = take_turns(Player(tmp_path / "at once").battle(1, rules), 12)
    with with_no_time_to_spare():
        sliced = take_turns(Player(tmp_path / "sliced").battle(1, rules), 12)

    assert sliced.state == at_once.state == sliced.page.in_play.game.state
    assert not sliced.page.in_play.waiting
    assert shows_what_is_saved(sliced.page)


@pytest.mark.parametrize(("patience", "is_shown_as_one"), [(inf, True), (0, False)])
def test_a_slow_turn_shows_the_players_order_first_and_then_the_computers(
    tmp_path, monkeypatch, patience, is_shown_as_one
):
    monkeypatch.setattr("tui.battle.in_play._SECONDS_UNSHOWN", patience)
    with with_no_time_to_spare():
        player = until_the_computers_turn(take_turns(Player(tmp_path).battle(1, "heroes"), 12))
        page, shown = player.page, []
        assert COMPUTER_THINKS in player.screen
        assert shows_what_is_saved(page)
        assert (page.rest(), page.is_searching) == (0, False)

        while page.in_play.is_thinking:
            shown.append(page.in_play.playback.state)
            page.work()

    assert len(shown) > 1
    assert (shown[0] is shown[-1]) == is_shown_as_one
    assert shows_what_is_saved(page)
    assert COMPUTER_THINKS not in player.screen


def test_a_side_that_concedes_is_not_asked_while_the_computer_finishes_for_it(tmp_path):
    with with_no_time_to_spare():
        player = think_on(Player(tmp_path).battle(1, "hexwar", players=2, sides=3))
        page = player.press("enter").page
        page._concede(seat := page.in_play.seat)

        assert (page.in_play.game.decision.seat, page.controls.prompt) == (seat, None)
        assert think_on(player).page.in_play.game.decision.seat != seat


def test_in_words_a_turn_in_slices_is_heard_out(tmp_path):
    with with_no_time_to_spare():
        listener = Listener(until_the_computers_turn(Player(tmp_path).battle(1, "hexwar")))

    assert not listener.player.page.in_play.waiting
    assert shows_what_is_saved(listener.player.page)


def test_the_players_step_and_the_computers_whole_turn_share_one_sync(tmp_path):
    page, steps = Player(tmp_path).battle(1, "hexwar").page, []
    for _ in range(12):
        before = len(page.session.added)
        with mock.patch("os.fsync") as sync:
            page._answer(page.in_play.advice())
        steps.append(len(page.session.added) - before)
        assert sync.call_count == 1

    assert max(steps) > 2
    assert shows_what_is_saved(page)
