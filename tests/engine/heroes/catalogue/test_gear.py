"""For each piece of gear, a situation that it changes as its text says."""

import pytest

from engine.board.cells import Cell
from engine.heroes import answers as say
from engine.heroes.state import Phase
from tests.engine.heroes.catalogue import probes as p
from tests.engine.heroes.catalogue.situations import (
    BY_HAND,
    DOWN,
    FIGHTS,
    FIT,
    JAMS,
    PACE,
    SHAKEN,
    SHOT_AT,
    TEAM_GUN,
    WOUNDED_BY_SHOT,
    A,
    B,
    assert_changes,
)
from tests.engine.heroes.staging import Loose, content, crew, state


def spare_cards(kit):
    """How many cards a crew with Advanced Comms is dealt, against this figure."""
    forces = (crew(), crew("advanced_comms"))
    game = Loose(
        state(
            "A.........bc",
            battle={"phase": Phase.DEAL, "play": None},
            setup={"forces": forces},
            A=kit,
        )
    )
    return [len(each.cards) for each in game.events if each.tag == "dealt"][1]


def turret(kit):
    battle = state("A." + p.ROW[26:], battle={"hands": ((), ())}, A=kit)
    game = Loose(battle, shoot=[5], wound=[7])
    return B(game.play(say.Use("A", "autonomous_turret"))) if kit else None


GEAR = {
    "autonomous_turret": (turret, None, (1, 0)),
    "combat_drugs": (p.used("combat_drugs", A, target="A", own=SHAKEN), None, FIT),
    "comms_jammer": (spare_cards, 3, 2),
    "drone": (p.can_lob_blind, False, True),
    "exoskeleton": (p.both(PACE, TEAM_GUN), (5, None), (6, 5)),
    "extra_ammo": (JAMS, 1, 0),
    "heavy_armor": (
        p.both(SHOT_AT, WOUNDED_BY_SHOT, PACE, TEAM_GUN),
        (5, 0, 5, None),
        (6, -2, 4, 5),
    ),
    "holo_suit": (
        p.both(
            SHOT_AT,
            p.fired(
                lambda g: len(g["b"].lost), {"shoot": [6], "wound": [7], "mishap": [1]}, who="b"
            ),
        ),
        (5, 0),
        (6, 1),
    ),
    "jetpack": (
        p.played(
            lambda g: g["A"].has("flies"), [say.Move("A", Cell(3, 0))], "A.#.....b", {"mishap": [1]}
        ),
        None,
        False,
    ),
    "medi_pack": (
        p.used("medi_pack", lambda g: (g["C"].wounds, g["C"].prone), {}, "AC......b", "C", C=DOWN),
        None,
        (0, False),
    ),
    "micro_launcher": (
        p.legal(say.Launch("A", "grenade_launcher", Cell(9, 0)), p.ROW),
        False,
        True,
    ),
    "phase_suit": (
        p.played(A, [say.Move("A", Cell(3, 0))], "A.#.....b", {"mishap": [2], "wound": [7]}),
        None,
        (1, 0),
    ),
    "psionic_helmet": (p.mustered(lambda g: g["A"].sheet.powers), (), ("rally",)),
    "servo_gauntlet": (p.both(FIGHTS, BY_HAND), (0, 0), (1, 1)),
    "spotter_eye": (p.figure(lambda _, who: who.has("spots")), False, True),
    "teleporter_belt": (
        p.both(
            *(
                p.used(
                    "teleporter_belt",
                    p.x_of("A"),
                    {"direction": [3], "deviation": [3]},
                    at=Cell(x, 0),
                )
                for x in (24, 25)
            )
        ),
        (None, None),
        (27, 31),
    ),
}


@pytest.mark.parametrize("name", GEAR)
def test_gear_changes_the_outcome_as_its_text_says(name):
    assert_changes({"gear": [name]}, *GEAR[name])


def test_all_gear_is_tried():
    assert GEAR.keys() == content().gear.keys()


def test_the_table_of_gear_has_fifteen_rows():
    assert len(content().gear_table["random_gear"].rows) == 15
