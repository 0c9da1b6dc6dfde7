from engine.frontier.answers import Attack
from engine.kernel.events import Roll
from tests.support.scene import Scene, hostile, only, pioneer, rolls


def test_a_dodge_is_no_easier_than_the_highest_die_that_hit():
    scene = Scene("A....b", A=pioneer("revolver"), b=hostile(agility=8))

    events = scene.play(Attack("A", "revolver", "b"), rolls("aim", 1, 4, 11), rolls("dodge", 2, 6))

    assert only(events, Roll)[-1].target_number == 4
    assert scene["b"].wounds == 1
