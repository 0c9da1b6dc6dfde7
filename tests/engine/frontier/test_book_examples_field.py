"""The book's worked examples of movement, terrain, Hostiles and Stages."""

import pytest

from engine.board.cells import Cell
from engine.frontier import events as ev
from engine.frontier import muster
from engine.frontier.answers import Charge, EndActivation, Lob, Mend, Move, Pass
from engine.frontier.state import Side, Status
from tests.support.drills import (
    adventure,
    begin,
    brute,
    drill,
    ends_at,
    hazard,
    path,
    reach,
    reactions,
    stage,
    targets,
)
from tests.support.scene import Scene, hostile, only, pioneer, rolls

BITE = rolls("fight", 12, 12)


def scornids(drawing, face=None, **parts):
    pack = {mark: hostile("scornid") for mark in "st" if mark in drawing}
    return Scene(drawing, initiative=face and {"scornid": face, "@0": 12}, **(pack | parts))


def attacks(events):
    return [(event.weapon, event.target) for event in only(events, ev.Attacked)]


def test_a_run_of_two_leaps_a_gap_of_two():
    scene = Scene("A..__..")

    assert max(reach(scene)) == (5, 0)
    assert path(scene.play(Move("A", Cell(5, 0))), "A") == [(1, 0), (2, 0), (5, 0)]


def test_three_a_player_makes_six_hostiles_for_two_players():
    battle = Scene("A.B.b", toml=brute(), B=pioneer(seat=1), b=hostile("brute")).battle

    sheets = muster.sheets(battle.content, battle.setup)

    assert len({sheet.id for sheet in sheets if sheet.side is Side.HOSTILE}) == 6


def test_on_a_three_a_brawling_scornid_bites():
    assert attacks(scornids("sA", 3).play(BITE)) == [("bite", "A")]


def test_on_a_three_a_scornid_approaches_and_bites_a_pioneer_in_sight_within_six():
    assert attacks(scornids("s....A", 3).play(BITE)) == [("bite", "A")]


def test_on_a_three_a_scornid_otherwise_joins_its_kin_and_then_nears_a_pioneer():
    scene = scornids("t...s..........A", 3, t=hostile("scornid", speed=0))

    assert [cell.x for cell in path(scene.play(), "s")] == [3, 2, 1, 2, 3, 4, 5]


def test_on_a_three_a_lone_scornid_makes_for_the_edge_first():
    blank = " " + "." * 14
    scene = scornids(blank * 3 + " ..s..........A" + blank * 3, 3)

    assert [cell.x for cell in path(scene.play(), "s")] == [1, 0, 1, 2, 3, 4]


def test_on_a_nine_a_scornid_blitzes_the_wounded_pioneer_and_not_the_nearer():
    # The book reaches this by the second Condition, which in fact needs a Brawling packmate.
    scene = scornids("A...s.....B", 9, B=pioneer(wounds=1))

    events = scene.play()

    assert only(events, ev.OrderFollowed) == [ev.OrderFollowed("s", "swarm", 3)]
    assert (scene["s"].at, targets(events)) == ((9, 0), [])


def test_on_a_nine_a_brawling_scornid_claws_twice_and_a_packmate_piles_on():
    scene = scornids("B..t......As", 9, B=pioneer(wounds=1))

    events = scene.play(BITE, BITE, BITE)

    assert attacks(events) == [("claws", "A")] * 3
    assert [event.attacker for event in only(events, ev.Attacked)] == ["s", "s", "t"]


def test_a_scornid_that_survives_a_charge_is_engaged_and_bites():
    scene = scornids("A..s")

    events = scene.play(
        Charge("A", "fisticuffs", "s"), rolls("fight", 12), EndActivation("A"), BITE
    )

    assert (reactions(events), attacks(events)[-1]) == ([("s", "engaged")], ("bite", "A"))


def test_a_scornid_four_away_is_provoked_blitzes_and_bites():
    scene = scornids("A...s")

    events = scene.play(EndActivation("A"), BITE)

    assert (reactions(events), attacks(events)) == ([("s", "provoked")], [("bite", "A")])
    assert scene["s"].at == (1, 0)


def test_two_to_a_barrier_one_over_it_and_one_more():
    # On the grid a barrier fills a cell, so the last inch is the step off it.
    assert max(reach(Scene("A..=..."))) == (4, 0)


def test_one_into_the_woods_three_more_and_then_a_move_of_two():
    scene = Scene('A""""""""')

    scene.play(Move("A", Cell(4, 0)), rolls("rough", 6))

    assert max(reach(scene)) == (6, 0)


def test_two_to_a_rock_and_two_up_it():
    assert max(reach(Scene("A..222"))) == (3, 0)


def test_jumping_from_a_roof_five_high_costs_one_and_a_wound():
    scene = Scene("A......", heights="5550000")

    assert max(reach(scene)) == (4, 0)
    assert ends_at(scene, Move("A", Cell(4, 0)), figure="A") == (4, 0)
    assert scene["A"].wounds == 1


def test_being_pushed_off_that_roof_costs_two_wounds():
    shove = begin('{ do = "push", who = "target", distance = 1 }')
    scene = drill("bA.", shove, heights="550", A=pioneer(health=3))

    assert only(scene.play(), ev.Wounded) == [ev.Wounded("A", 2, "fall", "b")]


def test_a_rad_zone_of_radius_two_wounds_at_the_end_of_the_round_and_not_the_start():
    toml = """
        [weapon.rad]
        name = "Rad Grenade"
        max_range = 6
        dice = 1
        pattern = "grenade"
        blast = 2
        leaves = "acid"
    """
    scene = Scene("A.......bc", toml=toml + hazard("round_end"), A=pioneer("rad"))

    events = scene.play(Lob("A", "rad", Cell(6, 0)), rolls("aim", 2), Pass(), rolls("dodge", 1))

    assert only(events, ev.Wounded | ev.RoundBegun) == [
        ev.Wounded("b", 1, "acid"),
        ev.RoundBegun(2),
    ]


@pytest.mark.parametrize("state", [{"health": 3}, {"status": Status.NIXED}])
@pytest.mark.parametrize("frak", [1, 2])
def test_each_frak_removes_one_of_two_wounds_and_either_way_the_pioneer_rides_on(state, frak):
    toml = adventure(stage('{ goal = "survive", text = "Last", round = 1 }'), stage())
    scene = Scene("A.B", toml=toml, frak=frak, B=pioneer(wounds=2, **state))

    scene.play(Pass(), *[Mend("B")] * frak)

    assert (scene.battle.stage_number, scene.battle.frak) == (2, (0,))
    assert (scene["B"].wounds, scene["B"].on_board) == (2 - frak, True)
