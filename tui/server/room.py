"""One served game, and the players who are at it. All of this needs the room's `lock`."""

from collections import deque
from contextlib import suppress
from pathlib import Path
from threading import RLock
from time import monotonic
from typing import TYPE_CHECKING, Any, NamedTuple

from attrs import evolve

from content.files import BadFileError
from engine.board.cells import Cell
from engine.kernel.decisions import Answer, Decision, RefusedError, Seat
from engine.kernel.events import Source
from engine.kernel.game import RunawayError, Standing
from engine.kernel.history import Step
from engine.kernel.rulebook import Rulebook
from engine.kernel.standing import standing_answer
from saves import settings
from saves.journal import LARGEST_SAVE
from saves.pacts import Pact, Pacts, fresh_code, mark_of
from saves.players import PlayerId, Players
from saves.session import Session
from tui.seating import Orders

if TYPE_CHECKING:
    from tui.server.guest import Guest

CODE_LENGTH = 5
_STAND_IN = "tactician"
_SECONDS_BETWEEN_BOT_ANSWERS = 0.15
_STEPS_UNMEASURED = 200
_DEFAULTS = settings.Settings()


class Remark(NamedTuple):
    """A line of chat, or a pointing finger."""

    player: PlayerId
    name: str
    at: float
    words: str = ""
    cell: Cell | None = None


class _Shared(Session):
    def __init__(self, path: Path, orders: Orders, room: "Room") -> None:
        self._room = room
        self._measured_at: int | None = None
        super().__init__(path, orders)

    def answer(self, seat: Seat, answer: Answer, source: Source = Source.PERSON) -> Step:
        if self._measured_at is None or len(self.added) >= self._measured_at + _STEPS_UNMEASURED:
            self._room.check_ceiling()
            self._measured_at = len(self.added)
        try:
            return super().answer(seat, answer, source)
        except (RefusedError, BadFileError, RunawayError):
            raise
        except Exception:
            # Half an action has been applied. Only the file is sound, so nobody may play on.
            self._room.clear_out("That game met a fault. It is saved; connect again to go on.")
            raise

    def close(self) -> None:
        """One page is done with it, but another player's may not be."""
        self._room.release(self.path)

    def shut(self) -> None:
        super().close()


class Room:
    def __init__(self, path: Path, owner: PlayerId, players: Players, pacts: Pacts) -> None:
        self.path = path
        self.lock = RLock()
        self.guests: dict[PlayerId, Guest] = {}
        self.sessions: dict[Path, _Shared] = {}
        self.pact = Pact(code="", save=str(path), mark="", players=(owner,))
        self.bots: set[Seat] = set()
        """The seats that have been handed to the bot while their players are away."""
        self.remarks: deque[Remark] = deque(maxlen=3)
        self.status = ""
        """For the list of games to watch, which reads it without the lock."""
        self.showing = path
        """The file of the battle that is being fought, or else the game's. It needs no lock."""
        self._players = players
        self._pacts = pacts
        self._progress: object = None
        self._waiting_since = monotonic()

    def session(self, path: Path) -> Session:
        """The game's own save, or one of its battles. Raises `BadFileError`."""
        if path not in self.sessions:
            self.sessions[path] = session = _Shared(path, self._orders, self)
            if path == self.path:
                self._seat_players(session)
        return self.sessions[path]

    def _seat_players(self, session: Session) -> None:
        record, seats = session.record, session.game.rules.seats(session.game.state)
        if pact := self._pacts.of(self.path, record):
            self.pact = pact
            self.drop_parted_seats()
        elif seats > 1:
            self._pacts.prune(self.pact.players[0])
            players = (self.pact.players[0], *[""] * (seats - 1))
            self.agree(code=fresh_code(CODE_LENGTH), mark=mark_of(record), players=players)

    def drop_parted_seats(self) -> None:
        """A player whose Posse has left the game has no more part in it."""
        if (session := self.sessions.get(self.path)) and not session.unsaved:
            seats = session.game.rules.seats(session.game.state)
            if seats < len(self.pact.players):
                self.pact = evolve(self.pact, players=self.pact.players[:seats])
                # If this cannot be saved, it is worked out again the next time.
                with suppress(BadFileError):
                    self.agree()

    def check_ceiling(self) -> None:
        """A full quota stops no game, but going round in circles must not fill the disk."""
        home = self._players.home(self.pact.players[0])
        if home.quota is not None and home.size() > 2 * home.quota + LARGEST_SAVE:
            raise BadFileError("This game's owner is far over quota, and must delete some games.")

    def clear_out(self, words: str) -> None:
        for guest in self.guests.values():
            guest.dismiss(words)
        self.guests.clear()
        self.sweep()

    def agree(self, **changes: Any) -> None:
        """Raises `BadFileError`, and then nothing has changed."""
        self._pacts.store(pact := evolve(self.pact, **changes))
        self.pact = pact

    def take_seat(self, player: PlayerId) -> bool:
        """False if none is free."""
        players = list(self.pact.players)
        if "" not in players:
            return False
        self.bots.discard(seat := players.index(""))
        players[seat] = player
        self.agree(players=tuple(players))
        return True

    def seats_of(self, player: PlayerId) -> list[Seat]:
        return [seat for seat, each in enumerate(self.pact.players) if each == player]

    def _orders(self, rulebook: Rulebook[Any]) -> Standing:
        def answer(decision: Decision) -> Answer | None:
            return standing_answer(self._settings(decision.seat).orders_for(rulebook), decision)

        return answer

    def _settings(self, seat: Seat) -> settings.Settings:
        player = self.pact.players[seat] if seat < len(self.pact.players) else ""
        if guest := self.guests.get(player):
            return guest.settings
        try:
            return settings.load(self._players.home(player).settings) if player else _DEFAULTS
        except BadFileError:
            return _DEFAULTS

    def pending(self) -> tuple[Session, Decision] | None:
        """The decision that the room is waiting for: the battle's, if one is being fought."""
        for session in reversed(self.sessions.values()):
            game, record = session.game, session.record
            riding = record.is_campaign and record.rulebook.campaign().battle_due(game.state)
            if game.decision and not riding and not session.unsaved:
                return session, game.decision
        return None

    def progress(self) -> object:
        """A value that changes whenever the game does."""
        return [(path, len(each.added), len(each.unsaved)) for path, each in self.sessions.items()]

    def seconds_to_bot(self) -> float | None:
        """How long until the bot makes the pending decision, if it is going to."""
        if (progress := self.progress()) != self._progress:
            self._progress, self._waiting_since = progress, monotonic()
        if (pending := self.pending()) is None:
            return None
        handed = pending[1].seat in self.bots
        allowed = _SECONDS_BETWEEN_BOT_ANSWERS if handed else self.pact.seconds
        return max(0, self._waiting_since + allowed - monotonic()) if allowed else None

    def restart_clock(self) -> None:
        self._waiting_since = monotonic()

    def let_bot_play(self) -> None:
        """Raises `BadFileError`."""
        if self.seconds_to_bot() == 0 and (pending := self.pending()):
            session, decision = pending
            session.answer(decision.seat, session.advice(_STAND_IN, decision.seat), Source.BOT)

    def sweep(self) -> None:
        """Close the saves that no page shows any more."""
        for path in list(self.sessions):
            self.release(path)

    def release(self, path: Path) -> None:
        shown = [page.session for guest in self.guests.values() for page in guest.pages]
        if path in self.sessions and self.sessions[path] not in shown:
            self.sessions.pop(path).shut()
