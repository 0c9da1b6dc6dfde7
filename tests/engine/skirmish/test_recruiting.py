"""The forces that the computer picks, and builds."""

from itertools import combinations

import pytest
from attrs import evolve

from engine import rulebooks
from engine.kernel.campaign import CampaignOptions
from engine.kernel.decisions import RefusedError
from engine.kernel.dice import Stream
from engine.kernel.rulebook import Options
from engine.skirmish.recruiting import NEWLY_BUILT, mirrors
from tests.support.quick_campaigns import SKIRMISH_CAMPAIGNS, most_sides
from tests.support.skirmishes import SKIRMISHES, content_with

SIZES = [(rules, size) for rules in SKIRMISHES for size in rulebooks.load(rules).sizes]

LONERS = """
[faction.loners]
name = "Loners"

[unit.loner]
name = "Loner"
faction = "loners"
role = "Scout"
tokens = 4
speed = 4
melee_skill = 4
armour = 4
health = 2
weapon_power = 3
"""


def built(rules, content, size, seed, others=()):
    rulebook = rulebooks.load(rules)
    return rulebook.recruiter(rulebook, content, size, others, Stream(b"key", str(seed))).build()


def arranged(rules, seed=1, **options):
    return rulebooks.load(rules).arrange(content_with(rules), Options(seed, **options)).forces


def all_differ(forces):
    return not any(mirrors(one, [other]) for one, other in combinations(forces, 2))


@pytest.mark.parametrize(("rules", "size"), SIZES)
def test_a_built_force_is_legal_spends_nearly_everything_and_varies_by_seed(rules, size):
    rulebook, content = rulebooks.load(rules), content_with(rules)

    forces = [built(rules, content, size, seed) for seed in range(5)]

    for force in forces:
        assert not list(rulebook.faults(content, force, size))
        assert 0.9 * size <= rulebook.cost(content, force) <= size
    assert len({evolve(force, name="Any") for force in forces}) >= 4
    assert forces[0] == built(rules, content, size, 0)


def test_a_pack_s_faction_is_built_for_though_it_has_no_ready_force():
    content = content_with("hexwar", LONERS)
    content = evolve(content, unit={"loner": content.unit["loner"]}, battle_group={})

    force = built("hexwar", content, 12, seed=1)

    assert (force.name, force.units) == ("Company 1", ("loner",) * 3)
    with pytest.raises(RefusedError, match="No new battle_group of size 12 can be built"):
        built("hexwar", content, 12, seed=1, others=[force])


@pytest.mark.parametrize("asked", [None, NEWLY_BUILT])
def test_a_ready_force_under_another_name_and_in_another_order_is_not_mirrored(asked):
    ready = content_with("hexwar").battle_group["scree"]
    mine = evolve(ready, name="Mine", units=ready.units[::-1])

    for seed in range(12):
        _, theirs = arranged("hexwar", seed, size=12, forces=(mine, asked))
        assert sorted(theirs.units) != sorted(mine.units)


def test_sides_differ_even_when_there_are_more_of_them_than_ready_forces():
    forces = arranged("heroes", sides=5, size=6)

    assert len(forces) == 5
    assert all_differ(forces)


def test_a_mirror_that_is_asked_for_is_given():
    mine, theirs = arranged("hexwar", size=12, forces=("scree", "scree"))

    assert mine == theirs


@pytest.mark.parametrize("rules", SKIRMISH_CAMPAIGNS)
def test_a_campaign_s_rivals_can_be_built_and_any_battle_bot_can_run_it(rules):
    rulebook = rulebooks.load(rules)
    forces = (None, NEWLY_BUILT, NEWLY_BUILT)[: most_sides(rules)]
    options = CampaignOptions(1, forces=forces, against="novice")

    setup = rulebook.campaign().arrange(content_with(rules), options)

    assert all_differ(setup.forces)
    assert setup.computer == "novice"
    assert rulebook.campaign().bots().keys() == rulebook.bots().keys()
