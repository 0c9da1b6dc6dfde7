import pytest

from engine.frontier import events as ev
from engine.frontier.answers import Attack, Pass
from engine.frontier.queries.conditions import hold
from engine.kernel.events import Roll
from tests.support.drills import (
    BLITZ,
    BRAWLING,
    CLUB,
    GUN,
    ability,
    begin,
    drill,
    ends_at,
    otherwise,
    targets,
    when,
)
from tests.support.scene import Scene, hostile, only, pioneer, rolls

TRUE, FALSE = '{ test = "round" }', '{ test = "round", not = true }'
GROW = '{ do = "change_special", by = 1 }'
MISS = rolls("aim", 12)


def followed(events):
    return [event.instruction for event in only(events, ev.OrderFollowed)]


@pytest.mark.parametrize(("face", "order"), [(1, "gather"), (5, "hunt"), (12, "swarm")])
def test_a_groups_initiative_die_selects_its_order(face, order):
    initiative = {"scornid": face, "@0": 13}
    scene = Scene("s" + "." * 20 + "A", s=hostile("scornid"), initiative=initiative)

    assert only(scene.play(), ev.HostileActivated) == [ev.HostileActivated("s", order)]


def test_the_nearest_hostile_acts_first_then_the_least_wounded_then_by_a_die():
    brutes = {mark: hostile("brute", wounds=int(mark == "b")) for mark in "bcde"}
    scene = drill("...c.... ........ .b.A...e ........ ...d....", **brutes)

    events = scene.play(rolls("activation", 2))

    assert [event.figure for event in only(events, ev.HostileActivated)] == ["d", "c", "b", "e"]


@pytest.mark.parametrize(
    ("instructions", "expected"),
    [
        pytest.param([when(FALSE), when(TRUE), when(TRUE), otherwise()], [1], id="first true"),
        pytest.param([when(TRUE, next=True), when(FALSE), when(TRUE)], [0, 2], id="next"),
        pytest.param([when(FALSE), otherwise()], [1], id="otherwise"),
        pytest.param([when(TRUE, next=True), otherwise()], [0], id="next cancels otherwise"),
        pytest.param([begin(), when(FALSE), otherwise()], [0, 2], id="begin does not"),
        pytest.param([when(FALSE)], [], id="idle"),
    ],
)
def test_an_order_is_read_from_the_top_until_an_instruction_ends_it(instructions, expected):
    assert followed(drill("b...A", *instructions).play()) == expected


def test_a_condition_is_tested_as_things_stand_when_it_is_reached():
    assert followed(drill("b...A", begin(BLITZ), when(BRAWLING), otherwise()).play()) == [0, 1]


def test_an_impossible_action_is_skipped_and_the_rest_are_done():
    scene = drill("b.......A", begin(CLUB, BLITZ))

    assert not targets(scene.play())
    assert scene["b"].at == (4, 0)


@pytest.mark.parametrize(
    ("drawing", "seen"), [("b..A", True), ("b%.A", True), ("b...A", False), ("b#.A", False)]
)
def test_in_sight_means_in_range_and_not_blocked(drawing, seen):
    assert bool(followed(drill(drawing, when('{ test = "sees", within = 3 }')).play())) is seen


def test_an_attack_is_a_brawl_attack_in_contact_and_a_shot_otherwise():
    order = begin('{ do = "attack", with = "musket" }')

    near = drill("bA", order).play(rolls("fight", 12))
    far = drill("b.A", order).play(MISS)

    assert [event.manner for event in only(near + far, ev.Attacked)] == ["brawl", "ranged"]


def test_a_hostile_takes_no_range_penalty_but_keeps_other_modifiers():
    (roll,) = only(drill("b..........A", begin(GUN)).play(MISS), Roll)

    assert roll.target_number == 5 + 1


def test_an_action_with_a_multiplier_is_done_that_many_times():
    scene = drill("b..A", begin('{ do = "attack", with = "gun", times = 3 }'))

    assert targets(scene.play(MISS, MISS, MISS)) == ["A"] * 3


def test_the_attack_that_finds_a_weapon_empty_reloads_it():
    scene = drill("b..A", begin('{ do = "attack", with = "musket", times = 3 }'))

    events = scene.play(MISS, MISS)

    assert [type(e) for e in only(events, ev.Attacked | ev.Reloaded)] == [
        ev.Attacked,
        ev.Reloaded,
        ev.Attacked,
    ]


def test_a_special_action_and_the_special_value_are_whatever_the_sheet_makes_them():
    stun = '{ do = "stun", who = "target" }'
    order = (begin(GROW), when('{ test = "special", at_least = 2 }', stun))
    cold, warm = drill("b..A", *order), drill("b..A", *order, b=hostile("brute", special=1))

    cold.play()
    warm.play()

    assert (cold["A"].stunned, warm["A"].stunned) == (False, True)


def test_a_boost_for_an_activation_ends_with_it():
    boost = '{ do = "boost", stat = "aim", by = 2, lasts = "activation" }'
    scene = drill("b..A", begin(boost, GUN))

    assert only(scene.play(MISS), Roll)[0].target_number == 5 + 1 + 2
    assert scene["b"].boons == ()


@pytest.mark.parametrize(("kind", "matches"), [("beast", True), ("automon", False)])
def test_a_rule_can_single_out_a_hostile_type(kind, matches):
    bane = ability("bane", "always", more=f'if = [{{ test = "is", type = "{kind}" }}]')
    scene = drill("b.A", toml=bane)

    assert hold(scene.battle, scene.battle.content.ability["bane"].if_, scene["b"]) is matches


@pytest.mark.parametrize(("face", "x"), [(5, 4), (6, 0)])
def test_a_stunned_hostile_gets_up_but_acts_only_if_it_passes_grit(face, x):
    scene = drill("b.......A", begin(BLITZ), b=hostile("brute", stunned=True))

    assert ends_at(scene, rolls("autofocus", face)) == (x, 0)
    assert not scene["b"].stunned


def hunter(drawing, *instructions, **parts):
    return drill(drawing, *instructions, more='priority = ["most_wounded", "nearest"]', **parts)


def test_a_priority_falls_to_its_next_entry_when_nobody_is_wounded():
    assert targets(hunter("A.b..B", begin(GUN)).play(MISS)) == ["A"]
    assert targets(hunter("A.b..B", begin(GUN), B=pioneer(wounds=1)).play(MISS)) == ["B"]


def test_whoever_made_the_condition_true_is_the_target_despite_the_priority():
    scene = hunter("A.b...B", when('{ test = "sees", within = 2 }', GUN), B=pioneer(wounds=1))

    assert targets(scene.play(MISS)) == ["A"]


def test_a_tie_is_rolled_for_and_not_passed_down_the_priority():
    scene = hunter("A.b...B", begin(GUN), A=pioneer(wounds=1), B=pioneer(wounds=1))

    assert targets(scene.play(rolls("target", 2), MISS)) == ["B"]


def test_an_instruction_keeps_its_target_until_that_is_nixed():
    order = begin('{ do = "attack", with = "gun", times = 3 }')
    scene = drill("A.b.B", order, B=pioneer(wounds=1))

    events = scene.play(rolls("target", 2), MISS, rolls("aim", 2), rolls("dodge", 12), MISS)

    assert targets(events) == ["B", "B", "A"]


def test_nearest_means_by_distance_even_out_of_sight_and_by_a_longer_way():
    assert ends_at(drill("A#b....B .#...... .#...... ........", begin(BLITZ))).x < 2


def test_an_attack_passes_over_a_favourite_that_it_cannot_see():
    assert targets(hunter("A.b#B", begin(GUN), B=pioneer(wounds=1)).play(MISS)) == ["A"]


def reinforcing(drawing, count, **parts):
    """The Posse acts, and then `b` calls for help."""
    zone = "{ x = 9, y = 0, width = 1, height = 1 }"
    call = f'{{ do = "reinforce", count = {count}, zones = [{zone}] }}'
    initiative = {"@0": 1, "brute": 2, "dummy": 3}
    return drill(drawing, begin(call), initiative=initiative, A=pioneer("revolver"), **parts)


def shoot_down(target):
    return Attack("A", "revolver", target), rolls("aim", 2, 2, 2), rolls("dodge", 12, 12, 12)


def arrivals(events):
    return [(event.figure, event.at) for event in only(events, ev.Deployed)]


def test_nixed_hostiles_return_first_in_first_out_and_act_if_their_die_is_to_come():
    scene = reinforcing("c.A.d.....#b", 1, d=hostile(stunned=True))
    scene.play(Attack("A", "revolver", "d"), rolls("aim", 2, 2, 2), *shoot_down("c"))

    events = scene.play(Pass())

    assert (arrivals(events), scene.battle.hideout) == ([("d", (9, 0))], ("c",))
    assert (scene["d"].wounds, scene["d"].standing) == (0, True)
    assert ev.HostileActivated("d", "idle") in events


def test_as_many_return_as_there_are():
    scene = reinforcing("c.A.......#b", 5)

    assert arrivals(scene.play(*shoot_down("c"), Pass())) == [("c", (9, 0))]


@pytest.mark.parametrize("spot", "#_d")
def test_a_spot_that_is_solid_void_or_taken_shifts_to_the_nearest_away_from_pioneers(spot):
    scene = reinforcing(f"c.A......{spot}..#b ########...###", 1)

    events = scene.play(*shoot_down("c"), Pass())

    assert arrivals(events) == [("c", (10, 0))]


def test_nobody_is_deployed_in_contact_with_a_pioneer():
    scene = reinforcing("c.......A...#b", 1)

    assert arrivals(scene.play(*shoot_down("c"), Pass())) == [("c", (10, 0))]


def test_a_hostile_that_returns_in_its_own_turn_does_not_act_twice():
    rebirth = ability("rebirth", "nixed", '{ do = "reinforce", count = 1 }')
    order = begin('{ do = "wound", amount = 2 }')
    scene = drill("A.b", order, more='abilities = ["rebirth"]', toml=rebirth)

    assert len(only(scene.play(), ev.HostileActivated)) == 1
    assert scene["b"].on_board


def test_nobody_is_deployed_in_a_hazard():
    scene = reinforcing("c.A......~..#b", 1)

    assert arrivals(scene.play(*shoot_down("c"), Pass())) == [("c", (10, 0))]


def test_nobody_is_deployed_where_there_is_no_way_to_the_camp():
    scene = reinforcing("c.A.....#.#b", 1)

    assert arrivals(scene.play(*shoot_down("c"), Pass())) == [("c", (7, 0))]


@pytest.mark.parametrize("priority", ["farthest", "least_armored"])
def test_a_sheet_can_prefer_the_farthest_or_the_least_armored(priority):
    scene = drill("A.b..B", begin(GUN), more=f'priority = ["{priority}"]', A=pioneer(armor=1))

    assert targets(scene.play(MISS)) == ["B"]


def test_a_hostile_can_have_an_ability_that_follows_its_activation():
    scene = drill(
        "b.A", more='abilities = ["swell"]', toml=ability("swell", "activation_end", GROW)
    )

    scene.play()

    assert scene["b"].special == 1
