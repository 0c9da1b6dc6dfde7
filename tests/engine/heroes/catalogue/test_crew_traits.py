"""For each crew trait, a situation that it changes as its text says."""

import pytest

from engine.heroes.rulebook import RULEBOOK
from engine.kernel.derived import fast_evolve
from engine.kernel.rulebook import Options
from tests.engine.heroes.catalogue.test_traits import TRAITS
from tests.engine.heroes.staging import Loose, content, crew, faults, state


def roster(leader=0, specialist=0, regular=0, grunts=0, traits=()):
    counts = {"leader": leader, "specialist": specialist, "regular": regular, "grunts": grunts}
    return [{"role": role, "traits": list(traits)} for role, n in counts.items() for _ in range(n)]


def is_legal(*members):
    return lambda trait: not faults(crew(trait, *members))


def begun(read, **dice):
    def probe(trait):
        forces = (crew(trait, *roster(1, 1)), crew(None, *roster(1)))
        setup = RULEBOOK.arrange(
            content(), Options(1, scenario="shootout", forces=forces, players=2)
        )
        battle = fast_evolve(RULEBOOK.start(content(), setup), deployed=(0, 1))
        return read(Loose(battle, roll_off=[2, 1], **dice))

    return probe


CREW_TRAITS = {
    "above_average": (is_legal(*roster(regular=3, traits=["quick", "deadeye"])), False, True),
    "advanced_comms": (
        begun(lambda g: [len(e.cards) for e in g.events if e.tag == "dealt"]),
        [2, 1],
        [3, 1],
    ),
    "distress_beacon": (begun(lambda g: len(g.game.state.force(0)), relief=[5]), 2, 4),
    "heroes_all": (is_legal(*roster(specialist=4)), False, True),
    "horde": (is_legal(*roster(leader=1, grunts=4)), False, True),
    "legendary": (begun(lambda g: g.game.state.renown_left(0)), 0, 3),
    "special_ops": (is_legal(*roster(specialist=1, regular=6)), False, True),
    "tactical": (is_legal(*roster(1, 2, 2)), False, True),
    "workshop": (begun(lambda g: g["A1"].sheet.gear, gear=[1, 2]), (), ("combat_drugs",)),
}
FOR_ALL = {
    **{name: name for name in ["amphibious", "armored", "bloodthirsty", "camouflage", "deadeye"]},
    **{name: name for name in ["eagle_eyed", "fearless", "ferocious", "loyal", "quick", "ranger"]},
    **{"cool_headed": "coolheaded", "fliers": "flier", "infiltrators": "infiltrator"},
    **{"killers": "killer", "shapeshifters": "shape_shifter", "stable": "mounted"},
    **{"soulless": "soulless", "stealthy": "stealthy"},
}


@pytest.mark.parametrize("name", CREW_TRAITS)
def test_a_crew_trait_changes_the_crew_as_its_text_says(name):
    probe, without, with_it = CREW_TRAITS[name]

    assert (probe(None), probe(name)) == (without, with_it)


@pytest.mark.parametrize(("name", "trait"), FOR_ALL.items())
def test_a_crew_trait_gives_every_figure_its_trait_once(name, trait):
    forces = (crew(name, *roster(1, 0, 1, 1)), crew())
    figures = RULEBOOK.start(content(), state("A.b", setup={"forces": forces}).setup).force(0)
    probe, _, with_it = TRAITS[trait]

    assert [each.sheet.traits for each in figures] == [(trait,)] * 5
    assert probe({"traits": [trait, trait]}) == with_it


def test_all_twenty_eight_crew_traits_are_tried():
    assert (CREW_TRAITS | FOR_ALL).keys() == content().crew_trait.keys()
    assert len(content().crew_trait) == 28
