import pytest
from attrs import evolve

from engine.weirdos import warbands
from engine.weirdos.definitions.warbands import Warband, Weirdo
from engine.weirdos.rulebook import RULEBOOK
from tests.support.skirmishes import content_with, library

CONTENT = library("weirdos").content
RECRUIT = Weirdo(name="Recruit", close_weapon="unarmed")
SAMPLES = {
    **{"Trooper": 10, "Veteran": 14, "Supersoldier": 20, "Adjudicator": 25},
    **{"Fallen Adjudicator": 25},
    **{"Rookie": 10, "Ranger": 19, "Heavy": 17, "Sniper": 16, "Psychic Trooper": 19},
    **{"Chrome Blade": 14, "Chrome Boss": 23, "Steroid Boy": 14, "Steroid King": 25},
    **{"Agent": 12, "Grey": 15, "Ophidian": 17, "Brute": 18, "Astral": 17},
    **{"Zombie": 10, "Vampire": 25},
}


def test_the_book_s_sample_figures_cost_what_their_parts_add_up_to():
    costs = {
        weirdo.name: warbands.cost_of(CONTENT, band, weirdo)
        for band in CONTENT.warband.values()
        for weirdo in band.weirdos
    }

    assert SAMPLES.items() <= costs.items()


@pytest.mark.parametrize("size", [75, 125])
def test_seven_warbands_are_ready_at_each_size_and_spend_nearly_all_of_it(size):
    costs = [RULEBOOK.cost(CONTENT, band) for band in RULEBOOK.ready(CONTENT, size).values()]

    assert len(costs) == 7
    assert min(costs) >= size - 2


BIG = {"speed": 3, "defence": "2d10", "prowess": "2d10", "will": "2d8"}


@pytest.mark.parametrize(
    ("leader", "troops", "fault"),
    [
        ({}, {"count": 3}, None),
        ({}, {"count": 2}, "4 to 36 figures, not 3"),
        ({}, {"count": 12}, "costs 78 points, and the limit is 75"),
        ({"count": 2}, {"count": 3}, "there can be just one"),
        (BIG, {"count": 3}, None),
        (BIG | {"powers": ("mind_stab", "mind_control")}, {"count": 3}, "costs 26 points"),
        ({}, BIG | {"count": 3}, "Just one figure may cost over 20, and 3 do"),
        ({"firepower": "2d8"}, {"count": 3}, "has Firepower, no gun"),
        ({"ranged_weapon": "flamer"}, {"count": 3}, "needs Firepower"),
        ({"equipment": ("medkit", "grenade")}, {"count": 3}, None),
        ({}, {"count": 3, "equipment": ("medkit", "grenade")}, "room for 1"),
        ({"powers": ("fear", "fear")}, {"count": 3}, "same thing twice"),
    ],
)
def test_an_illegal_warband_is_told_why(leader, troops, fault):
    band = Warband(name="Any", weirdos=(evolve(RECRUIT, **leader), evolve(RECRUIT, **troops)))

    found = list(RULEBOOK.faults(CONTENT, band, 75))

    assert [fault in each for each in found] == [True] if fault else not found


def power(use):
    return f'[power.odd]\nname = "Odd"\ncost = 1\nuses = [{{ {use} }}]'


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        (power('aim = "enemy", effects = [{ do = "teleport" }]'), 'needs the aim "free_cell"'),
        (
            power('aim = "friend", roll = "opposed", effects = [{ do = "ready" }]'),
            "an opposed roll",
        ),
        (
            power('aim = "free_cell", when = "initiative", effects = [{ do = "teleport" }]'),
            "cannot be aimed at a cell",
        ),
        ('[power.medkit]\nname = "Twin"\ncost = 1', "taken by equipment.medkit"),
        (
            '[setting.flat]\nname = "Flat"\nbackground = "#000000"\nmap.legend = { "." = "deck" }',
            "needs a solid terrain",
        ),
    ],
)
def test_content_that_could_not_be_played_is_a_problem(toml, message):
    (problem,) = RULEBOOK.problems(content_with("weirdos", toml))

    assert message in problem.message
