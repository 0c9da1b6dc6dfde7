import pytest

from engine.board.cells import Cell
from engine.hexwar.goals import Fetch, Hold, Spot
from engine.hexwar.rulebook import RULEBOOK
from tests.engine.hexwar.staging import scene
from tests.support.listener import Listener
from tests.support.menus import pick
from tests.support.player import Player, at_scene
from tests.support.script import rolls
from tests.support.skirmishes import library, new_game
from tui.hexwar import missions

CENTRE = (Spot(),)


def at_site(goal, **mission):
    return scene("..A.......b", mission={"goals": (goal,), **mission}, sites=[(Cell(3, 0),)])


def test_a_site_is_drawn_and_its_points_are_logged_and_kept_in_view(tmp_path):
    staged = at_site(Hold(name="Cairn", glyph="%%", at=CENTRE, points=2), points_to_win=9)
    player = at_scene(tmp_path, staged, rolls("initiative", 1))
    assert "%%" in player.screen

    screen = player.press("E", "enter").wait().press("E", "enter").wait().screen

    assert "scores 2 points (Cairn)" in screen
    assert "· 2 points" in screen


def test_a_listener_can_walk_to_a_site_and_hears_a_load_picked_up(tmp_path):
    staged = at_site(Fetch(name="Egg", at=CENTRE))
    listener = Listener.at_scene(tmp_path, staged, rolls("initiative", 1))

    assert "Egg" in listener.say("objectives")
    assert "picks up the Egg" in "".join(map(listener.say, ("end turn", "", "end turn", "")))


def test_the_briefing_gives_a_packs_own_figures():
    goal = Hold(name="Cairn", at=CENTRE, points=3, from_round=2)

    brief = missions.brief(at_site(goal, rounds=7, points_to_win=12).battle, 0)

    assert "From round 2" in brief.score
    assert "each Cairn that you hold scores 3 points" in brief.score
    assert "has 12 points, or after round 7" in brief.end


def test_the_briefing_names_each_leader():
    battle = new_game("hexwar", scenario="headhunt", forces=("landing_party", "landslide")).start

    detail = missions.brief(battle, 0).detail

    assert detail == "Heavy A1 leads your side. Monolith B1 leads Landslide."


@pytest.mark.parametrize("typed", ["0", "1000", "lots", "²"])
def test_a_token_limit_that_is_no_such_thing_is_refused(tmp_path, typed):
    player = pick(Player(tmp_path).title("hexwar"), "Set up a battle").press("enter")

    assert "1 to 999." in pick(player, "Tokens").press("enter").type(typed).press("enter").screen
    assert player.shell.pages[-1].refusal


def test_a_chosen_list_follows_a_typed_limit_into_a_battle_of_three_sides(tmp_path):
    player = pick(Player(tmp_path).title("hexwar"), "Set up a battle").press("enter")
    pick(player, "Player 1").press("right")
    pick(player, "Sides").press("right")
    pick(player, "Tokens").press("enter").type("9").press("enter")

    setup = pick(player, "Fight").press("enter").state.setup

    assert (setup.size, len(setup.forces)) == (9, 3)
    assert setup.forces[0] == next(iter(RULEBOOK.ready(library("hexwar").content, 9).values()))


def test_every_rivals_score_is_in_view_on_a_small_screen(tmp_path):
    player = Player(tmp_path).battle(2, "hexwar", sides=3, scenario="relays")

    assert "Rivals · B 0, C 0" in player.screen
