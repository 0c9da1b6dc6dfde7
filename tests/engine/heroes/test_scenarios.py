"""Placing figures, and each scenario's own rules."""

from fractions import Fraction

import pytest

from engine.board.cells import Cell, cells, distance, first
from engine.heroes import cards
from engine.heroes.answers import Assist, Attend, Choose, Hold, Move, Point, Shoot, Work
from engine.heroes.orders import Placing
from engine.heroes.queries import moves, shots
from engine.heroes.rulebook import RULEBOOK
from engine.heroes.state import Play
from engine.kernel.decisions import RefusedError
from engine.skirmish.decisions import Decline, Done, Place
from engine.skirmish.state import Token
from tests.engine.heroes.staging import crew, scene
from tests.support.script import rolls
from tests.support.skirmishes import new_game, steps_of

LAST_CARD = {"hands": ((), ())}
JOKER = {"play": Play(0, cards.JOKER, "5S")}


def staged(scenario, places, battle=None, sides=2, rooms=(), optional=(), **given):
    """On bare ground. A figure's cell is given as `A=(x, y)` in `places`."""
    grid = [["."] * 36 for _ in range(36)]
    for mark, (x, y) in [*places.items(), *(("_", each) for each in rooms)]:
        grid[y][x] = mark
    setup = {
        "scenario": scenario,
        "forces": (crew(),) * sides,
        "people": sides,
        "optional": optional,
    }
    return scene(" ".join(map("".join, grid)), battle=battle, setup=setup, **given)


def holding(sort, **carriers):
    tokens = {name: Token(name, sort, carrier=who) for name, who in carriers.items()}
    return {"tokens": tokens, "unsearched": ()}


def deal(count=2):
    return [rolls("deal", 9)] * count


def earned(game):
    return [game.battle.renown_earned(seat) for seat in game.battle.seats]


def test_the_sides_take_turns_to_place_a_figure_within_six_of_their_edge():
    game = new_game("heroes", scenario="shootout", players=2, forces=("long_acre", "tin_parish"))
    game.begin()
    seats = []
    while isinstance(asked := game.decision, Placing):
        seats.append(asked.seat)
        assert {abs(cell.y - 35 * (1 - asked.seat)) for cell in cells(asked.zone)} == set(range(6))
        game.answer(asked.seat, Place(asked.figure, first(asked.zone & ~asked.battle.occupied)))

    assert seats == list(game.state.order) * 5


def test_being_done_places_the_rest():
    game = new_game("heroes", scenario="shootout", players=2, forces=("tin_parish",) * 2)
    game.begin()

    for _ in range(2):
        game.answer(game.decision.seat, Done())

    assert (len(game.state.present), game.state.round) == (10, 1)


def test_eight_sides_fight_to_an_end_on_the_largest_board():
    game = new_game("heroes", scenario="shootout", sides=8, against="random")

    for _ in steps_of(game):
        pass

    assert (game.state.board.width, game.state.board.height, game.state.round) == (48, 48, 12)


def test_the_last_crew_on_the_board_earns_five():
    game = scene("A..b")

    game.play(Shoot("A", "auto_rifle", "b"), rolls("shoot", 9), rolls("wound", 9))

    assert (game.battle.outcome.winners, earned(game)) == ((0,), [5, 0])


def wiped_out_by(seat, scenario, battle=None, sides=2, **more):
    """The last of a rival side is shot."""
    places = {"A": (5, 20), "b": (9, 20)}
    seats = {"A": {"seat": seat}, "b": {"seat": int(not seat)}}
    turn = {"play": Play(seat, "5S", "5S"), "hands": (("3S",),) * sides}
    game = staged(scenario, places, turn | (battle or {}), sides, **seats, **more)
    game.play(Shoot("A", "auto_rifle", "b"), rolls("shoot", 9), rolls("wound", 9))
    return game


ONE_ROBOT_LEFT = holding("robot", second="A")


@pytest.mark.parametrize(
    ("scenario", "seat", "battle", "expected"),
    [
        ("robot_hunt", 0, holding("robot", first="A", second="b"), [5, 0]),
        ("robot_hunt", 1, holding("robot", first="A", second="b"), [0, 5]),
        ("robot_hunt", 0, ONE_ROBOT_LEFT | {"deliveries": (0,)}, [4, 0]),
        ("robot_hunt", 0, ONE_ROBOT_LEFT | {"deliveries": (1,)}, [1, 0]),
        ("robot_hunt", 1, ONE_ROBOT_LEFT | {"deliveries": (1,)}, [0, 5]),
        ("robot_hunt", 1, ONE_ROBOT_LEFT | {"deliveries": (0,)}, [0, 0]),
        ("robot_hunt", 1, {"deliveries": (0,)}, [0, 0]),
        ("fuel_deal", 0, holding("fuel", fuel="A"), [0, 0, 0, 0]),
        ("fuel_deal", 2, holding("fuel", fuel="b"), [0, 0, 5, 0]),
        ("force_field", 1, holding("bomb", bomb="b"), [0, 5]),
        ("boarders", 1, {}, [0, 5]),
    ],
)
def test_the_last_side_earns_only_what_its_job_can_still_pay(scenario, seat, battle, expected):
    game = wiped_out_by(seat, scenario, battle, len(expected))

    assert (earned(game), game.battle.outcome.reason) == (expected, "last_standing")


def test_runners_who_get_one_robot_away_win_though_they_are_wiped_out():
    game = staged(
        "robot_hunt",
        {"A": (16, 4), "b": (20, 1)},
        {"hands": ((), ("3S",))} | holding("robot", first="A", second="b"),
    )

    game.play(Move("A", Cell(16, 1)), Hold("A"))
    game.play(Shoot("b", "auto_rifle", "A"), rolls("shoot", 9), rolls("wound", 9))

    assert (earned(game), game.battle.outcome.winners) == ([1, 0], (0,))


@pytest.mark.parametrize(
    ("scenario", "battle", "optional"),
    [
        ("force_field", holding("bomb", bomb="A"), ()),
        ("boarders", {}, ()),
        ("robot_hunt", ONE_ROBOT_LEFT, ("clock",)),
    ],
)
def test_the_last_side_must_still_beat_a_clock(scenario, battle, optional):
    game = wiped_out_by(0, scenario, battle, optional=optional)

    assert (earned(game), game.battle.outcome) == ([0, 0], None)


def test_defenders_who_are_wiped_out_win_if_time_runs_out():
    game = wiped_out_by(0, "boarders", LAST_CARD | {"round": 6})

    game.play(Hold("A"), rolls("clock", 6))

    assert (earned(game), game.battle.outcome.winners) == ([0, 5], (1,))


def test_with_no_clock_turn_twelve_is_the_last_and_level_sides_draw():
    game = scene("A..b", battle=LAST_CARD | {"round": 12})

    game.play(Hold("A"))

    assert (game.battle.outcome.winners, game.battle.outcome.reason) == ((), "time")


def test_a_search_is_likelier_for_each_miss_and_the_last_robot_is_the_one():
    game = staged("robot_hunt", {"A": (13, 15), "b": (0, 0)})
    game.play(Work("A", "search", Cell(13, 14)), rolls("search", 9))
    assert (len(game.battle.unsearched), game.battle.searches) == (3, 1)

    game = staged("robot_hunt", {"A": (13, 15), "b": (0, 0)}, {"searches": 1})
    game.play(
        Work("A", "search", Cell(13, 14)), rolls("search", 9), Work("A", "take", Cell(13, 14))
    )
    assert [each.carrier for each in game.battle.tokens.values()] == ["A"]

    game = staged("robot_hunt", {"A": (13, 15), "b": (0, 0)}, {"unsearched": ("prop_1", "prop_2")})
    game.play(Work("A", "search", Cell(13, 14)), rolls("search", 2))
    assert not game.battle.unsearched


def test_one_robot_at_the_ship_earns_one_and_both_earn_five():
    places = {"A": (16, 4), "b": (0, 30)}
    one = staged("robot_hunt", places, holding("robot", first="A", second="b"))
    both = staged("robot_hunt", places, holding("robot", first="A") | {"deliveries": (0,)})

    for game in (one, both):
        game.play(Move("A", Cell(16, 1)))

    assert (earned(one), one.battle.outcome) == ([1, 0], None)
    assert (earned(both), both.battle.outcome.winners) == ([4, 0], (0,))


def test_whoever_goes_out_lets_go_of_its_prop():
    game = staged(
        "robot_hunt", {"A": (5, 5), "b": (9, 5), "c": (30, 30)}, holding("robot", first="b")
    )

    game.play(Shoot("A", "auto_rifle", "b"), rolls("shoot", 9), rolls("wound", 9))

    assert [each.at for each in game.battle.lying()] == [Cell(9, 5)]


def test_a_joker_sets_loose_robots_wandering_after_the_activation():
    game = staged("robot_hunt", {"A": (5, 5), "b": (30, 30)}, JOKER)

    game.play(Hold("A"), *[rolls("direction", 3), rolls("wander", 4)] * 4)

    assert [each.at.x for each in game.battle.lying()] == [17, 26, 17, 26]


def test_sides_that_share_a_part_are_allies_and_win_together():
    game = staged("robot_hunt", {"A": (5, 5), "C": (5, 9), "b": (9, 5)}, sides=4, C={"seat": 2})
    assert game.refusal(Shoot("A", "auto_rifle", "C")) == "That is a friend."

    game.play(Shoot("A", "auto_rifle", "b"), rolls("shoot", 9), rolls("wound", 9))

    assert game.battle.outcome.winners == (0, 2)


def test_the_sledge_moves_six_a_turn_and_is_sold_with_two_actions():
    places = {"A": (5, 5), "b": (30, 30)}
    game = staged("fuel_deal", places, holding("fuel", fuel="A"), 4)
    game.play(Move("A", Cell(10, 5)))
    assert game.refusal(Move("A", Cell(12, 5)))
    assert not game.refusal(Move("A", Cell(11, 5)))

    game = staged("fuel_deal", places | {"b": (5, 3)}, holding("fuel", fuel="A"), 4)
    game.play(Assist("A", "trade", "b"), Move("b", Cell(5, 0)))
    assert (earned(game), game.battle.outcome.winners) == ([5, 5, 0, 0], (0, 1))


def test_a_joker_brings_a_storm_that_halves_ranges_and_cuts_sight():
    game = staged("fuel_deal", {"A": (5, 5), "b": (18, 5)}, JOKER, 4)

    game.play(Hold("A"))

    assert shots.ranges(game.battle, game["b"], game["b"].kit.guns["auto_rifle"]) == (6, 12)
    assert shots.sight.limit(game.battle, game["b"]) == 12


def test_once_shooting_starts_a_local_fires_on_the_first_into_each_room():
    places, rooms = {"A": (5, 5), "b": (5, 15)}, [(7, 5), (8, 5)]
    quiet, loud = (staged("fuel_deal", places, sides=4, rooms=rooms) for _ in range(2))

    quiet.play(Move("A", Cell(7, 5)))
    loud.play(Shoot("A", "auto_rifle", "b"), rolls("shoot", 2))
    loud.play(Move("A", Cell(7, 5)), rolls("local_shot", 6), rolls("wound", 5))

    assert (quiet.battle.cleared, loud.battle.cleared, loud["A"].wounds) == ((), (Cell(7, 5),), 1)


@pytest.mark.parametrize("storm", [False, True])
def test_the_garrison_strafes_as_a_turn_ends_unless_there_is_a_storm(storm):
    places = {"A": (10, 5), "b": (30, 30), "c": (1, 20)}
    game = staged("fuel_deal", places, {"hands": ((),) * 4, "storm": storm}, 4, c={"seat": 2})
    strafe = [
        Point("c", Cell(5, 5)),
        rolls("direction", 3),
        rolls("deviation", 4),
        rolls("wound", 6),
    ]

    game.play(Hold("A"), *strafe * (not storm), *deal(3))

    assert game["A"].wounds == (not storm)


def mustering(scenario, *members):
    game = new_game("heroes", scenario=scenario, forces=(crew(None, *members), "long_acre"))
    game.begin()
    return game


def offered(game):
    return game.decision.subject, [each.option for each in game.decision.listed]


LEADER, REGULAR = {"role": "leader"}, {"role": "regular"}
GUNNER = {"role": "specialist", "guns": ["machine_gun"]}


def test_a_player_picks_a_loader_from_the_regulars_and_an_escort_from_the_rest():
    game = mustering("robot_hunt", LEADER, GUNNER, REGULAR, REGULAR)

    assert offered(game) == ("loader", ["A4", "A3"])
    game.answer(0, Choose("A3"))
    assert offered(game) == ("escort", ["A4", "A1"])
    game.answer(0, Choose("A1"))

    assert (game.state.figures["A3"].serves, game.state.figures["A3"].group) == ("A2", "A2")
    assert [each.sort for each in game.state.carried_by("A1")] == ["robot"]
    assert (len(game.state.tokens), len(game.state.unsearched)) == (5, 4)


def test_allies_start_with_one_prop_between_them():
    game = new_game("heroes", scenario="force_field", sides=4, forces=("long_acre",) * 4)
    game.begin()
    while not isinstance(game.decision, Placing):
        game.answer(game.decision.seat, game.decision.listed[0])

    assert [each.carrier[0] for each in game.state.tokens.values()] == ["A"]


@pytest.mark.parametrize("scenario", ["shootout", "boarders"])
def test_the_clock_is_refused_where_it_would_change_nothing(scenario):
    with pytest.raises(RefusedError, match='"clock" is only for Robot Hunt'):
        new_game("heroes", scenario=scenario, optional=("clock",))


def test_with_the_clock_the_seed_picks_a_scenario_that_has_a_use_for_it():
    games = (new_game("heroes", seed, optional=("clock",)) for seed in range(3))

    assert {each.start.setup.scenario for each in games} == {"robot_hunt"}


def test_a_player_picks_two_to_carry_the_bomb_and_one_alone_goes_at_half_rate():
    game = mustering("force_field", LEADER, REGULAR, REGULAR, {"role": "grunts"})
    game.answer(0, Choose("A2"))
    assert offered(game) == ("helper", ["A3", "A1"])
    game.answer(0, Choose("A1"))
    battle = game.state
    (bomb,) = battle.tokens.values()
    assert (bomb.carrier, battle.figures["A1"].serves) == ("A2", "A2")
    assert all(each.has("loyal") for each in battle.force(1))

    alone = staged("force_field", {"A": (5, 20), "b": (0, 0)}, holding("bomb", bomb="A"))
    assert moves.pace(alone.battle, alone["A"]) == 2


@pytest.mark.parametrize(("card", "explodes"), [("TS", False), ("JC", True)])
def test_an_armed_bomb_goes_off_at_the_next_court_card(card, explodes):
    early = holding("bomb", bomb="A") | {"hands": ((), (card,)), "call": "K"}
    game = staged("force_field", {"A": (11, 5), "b": (0, 20)}, early)

    game.play(Attend("A", "arm"), Hold("A"))

    assert (earned(game), bool(game.battle.outcome)) == ([5 * explodes, 0], explodes)


def test_anyones_joker_brings_the_raiders_allies_at_an_edge_with_a_card_of_their_own():
    theirs = LAST_CARD | {"play": Play(1, cards.JOKER, "5S")}
    game = staged("force_field", {"A": (11, 20), "b": (0, 0)}, theirs)

    game.play(Hold("b"), Point("A", Cell(35, 9)), *deal(3))

    assert [distance(each.at, Cell(35, 9)) for each in game.battle.friends(0)[1:]] == [0, 1, 1]
    assert len(game.battle.hands[0]) == 2


@pytest.mark.parametrize(("face", "last"), [(6, 6), (2, 6), (9, 9)])
def test_the_clock_ends_the_game_or_names_its_last_turn(face, last):
    game = staged("force_field", {"A": (11, 20), "b": (0, 0)}, LAST_CARD | {"round": 6})

    game.play(Hold("A"), rolls("clock", face), *deal(2 * (last > 6)))

    assert (game.battle.last_turn, earned(game)) == (last, [0, 5 * (last == 6)])


def test_aboard_ship_moves_are_straight_and_a_pad_passes_on_what_is_left():
    game = staged("boarders", {"A": (4, 27), "b": (0, 0)})
    assert game.refusal(Move("A", Cell(6, 26)))

    game.play(Move("A", Cell(4, 24)))

    assert game["A"].at == Cell(19, 11)
    assert game.refusal(Point("A", Cell(19, 8)))
    game.play(Point("A", Cell(19, 9)), Move("A", Cell(19, 11)), Decline())
    assert game["A"].at == Cell(4, 24)


@pytest.mark.parametrize(("defender", "taken"), [((14, 4), False), ((15, 4), True)])
def test_the_engine_room_falls_when_only_boarders_stand_in_it(defender, taken):
    game = staged("boarders", {"A": (9, 1), "b": defender}, LAST_CARD)

    game.play(Hold("A"), *deal(2 * (not taken)))

    assert earned(game) == [5 * taken, 0]


def test_a_search_shows_its_chance():
    game = staged("robot_hunt", {"A": (13, 15), "b": (0, 0)}, {"searches": 2})

    odds = RULEBOOK.odds(game.battle, Work("A", "search", Cell(13, 14)))

    assert odds.chances == {"pass": Fraction(3, 10)}


def test_a_defender_who_is_down_does_not_hold_the_engine_room():
    places, down = {"A": (9, 1), "b": (14, 4)}, {"wounds": 1, "marks": ["prone"]}
    game = staged("boarders", places, {"hands": ((), ())}, b=down)

    game.play(Hold("A"))

    assert game.battle.outcome.winners == (0,)
