import pytest
from attrs import evolve

from engine.board.cells import Cell
from engine.frontier import events as ev
from engine.frontier import recruiting
from engine.frontier.answers import Attack, Charge, Interact, Lob, Move, Pass, Reload
from engine.frontier.definitions.effects import Wound
from engine.frontier.definitions.kit import DieTrigger, Weapon
from tests.support.combat import armed, gap, numbers, raid, strike, victims
from tests.support.scene import Scene, content_with, hostile, only, pioneer, rolls

BEAM = {"pattern": "beam", "shield_phasing": 1}
CUT = DieTrigger(at_most=3, effects=(Wound(who="target"),))
FRAG = {"pattern": "grenade", "blast": 2, "limit": 2, "consumable": True}
SPLIT = Attack("A", "dual_pistols", "b", second="c")


@pytest.mark.parametrize(
    ("name", "slot", "near", "far", "dice", "keywords"),
    [
        ("frontier_blade", "primary", 0, 0, 3, {"triggers": (CUT,)}),
        ("revolver", "primary", 0, 12, 3, {"armor_piercing": 1}),
        ("dual_pistols", "primary", 0, 12, 4, {"split": True}),
        ("tachyon_pistol", "primary", 0, 12, 3, BEAM),
        ("shotgun", "primary", 1, 12, 2, {"pattern": "cone", "lethal": 2}),
        ("carbine", "primary", 6, 24, 4, {}),
        ("tachyon_carbine", "primary", 6, 24, 3, BEAM),
        ("rifle", "primary", 9, 36, 4, {}),
        ("sniper_rifle", "primary", 12, 72, 1, {"reload": 1, "lethal": 3}),
        ("flamethrower", "primary", 1, 6, 4, {"pattern": "cone"}),
        ("graphene_knife", "support", 0, 0, 2, {"armor_piercing": 1}),
        ("frag_grenade", "support", 1, 6, 4, FRAG),
    ],
)
def test_a_marshals_weapons_have_the_books_numbers(name, slot, near, far, dice, keywords):
    weapon = content_with().weapon[name]

    assert slot in weapon.tags
    assert evolve(weapon, text="", tags=(), cost=0, weight=1) == Weapon(
        name=weapon.name, min_range=near, max_range=far, dice=dice, **keywords
    )


@pytest.mark.parametrize(
    ("name", "limit"),
    [("field_medkit", 2), ("hearty_biscuits", 2), ("moxie_brew", 6), ("pocket_crystals", 2)],
)
def test_a_marshals_gear_is_consumable_with_the_books_limits(name, limit):
    gear = content_with().gear[name]

    assert (gear.limit, gear.consumable, "support" in gear.tags) == (limit, True, True)


def test_nobody_carries_more_than_three_limited_items():
    content = content_with()
    posse = next(iter(content.posse.values()))
    gear = ("field_medkit", "hearty_biscuits", "moxie_brew")

    def is_overloaded(*weapons):
        laden = evolve(posse, marshal=evolve(posse.marshal, weapons=weapons, gear=gear))
        return any("Limit" in fault for fault in recruiting.faults(content, laden, rep=100))

    assert is_overloaded("revolver", "frag_grenade")
    assert not is_overloaded("revolver")


def test_an_action_can_be_repeated_while_action_points_last():
    scene = Scene("A...b", A=pioneer("revolver"))
    miss = (Attack("A", "revolver", "b"), rolls("aim", 12, 12, 12))

    events = scene.play(*miss, *miss)

    assert victims(events) == ["b", "b"]
    assert "no Action Points" in scene.refusal(miss[0])


@pytest.mark.parametrize(
    ("action", "skill"), [(Attack("A", "arm", "b"), "aim"), (Charge("A", "arm", "b"), "fight")]
)
def test_a_heavy_weapon_takes_both_action_points_paid_before_the_roll(action, skill):
    scene = armed("A...b", "max_range = 12, dice = 1, actions = 2")

    events = scene.play(action, rolls(skill, 12))

    (paid,) = only(events, ev.ActionTaken)
    assert paid.cost == 2
    assert events.index(paid) < events.index(only(events, ev.Attacked)[0])


def test_a_heavy_weapon_cannot_be_used_with_one_action_point():
    scene = armed("A.....b", "max_range = 12, dice = 1, actions = 2")

    scene.play(Move("A", Cell(1, 0)), Move("A", Cell(2, 0)))

    assert "2 Action Points" in scene.refusal(Attack("A", "arm", "b"))


def test_dual_pistols_split_two_and_two_for_one_action_against_each_targets_armor():
    plated = hostile(armor=1)
    scene = Scene("b...A...c", A=pioneer("dual_pistols"), b=plated, c=plated)

    scene.play(SPLIT, *[rolls("aim", 2, 2), rolls("dodge", 9, 9)] * 2)

    assert (scene["b"].wounds, scene["c"].wounds, scene.battle.activation.actions) == (1, 1, 1)


def test_a_split_needs_a_weapon_made_for_it_and_two_open_targets():
    scene = Scene("b...A.|.c", A=pioneer("dual_pistols", "revolver"))

    assert "sight" in scene.refusal(SPLIT)
    assert "split" in scene.refusal(evolve(SPLIT, second="b"))
    assert "split" in scene.refusal(evolve(SPLIT, weapon="revolver"))


def test_a_weapon_must_be_reloaded_after_its_shots_and_that_takes_an_action():
    scene = Scene(f"A{gap(12)}b", A=pioneer("sniper_rifle"))
    shot = Attack("A", "sniper_rifle", "b")

    scene.play(shot, rolls("aim", 12))
    assert "needs reloading" in scene.refusal(shot)

    scene.play(Reload("A", "sniper_rifle"))
    assert (scene["A"].fired["sniper_rifle"], scene.battle.activation.actions) == (0, 0)


def test_reloading_fills_just_one_weapon():
    spent = pioneer("arm", "sniper_rifle", fired={"arm": 2, "sniper_rifle": 1})
    scene = armed("A...b", "max_range = 12, dice = 1, reload = 2", A=spent)

    scene.play(Reload("A", "arm"))

    assert scene.refusal(Attack("A", "arm", "b")) is None
    assert scene.refusal(Attack("A", "sniper_rifle", "b"))


def test_a_hostile_spends_the_attack_that_finds_its_weapon_empty_on_reloading():
    empty = hostile("raider", fired={"arm": 1})

    events = raid("A...r", "max_range = 12, dice = 1, reload = 1", r=empty).play()

    assert (only(events, ev.Reloaded), victims(events)) == ([ev.Reloaded("r", "arm")], [])


def test_a_limited_weapon_runs_out():
    scene = Scene("A.....", A=pioneer("frag_grenade", used={"frag_grenade": 1}))
    throw = Lob("A", "frag_grenade", Cell(5, 0))

    scene.play(throw, rolls("aim", 2))

    assert "used up" in scene.refusal(throw)


def test_limited_gear_runs_out():
    scene = Scene("A", A=pioneer(gear=["moxie_brew"], used={"moxie_brew": 5}))

    scene.play(Interact("A", "drink_brew", "A"))

    assert "used up" in scene.refusal(Interact("A", "drink_brew", "A"))


@pytest.mark.parametrize("patient", ["A", "B"])
def test_a_medkit_heals_two_wounds_on_its_owner_or_a_neighbour(patient):
    hurt = {"health": 4, "wounds": 3}
    scene = Scene("AB", A=pioneer(gear=["field_medkit"], **hurt), B=pioneer(**hurt))

    scene.play(Interact("A", "patch_up", patient))

    assert scene[patient].wounds == 1


@pytest.mark.parametrize(("drawing", "wounds"), [("A.B", 1), ("A| |B", 1), ("AB", 0)])
def test_a_medkit_needs_a_wounded_neighbour_in_sight(drawing, wounds):
    scene = Scene(drawing, A=pioneer(gear=["field_medkit"]), B=pioneer(wounds=wounds))

    assert scene.refusal(Interact("A", "patch_up", "B"))


def test_a_medkit_cannot_raise_the_nixed():
    scene = raid("AB...r", A=pioneer(gear=["field_medkit"]))

    scene.play(rolls("aim", 2, 2), rolls("dodge", 9, 9))

    assert scene.refusal(Interact("A", "patch_up", "B"))


def test_biscuits_heal_one_and_help_every_check_until_the_round_ends():
    scene = Scene("A...b", A=pioneer("revolver", gear=["hearty_biscuits"], health=3, wounds=2))

    scene.play(Interact("A", "eat_biscuits", "A"))
    assert (scene["A"].wounds, strike(scene, "revolver").check.number) == (1, 8)

    scene.play(Pass())
    assert strike(scene, "revolver").check.number == 7


def test_biscuits_help_with_a_check_that_is_no_attack():
    scene = Scene("A!", A=pioneer(gear=["hearty_biscuits"]))

    events = scene.play(
        Interact("A", "eat_biscuits", "A"), Interact("A", "relight", "#1"), rolls("grit", 12)
    )

    assert numbers(events, "grit") == [6 + 2 + 1]


def test_brew_gives_two_moxie_within_the_three_of_a_round():
    scene = Scene("A", A=pioneer(gear=["moxie_brew"]))
    drink = Interact("A", "drink_brew", "A")

    events = scene.play(drink, drink)

    assert [change.by for change in only(events, ev.MoxieChanged)] == [2, 1]


def test_crystals_stun_one_hostile_in_the_brawl_and_none_outside_it():
    scene = Scene("cAb.d", A=pioneer(gear=["pocket_crystals"]))

    assert scene.refusal(Interact("A", "throw_crystals", "d"))
    scene.play(Interact("A", "throw_crystals", "b"))

    assert (scene["b"].stunned, scene["c"].stunned) == (True, False)


def test_a_failed_interaction_wastes_its_action_point():
    scene = Scene("A!")

    scene.play(Interact("A", "relight", "#1"), rolls("grit", 9))

    assert (scene["#1"].activated, scene.battle.activation.actions) == (False, 1)


def test_an_objective_is_used_from_beside_it():
    assert Scene("A.!").refusal(Interact("A", "relight", "#1"))


def test_a_medkit_is_not_wasted_on_its_unhurt_owner():
    assert Scene("A", A=pioneer(gear=["field_medkit"])).refusal(Interact("A", "patch_up", "A"))
