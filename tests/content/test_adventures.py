import pytest

from engine.frontier import maps
from engine.frontier.definitions import effects, world
from engine.frontier.recruiting import tagged
from engine.frontier.state import Phase, Side
from engine.kernel.walking import walk
from tests.support.invariants import new_game
from tests.support.scene import library

CONTENT = library().content
ADVENTURES = {name: each for name, each in CONTENT.adventure.items() if each.weight}
"""Those that can be drawn, which leaves out a campaign's finale."""

each_adventure = pytest.mark.parametrize("name", ADVENTURES)


def kinds(stage):
    return tuple(sorted(goal.tag for goal in stage.goals))


def reinforcements(name):
    """The abilities that bring Hostiles back, in each Stage."""
    adventure = ADVENTURES[name]
    for stage in adventure.stages:
        props = (CONTENT.terrain[placement.terrain].prop for placement in stage.placements)
        held = [*adventure.abilities, *stage.abilities]
        held += [ability for prop in props if prop for ability in CONTENT.prop[prop].abilities]
        yield {
            ability
            for ability in held
            if any(isinstance(v, effects.Reinforce) for _, v, _ in walk(CONTENT.ability[ability]))
        }


def test_there_are_twelve_of_two_stages_each():
    assert [len(adventure.stages) for adventure in ADVENTURES.values()] == [2] * 12


def test_no_two_ask_for_the_same_things():
    assert len({tuple(map(kinds, each.stages)) for each in ADVENTURES.values()}) == 12


def test_every_kind_of_goal_is_used():
    stages = [stage for adventure in ADVENTURES.values() for stage in adventure.stages]

    assert {kind for stage in stages for kind in kinds(stage)} == set(world.Goal.variants)


@each_adventure
def test_it_has_four_complications_of_its_own(name):
    complications = tagged(CONTENT.complication, name)

    assert ADVENTURES[name].complications == name
    assert len(complications) == 4
    assert all(each.text and each.abilities for each in complications.values())


@each_adventure
def test_it_pays_a_fair_wage(name):
    accolades = ADVENTURES[name].accolades

    assert 60 <= accolades.coin <= 110
    assert 6 <= accolades.rep <= 9


@each_adventure
def test_it_is_briefed_and_its_goals_fit_the_headline(name):
    assert ADVENTURES[name].text
    for stage in ADVENTURES[name].stages:
        assert stage.text
        assert sum(len(goal.text) for goal in stage.goals) <= 18


@each_adventure
def test_it_takes_any_hostiles_and_keeps_them_coming(name):
    assert not ADVENTURES[name].hostiles
    assert all(reinforcements(name))


def test_each_has_its_own_reinforcements_to_tune():
    own = [ability for name in ADVENTURES for ability in set().union(*reinforcements(name))]

    assert len(own) == len(set(own))


@each_adventure
def test_two_posses_and_all_their_company_find_room(name):
    game = new_game(1, adventure=name, players=2)
    game.begin()

    assert game.state.phase is Phase.DEPLOY
    assert all(f.on_board for f in game.state.figures.values() if f.side is Side.PIONEER)


@each_adventure
def test_no_setting_has_to_be_left_bare_for_it(name, monkeypatch):
    styles, draft = [], maps._draft

    def noting(battle, stage, style, stream):
        styles.append(style)
        return draft(battle, stage, style, stream)

    monkeypatch.setattr(maps, "_draft", noting)
    for setting in CONTENT.setting:
        battle = new_game(1, adventure=name, setting=setting).start
        for number in (1, 2):
            maps.stage_layout(battle, number)
            assert styles[-1] is battle.setting.map, (setting, number)
