"""Who sits where in a served game with several seats. It outlasts a restart."""

import os
import re
import secrets
from collections.abc import Iterator, Mapping
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import Annotated

from attrs import evolve, field, frozen

from content.files import BadFileError, read_as
from engine.kernel.marks import Between
from saves.games.records import Record
from saves.home import CAMPAIGN_FILE, store_as

_UNMISTAKABLE = "ACDEFHJKMNPRTUVWXY34679"
_CODE_LENGTH = 5
_MOST_KEPT_FOR_THE_TRASH = 20
_KEY_LINE = re.compile(rb'^key = "([0-9a-f]{32})"', re.MULTILINE)
_BYTES_TO_THE_KEY = 1000


def fresh_code(length: int = _CODE_LENGTH) -> str:
    return "".join(secrets.choice(_UNMISTAKABLE) for _ in range(length))


def mark_of(record: Record) -> str:
    """Tells one game from a later one that is saved under the same name."""
    return _mark(record.key)


def _mark(key: bytes) -> str:
    return blake2b(key, digest_size=8, person=b"posse pact").hexdigest()


def owner_of(save: Path) -> str:
    """The player in whose folder a save is, and toward whose quota it counts."""
    return save.parents[2 if save.name == CAMPAIGN_FILE else 1].name


@frozen(kw_only=True)
class Missed:
    """What the bot has done for an absent player, who has yet to be told."""

    decisions: int = 0
    status: str = ""
    """How the game stood before the first of them."""
    lines: int = 0
    """How long the game's transcript was by then."""


@frozen(kw_only=True)
class Member:
    """What a shared game remembers of one of its players."""

    allows_bot: bool = False
    last_seen: int = 0
    """When they were last at the game, in seconds since 1970, or 0 if that is not known."""
    trashed: bool = False
    """Whether they have deleted the game, which stays where it is for the others."""
    missed: Missed = field(factory=Missed)


@frozen(kw_only=True)
class SeatPlan:
    code: str
    save: str
    mark: str
    players: tuple[str, ...]
    """By seat, and empty where nobody has joined."""
    seconds: Annotated[int, Between(0, 3600)] = 0
    """How long a decision may wait before the bot makes it, or 0 for ever."""
    bots: tuple[int, ...] = ()
    """The seats that have been handed to the bot."""
    members: Mapping[str, Member] = field(factory=dict)
    public: bool = False
    """Whether an open seat is listed in the lobby, and can be taken without the code."""

    @property
    def owner(self) -> str:
        return owner_of(Path(self.save))

    def others(self, player: str) -> list[str]:
        """Everyone else who has a seat."""
        return [each for each in dict.fromkeys(self.players) if each not in ("", player)]

    def member(self, player: str) -> Member:
        return self.members.get(player, Member())

    def for_copy(self, save: Path, copy: Record, player: str) -> "SeatPlan":
        """The seats of a player's own copy: theirs as they are here, and the bot in the rest."""
        return SeatPlan(
            code=fresh_code(),
            save=str(save),
            mark=mark_of(copy),
            players=tuple(each if each == player else "" for each in self.players),
            bots=tuple(seat for seat, each in enumerate(self.players) if each != player),
        )

    def without(self, player: str) -> "SeatPlan":
        """The code changes, so that only those who stay can fill the seats that this opens."""
        return evolve(
            self,
            code=fresh_code(),
            public=False,
            players=tuple("" if each == player else each for each in self.players),
            members={each: member for each, member in self.members.items() if each != player},
        )


class SeatPlans:
    """On disk, a save's path starts from the server's folder, so that the folder can be moved."""

    def __init__(self, server: Path) -> None:
        self._server = server
        self._folder = server / "pacts"

    def _read(self, file: Path) -> SeatPlan:
        plan = read_as(SeatPlan, file)
        return evolve(plan, save=str(self._server / plan.save))

    def _within(self, save: str) -> str:
        return Path(os.path.relpath(save, self._server)).as_posix()

    def _all(self) -> Iterator[SeatPlan]:
        """Every seat plan, apart from damaged ones."""
        for file in sorted(self._folder.glob("*.toml")):
            with suppress(BadFileError):
                yield self._read(file)

    def __iter__(self) -> Iterator[SeatPlan]:
        """Those whose game is still there."""
        return filter(_matches_its_save, self._all())

    def held_by(self, player: str) -> list[SeatPlan]:
        """Those of the games that a player owns, or has a seat in."""
        return [p for p in self._all() if player in (p.owner, *p.players) and _matches_its_save(p)]

    def at(self, path: Path) -> SeatPlan | None:
        """The seat plan of the game that is saved at a path. Raises `BadFileError`."""
        file = self._file(str(path))
        return plan if file.exists() and _matches_its_save(plan := self._read(file)) else None

    def earlier_seats(self, player: str, record: Record) -> list[int]:
        """Where a player sat in a game that has since been salvaged, or has changed its path."""
        same = (p for p in self._all() if p.mark == mark_of(record) and player in p.players)
        return next(([n for n, each in enumerate(p.players) if each == player] for p in same), [])

    def _file(self, save: str) -> Path:
        name = blake2b(self._within(save).encode(), digest_size=8).hexdigest()
        return self._folder / f"{name}.toml"

    def store(self, plan: SeatPlan) -> None:
        store_as(self._file(plan.save), evolve(plan, save=self._within(plan.save)))

    def follow(self, plan: SeatPlan, save: Path) -> SeatPlan:
        """Store it for a game that has moved."""
        self.store(moved := evolve(plan, save=str(save)))
        self._delete(plan)
        return moved

    def of(self, path: Path, record: Record) -> SeatPlan | None:
        """A game's seat plan. A plan for an earlier game at the same path is deleted."""
        file = self._file(str(path))
        plan = self._read(file) if file.exists() else None
        if plan and plan.mark != mark_of(record):
            self._delete(plan)
            return None
        return plan

    def prune(self, owner: str) -> None:
        """Forget an owner's deleted games, once there are too many to be waiting in the trash."""
        own = (plan for plan in self._all() if plan.owner == owner)
        gone = [plan for plan in own if not Path(plan.save).is_file()]
        if len(gone) > _MOST_KEPT_FOR_THE_TRASH:
            for plan in gone:
                self._delete(plan)

    def forget(self, owner: str) -> None:
        for plan in self._all():
            if plan.owner == owner:
                self._delete(plan)

    def _delete(self, plan: SeatPlan) -> None:
        with suppress(OSError):
            self._file(plan.save).unlink()


def _matches_its_save(plan: SeatPlan) -> bool:
    """Whether a plan is for the game at its path. Only the header is read, so damage is no bar."""
    try:
        with Path(plan.save).open("rb") as file:
            key = _KEY_LINE.search(file.read(_BYTES_TO_THE_KEY))
    except OSError:
        return False
    return key is None or _mark(bytes.fromhex(key[1].decode())) == plan.mark
