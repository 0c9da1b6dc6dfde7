import pytest

from engine.frontier import events as ev
from engine.frontier.state import Status
from engine.frontier.tactician.forking import events_worth
from engine.frontier.tactician.prices import Prices
from tests.engine.frontier.tactician.tactics import after_turn, hint
from tests.support.drills import ability
from tests.support.scene import Scene, hostile, pioneer


def armed_with(drawing, effect, aim):
    toml = ability("trick", "interact", effect, more=aim)
    return Scene(drawing, toml=toml, A=pioneer(abilities=["trick"]), b=hostile(health=9))


@pytest.mark.parametrize(
    ("drawing", "distance", "within"),
    [
        ("....... ....... ....... A...b.. ...._.. .......", 1, 2),
        ("....... ....... ....... ...._.. A...b.. .......", -2, 3),
    ],
)
def test_it_walks_to_the_side_from_which_a_hostile_goes_into_the_void(drawing, distance, within):
    push = f'{{ do = "push", who = "target", distance = {distance} }}'
    scene = armed_with(drawing, push, f'target = {{ side = "hostile", within = {within} }}')

    assert after_turn(scene).figures["b"].status is Status.NIXED


def test_it_aims_at_the_cell_that_pays():
    push = '{ do = "push", who = "target", distance = 1 }'
    around = 'do = "for_each", who = "target", side = "hostile", within = 1'
    gust = f"{{ {around}, effects = [{push}] }}"

    scene = armed_with("A....b_", gust, "cell = { within = 6 }")
    scene.play(hint(scene))

    assert scene["b"].status is Status.NIXED


def test_a_fall_is_worth_all_the_health_that_its_victim_has_left():
    battle = Scene("A.b.c", b=hostile(health=9), c=hostile(health=2)).battle

    tough, frail = (events_worth(Prices(battle), [ev.Nixed(name, "fall", "A")]) for name in "bc")

    assert tough == frail + 7
