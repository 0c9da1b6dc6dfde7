import pytest
from attrs import evolve

from engine.board.cells import Cell, cells, distance
from engine.kernel.dice import key_from_seed
from engine.kernel.game import Game, keyed_dice
from engine.kernel.rulebook import Options
from engine.skirmish.decisions import Accept
from engine.skirmish.events import Deployed, TokenPlaced
from engine.skirmish.state import NOWHERE, Outcome, Token
from engine.weirdos import events as ev
from engine.weirdos import maps
from engine.weirdos.answers import Escape, Hold, Lift, Move, Overwatch, Shoot, Start
from engine.weirdos.queries import ground, scoring
from engine.weirdos.rulebook import RULEBOOK
from engine.weirdos.state import Phase, Side
from tests.engine.weirdos.staging import FAILS, PASSES, scene, shot, sides_of
from tests.support.script import only, rolls
from tests.support.skirmishes import content_with, library, new_game, steps_of

GONE = {"fate": "out_of_action", "at": NOWHERE, "slain": True}
INITIATIVE = rolls("initiative", 6, 6), rolls("initiative", 1, 1)
ENDING = {"phase": Phase.MAINTENANCE}


def tokens(sort, *places):
    return {"tokens": {f"t{n}": Token(f"t{n}", sort, Cell(*at)) for n, at in enumerate(places)}}


@pytest.mark.parametrize(("size", "points"), [(75, [2, 1]), (125, [3, 2])])
def test_command_points_go_by_size_less_one_with_no_leader_and_are_not_kept(size, points):
    sides = (Side(command_points=2), Side(leaderless=True))
    staged = scene("A#b", size=size, battle={"phase": Phase.COMMAND, "sides": sides})

    staged.play(*INITIATIVE)

    assert [side.command_points for side in staged.battle.sides] == points


def test_a_tie_for_initiative_is_thrown_again_and_the_winner_says_who_starts():
    staged = scene("A#b", battle={"phase": Phase.INITIATIVE})

    staged.play(*[rolls("initiative", 3, 3)] * 2, *INITIATIVE)
    assert staged.decision.seat == 0
    staged.play(Start(first=False))
    assert staged.decision.figures() == ["b"]


def test_sides_alternate_and_whoever_has_figures_left_over_activates_them_in_a_row():
    staged = scene("A.C.D.#b")

    staged.play(Move("C", Cell(1, 0)))
    assert "must finish" in staged.refusal(Hold("A"))
    staged.play(Hold("C"), Hold("b"), Hold("A"))
    assert staged.decision.figures() == ["D"]


def test_losing_the_leader_calls_for_a_break_test_by_the_best_will_and_failure_lasts():
    staged = scene("A.bcd", A={"leader": True}, b={"leader": True}, d={"will": "2d10"})
    staged.play(Shoot("A", "b"), *shot(10), Hold("A"), Hold("c"))

    events = staged.play(Hold("d"), *FAILS, *INITIATIVE)

    assert sides_of(events, "will") == [10]
    assert sides_of(events, "initiative") == [6, 4]
    assert staged.battle.sides[1].broken


@pytest.mark.parametrize(("fate", "tests"), [("out_of_action", PASSES), ("escaped", ())])
def test_a_warband_at_half_strength_tests_by_its_leader_but_escapees_are_present(fate, tests):
    gone = GONE | {"fate": fate}
    staged = scene("ACDE#b", battle=ENDING, A={"leader": True}, C={"will": "2d10"}, D=gone, E=gone)

    assert sides_of(staged.play(*tests, *INITIATIVE), "will") == [6] * bool(tests)
    assert not staged.battle.sides[0].broken


def test_a_broken_warband_takes_no_more_break_tests():
    sides = (Side(broken=True, leaderless=True), Side())

    events = scene("A#b", battle=ENDING | {"sides": sides}).play(*INITIATIVE)

    assert not only(events, ev.Contested)


def test_maintenance_clears_tokens_and_a_regroup_helps_one_initiative_roll():
    staged = scene("A#b", points=(1, 0), battle=ENDING, A={"moved": 2, "activated": True})

    events = staged.play(Accept(), *INITIATIVE)

    assert sides_of(events, "initiative") == [8, 6]
    assert (staged["A"].moved, staged["A"].activated) == (0, False)
    assert not staged.battle.sides[0].initiative


@pytest.mark.parametrize(
    ("round_", "dice", "over"),
    [
        (3, INITIATIVE, False),
        (4, (rolls("game_end", 4), *INITIATIVE), False),
        (4, (rolls("game_end", 5),), True),
        (5, (), True),
    ],
)
def test_the_game_ends_after_round_four_on_a_five_or_else_after_round_five(round_, dice, over):
    staged = scene("A#b", battle=ENDING | {"round": round_})

    staged.play(*dice)

    assert staged.battle.outcome == (Outcome((), "time") if over else None)


def test_kills_are_counted_in_points_and_a_wipe_out_ends_only_that_scenario():
    staged, other = scene("A.b"), scene("A.b", scenario="objectively_normal")

    for each in (staged, other):
        each.play(Shoot("A", "b"), *shot(10))

    assert scoring.score(staged.battle, 0) == staged["b"].cost
    assert (staged.battle.outcome, other.battle.outcome) == (Outcome((0,), "wipe_out"), None)


def test_an_objective_goes_to_more_figures_within_half_a_stick_in_any_condition():
    moment = tokens("objective", (1, 0), (7, 0), (12, 0))
    staged = scene(
        "AC.b.D...e.....f", scenario="objectively_normal", battle=moment, C={"down": True}
    )

    assert [scoring.holder(staged.battle, each) for each in staged.battle.lying()] == [
        0,
        None,
        None,
    ]


def looting(*boxes, drawing="....... .A..... ....... .....b.", **given):
    return scene(drawing, scenario="loot_boxes", battle=tokens("loot", *boxes), **given)


def test_loot_is_lifted_from_the_next_cell_and_slows_its_carrier():
    staged = looting((2, 1), (1, 1))

    staged.play(Lift("A"))

    assert (staged.battle.activation.left, staged.battle.speed(staged["A"])) == (1, 1)
    assert Lift not in [verb.kind for verb in staged.decision.verbs()]
    assert "not touching" in looting((3, 1)).refusal(Lift("A"))


def test_using_an_item_and_attacking_do_not_go_in_one_activation():
    lifted, fired = looting((2, 1)), looting((2, 1))

    lifted.play(Lift("A"))
    fired.play(Shoot("A", "b"), *shot())

    assert "used an item" in lifted.refusal(Shoot("A", "b"))
    assert "has attacked" in fired.refusal(Lift("A"))


def test_carrying_the_last_loot_off_any_edge_ends_the_game():
    staged = looting((2, 1))

    staged.play(Lift("A"), Escape("A"))

    assert staged.battle.outcome == Outcome((0,), "loot_gone")
    assert not staged["A"].slain


def test_loot_slows_nobody_to_a_standstill():
    staged = looting((2, 1), A={"speed": 1})

    staged.play(Lift("A"), Move("A", Cell(2, 2)))

    assert staged["A"].at == Cell(2, 2)


@pytest.mark.parametrize(("table", "fate"), [(None, "escaped"), (7, "")])
def test_stepping_off_the_edge_is_a_move_that_draws_overwatch(table, fate):
    staged = looting((1, 0), drawing="A...b", points=(0, 1))

    staged.play(Lift("A"), Escape("A"), Overwatch("b", Cell(0, 0)), *shot(table))

    assert staged["A"].fate == fate


def test_loot_is_dropped_by_a_carrier_who_is_out_of_action():
    staged = looting((2, 1))

    staged.play(Lift("A"), Hold("A"), Shoot("b", "A"), *shot(10))

    assert [each.at for each in staged.battle.lying()] == [Cell(1, 1)]


def test_a_scenario_can_ask_for_a_roll_to_lift_loot():
    toml = '[scenario.loot_boxes]\nname = "Locked"\ngoal = "loot"\nlift_roll = true'
    staged = looting((2, 1), toml=toml)

    staged.play(Lift("A"), *FAILS)

    assert not staged.battle.carried_by("A")


@pytest.mark.parametrize(
    ("scenario", "count"), [("kill_em_all", 0), ("objectively_normal", 3), ("loot_boxes", 5)]
)
def test_tokens_are_placed_apart_and_then_the_winner_of_a_roll_deploys_first(scenario, count):
    game = new_game("weirdos", 2, scenario=scenario, against="random")
    for _ in steps_of(game):
        if game.state.round:
            break
    events = game.history.events
    places = [each.at for each in only(events, TokenPlaced)]
    chosen = only(events, ev.EdgeChosen)[0]

    assert len(places) == count
    assert all(distance(a, b) > 5 for n, a in enumerate(places) for b in places[:n])
    assert all(11 <= axis <= 12 for cell in places[:1] for axis in cell)
    assert all(7 <= x <= 16 if count == 3 else 5 <= min(x, y) <= max(x, y) <= 18 for x, y in places)
    assert only(events, Deployed)[0].seat == chosen.seat
    for figure in game.state.present:
        west = (chosen.edge == "west") == (figure.seat == chosen.seat)
        assert figure.at.x < 5 if west else figure.at.x >= 19


def test_a_setting_can_name_the_north_and_south_edges():
    content = content_with("weirdos")
    setup = RULEBOOK.arrange(
        content, Options(2, setting="spore_moon", scenario="objectively_normal")
    )
    game = Game(RULEBOOK, RULEBOOK.start(content, setup), keyed_dice(key_from_seed(2)))

    battle = next(game.state for _ in steps_of(game) if game.state.round)

    assert {side.edge for side in battle.sides} == {"north", "south"}
    assert all(7 <= each.at.y <= 16 for each in battle.lying())
    for figure in battle.present:
        assert figure.at.y < 5 if battle.sides[figure.seat].edge == "north" else figure.at.y >= 19


@pytest.mark.parametrize("setting", library("weirdos").content.setting)
@pytest.mark.parametrize(("size", "side"), [(75, 24), (125, 36)])
def test_no_line_of_sight_spans_a_board_and_both_zones_lead_to_its_middle(setting, size, side):
    content = library("weirdos").content
    for seed in range(4):
        setup = RULEBOOK.arrange(content, Options(seed, setting=setting, size=size))
        board = RULEBOOK.start(content, setup).board
        firm = set(cells(board.ground))

        assert (board.width, board.height) == (side, side)
        assert not any(
            ground.is_clear(board, *ends) for ends in maps.spans(board) if {*ends} <= firm
        )
        for edge in ("west", "east"):
            assert not maps.zone(board, edge) & ~maps.within_reach(board)


def test_a_set_up_of_no_known_size_is_refused():
    game = new_game("weirdos")

    with pytest.raises(ValueError, match="no game of 80 points"):
        RULEBOOK.start(game.state.content, evolve(game.state.setup, size=80))
