"""The priorities, and each attribute in one situation: without it, and with it."""

import pytest

from engine.board.cells import Cell
from engine.salvage import events as ev
from engine.salvage.answers import Fight, Move, Option, UsePower
from engine.salvage.queries import moves, sight, turns
from engine.salvage.state import Phase, Turn
from engine.skirmish.decisions import Done
from engine.skirmish.events import Attacked
from tests.engine.salvage.staging import beast, content, creature, officer, pistol, scene, soldier
from tests.support.script import only

NEXT_TURN = (20, 1)


def phase(drawing, *dice, **cast):
    """The Creature phase, played out."""
    battle = {"phase": Phase.CREATURE, "waiting": ()} | cast.pop("battle", {})
    return scene(drawing, battle=battle, **cast).after(*dice, *NEXT_TURN)


def decided(staged):
    return [(each.priority, each.target) for each in only(staged.events, ev.Decided)]


def test_in_combat_it_fights_the_weakest_and_stays():
    staged = phase("AxB", 15, 1, B=soldier(health=11))

    assert decided(staged) == [("fight", "B")]
    assert staged["B"].at == Cell(2, 0)


def test_with_a_gun_it_shoots_the_nearest_and_stops():
    staged = phase("A......x....b", 5, 5, x=creature("ruffian"))

    assert (decided(staged), staged["x"].at) == ([("shoot", "b")], Cell(7, 0))


def test_out_of_range_it_closes_and_then_shoots():
    assert decided(phase("A.............x", 5, 5, x=creature("ruffian"))) == [
        ("close", "A"),
        ("shoot", "A"),
    ]


def test_without_a_gun_it_closes_and_fights():
    assert decided(phase("A.....x", 5, 1)) == [("close", "A"), ("fight", "A")]


def test_seeing_nobody_it_makes_one_move_at_random():
    wandering = phase("A#x.....#", 3)

    assert (decided(wandering), wandering["x"].at) == ([("wander", "")], Cell(7, 0))


def test_it_heads_for_the_target_point():
    staged = scene("A#x.........$ ##", scenario="botched_deal").after(Done(), Done(), 20, 19)

    assert (decided(staged), staged["x"].at.x) == ([("target_point", "")], 8)


def test_the_healthiest_goes_first_and_they_ignore_each_other():
    staged = phase("A#xy# #####", 1, 1, x=beast(health=9))

    assert [each.figure for each in only(staged.events, ev.Activated)] == ["y", "x"]
    assert not only(staged.events, Attacked)


def test_it_clears_a_jam_first():
    jammed = phase("A.....x", 5, 5, x=creature("ruffian", jammed=("pistol",)))

    assert decided(jammed) == [("clear_jam", ""), ("shoot", "A")]


def test_it_never_shoots_into_a_combat_that_has_a_creature_in_it():
    staged = phase("yA...........x", y=beast(turn=Turn(True, True)), x=creature("pirate_trooper"))

    assert decided(staged) == [("close", "A")] * 2


def reach(row, heights=None):
    def look(*has):
        staged = scene(f"{row} {'#' * 20}", heights, x=beast(*has))
        ways = moves.flood(staged.battle, staged["x"], moves.budget(staged.battle, staged["x"], 1))
        return max(x for x in range(20) if moves.ends(staged.battle, ways) >> x & 1 or not x)

    return look


def its_blow(*has):
    """What twelve on its die does to a Recruit."""
    return scene("Ax", x=beast(*has)).after(Fight("A", "x"), 1, 12).damage("A")


def shot(face, look, **more):
    return lambda *has: look(scene("A....x", x=beast(*has), **more).after(pistol("x"), face, 1))


def dodge(*has):
    return scene("A....x", x=beast(*has)).bonuses(pistol("x"))[1]


def wounded(*has):
    return beast(*has, health=2).wounded


def stranded(*has):
    return (
        scene("A#x# ####", x=beast(*has))
        .after(Done(), Done(), *[2] * (1 + bool(has)), *NEXT_TURN)
        .damage("x")
    )


def bounty(*has):
    staged = scene("A....x", x=beast(*has, kind="porigota", health=1)).after(pistol("x"), 15, 1)
    return sum(each.credits for each in staged.battle.deeds)


def coup(*has):
    return scene("Ax", A=soldier(health=5), x=beast(*has)).after(Fight("A", "x"), 1, 19)["x"].fate


def can_push(*has):
    staged = scene(".Ax", x=beast(*has))
    staged.asking = True
    return not staged.after(Fight("A", "x"), 5, 1).refusal(Option("push"))


def quarry(*has):
    loud = soldier(turn=Turn(True, True, fired=True))
    return decided(phase("A............x..............B", x=beast(*has), B=loud))[0][1]


def charge(*has):
    return (
        only(phase("A...x", 5, 1, x=beast(*has)).events, Attacked)[0]
        .odds.checks[0]
        .modifiers[-1]
        .rule
    )


def hijackable(*has):
    staged = scene("A....x", A=officer("control_robot"), x=beast("robot", *has))
    return not staged.refusal(UsePower("A", "control_robot", target="x"))


def tamable(*has):
    staged = scene("A....x", A=officer("control_animal"), x=beast(*has))
    return not staged.refusal(UsePower("A", "control_animal", target="x"))


def volley(*has):
    gunner = beast("ranged_attack", *has, kind="warbot")
    staged = phase("A..x...B ........ ...C....", *[2, 9] * (3 if has else 1), x=gunner)
    return [
        sum(m.by for m in each.odds.checks[0].modifiers) for each in only(staged.events, Attacked)
    ]


def pack(*has):
    pair = {"x": beast(*has), "y": beast(*has, health=9)}
    staged = phase("A............xy............B", *[1] * bool(has), **pair)
    return {target for _, target in decided(staged)}


def possessed(*has):
    return scene("Ax", x=beast(*has)).after(Fight("A", "x"), 1, 12)["A"].seat


def spits(*has):
    return decided(phase("A.......x", *[5, 9] * bool(has), x=beast(*has, move=1)))[0][0]


def ambush(*has):
    staged = scene("A..........x", x=beast("ranged_attack", *has))
    staged.play(Move("A", Cell(4, 0)), *[2, 9] * bool(has))
    return len(only(staged.after(Move("A", Cell(5, 0))).events, Attacked))


def placid(*has):
    return decided(phase("A............x", *[3] * bool(has), x=beast(*has)))[0][0]


CASES = {
    "animal": (tamable, False, True),
    "amphibious": (reach("x,,,,,,"), 3, 6),
    "aquatic": (stranded, 0, 5),
    "bounty": (bounty, 0, 30),
    "burrowing": (reach("x##::"), 0, 6),
    "chameleon": (dodge, 2, 5),
    "counting_coup": (coup, "", "left"),
    "ensnare": (can_push, True, False),
    "expert_climber": (reach("x", "0222222"), 2, 4),
    "flying": (reach("x#@~:"), 0, 6),
    "hatred_of_gunfire": (quarry, "A", "B"),
    "horns": (charge, "fight", "horns"),
    "immune_to_critical_hits": (shot(20, lambda s: s.damage("x")), 19, 14),
    "immune_to_control_robot": (hijackable, True, False),
    "immune_to_toxin": (
        shot(8, lambda s: s["x"].poisoned, A=soldier(conditions=["envenomed"])),
        True,
        False,
    ),
    "large": (dodge, 2, 0),
    "lava_splash": (its_blow, 4, 6),
    "levitate": (reach("x::::::"), 3, 6),
    "multiple_shooting_attacks": (volley, [0], [0, -2, -2]),
    "never_stunned": (shot(11, lambda s: s["x"].stunned), True, False),
    "never_wounded": (wounded, True, False),
    "pack_hunter": (pack, {"A", "B"}, {"A"}),
    "possess": (possessed, 0, -1),
    "powerful": (its_blow, 4, 8),
    "primitive_weapons": (its_blow, 4, 3),
    "ranged_attack": (spits, "close", "shoot"),
    "robot": (wounded, True, False),
    "sharp_teeth": (its_blow, 4, 5),
    "surprise_shot": (ambush, 0, 1),
    "strong": (its_blow, 4, 6),
    "toxic": (
        lambda *has: scene("Ax", x=beast(*has)).after(Fight("A", "x"), 1, 12)["A"].poisoned,
        False,
        True,
    ),
    "unaggressive": (placid, "close", "unaggressive"),
}


@pytest.mark.parametrize("name", CASES)
def test_an_attribute_does_what_it_says(name):
    look, without, with_it = CASES[name]

    assert (look(), look(name)) == (without, with_it)


def test_the_table_has_the_book_s_thirty_two_and_the_others_are_ours():
    assert len(CASES) == 32
    assert set(content().attribute) - set(CASES) == {"relay", "fixture"}


def test_a_chameleon_is_unseen_beyond_twelve():
    staged = scene("AB...........x", x=beast("chameleon"))

    assert [sight.sees(staged.battle, staged[each].at, staged["x"]) for each in "AB"] == [
        False,
        True,
    ]


def test_killing_a_mindgripper_frees_its_host():
    staged = scene("BAx", x=creature("mindgripper")).after(Fight("A", "x"), 1, 12)

    assert (staged["A"].rider, staged["x"].on_board) == ("x", False)
    staged.play(Fight("B", "A", rider=True), 19, 1)
    assert (staged["A"].seat, staged["A"].rider, staged["x"].fate) == (0, "", "down")


def test_an_unaggressive_creature_that_is_hurt_is_like_any_other():
    assert not moves.is_placid(creature("repairbot", health=7))
    assert turns.actions(creature("wreck_turret")) == 0


def test_creatures_shun_deep_water():
    assert phase("A~~~~~x# ########")["x"].at == Cell(6, 0)


def test_having_killed_its_foe_it_moves_on_but_does_not_attack_again():
    staged = phase("Ax...b", 19, 1, A=soldier(health=5))

    assert (decided(staged), staged["x"].at.x) == ([("fight", "A"), ("close", "b")], 4)
