"""The book's worked examples of checks and fighting, with its own numbers."""

from engine.board.cells import Cell
from engine.frontier import events as ev
from engine.frontier.answers import Attack, Interact, Lob, Pass
from engine.frontier.queries.stats import check
from engine.kernel.events import Modifier
from tests.support.combat import ability, armed, numbers, raid, strike, victims
from tests.support.scene import Scene, hostile, only, pioneer, rolls

GUN = "max_range = 12, dice = 3"
LAUNCHER = 'max_range = 18, dice = 3, pattern = "grenade", blast = 3'


def test_a_bonus_of_one_makes_a_six_a_seven():
    scene = Scene("A")

    assert check(scene.battle, scene["A"], "aim", Modifier("bonus", 1)).number == 7


def test_bonuses_of_one_two_and_three_add_six_but_stop_at_eleven():
    scene = Scene("A.B", A=pioneer(aim=4))
    bonuses = [Modifier("bonus", by) for by in (1, 2, 3)]

    assert check(scene.battle, scene["A"], "aim", *bonuses).number == 10
    assert check(scene.battle, scene["B"], "aim", *bonuses).number == 11


def test_two_hits_are_dodged_at_the_higher_of_their_faces():
    scene = armed("A..c..b", GUN, b=hostile(agility=8))

    events = scene.play(Attack("A", "arm", "b"), rolls("aim", 1, 4, 11), rolls("dodge", 2, 6))

    assert (numbers(events, "aim"), numbers(events, "dodge")) == ([6], [4])
    assert only(events, ev.Struck) == [ev.Struck("b", hits=2, damage=1)]


def test_two_failed_dodges_are_two_damage():
    scene = armed("A....b", GUN, b=hostile(agility=8, health=3))

    events = scene.play(Attack("A", "arm", "b"), rolls("aim", 1, 4, 11), rolls("dodge", 11, 12))

    assert only(events, ev.Struck)[0].damage == scene["b"].wounds == 2


def test_armor_of_one_turns_two_damage_into_one_wound():
    scene = armed("A....b", GUN, b=hostile(agility=8, armor=1))

    scene.play(Attack("A", "arm", "b"), rolls("aim", 1, 4, 11), rolls("dodge", 11, 12))

    assert scene["b"].wounds == 1


def test_a_beam_goes_through_two_hostiles_and_stops_at_a_building():
    scene = Scene("A........a..b..##.c", A=pioneer("tachyon_carbine"))

    events = scene.play(Attack("A", "tachyon_carbine", "a"), *[rolls("aim", 12, 12, 12)] * 2)

    assert victims(events) == ["a", "b"]


def test_without_the_building_the_beam_reaches_the_third_hostile():
    scene = Scene("A........a..b.....c", A=pioneer("tachyon_carbine"))

    events = scene.play(Attack("A", "tachyon_carbine", "a"), *[rolls("aim", 12, 12, 12)] * 3)

    assert victims(events) == ["a", "b", "c"]


def test_a_shotgun_rolls_apart_at_a_clear_hostile_and_an_obscured_one():
    scene = Scene(
        """
        A..a.....
        .......%b
        """,
        A=pioneer("shotgun"),
    )

    events = scene.play(Attack("A", "shotgun", "a"), *[rolls("aim", 12, 12)] * 2)

    assert victims(events) == ["a", "b"]
    assert numbers(events, "aim") == [7, 6]


def test_a_frag_on_target_makes_everyone_within_two_dodge_four_dice_at_agility():
    scene = Scene("A.....ab.c", A=pioneer("frag_grenade"), b=hostile(agility=8))
    scene.play(Lob("A", "frag_grenade", Cell(5, 0)), rolls("aim", 6))

    events = scene.play(Pass(), *[rolls("dodge", 1, 2, 3, 4)] * 2)

    assert victims(events) == ["a", "b"]
    assert numbers(events, "dodge") == [5, 8]


def test_two_hostiles_outnumber_one_pioneer_by_one():
    scene = raid("rAb", "dice = 2", A=pioneer("graphene_knife"))

    events = scene.play(rolls("fight", 12, 12))

    assert numbers(events, "fight") == [5 + 1]
    assert strike(scene, "graphene_knife").check.number == 6


def test_armor_piercing_lets_both_failed_dodges_through_armor():
    scene = Scene("A....b", A=pioneer("revolver"), b=hostile(armor=1, health=5))

    scene.play(Attack("A", "revolver", "b"), rolls("aim", 2, 3, 12), rolls("dodge", 9, 9))

    assert scene["b"].wounds == 2


def test_lethal_two_makes_three_wounds_of_two_failed_dodges_against_armor():
    scene = Scene("A....b", A=pioneer("shotgun"), b=hostile(armor=1, health=5))

    scene.play(Attack("A", "shotgun", "b"), rolls("aim", 2, 3), rolls("dodge", 9, 9))

    assert scene["b"].wounds == 3


def test_a_launcher_that_rolls_ten_against_six_scatters_four():
    scene = armed("A" + "." * 20, LAUNCHER)

    scene.play(Lob("A", "arm", Cell(12, 0)), rolls("aim", 10), rolls("scatter", 3))

    assert [grenade.at for grenade in scene.battle.grenades] == [Cell(16, 0)]


def test_its_blast_wounds_once_in_the_open_and_once_through_light_cover():
    scene = armed("A..........a..%b", LAUNCHER, a=hostile(agility=6), b=hostile(agility=6))
    scene.play(Lob("A", "arm", Cell(12, 0)), rolls("aim", 6))

    events = scene.play(Pass(), rolls("dodge", 2, 4, 9), rolls("dodge", 1, 11, 12))

    assert [struck.damage for struck in only(events, ev.Struck)] == [1, 2]
    assert (scene["a"].wounds, scene["b"].wounds) == (1, 1)


def test_a_scatter_of_seven_toward_nine_goes_seven_west():
    gust = ability(
        "gust",
        'when = "interact", target = { side = "hostile", within = 9 }, '
        'effects = [{ do = "scatter", who = "target" }]',
    )
    scene = Scene("........b..A", toml=gust, A=pioneer(abilities=["gust"]))

    scene.play(Interact("A", "gust", "b"), rolls("scatter_distance", 7), rolls("scatter", 9))

    assert scene["b"].at == Cell(1, 0)
