"""For each close weapon, a situation that it changes as its text says."""

import pytest

from tests.engine.heroes.catalogue import probes as p
from tests.engine.heroes.catalogue.situations import (
    BY_HAND,
    FIGHTS,
    FIT,
    OUT,
    REACH,
    SLAYS,
    TIE,
    A,
    B,
    assert_changes,
)
from tests.engine.heroes.staging import apart, content

_CLOSE = {
    "knife": (
        p.both(TIE, p.fought(B, {"fight": [5, 5]}, other={"close_weapon": "axe"})),
        (FIT, FIT),
        ((1, 0), FIT),
    ),
    "sword": (FIGHTS, 0, 1),
    "spear": (REACH, 1, 2),
    "axe": (BY_HAND, 0, 1),
    "club": (p.fought(B, {"fight": [6, 5], "wound": [6]}), (1, 0), (0, 2)),
    "whip": (
        p.both(
            p.fought(A, {"fight": [2, 9], "wound": [9]}, apart(6)),
            p.fought(p.marked("b", "helpless"), SLAYS, apart(6)),
        ),
        (OUT, False),
        (FIT, True),
    ),
}
DEADLY = p.fought(B, {"fight": [10, 9], "wound": [2]})
CLOSE_WEAPONS = _CLOSE | {
    f"powered_{name}": (p.both(probe, DEADLY), (without, (0, 1)), (with_it, OUT))
    for name, (probe, without, with_it) in _CLOSE.items()
}


@pytest.mark.parametrize("name", CLOSE_WEAPONS)
def test_a_close_weapon_changes_the_outcome_as_its_text_says(name):
    assert_changes({"close_weapon": name}, *CLOSE_WEAPONS[name])


def test_every_close_weapon_is_tried():
    assert CLOSE_WEAPONS.keys() == content().close_weapon.keys()
