"""Grunts of a Summoner's own design."""

import pytest
from attrs import evolve

from engine.heroes import answers as say
from engine.heroes.definitions.crews import Form, Summoned
from tests.engine.heroes.staging import Loose, crew, faults, state

HOUNDS = Summoned(name="Hound", traits=("quick",), guns=("laser_pistol",), close_weapon="axe")
SUMMONER = {"role": "leader", "traits": ["summoner"], "summons": HOUNDS}


def called(ability, **summoner):
    battle = state("A.........b", A=SUMMONER | summoner)
    return Loose(battle).play(say.Use("A", ability)).game.state.friends(0)[1:]


def test_the_designed_grunts_are_the_ones_who_come():
    came = [(each.name, each.kit.role.name, {*each.kit.abilities}) for each in called("summoner")]

    assert came == [("Hound", "Grunts", {"quick", "axe"})] * 3
    assert {each.in_hand for each in called("summoner")} == {"laser_pistol"}
    assert {each.in_hand for each in called("summoner", summons=None)} == {"auto_pistol"}


def test_a_summoners_turret_is_still_a_turret():
    (turret,) = called("autonomous_turret", gear=["autonomous_turret"])

    assert (turret.name, turret.sheet.traits) == ("Turret", ())


@pytest.mark.parametrize("grown", [False, True])
@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"traits": ("quick", "deadeye")}, "it has 2 traits, and may have 1"),
        ({"traits": ("summoner",)}, "Summoner is only for Leaders"),
        ({"traits": ("slow",)}, "Slow is not for it"),
        ({"guns": ("sniper_rifle",)}, "carries a rifle"),
    ],
)
def test_they_are_built_as_new_grunts_are(changes, fault, grown):
    summoner = SUMMONER | {"summons": evolve(HOUNDS, **changes)}
    (found,) = faults(crew("above_average", summoner, grown=grown))

    assert found.startswith("Someone: for its summoned Grunts")
    assert fault in found


def test_a_design_needs_the_trait_in_one_form_or_the_other():
    shifter = SUMMONER | {"traits": ["shape_shifter"]}

    assert "no trait that summons" in faults(crew(None, shifter))[0]
    assert faults(crew(None, shifter | {"other_form": Form(traits=("summoner",))})) == []
