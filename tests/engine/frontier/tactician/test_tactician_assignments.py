"""The goals that involve quarry, loads, allies and wards."""

import pytest
from attrs import evolve

from engine.frontier import answers as an
from engine.frontier.queries import space
from engine.frontier.tactician.mission import Mission
from engine.frontier.tactician.prices import Prices
from engine.kernel.game import Game
from tests.engine.frontier.tactician.tactics import (
    adventure,
    after_turn,
    at_the_end,
    goal,
    hint,
    zone,
)
from tests.support.scene import Scene, hostile, pioneer

FAR_END = zone(18, 0, 3, 2)
LOAD = """
[prop.crate]
name = "Crate"
structure = 0
portable = true
abilities = ["shoulder_the_load"]
"""
LOCK = """
[prop.beacon]
name = "Lock"
structure = 0
abilities = ["turn_key"]

[ability.turn_key]
name = "Turn Key"
when = "used"
if = [{ test = "carrying" }]
effects = [{ do = "activate", who = "target" }]
"""
LED = f"""
[ability.led]
name = "Led"
when = "round_end"
if = [{{ test = "near", side = "pioneer", within = 2 }}]
effects = [{{ do = "approach", zone = {FAR_END} }}]
"""
HUNT = adventure(goal("hunt")) + f'quarry = [{{ name = "Boss", zone = {zone(0, 0)} }}]'
DELIVER = adventure(goal("deliver", prop='"crate"', zone=zone(0, 0, 2, 2), count=1)) + LOAD
PROTECT = adventure(goal("protect", prop='"crate"', count=1) + "," + goal("survive", round=6))
ESCORT = adventure(goal("escort", familiar='"mule"', zone=FAR_END, count=1)) + LED


def recast(scene, figure, **sheet):
    """The scene with a figure in another part, such as a ward."""
    game, old = scene.game, scene.game.start.figures[figure]
    start = game.start.with_figure(evolve(old, sheet=evolve(old.sheet, **sheet)))
    scene.game = Game(game.rules, start, scene._dice)
    return scene


def field(top):
    return f"{top}\n{'.' * len(top)}"


def test_it_shoots_the_quarry_before_its_like():
    scene = Scene("b.....A.....c", toml=HUNT, A=pioneer("revolver"))

    assert hint(recast(scene, "c", part="quarry")) == an.Attack("A", "revolver", "c")


def test_it_closes_with_quarry_that_cannot_be_shot():
    toml = HUNT.replace("rounds =", 'abilities = ["only_up_close"]\nrounds =')
    scene = Scene(field("A............b"), toml=toml, A=pioneer("revolver"), b=hostile(health=1))

    assert at_the_end(recast(scene, "b", part="quarry")).outcome.won


def test_it_stands_by_what_it_must_protect():
    battle = after_turn(Scene(field("A.........*"), toml=PROTECT))

    assert space.gap(battle.figures["A"], battle.figures["#1"]) <= 3


def test_it_shoots_first_at_whoever_is_near_what_it_protects():
    scene = Scene(field("b.....A..*..c"), toml=PROTECT)

    assert Mission(scene.battle).to_nix == {"c"}


def test_it_fetches_a_load_and_brings_it_home():
    assert at_the_end(Scene(field("..A...........*"), toml=DELIVER)).outcome.won


def test_it_fetches_no_more_loads_than_it_needs():
    scene = Scene(field("..AB....*......*"), toml=DELIVER)

    assert Mission(scene.battle).to_activate == {"#1"}


def test_it_brings_the_key_to_the_lock():
    deliver = goal("deliver", prop='"crate"', zone=zone(0, 0, 3, 2), count=1)
    unlock = goal("activate", prop='"beacon"', count=1)
    toml = adventure(f"{deliver}, {unlock}") + LOAD + LOCK

    assert at_the_end(Scene(field("!...A...B...*"), toml=toml)).outcome.won


def test_it_walks_an_ally_to_where_she_must_be():
    scene = Scene(field("AB" + "." * 19), toml=ESCORT)

    assert at_the_end(recast(scene, "B", part="ally", entry="mule")).outcome.won


def test_it_keeps_up_with_a_ward_that_must_be_led():
    scene = Scene(field("A....B" + "." * 15), toml=ESCORT, B=pioneer(abilities=["led"]))

    assert at_the_end(recast(scene, "B", part="ward", entry="mule")).outcome.won


def test_a_ward_is_given_no_assignment():
    scene = Scene(field("A....B" + "." * 15), toml=ESCORT, B=pioneer(abilities=["led"]))
    battle = recast(scene, "B", part="ward", entry="mule").battle

    assert Mission(battle).approach(battle.figures["B"]) is None


def test_it_gathers_round_a_ward():
    toml = adventure(goal("gather", familiar='"mule"', within=1, count=2))
    scene = Scene(field("AB" + "." * 16 + "C"), toml=toml)

    assert at_the_end(recast(scene, "C", part="ward", entry="mule")).outcome.won


def test_nobody_waits_on_an_assignment_that_is_walled_off():
    destroy = goal("destroy", prop='"crate"', count=1)
    goals = destroy + "," + goal("hold", zone=zone(17, 0, 2), count=2)

    assert at_the_end(Scene("AB............*....", toml=adventure(goals))).outcome.won


def test_hostiles_who_keep_a_prop_from_being_used_are_to_be_nixed():
    toml = adventure(goal("activate", prop='"beacon"', count=1)) + (
        """
        [ability.light_it]
        name = "Light"
        when = "used"
        if = [{ test = "near", side = "hostile", within = 2, not = true }]
        effects = [{ do = "activate", who = "target" }]

        [prop.beacon]
        name = "Beacon"
        abilities = ["light_it"]
        """
    )

    assert Mission(Scene("A....!b.......c", toml=toml).battle).to_nix == {"b"}


@pytest.mark.parametrize(
    ("priority", "after_it"), [('["nearest_objective"]', {"b"}), ("[]", set())]
)
def test_it_knows_which_hostiles_are_after_a_ward(priority, after_it):
    toml = adventure(goal("survive", round=6)) + f"priority = {priority}"
    scene = Scene(f"AW.........b{'.' * 20}c", toml=toml, W=pioneer(part="ward", entry="ox"))

    assert Prices(scene.battle).besiegers == after_it
