"""What every rulebook promises, whatever its rules are. `POSSE_SOAK_GAMES` plays more games."""

import json
import os
import pickle
from functools import cache
from itertools import islice

import pytest
from attrs import evolve, fields, has

from engine import rulebooks
from engine.kernel.decisions import NOBODY, Answer, RefusedError
from engine.kernel.events import Event, seen_by
from engine.kernel.game import Game
from engine.kernel.playout import first_difference
from saves.games import records
from saves.games.records import Record
from tests.support.invariants import check_nothing_is_stale
from tests.support.skirmishes import library, new_game, steps_of

pytestmark = pytest.mark.parametrize("rules", rulebooks.IDS)

GAMES = int(os.environ.get("POSSE_SOAK_GAMES", 3))


def options(rules):
    return {"against": "random"} if "against" in rulebooks.load(rules).options else {}


@cache
def played(rules):
    """One whole game, with its steps, and the state and the decision after each."""
    game = new_game(rules, **options(rules))
    moments = [(step, game.state, game.decision) for step in steps_of(game)]
    setup = game.start.setup
    return Record.new(game.rules, library(rules), 1, setup), moments


@pytest.mark.soak
def test_random_play_ends_and_its_events_fold_to_the_live_state(rules):
    for seed in range(GAMES):
        game = new_game(rules, seed, **options(rules))
        for _ in steps_of(game, seed=seed):
            pass

        assert game.rules.winners(game.state) is not None
        assert game.rules.fold(game.start, game.history.events) == game.state


def test_no_state_keeps_a_value_that_has_gone_stale(rules):
    _, moments = played(rules)

    for _, state, _ in moments:
        check_nothing_is_stale(state)


def test_it_says_whether_it_has_a_campaign(rules):
    rulebook = rulebooks.load(rules)

    if rulebook.has_campaign:
        assert rulebook.campaign() is rulebook.campaign()
    else:
        with pytest.raises(RefusedError, match="have no campaign"):
            rulebook.campaign()


def test_a_save_reads_back_as_it_was_written_and_verifies(rules, tmp_path):
    record, moments = played(rules)
    record = evolve(record, steps=[step for step, _, _ in moments])

    records.write(tmp_path / "battle.toml", record)
    read = records.read(tmp_path / "battle.toml")

    assert (read.setup, read.content, read.steps) == (record.setup, record.content, record.steps)
    assert first_difference(read.rules, read.start(), read.dice(), read.events()) is None


def test_a_save_resumes_at_every_decision(rules):
    record, moments = played(rules)
    steps = [step for step, _, _ in moments]
    # Folding from the start each time would be quadratic, so the game remembers the way.
    rulebook = _Remembering(record.rules)

    for count, (_, state, decision) in enumerate(moments, start=1):
        game = Game(rulebook, rulebook.start_of(record), record.dice(), steps[:count])

        assert game.begin() is None
        assert evolve(game.state, content=state.content) == state
        assert type(game.decision) is type(decision)
        assert decision is None or game.decision.verbs() == decision.verbs()


class _Remembering:
    def __init__(self, rules):
        self._rules, self._states = rules, []

    def __getattr__(self, name):
        return getattr(self._rules, name)

    def start_of(self, record):
        self._states = self._states or [record.start()]
        return self._states[0]

    def fold(self, start, events):
        for event in events[len(self._states) - 1 :]:
            self._states.append(self._rules.apply(self._states[-1], event))
        return self._states[len(events)]


def test_every_option_is_legal_and_can_be_written_down(rules):
    record, moments = played(rules)
    codec = records.codec(record.rules)

    for _, _, decision in moments[:-1:5]:
        assert next(decision.answers())
        for verb in decision.verbs():
            for answer in islice(decision.options(verb), 3):
                assert decision.refusal(answer) is None
                assert codec.read(json.loads(json.dumps(codec.write(answer))), Answer) == answer


def test_a_seat_sees_just_what_its_own_events_fold_to(rules):
    record, moments = played(rules)
    rulebook, start = record.rules, evolve(record.start(), content=library(rules).content)
    seats = {decision.seat for _, _, decision in moments[:-1]}

    for seat in (*sorted(seats), NOBODY):
        known = rulebook.state_seen_by(seat, start)
        for step, state, _ in moments:
            known = rulebook.fold(known, seen_by(seat, step.events))

            assert known == rulebook.state_seen_by(seat, state)


def test_a_decision_holds_nothing_that_its_seat_may_not_know(rules):
    record, moments = played(rules)

    for _, state, decision in moments[:-1]:
        held = (
            [getattr(decision, f.name) for f in fields(type(decision))]
            if has(type(decision))
            else []
        )
        for battle in (each for each in held if type(each) is type(state)):
            assert battle == record.rules.state_seen_by(decision.seat, battle)


def test_a_view_can_be_pickled_after_it_has_been_used(rules):
    game = new_game(rules, **options(rules))
    for _ in islice(steps_of(game), 40):
        pass
    view = game.view(game.decision.seat)
    answers = list(view.decision.answers())

    assert list(pickle.loads(pickle.dumps(view)).decision.answers()) == answers


def test_no_event_hides_one_of_the_kernel_s(rules):
    assert not rulebooks.load(rules).event_family.variants.keys() & Event.variants.keys()
