import tomllib

import pytest
from attrs import evolve, fields

from content.convert import Codec
from engine.frontier.definitions import winnable
from engine.frontier.definitions.content import Content
from engine.frontier.trials import too_few_to_nix
from tests.support import disk
from tests.support.checking import findings

ZONE = "zone = { x = 11, y = 30, width = 14, height = 6 }"
NOOK = "zone = { x = 11, y = 20, width = 2, height = 1 }"
NEST = f'placements = [{{ terrain = "nest", {NOOK} }}]'
HEN = f'company = [{{ familiar = "hen", {NOOK} }}]'
MULE = HEN.replace("hen", "mule")
LOOK = (
    'name = "Nest", passage = "solid", height = 1, glyph = "()", ascii = "()", colour = "#ffffff"'
)
THINGS = f"""
terrain.nest = {{ {LOOK}, prop = "egg" }}
terrain.coop = {{ {LOOK}, prop = "coop" }}
prop.egg = {{ name = "Egg", portable = true, abilities = ["lift"] }}
prop.coop = {{ name = "Coop", leaves = "nest" }}
familiar.hen = {{ name = "Hen", ward = true }}
familiar.mule = {{ name = "Mule" }}
familiar.layer = {{ name = "Layer", abilities = ["lay", "hatch"] }}
ability.lift = {{ name = "Lift", when = "used", effects = [{{ do = "pick_up" }}] }}
ability.lay = {{ name = "Lay", when = "round_end", effects = [{{ do = "lay", terrain = "nest" }}] }}
ability.hatch = {{ name = "H", when = "nixed", effects = [{{ do = "recruit", familiar = "hen" }}] }}
ability.more = {{ name = "M", when = "round_end", effects = [{{ do = "reinforce", count = 1 }}] }}
adventure.run.name = "Run"
"""
LAYER = HEN.replace("hen", "layer")


def stage(goals, more=""):
    listed = ", ".join(f'{{ text = "Do it", goal = {each} }}' for each in goals.split(";"))
    return f"""
[[adventure.run.stages]]
name = "Stage"
camp = {{ x = 11, y = 30, width = 14, height = 4 }}
lairs = [{{ x = 4, y = 10, width = 28, height = 5 }}]
goals = [{listed}]
{more}
"""


def deliver(count, zone=ZONE):
    return f'"deliver", prop = "egg", count = {count}, {zone}'


def escort(familiar, count=1):
    return f'"escort", familiar = "{familiar}", count = {count}, {ZONE}'


WAIT = '"survive", round = 2'
GATHER = '"gather", familiar = "hen", within = 2, count = '


def faults(stages):
    own, base = Codec().read(tomllib.loads(THINGS + stages), Content), disk.built_in().content
    kinds = (each.name for each in fields(Content))
    content = evolve(base, **{k: {**getattr(base, k), **getattr(own, k)} for k in kinds})
    run = content.adventure["run"]
    means = winnable.Means(content, run, run.stages)
    return [
        each.message for each in (*winnable.problems((), means, content), *too_few_to_nix(content))
    ]


@pytest.mark.parametrize(
    ("stages", "fault"),
    [
        (stage(deliver(2), NEST), 'places only 1 "egg"'),
        (stage(deliver(2), NEST.replace("nest", "coop")), 'places only 1 "egg"'),
        (stage(WAIT, NEST) + stage(deliver(1)), 'places only 0 "egg"'),
        (stage(deliver(3, NOOK), LAYER), "room for 2"),
        (stage('"activate", prop = "egg", count = 1', NEST), 'can activate "egg"'),
        (
            stage('"destroy", prop = "egg", count = 1;"protect", prop = "egg", count = 1', NEST),
            "1 must be destroyed",
        ),
        (stage(escort("hen", 2), HEN), 'has only 1 "hen"'),
        (stage(WAIT, HEN) + stage(escort("hen")), 'has only 0 "hen"'),
        (stage(GATHER + "1"), 'has no "hen"'),
        (stage(GATHER + "8", HEN), "only 7 Pioneers"),
        (stage(f'"exit", count = 8, {ZONE}'), "only 7 Pioneers"),
        (stage(f'"exit", count = 3, {ZONE}') + stage(f'"hold", count = 5, {ZONE}'), "only 4"),
        (stage(f'"exit", count = 4, {ZONE};"hold", count = 4, {ZONE}'), "4 must exit"),
        (stage(f'"hold", count = 3, {NOOK}'), "3 must stand here"),
        (stage('"nix", count = 30'), "Hostiles a player at most"),
        (stage('"nix", count = 1', "groups = 0"), "has 0 Hostiles"),
        (stage('"survive", round = 7'), "ends after 6 rounds"),
        (stage('"hunt"'), "no quarry"),
    ],
    ids=lambda value: value if "\n" not in value else "",
)
def test_a_goal_that_cannot_be_met_is_refused(stages, fault):
    (found,) = faults(stages)
    assert fault in found


@pytest.mark.parametrize(
    "stages",
    [
        stage(deliver(1), NEST),
        stage(deliver(1), NEST.replace("nest", "coop")),
        stage(deliver(5), LAYER),
        stage(WAIT, NEST) + stage(deliver(1), "keep = [{ x = 0, y = 0, width = 36, height = 36 }]"),
        stage(WAIT, MULE) + stage(escort("mule", 2), MULE),
        stage(escort("hen", 3), LAYER),
        stage(f'"exit", count = 7, {ZONE}'),
        stage('"nix", count = 30', 'abilities = ["more"]'),
    ],
    ids=lambda _: "",
)
def test_what_effects_make_and_earlier_stages_leave_is_counted(stages):
    assert faults(stages) == []


def test_the_check_points_at_the_count(tmp_path):
    (found,) = findings(tmp_path, THINGS + stage(deliver(2), NEST))
    assert found.endswith('adventure.run.stages[1].goals[1].count: the Stage places only 1 "egg"')


def test_somebody_must_stay_for_the_next_stage(tmp_path):
    (found,) = findings(tmp_path, THINGS + stage(f'"exit", count = 7, {ZONE}') + stage(WAIT))
    assert "nobody is left for the next Stage" in found


def test_a_misspelling_is_not_reported_again_as_a_shortage(tmp_path):
    (found,) = findings(
        tmp_path, THINGS.replace('"pick_up"', '"pikc_up"') + stage(deliver(1), NEST)
    )
    assert found.endswith('Did you mean "pick_up"?')
