"""Experience, levels and loot."""

import pytest

from engine.salvage import crews
from engine.salvage.campaign import answers as say
from engine.salvage.campaign.state import Lot
from engine.skirmish.campaign.decisions import Onward, Take
from tests.engine.salvage.campaign.staging import CAPTAIN, MATE, TROOPER, gear, staged

MARKET = (1, 1, 1, 1)


@pytest.mark.parametrize(
    ("more", "earned"),
    [
        ({}, 30),
        ({"down": [TROOPER]}, 60),
        ({"haul": {"deeds": {"unlock": 3}}}, 90),
        ({"haul": {"deeds": {"power": 2}}, "activations": 1}, 60),
        ({"haul": {"deeds": {"power": 10}}, "activations": 1}, 130),
        ({"haul": {"deeds": {"rival": 5}}}, 70),
        ({"haul": {"deeds": {"creature": 5}}}, 50),
        ({"haul": {"deeds": {"unlock": 5}, "experience": 200}}, 300),
    ],
)
def test_each_deed_earns_experience_up_to_its_cap(more, earned):
    scene = staged("experience", **more)
    scene.play()

    assert scene.side.experience == earned


def kinds(scene, place):
    answers = (each for each in scene.decision.answers() if isinstance(each, say.Improve))
    return {each.kind for each in answers if each.place == place}


@pytest.mark.parametrize("level", range(1, 11))
def test_what_a_level_gives_goes_by_its_last_digit(level):
    scene = staged("experience", mate={"levels": level - 1}, experience=70)
    table = {2: {"stat"}, 7: {"stat"}, 5: {"power"}, 10: {"stat", "power"}}

    assert kinds(scene, MATE) == table.get(level, {"activation"})


def test_three_hundred_is_three_levels_in_any_split_and_no_power_is_lowered_twice():
    scene = staged("experience", experience=280)
    scene.play(say.Improve(CAPTAIN, "activation", "fortune"), say.Improve(CAPTAIN, "stat", "will"))
    assert scene.refusal(say.Improve(CAPTAIN, "activation", "fortune"))

    side = scene.finish(say.Improve(MATE, "activation", "fortune"))
    assert (side.level(CAPTAIN), side.level(MATE), side.experience) == (17, 1, 10)
    assert (side.force.captain.lowered, side.force.captain.raised) == (("fortune",), ("will",))


def test_the_captain_stays_from_five_to_twenty_levels_ahead():
    assert not kinds(staged("experience", captain={"levels": 5}, experience=70), CAPTAIN)
    assert not kinds(staged("experience", mate={"levels": 10}, experience=70), MATE)


def test_stats_and_activation_numbers_have_limits_and_then_the_improvement_is_lost():
    raised = staged("experience", mate={"levels": 1, "raised": ("move",)}, experience=70)
    lowered = staged("experience", mate={"lowered": ("fortune", "command") * 12}, experience=70)

    assert raised.refusal(say.Improve(MATE, "stat", "move"))
    assert raised.refusal(say.Improve(MATE, "stat", "armour"))
    assert lowered.finish(say.Improve(MATE)).level(MATE) == 1


def test_a_mates_new_power_is_only_two_harder_for_not_being_core():
    scene = staged("experience", mate={"levels": 4}, experience=70)
    mate = scene.finish(say.Improve(MATE, "power", "heal")).force.first_mate

    assert crews.activations(scene.game.state.content, mate, captain=False)["heal"] == 12


def test_experience_can_be_kept():
    assert staged("experience", experience=90).finish(Onward()).experience == 120


@pytest.mark.parametrize(
    ("kind", "dice", "credits", "found"),
    [
        ("data", [1], 75, None),
        ("data", [2, 7], 70, None),
        ("data", [4, 7], 105, None),
        ("data", [6, 20], 400, None),
        ("data", [9], 0, Lot("information", 125)),
        ("data", [14, 1], 0, "advanced_weapon"),
        ("data", [16, 1], 0, "technology_1"),
        ("data", [17, 1], 0, "technology_2"),
        ("data", [19], 0, Lot("secret", 200)),
        ("physical", [6], 0, Lot("trade_goods", 400)),
        ("physical", [11, 1], 0, "advanced_weapon"),
        ("physical", [12, 1], 0, "technology_1"),
        ("physical", [17, 1], 0, "technology_2"),
        ("physical", [18, 1], 0, "artefact"),
    ],
)
def test_each_token_is_a_roll_on_its_own_table(kind, dice, credits, found):
    scene = staged("loot", haul={"loot": (kind,)}, credits=-50)
    side, shelf = scene.finish(*dice, *MARKET), scene.game.state.content.gear

    assert side.credits == credits - 50
    assert [shelf[e.gear].table if e.gear else e for e in side.stores] == [found] * bool(found)
    assert len({shelf[name].table for name in side.market}) == 4


def test_bounties_and_goods_from_the_game_are_counted():
    side = staged("loot", haul={"credits": 30, "goods": (50,)}).finish(*MARKET)

    assert (side.credits, side.stores) == (530, (Lot("trade_goods", 50),))


def test_a_secret_turns_the_central_token_into_any_gear_or_is_wasted():
    won = staged("loot", haul={"loot": ("data",), "central": True}, secret=True)
    lost = staged("loot", haul={"loot": ("data",)}, secret=True)

    assert won.finish(say.Keep(gear("mindspike")), *MARKET).stores == (gear("mindspike"),)
    assert lost.finish(1, *MARKET).credits == 575
    assert not won.side.secret
    assert not lost.side.secret


def test_on_the_warship_one_token_is_rolled_twice():
    scene = staged("loot", haul={"loot": ("data", "physical")}, scenario="derelict_warship")
    side = scene.finish(Take("data"), 1, 5, say.Keep(Lot("credits", 250)), 1, *MARKET)

    assert (side.credits, side.stores) == (750, (Lot("trade_goods", 75),))


def test_in_the_factory_one_token_can_be_a_weapon():
    scene = staged("loot", haul={"loot": ("data", "data")}, scenario="overgrown_factory")
    side = scene.finish(Take("data"), 1, 1, *MARKET)

    assert (side.credits, side.stores) == (575, (gear("long_pistol"),))
