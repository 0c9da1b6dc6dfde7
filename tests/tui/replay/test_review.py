"""The review's screens. Its findings are planted, or its budget is small."""

import re
import shutil
from collections import deque
from pathlib import Path

import pytest

from engine import rulebooks
from engine.frontier.answers import Attack, Move
from engine.kernel.events import Answered, Roll
from engine.kernel.review.findings import Fortune, Mistake
from engine.kernel.review.rerun import Rerun
from saves.games import records
from saves.games.reviews import StoredReview
from saves.home import Home
from tests.support.command_line import posse
from tests.support.player import Player
from tests.support.reviews import plant, watching, worked
from tui.menus import registry
from tui.menus.launch import resume
from tui.replay.review import graph, moments
from tui.replay.review.page import ReviewPage
from tui.replay.review.review import Stage
from tui.replay.review.sides import Sides
from tui.replay.tape import Tape
from tui.toolkit import text
from tui.toolkit.shell import Size, Terminal

RELEASED = Path(__file__).parents[2] / "released" / "1" / "home" / "battles"

pytestmark = pytest.mark.usefixtures("hasty_reviews")


@pytest.fixture
def planted(tmp_path, duel):
    return plant(Home.under(tmp_path), duel)


def reviewing(folder, save, *arguments, **settings):
    player, viewer = watching(folder, save, *arguments, **settings)
    return worked(player.press("r")), viewer


def test_the_graph_rises_and_hangs_from_an_even_chance():
    rows = graph.rows([1, 0.75, 0.5, 0.375, 0], 5, 4, 0, graph.Tones("good", "bad"))
    assert [text.plain(row) for row in rows] == ["█    ", "██▁  ", "   ▀█", "    █"]
    assert [span.role for span in rows[0]] == ["good"] * 3 + ["bad"] * 2


def test_a_first_graph_comes_unasked_and_the_search_waits_for_a_key(tmp_path, duel):
    player, viewer = watching(tmp_path, duel)
    assert "%" not in player.rows[-3]
    assert "%" in worked(player).rows[-3]
    assert viewer.review.stage is Stage.SKETCHED

    assert "Reviewing ░" in player.press("r").screen
    assert "100%" in player.screen
    assert "Reviewing" not in worked(player).screen


def test_keys_work_in_the_middle_of_a_search_which_then_goes_on(tmp_path, duel):
    player, viewer = watching(tmp_path, duel)
    worked(player).press("r").shell.pages[-1].work()
    player.press("escape", "right")

    assert (viewer.step, viewer.review.stage) == (2, Stage.SEARCHING)
    worked(player)
    assert viewer.review.stage is Stage.DONE


def test_the_graph_does_not_jump_after_the_briefing(tmp_path, duel):
    player, viewer = watching(tmp_path, duel)
    worked(player)
    tape, strategy = viewer.tape, viewer.tape.record.rulebook.strategy()
    placed = strategy.chance(tape.state_at(tape.end_of(2)), 0)
    assert viewer.review.chances[0] == pytest.approx(placed, abs=1e-3)
    assert viewer.review.chances[1] == pytest.approx(placed, abs=0.02)


def test_the_moments_found_so_far_can_be_stepped_through(tmp_path, duel, planted):
    player, viewer = watching(tmp_path, duel)
    worked(player)
    viewer.review.stage = Stage.SEARCHING
    choice, luck = viewer.review.moments
    assert player.press("m").shell.pages[-1].on_show is choice

    viewer.review.moments = [luck]
    assert player.press("m").shell.pages[-1].on_show is luck


def test_one_key_steps_through_the_moments(tmp_path, duel, planted):
    player, viewer = watching(tmp_path, duel)
    worked(player)
    choice, luck = viewer.review.moments

    assert [player.press(key) and viewer.step for key in "mmmM"] == [choice.step, luck.step] * 2
    assert "4% of the time" in player.screen
    assert re.search(r"\[\d+", player.screen)
    assert "4% of the time" in text.plain(luck.details[1])
    assert "4% of the time" not in player.press("left").screen


@pytest.mark.parametrize(
    "rules", [pytest.param(each, marks=pytest.mark.soak) for each in rulebooks.IDS]
)
def test_a_poor_choice_is_drawn_and_tried_in_every_rulebook(tmp_path, rules):
    posse("simulate", "--rules", rules, "--games", 1, "--jobs", 1, "--out", tmp_path)
    try_the_better_one(tmp_path, tmp_path / f"{rules}-1.toml")


def test_a_poor_choice_is_drawn_and_play_from_here_tries_the_better_one(tmp_path, battle):
    try_the_better_one(tmp_path, battle)


def test_a_plan_of_several_orders_names_each_and_gives_the_odds_of_the_last(battle):
    record = records.read(battle)
    tape = Tape(record, presenter := registry.presenter_of(record), record.events())
    rerun = Rerun(record.rules, record.start(), record.dice(), tape.events)
    deque(rerun.run(), maxlen=0)
    plan = next(e for e in rerun.choices if [*map(type, e.answers)] == [Move, Attack])
    found = Mistake(plan.at, plan.end, -0.1, plan.answers, plan.answers)
    moment = moments.of_mistake(tape, Sides(presenter, record.final_state()), presenter, found)

    words = text.plain(moment.better.words)
    assert re.fullmatch(r"[\w ]+: Move \([\w ]+\), then [\w ]+ → [^:]+ hit \S+%.*", words)


def test_luck_names_its_steps_if_its_odds_are_of_more_than_the_one_shown(battle):
    record = records.read(battle)
    tape = Tape(record, presenter := registry.presenter_of(record), record.events())
    rolls = {tape.step_of(at + 1): at for at, e in enumerate(tape.events) if isinstance(e, Roll)}
    (first, one), (last, other) = list(rolls.items())[5:7]

    def odds(end):
        sides, found = Sides(presenter, record.final_state()), Fortune(one, end + 1, -0.1, 0.04)
        return text.plain(moments.of_fortune(tape, sides, found, [0.5] * tape.steps).details[1])

    assert odds(one) == "Dice this bad come up 4% of the time."
    assert odds(other) == f"Over steps {first} to {last}, dice this bad come up 4% of the time."


def try_the_better_one(folder, save):
    (mistake,) = plant(Home.under(folder), save).mistakes
    player, viewer = reviewing(folder, save)
    shown = player.press("1").rows
    assert all(each in player.screen for each in ("-18% chance to win", "Played: ", "Better: "))
    viewer.moment = None
    assert (player.rows[2:12] != shown[2:12]) or not viewer.review.moments[0].better.layers

    player.press("m", "b", "enter")
    events = records.read(player.page.session.path).events()
    assert events[: mistake.at] == viewer.tape.events[: mistake.at]
    assert isinstance(events[mistake.at], Answered)
    assert (events[mistake.at].answer,) == mistake.better


@pytest.mark.parametrize("size", [(80, 24), (81, 25), (120, 40), (200, 60)], ids=str)
def test_the_page_and_its_moments_fit_and_have_an_ascii_form(tmp_path, duel, planted, size):
    player, _ = reviewing(tmp_path, duel, size, terminal=Terminal(ascii_only=True))
    for key in ("down", "enter", "m", "x"):
        drawn = {each for row in player.shell.draw(player.size) for each in text.plain(row)}
        assert [e for e in drawn - {"?"} if player.shell.styles.printable(e) == "?"] == []
        player.press(key)


def test_the_page_looks_as_it_did(tmp_path, battle, snapshot):
    plant(Home.under(tmp_path), battle)
    player, _ = reviewing(tmp_path, battle)
    for size in (Size(80, 24), Size(120, 40)):
        player.size = size
        for name, key in (("page", "1"), ("choice", "r")):
            screen = "\n".join(row.rstrip() for row in player.rows)
            assert screen == snapshot(name=f"{name} {size.width}x{size.height}")
            player.press(key)


def test_with_two_people_every_chance_and_choice_names_its_side(tmp_path, duel):
    plant(Home.under(tmp_path), duel, seat=1)
    player, viewer = reviewing(tmp_path, duel)
    first, second = (viewer.presenter.side_name(viewer.tape.state_at(0), n) for n in (0, 1))

    assert f"Chance to win for {first}" in player.screen
    assert f"Poor choice by {second}: +18% chance to win for {first}" in player.press("1").screen
    assert re.search(rf"% {first[:6]}", player.rows[-3])
    assert f"Luck: -11% chance to win for {first}" in player.press("m").screen
    assert not {"good", "bad"} & {span.role for span in player.shell.draw(player.size)[-3]}


def test_a_review_is_kept_outside_the_save(tmp_path, duel):
    before, made = duel.read_bytes(), reviewing(tmp_path, duel)[1].review
    player, viewer = watching(tmp_path, duel)

    worked(player)
    assert viewer.review.stage is Stage.DONE
    assert (viewer.review.chances, duel.read_bytes()) == (made.chances, before)


@pytest.mark.parametrize(
    ("old", "new"),
    [(b"chances", b"\xff["), (b"0.89", b"0.29"), (b"0.04", b"inf"), (b"checksum", b"# checksum")],
)
def test_a_damaged_review_is_made_again(tmp_path, duel, planted, old, new):
    (file,) = Home.under(tmp_path).reviews.glob("*.toml")
    file.write_bytes(file.read_bytes().replace(old, new))
    player, viewer = watching(tmp_path, duel)

    worked(player)
    assert viewer.review.stage is Stage.SKETCHED
    assert not viewer.review.moments
    assert viewer.review.chances != planted.chances


def test_a_review_by_another_engine_is_made_again(tmp_path, duel, monkeypatch):
    engines = [tmp_path / "old", tmp_path / "new"]
    for weight, engine in enumerate(engines):
        (engine / "frontier").mkdir(parents=True)
        (engine / "frontier" / "strategy.py").write_text(f"weight = {weight}")
    monkeypatch.setattr("saves.games.reviews._ENGINE", engines[0])
    plant(Home.under(tmp_path), duel)
    monkeypatch.setattr("saves.games.reviews._ENGINE", engines[1])

    player, viewer = watching(tmp_path, duel)
    worked(player)
    assert viewer.review.stage is Stage.SKETCHED


def test_a_review_of_what_a_file_once_held_is_not_served(tmp_path, duel):
    home, save = Home.under(tmp_path), Path(shutil.copy(duel, tmp_path))
    found, record = plant(home, save), records.read(save)
    assert StoredReview(home, save, record).load() == found

    save.write_bytes(save.read_bytes().rpartition(b"[[")[0])

    assert StoredReview(home, save, record).load() is None


def test_a_battle_under_way_has_none(tmp_path):
    player = worked(Player(tmp_path).battle().press("v", "r"))
    assert "reviewed once it is over" in player.screen


def test_a_save_that_todays_rules_cannot_run_replays_and_says_why(tmp_path, duel, monkeypatch):
    monkeypatch.setattr("saves.games.records.Record.key", b"other dice")
    player, viewer = reviewing(tmp_path, duel)

    assert "rules" in viewer.review.refusal
    assert viewer.review.refusal[:30] in player.screen
    player.press("escape", "end")
    assert viewer.at == viewer.tape.end
    outcome = posse("analyse", duel, "--json")
    assert (outcome.status, outcome.out, viewer.review.refusal in outcome.err) == (1, "", True)


@pytest.mark.parametrize("rules", rulebooks.IDS)
@pytest.mark.soak
def test_a_released_save_has_a_graph_or_a_reason(tmp_path, rules):
    player, viewer = watching(tmp_path, RELEASED / f"{rules}-finished.toml")
    worked(player)
    review = viewer.review
    assert len(review.chances) == viewer.tape.steps or "rules" in review.refusal


def test_the_end_of_a_battle_offers_it_with_one_key(tmp_path, duel, planted):
    player = Player(tmp_path)
    resume(player.shell, Path(shutil.copy(duel, tmp_path)))
    assert "r Review it" in player.wait().screen
    assert "Poor choice" in worked(player.press("r")).screen


def test_the_end_of_a_run_offers_its_last_battle_and_then_the_others(tmp_path, campaign):
    player = Player(tmp_path)
    resume(player.shell, shutil.copytree(campaign.parent, tmp_path / "run") / campaign.name)
    ending, files = player.shell.pages[-1], sorted(campaign.parent.glob("battle-*.toml"))

    for key, file in (("r", files[-1]), ("left", files[-2]), ("right", files[-1])):
        assert isinstance(player.press(key).shell.pages[-1], ReviewPage)
        assert player.shell.pages[-2].path.name == file.name
    assert player.press(*["escape"] * 3).shell.pages[-1] is ending


@pytest.mark.soak
def test_the_end_of_a_skirmish_campaign_offers_it_too(tmp_path):
    rules = "heroes"
    posse("simulate", "--campaign", "--rules", rules, "--games", 1, "--jobs", 1, "--out", tmp_path)
    player = Player(tmp_path)
    resume(player.shell, tmp_path / f"{rules}-1" / "campaign.toml")
    while "The end" not in player.screen:
        player.press("enter")
    assert "100%" in worked(player.press("r")).screen


def test_analyse_gives_the_points_and_the_moments_by_the_replays_steps(tmp_path, duel, planted):
    data, viewer = posse("analyse", duel, "--json").json(), reviewing(tmp_path, duel)[1]

    assert data.keys() == {"points", "moments"}
    assert data["points"] == [{"step": n, "chance": e} for n, e in enumerate(planted.chances, 1)]
    assert data["points"][-1]["step"] == viewer.tape.steps
    assert [{**each, "text": ""} for each in data["moments"]] == [
        {"step": moment.step, "kind": kind, "swing": swing, "text": ""}
        for moment, kind, swing in zip(
            viewer.review.moments, ("choice", "luck"), (-0.18, -0.11), strict=True
        )
    ]
    assert "Better: " in data["moments"][0]["text"]
    words = posse("analyse", duel, "--ascii").out
    assert (words.isascii(), "2  Step " in words) == (True, True)


def test_analyse_reviews_each_battle_of_a_campaign_that_it_can(tmp_path, campaign):
    folder = shutil.copytree(campaign.parent, tmp_path / "run")
    first, *others = sorted(folder.glob("battle-*.toml"))
    for each in others:
        each.unlink()
    outcome = posse("analyse", folder, "--json")

    (battle,) = outcome.json()["battles"]
    assert (battle["battle_file"], battle["points"][-1]["chance"]) == (first.name, 0)
    assert all(each.name in outcome.err for each in others)
    first.unlink()
    assert posse("analyse", folder, "--json")[:2] == (1, "")


def test_analyse_fails_on_a_bad_file_a_battle_under_way_and_bad_usage(tmp_path):
    (bad := tmp_path / "bad.toml").write_text("ruined")
    under_way = Player(tmp_path).battle().page.session.path

    for save in (bad, tmp_path / "missing.toml", under_way):
        outcome = posse("analyse", save, "--json")
        assert (outcome.status, outcome.out, save.name in outcome.err) == (1, "", True)
    assert posse("analyse").status == 2
