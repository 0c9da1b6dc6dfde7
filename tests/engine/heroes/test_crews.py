"""What makes a crew legal, and what a campaign can bring to a battle and learn from it."""

import pytest

from engine.heroes import crews
from engine.heroes.rulebook import RULEBOOK
from engine.kernel.decisions import RefusedError
from engine.kernel.rulebook import Options
from engine.skirmish.events import Removed
from engine.skirmish.recruiting import NEWLY_BUILT
from tests.engine.heroes.staging import content, crew, faults

LEADER, REGULAR, GRUNTS = {"role": "leader"}, {"role": "regular"}, {"role": "grunts"}
SPECIALIST = {"role": "specialist"}


def test_every_ready_crew_is_legal_and_only_a_horde_leaves_a_place_empty():
    for ready in content().crew.values():
        filled = ready.size - (ready.trait == "horde")
        assert (faults(ready, ready.size), RULEBOOK.cost(content(), ready)) == ([], filled)


@pytest.mark.parametrize(
    "member",
    [
        SPECIALIST | {"traits": ["strong", "deadeye", "quick", "hungover"]},
        LEADER | {"traits": ["veteran"], "guns": ["sniper_rifle"], "close_weapon": "sword"},
        REGULAR | {"guns": ["shotgun"]},
        REGULAR | {"guns": ["frag_grenade"], "close_weapon": "knife"},
        REGULAR | {"traits": ["two_guns"], "guns": ["auto_rifle", "shotgun"]},
        SPECIALIST | {"traits": ["strong"], "guns": ["heavy_laser", "auto_pistol"]},
    ],
)
def test_legal_builds(member):
    assert faults(crew(None, member)) == []


@pytest.mark.parametrize(
    ("members", "fault"),
    [
        ([], "A crew needs a member."),
        ([LEADER, LEADER], "Places for a Leader: it has 1, and has filled 2."),
        ([REGULAR] * 3 + [GRUNTS], "Places for a Regular: it has 2, and has filled 3."),
        ([GRUNTS, GRUNTS], "Places for a group of Grunts: it has 1, and has filled 2."),
        ([{"role": "hero"}], "in a battle of size 6"),
        ([{"role": "turret"}], "a Turret cannot be on a roster"),
        ([REGULAR | {"traits": ["quick", "deadeye"]}], "it has 2 traits, and may have 1"),
        ([LEADER | {"traits": ["quick", "quick"]}], "it has Quick already"),
        ([SPECIALIST | {"traits": ["veteran"]}], "Veteran is only for Leaders"),
        ([LEADER | {"traits": ["huge"]}], "Huge is only for Monsters"),
        ([LEADER | {"traits": ["psionics"]}], "only for a Hero or a Villain"),
        ([LEADER | {"traits": ["slow", "green"]}], "it may have one negative trait"),
        (
            [REGULAR | {"guns": ["sniper_rifle"]}],
            "its role carries a rifle; or a pistol or grenade, and a close weapon",
        ),
        ([REGULAR | {"guns": ["auto_rifle"], "close_weapon": "axe"}], "its role carries"),
        ([SPECIALIST | {"guns": ["machine_gun"]}], "the Machine Gun needs a Regular to load it"),
        ([REGULAR | {"gear": ["jetpack"]}], "only in a campaign"),
    ],
)
def test_each_fault_is_explained(members, fault):
    (found,) = faults(crew(None, *members))

    assert fault in found


def test_a_killer_among_killers_is_legal_uses_its_pick_and_adds_one_only():
    killer = REGULAR | {"traits": ["killer"]}
    setup = RULEBOOK.arrange(content(), Options(1, forces=(crew("killers", killer, REGULAR),)))
    figures = RULEBOOK.start(content(), setup).force(0)

    assert [each.kit.total("shot_wound") for each in figures] == [1, 1]
    assert faults(crew("killers", REGULAR | {"traits": ["killer", "quick"]})) == [
        "Someone: it has 2 traits, and may have 1."
    ]


def test_the_computer_wastes_no_pick_on_what_its_crew_has():
    for seed in range(4):
        for built in RULEBOOK.arrange(content(), Options(seed, forces=(NEWLY_BUILT,) * 2)).forces:
            given = set(crews.trait_of(content(), built).traits)
            assert not any(given & set(each.traits) for each in built.members)


def test_a_legend_needs_size_six():
    with pytest.raises(RefusedError, match="size 6"):
        RULEBOOK.arrange(content(), Options(1, forces=("deep_choir",)))


def campaigners():
    veteran = REGULAR | {
        "traits": ["quick", "deadeye", "slow", "green"],
        "gear": ["jetpack"],
        "wounds": 1,
    }
    grown = crew(
        "legendary", veteran, *[REGULAR] * 5, GRUNTS | {"hired": True}, renown=4, grown=True
    )
    setup = RULEBOOK.arrange(content(), Options(1, scenario="shootout", forces=(grown,)))
    return RULEBOOK.start(content(), setup)


def test_a_grown_crew_is_past_the_limits_and_brings_wounds_and_renown():
    battle = campaigners()

    assert (len(battle.force(0)), battle.figures["A1"].wounds, battle.renown_left(0)) == (9, 1, 7)


def test_the_battle_tells_how_each_place_on_the_roster_came_through():
    fates = [
        Removed("A2", "out_of_action"),
        Removed("A3", "routed"),
        Removed("A7", "drowned"),
        Removed("A8", "crushed"),
    ]
    battle = RULEBOOK.fold(campaigners(), fates)

    assert [battle.condition(0, n) for n in (0, 1, 2, 6)] == [
        "wounded",
        "out_of_action",
        "fit",
        "fit",
    ]
    assert RULEBOOK.apply(battle, Removed("A9", "out_of_action")).condition(0, 6) == "out_of_action"


def test_six_crews_are_ready():
    assert len(RULEBOOK.ready(content(), crews.STANDARD)) == 6
