import pytest

from engine.frontier import events as ev
from engine.frontier.answers import Attack
from engine.kernel.events import Roll
from tests.support.combat import ability, armed, gap, named, numbers, raid, strike, victims
from tests.support.scene import Scene, hostile, only, pioneer, rolls

SHOOT = Attack("A", "revolver", "b")
GUNHAND = pioneer("revolver")


def test_each_die_at_or_under_the_target_number_is_a_hit():
    scene = Scene("A....b", A=GUNHAND)

    events = scene.play(SHOOT, rolls("aim", 6, 7, 8), rolls("dodge", 1, 1))

    assert numbers(events, "aim") == [7]
    assert only(events, ev.Struck) == [ev.Struck("b", hits=2, damage=0)]


def test_a_one_hits_however_bad_the_shot():
    scene = Scene("A..b", A=pioneer("rifle", aim=1))

    events = scene.play(Attack("A", "rifle", "b"), rolls("aim", 1, 2, 2, 2), rolls("dodge", 1))

    assert only(events, ev.Struck)[0].hits == 1


def test_a_twelve_misses_however_good_the_shot():
    scene = Scene("A..b", A=pioneer("revolver", aim=12))

    events = scene.play(SHOOT, rolls("aim", 11, 12, 12), rolls("dodge", 1))

    assert only(events, ev.Struck)[0].hits == 1


def test_modifiers_are_summed_before_the_target_number_is_clamped():
    scene = Scene("A..b", A=pioneer("rifle", aim=3))

    assert strike(scene, "rifle").check.number == 3 - 3 + 1


def test_a_dodge_is_no_easier_than_the_highest_die_that_hit():
    scene = Scene("A....b", A=GUNHAND, b=hostile(agility=8))

    events = scene.play(SHOOT, rolls("aim", 1, 4, 11), rolls("dodge", 2, 6))

    assert only(events, Roll)[-1].target_number == 4
    assert scene["b"].wounds == 1


def test_a_dodge_is_no_easier_than_agility():
    scene = Scene("A....b", A=GUNHAND, b=hostile(agility=3))

    scene.play(SHOOT, rolls("aim", 7, 7, 12), rolls("dodge", 3, 4))

    assert scene["b"].wounds == 1


def test_a_dodge_bonus_is_added_after_the_highest_hit_caps_agility():
    toml = ability(
        "nimble", 'when = "always", effects = [{ do = "boost", stat = "dodge", by = 2 }]'
    )
    scene = raid("A....r", toml=toml, A=pioneer(abilities=["nimble"]))

    events = scene.play(rolls("aim", 3, 12), rolls("dodge", 5))

    assert numbers(events, "dodge") == [3 + 2]


@pytest.mark.parametrize(
    ("distance", "penalty"), [(3, -3), (4, 0), (8, 0), (9, -3), (16, -3), (17, -5)]
)
def test_a_shot_is_harder_outside_its_range_and_harder_still_past_double(distance, penalty):
    scene = armed(f"A{gap(distance)}b", "min_range = 4, max_range = 8, dice = 1")

    events = scene.play(Attack("A", "arm", "b"), rolls("aim", 12))

    assert numbers(events, "aim") == [7 + penalty]


@pytest.mark.parametrize("distance", [2, 9, 17])
def test_a_hostile_takes_no_range_penalty(distance):
    scene = raid(f"A{gap(distance)}r", "min_range = 4, max_range = 8, dice = 1")

    assert numbers(scene.play(rolls("aim", 12)), "aim") == [5 + 1]


def test_a_hostile_cannot_fire_a_cone_past_its_range():
    scene = raid("A......r", 'min_range = 1, max_range = 6, dice = 1, pattern = "cone"')

    assert victims(scene.play()) == []


def test_a_blade_cannot_be_used_from_a_distance():
    scene = Scene("A.b", A=pioneer("frontier_blade"))

    assert "needs contact" in scene.refusal(Attack("A", "frontier_blade", "b"))


def test_there_is_no_shot_without_sight():
    assert Scene("A.|.b", A=GUNHAND).refusal(SHOOT) == "No line of sight."


def test_a_friend_is_not_a_target():
    assert "not a target" in Scene("A..B", A=GUNHAND).refusal(Attack("A", "revolver", "B"))


def test_misses_hit_the_nearest_friend_in_line_who_dodges_at_plain_agility():
    scene = Scene("A.B.C..b", A=GUNHAND, B=pioneer(agility=9))

    events = scene.play(SHOOT, rolls("aim", 2, 8, 12), rolls("dodge", 1), rolls("dodge", 9, 10))

    assert victims(events) == ["b", "B"]
    assert numbers(events, "dodge") == [2, 9]
    assert scene["B"].wounds == 1


def test_a_friend_in_line_is_safe_when_every_die_hits():
    scene = Scene("A.B..b", A=GUNHAND)

    assert victims(scene.play(SHOOT, rolls("aim", 2, 2, 2), rolls("dodge", 1, 1, 1))) == ["b"]


def test_a_friend_behind_the_target_is_safe():
    scene = Scene("A..b..B", A=GUNHAND)

    assert victims(scene.play(SHOOT, rolls("aim", 12, 12, 12))) == ["b"]


def test_a_stray_shot_keeps_its_keywords_but_not_its_triggers():
    scene = armed(
        "A.B..b",
        "max_range = 12, dice = 1, lethal = 3, armor_piercing = 1, "
        'triggers = [{ at_most = 12, effects = [{ do = "stun", who = "target" }] }]',
        B=pioneer(armor=2, health=5),
    )

    scene.play(Attack("A", "arm", "b"), rolls("aim", 9), rolls("dodge", 12))

    assert (scene["B"].wounds, scene["B"].stunned) == (2, False)


def test_a_hostile_that_misses_stuns_the_nearest_hostile_in_line():
    scene = raid("A..c.b.r")

    events = scene.play(rolls("aim", 2, 12), rolls("dodge", 1))

    assert only(events, ev.Stunned) == [ev.Stunned("b")]
    assert victims(events) == ["A"]


def test_a_hostile_that_never_misses_stuns_nobody():
    scene = raid("A..b.r")

    scene.play(rolls("aim", 2, 2), rolls("dodge", 1, 1))

    assert not scene["b"].stunned


@pytest.mark.parametrize(("face", "unlucky"), [(1, "B"), (2, "c")])
def test_misses_into_a_brawl_all_hit_one_other_member_at_random(face, unlucky):
    scene = Scene("A....bBc", A=GUNHAND)

    events = scene.play(
        SHOOT, rolls("aim", 7, 8, 9), rolls("bystander", face), rolls("dodge", 1, 1, 12)
    )

    assert [roll.sides for roll in only(events, Roll) if roll.purpose == "bystander"] == [2]
    assert scene[unlucky].wounds == 1


def test_a_friend_in_line_takes_the_misses_before_anyone_in_the_brawl():
    scene = Scene("A.C..bB", A=GUNHAND)

    assert [guard.target for guard in strike(scene, "revolver").bystanders] == ["C"]


def test_a_friend_in_line_who_is_in_the_brawl_is_one_of_the_random_picks():
    scene = Scene("A...BbC", A=GUNHAND)

    assert [guard.target for guard in strike(scene, "revolver").bystanders] == ["B", "C"]


def test_sight_of_one_brawler_opens_the_whole_brawl_with_no_clear_bonus():
    scene = Scene("A...|b .....B", A=GUNHAND)

    assert Scene("A...|b ......", A=GUNHAND).refusal(SHOOT)
    assert scene.refusal(SHOOT) is None
    assert strike(scene, "revolver").check.number == 6


def test_range_to_one_brawler_is_range_to_all():
    scene = Scene(f"A{gap(12)}Bb", A=GUNHAND)

    assert named(strike(scene, "revolver").check.modifiers) == {}


INDIRECT = "max_range = 6, dice = 1, indirect = true"


@pytest.mark.parametrize(("drawing", "number"), [("A...b", 7), ("A..%b", 3), ("A.|.b", 3)])
def test_indirect_fire_needs_no_sight_but_is_harder_unless_clear(drawing, number):
    events = armed(drawing, INDIRECT).play(Attack("A", "arm", "b"), rolls("aim", 12))

    assert numbers(events, "aim") == [number]


def test_indirect_fire_stops_at_its_range():
    assert "Out of range" in armed(f"A{gap(7)}b", INDIRECT).refusal(Attack("A", "arm", "b"))


def test_indirect_fire_goes_over_friends():
    assert strike(armed("A.B.bC", INDIRECT), "arm").bystanders == ()


def test_a_figure_that_does_not_exist_is_not_a_target():
    assert "not a target" in Scene("A..c", A=GUNHAND).refusal(SHOOT)
