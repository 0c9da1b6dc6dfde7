"""The small fights keep to their shape, and a bot can finish each."""

from collections import Counter

import pytest
from attrs import evolve

from engine.frontier import answers as an
from engine.frontier.decisions.turns import Acting
from engine.frontier.definitions import world
from engine.frontier.forecast.sampling import passing
from engine.frontier.queries import attacks, space
from engine.frontier.recruiting import tagged
from engine.frontier.tactician.bot import Tactician
from engine.kernel.dice import Stream, key_from_seed
from engine.kernel.playout import play_out
from tests.support.drills import adventure
from tests.support.invariants import check_battle, new_game
from tests.support.scene import Scene, hostile, library, pioneer

CONTENT = library().content
FIGHTS = tagged(CONTENT.adventure, "sundown_fight")
ROSTER = tagged(CONTENT.hostile, "sundown_hostile")
LANDS = ("borderlands", "wildlands", "grimlands")
LAW = {"cards_on_the_table", "hard_knocks", "wide_open", "in_the_way", "trodden_on", "shove"}
THINGS_TO_USE = {
    "barrel_cactus",
    "cracked_bell",
    "lamp_oil",
    "leaky_tower",
    "loose_keg",
    "runaway_cart",
}
CONTACT = 10
"""One Move, and then a short shot."""

each_fight = pytest.mark.parametrize("name", FIGHTS)


def test_each_land_has_six_fights_and_four_hostiles():
    lands = [tag for fight in FIGHTS.values() for tag in fight.tags if tag in LANDS]

    assert Counter(lands) == dict.fromkeys(LANDS, 6)
    assert Counter(sheet.category for sheet in ROSTER.values()) == dict.fromkeys(LANDS, 4)


def test_none_is_drawn_for_another_kind_of_game():
    assert not any(each.weight for each in (*FIGHTS.values(), *ROSTER.values()))


def test_every_hostile_is_met_and_has_a_letter_of_its_own():
    assert {group for fight in FIGHTS.values() for group in fight.hostiles} == set(ROSTER)
    assert len({sheet.letter for sheet in ROSTER.values()}) == len(ROSTER)


def test_no_two_fights_have_the_same_goals_or_map():
    stages = [fight.stages[0] for fight in FIGHTS.values()]

    assert len({(stage.goals, stage.quarry) for stage in stages}) == len(FIGHTS)
    assert len({stage.drawing.rows for stage in stages}) == len(FIGHTS)


@each_fight
def test_it_is_one_short_stage_under_the_law(name):
    fight = FIGHTS[name]
    (stage,) = fight.stages

    assert set(fight.abilities) >= LAW
    assert fight.setting
    assert stage.text
    assert 3 <= stage.rounds <= 5
    assert (stage.orders_first, stage.deploys) == (True, False)
    assert set(stage.ends_when) == {"goals_met", "cleared"}
    assert [bool(bonus.coin) for bonus in stage.bonus] == [True]
    assert sum(len(goal.text) for goal in stage.goals) <= 18


@each_fight
def test_winning_early_never_cuts_off_a_larger_count_of_the_same_prop(name):
    stage = FIGHTS[name].stages[0]
    extra = stage.bonus[0].goal
    at_once = isinstance(extra, world.Activate | world.Deliver | world.Destroy)
    alike = [goal for goal in stage.goals if at_once and evolve(extra, text=goal.text) != goal]

    assert not any(goal.tag == extra.tag and goal.prop == extra.prop for goal in alike)


@each_fight
def test_its_map_is_small_and_varies_and_has_two_things_to_use(name):
    drawing = FIGHTS[name].stages[0].drawing
    terrains = {drawing.legend.get(symbol) for row in drawing.rows for symbol in row}

    assert len(drawing.rows[0]) <= 24
    assert len(drawing.rows) <= 14
    assert drawing.mirror or drawing.alternatives
    assert len(terrains & THINGS_TO_USE) >= 2


@each_fight
@pytest.mark.parametrize("players", [1, 2])
def test_it_opens_in_contact_with_its_own_hostiles_and_more_marked(name, players):
    game = new_game(players, adventure=name, players=players)
    game.begin()
    battle = game.state
    posse = [pioneer for pioneer in battle.pioneers if not pioneer.is_familiar]

    check_battle(battle)
    assert len(posse) == 4
    assert battle.setup.groups == FIGHTS[name].hostiles
    assert 4 <= len(battle.hostiles) <= 8
    assert min(space.gap(one, foe) for one in posse for foe in battle.hostiles) <= CONTACT
    assert battle.arrivals


@pytest.mark.soak
@each_fight
@pytest.mark.parametrize("players", [1, 2])
def test_the_tactician_finishes_it_and_can_win(name, players):
    def wins(seed):
        game = new_game(seed, adventure=name, players=players)
        bot = Tactician(Stream(key_from_seed(seed), "bot"))
        for _ in play_out(game, lambda seat: bot):
            check_battle(game.state)
        return game.state.outcome.won

    assert any(wins(seed) for seed in range(12))


def test_no_more_are_called_while_nine_hostiles_are_on_the_board():
    game = new_game(1, adventure="company_housing")
    game.begin()
    crowds = []
    while game.decision:
        if not game.decision.refusal(an.Pass()) and isinstance(game.decision, Acting):
            crowds.append((len(game.state.hostiles) >= 9, bool(game.state.arrivals)))
        game.answer(0, passing(game.decision))

    assert (False, True) in crowds
    assert (True, False) in crowds
    assert (True, True) not in crowds


def test_a_hostile_that_has_lost_its_order_is_attacked_with_one_more_die():
    law = adventure(more=f"abilities = {sorted(LAW)}")
    scene = Scene("B.Ab#", toml=law, B=pioneer("revolver"), b=hostile(health=9))

    def dice():
        return attacks.dice(scene.battle, scene["B"], scene["B"].weapons["revolver"], scene["b"])

    before = dice()
    scene.play(an.Interact("A", "shove", "b"))

    assert dice() == before + 1
