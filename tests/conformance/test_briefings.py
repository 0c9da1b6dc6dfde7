"""Every skirmish says what it is about before it asks anything, and keeps its goal in view."""

import pytest

from engine import rulebooks
from engine.kernel.rulebook import Options
from tests.support.listener import Listener
from tests.support.player import Player
from tests.support.skirmishes import SKIRMISHES, library
from tui.battle.briefing import BriefingPage
from tui.battle.dialogs import HandOver
from tui.menus import launch, registry
from tui.toolkit import text

EACH = pytest.mark.parametrize("rules", SKIRMISHES)


def unbriefed(folder, rules, size=(80, 24), **options):
    player = Player(folder, size)
    player.skips_briefings = False
    launch.begin_battle(player.shell, rulebooks.load(rules), Options(4, **options))
    return player


def is_reading(player):
    return isinstance(player.shell.pages[-1], BriefingPage)


@EACH
def test_a_battle_opens_on_its_briefing_and_the_goal_then_stays_on_screen(rules, tmp_path):
    player = unbriefed(tmp_path, rules)
    goal = text.plain(registry.screens(rules).battle().goal(player.state, 0))

    assert all(words in player.screen for words in ("You: ", goal[:60], "Score: ", "End: "))
    player.press("enter")
    for _ in range(3):
        assert not is_reading(player)
        assert player.rows[1].strip() == goal
        player.press("t", "enter")


@EACH
def test_every_built_in_goal_fits_the_smallest_screen(rules):
    rulebook, content = rulebooks.load(rules), library(rules).content
    presenter = registry.screens(rules).battle()

    for scenario in content.scenario:
        battle = rulebook.start(content, rulebook.arrange(content, Options(1, scenario=scenario)))
        for seat in battle.seats:
            assert text.width_of(presenter.goal(battle, seat)) < 80, scenario


def test_a_part_is_told_before_the_first_question_with_what_its_rivals_want(tmp_path):
    listener = Listener(unbriefed(tmp_path, "heroes", scenario="fuel_deal"))
    heard = listener.heard

    assert heard.startswith("Fuel Deal.")
    assert heard.index("as the Smugglers") < heard.index("Goal: Tow") < heard.index("Who carries")
    assert "as the Pirates. Get the fuel" in heard
    assert heard.startswith(listener.say("briefing"))


def test_the_goal_costs_no_row_of_a_board_that_just_fits(tmp_path):
    player = unbriefed(tmp_path, "salvage", size=(120, 40)).press("enter")

    assert "Goal: Unlock loot" in player.screen
    assert player.page.in_view == player.state.board.all


def test_each_person_at_one_keyboard_is_briefed_once_after_taking_it(tmp_path):
    player, read = unbriefed(tmp_path, "hexwar", players=2), []

    for _ in range(12):
        if is_reading(player):
            read.append(player.page.in_play.seat)
        is_box = isinstance(player.shell.pages[-1], HandOver | BriefingPage)
        player.press(*(["enter"] if is_box else ["t", "enter"]))

    assert sorted(read) == [0, 1]


def test_a_battle_that_is_under_way_resumes_without_one(tmp_path):
    player = Player(tmp_path).battle(1, "hexwar").press("enter")
    path = player.page.session.path
    player.press("q")

    launch.resume(player.shell, path)

    assert not is_reading(player)
