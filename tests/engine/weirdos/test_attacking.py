from fractions import Fraction
from itertools import product

import pytest

from engine.board.cells import Cell
from engine.kernel.events import Modifier
from engine.skirmish.decisions import Accept, Decline
from engine.skirmish.events import Attacked
from engine.weirdos import events as ev
from engine.weirdos.answers import Aim, Fight, Hold, Invoke, Move, Recover, Send, Shoot, Stand
from engine.weirdos.queries import dice, tables
from engine.weirdos.queries.dice import Pair, Pool
from engine.weirdos.rulebook import RULEBOOK
from tests.engine.weirdos.staging import FAILS, PASSES, blow, dice_of, scene, shot, sides_of, will
from tests.support.script import only, rolls

SHOOT, FIGHT = Shoot("A", "b"), Fight("A", "b")
DOWN, STAGGERED = {"down": True}, {"staggered": True}
BOTH = DOWN | STAGGERED


def state(figure):
    return figure.fate or "down " * figure.down + "staggered" * figure.staggered


@pytest.mark.parametrize(
    ("steps", "sides"), [([1], 10), ([-1], 6), ([1, -1], 8), ([5], 12), ([-5], 4), ([4, -3], 10)]
)
def test_steps_of_die_type_are_added_up_and_then_stop_at_the_ends(steps, sides):
    assert Pool("firepower", 8, tuple(Modifier("any", by) for by in steps)).pair.sides == sides


@pytest.mark.parametrize(
    ("first", "again", "total"), [((1, 8), (2,), 10), ((1, 1), (1, 3), 4), ((2, 2), (), 4)]
)
def test_only_the_dice_that_qualify_are_rerolled_and_just_once(first, again, total):
    staged = scene("A.b", A={"ranged_weapon": "energy_pistol"})
    rerolls = [rolls("reroll", *again)] if again else []

    events = staged.play(SHOOT, rolls("firepower", *first), *rerolls, rolls("defence", 6, 6))

    assert only(events, ev.Contested)[0].total == total


def test_the_spread_of_a_pair_counts_its_rerolls_and_its_bonus():
    faces = [again if first <= 2 else first for first, again in product(range(1, 5), repeat=2)]
    sums = [a + b + 1 for a, b in product(faces, repeat=2)]

    assert dice.totals(Pair(4, 1, 2)) == {n: Fraction(sums.count(n), len(sums)) for n in sums}


@pytest.mark.parametrize(
    ("defence", "total", "after"),
    [((2, 2), 10, "out_of_action"), ((3, 3), 9, "down staggered"), ((3, 4), 8, "staggered")],
)
def test_doubling_adds_one_to_the_table_and_tripling_two(defence, total, after):
    staged = scene("A.b.c")

    events = staged.play(
        SHOOT, rolls("firepower", 6, 6), rolls("defence", *defence), rolls("under_fire", 4, 4)
    )

    assert (only(events, ev.TableRead)[0].total, state(staged["b"])) == (total, after)


def test_a_tie_misses():
    assert not only(scene("A.b").play(SHOOT, *shot()), ev.TableRead)


def test_a_flat_bonus_counts_toward_doubling():
    staged = scene("A.b", A={"equipment": ("targeting_reticule",)})

    staged.play(SHOOT, rolls("firepower", 3, 4), rolls("defence", 2, 2), rolls("under_fire", 3, 4))

    assert state(staged["b"]) == "staggered"


@pytest.mark.parametrize(
    ("drawing", "given", "expected"),
    [
        ("A...b", {}, (8, 6)),
        ("A...b", {"A": {"moved": 1}, "b": {"moved": 1}}, (8, 6)),
        ("A...b", {"A": {"moved": 2}, "b": {"moved": 2}}, (6, 8)),
        ("A...b", {"b": {"moved": 3}}, (8, 10)),
        ("A...b", {"b": STAGGERED}, (8, 4)),
        ("A...b", {"b": DOWN}, (8, 6)),
        ("A..=b", {}, (8, 8)),
        ("A=..b", {}, (8, 6)),
        ("A.C.b", {}, (8, 8)),
        ("A.# ... ..b", {}, (8, 6)),
        ("A.. ..# ..b", {}, (8, 8)),
        ("A.1.b", {}, (8, 8)),
    ],
)
def test_a_shot_is_modified_by_tokens_cover_and_staggering(drawing, given, expected):
    assert dice_of(scene(drawing, **given), SHOOT) == expected


@pytest.mark.parametrize(
    ("drawing", "given", "reason"),
    [
        ("A.#.b", {}, "No line of sight"),
        ("A.2.b", {}, "No line of sight"),
        ("A..=b", {"b": DOWN}, "down behind an obstacle"),
        ("A..bC", {}, "touching one of yours"),
        ("cA..b", {}, "touching an enemy"),
        ("A..=.b", {"b": DOWN}, None),
        ("A..bC", {"b": STAGGERED}, None),
        ("cA..b", {"c": DOWN}, None),
        ("A" + "." * 40 + "b", {}, None),
    ],
)
def test_a_shot_needs_sight_and_nobody_ready_in_contact(drawing, given, reason):
    refusal = scene(drawing, **given).refusal(SHOOT)

    assert reason in refusal if reason else refusal is None


def test_aim_helps_the_next_shot_only():
    staged = scene("A.b")

    assert sides_of(staged.play(Aim("A"), SHOOT, *shot(), SHOOT, *shot()), "firepower") == [10, 8]


def test_two_moves_and_a_shot_are_all_three_actions_in_any_order():
    pistol = {"ranged_weapon": "auto_pistol"}
    steps = Move("A", Cell(1, 0)), Move("A", Cell(2, 0))
    fire = (SHOOT, *shot())

    for script in ((*steps, *fire), (steps[0], *fire, steps[1]), fire * 3):
        staged = scene("A....b", A=pistol)
        staged.play(*script)
        assert staged["A"].activated
        assert staged.decision.seat == 1


@pytest.mark.parametrize(
    ("drawing", "given", "expected"),
    [("Ab", {}, (6, 8)), ("Ab", DOWN, (6, 6)), ("Ab", STAGGERED, (6, 6)), ("Ab", BOTH, (6, 4))],
)
def test_a_blow_is_easier_against_the_down_and_staggered(drawing, given, expected):
    assert dice_of(scene(drawing, b=given | {"defence": "2d8"}), FIGHT) == expected


def test_a_figure_in_an_obstacle_has_cover_from_shots_and_blows():
    assert dice_of(scene("A..=b", b={"at": Cell(3, 0)}), SHOOT) == (8, 8)
    assert dice_of(scene("A=b", b={"at": Cell(1, 0)}), FIGHT) == (6, 8)


@pytest.mark.parametrize(("drawing", "sides"), [("A.....b", 8), ("A....b", 6)])
def test_a_charge_takes_two_moves_from_over_a_stick_away(drawing, sides):
    staged = scene(drawing)

    staged.play(Move("A", Cell(1, 0)), Move("A", Cell(len(drawing) - 2, 0)))

    assert dice_of(staged, FIGHT)[0] == sides


def test_nobody_fights_up_a_cliff_or_between_two_walls():
    assert scene("Ab", "02").refusal(FIGHT)
    assert scene("A# #b").refusal(FIGHT)


@pytest.mark.parametrize(("total", "sides"), [(2, 8), (3, 8), (4, 6)])
def test_a_low_roll_under_fire_lets_the_target_shoot_back(total, sides):
    staged = scene("A.b")

    events = staged.play(SHOOT, *shot(total), Accept(), *shot(7))

    assert sides_of(events, "firepower") == [8, sides]
    assert staged["A"].down
    assert staged.refusal(Stand("A")) is None
    assert not staged["b"].activated


@pytest.mark.parametrize(("total", "sides"), [(3, 6), (4, 4)])
def test_a_low_roll_under_attack_lets_the_target_strike_back_and_replies_chain(total, sides):
    events = scene("Ab").play(FIGHT, *blow(total), Accept(), *blow(2), Accept(), *blow())

    assert sides_of(events, "prowess") == [6, sides, 6]


@pytest.mark.parametrize(("total", "after"), [(5, ""), (6, "down ")])
def test_running_and_diving_for_cover_are_forced_give_no_token_and_make_no_contact(total, after):
    staged = scene("A...b...")
    staged.play(SHOOT, *shot(total))

    assert staged.decision.seat == 1
    assert staged.refusal(Decline())
    assert staged.refusal(Send("b", Cell(1, 0)))
    staged.play(Send("b", Cell(6, 0)))
    assert (staged["b"].at, staged["b"].moved, state(staged["b"])) == (Cell(6, 0), 0, after)


def test_breaking_away_may_be_declined():
    for answer, at in ((Decline(), Cell(1, 0)), (Send("b", Cell(3, 0)), Cell(3, 0))):
        staged = scene("Ab...")
        staged.play(FIGHT, *blow(5), answer)
        assert staged["b"].at == at


@pytest.mark.parametrize(("drawing", "x"), [("Ab.......", 6), ("Ab...C", 3), ("Ab#", 1)])
def test_knockback_goes_as_far_as_it_can_and_always_puts_down(drawing, x):
    staged = scene(drawing)

    staged.play(FIGHT, *blow(6))

    assert (staged["b"].at.x, state(staged["b"])) == (x, "down ")


@pytest.mark.parametrize(
    ("before", "total", "after"),
    [
        ({}, 7, "down "),
        ({}, 8, "staggered"),
        ({}, 9, "down staggered"),
        ({}, 12, "out_of_action"),
        (DOWN, 7, "down staggered"),
        (DOWN, 9, "down staggered"),
        (BOTH, 7, "down staggered"),
        (STAGGERED, 7, "down staggered"),
        (STAGGERED, 8, "out_of_action"),
        (STAGGERED, 9, "out_of_action"),
        *((DOWN, total, "down ") for total in (2, 4, 5, 6)),
        *((STAGGERED, total, "staggered") for total in (2, 4, 5, 6)),
    ],
)
def test_conditions_pile_up_and_the_hurt_neither_reply_nor_run(before, total, after):
    staged = scene("A.b...c", b=before)

    staged.play(SHOOT, *shot(total))

    assert (state(staged["b"]), staged.decision.seat) == (after, 0)


def test_knockback_moves_even_the_down_and_staggers_them():
    staged = scene("Ab..", b=DOWN)

    staged.play(FIGHT, *blow(6))

    assert (staged["b"].at.x, state(staged["b"])) == (3, "down staggered")


def test_the_staggered_only_recover_and_may_try_again_and_then_stand():
    staged = scene("A.b", A=BOTH)

    assert set(staged.decision.answers()) == {Recover("A"), Hold("A")}
    staged.play(Recover("A"), *FAILS)
    assert staged["A"].staggered
    staged.play(Recover("A"), *PASSES)
    assert set(staged.decision.answers()) == {Stand("A"), Hold("A")}
    staged.play(Stand("A"))
    assert staged["A"].ready


def test_a_blast_has_one_attack_roll_hits_friends_and_waits_for_every_result():
    staged = scene("A.....b.C.. .......d..e", A={"ranged_weapon": "rocket_launcher"}, C=STAGGERED)
    hit = rolls("defence", 2, 2)

    events = staged.play(
        SHOOT,
        rolls("firepower", 3, 3),
        *(hit, rolls("under_fire", 1, 1)),
        *(hit, rolls("under_fire", 3, 4)),
        rolls("defence", 6, 6),
    )

    assert [each.target for each in only(events, Attacked)] == ["b", "C", "d"]
    assert staged["C"].down
    assert (staged.decision.subject, staged.decision.figure) == ("reply", "b")


def test_the_odds_of_a_blast_count_the_chance_of_hitting_any_friend():
    staged = scene("A.....b.C", A={"ranged_weapon": "rocket_launcher"})

    chances = RULEBOOK.odds(staged.battle, SHOOT).chances

    assert chances["friendly_fire"] == chances["hit"] == dice.beats(Pair(8), Pair(6))


def test_the_odds_of_an_attack_are_those_of_every_way_that_the_dice_can_fall():
    ways = list(
        product(range(1, 5), range(1, 5), range(1, 5), range(1, 5), range(1, 7), range(1, 7))
    )
    kills = sum(
        a + b > c + d and e + f + 1 + (a + b >= 2 * (c + d)) + (a + b >= 3 * (c + d)) >= 10
        for a, b, c, d, e, f in ways
    )

    chances = tables.chances(Pair(4), Pair(4), "under_fire", 1, tables.Condition())

    assert chances.kill == Fraction(kills, len(ways))


def test_an_exchange_ends_even_if_a_pack_makes_every_hit_a_reply():
    toml = """[equipment.feud]
    name = "Feud"
    cost = 0
    boosts = [{ stat = "under_fire", by = -12 }]"""
    feud = {"equipment": ("feud",)}
    staged = scene("A.b", toml=toml, A=feud, b=feud)

    staged.play(SHOOT, *shot(12), *(Accept(), *shot(12)) * 12)

    assert staged.refusal(SHOOT) is None


@pytest.mark.parametrize(("own", "hurt"), [(4, "A"), (5, ""), (8, ""), (9, "b")])
def test_a_power_works_if_it_beats_the_target_and_backfires_at_half(own, hurt):
    staged = scene("A.b", A={"powers": ("mind_stab",)})
    table = [rolls("under_fire", 2, 2)] * bool(hurt)

    staged.play(Invoke("A", "mind_stab", target="b"), *will(own, 8), *table)

    assert "".join(each.id for each in staged.battle.present if each.down) == hurt
