"""A battle as one player has it: answers go in, are saved, and then are shown."""

from collections.abc import Sequence
from time import monotonic
from typing import Any

from content.files import BadFileError
from engine.kernel.decisions import NOBODY, Answer, RefusedError, Seat
from engine.kernel.events import Answered, Event, Source, seen_by
from engine.kernel.game import RunawayError
from engine.kernel.game_rules import View
from saves.errors import BotError
from saves.games.session import Session
from saves.games.thinking import Thinking
from tui.battle.playback import Playback
from tui.battle.tips import Tip
from tui.presenting.battle import Presenter
from tui.toolkit.seating import Seating

CUT_SHORT = "Things have changed, so the rest of that order waits."
_ADVISER = "tactician"
_SECONDS_UNSHOWN = 1.0
"""The computer's turn is played out as one, which one key skips, unless it takes longer."""


class BattleInPlay:
    def __init__(self, session: Session, presenter: Presenter[Any], seating: Seating) -> None:
        self.session = session
        self.game = session.game
        self.trouble = ""
        """Why play cannot go on, if it cannot. Nothing that is unsaved is shown."""
        self._presenter = presenter
        self._seating = seating
        self._deciding: Seat = 0
        self._held: tuple[Sequence[Answer], Source] | None = None
        """The rest of an order, in the middle of which the computer has something to decide."""
        self._steps_shown = len(session.added)
        self._thought = 0.0
        """The seconds for which the computer has thought since anything was shown."""
        self._shown = len(self.game.history.events)
        shared = len({seating.seat(session, seat) for seat in range(self._people)}) > 1
        self._look_as(NOBODY if shared else self._due)

    def _look_as(self, seat: Seat) -> None:
        self.viewer = seat
        """Whose secrets the screen may show."""
        self._seen = seen_by(seat, self.game.history.events[: self._shown])
        self.playback = Playback(self._presenter, self.game.start, self._seen, self.game.trace)

    @property
    def _people(self) -> int:
        return self.game.rules.seats(self.game.state)

    @property
    def _due(self) -> Seat:
        if self.game.decision and self.game.decision.seat < self._people:
            self._deciding = self.game.decision.seat
        return self._seating.seat(self.session, self._deciding)

    @property
    def next_viewer(self) -> Seat | None:
        """Who must be handed the keyboard before play goes on, if there are secrets to keep."""
        secrets = self.game.decision and self.game.rules.keeps_secrets(self.game.state)
        return self._due if secrets and self._due != self.viewer else None

    def hand_over(self) -> None:
        self._look_as(self._due)

    @property
    def seat(self) -> Seat:
        """The one that this player's answers come from."""
        return self._due if self.next_viewer is None else self.viewer

    @property
    def stint(self) -> object:
        """A value that changes when the round does, or a rival takes the keyboard."""
        return self._presenter.round_of(self.game.state), self._presenter.rivals and self._due

    @property
    def waiting(self) -> bool:
        """Whether the decision is the computer's, or a player's at another keyboard."""
        decision = self.game.decision
        return decision is not None and (decision.seat != self.seat or self.session.is_thinking)

    @property
    def is_thinking(self) -> bool:
        """Whether the game waits for `think`."""
        return self.session.is_thinking and not self.trouble

    def think(self) -> bool:
        """Do a slice of the computer's thinking. Gives whether there is anything new to show."""
        session, start = self.session, monotonic()
        try:
            session.think()
        except (BadFileError, RunawayError) as error:
            self.trouble = str(error)
            return True
        self._thought += monotonic() - start
        is_due = (
            session.is_searching or not session.is_thinking or self._thought >= _SECONDS_UNSHOWN
        )
        if shows := is_due and len(session.added) > self._steps_shown:
            self._catch_up()
        return shows

    def finish_order(self) -> str:
        """Give the answers that waited for the computer, if it is done. Says what `answer` does."""
        if self._held is None or self.session.is_thinking or self.trouble:
            return ""
        held, self._held = self._held, None
        return self.answer(*held)

    def view(self) -> View[Any]:
        return self.game.view(self.seat)

    def saved_events(self) -> Sequence[Event]:
        """As the viewer saw them."""
        return self._seen

    def story_so_far(self) -> Sequence[Event]:
        """With whatever has stopped being a secret."""
        events = self.game.history.events[: self._shown]
        return self.game.rules.disclosed(self.viewer, events, self.playback.state)

    def traced(self, start: int = 0) -> list[str]:
        """The notes of the game's trace, if it has one, from the one at `start`."""
        notes = self.game.trace.notes if self.game.trace else []
        return [self._presenter.traced(note.fact) for note in notes[start:]]

    def earlier_answers(self) -> list[Answer]:
        events = self.game.history.events
        return [e.answer for e in events if isinstance(e, Answered) and e.seat == self.seat]

    def advice(self) -> Answer:
        return self.session.advice(_ADVISER, self.seat)

    def autoplay(self) -> Sequence[Answer]:
        """The answer of the bot that the player has handed over to, or none if it fails."""
        try:
            return [self.session.advice(self._seating.autoplayer, self.seat)]
        except BotError as error:
            self.trouble = str(error)
            return []

    @property
    def can_retry(self) -> bool:
        """Whether the `trouble` may pass, as when a disk is cleared or a bot's file is mended."""
        bots = (self._seating.autoplayer, self._seating.against)
        return bool(self.session.unsaved) or not all(isinstance(each, str) for each in bots)

    def note_tip(self) -> bool:
        """Put on record that a tip was asked for. If this gives False, none may be given."""
        try:
            self.session.note_tip()
        except BadFileError as error:
            self.trouble = str(error)
        return not self.trouble

    def start_tip(self) -> Thinking | None:
        return self.session.start_thinking(self.seat)

    def tip(self, thinking: Thinking | None) -> Tip:
        """What a finished search advises, or without one, what the tactician does."""
        answer = thinking.search.best() if thinking else self.advice()
        view = self.view()
        assert view.decision is not None
        chances = self.session.record.rulebook.chances(view.state, answer)
        ratings = thinking.search.ratings() if thinking else ()
        return Tip(answer, chances, ratings, view.decision.is_forced())

    def answer(self, answers: Sequence[Answer], source: Source = Source.PERSON) -> str:
        """Give answers until something happens that the plan did not foresee. Says what did."""
        notice = ""
        try:
            for given, answer in enumerate(answers, start=1):
                step = self.session.answer(self.seat, answer, source)
                if given < len(answers) and any(map(self._presenter.upsets_plans, step.events)):
                    notice = CUT_SHORT
                    break
                if given < len(answers) and self.session.is_thinking:
                    self._held = answers[given:], source
                    break
        except RefusedError as refusal:
            notice = str(refusal)
        except (BadFileError, RunawayError) as error:
            self.trouble = str(error)
        self._catch_up()
        return notice

    @property
    def own_seats(self) -> list[Seat]:
        """Those that are played from this keyboard."""
        return self._seating.own_seats(self.session)

    def may_concede(self) -> list[Seat]:
        return [seat for seat in self.own_seats if not self.game.concession_refusal(seat)]

    def concede(self, seat: Seat) -> str:
        """Gives any refusal."""
        try:
            self.session.concede(seat)
        except RefusedError as refusal:
            return str(refusal)
        except (BadFileError, RunawayError) as error:
            self.trouble = str(error)
        self._held = None
        self._catch_up()
        return ""

    def undo(self) -> str:
        try:
            self.session.undo(self.seat)
        except RefusedError as refusal:
            return str(refusal)
        except BadFileError as error:
            self.trouble = str(error)
        self._held = None
        self._catch_up()
        return "Undone."

    def retry(self) -> None:
        try:
            self.session.save()
            self.trouble = ""
        except (BadFileError, RunawayError) as error:
            self.trouble = str(error)
        self._catch_up()

    def is_behind(self) -> bool:
        """Whether another player has done something that has yet to be shown."""
        # A step that is only a note has nothing to show, and must not wipe a tip off the screen.
        steps = self.session.added[self._steps_shown :]
        return any(step.events or step.cancels for step in steps) or bool(self.session.unsaved)

    def _catch_up(self) -> None:
        if self.trouble:
            return
        events, steps = self.game.history.events, self.session.added[self._steps_shown :]
        news = seen_by(self.viewer, events[self._shown :])
        self._shown, self._steps_shown, self._thought = len(events), len(self.session.added), 0
        if any(step.cancels for step in steps):
            self._look_as(self.viewer)
        else:
            self._seen = [*self._seen, *news]
            self.playback.play(news)
