"""What the front process and its workers say to each other, over a pair of sockets.

Messages are pickled. The sockets have no address, so nothing else can write to them.
"""

import pickle
from collections.abc import Callable, Sequence
from pathlib import Path
from struct import Struct
from typing import TYPE_CHECKING, Literal, NamedTuple

from tui.toolkit.shell import Size, Terminal

if TYPE_CHECKING:
    from tui.server.state import ServerState

LENGTH = Struct("!I")
"""Comes before each message."""


class Errand(NamedTuple):
    """What a player was about to do when they had to move to another worker."""

    purpose: Literal["play", "watch"]
    path: Path
    code: str = ""


class LiveGame(NamedTuple):
    """A game that someone is at now."""

    path: Path
    rules: str
    status: str
    players: tuple[str, ...]
    """By seat, and empty where nobody has joined."""
    daily: str = ""
    """The day, if it is a daily ride."""
    has_public_seat: bool = False
    spectators: int = 0
    outline: tuple[str, str] = ("", "")
    """What is being played, and how far it has got."""
    names: str = ""
    is_watchable: bool = False


# From the front to a worker. A channel is the number of one SSH session.


class Play(NamedTuple):
    channel: int
    key: str
    terminal: Terminal
    size: Size
    is_plain: bool = False
    has_terminal: bool = True
    errand: Errand | None = None
    is_arriving: bool = True
    """Whether the player has yet to be shown the host's message."""


class Download(NamedTuple):
    channel: int
    key: str
    words: list[str]
    to_terminal: bool


class Typed(NamedTuple):
    channel: int
    keys: list[str]


class Resized(NamedTuple):
    channel: int
    size: Size


class Stalled(NamedTuple):
    channel: int
    is_stalled: bool


class Tell(NamedTuple):
    channel: int
    words: str


class End(NamedTuple):
    channel: int
    farewell: str


class LiveGames(NamedTuple):
    """Those of one worker, which it reports each second and the front passes to the others."""

    worker: int
    games: Sequence[LiveGame] | None
    """None if they have not changed."""


# From a worker to the front


class Output(NamedTuple):
    channel: int
    data: bytes


class Waiting(NamedTuple):
    """Whether the player is waiting for a partner, and so is not idle."""

    channel: int
    is_waiting: bool


class Moved(NamedTuple):
    channel: int
    worker: int
    errand: Errand
    is_arriving: bool


class Finished(NamedTuple):
    channel: int
    words: str
    status: int


# From one worker to another, by way of the front


class Call(NamedTuple):
    worker: int
    caller: int
    number: int
    job: Callable[["ServerState"], None]


class Reply(NamedTuple):
    worker: int
    number: int
    refusal: str | None


ForTerminal = Typed | Resized | Stalled | Tell | End
ForChannel = Output | Waiting | Moved | Finished
ToWorker = Play | Download | ForTerminal | LiveGames | Call | Reply
ToFront = ForChannel | LiveGames | Call | Reply


def packed(message: ToWorker | ToFront) -> bytes:
    data = pickle.dumps(message)
    return LENGTH.pack(len(data)) + data
