"""One served game, and the players who are at it. All of this needs the room's `lock`."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from threading import RLock
from time import monotonic, time
from typing import Any, NamedTuple, Protocol

from attrs import evolve

from content.files import BadFileError
from engine.board.cells import Cell
from engine.kernel.decisions import Answer, Decision, RefusedError, Seat
from engine.kernel.events import Source
from engine.kernel.game import RunawayError, Standing
from engine.kernel.history import Step
from engine.kernel.rulebook import Rulebook
from engine.kernel.standing import standing_answer
from saves.errors import ChangedError
from saves.games.session import Session
from saves.player import settings
from saves.server.ceiling import Ceiling
from saves.server.players import PlayerId, Players, Profile
from saves.server.runs.endings import LoggedSession
from saves.server.seat_plans import Missed, SeatPlan, SeatPlans, fresh_code, mark_of, owner_of
from tui.menus.registry import presenter_of, status_of_game
from tui.replay import transcript
from tui.replay.clips import Clip
from tui.server.messages import LiveGame
from tui.toolkit import text
from tui.toolkit.seating import Orders
from tui.toolkit.shell import Page
from tui.toolkit.text import Line, line

_STAND_IN = "tactician"
_SECONDS_BETWEEN_BOT_ANSWERS = 0.15
_MOST_REMARKS = 3
_SECONDS_A_DAY = 24 * 60 * 60
_SECONDS_BETWEEN_SIGHTINGS = 600
_CHANGED = "Another program changed that save, so the last order is lost. Connect again to go on."
_DEFAULTS = settings.Settings()


class Occupant(Protocol):
    """What a room needs of the shell of a player who is in it."""

    player: PlayerId
    profile: Profile
    settings: settings.Settings
    pages: list[Page]
    wake: Callable[[], None]
    dismiss: Callable[[str], None]

    @property
    def name(self) -> str: ...


class Remark(NamedTuple):
    """A line of chat, or a cell that a player points at."""

    player: PlayerId
    name: str
    at: float
    words: str = ""
    cell: Cell | None = None
    is_spectators: bool = False

    def spoken(self) -> Line:
        name = line(text.name(self.name), ", watching," if self.is_spectators else "")
        if self.cell:
            return line(name, f" points at {self.cell.x},{self.cell.y}")
        return line(name, " says: ", text.name(self.words))


class Listing(NamedTuple):
    """What the lobby says of a room's players."""

    names: str
    is_watchable: bool
    known: object
    """It holds while the room's seats and its occupants' profiles are these."""
    until: float


class _SharedSession(LoggedSession):
    def __init__(self, path: Path, orders: Orders, room: "Room") -> None:
        self._room = room
        super().__init__(path, orders, room._players)

    def answer(self, seat: Seat, answer: Answer, source: Source = Source.PERSON) -> Step:
        self._room._ceiling.count_answer(self._room.seat_plan.owner)
        try:
            return super().answer(seat, answer, source)
        except (RefusedError, BadFileError, RunawayError):
            raise
        except Exception:
            # Half an action has been applied. Only the file is sound, so nobody may play on.
            self._room.clear_out("That game met a fault. It is saved; connect again to go on.")
            raise

    def save(self) -> None:
        try:
            super().save()
        except ChangedError:
            # The file can be opened afresh only once every player has let it go.
            if len(self._room.shells) > 1:
                self._room.clear_out(_CHANGED)
            raise

    def close(self) -> None:
        """Close the save, unless another player's page still shows it."""
        self._room.release(self.path)

    def shut(self) -> None:
        super().close()


class Room:
    def __init__(
        self,
        path: Path,
        players: Players,
        seat_plans: SeatPlans,
        ceiling: Ceiling,
        absence_days: int,
    ) -> None:
        self.path = path
        self.lock = RLock()
        self.shells: dict[PlayerId, Occupant] = {}
        self.sessions: dict[Path, _SharedSession] = {}
        self.seat_plan = SeatPlan(code="", save=str(path), mark="", players=(owner_of(path),))
        self.absence_days = absence_days
        self.remarks: Sequence[Remark] = ()
        self.spectators: dict[Occupant, float] = {}
        """Each with when they came. These and `remarks` need no lock: spectators hold none."""
        self.rules = self.daily = ""
        self.status, self.outline = "", ("", "")
        """For the lobby, which reads them without the lock."""
        self.listed: Listing | None = None
        self.showing = path
        """The file of the battle that is being fought, or else the game's. It needs no lock."""
        self._players = players
        self._seat_plans = seat_plans
        self._ceiling = ceiling
        self._progress: object = None
        self._waiting_since = monotonic()

    def session(self, path: Path) -> Session:
        """The game's own save, or one of its battles. Raises `BadFileError`."""
        if path not in self.sessions:
            self.sessions[path] = session = _SharedSession(path, self._orders, self)
            if path == self.path:
                self._seat_players(session)
        return self.sessions[path]

    def _seat_players(self, session: Session) -> None:
        record, seats = session.record, session.game.rules.seats(session.game.state)
        self.rules = record.rulebook.id
        self.daily = record.header.daily
        if record.is_campaign:
            self.daily = record.rulebook.campaign().day(session.game.state)
        if seat_plan := self._seat_plans.of(self.path, record):
            self.seat_plan = seat_plan
            self.drop_parted_seats()
            # An absence that began before any was recorded is counted from now.
            for player in seat_plan.others(""):
                if not seat_plan.member(player).last_seen:
                    self.note_presence(player)
        elif seats > 1:
            owner = self.seat_plan.owner
            own = self._seat_plans.earlier_seats(owner, record)
            own = [seat for seat in own if seat < seats] or [0]
            self._seat_plans.prune(owner)
            players = tuple(owner if seat in own else "" for seat in range(seats))
            self.agree(code=fresh_code(), mark=mark_of(record), players=players)

    def drop_parted_seats(self) -> None:
        """Remove the seats of players whose Posses have left the game."""
        if (session := self.sessions.get(self.path)) and not session.unsaved:
            seats = session.game.rules.seats(session.game.state)
            if seats < len(self.seat_plan.players):
                players = self.seat_plan.players[:seats]
                # If this cannot be saved, it is worked out again the next time.
                self._hold_to(players=players if any(players) else (self.seat_plan.owner,) * seats)

    def wake_others(self, shell: Occupant | None = None) -> None:
        for other in [*self.shells.values(), *self.spectators]:
            if other is not shell:
                other.wake()

    def add_remark(self, remark: Remark) -> None:
        """Spectators cannot push the players' own remarks off the screen."""
        alike = [each for each in self.remarks if each.is_spectators == remark.is_spectators]
        self.remarks = [*(r for r in self.remarks if r not in alike[: 1 - _MOST_REMARKS]), remark]
        self.wake_others()

    @property
    def has_public_seat(self) -> bool:
        return self.seat_plan.public and "" in self.seat_plan.players

    def note_progress(self) -> None:
        """Bring up to date what is read without the lock."""
        session = self.sessions[self.path]
        self.outline = presenter_of(session.record).outline(session.game.state)
        self.status = status_of_game(session)
        self.showing = pending[0].path if (pending := self.pending()) else self.path

    def as_live_game(self, listing: Listing) -> LiveGame:
        """It needs no lock."""
        facts = (self.path, self.rules, self.status, self.seat_plan.players, self.daily)
        public = (self.has_public_seat, len(self.spectators), self.outline)
        return LiveGame(*facts, *public, listing.names, listing.is_watchable)

    def clear_out(self, words: str) -> None:
        """Disconnect every player in the room, with a message."""
        for shell in self.shells.values():
            shell.dismiss(words)
        self.shells.clear()
        self.sweep()

    def agree(self, **changes: Any) -> None:
        """Change the seat plan and save it. Raises `BadFileError`, and then nothing has changed."""
        self._seat_plans.store(seat_plan := evolve(self.seat_plan, **changes))
        self.seat_plan = seat_plan

    def amend(self, player: PlayerId, **changes: Any) -> None:
        """Change what is remembered of a player. Raises `BadFileError`."""
        member = evolve(self.seat_plan.member(player), **changes)
        self.agree(members={**self.seat_plan.members, player: member})

    def remember(self, player: PlayerId, **changes: Any) -> None:
        """As `amend`, but it holds for now even if it cannot be saved."""
        member = evolve(self.seat_plan.member(player), **changes)
        self._hold_to(members={**self.seat_plan.members, player: member})

    def _hold_to(self, **changes: Any) -> None:
        self.seat_plan = evolve(self.seat_plan, **changes)
        with suppress(BadFileError):
            self.agree()

    def take_seat(self, player: PlayerId, seat: Seat | None = None) -> bool:
        """Take that seat, or else the first that is free. False if it is not free."""
        players = list(self.seat_plan.players)
        free = [n for n, each in enumerate(players) if not each and seat in (n, None)]
        if free:
            players[free[0]] = player
            self.agree(players=tuple(players), bots=tuple(sorted(self.bots - {free[0]})))
        return bool(free)

    def admit(self, shell: Occupant) -> None:
        """Let a player in. They take their seats back from the bot, even if that is not saved."""
        player = shell.player
        self.shells[player] = shell
        self.restart_clock()
        if self.seat_plan.code:
            self.recall_bot(*self.seats_of(player))
            self.remember(player, trashed=False, last_seen=int(time()))

    def note_presence(self, player: PlayerId, leaving: bool = False) -> None:
        """Record when a player was last seen. It is done in play too, in case of a kill."""
        stale = time() > self.seat_plan.member(player).last_seen + _SECONDS_BETWEEN_SIGHTINGS
        if self.seat_plan.code and self.seats_of(player) and (stale or leaving):
            self.remember(player, last_seen=int(time()))

    @property
    def bots(self) -> set[Seat]:
        """The seats that the bot is playing."""
        return set(self.seat_plan.bots)

    def days_until_bot_may_play(self, seat: Seat) -> int:
        """0 if the seat is open, or its player has agreed, or has been away for long enough."""
        player = self.seat_plan.players[seat]
        if not player or (member := self.seat_plan.member(player)).allows_bot:
            return 0
        if player in self.shells or not member.last_seen:
            return self.absence_days
        return max(0, self.absence_days - int(time() - member.last_seen) // _SECONDS_A_DAY)

    def hand_to_bot(self, seat: Seat) -> None:
        """Have the bot play a seat, if that is allowed. Raises `BadFileError`."""
        if not (self.seat_plan.players[seat] in self.shells or self.days_until_bot_may_play(seat)):
            self.agree(bots=tuple(sorted({*self.bots, seat})))

    def recall_bot(self, *seats: Seat) -> None:
        """Stop the bot from playing these seats, even if that cannot be saved."""
        if self.bots & set(seats):
            self._hold_to(bots=tuple(sorted(self.bots - set(seats))))

    def _is_timed(self, seat: Seat) -> bool:
        """Whether the turn timer applies to a seat. The owner, who sets it, agrees while there."""
        owner = self.seat_plan.owner
        sets_it = self.seat_plan.players[seat] == owner and owner in self.shells
        return sets_it or not self.days_until_bot_may_play(seat)

    def seats_of(self, player: PlayerId) -> list[Seat]:
        return [seat for seat, each in enumerate(self.seat_plan.players) if each == player]

    def _orders(self, rulebook: Rulebook[Any]) -> Standing:
        def answer(decision: Decision) -> Answer | None:
            return standing_answer(self._settings(decision.seat).orders_for(rulebook), decision)

        return answer

    def _settings(self, seat: Seat) -> settings.Settings:
        player = self.seat_plan.players[seat] if seat < len(self.seat_plan.players) else ""
        if shell := self.shells.get(player):
            return shell.settings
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
        if (pending := self.pending()) is None or pending[0].is_thinking:
            return None
        seat = pending[1].seat
        timer = self.seat_plan.seconds if self.seat_plan.seconds and self._is_timed(seat) else 0
        allowed = _SECONDS_BETWEEN_BOT_ANSWERS if seat in self.bots else timer
        return max(0, self._waiting_since + allowed - monotonic()) if allowed else None

    def restart_clock(self) -> None:
        self._waiting_since = monotonic()

    def let_bot_play(self) -> None:
        if self.seconds_to_bot() != 0 or not (pending := self.pending()):
            return
        session, seat = pending[0], pending[1].seat
        try:
            self._note_missed(self.seat_plan.players[seat])
            session.answer(seat, session.advice(_STAND_IN, seat), Source.BOT)
        except (BadFileError, RunawayError):
            # The pages will show that the game cannot go on, and the bot must not keep trying.
            self.recall_bot(*self.bots)
            self.restart_clock()

    def _note_missed(self, player: PlayerId) -> None:
        """Count a decision that a player misses. It comes first, so that no crash can hide one."""
        if player and player not in self.shells:
            missed = self.seat_plan.member(player).missed
            if not missed.decisions:
                status = status_of_game(self.sessions[self.path])
                missed = Missed(status=status, lines=len(self.transcript()))
            self.amend(player, missed=evolve(missed, decisions=missed.decisions + 1))

    def transcript(self) -> list[Line]:
        """The game so far, without its secrets. Raises `BadFileError`."""
        return list(transcript.words(Clip(self.path, presenter_of)))

    def sweep(self) -> None:
        """Close the saves that no page shows any more."""
        for path in list(self.sessions):
            self.release(path)

    def release(self, path: Path) -> None:
        shown = [page.session for shell in self.shells.values() for page in shell.pages]
        if path in self.sessions and self.sessions[path] not in shown:
            self.sessions.pop(path).shut()
