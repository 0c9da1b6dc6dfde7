"""The deal, the call, the Aces, and what a card does for a figure."""

import attrs
import pytest

from engine.board.cells import Cell
from engine.heroes import cards
from engine.heroes import events as ev
from engine.heroes.answers import (
    Aim,
    Choose,
    Declare,
    Discard,
    Fight,
    Hold,
    KeepTwo,
    Launch,
    Move,
    Recover,
    Replan,
    Shoot,
)
from engine.heroes.orders import Commanding
from engine.heroes.rulebook import RULEBOOK, STANDING_ORDERS
from engine.heroes.state import Phase
from engine.kernel.decisions import NOBODY
from engine.kernel.events import seen_by
from engine.kernel.game import Game
from engine.kernel.standing import standing_answer
from engine.skirmish.decisions import Decline
from tests.engine.heroes.staging import apart, crew, scene, state
from tests.support.script import Scripted, only, rolls

FOUR_A_SIDE = "A.B.C.D" + "." * 30 + "a.b.c.d"
UNDEALT = {"phase": Phase.DEAL, "play": None, "round": 0}
DOWN = {"wounds": 1, "marks": ["prone"]}


def deal(*hands):
    """The dice that deal these hands."""
    deck, script = list(cards.DECK), []
    for place in range(max(len(hand.split()) for hand in hands)):
        for card in (card for hand in hands for card in hand.split()[place : place + 1]):
            script.append(rolls("deal", deck.index(card) + 1))
            deck.remove(card)
    return script


def called(game):
    """Hold with everyone. Gives each card as it comes, up to the last of the turn."""
    order = []
    while True:
        battle = game.decision.battle
        order.append(battle.play[:3])
        if not any(battle.hands):
            return order
        game.play(Hold(game.decision.figures()[0]))


def test_ranks_run_from_king_to_two_and_suits_from_spades_to_clubs():
    game = scene(FOUR_A_SIDE, battle=UNDEALT)

    game.play(*deal("KC JH 5D 2S", "JS JD TC 2H"), Declare(), Declare())

    assert [card for _, card, _ in called(game)] == ["KC", "JS", "JH", "JD", "TC", "5D", "2S", "2H"]


def test_an_ace_follows_the_real_card_and_aces_go_by_their_own_suits():
    game = scene(FOUR_A_SIDE, battle=UNDEALT)

    game.play(*deal("AC KS 9C 3C", "AH KH 4C 2C"), Declare("KS"), Declare("KS"))

    assert called(game)[:4] == [(0, "KS", "KS"), (1, "AH", "KS"), (0, "AC", "KS"), (1, "KH", "KH")]


def test_an_ace_that_is_never_named_goes_last_as_a_two():
    game = scene("A.B" + "." * 30 + "a.b", battle=UNDEALT)

    game.play(*deal("AS 9C", "2C 3C"), Declare(), Declare())

    assert called(game)[-2:] == [(1, "2C", "2C"), (0, "AS", "2C")]


def test_a_second_ace_is_named_as_the_first_is_played_and_never_as_a_card_gone_by():
    game = scene(FOUR_A_SIDE, battle=UNDEALT)

    game.play(*deal("AS AH 4C 3C", "5C 5D 2D 2C"), Declare("JD"), Declare())

    assert game.decision.listed[:3] == (Declare(), Declare("JD"), Declare("TS"))
    game.play(Declare("6S"))
    assert called(game)[:2] == [(0, "AS", "JD"), (0, "AH", "6S")]


def test_a_plan_can_be_changed_on_a_card_of_ones_own():
    game = scene(FOUR_A_SIDE, battle=UNDEALT)
    game.play(*deal("KS AH 4C 3C", "5C 5D 2D 2C"), Declare("6S"), Declare())

    game.play(Replan(), Declare("QH"), Hold("A"))

    assert game.battle.play[:3] == (0, "AH", "QH")
    assert game.refusal(Replan())


@pytest.mark.parametrize("watcher", [0, NOBODY])
def test_games_that_differ_only_in_a_rivals_hand_look_the_same_until_a_card_is_shown(watcher):
    def seen(rivals_hand, plan, *changes):
        game, sights = scene(FOUR_A_SIDE, battle=UNDEALT), []
        steps = [(*deal("KS QD 9C 8C", rivals_hand),), (Declare(),), (plan,), (Hold("A"),)]
        for step in [*steps, (*changes, Hold("a")), (Hold("B"),), (Hold("C"),)]:
            events = game.play(*step)
            view = game.game.view(watcher)
            sights.append((seen_by(watcher, events), view.state, view.decision, game.decision.seat))
        return sights

    with_aces = seen("KH AS AH 3C", Declare("6S"), Replan(), Declare("7S"))

    assert with_aces == seen("KH 5C 4D 2C", Declare())


def test_alone_against_the_computer_one_is_asked_only_at_the_calls_that_matter():
    battle = state("A.B" + "." * 30 + "a.b", battle=UNDEALT, setup={"people": 1}, B=DOWN)
    game = Scripted(RULEBOOK, battle)
    game.game.standing = lambda asked: standing_answer(STANDING_ORDERS, asked)
    game.play(*deal("AS 3C", "2D 2C"), Declare())

    asked = []
    while not isinstance(game.decision, Commanding):
        asked.append(game.battle.call)
        game.play(Declare())

    assert asked == ["K", "Q", "J"]


def test_a_second_deck_is_opened_when_the_first_runs_out():
    horde = crew("horde", *[{"role": "regular"}] * 7)
    setup = state("A.b", setup={"forces": (horde,) * 8, "people": 8}).setup
    battle = RULEBOOK.start(state("A.b").content, setup)
    for place, name in enumerate(battle.figures):
        battle = battle.changed(name, at=Cell(place, 0))
    game = Game(RULEBOOK, attrs.evolve(battle, phase=Phase.DEAL), lambda throw, _: [1])

    game.begin()

    dealt = [card for hand in game.state.hands for card in hand]
    assert (len(dealt), set(dealt)) == (56, set(cards.DECK))


def test_advanced_comms_discards_in_secret():
    game = scene(
        "A.B" + "." * 30 + "a", battle=UNDEALT, setup={"forces": (crew("advanced_comms"), crew())}
    )

    events = game.play(*deal("KS 9C 3C", "2C"), Discard("3C"))

    assert game.battle.hands[0] == ("KS", "9C")
    assert only(seen_by(1, events), ev.Discarded) == [ev.Discarded(0, cards.FACE_DOWN)]


def test_the_queen_of_hearts_heals_and_stands_and_leaves_both_actions():
    game = scene(apart(20), card="QH", A=DOWN)

    game.play(Move("A", Cell(5, 0)))

    assert (game["A"].wounds, game["A"].prone, game["A"].actions) == (0, False, 1)


def test_the_queen_of_spades_clears_all_shock():
    game = scene(apart(20), card="QS", A={"shock": 3})

    game.play(Move("A", Cell(5, 0)))

    assert game["A"].shock == 0


@pytest.mark.parametrize(
    ("card", "shoot", "fight"), [("JS", 4, 0), ("JH", 4, 0), ("JD", 5, 1), ("JC", 5, 1)]
)
def test_one_eyed_jacks_help_to_shoot_and_the_others_to_fight(card, shoot, fight):
    battle = state(apart(3), card=card)

    assert RULEBOOK.odds(battle, Shoot("A", "auto_rifle", "b")).checks[0].target_number == shoot
    assert sum(m.by for m in RULEBOOK.odds(battle, Fight("A", "b")).checks[0].modifiers) == fight


def test_a_seven_rerolls_one_die_and_the_reroll_stands():
    game = scene(apart(3), card="7S")
    shot = Shoot("A", "auto_rifle", "b")

    game.play(shot, rolls("shoot", 4), Choose("card"), rolls("shoot", 3), shot, rolls("shoot", 2))

    assert game.decision.seat == 1


def test_a_six_reloads_and_leaves_two_actions_to_aim_and_kill():
    game = scene(apart(3), card="6S", A={"empty": {"auto_rifle": 1}})

    game.play(Aim("A"), Shoot("A", "auto_rifle", "b"), rolls("shoot", 4), rolls("wound", 9))

    assert game["b"].fate == "out_of_action"


def test_a_two_keeps_the_better_die_and_only_that_one_is_natural():
    game = scene(apart(11), card="2S", A={"guns": ["laser_rifle"]})

    game.play(Shoot("A", "laser_rifle", "b"), rolls("shoot", 1, 9), rolls("wound", 9))

    assert (game["b"].fate, game["A"].empty) == ("out_of_action", {})


def test_a_two_serves_only_the_first_kind_of_roll():
    game = scene(apart(3), card="2S", A={"shock": 1})

    game.play(Recover("A"), rolls("recovery", 2, 9))

    assert RULEBOOK.odds(game.battle, Shoot("A", "auto_rifle", "b")).checks[0].dice == 1


def test_a_two_can_be_kept_for_a_later_kind_of_roll_at_no_cost():
    game = scene(apart(3), card="2S", A={"wounds": 1, "marks": ["prone"]})

    game.play(KeepTwo("A", "shoot"), rolls("recovery", 9))
    assert game.refusal(KeepTwo("A", "close"))
    game.play(Shoot("A", "auto_rifle", "b"), rolls("shoot", 1, 9), rolls("wound", 9))

    assert game["b"].fate == "out_of_action"


def test_keeping_a_two_draws_no_overwatch_and_leaves_the_first_action_to_aim_with():
    game = scene(apart(3), card="2S", battle={"watchers": ("b",)})

    game.play(KeepTwo("A", "close"))

    assert (game.decision.seat, game.refusal(Aim("A"))) == (0, None)


def test_only_a_two_can_be_kept():
    assert scene(apart(3), card="3S").refusal(KeepTwo("A", "close"))


def test_renown_buys_one_reroll_a_turn():
    game = scene(apart(3), setup={"forces": (crew(renown=2), crew())})
    shot = Shoot("A", "auto_rifle", "b")

    game.play(shot, rolls("shoot", 4), Choose("renown"), rolls("shoot", 3), shot, rolls("shoot", 2))

    assert (game.battle.renown_left(0), game.battle.renown_spent(0), game.decision.seat) == (
        1,
        1,
        1,
    )


def test_the_roller_decides_first_and_no_die_is_rerolled_twice():
    game = scene(apart(3), card="7S", b={"traits": ["sixth_sense"]})

    game.play(
        Shoot("A", "auto_rifle", "b"),
        rolls("shoot", 4),
        Choose("card"),
        rolls("shoot", 9),
        rolls("wound", 9),
    )

    assert game["b"].fate


@pytest.mark.parametrize(
    ("role", "card", "actions"),
    [("hero", "TH", 3), ("hero", "TS", 2), ("villain", "TC", 3), ("villain", "TD", 2)],
)
def test_a_hero_has_a_third_action_on_red_and_a_villain_on_black(role, card, actions):
    game = scene(apart(20), card=card, A={"role": role})

    game.play(Aim("A"))

    assert game["A"].actions == actions - 1


def test_grunts_share_a_card_and_its_bonus_and_act_one_at_a_time():
    grunt = {"role": "grunts", "group": "A", "shock": 1}
    game = scene("A.B.C.D" + "." * 20 + "b", card="QS", A=grunt, B=grunt, C=grunt)

    game.play(Aim("B"))

    assert ([game[each].shock for each in "ABC"], game.decision.figures()) == ([0, 0, 0], ["B"])
    game.play(Hold("B"))
    assert game.decision.figures() == ["A", "C"]


def test_a_card_that_has_nobody_left_to_activate_is_never_shown():
    game = scene("A..b.c", battle={"hands": ((), ("4S", "4C"))})
    game.play(Shoot("A", "auto_rifle", "b"), rolls("shoot", 9), rolls("wound", 9), Hold("A"))

    events = game.play(Hold("c"), *deal("KS", "2C"))

    assert (only(events, ev.CardPlayed), game.battle.round) == ([], 2)


def test_declining_a_reroll_keeps_it_for_later():
    game = scene(apart(3), card="7S")

    game.play(
        Shoot("A", "auto_rifle", "b"),
        rolls("shoot", 4),
        Decline(),
        Shoot("A", "auto_rifle", "b"),
        rolls("shoot", 4),
    )

    assert game.decision.subject == "reroll"


def test_a_grenade_leaves_a_two_for_another_kind_of_roll():
    game = scene(apart(20), card="2S", A={"guns": ["smoke_grenade"], "shock": 1})
    game.play(Launch("A", "smoke_grenade", Cell(8, 0)), rolls("throw", 5))

    game.play(Recover("A"), rolls("recovery", 1, 9))

    assert game["A"].shock == 0


def test_alone_an_ace_that_is_kept_for_the_twos_can_still_name_its_suit():
    battle = state("A" + "." * 30 + "a", battle=UNDEALT, setup={"people": 1}, A={"role": "hero"})
    game = Scripted(RULEBOOK, battle)
    game.play(*deal("AS", "2D"), Declare(), *[Declare()] * 11)

    game.play(Declare("2H"), Aim("A"))

    assert game["A"].actions == 2


def test_advanced_comms_needs_two_figures_on_the_board():
    game = scene(apart(30), battle=UNDEALT, setup={"forces": (crew("advanced_comms"), crew())})

    game.play(*deal("9S", "2C"))

    assert game.battle.hands == (("9S",), ("2C",))


def test_a_plan_for_an_ace_is_seen_by_its_own_side_alone():
    battle = state("A.b", battle={"hands": (("AS",), ("AH",)), "plans": ("QH", "6S")})

    seen = [battle.seen_by(seat).plans for seat in (0, 1, NOBODY)]

    assert seen == [("QH", ""), ("", "6S"), ("", "")]


def test_the_first_card_offered_to_discard_is_the_lowest_plain_one():
    game = scene(FOUR_A_SIDE, battle=UNDEALT, setup={"forces": (crew("advanced_comms"), crew())})

    game.play(*deal("AS 9C 8C 6D 2S", "KC QC JC TC"))

    assert game.decision.listed[0] == Discard("8C")


def test_on_the_defaults_a_seven_rerolls_even_a_long_shot_that_missed():
    game = scene(apart(20), card="7S", A={"role": "grunts"})
    game.game.standing = lambda asked: standing_answer(STANDING_ORDERS, asked)

    events = game.play(Shoot("A", "auto_rifle", "b"), rolls("shoot", 3), rolls("shoot", 4))

    assert only(events, ev.Rerolled) == [ev.Rerolled("A", "card")]
