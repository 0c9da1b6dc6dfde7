"""Every rulebook can be forked from any seat's view, at any decision."""

from collections import Counter
from itertools import islice

import pytest

from engine import rulebooks
from engine.board.cells import holds
from engine.heroes import cards
from engine.heroes.events import CardPlayed, Discarded
from engine.heroes.queries import activation
from engine.hexwar.plots import zone
from engine.kernel.dice import Stream
from engine.kernel.forks import fork, spread_dice
from engine.kernel.game import keyed_dice
from engine.kernel.random_bot import RandomBot
from engine.kernel.rules import Throw
from engine.skirmish.decisions import Done
from engine.skirmish.events import RoundBegun
from tests.support.skirmishes import SKIRMISHES, new_game, steps_of

TABLES = [
    *((rules, {}) for rules in rulebooks.IDS),
    ("heroes", {"players": 2, "sides": 4, "optional": ("night", "loose_mounts")}),
    ("salvage", {"sides": 3}),
    ("hexwar", {"sides": 3, "size": 8, "scenario": "last_seed"}),
]


def random_game(rules, seed=1, **options):
    against = {"against": "random"} if rules in SKIRMISHES else {}
    return new_game(rules, seed, **against, **options)


def seats(game):
    return game.state.seats if game.rules.id in SKIRMISHES else [0]


def fork_of(game, seat, luck="luck"):
    return fork(game.rules, game.view(seat), keyed_dice(luck.encode()), Stream(b"guesses", luck))


def play(game, answers):
    bot = RandomBot(Stream(b"forks", "bot"))
    for _ in range(answers):
        if game.decision:
            game.answer(game.decision.seat, bot.choose(game.view(game.decision.seat)))
    return game


def check_every_decision(game, steps):
    for step, _ in enumerate(steps):
        played = len(game.history.events)
        for seat in seats(game):
            view, copy = game.view(seat), fork_of(game, seat, str(step))
            assert copy.view(seat).state == view.state
            if view.decision:
                assert copy.decision.seat == seat
                assert copy.decision.verbs() == view.decision.verbs()
                play(copy, 1)
        assert len(game.history.events) == played


@pytest.mark.parametrize(("rules", "options"), TABLES)
def test_a_fork_waits_where_the_game_does_and_plays_on_by_itself(rules, options):
    game = random_game(rules, **options)
    check_every_decision(game, islice(steps_of(game), 80))


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(2, 8))
@pytest.mark.parametrize(("rules", "options"), TABLES)
def test_a_whole_game_can_be_forked_at_every_decision(rules, options, seed):
    game = random_game(rules, seed, **options)
    check_every_decision(game, steps_of(game, seed=seed))


@pytest.mark.parametrize("rules", rulebooks.IDS)
def test_a_fork_plays_to_the_end(rules):
    game = random_game(rules)
    game.begin()
    copy = fork_of(play(game, 30), game.decision.seat)

    assert game.rules.winners(play(copy, 20_000).state) is not None


def hexwar_with_one_side_hidden():
    game = random_game("hexwar")
    game.begin()
    game.answer(0, Done())
    return game


def heroes_in_the_call():
    game = random_game("heroes")
    game.begin()
    while not game.state.play:
        play(game, 1)
    return game


@pytest.mark.parametrize("position", [hexwar_with_one_side_hidden, heroes_in_the_call])
def test_games_that_differ_only_in_secrets_and_dice_have_the_same_forks(position):
    game = position()
    seat = game.decision.seat
    twin = fork_of(game, seat, "other secrets")
    assert twin.state != game.state

    one, other = (play(fork_of(each, seat), 60) for each in (game, twin))

    assert one.history.events == other.history.events
    assert one.state == other.state


def test_a_hidden_deployment_is_guessed_in_its_zone_and_differently_each_time():
    game, guessed = hexwar_with_one_side_hidden(), set()
    for luck in "abcd":
        battle = fork_of(game, 1, luck).state
        places = tuple(each.at for each in battle.force(0))

        assert len(set(places)) == len(places)
        assert all(holds(zone(battle, 0), cell) for cell in places)
        guessed.add(places)
    assert len(guessed) == 4


def test_guessed_cards_are_unseen_and_not_yet_called_and_differ_each_time():
    game, guessed, positions = random_game("heroes", players=2, sides=3), set(), 0
    for step, _ in enumerate(islice(steps_of(game), 250)):
        if not any(game.state.hands[1:]):
            continue
        events = game.history.events
        turn = events[max(at for at, each in enumerate(events) if isinstance(each, RoundBegun)) :]
        gone = [each.card for each in turn if isinstance(each, CardPlayed)]
        gone += [each.card for each in turn if isinstance(each, Discarded) and each.seat == 0]

        battle = fork_of(game, 0, str(step)).state

        held = [card for hand in battle.hands for card in hand]
        assert Counter(held + gone) <= Counter(cards.deck(battle.scenario.jokers))
        if battle.play and (following := activation.next_play(battle)):
            assert cards.place(following.stands_for) >= cards.place(battle.play.stands_for)
        guessed.add(battle.hands[1:])
        positions += 1
    assert len(guessed) > positions * 0.8 > 50


def test_spread_dice_cover_the_faces_evenly_whatever_else_is_thrown_first():
    aim, dodge = Throw(1, 12, "aim", "a"), Throw(2, 12, "dodge", "b")

    def face(sample, *earlier):
        dice = spread_dice("salt", sample)
        return [dice(throw, 0) for throw in (*earlier, aim)][-1][0]

    faces = sorted(face(sample) for sample in range(4))
    assert faces == [faces[0] + step for step in (0, 3, 6, 9)]
    assert all(face(sample, dodge) == face(sample) for sample in range(4))
