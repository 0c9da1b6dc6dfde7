"""The review, on a game whose true chances are known."""

from math import comb
from typing import Any, ClassVar

import pytest
from attrs import frozen

from engine.kernel.decisions import Advice, Answer, Menu, RefusedError
from engine.kernel.events import Event
from engine.kernel.game import Game
from engine.kernel.game_rules import GameRules
from engine.kernel.review.estimates import Estimates
from engine.kernel.review.reviewer import Reviewer
from engine.kernel.rules import Throw
from engine.kernel.strategist import Strategy

SIDES, SHOTS, TO_WIN = 8, 5, 3
HIT, MISS = 1, SIDES


@frozen
class Fire(Answer):
    """Hits on `odds` or less. Each gun has dice of its own, so forks differ by luck."""

    variants: ClassVar[dict[str, Any]] = {}
    gun: str
    odds: int


LEFT, RIGHT, BLIND = Fire("left", 4), Fire("right", 4), Fire("left", 1)


@frozen
class Fired(Event):
    variants: ClassVar[dict[str, Any]] = {}
    hit: bool


@frozen
class Aiming(Menu):
    seat: int = 0
    topic: str = "aim"

    def choices(self):
        return (LEFT, RIGHT, BLIND)

    def advice(self, threshold):
        return Advice(LEFT, 0)


def true_chance(shots):
    left, wanted = SHOTS - len(shots), TO_WIN - sum(shots)
    return sum(comb(left, hits) for hits in range(max(0, wanted), left + 1)) / 2**left


class Marksman(Strategy):
    budget = 100

    def __init__(self, value=true_chance):
        self._value = value

    def candidates(self, view, stream):
        return view.decision.choices()

    def value(self, state, seat):
        return self._value(state)

    def horizon(self, start):
        return lambda state: len(state) > len(start)

    def policy(self, stream):
        return self

    def choose(self, view):
        return LEFT


class Match(GameRules):
    """Three hits in five shots win. The state is whether each shot so far has hit."""

    id = "match"

    def __init__(self, marksman=None, handicap=0):
        self._marksman, self._handicap = marksman or Marksman(), handicap

    def start(self, content, setup):
        return ()

    def apply(self, state, event):
        return (*state, event.hit) if isinstance(event, Fired) else state

    def proceed(self, table):
        fire = yield Aiming()
        [face] = yield Throw(1, SIDES, fire.gun)
        yield Fired(face <= fire.odds - self._handicap)

    def winners(self, state):
        return frozenset([0] if sum(state) >= TO_WIN else []) if len(state) == SHOTS else None

    def bots(self):
        return {"tactician": self._marksman.policy}

    def features(self, state):
        return {}

    def strategy(self):
        return self._marksman


EVENTS_A_SHOT = 3


def reviewer_of(answers, faces, rules=None):
    def dice(throw, thrown):
        return [faces[thrown]]

    game = Game(Match(), (), dice)
    game.begin()
    for answer in answers:
        game.answer(0, answer)
    events = game.history.events
    return Reviewer(rules or Match(), (), dice, events, range(0, len(events) + 1, EVENTS_A_SHOT))


def reviewed(*args):
    reviewer = reviewer_of(*args)
    list(reviewer.sketch())
    list(reviewer.deepen())
    return reviewer.findings


def test_the_first_graph_is_the_rulebooks_chance_and_ends_with_the_result():
    reviewer = reviewer_of([LEFT] * SHOTS, [HIT, MISS, MISS, HIT, MISS])

    list(reviewer.sketch())

    assert reviewer.findings.chances == (1 / 2, 11 / 16, 1 / 2, 1 / 4, 1 / 2, 0)


def test_a_coarse_graph_comes_before_the_first_whole_one(monkeypatch):
    monkeypatch.setattr("engine.kernel.review.reviewer._COARSE", 3)
    reviewer = reviewer_of([LEFT] * SHOTS, [HIT, MISS, MISS, HIT, MISS])

    first = next(reviewer.findings for _ in reviewer.sketch() if reviewer.findings.chances)

    assert first.chances == (1 / 2, 1 / 2, 1 / 2, 1 / 2, 1 / 2, 0)


def test_a_turn_is_found_at_its_step_without_estimating_the_level_stretches():
    chances, asked = [0.5] * 13 + [0.25] * 20, []
    estimates = Estimates(range(len(chances)), lambda place: asked.append(place) or chances[place])

    list(estimates.take_every(8))
    list(estimates.take_where_moved(0.02))

    assert list(estimates) == chances
    assert sorted(asked) == [0, 8, 12, 13, 14, 16, 24, 32]


def test_a_point_without_an_estimate_lies_between_its_neighbours():
    estimates = Estimates([0.25, 0.9, 0.75], float)

    list(estimates.take_every(2))

    assert list(estimates) == [0.25, 0.5, 0.75]


def test_play_outs_leave_a_true_graph_nearly_alone():
    found = reviewed([LEFT] * SHOTS, [HIT, MISS, MISS, HIT, MISS])

    assert found.chances == pytest.approx((1 / 2, 11 / 16, 1 / 2, 1 / 4, 1 / 2, 0), abs=0.08)


def test_play_outs_draw_a_false_graph_toward_the_truth():
    boastful = Match(Marksman(lambda state: 0.8))

    found = reviewed([LEFT] * SHOTS, [HIT, MISS, HIT, MISS, MISS], boastful)

    assert found.chances[-2] == pytest.approx(1 / 2, abs=0.15)


def test_a_blunder_is_found_with_a_better_answer_and_what_that_was_worth():
    found = reviewed([LEFT] * 4 + [BLIND], [HIT, MISS, HIT, MISS, MISS])

    [mistake] = found.mistakes
    assert (mistake.at, mistake.played) == (4 * EVENTS_A_SHOT, (BLIND,))
    assert mistake.better in [(LEFT,), (RIGHT,)]
    assert mistake.swing == pytest.approx(1 / 8 - 1 / 2, abs=0.07)


def test_a_blunder_that_came_off_is_still_one():
    found = reviewed([LEFT] * 4 + [BLIND], [HIT, MISS, HIT, MISS, HIT])

    assert [each.played for each in found.mistakes] == [(BLIND,)]


def test_a_blunder_that_the_budget_cannot_prove_is_not_named(monkeypatch):
    monkeypatch.setattr(Marksman, "review_budget", 60)

    assert not reviewed([LEFT] * 4 + [BLIND], [HIT, MISS, HIT, MISS, MISS]).mistakes


def test_a_blunder_that_could_change_nothing_is_let_be():
    assert not reviewed([LEFT] * 3 + [BLIND] * 2, [HIT, HIT, HIT, MISS, MISS]).mistakes


@pytest.mark.parametrize("hits", range(0, 2**SHOTS, 3))
def test_an_equal_choice_is_no_mistake_however_the_dice_fell(hits):
    faces = [HIT if hits >> shot & 1 else MISS for shot in range(SHOTS)]

    assert not reviewed([RIGHT] * SHOTS, faces).mistakes


@pytest.mark.parametrize(
    ("last", "face", "swing", "odds"),
    [(LEFT, MISS, -1 / 2, 1 / 2), (BLIND, HIT, 7 / 8, 1 / 8)],
)
def test_luck_is_what_the_dice_did_beyond_the_odds_that_were_chosen(last, face, swing, odds):
    found = reviewed([LEFT] * 4 + [last], [HIT, HIT, MISS, MISS, face])

    [luck] = [each for each in found.fortunes if each.at == 4 * EVENTS_A_SHOT]
    assert luck.swing == pytest.approx(swing)
    assert luck.odds == pytest.approx(odds, abs=0.02)


def test_dice_that_could_change_nothing_are_no_luck():
    found = reviewed([LEFT] * SHOTS, [HIT, HIT, HIT, MISS, MISS])

    assert sorted(each.at // EVENTS_A_SHOT for each in found.fortunes) == [0, 1, 2]


def test_the_same_battle_always_has_the_same_review():
    battle = [RIGHT, BLIND, LEFT, RIGHT, BLIND], [HIT, MISS, HIT, MISS, MISS]

    assert reviewed(*battle) == reviewed(*battle)


def test_a_battle_that_todays_rules_would_play_otherwise_is_refused():
    reviewer = reviewer_of([LEFT] * SHOTS, [4] * SHOTS, Match(handicap=1))

    with pytest.raises(RefusedError, match="The rules have changed"):
        list(reviewer.sketch())
    assert not reviewer.findings.chances


def test_rules_with_no_strategy_are_refused():
    rules = Match()
    rules.strategy = lambda: None

    with pytest.raises(RefusedError, match="no way to judge"):
        reviewer_of([LEFT] * SHOTS, [HIT] * SHOTS, rules)
