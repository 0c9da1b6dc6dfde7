"""Every rulebook has a chance to win for any seat, and its battles can be reviewed."""

from itertools import islice

import pytest

from benchmarks.review.blunders import finished
from engine import rulebooks
from engine.kernel.decisions import Question
from engine.kernel.dice import Stream, key_from_seed
from engine.kernel.game import Game, keyed_dice
from engine.kernel.playout import played_again
from engine.kernel.review.fortune import Fortunes
from engine.kernel.review.graph import Graph
from engine.kernel.review.rerun import Rerun
from engine.kernel.review.reviewer import Reviewer
from tests.conformance.test_forks import TABLES, random_game, seats
from tests.conformance.test_shown_odds import attacks
from tests.support.skirmishes import SKIRMISHES, steps_of


def play_on(game):
    """The odds that are shown suppose that every question is declined."""
    bot = game.rules.bots()["tactician"](Stream(b"luck", "bot"))
    while decision := game.decision:
        declined = decision.declined if isinstance(decision, Question) else None
        yield game.answer(decision.seat, declined or bot.choose(game.view(decision.seat)))


def chances(game):
    """One for each side that can win apart from the rest."""
    sides = set(getattr(game.state, "teams", seats(game)))
    return [game.rules.strategy().chance(game.state, seat) for seat in sides]


@pytest.mark.parametrize(("rules", "options"), TABLES)
def test_every_side_has_some_chance_and_together_they_have_about_one(rules, options):
    game = random_game(rules, **options)

    for _ in islice(steps_of(game), 0, 120, 8):
        if game.decision:
            assert all(0 < each < 1 for each in chances(game))
            assert sum(chances(game)) < 1.25


@pytest.mark.parametrize("rules", SKIRMISHES)
def test_placing_figures_first_is_no_advantage(rules):
    game = random_game(rules)
    before = chances(game)

    for _ in steps_of(game):
        if game.state.round:
            break
        assert chances(game) == pytest.approx(before, abs=0.1)


@pytest.mark.parametrize("rules", SKIRMISHES)
def test_the_odds_of_luck_are_those_that_the_attack_showed(rules, monkeypatch):
    rulebook, dice = rulebooks.load(rules), keyed_dice(b"luck")
    battle, answer, kill = next(
        (battle, answer, odds.chances[rulebook.out])
        for battle, answer, odds in attacks(rules)
        if 0.1 < odds.chances.get(rulebook.out, 0) < 0.9
    )
    game = Game(rulebook, battle, dice)
    game.begin()
    game.answer(game.decision.seat, answer)
    list(islice(play_on(game), 6))

    def is_out(state):
        return bool(state.figures[answer.target].fate)

    strategy = rulebook.strategy()
    monkeypatch.setattr(strategy, "chance", lambda state, seat: 0.25 + is_out(state) / 2)
    rerun = Rerun(rulebook, battle, dice, game.history.events)
    list(rerun.run())
    rerun.actions[1:] = []
    [luck] = finished(Fortunes(rulebook, rerun, Graph(rulebook, strategy, 1)).find(1))

    assert luck.odds == pytest.approx(
        kill if is_out(rerun.actions[0].after) else 1 - kill, abs=0.08
    )


@pytest.mark.soak
@pytest.mark.parametrize("rules", rulebooks.IDS)
def test_a_whole_battle_is_reviewed(rules, monkeypatch):
    game, dice = random_game(rules), keyed_dice(key_from_seed(1))
    monkeypatch.setattr(type(game.rules.strategy()), "review_budget", 300)
    list(steps_of(game))
    events, stops = game.history.events, [each.at for each in game.history.stops]
    reviewer = Reviewer(game.rules, game.start, dice, events, stops)

    list(reviewer.sketch())
    list(reviewer.deepen())

    found = reviewer.findings
    assert len(found.chances) == len(stops)
    assert all(0 < each < 1 for each in found.chances[:-1])
    assert found.chances[-1] == (0 in game.rules.winners(game.state))
    assert all(0 < each.odds <= 1 and each.at < each.end for each in found.fortunes)
    for mistake in found.mistakes:
        again = Game(game.rules, game.start, dice)
        any(played_again(again, events[: mistake.at]))
        assert again.decision.refusal(mistake.better[0]) is None
        assert mistake.better != mistake.played
