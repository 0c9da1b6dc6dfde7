"""Each condition and effect that content can name, apart from the Hostile Actions."""

import pytest

from engine.board.cells import Cell
from engine.frontier import events as ev
from engine.frontier.answers import Attack, EndActivation, Interact, Move, Pass
from engine.frontier.queries.conditions import hold
from engine.frontier.queries.reach import speed
from engine.frontier.queries.stats import has_trait
from engine.frontier.rules.abilities import MOST_NESTED
from engine.frontier.state import Phase
from tests.support.combat import ability, named, numbers, raid, strike, victims
from tests.support.scene import Scene, content_with, hostile, only, pioneer, rolls

AT_ANYONE = ', target = { side = "anyone", within = 99 }'
ON_SELF, ON_B = Interact("A", "trick", "A"), Interact("A", "trick", "b")


def is_true(condition, scene, me="A", target=None):
    toml = ability("probe", f'when = "always", effects = [], if = [{{ {condition} }}]')
    figures = scene.battle.figures
    conditions = content_with(toml).ability["probe"].if_
    return hold(scene.battle, conditions, figures.get(me), figures.get(target))


def trick(drawing, effects, more="", when="interact", own=None, **parts):
    """A scene in which A has a revolver and an ability called `trick`."""
    toml = ability("trick", f'when = "{when}", effects = [{effects}]{more}')
    owner = pioneer("revolver", abilities=["trick"], **(own or {}))
    return Scene(drawing, toml=toml, A=owner, **parts)


@pytest.mark.parametrize(
    ("test", "state"),
    [
        ("wounded", {"wounds": 1}),
        ("stunned", {"stunned": True}),
        ("watching", {"overwatch": 1}),
        ("special", {"special": 1}),
        ("activated", {"activated": True}),
    ],
)
def test_a_condition_reads_its_owner_or_the_target_and_can_be_turned_round(test, state):
    scene = Scene("A.B", A=pioneer(**state))

    assert is_true(f'test = "{test}"', scene)
    assert not is_true(f'test = "{test}"', scene, "B", "A")
    assert is_true(f'test = "{test}", who = "target"', scene, "B", "A")
    assert not is_true(f'test = "{test}", not = true', scene)
    assert is_true(f'test = "{test}", not = true', scene, "B")


def test_brawling_holds_only_in_contact_with_an_enemy():
    assert [is_true('test = "brawling"', Scene(d)) for d in ("Ab", "A.b", "AB")] == [
        True,
        False,
        False,
    ]


def test_special_can_ask_for_a_least_value():
    scene = Scene("A", A=pioneer(special=2))

    assert [is_true(f'test = "special", at_least = {n}', scene) for n in (2, 3)] == [True, False]


def test_round_holds_from_first_to_last():
    scenes = [Scene("A", battle={"round": number}) for number in (1, 2, 3, 4)]

    held = [is_true('test = "round", first = 2, last = 3', scene) for scene in scenes]

    assert held == [False, True, True, False]


@pytest.mark.parametrize(
    ("side", "members"),
    [
        ("pioneer", ["A"]),
        ("enemy", ["A"]),
        ("hostile", ["c", "s"]),
        ("friend", ["c", "s"]),
        ("kin", ["c"]),
        ("prop", ["#1"]),
        ("anyone", ["A", "c", "s"]),
    ],
)
def test_is_and_near_pick_out_the_same_sides(side, members):
    drawings = {"A": "b.A", "c": "b.c", "s": "b.s", "#1": "b.*"}
    scenes = {other: Scene(d, s=hostile("scornid")) for other, d in drawings.items()}
    belongs = f'test = "is", who = "target", side = "{side}"'
    near = f'test = "near", side = "{side}"'

    assert [other for other in scenes if is_true(belongs, scenes[other], "b", other)] == members
    assert [other for other in scenes if is_true(near, scenes[other], "b")] == members


def test_is_can_ask_for_a_type_of_hostile():
    scene = Scene("A.b.s", s=hostile("scornid"))

    assert [me for me in "Abs" if is_true('test = "is", type = "beast"', scene, me)] == ["s"]


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ('test = "near", within = 2', True),
        ('test = "near", within = 1', False),
        ('test = "near", within = 0', False),
        ('test = "near", within = 4, at_least = 2', True),
        ('test = "near", within = 3, at_least = 2', False),
        ('test = "near", within = 2, that = [{ test = "wounded" }]', False),
        ('test = "near", that = [{ test = "wounded" }]', True),
        ('test = "sees", that = [{ test = "wounded" }]', False),
        ('test = "sees", within = 2', True),
    ],
)
def test_near_counts_those_in_range_who_fit_and_sees_needs_sight_too(condition, expected):
    assert is_true(condition, Scene("A.b|c", c=hostile(wounds=1))) == expected


def test_a_rule_that_nobody_owns_looks_over_the_whole_board():
    assert is_true('test = "near", side = "hostile", within = 1', Scene("A....b"), me=None)


def test_nobody_is_near_a_target_that_does_not_exist():
    assert not is_true('test = "near", who = "target", side = "hostile"', Scene("A....b"))


def test_an_ability_needs_every_one_of_its_conditions():
    both = ', if = [{ test = "wounded" }, { test = "watching" }]'

    assert trick("A", '{ do = "heal" }', both, own={"wounds": 1}).refusal(ON_SELF)
    assert not trick("A", '{ do = "heal" }', both, own={"wounds": 1, "overwatch": 1}).refusal(
        ON_SELF
    )


def test_wound_ignores_armor_and_shield_and_can_be_repeated():
    effect = '{ do = "wound", who = "target", amount = 2, times = 2 }'
    scene = trick("A..b", effect, AT_ANYONE, b=hostile(armor=3, shield=3, health=9))

    assert only(scene.play(ON_B), ev.Wounded) == [ev.Wounded("b", 2, "trick", "A")] * 2


def test_effects_stop_landing_on_a_figure_that_is_nixed():
    effects = '{ do = "wound", who = "target", amount = 2 }, { do = "heal", who = "target" }'

    assert only(trick("A..b", effects, AT_ANYONE).play(ON_B), ev.Healed) == []


def test_heal_removes_no_more_wounds_than_there_are():
    scene = trick("A", '{ do = "heal", amount = 5 }', own={"wounds": 1})

    assert only(scene.play(ON_SELF), ev.Healed) == [ev.Healed("A", 1)]


def test_moxie_and_overwatch_are_given_to_pioneers_only():
    effects = '{ do = "gain_moxie", who = "target" }, { do = "gain_overwatch", who = "target" }'
    scene = trick("B.A..b", effects, AT_ANYONE)

    scene.play(ON_B, Interact("A", "trick", "B"))

    assert [(scene[each].moxie, scene[each].overwatch) for each in "bB"] == [(0, 0), (1, 1)]


def test_special_rises_and_falls_but_not_below_nothing():
    effects = '{ do = "change_special", by = 2 }, { do = "change_special", by = -5 }'

    events = trick("A", effects).play(ON_SELF)

    assert [change.by for change in only(events, ev.SpecialChanged)] == [2, -2]


@pytest.mark.parametrize(
    ("stat", "read"),
    [
        ("aim", lambda scene: strike(scene, "revolver").check.number),
        ("checks", lambda scene: strike(scene, "revolver").check.number),
        ("dice", lambda scene: strike(scene, "revolver").dice),
        ("speed", lambda scene: speed(scene.battle, scene["A"])),
        ("agility", lambda scene: strike(scene, "revolver", "A", "B").guard.dodge(3).number),
        ("dodge", lambda scene: strike(scene, "revolver", "A", "B").guard.dodge(3).number),
        ("armor", lambda scene: -strike(scene, "revolver", "A", "B").guard.wounds(9)),
        ("shield", lambda scene: -strike(scene, "revolver", "A", "B").guard.wounds(9)),
    ],
)
def test_boost_changes_the_stat_that_it_names(stat, read):
    effect = f'{{ do = "boost", stat = "{stat}", by = 2 }}'
    scene = trick("B..A..b", effect, own={"armor": 1}, B=pioneer("revolver"))
    before = read(scene)

    scene.play(ON_SELF)

    assert read(scene) == before + 2


@pytest.mark.parametrize(
    ("lasts", "held"),
    [
        ("activation", [True, False, False]),
        ("round", [True, True, False]),
        ("stage", [True, True, True]),
    ],
)
def test_a_granted_trait_lasts_for_its_period(lasts, held):
    scene = trick("A..B", f'{{ do = "grant", trait = "flying", lasts = "{lasts}" }}')
    seen = []

    for answer in (ON_SELF, EndActivation("A"), Pass()):
        scene.play(answer)
        seen.append(has_trait(scene.battle, scene["A"], "flying"))

    assert seen == held


def test_a_standing_boost_can_depend_on_the_target():
    effect, test = (
        '{ do = "boost", stat = "fight", by = 2 }',
        '{ test = "wounded", who = "target" }',
    )
    scene = trick("bAc", effect, f", if = [{test}]", when="always", b=hostile(wounds=1))

    assert named(strike(scene, "revolver").check.modifiers) == {"trick": 2}
    assert named(strike(scene, "revolver", "c").check.modifiers) == {}


def test_a_reroll_that_is_not_optional_just_happens():
    scene = trick("A..b", '{ do = "reroll_misses" }', when="attack_rolled")

    events = scene.play(Attack("A", "revolver", "b"), rolls("aim", 9, 9, 12), rolls("reroll", 9, 9))

    assert numbers(events, "reroll") == [7]


def test_take_move_gives_a_friend_one_move_out_of_turn():
    scene = trick("AB.....", '{ do = "take_move", who = "target" }', AT_ANYONE)

    scene.play(Interact("A", "trick", "B"), Move("B", Cell(5, 0)))

    assert (scene["B"].at, scene.battle.activation.figure) == (Cell(5, 0), "A")
    assert "B" not in scene.battle.acted


@pytest.mark.parametrize(("distance", "x"), [(2, 6), (-2, 2)])
def test_push_forces_a_figure_away_or_pulls_it_in(distance, x):
    scene = trick(
        "A...b....", f'{{ do = "push", who = "target", distance = {distance} }}', AT_ANYONE
    )

    scene.play(ON_B)

    assert scene["b"].at == Cell(x, 0)


@pytest.mark.parametrize("drawing", ["A.b..", "A.b..#", "A.b.._", "A.b..c"])
def test_a_scattered_figure_comes_back_from_where_it_cannot_stand(drawing):
    scene = trick(drawing, '{ do = "scatter", who = "target", distance = 3 }', AT_ANYONE)

    scene.play(ON_B, rolls("scatter", 3))

    assert scene["b"].at == Cell(4, 0)


def test_explode_blasts_where_its_subject_stands():
    effect = '{ do = "explode", who = "target", weapon = "frag_grenade" }'

    events = trick("A...b.c", effect, AT_ANYONE).play(ON_B, *[rolls("dodge", 1, 1, 1, 1)] * 2)

    assert victims(events) == ["b", "c"]


@pytest.mark.parametrize(("face", "outcome"), [(4, (1, False)), (5, (0, True))])
def test_check_rolls_a_modified_skill_and_follows_one_branch(face, outcome):
    branches = 'passed = [{ do = "gain_moxie" }], failed = [{ do = "stun" }]'
    scene = trick("A", f'{{ do = "check", skill = "grit", modifier = -2, {branches} }}')

    scene.play(ON_SELF, rolls("grit", face))

    assert (scene["A"].moxie, scene["A"].stunned) == outcome


def test_activate_marks_a_prop_and_changes_its_terrain():
    scene = Scene("A!")

    scene.play(Interact("A", "relight", "#1"), rolls("grit", 8))

    assert scene["#1"].activated
    assert scene.battle.board.terrain_id(Cell(1, 0)) == "lit_beacon"


def test_for_each_takes_everyone_of_a_side_in_range_and_sight_who_fits():
    which = 'side = "enemy", within = 4, in_sight = true, that = [{ test = "wounded", not = true }]'
    effect = f'{{ do = "for_each", {which}, effects = [{{ do = "stun", who = "target" }}] }}'
    scene = trick("e|BA.bcdf", effect, c=hostile(wounds=1))

    assert [event.figure for event in only(scene.play(ON_SELF), ev.Stunned)] == ["b", "d"]


def test_reinforce_brings_a_hostile_back_from_the_hideout():
    zone = "{ x = 7, y = 0, width = 1, height = 1 }"
    nix = '{ do = "wound", who = "target", amount = 2 }'
    scene = trick(
        "A..b....", f'{nix}, {{ do = "reinforce", count = 1, zones = [{zone}] }}', AT_ANYONE
    )

    scene.play(ON_B)

    assert (scene["b"].on_board, scene["b"].at, scene["b"].wounds) == (True, Cell(7, 0), 0)


def test_fail_loses_the_adventure_when_the_round_ends():
    scene = trick("A", '{ do = "fail", reason = "The well ran dry." }')

    scene.play(ON_SELF, Pass())

    assert (scene.battle.outcome.won, scene.battle.outcome.detail) == (False, "The well ran dry.")


def test_an_ability_charges_its_moxie_and_action_points():
    scene = trick("A", '{ do = "heal" }', ", moxie = 2, actions = 0", own={"moxie": 3})

    scene.play(ON_SELF)

    assert (scene["A"].moxie, scene.battle.activation.actions) == (1, 2)
    assert "takes 2 Moxie" in scene.refusal(ON_SELF)


def test_a_limit_for_a_round_comes_back_in_the_next():
    scene = trick("A", '{ do = "heal" }', ', limit = { per = "round" }')

    scene.play(ON_SELF)
    assert "used up" in scene.refusal(ON_SELF)

    scene.play(Pass(), Pass(), rolls("initiative", 1))
    assert scene.refusal(ON_SELF) is None


@pytest.mark.parametrize(("when", "dodge"), [("wounded", (1, 9)), ("nixed", (9, 9))])
def test_being_wounded_or_nixed_fires_abilities_at_the_attacker(when, dodge):
    toml = ability("spite", f'when = "{when}", effects = [{{ do = "wound", who = "target" }}]')
    scene = raid("B.A...r", toml=toml, A=pioneer(abilities=["spite"]))

    scene.play(rolls("aim", 2, 2), rolls("dodge", *dodge))

    assert scene["r"].wounds == 1


def test_an_ability_can_fire_as_the_round_ends():
    scene = trick("A", '{ do = "heal" }', when="round_end", own={"wounds": 1})

    scene.play(Pass())

    assert (scene["A"].wounds, scene.battle.phase) == (0, Phase.AUDACIOUS)


def test_an_ability_that_sets_itself_off_is_cut_short():
    scene = trick("A~", '{ do = "heal" }, { do = "wound" }', when="wounded")

    events = scene.play(Move("A", Cell(1, 0)))

    assert len(only(events, ev.Wounded)) == MOST_NESTED


def test_an_ability_for_others_cannot_be_used_on_its_owner():
    assert trick("A..b", '{ do = "heal", who = "target" }', AT_ANYONE).refusal(ON_SELF)


def test_a_prop_cannot_be_stunned():
    scene = trick("A*", '{ do = "stun", who = "target" }', ', target = { side = "prop" }')

    assert only(scene.play(Interact("A", "trick", "#1")), ev.Stunned) == []


def test_an_ability_that_costs_no_action_can_be_used_with_none_left():
    scene = trick("A...", '{ do = "heal" }', ", actions = 0", own={"wounds": 1})

    scene.play(*[Move("A", Cell(x, 0)) for x in (1, 2, 3)], ON_SELF)

    assert scene["A"].wounds == 0


def test_two_reroll_abilities_give_just_one_reroll():
    toml = ability("again", 'when = "attack_rolled", effects = [{ do = "reroll_misses" }]')
    dogged = pioneer("revolver", abilities=["again", "tenacious"], moxie=1)
    scene = Scene("A..b", toml=toml, A=dogged)

    events = scene.play(Attack("A", "revolver", "b"), rolls("aim", 9, 12, 12), rolls("reroll", 9))

    assert only(events, ev.Struck) == [ev.Struck("b", hits=0, damage=0)]
