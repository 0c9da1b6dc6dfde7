import pickle
from typing import Any, ClassVar

import pytest
from attrs import evolve, frozen

from engine.frontier import answers as an
from engine.frontier import events as ev
from engine.frontier.decisions.offers import Offer
from engine.frontier.rulebook import RULEBOOK
from engine.kernel.decisions import Advice, Answer, Menu, RefusedError
from engine.kernel.dice import key_from_seed
from engine.kernel.events import Answered, Event, Roll, Source
from engine.kernel.game import Game, RunawayError, keyed_dice
from engine.kernel.history import History, Step
from engine.kernel.playout import Difference, first_difference, play_out, seated
from engine.kernel.rules import Throw
from tests.support.invariants import StayingBot, new_game
from tests.support.scene import only

DICE = keyed_dice(b"key")


@frozen
class Say(Answer):
    variants: ClassVar[dict[str, Any]] = {}
    word: str


@frozen
class Said(Event):
    variants: ClassVar[dict[str, Any]] = {}
    word: str


@frozen
class Mapped(Said):
    reveals = True


WALK, ROLL, PEEK, SWAP, DUEL, SPIN, QUIT = WORDS = [
    Say(word) for word in ("walk", "roll", "peek", "swap", "duel", "spin", "quit")
]


@frozen
class Turn(Menu):
    seat: int
    words: tuple
    topic: str = "turn"

    def choices(self):
        return self.words

    def advice(self, threshold):
        return Advice(self.declined, 0)


@frozen
class Parlour:
    """A tiny game whose state is what has been said. A duel asks twice, with a roll between."""

    duel_dice: int = 1
    words: tuple = tuple(WORDS)

    def apply(self, state, event):
        return (*state, event.word) if isinstance(event, Said) else state

    def fold(self, state, events):
        return (*state, *(event.word for event in events if isinstance(event, Said)))

    def computer(self, state, seat):
        return ""

    def winners(self, state):
        return frozenset() if "quit" in state else None

    def state_seen_by(self, seat, state):
        return state

    def dropping_out(self, table):
        return None

    def proceed(self, table):
        seat = table.state.count("swap") % 2
        answer = yield Turn(seat, self.words)
        yield (Mapped if answer == PEEK else Said)(answer.word)
        if answer == ROLL:
            yield Throw(2, 1000, "roll", fixed=(1,))
        if answer == DUEL:
            yield Throw(self.duel_dice, 1000, "duel")
            yield Said((yield Turn(seat, (WALK, QUIT), "riposte")).word)
        while answer == SPIN:
            yield Said("round")


PARLOUR = Parlour()


def played(*answers, standing=None):
    game = Game(PARLOUR, (), DICE, standing=standing)
    steps = [game.begin(), *(game.answer(game.decision.seat, answer) for answer in answers)]
    return game, steps


def position(game):
    return game.view(0), list(game.history.events), list(game.history.stops)


def next_roll(game):
    return only(game.answer(game.decision.seat, ROLL).events, Roll)[0].faces


@pytest.mark.parametrize(
    ("seat", "answer", "age", "reason"),
    [(0, Say("fly"), 0, "not one of"), (1, ROLL, 0, "not your"), (0, ROLL, 1, "earlier")],
)
def test_an_illegal_stale_or_wrong_seat_answer_changes_nothing(seat, answer, age, reason):
    game, _ = played(WALK)
    before = position(game)

    with pytest.raises(RefusedError, match=reason):
        game.answer(seat, answer, serial=game.view(0).serial - age)

    assert position(game) == before
    assert next_roll(game) == next_roll(played()[0])


def test_an_answer_stays_stale_after_an_undo_or_a_resume():
    game, steps = played()
    serial = game.view(0).serial
    steps += [game.answer(0, WALK, serial=serial), game.undo(0)]
    resumed = Game(PARLOUR, (), DICE, steps)
    resumed.begin()

    assert resumed.view(0).serial == game.view(0).serial
    with pytest.raises(RefusedError, match="earlier"):
        resumed.answer(0, WALK, serial=serial)


def test_a_game_that_is_over_takes_no_answer_and_no_undo():
    game, _ = played(QUIT)

    assert game.undo_refusal(0) == "The game is over."
    with pytest.raises(RefusedError, match="over"):
        game.answer(0, WALK)


def test_a_seat_is_shown_only_its_own_decision():
    game, _ = played(SWAP)

    assert (game.view(0).decision, game.view(1).decision) == (None, game.decision)


def test_a_standing_order_answers_within_the_step_and_is_recorded_as_such():
    _, steps = played(DUEL, standing=lambda turn: WALK if turn.topic == "riposte" else None)

    assert only(steps[-1].events, Answered) == [
        Answered(0, Source.PERSON, DUEL),
        Answered(0, Source.STANDING_ORDER, WALK),
    ]


def test_undo_takes_back_one_answer_at_a_time_as_far_as_the_start():
    game, _ = played(WALK, WALK)

    assert game.undo(0) == Step(cancels=2)
    assert game.state == ("walk",)
    game.undo(0)
    assert game.state == ()
    assert game.undo_refusal(0) == "There is nothing to undo."


@pytest.mark.parametrize(
    ("answers", "seat", "reason"),
    [((ROLL,), 0, "Dice"), ((PEEK,), 0, "come to light"), ((SWAP, WALK), 0, "Another player")],
)
def test_undo_stops_at_a_roll_a_revelation_or_another_seats_answer(answers, seat, reason):
    game, _ = played(*answers)
    before = position(game)

    with pytest.raises(RefusedError, match=reason):
        game.undo(seat)

    assert position(game) == before


def test_a_new_map_is_a_revelation():
    assert ev.StageBegun.reveals


def test_undo_uses_up_no_dice_and_gives_none_back():
    game, _ = played(ROLL, WALK)

    game.undo(0)

    assert next_roll(game) == next_roll(played(ROLL)[0]) != next_roll(played()[0])


def test_undo_can_return_to_the_middle_of_an_action():
    game, _ = played(DUEL, WALK)

    game.undo(0)

    assert (game.state, game.decision.topic) == (("duel",), "riposte")


def test_resuming_honours_an_undo():
    game, steps = played(WALK, SWAP)
    resumed = Game(PARLOUR, (), DICE, [*steps, game.undo(0)])

    assert resumed.begin() is None
    assert (resumed.state, resumed.decision.seat) == (("walk",), 0)


@pytest.mark.parametrize("changed", [Parlour(duel_dice=2), Parlour(words=(WALK, ROLL))])
def test_a_changed_rule_rewinds_to_the_start_of_the_action(changed):
    _, steps = played(ROLL, DUEL)
    game = Game(changed, (), DICE, steps)

    assert game.begin() == Step(cancels=len(steps[-1].events))
    assert (game.state, game.decision.topic) == (("roll",), "turn")
    assert next_roll(game) == next_roll(played(ROLL)[0])


def test_a_changed_rule_leaves_finished_actions_alone():
    original, steps = played(DUEL, WALK)
    game = Game(Parlour(duel_dice=2), (), DICE, steps)

    assert game.begin() is None
    assert game.history.events == original.history.events


def test_an_action_that_would_never_end_is_stopped_and_taken_back():
    game, _ = played(WALK)
    before = position(game)

    with pytest.raises(RunawayError, match="events"):
        game.answer(0, SPIN)

    assert position(game) == before
    assert game.answer(0, WALK).events == (Answered(0, Source.PERSON, WALK), Said("walk"))


def test_rules_that_do_nothing_are_stopped():
    class Idle(Parlour):
        def proceed(self, table):
            yield from ()

    with pytest.raises(RunawayError, match="no progress"):
        Game(Idle(), (), DICE).begin()


@pytest.mark.parametrize("step", [Step(cancels=1), Step(cancels=-1), Step(unfinished=1)])
def test_a_step_that_reaches_back_before_the_game_is_refused(step):
    with pytest.raises(ValueError, match=r"than there are|before the game"):
        History([step])


def test_a_record_agrees_with_the_rules_that_made_it():
    game, _ = played(ROLL, DUEL, WALK, SWAP, QUIT)

    assert first_difference(PARLOUR, (), DICE, game.history.events) is None


def test_the_first_event_that_a_changed_rule_alters_is_found():
    events = played(WALK, DUEL, WALK)[0].history.events

    difference = first_difference(Parlour(duel_dice=2), (), DICE, events)

    assert (difference.at, difference.recorded) == (4, events[4])
    assert len(difference.expected.faces) == 2


def test_a_recorded_answer_that_is_now_illegal_is_found_with_the_reason():
    events = played(WALK, ROLL)[0].history.events

    difference = first_difference(Parlour(words=(WALK,)), (), DICE, events)

    assert difference == Difference(2, events[2], None, "That is not one of the choices.")


def test_a_record_with_forged_missing_or_extra_events_differs():
    *start, roll = events = played(ROLL)[0].history.events
    forged = evolve(roll, faces=(1, 1, 1))

    assert first_difference(PARLOUR, (), DICE, [*start, forged]) == Difference(2, forged, roll)
    assert first_difference(PARLOUR, (), DICE, start) == Difference(2, None, roll)
    assert first_difference(PARLOUR, (), DICE, [*events, roll]) == Difference(3, roll, None)


def test_a_record_that_gives_an_answer_to_the_wrong_seat_differs():
    answered, said = played(WALK)[0].history.events

    assert first_difference(PARLOUR, (), DICE, [evolve(answered, seat=1), said]).at == 0


def test_a_battle_resumes_the_same_at_every_decision():
    game, bots = new_game(2), seated(StayingBot, b"bots")
    steps, mid_attack = [game.begin()], 0
    while decision := game.decision:
        resumed = Game(RULEBOOK, game.start, keyed_dice(key_from_seed(2)), steps)

        assert resumed.begin() is None
        assert resumed.state == game.state
        assert (type(resumed.decision), resumed.decision.seat) == (type(decision), decision.seat)
        assert resumed.decision.verbs() == decision.verbs()

        mid_attack += isinstance(decision, Offer) and decision.topic == "defence"
        answer = bots(decision.seat).choose(game.view(decision.seat))
        steps.append(game.answer(decision.seat, answer))
        assert resumed.answer(decision.seat, answer) == steps[-1]
    assert mid_attack
    assert first_difference(RULEBOOK, game.start, resumed._dice, game.history.events) is None


def test_a_view_of_any_decision_can_be_pickled_and_holds_no_key():
    game, kinds = new_game(2), set()

    for _ in play_out(game, seated(StayingBot, b"bots")):
        kind = type(game.decision), getattr(game.decision, "topic", "")
        if game.decision and kind not in kinds:
            kinds.add(kind)
            answers = list(game.decision.answers())
            pickled = pickle.dumps(game.view(game.decision.seat))
            view = pickle.loads(pickled)
            assert key_from_seed(2) not in pickled
            assert view.state == game.state
            assert list(view.decision.answers()) == answers
    assert len(kinds) >= 5


def test_undo_in_a_battle_puts_a_pioneer_back():
    game = new_game(2)
    game.begin()
    before = game.state
    game.answer(0, next(a for a in game.decision.answers() if isinstance(a, an.Deploy)))
    assert game.state != before

    game.undo(0)

    assert game.state == before
