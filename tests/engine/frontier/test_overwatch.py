import pytest

from engine.board.cells import Cell
from engine.frontier import events as ev
from engine.frontier.answers import Attack, EndActivation, LetGo, Move, Overwatch, Pass
from engine.frontier.decisions.turns import Interrupting
from tests.support.drills import (
    BLITZ,
    CLUB,
    GUN,
    RETREAT,
    begin,
    brute,
    drill,
    ends_at,
    reactions,
    targets,
)
from tests.support.scene import Scene, hostile, pioneer, rolls

SHOOT = Attack("A", "revolver", "b")
MISS = rolls("aim", 12, 12, 12)


def watcher(tokens=1, weapon="revolver", **more):
    return pioneer(weapon, overwatch=tokens, **more)


def is_asked(scene):
    return isinstance(scene.decision, Interrupting)


def pauses(scene):
    """Where the Hostile is at each chance to interrupt, if none is taken."""
    places = []
    while is_asked(scene):
        places.append(scene["b"].at.x)
        scene.play(Pass())
    return places


def test_each_overwatch_action_gives_a_token_which_outlasts_the_round():
    scene = Scene("A", A=watcher(5))

    scene.play(Overwatch("A"), Overwatch("A"), EndActivation("A"))

    assert (scene.battle.round, scene["A"].overwatch) == (2, 7)


def test_a_brawling_pioneer_cannot_go_on_overwatch():
    assert "Brawling" in Scene("Ab").refusal(Overwatch("A"))


def test_there_is_a_chance_before_each_action_and_after_each_step():
    scene = drill("b.......A", begin(BLITZ, CLUB), A=watcher())

    assert pauses(scene) == [0, 1, 2, 3, 4, 4]
    assert scene["A"].overwatch == 1


def test_there_is_no_chance_before_a_repeat_that_contact_has_cancelled():
    assert pauses(drill("b.A", begin('{ do = "blitz", times = 2 }'), A=watcher())) == [0, 1]


def test_an_unseen_hostile_gives_a_chance_as_it_activates_and_then_only_in_sight():
    scene = drill("b....... ####.### ####.### ####A###", begin(BLITZ), A=watcher())

    assert scene.decision.topic == "unseen"
    assert pauses(scene) == [0, 4]


def test_only_the_first_of_a_group_gives_a_chance_out_of_sight():
    scene = drill("cb#A", begin(CLUB), A=watcher(), c=hostile("brute"))

    assert scene.decision.hostile == "b"
    scene.play(Pass())
    assert not is_asked(scene)


def test_a_token_spent_out_of_sight_is_that_hostiles_one_interruption():
    scene = drill("b....... ####.### ####.### ####A###", begin(BLITZ), A=watcher(2))

    scene.play(Move("A", Cell(4, 2)))

    assert (scene["A"].overwatch, scene["b"].at, is_asked(scene)) == (1, (4, 1), False)


def test_the_hostile_resumes_with_what_is_left_of_its_move_and_does_not_react():
    scene = drill("b.......A", begin(BLITZ), A=watcher())

    events = scene.play(Pass(), Pass(), SHOOT, MISS)

    assert (scene["b"].at, scene["A"].overwatch) == ((4, 0), 0)
    assert (targets(events), reactions(events), scene["A"].moxie) == (["b"], [], 0)


def test_a_hostile_that_is_nixed_does_no_more():
    scene = drill("b.......A", begin(BLITZ, GUN), A=watcher())

    events = scene.play(Pass(), SHOOT, rolls("aim", 2, 2, 2), rolls("dodge", 12, 12, 12))

    assert (scene["b"].at, targets(events)) == ((1, 0), ["b"])


def test_a_hostile_that_is_stunned_does_no_more():
    taser = """
        [weapon.taser]
        name = "Taser"
        max_range = 12
        dice = 1
        triggers = [{ at_most = 11, effects = [{ do = "stun", who = "target" }] }]
    """
    scene = drill("b.......A", begin(BLITZ, GUN), toml=taser, A=watcher(weapon="taser"))

    assert ends_at(scene, Pass(), Attack("A", "taser", "b"), rolls("aim", 11)) == (1, 0)


def test_a_pioneer_interrupts_each_hostile_once_a_round():
    scene = drill("cb.......A", begin(BLITZ), A=watcher(3), c=hostile("brute"))

    scene.play(SHOOT, MISS)

    assert (scene.decision.hostile, scene["b"].at) == ("c", (5, 0))
    scene.play(LetGo(), Pass())
    assert (scene.battle.round, scene.battle.interrupted) == (2, frozenset())


def test_letting_a_hostile_go_keeps_the_token_and_asks_no_more():
    scene = drill("b.......A", begin(BLITZ), A=watcher())

    scene.play(LetGo())

    assert (is_asked(scene), scene["A"].overwatch) == (False, 1)


def test_letting_a_hostile_go_lasts_for_the_rest_of_the_round():
    scene = drill("b...............A", begin(BLITZ), A=watcher())

    scene.play(LetGo())
    assert scene.battle.interrupted == {("A", "b")}

    scene.play(Pass())
    assert (scene.battle.round, scene.battle.interrupted) == (2, frozenset())


def test_an_action_of_two_points_takes_two_tokens():
    toml = '[weapon.cannon]\nname = "Cannon"\nmax_range = 12\ndice = 1\nactions = 2'
    poor, rich = (drill("b...A", begin(BLITZ), toml=toml, A=watcher(n, "cannon")) for n in (1, 3))

    rich.play(Attack("A", "cannon", "b"), rolls("aim", 12))

    assert poor.refusal(Attack("A", "cannon", "b"))
    assert rich["A"].overwatch == 1


def test_a_brawling_pioneer_may_spend_a_token_already_held():
    scene = drill("bA", begin(CLUB), A=watcher())

    assert targets(scene.play(SHOOT, rolls("fight", 12, 12, 12), rolls("fight", 12))) == ["b", "A"]


def test_a_token_can_buy_a_move_and_the_resumed_attack_finds_another_target():
    scene = drill("B...b..A. #######..", begin(GUN), A=watcher())

    assert targets(scene.play(Move("A", Cell(7, 1)), rolls("aim", 12))) == ["B"]


def test_a_resumed_blitz_follows_its_target():
    scene = drill("....b...A" + " ........." * 6, begin(BLITZ), A=watcher())

    assert ends_at(scene, Pass(), Move("A", Cell(8, 4))).y > 0


def test_a_reaction_cannot_be_interrupted():
    scene = Scene("b.......A", toml=brute(provoked=begin(BLITZ)), b=hostile("brute"), A=watcher())

    assert ends_at(scene, EndActivation("A")) == (4, 0)


def test_being_stunned_loses_every_token():
    scene = drill("b.A", begin('{ do = "stun", who = "target" }'), A=watcher(2))

    assert ev.Stunned("A") in scene.play(Pass())
    assert scene["A"].overwatch == 0


@pytest.mark.parametrize(
    ("drawing", "move"),
    [
        ("b.......A ##B######", BLITZ),
        ("b.......A ##B######", '{ do = "approach" }'),
        (".....~.B .~b~..~. .~...A..", '{ do = "approach" }'),
        ("Ab...... ###B####", RETREAT),
        ("A.b..... ........ ........ .......B", RETREAT),
    ],
)
def test_holding_fire_does_not_change_where_a_hostile_goes(drawing, move):
    def scene(tokens):
        parts = {"A": watcher(tokens, wounds=1), "B": pioneer(stunned=move != RETREAT)}
        return drill(drawing, begin(move), more='priority = ["most_wounded"]', **parts)

    watched = scene(1)

    assert pauses(watched)
    assert watched["b"].at == ends_at(scene(0))


def test_a_watcher_loses_its_chance_if_an_earlier_one_knocks_the_hostile_out_of_sight():
    ram = """
        [weapon.ram]
        name = "Ram"
        max_range = 12
        dice = 1
        triggers = [{ at_most = 11, effects = [{ do = "push", who = "target", distance = 2 }] }]
    """
    scene = drill("A.b.. ##.## ##B##", begin(CLUB), toml=ram, A=watcher(1, "ram"), B=watcher())

    scene.play(Attack("A", "ram", "b"), rolls("aim", 11))

    assert (scene["b"].at, is_asked(scene)) == ((4, 0), False)
