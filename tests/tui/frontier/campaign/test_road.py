"""The map, the campfire and a boss's entrance, by keys, mouse and typed lines."""

import re
from functools import cache

import pytest
from attrs import evolve

from engine.frontier.campaign.state import Phase
from engine.frontier.definitions.entrances import Entrance
from tests.support.builds import ridden
from tests.support.crowded import LOOKS, mash
from tests.support.lands import at, at_the_campfire, on_the_road, wounded
from tests.support.listener import Listener
from tests.support.menus import click
from tests.support.trail import Trail, changed, library
from tui.frontier.campaign import condition, foes, replaying, stop_cards
from tui.frontier.campaign.land_map import Spot
from tui.frontier.campaign.stop_signs import SIGNS
from tui.toolkit import text
from tui.toolkit.shell import Size

SIZES = pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=str)
ENTRANCE = Entrance(
    portrait=tuple(f"<{row}" + "#" * 29 + ">" for row in range(10)),
    speech="You are late.",
    question="Can you hold still?",
)


@cache
def announced():
    """Before a boss that has the largest entrance that it can."""
    content, boss = library().content, on_the_road().run.road.rows[-1][0]
    content = changed("adventure", boss.job.adventure, content, entrance=ENTRANCE)
    return at("boss", on_the_road(content=content))


def path(player):
    return player.controller.state.road.path


@SIZES
def test_a_new_land_is_named_and_every_stop_is_in_view(tmp_path, size):
    trail = on_the_road()
    screen, road = trail.player(tmp_path, size=size).screen, trail.run.road
    stops = [stop for row in road.rows[1:] for stop in row]

    assert trail.run.land.text in screen
    for kind in {stop.kind for stop in stops}:
        assert screen.count(f"({SIGNS[kind].symbol})") == sum(s.kind == kind for s in stops)
    assert foes.name(trail.run, stops[-1].job).split()[-1] in screen


@SIZES
def test_the_card_gives_a_fights_terms_and_enter_rides_to_it(tmp_path, size):
    trail = on_the_road()
    player, job = trail.player(tmp_path, size=size).press("down"), trail.run.road.ahead[1].job

    assert f"Fight: {trail.run.content.adventure[job.adventure].name}" in player.screen
    assert all(words in player.screen for words in ("Goal:", "Against:", f"Pay: {job.coin} Coin"))
    assert path(player.press("enter")) == (1,)


def test_enter_on_a_far_stop_only_picks_the_way_to_it(tmp_path):
    player = on_the_road().player(tmp_path).press("right", "up")

    assert path(player.press("enter")) == ()
    assert path(player.press("enter")) == (1,)


def test_looking_ahead_ends_at_the_boss_and_comes_back(tmp_path):
    player = on_the_road().player(tmp_path)
    start = player.screen

    assert "Boss: " in player.press(*["right"] * 9).screen
    assert player.press(*["left"] * 9).screen == start


@SIZES
def test_a_click_picks_a_stop_and_a_second_rides_there(tmp_path, size):
    player = click(on_the_road().player(tmp_path, size=size), "2 Fight")

    assert path(player) == ()
    assert path(click(player, "2 Fight")) == (1,)


def test_one_key_spends_frak_on_a_wound_and_can_be_undone(tmp_path):
    trail = wounded()
    player, (patient,) = trail.player(tmp_path), trail.run.hurt(0)

    run = player.press("f").controller.state
    assert run.pioneers[patient.id].wounds == patient.wounds - 1
    assert f"FRAK {trail.run.frak[0] - 1}" in player.rows[0]
    assert player.press("z").controller.state.frak == trail.run.frak


def test_frak_is_not_spent_on_the_unhurt(tmp_path):
    player = on_the_road().player(tmp_path).press("f")

    assert "There is no Wound to heal." in player.screen
    assert player.controller.state.frak == (6,)


def test_the_posse_page_heals_whoever_is_picked(tmp_path):
    trail = wounded()
    player = trail.player(tmp_path).press("p", "down")

    assert "until FRAK" in player.screen
    assert player.press("f").controller.state.frak[0] == trail.run.frak[0] - 1


def test_the_campfire_shows_what_rest_would_heal_and_heals_it(tmp_path):
    trail = at_the_campfire()
    player, wounds = trail.player(tmp_path), sum(each.wounds for each in trail.run.hurt(0))

    assert f"Heals {text.counted(wounds, 'Wound')}" in player.screen
    assert "Enter train" in player.screen
    run = player.press("1", "enter").controller.state
    assert (run.hurt(0), run.frak) == ([], trail.run.frak)


@SIZES
def test_a_boss_is_drawn_whole_and_speaks_before_it_is_faced(tmp_path, size):
    player = announced().player(tmp_path, size=size)

    for words in (*ENTRANCE.portrait, ENTRANCE.speech, ENTRANCE.question):
        assert words in player.screen
    assert player.press("enter").controller.state.here.kind == "boss"


@pytest.mark.parametrize("styles", LOOKS)
def test_no_keys_break_the_map_of_two_posses(tmp_path, styles):
    player = wounded(players=2).player(tmp_path, **styles)

    assert len(mash(player.press("right", "x", "escape", "f"), seed=5)) > 1


@pytest.mark.parametrize("title", ["The Road", "The Reckoning", "A Long Way From Anywhere"])
def test_the_headline_drops_the_name_before_its_two_ends_meet(tmp_path, monkeypatch, title):
    trail = wounded()
    player = trail.player(tmp_path)
    monkeypatch.setattr(type(player.shell.pages[-1]), "title", title)
    left, _ = player.screen.split(trail.run.land.name, 1)

    assert left.endswith("  ")
    assert left.strip() in (title, f"{title} · {trail.run.purses[0].name}")


@SIZES
def test_the_last_headline_has_the_posse_and_no_more_of_the_road(tmp_path, size):
    trail = ridden()

    left, right = re.split(" {2,}", trail.player(tmp_path, size=size).rows[0].strip())

    assert left == f"Trail's end · {trail.run.purses[0].name}"
    assert right == f"{trail.run.purses[0].coin} Coin"


def test_a_large_screen_shows_the_road_ahead_after_a_lost_fight(tmp_path):
    trail = on_the_road()
    trail.fight(won=False)
    screen = trail.player(tmp_path, size=(120, 40)).screen

    assert all(each in screen for each in ("The road ahead", "(Ø)", "Health", "♥♥"))


def test_a_large_town_shows_how_the_posse_is_holding_up(tmp_path):
    screen = on_the_road().until(Phase.TOWN).player(tmp_path, size=(120, 40)).screen

    assert all(each in screen for each in ("The Posse", "♥♥"))


def test_a_listener_hears_the_ways_and_heals_by_name(tmp_path):
    trail = wounded()
    listener, (patient,) = Listener.on_trail(tmp_path, trail), trail.run.hurt(0)

    assert "stop 1 of 6" in listener.heard
    assert "Stop 6, Boss" in listener.say("map")
    assert "one Pioneer's name" in listener.say("heal nobody")
    listener.say(f"heal {patient.name}")
    assert listener.run.pioneers[patient.id].wounds == patient.wounds - 1
    listener.say("1")
    assert listener.run.road.path[1] == trail.run.road.ways[0]


def test_a_listener_rests_at_the_campfire(tmp_path):
    listener = Listener.on_trail(tmp_path, at_the_campfire())

    listener.say(listener.number_of("Rest"))
    assert (listener.run.hurt(0), listener.run.phase is Phase.CAMPFIRE) == ([], False)


def test_a_listener_hears_a_bosss_question(tmp_path):
    listener = Listener.on_trail(tmp_path, announced())

    assert ENTRANCE.question in listener.heard
    listener.say("face")
    assert listener.run.here.kind == "boss"


def test_a_replay_draws_the_map_and_the_wounds(tmp_path):
    trail = wounded()
    styles = trail.player(tmp_path).shell.styles
    picture = "\n".join(map(text.plain, replaying.tableau(trail.run, 78, styles)))

    assert all(words in picture for words in ("(@)", "(Ø)", "FRAK 6", "♥·"))


def test_the_build_can_be_read_in_a_fight_and_the_footer_names_what_matters(tmp_path):
    player = on_the_road().until(Phase.RIDING).player(tmp_path, size=(80, 24))
    keepsake = player.controller.state.purses[0].keepsakes[0]

    assert all(each in player.rows[-1] for each in ("c charge", "  i ", "e end", "g bot"))
    assert player.controller.state.content.keepsake[keepsake].name in player.press("I").screen


def test_a_listener_can_hear_the_build_in_a_fight(tmp_path):
    listener = Listener.on_trail(tmp_path, on_the_road().until(Phase.RIDING))

    assert "Keepsakes" in listener.say("build")


def test_each_wanted_has_a_face_of_its_own_that_fits_the_smallest_poster():
    wanted = [each for each in library().content.adventure.values() if "wanted" in each.tags]
    faces = {each.entrance.portrait for each in wanted}

    assert len(faces) == len(wanted) == 9
    assert {(len(face), len(row)) for face in faces for row in face} == {(4, 13)}


def test_a_poster_shows_its_own_face_on_the_smallest_screen():
    run = on_the_road().run
    spots = (Spot(r, n) for r, row in enumerate(run.road.rows) for n in range(len(row)))
    spot = next(each for each in spots if run.road.rows[each.row][each.place].kind == "wanted")
    face = foes.entrance(run, run.road.rows[spot.row][spot.place].job).portrait

    card = "\n".join(map(text.plain, stop_cards.card(run, run.road, spot, Size(49, 7))))

    assert all(row in card for row in face)


def test_every_named_quarry_has_a_sheet_of_its_own():
    content = library().content
    quarry = [q for each in content.adventure.values() for s in each.stages for q in s.quarry]

    assert [each.name for each in quarry if not each.hostile] == []


def test_the_map_does_not_count_failed_fights_against_the_run(tmp_path):
    trail = Trail(length="sundown")
    trail.fight(won=False)
    player = trail.until(Phase.ROAD).player(tmp_path)

    assert trail.run.failures == 1
    assert "end the run" not in player.screen


def test_a_nickname_that_does_not_fit_beside_the_map_is_left_out_whole():
    run = wounded().run
    rider = evolve(run.riders(0)[1], name="Augusta", nickname="Hold-My-Hat")
    run = evolve(run, pioneers={**run.pioneers, rider.id: rider})

    def row(width):
        return text.plain(condition.panel(run, Size(width, 8))[1])

    assert row(23).startswith("Augusta  ")
    assert row(34).startswith('Augusta "Hold-My-Hat"')
