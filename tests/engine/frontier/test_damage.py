import pytest

from engine.board.cells import Cell
from engine.frontier import events as ev
from engine.frontier.answers import Attack
from engine.frontier.state import Status
from tests.support.combat import armed, raid, victims, weapon
from tests.support.scene import Scene, hostile, only, pioneer, rolls

ATTACK = Attack("A", "arm", "b")
WOUND = '[{ do = "wound", who = "target" }]'


def wounds_from_four_hits(drawing, keywords="", **profile):
    scene = armed(drawing, f"max_range = 12, dice = 4 {keywords}", b=hostile(health=20, **profile))
    skill = "fight" if drawing == "Ab" else "aim"
    scene.play(ATTACK, rolls(skill, 2, 2, 2, 2), rolls("dodge", 9, 9, 9, 9))
    return scene["b"].wounds


def test_armor_and_shield_come_off_the_total_of_a_shot():
    assert wounds_from_four_hits("A..b", armor=1, shield=2) == 1


def test_shield_is_no_help_in_a_brawl():
    assert wounds_from_four_hits("Ab", armor=1, shield=2) == 3


def test_more_armor_than_damage_leaves_no_wound():
    assert wounds_from_four_hits("A..b", armor=6) == 0


@pytest.mark.parametrize(("armor", "wounds"), [(3, 2), (2, 3), (0, 3)])
def test_armor_piercing_cuts_armor_down_to_nothing_and_leaves_shield(armor, wounds):
    assert wounds_from_four_hits("A..b", ", armor_piercing = 2", armor=armor, shield=1) == wounds


@pytest.mark.parametrize(("shield", "wounds"), [(3, 2), (2, 3), (0, 3)])
def test_shield_phasing_cuts_shield_down_to_nothing_and_leaves_armor(shield, wounds):
    assert wounds_from_four_hits("A..b", ", shield_phasing = 2", armor=1, shield=shield) == wounds


def test_armor_piercing_cuts_armor_and_cover_together():
    assert wounds_from_four_hits("A..@b", ", armor_piercing = 2", armor=1) == 3


def test_lethal_and_armor_piercing_work_in_a_brawl():
    assert wounds_from_four_hits("Ab", ", lethal = 3, armor_piercing = 1", armor=2) == 11


def test_wounds_stop_at_health_and_a_nixed_hostile_goes_to_the_hideout():
    scene = armed("A..b", "max_range = 12, dice = 1, lethal = 5")

    events = scene.play(ATTACK, rolls("aim", 2), rolls("dodge", 9))

    assert only(events, ev.Wounded) == [ev.Wounded("b", 2, "arm", "A")]
    assert (scene["b"].on_board, scene.battle.hideout) == (False, ("b",))


def test_a_nixed_pioneer_leaves_the_board_at_once():
    scene = raid("B.A..r")

    scene.play(rolls("aim", 2, 2), rolls("dodge", 9, 9))

    assert scene["A"].status is Status.NIXED


@pytest.mark.parametrize(
    ("each", "faces", "wounds"),
    [("false", (1, 3, 4), 1), ("true", (1, 3, 4), 2), ("false", (4, 4, 4), 0)],
)
def test_low_dice_trigger_once_or_for_each_though_dodged_and_through_armor(each, faces, wounds):
    triggers = f"[{{ at_most = 3, each = {each}, effects = {WOUND} }}]"
    scene = armed("Ab", f"dice = 3, triggers = {triggers}", b=hostile(armor=3, health=9))

    scene.play(ATTACK, rolls("fight", *faces), rolls("dodge", 1, 1, 1))

    assert scene["b"].wounds == wounds


def test_damage_comes_first_then_once_only_triggers_then_those_for_each_die():
    each = f"{{ at_most = 3, each = true, effects = {WOUND} }}"
    once = '{ at_most = 3, effects = [{ do = "wound", who = "target", amount = 3 }] }'
    scene = armed("Ab", f"dice = 2, triggers = [{each}, {once}]", b=hostile(health=9))

    events = scene.play(ATTACK, rolls("fight", 2, 2), rolls("dodge", 9, 9))

    assert [wound.amount for wound in only(events, ev.Wounded)] == [2, 3, 1, 1]


def test_a_crate_must_be_hit_but_cannot_dodge_and_leaves_bare_ground():
    scene = Scene("A...*", A=pioneer("revolver"))
    shot = Attack("A", "revolver", "#1")

    scene.play(shot, rolls("aim", 8, 9, 10))
    assert scene["#1"].on_board

    scene.play(shot, rolls("aim", 2, 9, 10))
    assert not scene["#1"].on_board
    assert scene.battle.board.terrain_id(Cell(4, 0)) == "floor"


def test_sturdy_terrain_has_its_own_armor_shield_and_structure():
    toml = 'prop.crate = { name = "Safe", structure = 3, armor = 1, shield = 1 }'
    scene = Scene("A...*", toml=toml, A=pioneer("dual_pistols"))

    scene.play(Attack("A", "dual_pistols", "#1"), rolls("aim", 2, 2, 2, 2))

    assert (scene["#1"].wounds, scene["#1"].on_board) == (2, True)


def test_terrain_with_no_structure_cannot_be_attacked():
    scene = Scene("A...!", A=pioneer("revolver"))

    assert "not a target" in scene.refusal(Attack("A", "revolver", "#1"))


def test_kegs_set_each_other_off_and_each_blasts_once():
    toml = 'prop.crate = { name = "Keg", abilities = ["keg_blast"] }'
    scene = Scene("A...*.*.b", toml=toml, A=pioneer("revolver"))

    events = scene.play(
        Attack("A", "revolver", "#1"), rolls("aim", 2, 9, 9), rolls("dodge", 1, 1, 1, 9)
    )

    assert victims(events) == ["#1", "#2", "b"]
    assert scene["b"].wounds == 1


def test_a_target_stunned_earlier_in_the_same_attack_cannot_dodge():
    stun_all = '{ do = "for_each", side = "enemy", effects = [{ do = "stun", who = "target" }] }'
    triggers = f"[{{ at_most = 1, effects = [{stun_all}] }}]"
    toml = weapon("arm", f'max_range = 12, dice = 1, pattern = "beam", triggers = {triggers}')
    scene = Scene("A..b..c", toml=toml, A=pioneer("arm"))

    scene.play(ATTACK, rolls("aim", 1), rolls("dodge", 1), rolls("aim", 5))

    assert scene["c"].wounds == 1
