"""For each power, a situation that it changes as its text says."""

import pytest

from engine.board.cells import Cell
from engine.heroes.queries import shots
from tests.engine.heroes.catalogue import probes as p
from tests.engine.heroes.catalogue.situations import (
    ARMORED,
    FIT,
    HURT,
    SHAKEN,
    A,
    B,
    assert_changes,
)
from tests.engine.heroes.staging import apart, content

POWERS = {
    "rally": (p.used("rally", A, {"recovery": [7]}, own=SHAKEN), None, FIT),
    "crush": (
        p.shot(p.both(p.needs, p.to_wound), drawing=apart(4, "="), other=ARMORED),
        (8, -1),
        (6, 0),
    ),
    "deflect": (p.fired(A, {"shoot": [2], "deflect": [5], "wound": [7]}, who="b"), FIT, (1, 0)),
    "heal": (
        p.both(*(p.used("heal", p.harm("C"), {}, "AC......b", "C", C=c) for c in (HURT, SHAKEN))),
        (None, None),
        (FIT, FIT),
    ),
    "leap": (
        p.used("leap", p.x_of("A"), {"leap_length": [7], "jump": [5]}, "A?????..........b"),
        None,
        7,
    ),
    "push": (
        p.used("push", p.both(B, p.gap), {"push": [5]}, apart(3) + "......", at=Cell(3, 0)),
        None,
        ((0, 1), 9),
    ),
    "shield": (
        p.used(
            "shield",
            lambda g: shots.shot(g.game.state, g["b"], "auto_rifle", g["A"]).check.target_number,
            drawing=apart(5),
        ),
        None,
        7,
    ),
    "telekinetic_grab": (
        p.used(
            "telekinetic_grab",
            B,
            {"telekinetic_grab": [8], "wound": [6]},
            apart(3),
            at=Cell(3, 0),
            point=Cell(3, 0),
        ),
        None,
        (1, 0),
    ),
}


@pytest.mark.parametrize("name", POWERS)
def test_a_power_changes_the_outcome_as_its_text_says(name):
    assert_changes({"powers": [name]}, *POWERS[name])


def test_every_power_is_tried():
    assert POWERS.keys() == content().power.keys()
