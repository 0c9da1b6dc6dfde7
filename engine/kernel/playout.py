"""Whole games played by bots, and recorded games played again."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from attrs import evolve

from engine.kernel.decisions import Seat
from engine.kernel.dice import Stream
from engine.kernel.events import Answered, Conceded, Event, Roll, Source
from engine.kernel.game import Dice, Game
from engine.kernel.game_rules import Bot, GameRules
from engine.kernel.history import Step
from engine.kernel.rules import Throw

S = TypeVar("S")


def seated(
    make: Callable[[Stream], Bot], key: bytes, game: Game[Any] | None = None
) -> Callable[[Seat], Bot]:
    """A bot for each seat that asks, each with dice of its own. A game's computer has its own."""
    bots: dict[Seat, Bot] = {}

    def bot(seat: Seat) -> Bot:
        if seat not in bots:
            name = game and game.rules.computer(game.start, seat)
            maker = game.rules.bots()[name] if game and name else make
            bots[seat] = maker(Stream(key, f"bot/{seat}"))
        return bots[seat]

    return bot


def play_out(game: Game[Any], bots: Callable[[Seat], Bot]) -> Iterator[Step]:
    """Play a game to its end. At each step, `game.decision` is the next to be answered."""
    if step := game.begin():
        yield step
    while game.decision:
        seat = game.decision.seat
        yield game.answer(seat, bots(seat).choose(game.view(seat)), Source.BOT)


def inherited_dice(events: Sequence[Event], count: int, fresh: Dice) -> Dice:
    """Dice whose first `count` fall as they did in these events."""
    rolls: dict[tuple[int, int, int], Sequence[int]] = {}
    so_far = 0
    for event in events:
        if isinstance(event, Roll) and so_far < count:
            faces = event.faces[event.fixed :]
            rolls[so_far, len(faces), event.sides] = faces
            so_far += len(faces)

    def dice(throw: Throw, thrown: int) -> Sequence[int]:
        # Rules that have changed may ask for other dice than were thrown.
        return rolls.get((thrown, throw.dice, throw.sides)) or fresh(throw, thrown)

    return dice


class Difference(NamedTuple):
    """Where a record and today's rules part ways. Events are counted from 0."""

    at: int
    recorded: Event | None
    expected: Event | None
    refusal: str | None = None


def first_false_roll(dice: Dice, recorded: Sequence[Event]) -> Difference | None:
    """The first roll that these dice did not give. No rule is run, so changed rules hide none."""
    thrown = 0
    for at, event in enumerate(recorded):
        if isinstance(event, Roll):
            fixed, count = event.faces[: event.fixed], len(event.faces) - event.fixed
            faces = (*fixed, *dice(Throw(count, event.sides, event.purpose), thrown))
            if faces != event.faces:
                return Difference(at, event, evolve(event, faces=faces))
            thrown += count
    return None


def first_difference(
    rules: GameRules[S], start: S, dice: Dice, recorded: Sequence[Event]
) -> Difference | None:
    """Give the recorded answers to today's rules, and see whether the same things happen."""
    return next(filter(None, played_again(Game(rules, start, dice), recorded)), None)


def played_again(game: Game[Any], recorded: Sequence[Event]) -> Iterator[Difference | None]:
    """Play a new game by a record. Yields None before each answer, and ends with any difference."""
    game.begin()
    played, at = game.history.events, 0
    while at < max(len(played), len(recorded)):
        old = recorded[at] if at < len(recorded) else None
        if at == len(played) and game.decision and isinstance(old, Answered):
            if refusal := game.decision.refusal(old.answer):
                yield Difference(at, old, None, refusal)
                return
            yield None
            game.answer(game.decision.seat, old.answer, old.source)
        elif at == len(played) and isinstance(old, Conceded):
            if refusal := game.concession_refusal(old.seat):
                yield Difference(at, old, None, refusal)
                return
            game.concede(old.seat)
        new = played[at] if at < len(played) else None
        if old != new:
            yield Difference(at, old, new)
            return
        at += 1
