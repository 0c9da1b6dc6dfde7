"""For each gun, a situation that it changes as its text says."""

import pytest

from engine.board.cells import Cell
from engine.heroes.queries import shots
from tests.engine.heroes.catalogue import probes as p
from tests.engine.heroes.catalogue.situations import (
    FIT,
    JAMS,
    OUT,
    SHOOTS,
    SHOT_WOUNDS,
    SOULLESS,
    B,
)
from tests.engine.heroes.staging import apart, content

AGAINST_ARMOUR = p.shot(p.to_wound, own={"traits": ["strong"]}, other={"gear": ["heavy_armor"]})
BLASTS = p.shot(p.both(p.needs, p.to_wound), own={"traits": ["strong"]})
FIELD = " ".join(["." * 20] * 3 + ["A......b............"] + ["." * 20] * 3)


def thrown(read, dice=None, **more):
    return p.launched(read, Cell(7, 3), {"throw": [4]} | (dice or {}), FIELD, **more)


def shelled(face):
    return p.launched(
        p.both(p.covered, p.ammo),
        Cell(9, 3),
        {"shoot": [face], "misfire": [6], "wound": [2]},
        FIELD,
    )


def spent_by(face):
    return p.fired(p.ammo, {"shoot": [face], "ammo": [5], "wound": [2]})


GUNS = {
    "auto_pistol": (p.both(p.profile, p.burst), ((6, 12, 1), None)),
    "auto_rifle": (p.both(p.profile, p.burst), ((12, 24, 1), (2, 1))),
    "submachine_gun": (p.both(p.profile, p.burst), ((6, 12, 1), (2, 1))),
    "machine_gun": (p.both(p.profile, p.burst, SHOOTS), ((18, 36, 2), (2, 0), None)),
    "blaster_pistol": (p.both(p.profile, BLASTS), ((6, 12, 1), (6, 1))),
    "blaster_rifle": (p.both(p.profile, BLASTS), ((12, 24, 1), (6, 1))),
    "heavy_blaster": (p.both(p.profile, BLASTS, SHOOTS), ((18, 36, 1), (6, 1), None)),
    "grenade_launcher": (shelled(5), (9, 0)),
    "laser_pistol": (p.both(p.profile, AGAINST_ARMOUR), ((8, 16, 2), -1)),
    "laser_rifle": (p.both(p.profile, AGAINST_ARMOUR), ((16, 32, 2), -1)),
    "heavy_laser": (p.both(p.profile, AGAINST_ARMOUR, p.burst), ((24, 47, 2), 0, (2, 1))),
    "mazer": (
        p.both(p.profile, AGAINST_ARMOUR, p.shot(p.needs, drawing=apart(4, "="))),
        ((8, 16, 2), -1, 5),
    ),
    "rocket_launcher": (
        p.both(shelled(5), p.launched(p.ammo, Cell(9, 3), {"shoot": [1], "misfire": [6]}, FIELD)),
        ((21, 0), "spent"),
    ),
    "shotgun": (
        p.both(p.profile, p.fired(p.harm("c"), {"shoot": [2, 6], "wound": [9]}, "A...bc")),
        ((6, 12, 1), OUT),
    ),
    "sniper_rifle": (p.profile, (16, 32, 1)),
    "stunner": (
        p.both(
            AGAINST_ARMOUR,
            p.shot(p.to_wound, other=SOULLESS),
            p.shot(p.to_wound, other={"traits": ["large", "armored"]}),
        ),
        (-1, 1, -2),
    ),
    "flamer": (
        p.launched(
            p.both(B, p.harm("c"), p.ammo),
            Cell(8, 0),
            {"shoot": [6, 9], "wound": [5, 5]},
            "A...b...c",
        ),
        ((1, 0), (0, 1), 1),
    ),
    "thrown_spear": (p.both(spent_by(5), p.shot(p.needs, drawing=apart(4))), (1, 8)),
    "bow": (p.both(p.profile, spent_by(1)), ((9, 18, 1), "spent")),
    "crossbow": (
        p.both(spent_by(5), SHOT_WOUNDS, p.shot(p.to_wound, drawing=apart(10))),
        (1, 1, 0),
    ),
    "frag_grenade": (thrown(p.both(p.covered, B), {"wound": [5]}), (9, (1, 0))),
    "goo_grenade": (
        p.both(*(thrown(p.marked("b", "stuck"), {"break_free": [f]}) for f in (7, 8))),
        (True, False),
    ),
    "shock_grenade": (
        p.both(
            thrown(B, {"wound": [10]}),
            thrown(B, {"wound": [4]}, other={"traits": ["soulless", "armored"]}),
        ),
        ((1, 1), (1, 0)),
    ),
    "smoke_grenade": (
        thrown(lambda g: shots.why_no_shot(g.game.state, g["b"], "auto_rifle", g["A"])),
        "No line of sight.",
    ),
    "stun_grenade": (p.both(thrown(B), thrown(B, other=SOULLESS)), ((0, 2), FIT)),
    "throwing_knives": (
        p.fired(
            lambda g: shots.ready(g["A"]), {"shoot": [2]}, own={"rounds": {"throwing_knives": 1}}
        ),
        [],
    ),
    "energy_bolt": (p.profile, (6, 12, 1)),
    "aura": (SHOOTS, None),
    "fiery_breath": (p.launched(p.ammo, Cell(3, 0), {"shoot": [2]}, apart(3)), 0),
    "crushing_will": (p.both(JAMS, AGAINST_ARMOUR), (0, 0)),
}


@pytest.mark.parametrize("name", GUNS)
def test_a_gun_does_as_its_text_says(name):
    probe, expected = GUNS[name]

    assert probe({"guns": [name]}) == expected


def test_every_gun_is_tried():
    assert GUNS.keys() == content().gun.keys()
