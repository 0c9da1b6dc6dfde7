"""When the tactician dares in its own turn."""

import pytest

from engine.frontier import answers as an
from tests.engine.frontier.tactician.tactics import hint
from tests.support.drills import ability, adventure, stage
from tests.support.scene import Scene, pioneer

TOML = (
    adventure(stage(more="orders_first = true"))
    + ability("encore", "dare_passed", '{ do = "take_action" }')
    + ability(
        "clang",
        "dare_failed",
        '{ do = "for_each", side = "enemy", effects = [{ do = "wound", who = "target" }] }',
    )
)


def answer(**how):
    return hint(Scene("A....b.c", toml=TOML, A=pioneer("revolver", **{"health": 3} | how)))


@pytest.mark.parametrize(
    "how", [{"grit": 11}, {"abilities": ("encore",)}, {"abilities": ("clang",)}]
)
def test_it_dares_on_luck_if_the_odds_or_its_abilities_pay(how):
    assert answer(**how) == an.Dare("A")


@pytest.mark.parametrize(
    "how", [{}, {"moxie": 1}, {"grit": 10, "overwatch": 2}, {"grit": 10, "health": 1}]
)
def test_it_does_not_dare_if_it_has_more_to_lose(how):
    assert not isinstance(answer(**how), an.Dare)


def test_it_spends_its_last_moxie_on_a_dare_that_sets_something_off():
    assert answer(moxie=1, abilities=("encore",)) == an.Dare("A", moxie=1)
