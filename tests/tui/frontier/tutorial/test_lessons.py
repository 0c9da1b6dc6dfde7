import pytest
from attrs import evolve

from engine.frontier.events import Reacted
from engine.frontier.state import Phase
from saves.player import tutorial_progress
from tests.support.pupil import Pupil
from tests.support.scene import library
from tui.toolkit.seating import Seating

LESSONS = library().content.lesson
MAIN = {name: lesson for name, lesson in LESSONS.items() if not lesson.optional}
EACH = pytest.mark.parametrize("place", range(len(LESSONS)), ids=list(LESSONS))


def test_a_new_player_is_pointed_to_the_tutorial_and_an_old_one_is_not(tmp_path):
    assert "new? start here" in Pupil(tmp_path).title().screen
    Pupil(tmp_path).battle().press("q")

    screen = Pupil(tmp_path).title().screen

    assert "Tutorial" in screen
    assert "start here" not in screen


def test_the_keys_that_the_text_names_show_every_step_and_lead_to_a_campaign(tmp_path):
    pupil = Pupil(tmp_path).lesson(0)

    for lesson in MAIN.values():
        assert lesson.name in pupil.rows[0]
        assert list(dict.fromkeys(pupil.finish())) == list(lesson.steps)
        assert "Lesson done" in pupil.screen
        assert not pupil.shell.home.saves()
        last_page = pupil.screen
        pupil.press("enter")

    assert "Ride out: The Sundown Trail" in last_page
    assert pupil.controller.state.setup.trail == "sundown"
    assert tutorial_progress.known(pupil.shell.home, "lessons", "frontier") == set(MAIN)


@pytest.mark.parametrize("name", [name for name in LESSONS if name not in MAIN])
def test_an_optional_lesson_shows_every_step_too(tmp_path, name):
    pupil = Pupil(tmp_path).lesson(list(LESSONS).index(name))

    assert list(dict.fromkeys(pupil.finish())) == list(LESSONS[name].steps)
    assert "Lesson done" in pupil.screen


def test_the_main_path_teaches_the_small_fight_and_nothing_that_it_lacks(tmp_path):
    pupil, events = Pupil(tmp_path).lesson(0), []
    for _ in MAIN:
        pupil.finish()
        assert pupil.state.stage.orders_first
        assert all(each.on_board for each in pupil.state.posse(0))
        events += pupil.page.in_play.saved_events()
        pupil.press("enter")

    assert {"frak_spent", "collided", "exploded", "interrupted"} <= {each.tag for each in events}
    assert not [e for e in events if isinstance(e, Reacted) and e.reaction == "provoked"]


def test_the_lessons_of_the_first_release_stay_ticked(tmp_path):
    home = Pupil(tmp_path).shell.home
    for name in ("moving", "shooting", "brawling", "orders", "moxie", "objectives"):
        tutorial_progress.remember(home, "lessons", "frontier", name)

    rows = Pupil(tmp_path).school().rows

    assert sum("√ done" in row for row in rows) == 6
    assert any("► 3. Orders and FRAK" in row for row in rows)


@EACH
@pytest.mark.parametrize("blunder", ["e", "down enter z z", "2 down down enter f enter e"])
@pytest.mark.soak
def test_a_lesson_ends_somewhere_sensible_after_the_wrong_thing(tmp_path, place, blunder):
    pupil = Pupil(tmp_path).lesson(place)
    for key in blunder.split():
        pupil.press(key)
        while pupil.shell.pages[-1] is not pupil.page and not pupil.tutor.is_finished:
            pupil.press("escape")

    pupil.finish(lost=lambda: pupil.press("g").wait())

    assert "Try it again" in pupil.screen


@EACH
def test_one_key_restarts_a_lesson_with_the_same_scene(tmp_path, place):
    pupil = Pupil(tmp_path).lesson(place)
    opening = pupil.screen

    assert pupil.press("e").screen != opening
    assert pupil.press("R").screen == opening
    assert "nothing to undo" in pupil.press("z").screen


def test_an_undo_reopens_the_step_that_it_takes_back(tmp_path):
    pupil = Pupil(tmp_path).lesson(1)
    pupil.obey()
    assert "step 2/" in pupil.rows[0]

    assert "step 1/" in pupil.press("z").rows[0]


def test_a_step_picks_its_pioneer_once_and_then_leaves_the_player_free(tmp_path):
    pupil = Pupil(tmp_path).lesson(2)

    assert pupil.page.controls.figure == "@1"
    assert pupil.press("2", "down", "enter").page.controls.figure == "@2"


def test_a_lesson_that_is_lost_says_why_and_offers_another_try(tmp_path):
    pupil = Pupil(tmp_path).lesson(0)
    while not pupil.tutor.is_finished:
        pupil.press("E", "enter")

    assert "The last Round has gone by" in pupil.screen
    assert not tutorial_progress.known(pupil.shell.home, "lessons", "frontier")
    assert pupil.press("enter").state.round == 1


def test_only_a_lesson_with_a_camp_has_deployment_or_daring(tmp_path):
    assert Pupil(tmp_path).lesson(0).press("e", "e").state.phase is Phase.STANDARD
    assert Pupil(tmp_path).lesson(7).press("enter").state.phase is Phase.AUDACIOUS


def test_the_list_ticks_what_is_done_and_opens_on_what_is_not(tmp_path):
    Pupil(tmp_path).lesson(0).finish()

    rows = Pupil(tmp_path).school().rows

    assert ["1. Moving" in row for row in rows if "done" in row] == [True]
    assert any("► 2. " in row for row in rows)


def test_a_click_lands_on_the_cell_that_is_drawn_under_it(tmp_path):
    pupil = Pupil(tmp_path).lesson(0)
    y, row = next((y, row) for y, row in enumerate(pupil.rows) if " x " in row and "│" in row)

    pupil.page.click(row.index("x"), y)

    assert [pupil.page.controls.cursor] == LESSONS["moving"].cells("x")


def test_a_lesson_is_no_business_of_a_servers_seating(tmp_path):
    class Nobody(Seating):
        def seat(self, session, deciding):
            return -1

    pupil = Pupil(tmp_path)
    pupil.shell.seating = Nobody()

    assert pupil.lesson(0).finish()
    assert "Lesson done" in pupil.screen


def test_the_text_names_a_key_as_the_player_has_bound_it(tmp_path):
    pupil = Pupil(tmp_path).lesson(0)
    pupil.obey()
    pupil.shell.change_settings(evolve(pupil.shell.settings, keys={"undo": "Z"}))

    assert "Press Z to take that Move back" in pupil.press("left").screen
