"""What a rulebook says of its campaign."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from engine.kernel.decisions import Answer, Seat
from engine.kernel.events import Event
from engine.skirmish.campaign.decisions import Listed
from engine.skirmish.campaign.state import AnyCampaign
from engine.skirmish.definitions import Entry
from tui.skirmish.forms import Draft, Option
from tui.toolkit.menu import Item
from tui.toolkit.text import Line, Part, Span, line

C = TypeVar("C", bound=AnyCampaign)

Card = Callable[[], Iterable[Part]]
"""Made only when it is looked at, since a list can have hundreds of rows."""


class Folder(NamedTuple):
    """A row that opens a list of others."""

    name: str
    card: Card = tuple
    value: Part = ""


class Row(NamedTuple):
    """How an answer is listed."""

    label: Part
    card: Card = tuple
    value: Part = ""
    within: tuple[Folder, ...] = ()
    leads: bool = False
    """Whether going onward is at the top of its list, and not at the foot."""


class CampaignText(ABC, Generic[C]):
    score_name: str
    """What a battle is scored in."""
    forces_name = "Crews"
    notable: Mapping[type[Event], str]
    """What belongs in a chronicle, and the name that a replay finds it by."""

    @abstractmethod
    def question(self, run: C, decision: Listed) -> tuple[str, Sequence[Part]]:
        """A title, and what is being asked."""

    @abstractmethod
    def row(self, run: C, decision: Listed, answer: Answer) -> Row: ...

    @abstractmethod
    def fitting(self, run: C, draft: Draft[Any]) -> Iterable[Item]:
        """The rows that alter an answer of a kind that is judged."""

    @abstractmethod
    def told(self, before: C, event: Event) -> Part:
        """One of the rulebook's own events in words, or nothing."""

    @abstractmethod
    def purse(self, run: C, seat: Seat) -> Line:
        """What a side has to spend."""

    @abstractmethod
    def roster(self, run: C, seat: Seat) -> Sequence[Option]: ...

    def belongings(self, run: C, seat: Seat) -> Iterable[Part]:
        """What a side has besides its roster."""
        return ()

    def rule(self, run: C, name: str) -> str:
        """The name of a roll's purpose, or of a modifier."""
        return name.replace("_", " ")


def entry_card(entry: Entry) -> list[Line]:
    return [line(Span(entry.name, "title")), line(entry.text)]


def saying(*parts: Part) -> Card:
    return lambda: parts


def distinct(names: Sequence[str]) -> list[str]:
    """The names, with its place in the list added to each that is not unique."""
    return [f"{e} {n}" if names.count(e) > 1 else e for n, e in enumerate(names, start=1)]
