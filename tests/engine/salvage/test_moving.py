import pytest

from engine.board.cells import Cell
from engine.salvage import events as ev
from engine.salvage.answers import (
    Fight,
    Hold,
    Jump,
    Leave,
    Move,
    Option,
    Point,
    PowerMove,
    Run,
    UseGear,
    UsePower,
)
from engine.salvage.queries import moves
from engine.skirmish.decisions import Accept, Decline, Done
from tests.engine.salvage.staging import carried, officer, pistol, scene, soldier
from tests.support.script import only


def furthest(staged, kind=Move):
    """Along the top row."""
    return max(x for x in range(36) if x == 0 or not staged.refusal(kind("A", Cell(x, 0))))


def lane(row, **more):
    return scene(f"{row} {'#' * 20}", **more)


@pytest.mark.parametrize(("loot", "granted"), [((), [5, 7, 10]), (carried("A"), [2, 3, 5])])
def test_later_moves_go_half_as_far_and_a_crate_halves_them_all(loot, granted):
    staged = scene("A", A=soldier("trooper"), loot=loot)

    assert [moves.granted(staged.battle, staged["A"], n) for n in (1, 2, 3)] == granted


def test_a_place_two_moves_away_is_one_order_that_takes_both_actions():
    assert furthest(lane("A")) == 9
    assert lane("A").after(Move("A", Cell(7, 0)))["A"].turn.over
    assert furthest(lane("A").after(Move("A", Cell(6, 0)))) == 9


def test_the_count_of_diagonals_carries_over_to_the_second_move():
    staged = scene("A").after(Move("A", Cell(1, 1)))

    assert not staged.refusal(Move("A", Cell(3, 3)))
    assert staged.refusal(Move("A", Cell(5, 2)))
    assert staged.refusal(Move("A", Cell(4, 2)))


def test_rough_ground_costs_double():
    assert furthest(lane("A.::", A=soldier(poisoned=True))) == 4


@pytest.mark.parametrize(
    ("row", "heights", "reach"),
    [
        ("A", "02222222222", 5),
        ("A|", "00222222222", 7),
        ("A", "20", 7),
        ("A", "30", 3),
        ("A=", None, 6),
    ],
)
def test_climbing_costs_by_the_level(row, heights, reach):
    assert furthest(lane(row, heights=heights)) == reach


def test_nobody_slips_between_two_walls_or_through_a_figure():
    assert scene("A# #.").refusal(Move("A", Cell(1, 1)))
    assert furthest(lane("AB")) == 0


def test_a_jump_is_as_long_as_its_run_up():
    assert not lane("A....@@@").refusal(Jump("A", Cell(8, 0)))
    assert lane("A...@@@").refusal(Jump("A", Cell(7, 0)))
    assert lane("A..!").after(Jump("A", Cell(4, 0))).damage("A") == 0


def test_a_fall_of_five_does_seven():
    assert lane("A", heights="50").after(Jump("A", Cell(1, 0))).damage("A") == 7


def test_a_run_goes_three_through_anything_and_ends_the_activation():
    staged = lane("A::::", loot=carried("A"))

    assert (furthest(staged), furthest(staged, Run)) == (2, 3)
    assert staged.after(Run("A", Cell(3, 0)))["A"].turn.over
    assert furthest(lane("A....b"), Run) == 2


def test_contact_ends_a_move_and_bars_moving_and_shooting():
    staged = scene("A...b").after(Move("A", Cell(3, 0)))

    assert staged.refusal(pistol()) == staged.refusal(Move("A", Cell(0, 0))) == "It is in combat."


def test_an_enemy_can_force_combat_on_whoever_comes_within_two():
    drawing = "A....... ........ ....b..."
    forced = lane("A.....b").after(Move("A", Cell(4, 0)), Accept())

    assert forced["b"].at == Cell(5, 0)
    assert lane("A.....b").after(Move("A", Cell(4, 0)))["b"].at == Cell(6, 0)
    assert scene(drawing.replace("b", "x")).after(Move("A", Cell(9, 0)))["A"].at == Cell(3, 0)


def test_a_stunned_enemy_cannot_force_combat():
    staged = lane("A.....b", b=soldier(stunned=True))
    staged.asking = True

    assert staged.after(Move("A", Cell(4, 0))).decision.seat == 0


def test_a_pathfinder_who_rolls_four_to_swim_loses_its_actions_and_one_health():
    staged = scene("A", A=soldier("pathfinder"), legend={".": "deep_water"})

    staged.play(Move("A", Cell(1, 0)), 4)

    assert (staged.damage("A"), staged["A"].at, staged["A"].turn.over) == (1, Cell(0, 0), True)


def test_a_robot_sinks_sooner_but_does_not_drown():
    staged = scene("A..b", A=soldier(robot=True), legend={".": "deep_water"})

    assert "deep water" in staged.refusal(pistol())
    assert not only(staged.play(Hold("A"), 9), ev.Tested)[0].passed
    assert staged.damage("A") == 0


def test_leaving_the_board_costs_one_and_secures_loot():
    drawing = " ".join(["........"] * 3 + ["...A...."])
    staged = scene(drawing, loot=carried("A", "data") * 1 + carried("r"))

    assert staged.after(Leave("A"))["A"].fate == "left"
    assert len(staged.battle.secured(0)) == 1
    assert scene(drawing, loot=carried("A"), A=soldier("trooper")).refusal(Leave("A"))


def test_a_power_move_is_three_before_or_after_and_leaves_a_full_move():
    staged = lane("A", A=officer("fortune"))

    assert furthest(staged, PowerMove) == 3
    staged.play(PowerMove("A", Cell(3, 0)))
    assert staged.refusal(Move("A", Cell(4, 0)))
    assert furthest(staged.after(UsePower("A", "fortune"), 12)) == 9
    assert staged.refusal(PowerMove("A", Cell(4, 0)))
    failed = lane("A", A=officer("fortune")).after(UsePower("A", "fortune"), 1)
    assert furthest(failed, PowerMove) == 3


@pytest.mark.parametrize(
    ("figure", "wall", "over"),
    [
        (soldier(), "adobe_wall", False),
        (soldier(move=10), "adobe_wall", True),
        (soldier(conditions=["climbing_limbs"]), "adobe_wall", True),
        (soldier(conditions=["climbing_limbs"]), "main_bulkhead", False),
        (soldier(attributes=["flying"]), "main_bulkhead", False),
    ],
)
def test_a_tall_wall_can_be_climbed_with_move_enough_unless_it_is_sheer(figure, wall, over):
    staged = scene(f"A# {' '.join(['.#'] * 20)}", A=figure, legend={"#": wall})

    assert (not staged.refusal(Move("A", Cell(2, 0)))) == over


INLAND = "........ ........ ...A...."


def test_a_run_or_a_power_move_can_leave_the_board():
    limping = scene(INLAND, loot=carried("A"), A=soldier("trooper", poisoned=True))
    striding = scene(INLAND, A=officer("fortune", poisoned=True)).after(UsePower("A", "fortune"), 1)
    too_far = scene(f". {INLAND}", loot=carried("A"), A=soldier("trooper", poisoned=True))

    assert limping.after(Leave("A")).battle.secured(0)
    assert striding.after(Leave("A"))["A"].fate == "left"
    assert too_far.refusal(Leave("A"))


def test_combat_can_be_forced_at_a_later_step_but_the_same_odds_are_no_gain():
    staged = scene("A....... ........ ....b...")
    staged.asking = True
    first = staged.after(Move("A", Cell(9, 0))).decision.gains
    second = staged.after(Decline()).decision.gains

    assert (first[0] > 0, second[0]) == (True, 0)
    assert staged.after(Accept())["A"].at == Cell(4, 0)


def test_a_creature_with_no_way_to_one_step_forces_combat_at_the_next():
    staged = scene("A....... ..===... ....x...").after(Move("A", Cell(9, 0)))

    assert staged["A"].at == Cell(4, 0)


def test_whoever_was_pushed_back_cannot_force_combat_until_the_pusher_closes():
    staged = scene("A..b").after(Move("A", Cell(2, 0)), Fight("A", "b"), 3, 1, Option("push"))
    staged.play(Done(), Done(), 20, 1)
    staged.asking = True

    assert staged.after(Move("A", Cell(2, 1))).decision.seat == 0
    assert not staged.after(Move("A", Cell(3, 1)))["A"].parted


def test_a_jump_pack_is_a_move_like_any_other():
    def packed(drawing):
        return scene(drawing, A=officer(gear=["jump_pack"]))

    forced = packed("A#.....x").after(UseGear("A", "jump_pack"), Point("A", Cell(5, 0)))
    second = packed("A").after(Move("A", Cell(1, 0)), UseGear("A", "jump_pack"))

    assert forced["x"].at == Cell(6, 0)
    assert furthest(second, Point) == 4
