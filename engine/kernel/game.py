"""The runner: it drives a rulebook's rules, throws their dice and records what happens."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar

from engine.kernel.decisions import Answer, Decision, RefusedError, Seat
from engine.kernel.dice import face
from engine.kernel.events import Answered, Conceded, Event, Roll, Source, seen_by
from engine.kernel.game_rules import GameRules, View
from engine.kernel.history import History, Step
from engine.kernel.rules import Rule, Table, Throw
from engine.kernel.trace import Trace

S = TypeVar("S")

MOST_EVENTS_IN_AN_ACTION = 5_000

Dice = Callable[[Throw, int], Sequence[int]]
"""Gives the faces for a throw, after so many dice have been thrown in the game."""

Standing = Callable[[Decision], Answer | None]
"""Answers a decision without the player, or gives None to wait for them."""


class RunawayError(Exception):
    """An action would never end, as when two abilities trigger each other."""


def keyed_dice(key: bytes) -> Dice:
    def dice(throw: Throw, thrown: int) -> Sequence[int]:
        return [face(key, "play", thrown + die, throw.sides) for die in range(throw.dice)]

    return dice


class Game(Generic[S]):
    """One game in play. Each method that changes it returns the `Step` to save.

    Call `begin` first, whether the game is new or is being resumed from its `steps`.
    """

    def __init__(
        self,
        rules: GameRules[S],
        start: S,
        dice: Dice,
        steps: Iterable[Step] = (),
        standing: Standing | None = None,
        trace: Trace | None = None,
    ) -> None:
        steps = tuple(steps)
        self.rules = rules
        self.start = start
        self.history = History(steps)
        self.standing = standing
        self.trace = trace
        self.decision: Decision | None = None
        self.until: Callable[[S], bool] | None = None
        """If set, play stops for good before the first action that begins in such a state."""
        self._dice = dice
        self._table = Table(start, trace)
        self._began = start
        self._rule: Rule[None] | None = None
        self._thrown = 0
        self._serial = len(steps)
        self._fresh: list[Event] = []
        self._action_length = 0

    @property
    def state(self) -> S:
        return self._table.state

    @property
    def length(self) -> int:
        """How many events stand, with those of the step that is being played."""
        return len(self.history.events) + len(self._fresh)

    def view(self, seat: Seat) -> View[S]:
        own = self.decision if self.decision and self.decision.seat == seat else None
        state = self.rules.state_seen_by(seat, self.state)
        if not self._action_length:
            return View(seat, state, own, self._serial, state, ())
        began = self.rules.state_seen_by(seat, self._began)
        since = seen_by(seat, self.history.events[-self._action_length :])
        return View(seat, state, own, self._serial, began, since)

    def begin(self) -> Step | None:
        """Run to the first decision. Gives None if the record already ends there.

        If today's rules no longer agree with a half-played action, the step cancels it.
        """
        if not self.history.stops:
            return self._play_on(None)
        at, action = self.history.stops[-1]
        if self._restore(at, action):
            return None
        self._rewind(action)
        return self._play_on(None, cancels=at - action)

    def answer(
        self, seat: Seat, answer: Answer, source: Source = Source.PERSON, serial: int | None = None
    ) -> Step:
        """Play an answer. One that is illegal or stale is refused, and changes nothing."""
        if self.decision is None:
            raise RefusedError("The game is over.")
        if seat != self.decision.seat:
            raise RefusedError("It is not your decision.")
        if serial is not None and serial != self._serial:
            raise RefusedError("That answer was for an earlier decision.")
        if reason := self.decision.refusal(answer):
            raise RefusedError(reason)
        self._record(Answered(seat, source, answer))
        try:
            return self._play_on(answer)
        except RunawayError:
            # Nothing of the action is saved, so the player may choose something else.
            self._restore(*self.history.stops[-1])
            raise

    def concession_refusal(self, seat: Seat) -> str | None:
        if self.decision is None or self.rules.winners(self.state) is not None:
            return "The game is over."
        return self.rules.concession_refusal(self.state, seat)

    def concede(self, seat: Seat) -> Step:
        """Give up, at any decision. If the game goes on, so does any action that is under way."""
        if reason := self.concession_refusal(seat):
            raise RefusedError(reason)
        under_way = self._action_length
        self._record(Conceded(seat))
        if under_way and self.rules.winners(self.state) is None:
            return self._close_step(cancels=0)
        self._rule = None
        return self._play_on(None)

    def undo_refusal(self, seat: Seat) -> str | None:
        """Why the seat cannot take back its last answer, or None if it can."""
        if self.decision is None:
            return "The game is over."
        if len(self.history.stops) < 2:
            return "There is nothing to undo."
        for event in self.history.events[self.history.stops[-2].at :]:
            if isinstance(event, Roll):
                return "Dice have been rolled since, so that stands."
            if isinstance(event, Conceded):
                return "A side has conceded since, so that stands."
            if event.reveals:
                return "Something has come to light since, so that stands."
            if isinstance(event, Answered) and event.seat != seat:
                return "Another player has answered since, so that stands."
        return None

    def undo(self, seat: Seat) -> Step:
        if reason := self.undo_refusal(seat):
            raise RefusedError(reason)
        at, action = self.history.stops[-2]
        played = len(self.history.events)
        if not self._restore(at, action):
            self._rewind(action)
            return self._play_on(None, cancels=played - action)
        return self._close_step(cancels=played - at)

    def _play_on(self, reply: object, cancels: int = 0) -> Step:
        while decision := self._run(reply):
            personal = not self.rules.computer(self.state, decision.seat)
            reply = self.standing(decision) if self.standing and personal else None
            if reply is None:
                break
            self._record(Answered(decision.seat, Source.STANDING_ORDER, reply))
        self.decision = decision
        return self._close_step(cancels)

    def _close_step(self, cancels: int) -> Step:
        step = Step(tuple(self._fresh), cancels, self._action_length)
        self._fresh.clear()
        self.history.add(step)
        self._serial += 1
        return step

    def _run(self, reply: Any) -> Decision | None:
        """Run rules until one needs an answer or the game is over."""
        while True:
            if self._rule is None:
                self._action_length, self._began = 0, self.state
                if self.rules.winners(self.state) is not None:
                    return None
                if self.until and self.until(self.state):
                    return None
                if self.trace:
                    self.trace.begin_action()
                self._rule = self.rules.dropping_out(self._table) or self.rules.proceed(self._table)
                reply = None
            try:
                request = self._rule.send(reply)
            except StopIteration:
                if not self._action_length:
                    raise RunawayError("The rules made no progress.") from None
                self._rule = None
                continue
            if isinstance(request, Event):
                self._record(request)
                reply = None
            elif isinstance(request, Throw):
                reply = self._throw(request)
            else:
                return request

    def _throw(self, throw: Throw) -> tuple[int, ...]:
        faces = (*throw.fixed, *self._dice(throw, self._thrown))
        self._thrown += throw.dice
        _, sides, purpose, by, target_number, modifiers, fixed, secret = throw
        self._record(Roll(sides, purpose, faces, by, target_number, modifiers, len(fixed), secret))
        return faces

    def _record(self, event: Event) -> None:
        self._action_length += 1
        if self._action_length > MOST_EVENTS_IN_AN_ACTION:
            raise RunawayError(f"One action ran past {MOST_EVENTS_IN_AN_ACTION} events.")
        self._table.state = self.rules.apply(self._table.state, event)
        self._fresh.append(event)
        if self.trace:
            self.trace.count_event()

    def _rewind(self, at: int) -> None:
        """Go back to the state after the first `at` events, which is between two actions."""
        past = self.history.events[:at]
        self._table = Table(self.rules.fold(self.start, past), self.trace)
        if self.trace:
            self.trace.rewind(at)
        self._thrown = sum(len(e.faces) - e.fixed for e in past if isinstance(e, Roll))
        self._rule = None
        self._fresh.clear()

    def _restore(self, at: int, action: int) -> bool:
        """Rebuild a paused action from its recorded answers. False if it now goes otherwise."""
        self._rewind(action)
        recorded = self.history.events[action:at]
        decision = self._run(None)
        while decision and len(self._fresh) < len(recorded):
            given = recorded[len(self._fresh)]
            if isinstance(given, Conceded):
                self._record(given)
                continue
            if not isinstance(given, Answered) or given.seat != decision.seat:
                return False
            if decision.refusal(given.answer):
                return False
            self._record(given)
            decision = self._run(given.answer)
        agrees = self._fresh == recorded
        self._fresh.clear()
        self.decision = decision
        return agrees
