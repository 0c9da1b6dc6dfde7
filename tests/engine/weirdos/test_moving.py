import pytest

from engine.board.cells import Cell
from engine.skirmish.decisions import Accept, Decline
from engine.weirdos import events as ev
from engine.weirdos.answers import (
    Disengage,
    Fight,
    Hold,
    Hustle,
    Invoke,
    Move,
    MoveAndDrop,
    Overwatch,
    Send,
    Shoot,
)
from tests.engine.weirdos.staging import blow, scene, shot, sides_of
from tests.support.script import only


def to(x, y=0):
    return Move("A", Cell(x, y))


@pytest.mark.parametrize(
    ("row", "reached"),
    [
        ("A.......", [1, 2, 3, 4, 5]),
        ("A.==....", [1, 2, 3, 4, 5]),
        ("A.#.....", [1]),
        ("A.C.....", [1]),
        ("A.~~....", [1, 2]),
        ("A.::....", [1, 4, 5]),
        ("A:::....", []),
        ("A1221...", [1, 2, 3, 4, 5]),
        ("A22.....", [1]),
        ("A.2.....", [1]),
        ("A3......", []),
    ],
)
def test_a_move_is_a_straight_stick_over_what_the_terrain_allows(row, reached):
    staged = scene(f"{row} ######## b.......")

    assert [x for x in range(8) if not staged.refusal(to(x))] == reached


def test_a_move_goes_round_no_corner_and_between_no_two_walls():
    assert "straight line" in scene("A#. ... ..b").refusal(to(2))
    assert scene("A#.. #... ...b").refusal(to(1, 1))


def test_a_gap_between_roofs_can_be_jumped():
    assert scene("A.... ##### b....", "20022 00000 00000").refusal(to(4)) is None


def test_once_in_difficult_ground_a_figure_moves_freely():
    staged = scene("A~~~..#b")

    staged.play(to(1), to(5))

    assert staged["A"].moved == 2


def test_a_ready_enemy_ends_a_move_and_holds_the_mover():
    drawing = "A..... ...b.."
    staged = scene(drawing)

    assert "contact" in staged.refusal(to(3))
    assert scene(drawing, b={"down": True}).refusal(to(5)) is None
    staged.play(to(2))
    assert "touching an enemy" in staged.refusal(to(1))


def test_speed_limits_the_moves_and_a_move_may_end_lying_down():
    staged = scene("A....#b", A={"speed": 1})

    staged.play(to(1))
    assert "Speed allows 1 Move" in staged.refusal(to(2))
    staged = scene("A....#b")
    staged.play(MoveAndDrop("A", Cell(1, 0)))
    assert staged["A"].down


def test_disengaging_takes_two_actions_gives_a_token_and_makes_no_contact():
    staged = scene("bA....c")

    assert staged.refusal(Disengage("A", Cell(5, 0)))
    staged.play(Disengage("A", Cell(4, 0)))
    assert (staged["A"].moved, staged.battle.activation.left) == (1, 1)


def test_hustling_buys_a_move_for_this_activation_up_to_speed_three():
    staged = scene("A....#b", points=(3, 0))

    staged.play(Hustle("A"))
    assert "Speed 3" in staged.refusal(Hustle("A"))
    staged.play(to(1), to(2), to(3))
    assert (staged.battle.sides[0].command_points, staged.battle.speed(staged["A"])) == (2, 2)


def test_the_dodge_is_declared_first_then_the_attacker_s_power_up_then_the_defender_s():
    staged, asked = scene("A.b..", points=(2, 2)), []

    staged.play(Shoot("A", "b"))
    for answer in (Decline(), Accept()):
        asked.append((staged.decision.subject, staged.decision.seat))
        staged.play(answer)
    asked.append((staged.decision.subject, staged.decision.seat))
    events = staged.play(Accept(), *shot())

    assert asked == [("dodge", 1), ("power_attack", 0), ("power_defence", 1)]
    assert (sides_of(events, "firepower"), sides_of(events, "defence")) == ([10], [8])
    assert [side.command_points for side in staged.battle.sides] == [1, 1]


def test_a_dodge_out_of_sight_loses_the_shot_and_is_once_a_round():
    staged = scene("A..b.c ###...", points=(0, 2))

    events = staged.play(Shoot("A", "b"), Accept(), Send("b", Cell(3, 1)))

    assert only(events, ev.AttackLost)
    assert (staged.battle.activation.left, staged["b"].moved) == (2, 0)
    staged.play(Shoot("A", "c"))
    assert staged.decision.subject == "power_defence"


def test_a_dodge_that_stays_in_sight_is_shot_at():
    staged = scene("A..b..", points=(0, 1))

    staged.play(Shoot("A", "b"), Accept(), Send("b", Cell(5, 0)), *shot(7))

    assert staged["b"].down


def test_a_first_strike_that_hurts_stops_the_blow():
    events = scene("Ab", points=(0, 1)).play(Fight("A", "b"), Accept(), *blow(7))

    assert only(events, ev.AttackLost)


def test_a_first_strike_that_fails_weakens_the_defence_for_one_blow_and_is_once_a_round():
    staged = scene("Ab", points=(0, 2))

    events = staged.play(Fight("A", "b"), Accept(), Decline(), *blow(), Decline(), *blow())
    events += staged.play(Fight("A", "b"), Decline(), *blow())

    assert sides_of(events, "defence") == [6, 4, 6]


def watched():
    staged = scene("A...... ###.### ###.### ###b###", points=(0, 1), A={"moved": 1})
    staged.play(to(5))
    return staged


def test_overwatch_is_offered_where_the_path_is_seen_and_a_miss_lets_it_go_on():
    staged = watched()

    assert staged.decision.listed == (Decline(), Overwatch("b", Cell(3, 0)))
    events = staged.play(Overwatch("b", Cell(3, 0)), *shot())
    assert sides_of(events, "defence") == [6]
    assert (staged["A"].at.x, staged["A"].moved) == (5, 2)


def test_a_mover_that_overwatch_puts_down_stops_there():
    staged = watched()

    staged.play(Overwatch("b", Cell(3, 0)), *shot(7))

    assert staged["A"].at.x == 3


def test_overwatch_is_once_a_round_and_needs_a_ready_watcher():
    staged = scene("A.....b", points=(0, 2))
    staged.play(to(1), Overwatch("b", Cell(1, 0)), Decline(), *shot(), to(2), Hold("A"))
    hurt = scene("A.....b", points=(0, 2), b={"down": True})
    hurt.play(to(1))

    assert staged.battle.sides[1].command_points == 1
    assert hurt.decision.seat == 0


def test_overwatch_may_be_fired_at_any_cell_of_the_path_and_repeated_chances_come_last():
    staged = scene("A........b", points=(0, 1), b={"ranged_weapon": "auto_pistol"})

    staged.play(to(5))

    assert [each.at.x for each in staged.decision.listed[1:]] == [4, 1, 5, 2, 3]
    staged.play(Overwatch("b", Cell(3, 0)), *shot(7))
    assert staged["A"].at.x == 3


def test_a_mover_that_overwatch_sends_running_goes_no_further():
    staged = watched()

    staged.play(Overwatch("b", Cell(3, 0)), *shot(5), Send("A", Cell(2, 0)))

    assert (staged["A"].at.x, staged["A"].moved) == (2, 2)


@pytest.mark.parametrize("hurt", ["down", "staggered"])
def test_the_hurt_neither_dodge_nor_strike_first(hurt):
    for drawing, attack in (("A.b..", Shoot("A", "b")), ("Ab...", Fight("A", "b"))):
        staged = scene(drawing, points=(0, 1), b={hurt: True, "defence": "2d8"})

        staged.play(attack)

        assert staged.decision.subject == "power_defence"


def test_each_reaction_has_its_own_once_a_round():
    staged = scene("A.....b.", points=(0, 3))

    staged.play(to(1), Overwatch("b", Cell(1, 0)), Decline(), *shot(), Shoot("A", "b"))

    assert staged.decision.subject == "dodge"


def test_a_hurt_enemy_holds_nobody_but_is_in_the_way_of_items_and_can_be_disengaged_from():
    staged = scene("bA.....", A={"equipment": ("grenade",)}, b={"down": True})

    assert "even a hurt one" in staged.refusal(Invoke("A", "grenade", at=Cell(5, 0)))
    assert not any(map(staged.refusal, (to(4), Shoot("A", "b"), Disengage("A", Cell(4, 0)))))
