"""A campaign is a game like any other, one of whose decisions is answered by playing a battle."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, NamedTuple, TypeVar

from attrs import field, frozen

from engine.kernel.decisions import Answer
from engine.kernel.events import Event
from engine.kernel.game_rules import GameRules
from engine.kernel.marks import Between, Id, Matches

S = TypeVar("S")

Day = Annotated[str, Matches(r"(\d{4}-\d\d-\d\d)?", "a date such as 2027-01-31")]


@frozen(kw_only=True)
class Fame:
    """A finished run, as the hall of fame lists it."""

    name: Annotated[str, Between(1, 100)]
    won: bool
    ending: Id
    seed: int
    length: Id
    level: Annotated[int, Between(0, 99)] = 0
    forgiving: bool = False
    daily: Day = ""
    ranked: bool = False
    """Whether it was a day's first attempt, with no help."""
    score: tuple[int, ...] = ()
    """What runs are ranked by: the greater, the better."""
    figures: Mapping[Id, int] = field(factory=dict)


@frozen(kw_only=True)
class Particulars:
    """What a finished run was made of and where it ended, by the ids of its content."""

    rounds: int
    marshals: tuple[str, ...] = ()
    land: str = ""
    last_fight: str = ""
    build: Mapping[str, tuple[str, ...]] = field(factory=dict)
    """By kind of content."""
    packs: tuple[str, ...] = ()
    """Those that it has taken in a change to since it began."""
    names: Mapping[str, str] = field(factory=dict)
    """What players call these ids, and the run's length."""


@frozen
class CampaignOptions:
    """What a player asks of a new campaign. Whatever is None takes the rulebook's default."""

    seed: int
    players: int = 1
    length: str | None = None
    level: int = 0
    forgiving: bool = False
    daily: str = ""
    """The day, if this is its daily run, which the other options then cannot change."""
    practice: bool = False
    """Whether that day's run has been tried already."""
    forces: tuple[Any, ...] = ()
    """What each player brings, in the rulebook's own terms. The rest get a ready one."""
    earlier: Sequence[Fame] | None = ()
    """The player's finished runs, which unlock choices. None opens them all."""
    sides: int | None = None
    size: int | None = None
    against: str | None = None
    optional: tuple[str, ...] = ()
    """`sides`, `size`, `against` and `optional` mean what they do in a battle's `Options`."""
    choosing: bool = False
    """Whether the players choose each scenario, and do not roll for it."""


class Engagement(NamedTuple):
    """A campaign's battle, counted from 1, with all that is needed to start it."""

    number: int
    seed: int
    content: Any
    setup: Any


class CampaignRules(GameRules[S]):
    @abstractmethod
    def arrange(self, content: Any, options: CampaignOptions) -> Any:
        """The set-up of a new campaign. Raises `RefusedError` if the options make none."""

    @abstractmethod
    def lengths(self, content: Any) -> Sequence[str]:
        """What a campaign's `length` can be, the shortest first."""

    def parting(self) -> Answer | None:
        """The answer by which the last seat leaves for good, if the others can go on without it."""
        return None

    @abstractmethod
    def battle_due(self, state: S) -> int | None:
        """The number of the battle whose report the campaign is waiting for, if it is."""

    @abstractmethod
    def engagement(self, state: S) -> Engagement:
        """The battle that is due."""

    @abstractmethod
    def report(self, state: S, story: Iterable[tuple[Any, Event]], end: Any, aided: bool) -> Answer:
        """The answer that tells of that battle, from each of its events and the state before.

        It was `aided` if a bot played for a person, or gave them a tip.
        """

    @abstractmethod
    def digests(self, state: S) -> Mapping[str, str] | None:
        """The packs' digests as of the last `amend`, or None if content must not change now."""

    @abstractmethod
    def amend(
        self,
        state: S,
        content: Any,
        renamed: Mapping[str, Mapping[str, str]],
        digests: Mapping[str, str],
    ) -> Answer:
        """The answer, good for any decision, that brings the campaign up to date with its packs."""

    def day(self, state: S) -> str:
        """The date of the daily run that this is, or "" if it is an ordinary run."""
        return ""

    def is_ranked(self, state: S) -> bool:
        """Whether the run is a daily that nothing in its events has unranked."""
        return False

    @abstractmethod
    def fame(self, state: S) -> Fame:
        """What a finished run leaves in the hall of fame."""

    @abstractmethod
    def particulars(self, state: S) -> Particulars:
        """What a server's record of a finished run adds to its `fame`."""

    def tallies(self, events: Iterable[Event]) -> Mapping[str, int]:
        """Figures for a simulation that only a run's whole history can give."""
        return {}
