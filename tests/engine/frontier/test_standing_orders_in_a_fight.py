from functools import partial

import pytest

from engine.board.cells import Cell
from engine.frontier.answers import Accept, Attack, Move, Pass, Spend, UseNext
from engine.frontier.decisions.offers import STANDING_ORDERS, Offer
from engine.frontier.state import Phase
from engine.kernel.events import Answered, Source
from engine.kernel.standing import Mode, StandingOrder, standing_answer
from tests.support.combat import raid
from tests.support.scene import Scene, hostile, only, pioneer, rolls

SHOOT = Attack("A", "revolver", "b")


def in_peril():
    """Survival is 1/4 as things are, 1/2 with one Moxie, and certain with two."""
    scene = raid("A...r", frak=1, A=pioneer(moxie=2, wounds=1))
    scene.play(rolls("aim", 6, 6))
    return scene.decision


def under_orders(scene, **orders):
    scene.game.standing = partial(standing_answer, STANDING_ORDERS | orders)
    return scene


def given_by_orders(events):
    return [e.answer for e in only(events, Answered) if e.source is Source.STANDING_ORDER]


@pytest.mark.parametrize(
    ("mode", "threshold", "answer"),
    [
        (Mode.ASK, 100, None),
        (Mode.NEVER, 0, Spend()),
        (Mode.WHEN_IT_MATTERS, 75, None),
        (Mode.WHEN_IT_MATTERS, 76, Spend()),
        (Mode.AUTOMATIC, 0, Spend(moxie=1)),
        (Mode.AUTOMATIC, 25, Spend(moxie=1)),
        (Mode.AUTOMATIC, 26, Spend(moxie=2)),
        (Mode.AUTOMATIC, 76, Spend()),
    ],
)
def test_an_order_asks_declines_or_spends_the_least_that_gains_enough(mode, threshold, answer):
    assert StandingOrder(mode, threshold).answer(in_peril()) == answer


def test_an_offer_with_no_order_for_its_topic_waits_for_the_player():
    assert standing_answer({"frak": StandingOrder(Mode.NEVER)}, in_peril()) is None


def test_orders_never_play_a_pioneers_own_turn():
    assert standing_answer(STANDING_ORDERS, Scene("A...b").decision) is None


def test_by_default_a_pioneer_in_peril_is_asked():
    assert standing_answer(STANDING_ORDERS, in_peril()) is None


@pytest.mark.parametrize("mode", [Mode.WHEN_IT_MATTERS, Mode.AUTOMATIC])
def test_nothing_is_spent_or_asked_when_it_would_gain_nothing(mode):
    scene = raid("A...r", frak=1, A=pioneer(moxie=2, health=3))
    under_orders(scene, defence=StandingOrder(mode, 0))

    events = scene.play(rolls("aim", 6, 6), rolls("dodge", 1, 1))

    assert given_by_orders(events) == [Spend()]


def test_an_automatic_defence_spends_frak_when_there_is_no_moxie():
    scene = raid("A...r", frak=1, A=pioneer(wounds=1))
    under_orders(scene, defence=StandingOrder(Mode.AUTOMATIC, 20))

    events = scene.play(rolls("aim", 2, 2), rolls("frak", 9, 9))

    assert (given_by_orders(events), scene.battle.frak) == ([Spend(frak=True)], (0,))


def test_by_default_frak_is_kept_when_a_hostile_dodges():
    scene = under_orders(Scene("A...b", frak=1, A=pioneer("revolver"), b=hostile(health=1)))

    events = scene.play(SHOOT, rolls("aim", 3, 12, 12), rolls("dodge", 2))

    assert given_by_orders(events) == [Spend()]


def test_automatic_frak_rerolls_a_dodge_that_saved_a_hostile():
    scene = Scene("A...b", frak=1, A=pioneer("revolver"), b=hostile(health=1))
    under_orders(scene, frak=StandingOrder(Mode.AUTOMATIC))

    scene.play(SHOOT, rolls("aim", 3, 12, 12), rolls("dodge", 2), rolls("frak", 9))

    assert not scene["b"].on_board


@pytest.mark.parametrize(("health", "answers"), [(1, []), (3, [Pass()])])
def test_by_default_a_reroll_is_asked_about_only_when_it_could_well_nix(health, answers):
    dogged = pioneer("revolver", abilities=["tenacious"], moxie=1)
    scene = under_orders(Scene("A...b", A=dogged, b=hostile(health=health)))

    events = scene.play(SHOOT, rolls("aim", 9, 9, 9))

    assert given_by_orders(events) == answers
    assert isinstance(scene.decision, Offer) == (not answers)


def test_by_default_moxie_is_kept_from_checks_that_come_up_on_the_way():
    scene = under_orders(Scene('A"..', A=pioneer(moxie=1)))

    assert given_by_orders(scene.play(Move("A", Cell(3, 0)), rolls("rough", 2))) == [Spend()]


def test_by_default_a_free_perk_is_used_and_one_that_costs_is_asked_about():
    marshal = pioneer(abilities=["lucky", "fleet"])
    scene = under_orders(Scene("A...", battle={"phase": Phase.START, "turn": None}, A=marshal))

    events = scene.play(rolls("grit", 2))

    assert given_by_orders(events) == [UseNext("A", "lucky"), Accept()]
    assert scene.decision.about == "fleet"
