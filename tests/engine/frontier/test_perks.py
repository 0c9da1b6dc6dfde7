from fractions import Fraction

import pytest

from engine.board.cells import Cell
from engine.frontier import events as ev
from engine.frontier.answers import Accept, Attack, EndActivation, Lob, Move, Pass, Spend
from engine.frontier.decisions.offers import Offer
from engine.frontier.state import Phase
from tests.support.combat import armed, numbers, raid
from tests.support.scene import Scene, content_with, only, pioneer, rolls

SHOOT = Attack("A", "revolver", "b")


def marshal(perk, *weapons, **more):
    return pioneer(*weapons, abilities=content_with().perk[perk].abilities, **more)


def dawn(drawing, **parts):
    return Scene(drawing, battle={"phase": Phase.START, "turn": None}, **parts)


def is_offered(scene):
    return isinstance(scene.decision, Offer)


def test_a_new_marshal_chooses_among_six_equally_likely_perks():
    perks = {k: perk.weight for k, perk in content_with().perk.items() if "starting" in perk.tags}

    assert perks.keys() == {"courageous", "feral", "fleet", "lucky", "tenacious", "vigilant"}
    assert len(set(perks.values())) == 1


def test_the_courageous_keep_their_moxie_when_wounded():
    scene = raid("A...r", A=marshal("courageous", moxie=2))

    scene.play(rolls("aim", 2, 12), Spend(), rolls("dodge", 9))

    assert (scene["A"].wounds, scene["A"].moxie) == (1, 2)


def test_the_feral_are_never_outnumbered():
    scene = raid("rAb", "dice = 1", A=marshal("feral"))

    assert numbers(scene.play(rolls("fight", 12)), "fight") == [5]


def test_the_fleet_buy_one_move_as_the_round_starts():
    scene = dawn("A......", A=marshal("fleet", moxie=2))

    scene.play(Accept(), Move("A", Cell(4, 0)))

    assert (scene["A"].at, scene["A"].moxie) == (Cell(4, 0), 1)
    assert scene.battle.phase is Phase.AUDACIOUS


@pytest.mark.parametrize(("drawing", "moxie"), [("A...", 0), ("bA..", 1)])
def test_fleet_needs_moxie_and_no_brawl(drawing, moxie):
    assert not is_offered(dawn(drawing, A=marshal("fleet", moxie=moxie)))


@pytest.mark.parametrize(("face", "moxie"), [(8, 1), (9, 0)])
def test_the_lucky_check_grit_for_a_moxie_that_counts_toward_the_round(face, moxie):
    scene = dawn("A", A=marshal("lucky", grit=8))

    scene.play(Accept(), rolls("grit", face))

    assert scene["A"].moxie == scene["A"].moxie_earned == moxie


def test_a_perk_can_be_declined():
    assert only(dawn("A", A=marshal("lucky")).play(Pass()), ev.AbilityUsed) == []


def test_the_stunned_are_not_lucky():
    assert not is_offered(dawn("A..B", A=marshal("lucky", stunned=True)))


def test_the_tenacious_reroll_misses_but_not_twelves_before_the_dodge():
    scene = Scene("A...b", A=marshal("tenacious", "revolver", moxie=1))

    events = scene.play(
        SHOOT, rolls("aim", 2, 9, 12), Accept(), rolls("reroll", 4), rolls("dodge", 4, 5)
    )

    assert numbers(events, "dodge") == [4]
    assert (scene["b"].wounds, scene["A"].moxie) == (1, 0)


def test_tenacious_works_in_a_brawl_and_its_new_dice_fire_triggers():
    scene = Scene("Ab", A=marshal("tenacious", "frontier_blade", moxie=1))

    scene.play(
        Attack("A", "frontier_blade", "b"),
        rolls("fight", 9, 9, 12),
        Accept(),
        rolls("reroll", 3, 9),
        rolls("dodge", 1),
    )

    assert scene["b"].wounds == 1


def test_tenacious_works_once_a_round():
    scene = Scene("A...b", A=marshal("tenacious", "revolver", moxie=3))
    miss = (SHOOT, rolls("aim", 9, 12, 12))

    scene.play(*miss, Accept(), rolls("reroll", 9), *miss)

    assert not is_offered(scene)


def test_declining_tenacious_keeps_it_for_later():
    scene = Scene("A...b", A=marshal("tenacious", "revolver", moxie=1))
    miss = (SHOOT, rolls("aim", 9, 12, 12))

    scene.play(*miss, Pass(), *miss)

    assert is_offered(scene)


@pytest.mark.parametrize(("moxie", "face"), [(0, 9), (1, 12)])
def test_tenacious_needs_moxie_and_a_die_that_can_be_rerolled(moxie, face):
    scene = Scene("A...b", A=marshal("tenacious", "revolver", moxie=moxie))

    scene.play(SHOOT, rolls("aim", face, 12, 12))

    assert not is_offered(scene)


def test_the_tenacious_can_reroll_a_grenade():
    scene = Scene("A.....", A=marshal("tenacious", "frag_grenade", moxie=1))

    scene.play(Lob("A", "frag_grenade", Cell(4, 0)), rolls("aim", 9))
    assert scene.decision.chances == {Pass(): 0, Accept(): Fraction(1, 2)}

    scene.play(Accept(), rolls("reroll", 6))
    assert scene.battle.grenades[0].at == Cell(4, 0)


def test_the_tenacious_can_reroll_a_missile():
    missile = 'max_range = 12, dice = 1, pattern = "missile", blast = 1'
    scene = armed("A...b", missile, A=marshal("tenacious", "arm", moxie=1))

    scene.play(
        Attack("A", "arm", "b"), rolls("aim", 9), Accept(), rolls("reroll", 7), rolls("dodge", 9)
    )

    assert scene["b"].wounds == 1


def test_the_vigilant_buy_overwatch_with_moxie_that_they_have_just_earned():
    scene = Scene("A...b...B", A=marshal("vigilant", "revolver"))

    scene.play(SHOOT, rolls("aim", 12, 12, 12), EndActivation("A"), Accept())

    assert (scene["A"].overwatch, scene["A"].moxie) == (1, 0)


def test_vigilant_gives_no_second_token():
    scene = Scene("A..B", A=marshal("vigilant", moxie=1, overwatch=1))

    scene.play(EndActivation("A"))

    assert not is_offered(scene)
