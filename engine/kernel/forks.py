"""A fork: a private copy of a game, made from one seat's view, to be played on other dice.

A view holds no dice key and no other seat's secrets, so a fork cannot give either away.
"""

from collections import Counter, deque
from collections.abc import Sequence
from hashlib import blake2b
from typing import TypeVar

from engine.kernel.decisions import RefusedError
from engine.kernel.dice import Stream
from engine.kernel.events import Answered, Conceded, Event, Roll
from engine.kernel.game import Dice, Game
from engine.kernel.game_rules import GameRules, Guess, View
from engine.kernel.random_bot import RandomBot
from engine.kernel.rules import Throw

S = TypeVar("S")

_MOST_GUESSES = 40

SAMPLES = 32
"""How many different sets of `spread_dice` there are."""
_ORDER = [int(f"{sample:05b}"[::-1], 2) / SAMPLES for sample in range(SAMPLES)]
"""0, 1/2, 1/4, 3/4 and so on: each falls in the widest gap that the earlier ones leave."""


def fork(rules: GameRules[S], view: View[S], dice: Dice, guesses: Stream) -> Game[S]:
    """A game that waits where the view's does, and goes on with `dice`.

    A paused rule cannot be copied, so the action under way is played again as the seat saw it.
    Raises `RefusedError` if no guess at the others' secrets makes it go the same way.
    """
    for _ in range(_MOST_GUESSES):
        if game := _played_again(rules, view, dice, guesses):
            return game
    raise RefusedError("This position turns on secrets, and cannot be copied.")


class _GameWithOutcomes(Game[S]):
    """A game whose secret dice lead to a guess's outcomes, however they fall."""

    def __init__(self, rules: GameRules[S], guess: Guess[S], dice: Dice) -> None:
        super().__init__(rules, guess.began, dice)
        self._outcomes = deque(guess.outcomes)

    def _record(self, event: Event) -> None:
        is_due = self._outcomes and type(event) is type(self._outcomes[0])
        super()._record(self._outcomes.popleft() if is_due else event)


def _played_again(
    rules: GameRules[S], view: View[S], dice: Dice, guesses: Stream
) -> Game[S] | None:
    guess = rules.guess(view, guesses)
    rolls = deque(event for event in guess.since if isinstance(event, Roll))
    answers = deque(event for event in guess.since if isinstance(event, Answered | Conceded))

    def seen_then_fresh(throw: Throw, thrown: int) -> Sequence[int]:
        if rolls and not throw.secret:
            roll = rolls.popleft()
            return roll.faces[roll.fixed :]
        return dice(throw, thrown)

    game = (
        _GameWithOutcomes(rules, guess, seen_then_fresh)
        if guess.outcomes
        else Game(rules, guess.began, seen_then_fresh)
    )
    # A wrong guess can lead past the end of the action, and nothing there could match the view.
    game.until = lambda _: bool(game.history.events)
    game.begin()
    while (decision := game.decision) and not _has_arrived(game, view, guess):
        given = answers[0] if answers else None
        if isinstance(given, Conceded):
            game.concede(answers.popleft().seat)
        elif given and given.seat == decision.seat and not decision.refusal(given.answer):
            answers.popleft()
            game.answer(given.seat, given.answer, given.source)
        elif decision.seat == view.seat:
            return None
        else:
            game.answer(decision.seat, RandomBot(guesses).choose(game.view(decision.seat)))
    game.until = None
    return game if game.decision or rules.winners(view.state) is not None else None


def _has_arrived(game: Game[S], view: View[S], guess: Guess[S]) -> bool:
    here = game.view(view.seat)
    return list(here.since) == list(guess.since) and type(here.decision) is type(view.decision)


def spread_dice(salt: str, sample: int) -> Dice:
    """Dice for one of several forks, which between them cover each die's faces evenly.

    A die is known by who throws it and what for, not by its place in the game. So forks of two
    positions with the same `salt` have the same luck, and their difference is not noise.
    """
    throws = Counter[tuple[str, str]]()

    def dice(throw: Throw, thrown: int) -> Sequence[int]:
        throws[kind := (throw.purpose, throw.by)] += 1
        name = f"{salt}/{kind}/{throws[kind]}"
        return [_spread_face(f"{name}/{die}", sample, throw.sides) for die in range(throw.dice)]

    return dice


def _spread_face(die: str, sample: int, sides: int) -> int:
    digest = blake2b(die.encode(), digest_size=3).digest()
    # An odd stride keeps the spread even, and stops all the dice from rising and falling together.
    offset, stride = int.from_bytes(digest[:2]) / 0x10000, digest[2] | 1
    return int((offset + _ORDER[sample] * stride) % 1 * sides) + 1
