"""What a rulebook gives the kernel, and what a seat is shown."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, NamedTuple, Protocol, TypeVar

from attrs import fields, frozen

from engine.kernel.decisions import Answer, Decision, RefusedError, Seat
from engine.kernel.dice import Stream
from engine.kernel.events import Event, seen_by
from engine.kernel.rules import Rule, Table
from engine.kernel.schema import Path, Problem
from engine.kernel.standing import StandingOrder

if TYPE_CHECKING:
    from engine.kernel.campaign import CampaignRules

S = TypeVar("S")


@frozen
class Options:
    """What a player asks of a new battle. Whatever is None is left to the seed."""

    seed: int
    adventure: str | None = None
    setting: str | None = None
    rep: int = 0
    players: int = 1
    harder: tuple[str, ...] = ()
    easier: tuple[str, ...] = ()
    """The rulebook's difficulty knobs to turn up, and down."""
    forces: tuple[Any, ...] = ()
    """What each player brings, in the rulebook's own terms. The rest get a ready one."""
    scenario: str | None = None
    size: int | None = None
    """What each side may spend on its force."""
    sides: int | None = None
    """How many forces fight each other. The computer has those that `players` do not."""
    against: str | None = None
    """The bot that plays the computer's sides."""
    optional: tuple[str, ...] = ()
    """The optional rules to play with."""


class Staged(NamedTuple):
    """A sandbox battle."""

    content: Any
    setup: Any
    opening: tuple[Answer, ...]
    """The answers that get it past its preliminaries, so that the first thing seen is the fight."""


@frozen
class View(Generic[S]):
    """All that one seat may know. It holds no dice key, and can be pickled."""

    seat: Seat
    state: S
    decision: Decision | None
    serial: int
    """Names the decision, so that an answer which comes late can be told from a fresh one."""


class Sighting(NamedTuple):
    """A figure or a thing on the board, in the few terms that every rulebook shares."""

    id: str
    name: str
    side: Literal["own", "ally", "enemy", "thing"]
    at: tuple[int, int]
    health: int = 0


class Objective(NamedTuple):
    """Something that a seat must do to win, in the same terms."""

    kind: str
    text: str
    pieces: Sequence[str] = ()
    cells: Sequence[tuple[int, int]] = ()
    progress: tuple[int, int] | None = None
    by_round: int | None = None


class Bot(Protocol):
    def choose(self, view: View[Any]) -> Answer:
        """A legal answer to the view's decision."""


class GameRules(ABC, Generic[S]):
    """What the runner plays: a battle or a campaign. `S` is frozen, and changed only by `apply`."""

    revision: ClassVar[int]
    """Raised whenever the same answers and dice could give different events."""

    event_family: ClassVar[type[Event]]
    answer_family: ClassVar[type[Answer]]
    setup_type: ClassVar[type[Any]]

    @abstractmethod
    def start(self, content: Any, setup: Any) -> S:
        """The state before the first event."""

    @abstractmethod
    def apply(self, state: S, event: Event) -> S:
        """The state after an event. It never rolls, asks or consults a rule."""

    @abstractmethod
    def proceed(self, table: Table[S]) -> Rule[None]:
        """The rule for the next action, whatever the state says that is."""

    @abstractmethod
    def winners(self, state: S) -> frozenset[Seat] | None:
        """The seats that won, which may be none, or None while the game goes on."""

    @abstractmethod
    def bots(self) -> Mapping[str, Callable[[Stream], Bot]]:
        """Makers of computer players, by name."""

    @abstractmethod
    def features(self, state: S) -> Mapping[str, Sequence[str]]:
        """What a finished game had in it, by heading, for breaking down win rates."""

    def seats(self, state: S) -> int:
        """How many are for people. The computer's come after them."""
        return 1

    def computer(self, state: S, seat: Seat) -> str:
        """The name of the bot whose seat this is, if it is not a person's."""
        return ""

    def keeps_secrets(self, state: S) -> bool:
        """Whether anything that has happened so far must still be kept from some seat."""
        return False

    def disclosed(self, seat: Seat, events: Sequence[Event], end: S) -> Sequence[Event]:
        """As much of a game's story as a seat may be told. Once it is over, that is all of it."""
        secret = self.keeps_secrets(end) and self.winners(end) is None
        return seen_by(seat, events) if secret else events

    def state_seen_by(self, seat: Seat, state: S) -> S:
        """The state without what the seat may not know."""
        return state

    def fold(self, state: S, events: Iterable[Event]) -> S:
        for event in events:
            state = self.apply(state, event)
        return state


class Rulebook(GameRules[S]):
    """One tabletop game: its content, and its battles. Their state has a `board` and a `round`."""

    id: ClassVar[str]
    content_type: ClassVar[type[Any]]
    """An attrs class with one table of entries for each kind of content."""
    standing_orders: ClassVar[Mapping[str, StandingOrder]] = {}
    """The default order for each topic of question."""
    options: ClassVar[Set[str]]
    """The fields of `Options` that mean something to it."""
    triable: ClassVar[Mapping[str, int]] = {}
    """The kinds of content that its sandbox can try, and how many entries of each at once."""

    @abstractmethod
    def problems(self, content: Any) -> Iterator[Problem]:
        """What is wrong with content whose types, ranges and references are sound."""

    def trials(self, content: Any, changed: Set[Path], unsound: Set[Path]) -> Iterator[Problem]:
        """What only trying out the changed entries can show. `unsound` ones have `problems`."""
        return iter(())

    def cautions(self, content: Any, added: Set[Path]) -> Iterator[Problem]:
        """What is allowed in sound content, but seldom meant. `added` has the mods' own entries."""
        return iter(())

    @abstractmethod
    def arrange(self, content: Any, options: Options) -> Any:
        """The set-up of a new battle. Raises `RefusedError` if the options make none."""

    @abstractmethod
    def sightings(self, state: S, seat: Seat) -> Iterator[Sighting]:
        """All that is on the board, in a state that the seat may see."""

    @abstractmethod
    def objectives(self, state: S, seat: Seat) -> Iterator[Objective]:
        """All that the seat must do, just now."""

    @abstractmethod
    def distance(self, a: Any, b: Any) -> int:
        """Between two cells, as its rules measure range."""

    @abstractmethod
    def chances(self, state: S, answer: Answer) -> Mapping[str, Fraction]:
        """Of a legal answer's "success", and that its target is "hurt" or put "out", if known."""

    def refuse_foreign(self, options: Options) -> None:
        """An option that would do nothing is refused, and not passed over in silence."""
        for each in fields(Options)[1:]:
            if each.name not in self.options and getattr(options, each.name) != each.default:
                raise RefusedError(f'The "{self.id}" rules have no use for "{each.name}".')

    def sandbox(self, content: Any, seed: int, tried: Mapping[str, Sequence[str]]) -> Staged:
        """A battle in which these ids, by kind, are met at once."""
        raise RefusedError(f'The "{self.id}" rules have no sandbox.')

    @property
    def has_campaign(self) -> bool:
        return type(self).campaign is not Rulebook.campaign

    def campaign(self) -> "CampaignRules[Any]":
        """The game that links its battles. Raises `RefusedError` if it has none."""
        raise RefusedError(f'The "{self.id}" rules have no campaign.')
