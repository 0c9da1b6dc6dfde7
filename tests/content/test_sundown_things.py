"""What the small fights' things to use and Hostiles' tricks do."""

import pytest

from engine.board.cells import Cell
from engine.frontier import events as ev
from engine.frontier.answers import Attack, Interact, Pass
from engine.frontier.definitions.effects import Push
from engine.frontier.queries import attacks
from engine.frontier.recruiting import tagged
from engine.frontier.state import Status
from engine.kernel.walking import parts
from tests.support.scene import Scene, hostile, library, only, pioneer

YARD = """
weapon.popgun = { name = "Popgun", max_range = 36, dice = 1 }

[adventure.scene]
name = "Yard"
abilities = ["hard_knocks", "in_the_way", "shove"]

[[adventure.scene.stages]]
name = "Yard"
camp = { x = 0, y = 0, width = 6, height = 4 }
lairs = [{ x = 0, y = 0, width = 36, height = 36 }]
goals = [{ goal = "nix", text = "Never", count = 40 }]

[terrain.crate]
name = "Thing"
passage = "solid"
height = 1
glyph = "??"
ascii = "??"
colour = "#808080"
"""


class Yard(Scene):
    """A star is the thing. Every attack hits, and every dodge fails."""

    def __init__(self, drawing, thing="loose_keg", **parts):
        sturdy = {mark: hostile(health=9) for mark in drawing if mark.islower()}
        cast = {"A": pioneer("popgun", health=9)} | sturdy | parts
        super().__init__(drawing, toml=f'{YARD}prop = "{thing}"', **cast)

    def _dice(self, throw, thrown):
        return (12 if throw.purpose == "dodge" else 5,) * throw.dice

    def shoot(self, target="#1"):
        return self.play(Attack("A", "popgun", target))

    def roll(self):
        return self.play(Interact("A", "send_it_rolling", "#1"))

    def shove(self):
        return self.play(Interact("A", "shove", "b"))

    def ground(self, x):
        return self.battle.board.terrain_id(Cell(x, 0))


def test_a_keg_that_is_rolled_into_somebody_goes_off():
    yard = Yard("A*....bc")
    yard.roll()

    assert yard["#1"].status is Status.NIXED
    assert yard["b"].wounds > yard["c"].wounds > yard["A"].wounds == 0


def test_a_cart_runs_somebody_down_and_can_be_used_again():
    yard = Yard("A*....b.", "runaway_cart")
    yard.roll()

    assert yard["b"].wounds == 4
    assert yard["#1"].on_board


def test_a_cactus_makes_a_collision_three_wounds():
    yard = Yard("Ab.*", "barrel_cactus")
    yard.shove()

    assert yard["b"].wounds == 3
    assert yard["#1"].on_board


def test_a_burst_tower_washes_figures_away_and_over_a_drop():
    yard = Yard("A......b.*.c._", "leaky_tower", A=pioneer("popgun"))
    yard.shoot()

    assert yard["b"].at.x == 3
    assert yard["c"].status is Status.NIXED
    assert yard.ground(8) == "fresh_mud"


def test_lamp_oil_sets_the_ground_alight():
    yard = Yard("A.....*....b", "lamp_oil")
    yard.shoot()

    assert [x for x in range(12) if yard.ground(x) == "oil_fire"] == [4, 5, 6, 7, 8]


def test_the_bell_dazes_only_those_near_it():
    events = Yard("A.....*.b.....c", "cracked_bell").shoot()

    assert [each.figure for each in only(events, ev.BoonGained)] == ["b"]


def test_a_stove_bandit_shrugs_off_a_shot_but_not_a_wall():
    shot, shoved = (Yard(each, b=hostile("stove_bandit")) for each in ("A...b", "Ab.#"))
    shot.shoot("b")
    shoved.shove()

    assert (shot["b"].wounds, shoved["b"].wounds) == (0, 2)


@pytest.mark.parametrize(("sheet", "hurt"), [("fuse_cutter", [1, 0]), ("bloat_tick", [1, 1])])
def test_some_hostiles_burst_over_their_friends(sheet, hurt):
    yard = Yard("A.....bcd", b=hostile(sheet, health=1))
    yard.shoot("b")

    assert [yard[each].wounds for each in "cd"] == hurt


def test_a_cinder_hound_leaves_a_fire():
    yard = Yard("A.....b..c", b=hostile("cinder_hound", health=1))
    yard.shoot("b")

    assert yard.ground(7) == "oil_fire"


@pytest.mark.parametrize(("drawing", "rises"), [("Ab#.c", True), ("Ab_.c", False)])
def test_the_late_lamented_rises_unless_he_falls(drawing, rises):
    yard = Yard(drawing, b=hostile("late_lamented", wounds=4))
    yard.shove()

    assert yard["b"].on_board == rises


@pytest.mark.parametrize(("drawing", "wounds"), [("A....b.c", 0), ("A....b.....c", 1)])
def test_a_tonic_pedlar_armors_those_near_him(drawing, wounds):
    yard = Yard(drawing, c=hostile("tonic_pedlar"))
    yard.shoot("b")

    assert yard["b"].wounds == wounds


@pytest.mark.parametrize(("drawing", "hidden"), [("A...b", False), ("A....b", True)])
def test_a_heat_shimmer_can_be_shot_only_from_near(drawing, hidden):
    yard = Yard(drawing, b=hostile("heat_shimmer"))
    gun = yard["A"].weapons["popgun"]

    assert bool(attacks.target_refusal(yard.battle, yard["A"], gun, yard["b"])) == hidden


def test_no_small_fights_hostile_pushes_a_pioneer_whom_it_has_not_wounded():
    sheets = tagged(library().content.hostile, "sundown_hostile").values()
    weapons = [weapon for sheet in sheets for weapon in sheet.weapons.values()]

    assert not any(isinstance(part, Push) for _, part in parts(tuple(weapons)))


@pytest.mark.parametrize(("dodge", "fate"), [(1, Status.DEPLOYED), (12, Status.NIXED)])
def test_a_ropers_tongue_pulls_into_a_drop_only_whom_it_wounds(dodge, fate):
    class Pit(Scene):
        def _dice(self, throw, thrown):
            return ({"dodge": dodge}.get(throw.purpose, 2),) * throw.dice

    turns = {"initiative": {"@0": 1, "bog_roper": 2}, "had_turn": frozenset()}
    scene = Pit("A_...h", A=pioneer(health=6), h=hostile("bog_roper"), battle=turns)
    scene.play(Pass())

    assert only(scene.game.history.events, ev.Attacked)
    assert scene["A"].status is fate
