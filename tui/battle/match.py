"""A battle as one player has it: answers go in, are saved, and then are shown."""

from collections.abc import Sequence
from typing import Any

from content.files import BadFileError
from engine.kernel.decisions import Answer, RefusedError, Seat
from engine.kernel.dice import Stream
from engine.kernel.events import Answered, Event, Source
from engine.kernel.game import RunawayError
from engine.kernel.rulebook import View
from saves.session import Session
from tui.battle.playback import Playback
from tui.battle.presenter import Presenter
from tui.seating import Seating

_ADVISER = "tactician"


class Match:
    def __init__(self, session: Session, presenter: Presenter[Any], seating: Seating) -> None:
        self.session = session
        self.game = session.game
        self.trouble = ""
        """Why play cannot go on, if it cannot. Nothing that is unsaved is shown."""
        self._presenter = presenter
        self._seating = seating
        self._deciding: Seat = 0
        self._steps_shown = len(session.added)
        self._shown = len(self.game.history.events)
        self.playback = Playback(presenter, self.game.start, self.game.history.events)

    @property
    def seat(self) -> Seat:
        """The one that this player's answers come from."""
        if self.game.decision:
            self._deciding = self.game.decision.seat
        return self._seating.seat(self.session, self._deciding)

    @property
    def waiting(self) -> bool:
        """Whether the decision is a player's at another keyboard."""
        return self.game.decision is not None and self.game.decision.seat != self.seat

    def view(self) -> View[Any]:
        return self.game.view(self.seat)

    def saved_events(self) -> Sequence[Event]:
        return self.game.history.events[: self._shown]

    def earlier_answers(self) -> list[Answer]:
        events = self.game.history.events
        return [e.answer for e in events if isinstance(e, Answered) and e.seat == self.seat]

    def advice(self) -> Answer:
        """What the bot would do. It has dice of its own, so asking changes nothing."""
        stream = Stream(self.session.record.key, f"adviser/{self._shown}")
        return self.game.rules.bots()[_ADVISER](stream).choose(self.view())

    def tip(self) -> Answer | None:
        """The bot's advice for a person, once the asking is on record. None if it cannot be."""
        try:
            self.session.note_tip()
        except BadFileError as error:
            self.trouble = str(error)
            return None
        return self.advice()

    def answer(self, answers: Sequence[Answer], source: Source = Source.PERSON) -> str:
        """Give answers until something happens that the plan did not foresee. Says what did."""
        notice = ""
        try:
            for given, answer in enumerate(answers, start=1):
                step = self.session.answer(self.seat, answer, source)
                if given < len(answers) and any(map(self._presenter.upsets_plans, step.events)):
                    notice = "Things have changed, so the rest of that order waits."
                    break
        except RefusedError as refusal:
            notice = str(refusal)
        except (BadFileError, RunawayError) as error:
            self.trouble = str(error)
        self._catch_up()
        return notice

    def undo(self) -> str:
        try:
            self.session.undo(self.seat)
        except RefusedError as refusal:
            return str(refusal)
        except BadFileError as error:
            self.trouble = str(error)
        self._catch_up()
        return "Undone."

    def retry(self) -> None:
        try:
            self.session.save()
            self.trouble = ""
        except BadFileError as error:
            self.trouble = str(error)
        self._catch_up()

    def is_behind(self) -> bool:
        """Whether another player has done something that has yet to be shown."""
        return self._steps_shown < len(self.session.added) or bool(self.session.unsaved)

    def _catch_up(self) -> None:
        if self.trouble:
            return
        events, steps = self.game.history.events, self.session.added[self._steps_shown :]
        if any(step.cancels for step in steps):
            self.playback = Playback(self._presenter, self.game.start, events)
        else:
            self.playback.play(events[self._shown :])
        self._shown, self._steps_shown = len(events), len(self.session.added)
