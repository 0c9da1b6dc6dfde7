import pytest

from engine.board.cells import Cell
from engine.kernel.dice import Stream
from engine.skirmish.decisions import Accept, Decline
from engine.skirmish.state import Token
from engine.weirdos.answers import Aim, Escape, Invoke, Lift, Recover, Shoot
from engine.weirdos.queries import scoring
from engine.weirdos.tactician import Tactician
from tests.engine.weirdos.staging import scene
from tests.support.skirmishes import library, new_game, steps_of


def chosen(staged):
    return Tactician(Stream(b"test", "bot")).choose(staged.game.view(staged.decision.seat))


def test_it_finishes_the_staggered():
    assert chosen(scene("b..A..c", c={"staggered": True})) == Shoot("A", "c")


def test_it_recovers():
    assert chosen(scene("A..b", A={"staggered": True})) == Recover("A")


def test_it_aims_a_gun_that_has_one_shot():
    staged = scene("A.......b", A={"ranged_weapon": "sniper_rifle"}, b={"defence": "2d8"})

    assert chosen(staged) == Aim("A")


def test_it_spares_friends_from_a_blast():
    staged = scene(
        "c......A......b.D", A={"ranged_weapon": "rocket_launcher"}, D={"activated": True}
    )
    staged.play(Aim("A"), Aim("A"))

    assert chosen(staged) == Shoot("A", "c")


def test_it_throws_a_grenade_into_a_crowd():
    answer = chosen(scene("A...bcd", A={"equipment": ("grenade",)}))

    assert isinstance(answer, Invoke)


def test_it_lifts_loot_and_leaves_with_it():
    loot = {"tokens": {"box": Token("box", "loot", Cell(0, 0))}}
    staged = scene("A.#b", scenario="loot_boxes", battle=loot)

    assert chosen(staged) == Lift("A")
    staged.play(Lift("A"))
    assert chosen(staged) == Escape("A")


def test_it_dodges_out_of_sight():
    staged = scene("b..A.. ###...", points=(1, 0), battle={"turn": 1})
    staged.play(Shoot("b", "A"))

    assert chosen(staged) == Accept()
    staged.play(Accept())
    assert chosen(staged).at.y == 1


@pytest.mark.parametrize(("others", "answer"), [("", Accept()), ("#cdefg", Decline())])
def test_it_keeps_its_last_command_point_until_the_round_is_nearly_over(others, answer):
    staged = scene(f"A.b{others}", points=(1, 0), b={"activated": True})

    staged.play(Shoot("A", "b"))

    assert chosen(staged) == answer


@pytest.mark.parametrize(("seed", "scenario"), enumerate(library("weirdos").content.scenario))
def test_it_beats_random_play_in_every_scenario(seed, scenario):
    game = new_game("weirdos", seed, scenario=scenario, against="random", forces=("visitors",) * 2)

    for _ in steps_of(game, "tactician", seed):
        pass

    assert scoring.leaders(game.state) == (0,)
