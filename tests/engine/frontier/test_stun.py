import pytest

from engine.board.cells import Cell
from engine.frontier import events as ev
from engine.frontier.answers import Attack, Dare, EndActivation, Focus, Move, Overwatch
from engine.frontier.queries import space
from engine.frontier.state import Phase
from tests.support.combat import gap, line, numbers, raid, strike
from tests.support.scene import Scene, hostile, only, pioneer, rolls

FLOORED = hostile(stunned=True)
STUNNER = (
    "max_range = 12, dice = 2, "
    'triggers = [{ at_most = 1, each = true, effects = [{ do = "stun", who = "target" }] }]'
)


def daring(**more):
    return Scene("A...B", battle={"phase": Phase.AUDACIOUS, "turn": None}, **more)


def test_a_stunned_pioneer_can_only_focus():
    scene = Scene("A...b", A=pioneer("revolver", stunned=True))

    assert [a for a in scene.decision.answers() if not isinstance(a, EndActivation)][1:] == [
        Focus("A")
    ]
    assert "must Focus" in scene.refusal(Move("A", Cell(1, 0)))


def test_focus_costs_one_action_point_and_the_activation_goes_on():
    scene = Scene("A...", A=pioneer(stunned=True))

    scene.play(Focus("A"), Move("A", Cell(2, 0)))

    assert (scene["A"].stunned, scene.battle.activation.actions) == (False, 1)


def test_only_the_stunned_can_focus():
    assert Scene("A").refusal(Focus("A")) == "Not Stunned."


def test_a_second_stun_does_nothing_more():
    events = raid("A...r", STUNNER).play(rolls("aim", 1, 1), rolls("dodge", 1, 1))

    assert only(events, ev.Stunned) == [ev.Stunned("A")]


@pytest.mark.parametrize("abilities", [[], ["courageous"]])
def test_a_stun_takes_all_moxie_even_from_the_courageous(abilities):
    scene = daring(A=pioneer(moxie=3, abilities=abilities))

    scene.play(Dare("A"), rolls("audacious", 7))

    assert scene["A"].moxie == 0


def test_the_stunned_cannot_dodge_but_keep_their_armor_and_shield():
    scene = Scene("A......b", A=pioneer("carbine"), b=hostile(stunned=True, armor=1, shield=1))

    scene.play(Attack("A", "carbine", "b"), rolls("aim", 2, 3, 4, 12))

    assert scene["b"].wounds == 1


def test_the_stunned_obscure_nothing():
    assert line(Scene("A..c..b", c=FLOORED)).grade == "clear"


@pytest.mark.parametrize("drawing", ["A.B..b", "A...bB"])
def test_the_stunned_take_no_stray_shots(drawing):
    scene = Scene(drawing, A=pioneer("revolver"), B=pioneer(stunned=True))

    assert strike(scene, "revolver").bystanders == ()


@pytest.mark.parametrize(("distance", "allowed"), [(12, True), (13, False)])
def test_the_stunned_cannot_be_picked_out_past_twelve(distance, allowed):
    scene = Scene(f"A{gap(distance)}b", A=pioneer("rifle"), b=FLOORED)

    assert (scene.refusal(Attack("A", "rifle", "b")) is None) == allowed


def test_a_pioneer_walks_away_from_a_stunned_hostile():
    scene = Scene("bA...", b=FLOORED)

    scene.play(Move("A", Cell(4, 0)))

    assert scene["A"].at == Cell(4, 0)


def test_a_hostile_beside_a_stunned_pioneer_is_still_brawling():
    scene = Scene("Ab", A=pioneer(stunned=True))

    assert space.is_brawling(scene.battle, scene["b"])


@pytest.mark.parametrize("drawing", ["Ab..B", "A.b..B"])
def test_a_stunned_hostile_does_not_react(drawing):
    assert only(Scene(drawing).play(EndActivation("A")), ev.Reacted)
    assert not only(Scene(drawing, b=FLOORED).play(EndActivation("A")), ev.Reacted)


def test_a_passed_dare_is_one_action_at_once_with_no_free_move():
    scene = daring(A=pioneer(grit=8))

    events = scene.play(Dare("A"), rolls("audacious", 8), Move("A", Cell(1, 0)))

    assert numbers(events, "audacious") == [8]
    assert (scene["A"].at, scene.battle.activation) == (Cell(1, 0), None)


@pytest.mark.parametrize(("face", "wounds"), [(7, 0), (11, 0), (12, 1)])
def test_a_failed_dare_stuns_and_a_twelve_also_wounds(face, wounds):
    scene = daring()

    scene.play(Dare("A"), rolls("audacious", face))

    assert (scene["A"].stunned, scene["A"].wounds) == (True, wounds)


def test_a_pioneer_dares_once_a_round():
    scene = daring()

    scene.play(Dare("A"), rolls("audacious", 2), Overwatch("A"))

    assert scene.refusal(Dare("A"))
    assert scene.refusal(Dare("B")) is None


def test_the_stunned_cannot_dare():
    assert daring(A=pioneer(stunned=True)).refusal(Dare("A"))


def test_what_is_done_on_a_dare_earns_no_moxie():
    scene = Scene(
        "A..b...B",
        battle={"phase": Phase.AUDACIOUS, "turn": None},
        A=pioneer("revolver"),
        b=FLOORED,
    )

    scene.play(
        Dare("A"), rolls("audacious", 2), Attack("A", "revolver", "b"), rolls("aim", 2, 2, 2)
    )

    assert (scene["b"].on_board, scene["A"].moxie) == (False, 0)


def test_the_preview_of_an_attack_on_the_stunned_has_no_dodge():
    assert (
        strike(Scene("A..b", A=pioneer("revolver"), b=FLOORED), "revolver").guard.dodge(5) is None
    )
