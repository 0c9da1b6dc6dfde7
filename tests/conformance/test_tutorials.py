"""Every rulebook's lessons can be passed by doing just what they say, by keys and in words."""

from io import StringIO

import pytest

from engine import rulebooks
from saves.player import tutorial_progress
from tests.support.command_line import posse
from tests.support.pupil import ListeningPupil, Pupil
from tests.support.skirmishes import SKIRMISHES, library
from tui.battle.briefing import BriefingPage
from tui.battle.coach import PLACEHOLDER, with_keys
from tui.toolkit import keys, text


def lessons(rules):
    return library(rules).content.lesson


@pytest.mark.parametrize("rules", SKIRMISHES)
def test_the_keys_that_the_text_names_show_every_step_and_lead_to_a_battle(rules, tmp_path):
    pupil = Pupil(tmp_path).lesson(0, rules)

    for lesson in lessons(rules).values():
        assert lesson.name in pupil.rows[0]
        assert pupil.page.in_view == pupil.state.board.all
        assert list(dict.fromkeys(pupil.finish())) == list(lesson.steps), pupil.screen
        assert "Lesson done" in pupil.screen
        assert not pupil.shell.home.saves()
        pupil.shell.press("enter", pupil.size)

    assert isinstance(pupil.shell.pages[-1], BriefingPage)
    assert pupil.page.session.record.rulebook.id == rules
    assert tutorial_progress.known(pupil.shell.home, "lessons", rules) == set(lessons(rules))


@pytest.mark.parametrize("rules", rulebooks.IDS)
@pytest.mark.soak
def test_the_commands_that_a_listener_is_told_pass_every_lesson(rules, tmp_path):
    pupil = ListeningPupil(tmp_path, rules)
    assert f"\n1. {next(iter(lessons(rules).values())).name}.\n" in pupil.say("tutorial")

    for lesson in lessons(rules).values():
        assert f"step 1 of {len(lesson.steps)}" in pupil.say(lesson.name)
        assert list(dict.fromkeys(pupil.finish())) == list(lesson.steps), pupil.transcript
        assert "Lesson done" in pupil.heard
        pupil.say("all the lessons")


@pytest.mark.parametrize("rules", SKIRMISHES)
@pytest.mark.parametrize(
    "blunder", ["e E", pytest.param("down enter z 2 up up enter f enter", marks=pytest.mark.soak)]
)
def test_a_lesson_ends_with_a_way_on_after_the_wrong_thing(rules, blunder, tmp_path):
    for place in range(len(lessons(rules))):
        pupil = Pupil(tmp_path).lesson(place, rules)
        opening = pupil.screen
        for key in blunder.split():
            pupil.close_boxes()
            pupil.press(key)

        for _ in range(40):
            if not pupil.tutor.is_finished:
                pupil.close_boxes()
                pupil.press("g").wait()

        assert "Try it again" in pupil.screen
        assert pupil.press("R").screen == opening


@pytest.mark.parametrize("rules", rulebooks.IDS)
def test_a_lesson_fits_the_smallest_screen_and_names_only_real_keys(rules):
    for lesson in lessons(rules).values():
        assert len(lesson.rows) <= 11
        assert len(lesson.rows[0]) <= 24
        for words in (lesson.moral, *(step.text for step in lesson.steps)):
            assert len(text.wrap(with_keys(words), 78, indent=0)) <= 2, words
            assert set(PLACEHOLDER.findall(words)) <= set(keys.BATTLE)
        assert {step.press for step in lesson.steps} <= {None, *keys.BATTLE}


@pytest.mark.parametrize("rules", rulebooks.IDS)
def test_the_command_line_opens_the_lessons(rules, monkeypatch):
    monkeypatch.setattr("sys.stdin", StringIO("1\n"))

    outcome = posse("tutorial", "--rules", rules, "--plain")

    assert (outcome.status, outcome.err) == (0, "")
    assert f"{next(iter(lessons(rules).values())).name}, step 1 of" in outcome.out


def test_a_player_is_pointed_to_the_tutorial_of_each_game_that_is_new_to_them(tmp_path):
    Pupil(tmp_path).battle(1, "hexwar").press("q")

    assert "start here" not in Pupil(tmp_path).title("hexwar").screen
    assert "start here" in Pupil(tmp_path).title("weirdos").screen


def test_a_step_that_a_key_begins_picks_its_figure(tmp_path):
    pupil = ListeningPupil(tmp_path, "heroes")

    assert "Tam A2 would get 2 actions" in pupil.say("tutorial", "1", "hand")
    assert "The mark is 3 east" in pupil.heard


def test_a_listener_hears_a_step_once_unless_they_ask_and_can_look_before_obeying(tmp_path):
    pupil = ListeningPupil(tmp_path, "hexwar")
    assert "The mark is 3 east" in pupil.say("tutorial", "1")

    assert "Foliage" in pupil.say("look mark")
    assert "The mark is" not in pupil.heard
    assert "The mark is 3 east" in pupil.say("lesson")
    assert "Step 2 of" in pupil.say("move mark")
    assert "step 1 of" in pupil.say("restart")
