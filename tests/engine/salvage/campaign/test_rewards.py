"""Experience, levels and loot."""

import pytest

from engine.kernel.events import Roll
from engine.salvage import crews
from engine.salvage.campaign import answers as say
from engine.salvage.campaign.state import Lot
from engine.skirmish.campaign.decisions import Onward, Take
from tests.engine.salvage.campaign.staging import CAPTAIN, MATE, TROOPER, gear, staged
from tests.support.skirmishes import library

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


# Each face in turn. A number is credits, and where a second die multiplies them it is a 7.
DATA = [
    *(75, 7 * 10, 150, 7 * 15, 250, 7 * 20),
    *(Lot("information", worth) for worth in (75, 100, 125, 150, 200)),
    *["advanced_weapon"] * 3,
    *["technology_1"] * 2,
    *["technology_2"] * 2,
    *[Lot("secret", 200)] * 2,
]
PHYSICAL = [
    *(Lot("trade_goods", worth) for worth in (75, 150, 200, 250, 300, 400)),
    *["advanced_weapon"] * 5,
    *["technology_1"] * 3,
    *["technology_2"] * 3,
    *["artefact"] * 3,
]


@pytest.mark.parametrize(("kind", "table"), [("data", DATA), ("physical", PHYSICAL)])
def test_each_token_is_a_roll_on_its_own_table(kind, table):
    def opened(face):
        scene = staged("loot", haul={"loot": (kind,)}, credits=-50)
        again = isinstance(table[face - 1], str) or (kind == "data" and face in (2, 4, 6))
        side, shelf = scene.finish(face, *[7] * again, *MARKET), scene.game.state.content.gear
        assert len({shelf[name].table for name in side.market}) == 4
        return next((shelf[e.gear].table if e.gear else e for e in side.stores), side.credits + 50)

    assert [opened(face) for face in range(1, 21)] == table


# What each of the book's twenty rows costs, and sells for. Fragmentation Armour is two entries.
PRICES = {
    "advanced_weapon": """
        200/80 250/100 400/200 400/200 300/120 400/160 500/250 500/250 250/120 300/150
        300/120 500/250 300/120 400/200 400/160 600/300 400/160 400/160 500/200 1000/400""",
    "technology_1": """
        160/100 160/100 160/100 300/120 800/300 300/120 400/160 400/160 100/50 150/75
        500/200 500/200 500/250 400/100 400/100 300/100 500/250 300/150 200/100 400/150""",
    "technology_2": """
        300/150 200/100 200/150 300/200 400/150 300/120 300/120 300/120 400/200 500/200
        1000/250 400/200 500/250 300/150 350/150 500/250 200/150 300/100 300/125 300/125""",
    "artefact": """
        1000/300 600/200 600/200 800/250 1000/400 800/250 600/200 500/200 600/300 800/300
        600/300 800/300 600/250 750/200 600/200 650/250 800/350 1000/300 600/350 800/200""",
}


@pytest.mark.parametrize("table", PRICES)
def test_each_row_of_gear_is_as_likely_as_the_next_and_has_the_books_prices(table):
    shelf = (each for each in library("salvage").content.gear.values() if each.table == table)
    halves = [f"{each.cost}/{each.sell}" for each in shelf for _ in range(each.weight)]

    assert halves[::2] == halves[1::2] == PRICES[table].split()


ARMOURS = ("light_fragmentation_armour", "heavy_fragmentation_armour")


def test_every_table_of_gear_is_a_d20_and_the_finder_says_which_armour_it_is():
    scene = staged("loot", haul={"loot": ("data",)})
    side = scene.finish(15, 17, say.Keep(gear(ARMOURS[1])), 20, 17, 20, 20)

    assert {each.sides for each in scene.game.history.events if isinstance(each, Roll)} == {20}
    assert side.stores == (gear(ARMOURS[1]),)
    assert side.market[1:3] == ARMOURS


def test_one_suit_of_fragmentation_armour_is_for_sale_in_either_kind():
    scene = staged("port", market=("long_pistol", *ARMOURS))
    scene.play(say.Buy(ARMOURS[0]))

    assert scene.side.market == ("long_pistol",)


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
