import pytest

from engine.board.cells import Cell
from engine.frontier import events as ev
from engine.frontier.answers import Attack, Charge, Dare, EndActivation, Move, Pass
from engine.frontier.state import Phase
from tests.support.drills import BLITZ, CLUB, GUN, begin, brute, drill, reactions, targets
from tests.support.scene import Scene, hostile, only, pioneer, rolls

END = EndActivation("A")
SHOOT = Attack("A", "revolver", "b"), rolls("aim", 12, 12, 12)


def gunman(drawing, **parts):
    return Scene(drawing, A=pioneer("revolver"), **parts)


def test_hostiles_react_only_when_the_whole_activation_is_over():
    scene = gunman("A....b")

    assert not reactions(scene.play(Move("A", Cell(1, 0)), *SHOOT))
    assert reactions(scene.play(END)) == [("b", "provoked")]


@pytest.mark.parametrize(
    ("between", "provoked"), [("." * 11, True), ("." * 12, False), (".#.", False)]
)
def test_a_pioneer_in_sight_within_twelve_provokes_even_standing_still(between, provoked):
    assert bool(reactions(Scene(f"A{between}b").play(END))) is provoked


def test_passing_the_turn_still_provokes_once_for_each_pioneer():
    assert reactions(Scene("A.b.B").play(Pass())) == [("b", "provoked")] * 2


def test_a_hostile_that_was_shot_at_is_provoked_at_any_range_even_by_a_miss():
    events = gunman("A" + "." * 15 + "bc").play(*SHOOT, *SHOOT, END)

    assert reactions(events) == [("b", "provoked")]


def test_every_provoked_hostile_reacts_the_nearest_first():
    assert reactions(Scene("b...A.c").play(END)) == [("c", "provoked"), ("b", "provoked")]


def test_a_brawling_pioneer_engages_each_opponent_and_provokes_nobody():
    events = Scene("bAc..d", c=hostile(wounds=1)).play(END)

    assert reactions(events) == [("b", "engaged"), ("c", "engaged")]


def test_a_hostile_that_is_shot_at_and_then_charged_is_only_engaged():
    events = gunman("A..b").play(*SHOOT, Charge("A", "revolver", "b"), rolls("fight", 12, 12, 12))

    assert reactions(events) == [("b", "engaged")]


def test_a_hostile_that_is_brawling_or_stunned_is_not_provoked():
    assert not reactions(Scene("c.A..bB", c=hostile(stunned=True)).play(END))


def reacting(drawing, engaged="", provoked="", **parts):
    toml = brute(engaged=engaged, provoked=provoked, more='priority = ["most_wounded"]')
    return Scene(drawing, toml=toml, b=hostile("brute"), B=pioneer(wounds=1), **parts)


def test_an_engaged_hostile_strikes_whoever_engaged_it():
    assert targets(reacting("AbB", engaged=begin(CLUB)).play(END, rolls("fight", 12))) == ["A"]


def test_a_provoked_hostile_keeps_to_its_own_priority():
    assert targets(reacting("A.b..B", provoked=begin(GUN)).play(END, rolls("aim", 12))) == ["B"]


def test_who_reacts_is_settled_before_the_first_reaction_starts_a_brawl():
    toml = brute(provoked=begin(BLITZ))
    scene = Scene("b..A....c", toml=toml, b=hostile("brute"))

    assert reactions(scene.play(END)) == [("b", "provoked"), ("c", "provoked")]


def test_a_hostile_does_not_react_once_its_opponent_has_fallen():
    toml = brute(engaged=begin('{ do = "wound", who = "target", amount = 2 }'))
    scene = Scene("bAc#B", toml=toml, b=hostile("brute"), c=hostile(wounds=1))

    assert reactions(scene.play(END)) == [("b", "engaged")]


def test_a_hostiles_own_pull_provokes_nothing():
    scene = drill("b" + "." * 13 + "A", begin('{ do = "push", who = "target", distance = -4 }'))

    assert not reactions(scene.play())
    assert scene["A"].at == (10, 0)


def test_an_audacious_action_provokes_nothing():
    scene = gunman("A..b#B", battle={"phase": Phase.AUDACIOUS})

    events = scene.play(Dare("A"), rolls("audacious", 1), *SHOOT)

    assert (targets(events), reactions(events)) == (["b"], [])


def test_moxie_is_earned_after_the_reactions():
    events = gunman("A..b").play(*SHOOT, END)

    assert [type(e) for e in only(events, ev.Reacted | ev.MoxieChanged)] == [
        ev.Reacted,
        ev.MoxieChanged,
    ]
