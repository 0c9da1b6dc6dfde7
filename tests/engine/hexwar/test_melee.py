import pytest

from engine.hexwar.events import Hit
from engine.hexwar.orders import Melee, Watch
from engine.hexwar.rulebook import RULEBOOK
from tests.engine.hexwar.staging import scene
from tests.support.script import only, rolls

STRIKE = Melee("A", "b")


def number(drawing, **more):
    return RULEBOOK.odds(scene(drawing, **more).battle, STRIKE).checks[0].target_number


@pytest.mark.parametrize(("own", "theirs", "needed"), [(6, 5, 6), (3, 6, 2), (2, 8, 1)])
def test_a_blow_hits_on_five_moved_by_the_gap_in_skill(own, theirs, needed):
    stats = {"A": {"melee_skill": own}, "b": {"melee_skill": theirs}}

    hit = scene("Ab", **stats).play(STRIKE, rolls("melee", needed), rolls("save", 1))
    miss = scene("Ab", **stats).play(STRIKE, rolls("melee", needed + 1))

    assert (only(hit, Hit), only(miss, Hit)) == ([Hit("A", "b")], [])


def test_piling_on_is_added_before_the_number_is_brought_within_bounds():
    assert number(".CD AbE", b={"melee_skill": 8}) == 2
    assert number(".CD AbE", A={"melee_skill": 10}) == 10


def test_a_cliff_keeps_neighbours_out_of_melee_and_a_step_does_not():
    assert "No enemy" in scene("Ab", heights="02").refusal(STRIKE)
    assert scene("Ab", heights="02").refusal(Watch("A")) is None
    assert number("Ab", heights="01") == 5
