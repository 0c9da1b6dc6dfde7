"""Each scenario's own mechanism, and the optional rules."""

from collections import Counter

import pytest

from engine.board.cells import Cell, distance, holds
from engine.salvage import events as ev
from engine.salvage.answers import Fight, Leave, Move, Pick, Point, Unlock, Work
from engine.salvage.definitions.effects import Site
from engine.salvage.queries import moves, sight, sites
from engine.salvage.state import Loot, Phase
from engine.skirmish.decisions import Done
from tests.engine.salvage.staging import (
    SKIP,
    Scene,
    carried,
    content,
    creature,
    pistol,
    scene,
    soldier,
)
from tests.engine.salvage.test_turns_and_loot import set_up
from tests.support.script import only

NEW_TURN = {"phase": Phase.INITIATIVE, "waiting": ()}
TURN_END = {"phase": Phase.END, "waiting": ()}
QUIET = (19, 17)
"""Initiative dice that set nothing off, but in Salvage Crew."""


def rewards(staged, seat=0):
    return [
        (d.what, d.experience or d.credits)
        for d in staged.battle.deeds
        if d.seat == seat and d[2:] != (0, 0)
    ]


def wild(battle):
    return Counter(each.kind for each in battle.friends(-1))


@pytest.mark.parametrize("sides", [2, 4])
@pytest.mark.parametrize("name", sorted(content().scenario))
def test_all_the_loot_of_a_scenario_can_be_walked_to_and_carried_off(name, sides):
    battle = set_up(sides, scenario=name, sides=sides)
    board = battle.board

    assert len(battle.loot) == 1 + 2 * sides
    for seat in battle.seats:
        joined = moves.field(board, moves.Gait(), sites.exits(battle, seat), board.all).everywhere()
        assert all(holds(joined, each.at) for each in (*battle.loot, *battle.friends(seat)))


def test_in_the_botched_deal_ruffians_guard_the_loot_and_more_come_on_low_initiative():
    start = set_up(1, scenario="botched_deal")
    staged = scene("A..*", scenario="botched_deal", legend={"*": "shack_wall"}, battle=NEW_TURN)

    assert start.loot[0].kind == "physical"
    assert all(
        any(distance(start.figures[n].at, t.at) == 1 for t in start.loot) for n in ("x1", "x2")
    )
    assert wild(staged.after(4, 5, Point("A", Cell(4, 0))).battle) == {"ruffian": 1}


def wreck(drawing, **more):
    token = [Loot("physical", Cell(1, 0), hidden=True)]
    return scene(drawing, scenario="salvage_crew", x=creature("wreck_turret"), loot=token, **more)


def test_the_wreck_shoots_the_nearest_until_it_is_destroyed():
    assert wreck(".x..A....b", battle=TURN_END).after(10, 1, 20, 18).damage("A") == 3
    assert wreck(".x..A").after(pistol("x"), 19, 1)["x"].fate == "down"
    assert wreck("Ax").after(Fight("A", "x"), 2, 19).damage("A") == 0


@pytest.mark.parametrize(("face", "found"), [(10, ("data", 14)), (11, ("physical", 0))])
def test_unlocking_the_wreck_brings_out_a_token(face, found):
    staged = wreck("Ax").after(Unlock("A", 0), 14, face)
    token = staged.battle.loot[0]

    assert (token.kind, token.lock, distance(token.at, staged["A"].at)) == (*found, 1)
    assert rewards(staged) == [("opened", 25)]


def test_the_wreck_s_token_is_worth_fifty_more_and_an_odd_losing_die_brings_a_ryakan():
    assert rewards(scene("A", scenario="salvage_crew", loot=carried("A")).after(Leave("A"))) == [
        ("cargo", 50)
    ]
    staged = scene("...A", scenario="salvage_crew", battle=NEW_TURN).after(
        3, 8, Point("A", Cell(0, 0))
    )
    assert wild(staged.battle) == {"ryakan": 1}


def test_a_steam_vent_scalds_and_hides_those_near_it():
    staged = scene("*A..B.C", scenario="steam_vents", legend={"*": "steam_vent"}, battle=NEW_TURN)

    staged.play(*QUIET, 1, 12, 1, 12, 1)

    assert [staged.damage(each) for each in "ABC"] == [5, 2, 0]
    assert not sight.sees(staged.battle, staged["C"].at, staged["B"])
    assert rewards(staged) == [("scalded", 5)] * 2


def test_the_steam_vents_open_with_a_dragon_and_two_clouds_and_the_loser_may_move_it():
    start = set_up(1, scenario="steam_vents")
    staged = scene("Ax", scenario="steam_vents", x=creature("sewer_dragon"), battle=NEW_TURN)

    assert (wild(start), len(start.veils)) == ({"sewer_dragon": 1}, 2)
    assert distance(start.friends(-1)[0].at, start.loot[0].at) == 1
    assert all(
        any(t.placed_by == s and distance(t.at, start.setup.centre) <= 6 for t in start.loot)
        for s in (0, 1)
    )
    assert staged.after(2, 9, Point("A", Cell(5, 0)))["x"].at == Cell(5, 0)


def vault(**more):
    drawing = "A*$...... ......... ......... ....*...."
    return scene(drawing, scenario="data_vault", legend={"*": "data_column"}, **more)


def test_a_deck_at_a_column_sends_the_central_token_to_the_next():
    order = Work("A", "reroute", Cell(1, 0))
    staged = vault(A=soldier("hacker")).after(order, 7, Point("A", Cell(5, 3)))

    assert (staged.battle.loot[0].at, rewards(staged)) == (Cell(5, 3), [("rerouted", 20)])
    assert "deck" in vault().refusal(order)


def test_in_the_vault_all_loot_is_data_by_a_column_and_an_even_die_shocks_someone():
    start = set_up(1, scenario="data_vault")
    beside = sites.site(start, Site(terrain=("data_column",), within=1))

    assert sites.made_of(start.board, ("data_column",)).bit_count() == 25
    assert all(token.kind == "data" and holds(beside, token.at) for token in start.loot)
    assert vault(battle=NEW_TURN).after(19, 2, 15, 1)["A"].stunned


def sky(**more):
    return scene(" ".join(["." * 12] * 5 + ["....A..@...."]), scenario="skymine", **more)


def test_at_a_hole_in_the_skymine_a_figure_stops_or_falls_and_its_loot_stays():
    fallen = sky(loot=carried("A", "data")).after(Move("A", Cell(6, 5)), 5)

    assert sky().after(Move("A", Cell(6, 5)), 6)["A"].at == Cell(6, 5)
    assert (fallen["A"].fate, fallen["A"].downs, fallen.battle.loot[0].at) == (
        "fell",
        0,
        Cell(6, 5),
    )
    assert rewards(fallen) == [("fell", 10)]


def test_a_gust_blows_those_who_fail_and_only_the_stairs_lead_out():
    staged = sky(battle=NEW_TURN).after(3, 9, 1, 2, 5, 20, 20)

    assert staged["A"].at == Cell(2, 5)
    assert not scene("..A", scenario="skymine").refusal(Leave("A"))
    assert scene("................A", scenario="skymine").refusal(Leave("A"))


def fence(drawing="A+", **more):
    return scene(
        drawing, scenario="broken_fence", legend={"+": "electric_fence", "*": "house_wall"}, **more
    )


def test_the_fence_pulses_until_it_is_switched_off_and_can_be_cut():
    off = fence("+A*").after(Work("A", "switch", Cell(2, 0)), 14, *SKIP, 1, *QUIET)
    cut = fence().after(Work("A", "cut", Cell(1, 0)), 14)

    assert fence("A..+", battle=TURN_END).after(1, 12, 1, *QUIET).damage("A") == 4
    assert (off.damage("A"), rewards(off)) == (0, [("switched_off", 20)])
    assert holds(cut.battle.board.ground, Cell(1, 0))


def test_creatures_inside_the_fence_heed_nobody_outside():
    rows = ["." * 20] * 18 + ["........A.x"]
    staged = fence(" ".join(rows), battle={"phase": Phase.CREATURE, "waiting": ()}).after(
        2, 9, *QUIET
    )

    assert [each.priority for each in only(staged.events, ev.Decided)] == ["wander"]
    assert staged["x"].at == Cell(10, 18)
    assert wild(set_up(1, scenario="broken_fence")) == {"ferrox": 4}


def port(**more):
    return scene("*A", scenario="starport_raid", legend={"*": "ship_1"}, **more)


def test_an_engine_blast_of_nine_throws_nine_and_does_four_and_the_ship_then_leaves():
    staged = port(battle=NEW_TURN).after(*QUIET, 1, 15, 1)

    assert (staged["A"].at, staged.damage("A")) == (Cell(10, 0), 4)
    assert staged.after(*SKIP, *QUIET, 5).battle.board.terrain_id(Cell(0, 0)) == "ship_1"
    assert staged.after(*SKIP, *QUIET, 1).battle.board.terrain_id(Cell(0, 0)) == "scorched_pad"


@pytest.mark.parametrize(("turn", "arrivals"), [(2, {}), (3, {"ruffian": 1})])
def test_the_starport_s_pirates_roll_adds_the_turn_and_two(turn, arrivals):
    staged = port(battle=NEW_TURN | {"round": turn - 1}).after(*QUIET, 10, *[9] * len(arrivals))

    assert wild(staged.battle) == arrivals


def test_the_starport_is_left_by_the_far_edge():
    assert port().refusal(Leave("A"))
    assert rewards(port().after(Leave("R"))) == [("escaped", 5)]


def derelict(drawing="A*", **more):
    legend = {"*": "open_door", "+": "shut_door"}
    return scene(drawing, scenario="derelict_warship", legend=legend, **more)


def test_doors_shut_and_open_and_creatures_open_them():
    shut = derelict("A*...b").after(Work("A", "shut", Cell(1, 0)))
    opened = derelict("A......+x .......#.", battle={"phase": Phase.CREATURE, "waiting": ()}).after(
        1, *QUIET
    )

    assert not sight.sees(shut.battle, shut["A"].at, shut["b"])
    assert "in the way" in derelict("A*b").refusal(Work("A", "shut", Cell(1, 0)))
    assert only(opened.events, ev.Decided)[0].priority == "open_door"


def test_the_derelict_s_lights_fail_its_air_goes_and_its_doors_slam():
    dark = derelict("A............b", battle=TURN_END).after(9, *QUIET)
    blown = derelict("......A", battle=TURN_END).after(5, 2, 1, 8, 20, *QUIET)
    slammed = derelict("A.*", battle=TURN_END, loot=[Loot("data", Cell(2, 0))]).after(13, 1, *QUIET)

    assert not sight.sees(dark.battle, dark["A"].at, dark["b"])
    assert blown["A"].at == Cell(2, 0)
    assert slammed.battle.loot[0].at == Cell(1, 0)


def test_the_meltdown_takes_seven_turns_or_two_fewer_and_fells_everyone():
    staged = derelict(battle=TURN_END).after(19, *QUIET)

    assert staged.battle.timers == (("meltdown", 8),)
    assert rewards(staged.after(Leave("A"))) == [("out_in_time", 10)]
    assert staged.after(*SKIP, 20, *QUIET).battle.timers == (("meltdown", 6),)
    staged.play(*[*SKIP, 1, *QUIET] * 3, *SKIP, 1)
    assert (staged["R"].fate, staged.battle.outcome.reason) == ("down", "nobody_left")


def factory(face, *more):
    staged = scene("A..b", scenario="overgrown_factory", battle=TURN_END | {"round": 2})
    return staged.after(Pick("A", "b"), face, *more, Pick("b", "r"), 19, *QUIET)


def test_each_player_aims_the_factory_at_someone_new():
    assert factory(1, 2, Point("A", Cell(7, 0)))["b"].at == Cell(7, 0)
    assert factory(5, 15, 1).damage("b") == 5
    assert factory(9, 2, 2)["A"].stunned
    assert "grenades" in factory(13)["b"].types
    assert factory(16, 9)["b"].poisoned
    assert factory(13).after(*SKIP).refusal(Pick("A", "b"))


def test_a_warbot_comes_to_the_factory_in_the_first_turn():
    battle = scene("A# ##", scenario="overgrown_factory").after(*SKIP, 1).battle
    hit = scene("A....x", scenario="overgrown_factory", x=creature("warbot", health=1)).after(
        pistol("x"), 19, 1
    )

    assert wild(battle) == {"warbot": 1}
    assert rewards(hit) == [("dented", 10), ("wrecked", 30)]


def test_lava_burns_once_an_entry_and_nobody_stays_in_it():
    waded = scene("A!!. ####", scenario="fire_moon").after(Move("A", Cell(3, 0)))
    stopped = scene("A!!! ####", scenario="fire_moon").after(Move("A", Cell(1, 0)))

    assert (waded.damage("A"), stopped.damage("A"), stopped["A"].at) == (5, 5, Cell(0, 0))


@pytest.mark.parametrize(
    ("figure", "dice", "x"),
    [(soldier(), [9], 6), (soldier(), [10], 9), (soldier(robot=True), [], 9)],
)
def test_on_the_fire_moon_a_second_move_takes_a_will_roll(figure, dice, x):
    assert (
        scene("A", scenario="fire_moon", A=figure).after(Move("A", Cell(9, 0)), *dice)["A"].at.x
        == x
    )


def test_a_die_that_divides_by_three_places_a_magmite_and_those_unplaced_are_rewarded():
    staged = scene("A.....!", scenario="fire_moon", loot=carried("A"), battle=NEW_TURN)

    staged.play(18, 17, Point("A", Cell(6, 0)), Leave("A"))

    assert wild(staged.battle) == {"magmite": 1}
    assert (len(rewards(staged, 0)), len(rewards(staged, 1))) == (1, 2)


def test_with_random_encounters_an_unlock_may_bring_creatures():
    def unlocked(*dice):
        return wild(
            scene("A$", optional=["random_encounters"]).after(Unlock("A", 0), 14, *dice).battle
        )

    assert (unlocked(9), unlocked(10, 7, 20)) == ({}, {"primitive": 3})


def test_unwanted_attention_adds_the_turn_and_in_the_undercity_is_all_ruffians():
    def noticed(scenario):
        staged = scene(
            "A", scenario=scenario, optional=["unwanted_attention"], battle=TURN_END | {"round": 5}
        )
        return wild(staged.after(17, 20, 30, *QUIET).battle)

    assert noticed("standard") == {"pirate_trooper": 2, "ruffian": 1}
    assert noticed("steam_vents") == {"ruffian": 3}


@pytest.mark.parametrize("face", [1, 12])
def test_loot_that_is_left_to_chance_goes_just_over_the_middle(face):
    moment = {"phase": Phase.LOOT, "round": 0, "waiting": (), "order": (1, 0)}
    drawing = " ".join([".................A", *["."] * 31, ".................b"])
    battle = scene(drawing, loot=[Loot("data", Cell(0, 0))], battle=moment).battle
    staged = Scene(battle.changed("R", at=Cell(16, 0)))

    assert staged.after(Done(), face).battle.loot[1].at.y in (18, 19)


def test_a_mishap_that_is_left_to_chance_spares_one_s_own_crew():
    staged = scene("AB.b", scenario="overgrown_factory", battle=TURN_END | {"round": 2})

    assert only(staged.play(Done(), 1, 13), ev.Picked) == [ev.Picked(0, "b")]
