"""The interface of a rulebook: its content, how a battle is set up, and what bots are told."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence, Set
from fractions import Fraction
from typing import Any, ClassVar, Literal, NamedTuple, TypeVar

from attrs import fields, frozen

from engine.kernel.campaign import CampaignRules
from engine.kernel.decisions import Answer, RefusedError, Seat
from engine.kernel.dice import Stream
from engine.kernel.game_rules import Bot, GameRules, View
from engine.kernel.marks import Path, Problem
from engine.kernel.standing import StandingOrder
from engine.kernel.strategist import Strategist, Strategy
from engine.kernel.survey import Survey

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
    part: str | None = None
    """What the first side plays in the scenario. None is the scenario's first part."""


class Staged(NamedTuple):
    """A sandbox battle, or a campaign if what is tried is met between battles."""

    content: Any
    setup: Any
    opening: tuple[Answer, ...]
    """The answers that get it past its preliminaries, so that the first thing seen is the fight."""
    is_campaign: bool = False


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


class Conclusion(NamedTuple):
    """What a finished battle was and how it ended, for a server's record."""

    fight: str
    """The id of its Adventure or scenario."""
    name: str
    ending: str
    """The rulebook's word for it, or "drawn"."""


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
    tried_apart: ClassVar[Set[str]] = frozenset()
    """Those of them that cannot be tried along with any other."""
    traceable: tuple[str, ...] = ()
    """The kinds of entry whose workings its rules can note in a `Trace`."""
    has_campaign: ClassVar[bool] = False
    """Whether it overrides `campaign`. Reading this loads none of the campaign's code."""

    @abstractmethod
    def problems(self, content: Any) -> Iterator[Problem]:
        """What is wrong with content whose types, ranges and references are sound."""

    def trials(self, content: Any, changed: Set[Path], unsound: Set[Path]) -> Iterator[Problem]:
        """Problems found by playing the changed entries. `unsound` ones already have problems."""
        return iter(())

    def cautions(self, content: Any, added: Set[Path]) -> Iterator[Problem]:
        """Warnings about content that is valid but seldom meant. `added` has the mods' entries."""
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
    def conclusion(self, end: S) -> Conclusion: ...

    @abstractmethod
    def distance(self, a: Any, b: Any) -> int:
        """The distance between two cells, as its rules measure range."""

    @abstractmethod
    def chances(self, state: S, answer: Answer) -> Mapping[str, Fraction]:
        """The chances of a legal answer, where known: "success", and a target "hurt" or "out"."""

    @abstractmethod
    def survey(self) -> Survey[S]:
        """What users' bots are told. Import it here, so that a game starts without it."""

    def strategy(self) -> Strategy[S] | None:
        """What the searching bot needs of it. Import it here, so that a game starts without it."""
        return None

    def strategist(self, stream: Stream) -> Bot:
        strategy = self.strategy()
        assert strategy is not None
        return Strategist(self, strategy, stream)

    def danger(self, view: View[S], answers: Sequence[Answer]) -> Mapping[str, Mapping[str, float]]:
        """The chances that each of a seat's figures is "attacked", "hurt" and put "out" this Round.

        The seat gives the answers, and then passes. Only scripted enemies can be forecast.
        """
        return {}

    def refuse_foreign(self, options: Options) -> None:
        """Raise `RefusedError` if an option is set that this rulebook has no use for."""
        for each in fields(Options)[1:]:
            if each.name not in self.options and getattr(options, each.name) != each.default:
                raise RefusedError(f'The "{self.id}" rules have no use for "{each.name}".')

    def sandbox(self, content: Any, seed: int, tried: Mapping[str, Sequence[str]]) -> Staged:
        """A battle in which these ids, by kind, are met at once."""
        raise RefusedError(f'The "{self.id}" rules have no sandbox.')

    def campaign(self) -> CampaignRules[Any]:
        """The game that links its battles. Raises `RefusedError` if it has none."""
        raise RefusedError(f'The "{self.id}" rules have no campaign.')
