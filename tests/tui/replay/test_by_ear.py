"""A replay in the plain mode. The `Listener` checks that every line is words."""

import io
import re

import pytest

from engine import rulebooks
from saves.home import Home
from tests.support.command_line import posse
from tests.support.listener import Listener
from tests.support.player import Player
from tests.support.reviews import plant, watching
from tui.menus.launch import resume
from tui.presenting.game import Grain


def listening(folder, save):
    player, viewer = watching(folder, save)
    return Listener(player), viewer


def test_it_steps_by_action_round_and_number(tmp_path, battle):
    listener, viewer = listening(tmp_path, battle)
    assert f"{viewer.tape.steps} steps" in listener.heard

    assert listener.say("").startswith("Step 2. ")
    assert listener.say("back").startswith("Step 1. ")
    assert listener.say("back") == "This is the start."
    listener.say("next round")
    assert viewer.at == viewer.tape.stops[Grain.ROUND][1]
    assert listener.say("57").startswith("Step 57. ")
    assert "no such step" in listener.say("go 9999")
    assert "roll, activation, round" in listener.say("next week")
    assert re.search(r"Step 57 of \d+.*Chance to win for .*%", listener.say("status"), re.DOTALL)


@pytest.mark.parametrize("rules", rulebooks.IDS)
@pytest.mark.soak
def test_every_step_and_its_reasons_can_be_heard(tmp_path, rules):
    posse("simulate", "--rules", rules, "--games", 1, "--jobs", 1, "--out", tmp_path)
    listener, viewer = listening(tmp_path, tmp_path / f"{rules}-1.toml")
    lists = ("posse", "hostiles") if rules == "frontier" else ("force", "enemies")
    while True:
        for word in (
            "why",
            *(lists if viewer.step % 40 == 1 or viewer.at == viewer.tape.end else ()),
        ):
            assert "means nothing" not in listener.say(word)
        if listener.say("next") == "That is the end.":
            break


def test_search_lists_hits_in_the_listeners_words_and_why_explains_one(tmp_path, battle):
    listener, _ = listening(tmp_path, battle)
    assert re.search(
        r"^1\. Step \d+, .*Wren.* moves \d+ \w+", listener.say("search wren moves"), re.M
    )
    assert "Wren" in listener.say("2")
    assert "3 of " in listener.say("again")

    assert "Nixed" in listener.say("find", "losses hostiles")
    assert "Odds" in listener.say("why")


def test_a_note_keeps_its_case_and_is_said_as_it_is(tmp_path, battle):
    listener, _ = listening(tmp_path, battle)
    assert listener.say("9", "bookmark Wren at 10-20?") == "Step 9 is bookmarked."
    assert "at most 160" in listener.say(f"bookmark {'x' * 161}")

    listener, _ = listening(tmp_path, battle)
    assert "1. Step 9, Wren at 10-20?" in listener.say("bookmarks")
    assert listener.say("1").startswith("Bookmark: Wren at 10-20?\nStep 9. ")
    assert "no bookmark now" in listener.say("bookmarks", "delete 1")


def test_the_review_is_a_list_of_moments_and_the_better_choice_can_be_tried(tmp_path, battle):
    plant(Home.under(tmp_path), battle)
    listener, _ = listening(tmp_path, battle)

    assert "Chance to win for Vega's Own: 90% at first" in listener.say("review")
    assert "Poor choice: minus 18% chance to win" in listener.heard
    assert "Better: " in listener.say("1")
    assert "4% of the time" in listener.say("moment")
    assert "It opens with this" in listener.say("moment back", "branch")
    listener.say("1")
    assert listener.player.page.session.path.stem.endswith("branch")


def test_a_campaign_is_heard_through_its_battles(tmp_path, campaign):
    listener, viewer = listening(tmp_path, campaign)
    while "goes into the battle" not in listener.say(""):
        pass
    ride = viewer.step

    assert "Replay of Drive the Herd" in listener.say("")
    assert "Defeat" in listener.say("end", "")
    assert viewer.step == ride + 1
    assert "can have 200 characters" in listener.say(f"search {'x' * 201}")
    assert "Battle 2, step" in listener.say("search vega nixed")


def test_saved_games_and_the_end_of_a_battle_lead_to_it(tmp_path, duel):
    (battles := Home.under(tmp_path).battles).mkdir()
    (save := battles / duel.name).write_bytes(duel.read_bytes())
    plant(Home.under(tmp_path), save)
    listener = Listener.at_title(tmp_path)
    assert "Replay of " in listener.say("saved", "replay 1")
    assert "Saved games" in listener.say("leave")

    resume((player := Player(tmp_path)).shell, save)
    listener = Listener(player)
    assert "Replay of " in listener.say("replay")
    assert "Poor choice" in listener.say("leave", "", "review")


def test_a_game_under_way_is_followed_without_waiting_for_it(tmp_path):
    first = Player(tmp_path).battle()
    listener, viewer = listening(tmp_path, first.page.session.path)
    assert listener.say("end", "next") == "That is all, so far."
    steps = viewer.tape.steps

    first.press("g").wait()
    assert listener.say("next").startswith(f"Step {steps + 1}. ")


def test_the_command_needs_no_terminal(battle, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("next\nleave\n"))
    outcome = posse("replay", battle, "--plain", "--step", 7)

    assert (outcome.status, re.findall(r"^Step (\d+)", outcome.out, re.M)) == (0, ["7", "8"])
    assert posse("replay", battle, "--plain", "--json").status == 2
