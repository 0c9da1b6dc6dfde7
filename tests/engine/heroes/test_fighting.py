"""Close Combat, Recovery, and contests of the mind."""

from fractions import Fraction

import pytest

from engine.board.cells import Cell
from engine.heroes import events as ev
from engine.heroes.answers import (
    Assist,
    Choose,
    Fight,
    Hold,
    Move,
    Point,
    Recover,
    Rest,
    Shoot,
    Use,
)
from engine.heroes.queries import checks, fights
from engine.heroes.rulebook import RULEBOOK
from engine.skirmish.decisions import Decline
from tests.engine.heroes.staging import apart, scene, state
from tests.support.script import only, rolls

ATTACK = Fight("A", "b")
DOWN = {"wounds": 1, "marks": ["prone"]}


def dice(*faces):
    return [rolls("fight", face) for face in faces]


@pytest.mark.parametrize(
    ("margin", "bonus"), [(1, 0), (2, 0), (3, 1), (4, 1), (5, 2), (6, 2), (7, 3), (12, 3)]
)
def test_a_wider_margin_adds_to_the_wound_roll(margin, bonus):
    assert fights.margin_bonus(margin) == bonus


def test_a_tie_stays_locked_with_no_second_attack_shot_or_move():
    game = scene("..Ab", A={"guns": ["auto_rifle", "bow"]})
    assert {game.refusal(each) for each in (Hold("A"), Move("A", Cell(0, 0)))} == {
        "It is in Close Combat, and must fight first."
    }

    assert not only(game.play(ATTACK, *dice(5, 5)), ev.Harmed)

    assert all(map(game.refusal, (ATTACK, Move("A", Cell(0, 0)), Shoot("A", "auto_rifle", "b"))))


@pytest.mark.parametrize(
    ("answer", "places"),
    [
        (Decline(), (0, 1)),
        (Choose("push_one"), (0, 2)),
        (Choose("push_two"), (0, 3)),
        (Choose("swap"), (1, 0)),
    ],
)
def test_the_winner_stays_pushes_or_changes_places_and_loses_its_shock(answer, places):
    game = scene("Ab...", A={"shock": 1})

    game.play(ATTACK, *dice(7, 5), rolls("wound", 2), answer)

    assert ((game["A"].at.x, game["b"].at.x), game["A"].shock) == (places, 0)
    assert len(game.battle.present) == 2


def test_nobody_is_pushed_off_the_board_and_a_push_off_a_roof_is_a_fall():
    edge, roof = scene("Ab"), scene("Ab..", "3300")

    edge.play(ATTACK, *dice(7, 5), rolls("wound", 2))
    roof.play(ATTACK, *dice(7, 5), rolls("wound", 2), Choose("push_one"), rolls("wound", 5))

    assert edge.decision.listed == (Decline(), Choose("swap"))
    assert (roof["b"].at.x, roof["b"].wounds) == (2, 1)


@pytest.mark.parametrize(("own", "lost"), [({"close_weapon": "axe"}, "axe"), ({}, "auto_rifle")])
def test_a_natural_one_loses_a_weapon_for_the_game(own, lost):
    game = scene("Ab", A=own, b={"shock": 1})

    game.play(ATTACK, *dice(1, 2))

    assert game["A"].lost == {lost}


def test_a_newcomer_makes_all_roll_again_and_one_can_win_and_lose_at_once():
    game = scene("..... .Cb.. A....")

    game.play(Move("A", Cell(1, 2)), *dice(3, 6, 8), rolls("wound", 2), rolls("wound", 5))

    assert [(game[each].wounds, game[each].shock) for each in "AbC"] == [(0, 1), (1, 0), (0, 0)]
    assert (game.decision.figure, game.decision.subject) == ("C", "press")


def test_only_the_worst_of_several_results_lands():
    events = scene("Ab C.").play(ATTACK, *dice(10, 3, 6), rolls("wound", 7), rolls("wound", 5))

    assert [(each.total, each.against) for each in only(events, ev.Clashed)] == [(10, 2), (2, 6)]
    assert only(events, ev.Harmed) == [ev.Harmed("b", "out", "fight")]


@pytest.mark.parametrize(
    ("drawing", "heights", "own", "bonus"),
    [
        ("Ab", None, {"guns": []}, -1),
        ("Ab", None, DOWN, -2),
        ("Ab", None, DOWN | {"guns": []}, -2),
        ("Ab", "01", {}, 1),
        ("Ab", None, {"marks": ["helpless"], "traits": ["bloodthirsty"]}, 0),
    ],
)
def test_what_a_defender_adds(drawing, heights, own, bonus):
    assert checks.bonus(RULEBOOK.odds(state(drawing, heights, b=own), ATTACK).checks[1]) == bonus


def test_an_attacker_on_an_obstacle_gives_the_defender_one():
    assert checks.bonus(RULEBOOK.odds(state("A.=b"), ATTACK).checks[1]) == 1


def test_the_helpless_roll_no_die_and_a_neighbour_frees_them():
    events = scene("Ab", b={"marks": ["helpless"]}).play(ATTACK, *dice(7), rolls("wound", 6))
    assert only(events, ev.Harmed)[0].result == "out"

    game = scene("AC....b", C={"marks": ["stuck"]})
    game.play(Assist("A", "free", "C"))
    assert not game["C"].helpless


def test_a_prone_winner_stays_prone_and_may_push():
    game = scene("..Ab", b=DOWN)

    game.play(ATTACK, *dice(2, 9), rolls("wound", 2), Choose("push_two"))

    assert (game["b"].prone, game["A"].shock, game["A"].at.x) == (True, 1, 0)


def test_whoever_starts_in_contact_gets_no_recovery_even_if_pushed_clear():
    game = scene("..Ab")

    game.play(ATTACK, *dice(4, 5), rolls("wound", 2), Choose("push_two"))

    assert game.refusal(Recover("A")) == "It began its go in Close Combat."


def test_a_denizen_shrinks_the_die_of_all_who_fight_it_even_as_a_second_opponent():
    battle = state("bAc", c={"traits": ["denizen_of_the_outer_dark"]})

    assert RULEBOOK.odds(battle, ATTACK).checks[0].sides == 8


@pytest.mark.parametrize(("traits", "advised"), [([], True), (["flurry_of_blows"], False)])
def test_a_push_is_not_advised_to_a_winner_with_another_blow_to_come(traits, advised):
    game = scene("Ab..", A={"traits": traits})

    game.play(ATTACK, *dice(6, 5), rolls("wound", 2))

    assert any(game.decision.gains) is advised


def test_two_with_bodyguards_cannot_pass_a_wound_back_and_forth():
    guarded = {"traits": ["bodyguard"]}
    game = scene("A....b.c", b=guarded, c=guarded)

    game.play(
        Shoot("A", "auto_rifle", "b"), rolls("shoot", 9), rolls("wound", 6), Choose("bodyguard")
    )

    assert (game["b"].wounds, game["c"].wounds) == (0, 1)


def test_deadly_needs_a_win():
    game = scene("Ab", A={"close_weapon": "powered_axe"})

    assert not only(game.play(ATTACK, *dice(10, 10)), ev.Harmed)


def test_a_free_attack_sets_off_no_further_one():
    game = scene("Ab", A={"traits": ["flurry_of_blows"]}, b={"traits": ["solid_as_a_rock"]})

    game.play(ATTACK, *dice(6, 5), rolls("wound", 2), *dice(6, 5), rolls("wound", 2))

    assert (game["b"].shock, game.decision.seat) == (2, 1)


@pytest.mark.parametrize(
    ("own", "face", "after"),
    [
        ({"shock": 2}, 8, (0, False, "")),
        ({"shock": 2}, 3, (2, False, "routed")),
        ({"shock": 1, "traits": ["coolheaded"]}, 1, (1, False, "routed")),
        (DOWN | {"shock": 1}, 8, (1, False, "")),
        (DOWN, 2, (0, True, "out_of_action")),
    ],
)
def test_recovery_stands_the_prone_steadies_the_rest_and_can_lose_either(own, face, after):
    game = scene(apart(9) + "C", A=own)

    game.play(Recover("A"), rolls("recovery", face))

    assert (game["A"].shock, game["A"].prone, game["A"].fate) == after
    assert game["A"].wounds == own.get("wounds", 0)


def test_the_prone_must_roll_and_if_they_fail_may_crawl_two():
    game = scene(apart(9), A=DOWN)
    assert game.refusal(Hold("A")) == "It is down, and must first get up."

    game.play(Recover("A"), rolls("recovery", 6))

    assert game.refusal(Point("A", Cell(3, 0)))
    game.play(Point("A", Cell(2, 0)))
    assert (game["A"].prone, game["A"].done) == (True, True)


def test_resting_takes_both_actions_for_one_shock():
    game = scene(apart(9), A={"shock": 2})

    game.play(Rest("A"))

    assert (game["A"].shock, game["A"].done) == (1, True)


@pytest.mark.parametrize(
    ("drawing", "needed"), [("A.C.D...b", 6), ("A#C.....b", 7), ("A............C..b", 7)]
)
def test_a_leader_helps_others_within_twelve_and_in_sight_and_two_are_no_better(drawing, needed):
    leader = {"role": "leader"}
    battle = state(drawing, A=leader | {"shock": 1}, C=leader, D=leader)

    assert RULEBOOK.odds(battle, Recover("A")).checks[0].target_number == needed


def test_poison_rolls_at_each_turns_end():
    game = scene(apart(9), battle={"hands": ((), ())}, b={"marks": ["poisoned"]})

    game.play(Hold("A"), rolls("wound", 9))

    assert game["b"].fate


def test_a_villain_hurls_a_boulder_with_its_three_actions():
    villain = {"role": "villain", "traits": ["psionics", "veteran"]}
    game = scene("A.@.....b.", card="7S", A=villain)

    game.play(Use("A", "telekinetic_grab", at=Cell(2, 0)), rolls("telekinetic_grab", 8))
    game.play(Choose("card"), rolls("telekinetic_grab", 9), Point("A", Cell(7, 0)))
    game.play(Point("A", Cell(8, 0)), rolls("wound", 5))

    assert (game["b"].wounds, game["A"].done) == (1, True)
    assert [game.battle.board.terrain_id(Cell(x, 0)) for x in (2, 7)] == ["dust", "boulder"]


def test_a_psion_knows_only_the_powers_of_its_path():
    def known(role):
        return (
            state("A.b", A={"role": role, "traits": ["psionics"]}).figures["A"].kit.abilities.keys()
        )

    assert (known("hero") - known("villain"), known("villain") - known("hero")) == (
        {"heal"},
        {"crush"},
    )


def test_whoever_resists_a_monster_is_immune_to_it():
    game, stare = scene(apart(5), A={"traits": ["cause_fear"]}), Use("A", "cause_fear", "b")

    game.play(stare, rolls("daunt", 3), rolls("resist", 4))

    assert game.refusal(stare) == "It has resisted that once, and is immune."


def test_a_thrall_comes_to_when_its_master_falls():
    game = scene("C.A..b.. ........ ..c.....", A={"traits": ["mesmerize"]})
    game.play(Use("A", "mesmerize", "b"), rolls("daunt", 10), rolls("resist", 2), Hold("A"))
    assert game["b"].seat == 0

    game.play(Shoot("c", "auto_rifle", "A"), rolls("shoot", 9, 9), rolls("wound", 9))

    assert (game["b"].seat, game["b"].master) == (1, "")


def test_a_tunneler_cannot_be_attacked_until_it_comes_up_to_attack():
    game = scene(apart(9), A={"traits": ["tunneler"]})
    game.play(Move("A", Cell(4, 0)))

    game.play(ATTACK, *dice(5, 5))

    assert "buried" not in game["A"].marks
    assert scene(apart(4), b={"marks": ["buried"]}).refusal(ATTACK) == "It is underground."


def test_regenerating_grunts_come_back_one_a_turn():
    grunt = {"role": "grunts", "traits": ["regenerate"], "group": "b"}
    game = scene("A..b.c.d", battle={"hands": ((), ())}, b=grunt, c=grunt, d=grunt)
    game.play(Shoot("A", "auto_rifle", "b"), rolls("shoot", 9), rolls("wound", 6))

    game.play(
        Shoot("A", "auto_rifle", "c"),
        rolls("shoot", 9),
        rolls("wound", 6),
        rolls("deal", 9),
        rolls("deal", 9),
    )

    assert [each.id for each in game.battle.friends(1)] == ["b", "d"]


def test_a_tunneler_comes_up_to_do_anything_but_move():
    game = scene(apart(9), A={"traits": ["cause_fear"], "marks": ["buried"]})

    game.play(Use("A", "cause_fear", "b"), rolls("daunt", 3), rolls("resist", 4))

    assert "buried" not in game["A"].marks


def test_regenerating_grunts_come_back_even_when_all_are_lost():
    grunt = {"role": "grunts", "traits": ["regenerate"], "group": "b"}
    game = scene("A..b.c.d", battle={"hands": ((), ())}, b=grunt, c=grunt)
    for target in "bc":
        script = [Shoot("A", "auto_rifle", target), rolls("shoot", 9), rolls("wound", 6)]
        game.play(*script, *[rolls("deal", 9)] * 3 * (target == "c"))

    assert [each.id for each in game.battle.friends(1)] == ["b", "d"]


def test_an_enthralled_loader_leaves_its_team_and_its_card():
    team = {"c": {"guns": ["machine_gun"]}, "b": {"serves": "c", "group": "c"}}
    game = scene("A....bc", A={"traits": ["mesmerize"]}, **team)

    game.play(Use("A", "mesmerize", "b"), rolls("daunt", 10), rolls("resist", 2))

    assert (game["b"].serves, game["b"].group) == ("", "b")


def test_a_medic_cannot_reach_a_friend_on_the_roof_above():
    game = scene("AC....b", "0300000", A={"traits": ["medic"]}, C=DOWN)

    assert game.refusal(Use("A", "medic", "C")) == "A wall or a drop lies between them."


PSION = {"role": "hero", "traits": ["psionics"]}


@pytest.mark.parametrize("power", ["push", "telekinetic_grab"])
def test_an_attack_of_the_mind_ends_a_shield(power):
    game = scene(apart(5), A=PSION | {"marks": ["shielding"]})

    game.play(Use("A", power, at=Cell(5, 0)), rolls(power, 2))

    assert "shielding" not in game["A"].marks


def test_a_rally_shows_its_chance_and_its_risk():
    battle = state(apart(5), A=PSION | {"shock": 3})

    odds = RULEBOOK.odds(battle, Use("A", "rally"))

    assert odds.chances == {"pass": Fraction(3, 10), "lost": Fraction(3, 10)}


def test_the_loyal_never_rout_but_still_die_of_their_wounds():
    def stays(**marks):
        game = scene("A.C" + "." * 9 + "b", A={"traits": ["loyal"]} | marks)
        game.play(Recover("A"), rolls("recovery", 1))
        return game["A"].on_board

    assert (stays(shock=1), stays(**DOWN)) == (True, False)
