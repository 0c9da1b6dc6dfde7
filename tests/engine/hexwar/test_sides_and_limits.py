from collections import Counter
from itertools import combinations

import pytest
from attrs import evolve

from engine.hexwar import attacks, plots
from engine.hexwar.definitions import MOST_SIDES, BattleGroup
from engine.hexwar.events import InitiativeSet
from engine.hexwar.orders import Shoot
from engine.hexwar.rulebook import RULEBOOK
from engine.hexwar.state import Tally
from engine.kernel.decisions import RefusedError
from engine.skirmish.decisions import Done
from engine.skirmish.recruiting import NEWLY_BUILT
from engine.skirmish.state import MOST_FIGURES, Outcome
from tests.engine.hexwar.staging import scene
from tests.support.script import only, rolls
from tests.support.skirmishes import library, new_game, steps_of

CONTENT = library("hexwar").content
THIRD = {"seat": 2}
SWARM = BattleGroup(name="Swarm", faction="rootkin", units=("rootkin_whelp",) * MOST_FIGURES)


def test_three_sides_go_in_the_order_of_how_well_they_did_and_those_level_draw_lots():
    tallies = (Tally(0, 1), Tally(0, 1), Tally(2, 1))
    staged = scene("A....b....c", battle={"tallies": tallies}, c=THIRD)

    events = staged.play(Done(), Done(), Done(), rolls("initiative", 2))

    assert only(events, InitiativeSet) == [InitiativeSet((2, 1, 0), "tokens")]


def test_two_sides_fight_on_when_a_third_is_gone():
    staged = scene("b....A....c", b={"health": 1}, c=THIRD)

    staged.play(Shoot("A", "b"), rolls("shot", 1), rolls("save", 9), Done())

    assert (staged.battle.outcome, staged.battle.order) == (None, (0, 2))


def test_a_third_sides_unit_does_not_pile_on_and_is_no_friend_to_spare():
    staged = scene("D.....Abc", c=THIRD)
    lone = scene("A.....bc", c=THIRD)

    assert attacks.melee(staged.battle, staged["A"], staged["b"]).number == 5
    shot = attacks.shot(lone.battle, lone["A"], lone["b"])
    assert (shot.number, list(shot.at_risk)) == (5, [])


def test_a_side_that_concedes_cannot_win_on_its_points():
    battle = {"round": 15, "points": (0, 0, 5), "conceded": (2,)}
    staged = scene("A....b....c", battle=battle, b={"tokens": 4}, c=THIRD)

    staged.play(Done(), Done())

    assert staged.battle.outcome == Outcome((1,), "time")


def test_the_chances_of_three_level_sides_are_a_third_each():
    battle = scene("A#b#c", battle={"round": 0}, c=THIRD).battle

    chances = [RULEBOOK.strategy().chance(battle, seat) for seat in battle.seats]

    assert chances == pytest.approx([1 / 3] * 3)


@pytest.mark.parametrize("sides", [2, 3, MOST_SIDES])
def test_each_side_has_a_zone_of_its_own_with_room_for_the_largest_group(sides):
    battle = new_game("hexwar", size=MOST_FIGURES, forces=(SWARM,) * sides).start
    zones = [plots.zone(battle, seat) for seat in battle.seats]

    assert all(zone.bit_count() >= MOST_FIGURES for zone in zones)
    assert not any(a & b for a, b in combinations(zones, 2))


def test_a_deployment_stays_secret_until_the_last_side_is_done():
    game = new_game("hexwar", sides=3, size=6)
    game.begin()
    game.answer(0, Done())
    game.answer(1, Done())

    assert not game.view(2).state.enemies(2)
    game.answer(2, Done())
    assert {each.seat for each in game.view(0).state.present} == {0, 1, 2}


@pytest.mark.soak
@pytest.mark.parametrize("mission", CONTENT.scenario)
def test_tacticians_finish_each_mission_with_three_sides(mission):
    game = new_game("hexwar", scenario=mission, sides=3, size=7)

    list(steps_of(game, "tactician"))

    assert game.state.outcome
    assert any(game.state.points) or any(each.fate for each in game.state.figures.values())


def test_each_faction_has_three_ready_groups_that_differ_in_a_quarter_of_their_tokens():
    ready = list(RULEBOOK.ready(CONTENT, 20).values())

    assert Counter(each.faction for each in ready) == dict.fromkeys(CONTENT.faction, 3)
    for one, other in combinations(ready, 2):
        shared = Counter(one.units) & Counter(other.units)
        assert sum(CONTENT.unit[name].tokens for name in shared.elements()) <= 15


@pytest.mark.parametrize("size", [7, 13, 33, 52])
def test_the_ready_groups_are_fitted_to_any_limit(size):
    ready = RULEBOOK.ready(CONTENT, size)

    assert ready.keys() == RULEBOOK.ready(CONTENT, 20).keys()
    for group in ready.values():
        cheapest = min(CONTENT.unit[name].tokens for name in group.units)
        assert size - cheapest < RULEBOOK.cost(CONTENT, group) <= size


def test_a_group_that_is_asked_for_by_name_keeps_its_mix_at_twice_the_limit():
    group = new_game("hexwar", size=40, forces=("landing_party",)).start.setup.forces[0]

    assert Counter(group.units) == Counter(CONTENT.battle_group["landing_party"].units * 2)


@pytest.mark.parametrize("size", [1, 999])
def test_the_least_and_the_greatest_limit_make_a_battle(size):
    setup = new_game("hexwar", size=size, forces=(None, NEWLY_BUILT)).start.setup

    assert not [fault for each in setup.forces for fault in RULEBOOK.faults(CONTENT, each, size)]


def test_a_group_of_too_many_units_is_refused():
    with pytest.raises(RefusedError, match="at most 36 units"):
        new_game("hexwar", size=50, forces=(evolve(SWARM, units=SWARM.units * 2),))
