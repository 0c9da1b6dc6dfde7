"""Sight, cover, shots, templates, ammunition and Overwatch."""

from fractions import Fraction

import pytest

from engine.board.cells import Cell
from engine.heroes import events as ev
from engine.heroes.answers import (
    Aim,
    Burst,
    Choose,
    Draw,
    Fight,
    Launch,
    Move,
    Point,
    Reload,
    Shoot,
    Watch,
)
from engine.heroes.queries import blasts, shots
from engine.heroes.rulebook import RULEBOOK
from engine.heroes.state import SPENT, Phase
from engine.kernel.events import Roll
from engine.skirmish.decisions import Decline
from tests.engine.heroes.staging import apart, orders, scene, state
from tests.support.script import only, rolls

SHOT = Shoot("A", "auto_rifle", "b")


def needs(drawing, *more, **given):
    battle = state(drawing, *more, **given)
    return (
        None
        if orders(battle).refusal(SHOT)
        else RULEBOOK.odds(battle, SHOT).checks[0].target_number
    )


@pytest.mark.parametrize(
    ("drawing", "number"),
    [
        (apart(12), 5),
        (apart(13), 8),
        (apart(24), 8),
        (apart(25), None),
        ("A...-b", 6),
        ("A...=b", 7),
        ("A..=.b", 5),
        ("A=...b", 5),
        ("A...b=", 5),
        ("A..#.b", None),
        ("A..&.b", None),
        (apart(20, "="), 10),
    ],
)
def test_range_and_cover_set_the_roll(drawing, number):
    assert needs(drawing) == number


def inside(terrain, drawing, *figures):
    """Letters stand on bare ground, so those in a wood or a room are put there afterwards."""
    at = {name: {"at": Cell(x, y)} for name, x, y in figures}
    return needs(drawing.replace("x", terrain), **at)


def test_only_the_edge_of_a_wood_is_seen_and_sight_inside_it_is_six():
    wood = "A.xxxxxxxxxx ..xxxxxxxxxx b.xxxxxxxxxx"

    assert inside("&", wood, ("A", 0, 1), ("b", 2, 1)) == 6
    assert inside("&", wood, ("A", 0, 1), ("b", 3, 1)) is None
    assert inside("&", wood, ("A", 3, 1), ("b", 9, 1)) == 6
    assert inside("&", wood, ("A", 3, 1), ("b", 10, 1)) is None


def test_a_room_hides_all_but_whoever_is_at_an_opening():
    room = "...##### A..:xxx# b..#####"

    assert inside("_", room, ("b", 4, 1)) == 7
    assert inside("_", room, ("b", 5, 1)) is None


@pytest.mark.parametrize(
    ("given", "number"),
    [
        ({"b": {"marks": ["prone"]}}, 6),
        ({"b": {"marks": ["creeping"]}}, 6),
        ({"b": {"marks": ["helpless"]}}, 3),
        ({"A": {"wounds": 1, "shock": 2}}, 8),
        ({"A": {"wounds": 2, "shock": 4}}, None),
        ({"A": {"traits": ["deadeye"]}, "b": {"traits": ["huge"], "marks": ["helpless"]}}, 2),
    ],
)
def test_both_figures_modify_the_roll_and_a_one_always_misses(given, number):
    assert needs(apart(5), **given) == number


def test_an_aimed_four_hits_at_short_range():
    game = scene(apart(5))

    assert only(game.play(Aim("A"), SHOT, rolls("shoot", 4), rolls("wound", 9)), ev.Hit)


def test_aiming_is_a_first_action_and_helps_only_the_next_shot():
    game = scene(apart(5), card="TH", A={"role": "hero"})

    game.play(Aim("A"), SHOT, rolls("shoot", 2))

    assert RULEBOOK.odds(game.battle, SHOT).checks[0].target_number == 5
    assert game.refusal(Aim("A")) == "That must be its first action."


def test_a_one_eyed_jack_and_an_aim_make_a_six_hit_at_long_range():
    game = scene(apart(13), card="JH")

    game.play(Aim("A"), SHOT, rolls("shoot", 6), rolls("wound", 7))

    assert (game["b"].wounds, game["b"].prone) == (1, True)


def test_a_one_empties_the_gun_and_reloading_takes_both_actions_of_one_turn():
    game = scene(apart(5), A={"guns": ["auto_rifle", "auto_pistol"]})
    assert game.refusal(Shoot("A", "auto_pistol", "b")) == "That gun is not in hand."

    game.play(SHOT, rolls("shoot", 1))

    assert game.refusal(SHOT) == "Out of ammo. It must reload."
    assert game.refusal(Reload("A", "auto_rifle")) == "That takes 2 actions."
    game.play(Draw("A", "auto_pistol"))
    assert shots.ready(game["A"]) == ["auto_pistol"]


def test_a_shot_into_a_close_combat_may_hit_the_friend():
    game = scene("A...bC")
    assert RULEBOOK.odds(game.battle, SHOT).chances["friendly_fire"] == Fraction(3, 10)

    events = game.play(SHOT, rolls("shoot", 6), rolls("victim", 2), rolls("wound", 9))

    assert only(events, ev.Hit) == [ev.Hit("A", "C")]


def test_anyone_in_the_way_may_be_hit():
    assert RULEBOOK.odds(state("A.c.d.b"), SHOT).chances["hit"] == Fraction(1, 5)


@pytest.mark.parametrize(
    ("face", "wounds", "result"),
    [
        (5, 0, "shock"),
        (6, 0, "wound"),
        (8, 0, "wound"),
        (9, 0, "out"),
        (5, 1, "wound"),
        (8, 1, "out"),
        (4, 2, "out"),
    ],
)
def test_the_wound_table_adds_wounds_held_and_the_third_is_out(face, wounds, result):
    events = scene(apart(5), b={"wounds": wounds}).play(
        SHOT, rolls("shoot", 9), rolls("wound", face)
    )

    assert only(events, ev.Harmed)[0].result == result


def test_a_total_of_nothing_has_no_effect_and_any_wound_ends_a_grunt():
    def result(face, **own):
        return only(
            scene(apart(5), b=own).play(SHOT, rolls("shoot", 9), rolls("wound", face)), ev.Harmed
        )[0].result

    assert result(1, traits=["armored"]) == "nothing"
    assert result(6, role="grunts", traits=["large"]) == "out"


def test_piercing_cuts_armour_by_a_level_and_leaves_its_modifier_to_hit():
    def numbers(**own):
        odds = RULEBOOK.odds(
            state(apart(5), A={"guns": ["laser_pistol"]}, b=own), Shoot("A", "laser_pistol", "b")
        )
        return odds.checks[0].target_number, sum(each.by for each in odds.checks[1].modifiers)

    assert numbers(traits=["armored"]) == (6, 0)
    assert numbers(traits=["armored"], gear=["heavy_armor"]) == (6, -1)


@pytest.mark.parametrize(
    ("drawing", "x"),
    [("A...b..=..", 8), ("A...b......=..", 9), ("A=..b.....", 4), ("A..=b..=..", 4)],
)
def test_shock_in_the_open_runs_for_cover_but_never_toward_an_enemy(drawing, x):
    game = scene(drawing.replace("A...b......=", "A...b.....,="))

    game.play(SHOT, rolls("shoot", 9), rolls("wound", 2))

    assert game["b"].at.x == x


@pytest.mark.parametrize(("face", "falls"), [(3, True), (4, False)])
def test_the_wounded_fall_from_a_roof_edge_on_an_odd_roll(face, falls):
    game = scene("A....b.", "0000033")

    game.play(
        SHOT,
        rolls("shoot", 9),
        rolls("wound", 6),
        rolls("roof_edge", face),
        *[rolls("wound", 4)] * falls,
    )

    assert (game["b"].at.x, game["b"].wounds) == ((4, 2) if falls else (5, 1))


def test_a_burst_rolls_at_minus_one_for_each_and_only_its_first_roll_jams():
    game = scene("A...bC.d")

    game.play(
        Burst("A", "auto_rifle", "b"), rolls("shoot", 5), rolls("shoot", 6), rolls("wound", 9)
    )

    assert ([game[each].fate for each in "bCd"], game["A"].empty) == (
        ["", "out_of_action", ""],
        {"auto_rifle": 1},
    )
    assert scene(apart(13)).refusal(Burst("A", "auto_rifle", "b"))


LAUNCHER = {"A": {"guns": ["grenade_launcher"]}}
WIDE = "A.......bc.d" + "." * 20


def lob(x):
    return Launch("A", "grenade_launcher", Cell(x, 0))


def test_a_blast_rolls_to_wound_all_under_it_with_one_more_at_the_centre():
    game = scene(WIDE, **LAUNCHER)

    game.play(lob(8), rolls("shoot", 5), rolls("wound", 5), rolls("wound", 5))

    assert [(game[each].wounds, game[each].shock) for each in "bcd"] == [(1, 0), (0, 1), (0, 0)]


def test_a_natural_ten_shocks_everyone_within_two_of_the_blast():
    game = scene(WIDE, **LAUNCHER)

    game.play(lob(8), rolls("shoot", 10), rolls("wound", 9), rolls("wound", 9))

    assert game["d"].shock == 1


@pytest.mark.parametrize(
    ("drawing", "aim", "lands"),
    [(WIDE, 10, 15), (WIDE, 14, 24), ("A.......b.......#.........", 14, 15)],
)
def test_a_missed_blast_strays_twice_as_far_at_long_range_and_stops_at_walls(drawing, aim, lands):
    events = scene(drawing, **LAUNCHER).play(
        lob(aim), rolls("shoot", 2), rolls("direction", 3), rolls("deviation", 5)
    )

    assert only(events, ev.Covered)[0].cells[1] == Cell(lands, 0)


def test_a_blast_on_a_one_sticks_in_the_barrel_or_goes_off_there():
    stuck, burst = scene(WIDE, **LAUNCHER), scene(WIDE, **LAUNCHER)

    stuck.play(lob(8), rolls("shoot", 1), rolls("misfire", 6))
    burst.play(lob(8), rolls("shoot", 1), rolls("misfire", 5), rolls("wound", 5))

    assert (stuck["A"].empty, burst["A"].wounds) == ({"grenade_launcher": 2}, 1)


def test_a_blasts_odds_count_its_strays_and_its_centre():
    rows = ["." * 21] * 10
    battle = state(" ".join([*rows, "A.........b..........", *rows]), **LAUNCHER)
    shooter, target = battle.figures["A"], battle.figures["b"]

    odds = blasts.harm_odds(battle, shooter, "grenade_launcher", target.at, target)

    # It hits on 5, and on 2 to 4 it strays. It ends next to the target on a 1, or on a diagonal 2.
    on_target, strayed = Fraction(6, 10), Fraction(3, 10) * Fraction(8 + 4, 80)
    assert odds.chances == {
        "caught": on_target + strayed,
        "wound": on_target * Fraction(6, 10) + strayed * Fraction(5, 10),
        "out": on_target * Fraction(3, 10) + strayed * Fraction(2, 10),
    }


def test_a_misfire_is_among_the_odds_of_whoever_fires_a_blast():
    battle = state(WIDE, **LAUNCHER)
    shooter = battle.figures["A"]

    odds = blasts.harm_odds(battle, shooter, "grenade_launcher", Cell(8, 0), shooter)

    in_the_barrel = Fraction(1, 10) * Fraction(5, 10)
    straight_back = Fraction(3, 10) * Fraction(4, 80)
    assert odds.chances["caught"] == in_the_barrel + straight_back


def test_a_grenade_flies_its_whole_roll_and_on_a_one_stays_in_hand():
    over, dropped = (scene("A...b" + "." * 12, A={"guns": ["frag_grenade"]}) for _ in range(2))
    throw = Launch("A", "frag_grenade", Cell(4, 0))

    assert only(over.play(throw, rolls("throw", 7)), ev.Covered)[0].cells[1] == Cell(10, 0)
    dropped.play(throw, rolls("throw", 1), rolls("wound", 5))
    assert dropped["A"].wounds == 1


def test_a_flame_is_one_wide_to_four_and_three_wide_to_eight():
    battle = state(
        "............ ............ A..........b ............ ............", A={"guns": ["flamer"]}
    )

    area = blasts.aimed_area(battle, battle.figures["A"], "flamer", Cell(5, 2))

    assert area.bit_count() == 4 + 3 * 4


def watched(drawing, card="JH"):
    game = scene(drawing, card=card)
    game.play(Watch("A"))
    return game


def test_overwatch_on_a_jack_needs_a_nine_at_long_range_and_the_move_goes_on_after_a_miss():
    game = watched(apart(20))

    events = game.play(Move("b", Cell(15, 0)), Choose("auto_rifle"), rolls("shoot", 8))

    assert only(events, Roll)[0].target_number == 9
    assert (game["b"].at.x, game.battle.watchers, game["A"].done) == (15, (), True)


def test_overwatch_is_offered_after_each_step_and_a_wound_ends_the_move():
    game = watched(apart(14) + " " + "." * 18)
    script = (Decline(), Choose("auto_rifle"), rolls("shoot", 6), rolls("wound", 6))

    game.play(Move("b", Cell(9, 0)), *script, rolls("deal", 9), rolls("deal", 9))

    assert (game["b"].at.x, game["b"].prone) == (12, True)


def test_overwatch_comes_before_any_other_action_and_a_marker_ends_it():
    game = watched(apart(5))

    game.play(Shoot("b", "auto_rifle", "A"), Decline(), rolls("shoot", 9, 9), rolls("wound", 2))

    assert game.battle.watchers == ()


def test_a_deflected_blaster_shot_keeps_its_bonus_to_wound():
    game = scene(apart(11), A={"guns": ["blaster_rifle"]}, b={"powers": ["deflect"]})

    game.play(
        Shoot("A", "blaster_rifle", "b"), rolls("shoot", 3), rolls("deflect", 6), rolls("wound", 5)
    )

    assert game["A"].wounds == 1


def test_on_a_deflection_of_one_the_shooter_says_where_the_shot_goes():
    game = scene("A....b.c", b={"powers": ["deflect"]})

    game.play(SHOT, rolls("shoot", 3), rolls("deflect", 1), Choose("c"), rolls("wound", 9))

    assert game["c"].fate


def test_overwatch_gets_no_reroll_from_a_seven():
    game = scene(apart(5), card="7S")
    game.play(Watch("A"))

    game.play(Move("b", Cell(6, 0)), Choose("auto_rifle"), rolls("shoot", 2))

    assert game.decision.seat == 1


def test_overwatch_ends_in_a_close_combat_even_if_it_is_a_tie():
    game = scene("Ab", battle={"watchers": ("b",)})

    game.play(Fight("A", "b"), rolls("fight", 5), rolls("fight", 5))

    assert not game.battle.watchers


@pytest.mark.parametrize(("distance", "rolled"), [(6, 1), (7, 2)])
def test_a_splash_reaches_one_at_short_range_and_two_at_long(distance, rolled):
    game = scene("A" + "." * (distance - 1) + "b.c", A={"guns": ["shotgun"]})

    events = game.play(Shoot("A", "shotgun", "b"), *[rolls("shoot", 2)] * rolled)

    assert len(only(events, ev.Missed)) == rolled


def test_a_turret_that_runs_out_is_never_reloaded():
    turret = {"role": "turret", "guns": ["machine_gun"]}
    game = scene("C.A....b", battle={"phase": Phase.DEAL, "play": None}, A=turret)

    game.play(Point("A", Cell(7, 0)), rolls("shoot", 2), rolls("deal", 9), rolls("deal", 9))

    assert game["A"].empty == {"machine_gun": SPENT}
