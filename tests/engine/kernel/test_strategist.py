from typing import Any, ClassVar

import pytest
from attrs import evolve, frozen

from engine.kernel.decisions import Advice, Answer, Menu
from engine.kernel.dice import Stream
from engine.kernel.events import Event
from engine.kernel.game import Game, keyed_dice
from engine.kernel.game_rules import Guess
from engine.kernel.rules import Throw
from engine.kernel.strategist import Search, Strategist, Strategy, try_on_forks

SIDES = 8


@frozen
class Bet(Answer):
    """Scores a point on a roll of `odds` or less, and `sure` whatever the roll."""

    variants: ClassVar[dict[str, Any]] = {}
    odds: int
    sure: float = 0


@frozen
class Scored(Event):
    variants: ClassVar[dict[str, Any]] = {}
    points: float


@frozen
class Betting(Menu):
    bets: tuple
    seat: int = 0
    topic: str = "bet"

    def choices(self):
        return self.bets

    def advice(self, threshold):
        return Advice(self.declined, 0)


class Casino:
    """A tiny game whose state is each turn's score. It is won by scoring on the first."""

    def __init__(self, *bets, turns=100):
        self.bets, self.turns = bets, turns
        self.played = 0

    def apply(self, state, event):
        return (*state, event.points) if isinstance(event, Scored) else state

    def computer(self, state, seat):
        return ""

    def winners(self, state):
        return frozenset([0] if state[0] else []) if len(state) >= self.turns else None

    def state_seen_by(self, seat, state):
        return state

    def guess(self, view, stream):
        return Guess(view.began, view.since)

    def dropping_out(self, table):
        return None

    def proceed(self, table):
        bet = yield Betting(self.bets)
        self.played += 1
        [face] = yield Throw(1, SIDES, "bet")
        yield Scored(bet.sure + (face <= bet.odds))


class Gambler(Strategy):
    """Its policy takes the first bet, and only the first turn's score counts."""

    def __init__(self, budget=200, depth=1):
        self.budget, self.depth = budget, depth

    def candidates(self, view, stream):
        return view.decision.bets

    def value(self, state, seat):
        return state[0] if state else 0

    def horizon(self, start):
        return lambda state: len(state) >= len(start) + self.depth

    def policy(self, stream):
        return self

    def choose(self, view):
        return view.decision.declined


def begun(casino, dice=None):
    game = Game(casino, (), dice or keyed_dice(b"real"))
    game.begin()
    return game


def search_of(casino, strategy=None, key=b"bot", dice=None):
    view = begun(casino, dice).view(0)
    return Search(casino, strategy or Gambler(), view, Stream(key, "bot"))


def searched(*args, **options):
    search = search_of(*args, **options)
    list(search.run())
    return search


@pytest.mark.parametrize("key", [b"a", b"b", b"c", b"d"])
def test_it_finds_the_likeliest_bet(key):
    casino = Casino(Bet(2), Bet(4), Bet(6), Bet(1))
    bot = Strategist(casino, Gambler(), Stream(key, "bot"))

    assert bot.choose(begun(casino).view(0)) == Bet(6)


def test_a_game_that_ends_is_valued_by_who_won():
    search = searched(Casino(Bet(0), Bet(0, sure=0.1), turns=1))

    assert [each.value for each in search.ratings()] == [0, 1]


def test_the_first_candidate_keeps_a_tie():
    assert searched(Casino(Bet(SIDES), Bet(0, sure=1))).best() == Bet(SIDES)


@pytest.mark.parametrize("key", [b"a", b"b", b"c", b"d"])
def test_the_search_goes_on_among_the_rest_once_the_first_is_dropped(key):
    assert searched(Casino(Bet(0, sure=-9), Bet(4), Bet(5)), key=key).best() == Bet(5)


def test_a_candidate_that_is_clearly_worse_is_dropped_with_its_gap_in_the_ratings():
    casino = Casino(Bet(0, sure=0.5), Bet(0, sure=0.25))

    assert [each.value for each in searched(casino).ratings()] == [0.5, 0.25]
    assert casino.played == 4


def test_the_same_stream_repeats_the_search():
    casino, strategy = Casino(Bet(3), Bet(4), Bet(5)), Gambler(budget=9)

    assert searched(casino, strategy).ratings() == searched(casino, strategy).ratings()


def test_it_never_throws_the_real_dice():
    def real_dice(throw, thrown):
        pytest.fail("The search threw the game's own dice.")

    assert searched(Casino(Bet(1), Bet(7)), dice=real_dice).best() == Bet(7)


@pytest.mark.parametrize("depth", [1, 3, 7, 1000])
@pytest.mark.parametrize("budget", [1, 10, 50])
def test_it_keeps_to_its_budget_however_far_off_the_horizon_is(budget, depth):
    casino = Casino(Bet(4), Bet(4, sure=0.0001), Bet(5), turns=2000)

    shares = list(search_of(casino, Gambler(budget, depth)).run())

    assert 0 < casino.played <= budget
    assert shares == sorted(shares)
    assert all(share <= 1 for share in shares)


def test_a_single_candidate_is_not_searched():
    casino = Casino(Bet(4), Bet(4))

    assert searched(casino).ratings() == [(Bet(4), None)]
    assert casino.played == 0


def test_a_search_that_is_stopped_at_any_fork_has_an_answer():
    search = search_of(Casino(Bet(0), Bet(SIDES)))

    assert [search.best() for _ in search.run()] == [Bet(0)] * 4
    assert search.best() == Bet(SIDES)


def test_a_position_that_cannot_be_forked_gets_the_first_candidate():
    casino = Casino(Bet(0), Bet(SIDES))
    view = evolve(begun(casino).view(0), since=[Scored(1)])

    assert Strategist(casino, Gambler(), Stream(b"", "bot")).choose(view) == Bet(0)
    assert try_on_forks(casino, Gambler(), view, Bet(SIDES)) == 0


def test_trying_an_answer_gives_its_mean_gain():
    casino = Casino(Bet(0), Bet(4))

    assert try_on_forks(casino, Gambler(), begun(casino).view(0), Bet(4)) == 0.5


def test_a_candidate_that_does_not_gain_the_margin_is_dropped_after_one_fork():
    class Thrifty(Gambler):
        margin = 0.1

    casino = Casino(Bet(0), Bet(0, sure=0.05))

    assert searched(casino, Thrifty()).best() == Bet(0)
    assert casino.played == 2


@pytest.mark.parametrize("key", [b"a", b"b", b"c", b"d"])
def test_with_patience_long_odds_are_not_dropped_for_missing_at_first(key):
    strategy = Gambler()
    strategy.patience = SIDES

    assert searched(Casino(Bet(1), Bet(0, sure=0.05)), strategy, key=key).best() == Bet(1)


def test_the_budget_can_turn_on_the_position():
    casino, strategy = Casino(Bet(4), Bet(5)), Gambler()
    strategy.budget_in = lambda state: 2 + len(state)

    searched(casino, strategy)

    assert casino.played == 2
