"""Injury and death, and who comes next."""

import pytest
from attrs import evolve

from engine.salvage.campaign import answers as say
from engine.salvage.campaign import events as ev
from engine.salvage.campaign.state import Wear
from engine.skirmish.campaign.decisions import Agree, Nominate, Onward
from tests.engine.salvage.campaign.staging import (
    CAPTAIN,
    MATE,
    RECRUIT,
    TROOPER,
    figures,
    hand,
    next_time,
    staged,
    then,
    with_games_left,
)


def surviving(*down, **more):
    return staged("survival", down=down, **more)


def first(scene):
    return next(scene.decision.answers())


@pytest.mark.parametrize(("face", "health"), [(4, None), (5, 7), (8, 7), (9, 14)])
def test_a_soldier_dies_on_four_and_starts_on_half_health_up_to_eight(face, health):
    scene = surviving(TROOPER, soldiers=[hand("trooper", gear=("jump_pack",))])
    side = scene.finish(face)

    assert [each.health for each in figures(scene)[2:]] == [health] * bool(health)
    assert side.stores == ()


def test_half_health_is_for_one_game():
    scene = surviving(TROOPER)
    scene.finish(5)

    assert figures(next_time(scene, "muster"))[TROOPER].health == 14


@pytest.mark.parametrize(
    ("face", "fate"),
    [(2, "dead"), (5, "badly_wounded"), (6, "badly_wounded"), (8, "close_call"), (9, "recovered")],
)
def test_an_officer_has_its_own_table(face, fate):
    assert ev.Fated(MATE, fate) in surviving(MATE).play(face)


def test_a_captain_may_add_one_and_is_asked_only_when_it_matters():
    assert ev.Fated(CAPTAIN, "recovered", True) in surviving(CAPTAIN).play(8, Agree())
    assert ev.Fated(CAPTAIN, "close_call") in surviving(CAPTAIN).play(8, Onward())
    assert surviving(CAPTAIN).finish(7).credits == 500


@pytest.mark.parametrize(("soldier", "left"), [("trooper", -70), ("medic", -20)])
def test_treatment_is_cheaper_with_a_medic_and_a_debt_stops_all_spending(soldier, left):
    scene = surviving(MATE, soldiers=[soldier], credits=30)
    side = scene.finish(5, Agree())

    assert (side.credits, side.force.first_mate.halved) == (left, False)
    assert "debt" in then(scene, "port").refusal(say.Hire("hacker"))
    assert then(scene, "port").refusal(say.Hire("recruit")) is None


def test_an_untreated_officer_starts_on_half_health():
    assert surviving(MATE).finish(5, Onward()).force.first_mate.halved


def test_no_doctor_calls_after_the_last_game():
    side = with_games_left(surviving(MATE), 0).finish(5)

    assert (side.credits, side.force.first_mate.halved) == (500, False)


def test_a_close_call_costs_only_finds():
    side = surviving(MATE, mate={"gear": ("carbine", "jump_pack")}).finish(7)

    assert side.force.first_mate.gear == ("carbine",)


@pytest.mark.parametrize(
    ("face", "injury"),
    [
        (2, "lost_toes"),
        (6, "smashed_leg"),
        (7, "crushed_arm"),
        (12, "lost_fingers"),
        (13, "never_quite_as_strong"),
        (16, "psychological_scars"),
        (17, "lingering_injury"),
        (19, "smashed_jaw"),
        (20, "lost_eye"),
    ],
)
def test_a_lasting_injury_is_rolled_on_a_d20(face, injury):
    assert surviving(MATE).finish(3, face).force.first_mate.injuries == (injury,)


def test_no_injury_comes_a_third_time_and_a_second_lost_eye_kills():
    toes = surviving(MATE, mate={"injuries": ("lost_toes",) * 2}).finish(3, 1)
    eye = surviving(MATE, mate={"injuries": ("lost_eye",)}).play(4, 20)

    assert toes.force.first_mate.injuries[-1] == "smashed_leg"
    assert eye[-1] == ev.Left(MATE, "dead")


def test_a_medical_suite_and_a_medic_give_one_soldier_a_second_roll_which_stands():
    ship = ("advanced_medical_suite",)
    with_medic = surviving(TROOPER, RECRUIT, soldiers=["trooper", "recruit", "medic"], ship=ship)
    side = with_medic.finish(5, 1, Nominate(TROOPER), 2)

    assert [each.soldier for each in side.force.soldiers] == ["medic"]
    assert surviving(TROOPER, ship=ship).finish(1).buried == 1


def test_where_there_is_a_ransom_the_living_are_bought_back_or_lost():
    side = surviving(TROOPER, RECRUIT, scenario="starport_raid").finish(20, 20, Onward(), Agree())

    assert ([each.soldier for each in side.force.soldiers], side.credits) == (["trooper"], 460)


def test_a_deserter_leaves_without_a_roll():
    scene = next_time(staged("port"), "survival", at_2=Wear(went_down=True, deserted=True))

    assert [each.soldier for each in scene.finish().force.soldiers] == ["recruit"]


@pytest.mark.parametrize(("levels", "free"), [(0, 0), (5, 0), (9, 4)])
def test_a_new_mate_is_free_and_twenty_levels_behind(levels, free):
    scene = surviving(MATE, captain={"levels": levels})
    scene.play(1)
    scene.play(first(scene))
    for _ in range(free):
        scene.play(first(scene))

    side = scene.finish()
    assert (side.level(MATE), side.credits) == (free, 500)
    assert side.force.first_mate.lowered[1:] == side.force.first_mate.lowered[:-1]


@pytest.mark.parametrize(
    "changes", [{"levels": 3}, {"gear": ("jump_pack",)}, {"powers": ()}, {"background": "cook"}]
)
def test_a_new_mate_is_made_as_for_a_new_crew(changes):
    scene = surviving(MATE)
    scene.play(1)

    assert scene.refusal(say.Appoint(evolve(first(scene).officer, **changes)))


def test_a_mate_of_level_ten_takes_over_with_five_more_levels():
    scene = surviving(CAPTAIN, mate={"levels": 10, "injuries": ("lost_toes",)})
    scene.play(1, Agree())
    while scene.game.decision:
        scene.play(first(scene))

    assert (scene.side.level(CAPTAIN), scene.side.level(MATE)) == (15, 0)
    assert scene.side.force.captain.injuries == ("lost_toes",)


def test_a_mate_who_died_with_the_captain_is_not_promoted():
    scene = surviving(CAPTAIN, MATE, mate={"levels": 10})
    scene.play(1, 1)

    assert "living first mate" in scene.refusal(Agree())


def test_with_a_greener_mate_the_crew_starts_afresh_and_has_no_loot_to_count():
    scene = surviving(CAPTAIN, mate={"levels": 9}, haul={"loot": ("data",)}, experience=90)
    scene.play(1)
    assert "level 10" in scene.refusal(Agree())

    crew = evolve(first(scene).crew, soldiers=(hand("trooper"),))
    scene.finish(say.Restart(crew))
    side = then(scene, "loot").finish()
    assert (side.credits, side.experience, side.stores) == (350, 0, ())
