import pytest

from engine.frontier import events as ev
from engine.frontier.answers import Interact
from engine.frontier.state import Status
from tests.support.drills import ability, on, trick
from tests.support.scene import Scene, hostile, only, pioneer

SHOVE = '{ do = "push", who = "target", distance = 3 }'
WOUND, WOUND_IT = '{ do = "wound" }', '{ do = "wound", who = "target" }'
KEG = '[prop.crate]\nname = "Keg"\npushable = true\n'
AT_PROPS = 'target = { side = "prop", within = 9 }'


def shove(drawing, *effects, when, owner="A", push=SHOVE):
    """A pushes b, and `owner` has an ability with these effects."""
    aim = 'target = { side = "anyone", within = 9 }'
    toml = ability("trick", "interact", push, more=aim) + ability("answer", when, *effects)
    parts = {"A": pioneer("revolver", abilities=["trick", *(["answer"] if owner == "A" else [])])}
    parts |= {} if owner == "A" else {owner: pioneer(abilities=["answer"])}
    scene = Scene(drawing, toml=toml, **parts)
    return scene, scene.play(on("b" if "b" in drawing else "B"))


def wounds(events):
    return [(each.figure, each.by) for each in only(events, ev.Wounded)]


def test_a_collision_that_no_ability_answers_leaves_no_event():
    assert not only(trick("A.b.c", SHOVE).play(on("b")), ev.Collided)


@pytest.mark.parametrize(
    ("drawing", "hurt"), [("A.b.c", "bc"), ("A.b#.", "b"), ("A.b.", "b"), ("A.b....", "")]
)
def test_the_pusher_slams_both_parties_to_a_collision(drawing, hurt):
    _, events = shove(drawing, WOUND_IT, when="slams")

    assert wounds(events) == [(each, "A") for each in hurt]


def test_a_free_action_for_a_collision_waits_until_every_target_is_pushed():
    push_all = '{ do = "for_each", side = "enemy", within = 9, effects = [' + SHOVE + "] }"
    scene, events = shove("#b.A.c.#", '{ do = "take_action" }', when="slams", push=push_all)

    assert [each.figure for each in only(events, ev.Collided)] == ["b", "c"]
    assert scene.battle.activation.kind == "granted"


def test_the_pusher_is_credited_with_what_a_collision_does():
    assert wounds(shove("A.B.c", WOUND_IT, when="collides", owner="B")[1]) == [("c", "A")]
    assert wounds(shove("A.b.B", WOUND, when="rammed", owner="B")[1]) == [("B", "A")]


def test_a_push_sets_off_the_abilities_of_both_sides():
    assert wounds(shove("A.b....", WOUND_IT, when="pushes")[1]) == [("b", "A")]
    assert wounds(shove("A.B....c", WOUND_IT, when="pushed", owner="B")[1]) == [("A", "B")]


def test_a_pull_does_not_collide_with_the_puller():
    scene, events = shove("A..b", WOUND_IT, when="slams", push=SHOVE.replace("3", "-6"))

    assert (scene["b"].at, wounds(events)) == ((1, 0), [])


def test_the_push_stat_lengthens_a_push():
    scene, _ = shove("A.b......", '{ do = "boost", stat = "push", by = 2 }', when="always")

    assert scene["b"].at == (7, 0)


def push_the_prop(drawing, toml=KEG):
    scene = trick(drawing, SHOVE, more=AT_PROPS, toml=toml)
    prop = scene.battle.props[0].id
    scene.play(on(prop))
    return scene.battle.figures[prop], scene.battle.board


def test_a_pushable_prop_takes_its_terrain_with_it():
    keg, board = push_the_prop("A*..b")

    assert keg.at == (3, 0)
    assert board.terrain(keg.at).prop
    assert not board.terrain(keg.at.offset(-2, 0)).prop
    assert push_the_prop("A*..b", toml="")[0].at == (1, 0)


def test_a_prop_pushed_into_a_void_does_not_fill_it():
    keg, board = push_the_prop("A*_.b")

    assert keg.status is Status.NIXED
    assert board.terrain(keg.at).passage.name == "VOID"


def test_a_swap_changes_two_figures_places():
    scene = trick("A..b", '{ do = "swap" }')
    scene.play(on("b"))

    assert (scene["A"].at, scene["b"].at) == ((3, 0), (0, 0))


def aimed(drawing, effect, cell="within = 4", **parts):
    toml = ability("trick", "interact", effect, more=f"cell = {{ {cell} }}")
    return Scene(drawing, toml=toml, A=pioneer("revolver", abilities=["trick"]), **parts)


def at(scene, x):
    return Interact("A", "trick", "", at=scene["A"].at._replace(x=x))


def test_a_cell_must_be_in_range_in_sight_and_free_if_the_ability_says_so():
    scene = aimed("A.b.#....", '{ do = "leap" }', "within = 6, free = true")
    assert [x for x in range(9) if not scene.decision.refusal(at(scene, x))] == [1, 3]

    scene.play(at(scene, 3))
    assert scene["A"].at == (3, 0)


def test_a_push_goes_away_from_the_cell_that_is_aimed_at():
    around = 'do = "for_each", who = "target", side = "hostile", within = 1'
    scene = aimed("A..b.c...", f"{{ {around}, effects = [{SHOVE}] }}", c=hostile())
    scene.play(at(scene, 4))

    assert (scene["b"].at, scene["c"].at) == ((1, 0), (8, 0))
