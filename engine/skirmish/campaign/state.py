"""A campaign between forces. A rulebook extends `Circuit` and `Side` with what it keeps."""

from typing import Annotated, Any, Generic, Literal, Self, TypeVar

from attrs import evolve, field, frozen

from engine.kernel.amending import Digests
from engine.kernel.decisions import Seat
from engine.kernel.events import Count
from engine.kernel.marks import Between, Id, Name, Ref
from engine.skirmish.definitions import MOST_SIDES, Entry, Force, ScenarioId, Size

POSTING, BATTLE, HOMECOMING, OVER = "posting", "battle", "homecoming", "over"
"""The stages that every campaign has."""

Chair = Annotated[Seat, Between(0, MOST_SIDES - 1)]
Place = Annotated[int, Between(0, 40)]
"""A member's position on a roster."""


@frozen(kw_only=True)
class Circuit(Entry):
    """A campaign: how long it is, and its tables."""

    games: Annotated[int, Between(1, 30)]
    """How many battles it has."""
    ranked_by: Literal["wins", "score"] = "wins"
    """What wins it: the most `wins`, or the most `score`d in its battles. The other breaks ties."""
    names: Annotated[tuple[Name, ...], Between(1, 200)]
    """What new hands are called."""


@frozen(kw_only=True)
class CampaignSetup:
    seed: int
    length: Annotated[str, Ref("campaign")]
    size: Size = 0
    forces: tuple[Force, ...]
    """Each seat's force, as it began the campaign."""
    people: Annotated[int, Between(1, MOST_SIDES)] = 1
    computer: Id = "tactician"
    """Who fights the rivals' battles."""
    optional: tuple[Id, ...] = ()
    choosing: bool = False


@frozen(kw_only=True)
class Side:
    force: Force
    buried: int = 0


@frozen
class Tally:
    """How a battle came out. `scored` is by seat, in whatever the rulebook counts."""

    winners: tuple[Chair, ...]
    scored: Annotated[tuple[Count, ...], Between(2, MOST_SIDES)]
    rounds: Count


@frozen
class Chapter:
    scenario: ScenarioId
    tally: Tally


D = TypeVar("D", bound=Side, covariant=True)
K = TypeVar("K", bound=Circuit, covariant=True)


@frozen(kw_only=True)
class Campaign(Generic[D, K]):
    content: Any
    setup: CampaignSetup
    sides: tuple[D, ...]
    chapters: tuple[Chapter, ...] = ()
    scenario: ScenarioId = ""
    """The scenario of the next battle or, just after a battle, of that one."""
    posted: int = 0
    """How many scenarios have been set."""
    stage: str = POSTING
    turn: Seat = 0
    """Whose stage it is."""
    digests: Digests = field(factory=dict)
    conceded: Seat | None = None
    """The side that gave the whole campaign up, if one did."""

    @property
    def circuit(self) -> K:
        circuit: K = self.content.campaign[self.setup.length]
        return circuit

    @property
    def side(self) -> D:
        """The side whose turn it is."""
        return self.sides[self.turn]

    @property
    def seats(self) -> range:
        return range(len(self.sides))

    @property
    def games_left(self) -> int:
        """Battles still to play. A posted one counts, even if a pack has shortened the campaign."""
        return max(self.circuit.games, self.posted) - len(self.chapters)

    def changed(self, seat: Seat, **changes: Any) -> Self:
        side: Any = self.sides[seat]
        return evolve(self, sides=replaced(self.sides, seat, evolve(side, **changes)))

    def wins(self, seat: Seat) -> int:
        return sum(seat in each.tally.winners for each in self.chapters)

    def scored(self, seat: Seat) -> int:
        return sum(each.tally.scored[seat] for each in self.chapters)

    def score(self, seat: Seat) -> tuple[int, int]:
        """What a side has gained in its battles, with what counts most first."""
        wins, scored = self.wins(seat), self.scored(seat)
        return (wins, scored) if self.circuit.ranked_by == "wins" else (scored, wins)

    def standing(self, seat: Seat) -> tuple[int, ...]:
        """A side's rank, as a sort key: the greater, the better."""
        return (seat != self.conceded, *self.score(seat))

    def leaders(self) -> list[Seat]:
        """The seats in first place, or none if all are level."""
        best = max(map(self.standing, self.seats))
        ahead = [seat for seat in self.seats if self.standing(seat) == best]
        return ahead if len(ahead) < len(self.sides) else []

    def fresh_name(self, taken: list[str]) -> str:
        """An unused name for a recruit. Each game starts elsewhere in the list of names.

        That keeps the names of the dead from being given out again at once.
        """
        names = self.circuit.names
        start = (self.setup.seed + 7 * len(self.chapters) + 17 * self.turn) % len(names)
        return min((*names[start:], *names[:start]), key=taken.count)


AnyCampaign = Campaign[Any, Any]

T = TypeVar("T")


def replaced(items: tuple[T, ...], place: int, *new: T) -> tuple[T, ...]:
    """A tuple with one item replaced, or removed if nothing new is given. It must be there."""
    if not 0 <= place < len(items):
        raise IndexError(f"there is no place {place}")
    return (*items[:place], *new, *items[place + 1 :])


def without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """A tuple without the first item that equals this one."""
    return replaced(items, items.index(item))
