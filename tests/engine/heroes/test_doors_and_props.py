"""Tasks, smashing and fire."""

from fractions import Fraction

import pytest

from engine.board.cells import Cell
from engine.heroes import events as ev
from engine.heroes.answers import Hold, Launch, Recover, Shoot, Use, Work
from engine.heroes.queries import checks
from engine.heroes.rulebook import RULEBOOK
from engine.kernel.events import Roll
from tests.engine.heroes.staging import scene, state
from tests.support.script import only, rolls

NEXT = Cell(1, 0)
UNLOCK, SMASH = Work("A", "unlock", NEXT), Work("A", "smash", NEXT)
LAST_CARD = {"hands": ((), ())}
DEAL = (rolls("deal", 9), rolls("deal", 9))


def needs(battle, answer):
    return RULEBOOK.odds(battle, answer).checks[0].target_number


@pytest.mark.parametrize(
    ("drawing", "own", "number"),
    [
        ("A!.....b", {}, 5),
        ("A!....b", {}, 8),
        ("A!.....b", {"wounds": 2, "shock": 2}, 8),
        ("A!....b", {"shock": 4}, 10),
    ],
)
def test_a_task_is_harder_with_an_enemy_within_six_and_a_natural_ten_passes(drawing, own, number):
    assert needs(state(drawing, A=own), UNLOCK) == number


def test_each_failure_makes_a_task_harder_and_a_one_ends_it():
    game = scene("A!.....b", card="TH", A={"role": "hero", "traits": ["smart"]})

    game.play(UNLOCK, rolls("unlock", 2))
    assert needs(game.battle, UNLOCK) == 7
    game.play(UNLOCK, rolls("unlock", 2))
    assert needs(game.battle, UNLOCK) == checks.NATURAL_BEST

    ruined = scene("A!.....b")
    ruined.play(UNLOCK, rolls("unlock", 1))
    assert ruined.refusal(UNLOCK)


@pytest.mark.parametrize(("mark", "strength"), [("-", 3), ("+", 4), ("!", 6), ("|", 7), ("#", 7)])
def test_smashing_must_beat_a_things_strength(mark, strength):
    assert needs(state(f"A{mark}..b"), SMASH) == strength + 1


def test_out_of_action_breaks_a_hole_two_wide_and_shock_does_nothing():
    game = scene("A#..b .#... .#...")

    game.play(SMASH, rolls("smash", 8), rolls("wound", 5))
    assert not game.battle.damage
    game.play(SMASH, rolls("smash", 10), rolls("wound", 8))

    assert [game.battle.board.terrain_id(Cell(1, y)) for y in range(3)] == [
        "rubble",
        "rubble",
        "stone_wall",
    ]


def test_the_third_wound_breaks_it():
    game = scene("A!..b", battle={"damage": {NEXT: 1}})

    game.play(
        SMASH, rolls("smash", 7), rolls("wound", 5), SMASH, rolls("smash", 7), rolls("wound", 4)
    )

    assert game.battle.board.terrain_id(NEXT) == "doorway"


@pytest.mark.parametrize(("face", "markers"), [(2, 0), (3, 1), (8, 1), (9, 2)])
def test_lighting_and_fighting_a_fire_take_two_actions_and_a_roll(face, markers):
    lit, doused = scene("A|_|...b"), scene("A|_|...b", battle={"fires": {NEXT: 3}})

    lit.play(Work("A", "kindle", NEXT), rolls("fire", face))
    doused.play(Work("A", "douse", NEXT), rolls("douse", face))

    assert (lit.battle.fires.get(NEXT, 0), doused.battle.fires[NEXT]) == (markers, 3 - markers)
    assert lit["A"].done


def test_a_flame_lights_what_it_touches():
    game = scene("A..|_|...b", A={"guns": ["flamer"]})

    game.play(Launch("A", "flamer", Cell(3, 0)), rolls("fire", 9))

    assert game.battle.fires == {Cell(3, 0): 2}


def burning(markers):
    return scene(
        "A..|_|.. .......b",
        battle=LAST_CARD | {"fires": {Cell(3, 0): markers}},
        b={"at": Cell(4, 0)},
    )


def test_a_fire_grows_as_the_turn_ends_and_shock_drives_a_figure_out():
    game = burning(1)

    game.play(Hold("A"), rolls("fire", 3), rolls("wound", 2), *DEAL)

    assert (game.battle.fires, game["b"].shock, game["b"].at.y) == ({Cell(3, 0): 2}, 1, 1)


def test_six_markers_bring_it_down_on_whoever_is_inside():
    game = burning(5)

    game.play(Hold("A"), rolls("fire", 3))

    assert (game["b"].fate, game.battle.fires) == ("crushed", {})
    assert game.battle.board.terrain_id(Cell(3, 0)) == "rubble"


def test_each_cloud_of_smoke_clears_on_its_own_six():
    game = scene("A........b", battle=LAST_CARD | {"smoke": ((Cell(2, 0), 2), (Cell(6, 0), 2))})

    game.play(Hold("A"), rolls("smoke", 6), rolls("smoke", 5), *DEAL)

    assert game.battle.smoke == ((Cell(6, 0), 2),)


def test_a_card_helps_to_smash_as_it_would_to_fight():
    assert needs(state("A!..b", card="JD"), SMASH) == needs(state("A!..b"), SMASH) - 1

    events = scene("A#..b", card="2S").play(SMASH, rolls("smash", 1, 8), rolls("wound", 2))

    assert only(events, ev.Tested)[0].passed


@pytest.mark.parametrize(("gap", "healing", "escape"), [(7, 5, 8), (6, 8, 10)])
def test_any_task_that_takes_an_action_is_harder_with_an_enemy_within_six(gap, healing, escape):
    row = "CA" + "." * (gap - 1) + "b"
    medic = scene(row, A={"traits": ["medic"]}, C={"wounds": 1})
    stuck = scene(row, A={"marks": ["stuck"]})

    medic.play(Use("A", "medic", "C"), rolls("medic", 7))
    stuck.play(Recover("A"), rolls("break_free", 9))

    assert (medic["C"].wounds == 0, stuck["A"].helpless) == (healing <= 7, escape > 9)
    assert [rolled(medic), rolled(stuck)] == [healing, escape]


def rolled(game):
    return only(game.game.history.events, Roll)[0].target_number


def test_ducking_a_shot_is_no_harder_for_the_shooter_being_near():
    battle = state("A..b", b={"traits": ["lightning_fast"]})

    odds = RULEBOOK.odds(battle, Shoot("A", "auto_rifle", "b"))

    assert odds.chances["hit"] == Fraction(6, 10) * Fraction(7, 10)
