"""A battle between forces. A rulebook extends each class with what its own rules keep track of."""

from collections.abc import Mapping
from typing import Annotated, Any, Generic, Self, TypeVar

from attrs import field, frozen

from engine.board.board import Board, Layout
from engine.board.cells import Area, Cell, area_of, cells
from engine.kernel.decisions import NOBODY, Seat
from engine.kernel.derived import derived, fast_evolve
from engine.kernel.marks import Between, Id
from engine.skirmish.definitions import MOST_SIDES, Force, Scenario, ScenarioId, SettingId, Size

FigureId = str

NOWHERE = Cell(-1, -1)

_SIDE_LETTERS = "ABCDEFGH"
_WILD_LETTERS = "xyz"
_PLACES = "1234567890abcdefghijklmnopqrstuvwxyz"
MOST_FIGURES = len(_PLACES)


def figure_id(seat: Seat, place: int) -> FigureId:
    """A figure's id: the two characters it is drawn with. The first ten match the number keys."""
    if seat == NOBODY:
        letter, place = divmod(place, MOST_FIGURES)
        return _WILD_LETTERS[letter] + _PLACES[place]
    return _SIDE_LETTERS[seat] + _PLACES[place]


@frozen(kw_only=True)
class Setup:
    seed: int
    scenario: ScenarioId
    setting: SettingId
    size: Size = 0
    forces: tuple[Force, ...]
    """By seat."""
    people: Annotated[int, Between(1, MOST_SIDES)] = 1
    """How many seats are for people. The rest are the `computer`'s."""
    computer: Id = "tactician"
    optional: tuple[Id, ...] = ()
    layout: Layout


@frozen(slots=False, kw_only=True)
class Figure:
    id: FigureId
    seat: Seat
    name: str
    at: Cell = NOWHERE
    hidden: bool = False
    """Whether only its own side knows where it is."""
    fate: str = ""
    """How it left the battle, if it has."""

    @property
    def on_board(self) -> bool:
        return self.at != NOWHERE

    @property
    def health_left(self) -> int:
        """How much harm would put it out of the battle."""
        return 1


F = TypeVar("F", bound=Figure, covariant=True)


@frozen
class Token:
    """A thing on the board that is not a figure, such as loot. It may share a cell with one."""

    id: Id
    sort: Id
    """What it is, in the rulebook's own word."""
    at: Cell = NOWHERE
    carrier: FigureId = ""


@frozen
class Outcome:
    winners: tuple[Seat, ...]
    """The seats that won. It is empty in a draw."""
    reason: str


@frozen(slots=False, kw_only=True)
class Battle(Generic[F]):
    content: Any
    setup: Setup
    board: Board[Any]
    figures: Mapping[FigureId, F]
    """Everyone who has had a part in it, in the order that they were mustered."""
    tokens: Mapping[str, Token] = field(factory=dict)
    """Those that lie on the board or are carried."""
    deployed: tuple[Seat, ...] = ()
    round: int = 0
    conceded: tuple[Seat, ...] = ()
    outcome: Outcome | None = None

    @property
    def scenario(self) -> Scenario:
        scenario: Scenario = self.content.scenario[self.setup.scenario]
        return scenario

    @property
    def seats(self) -> range:
        return range(len(self.setup.forces))

    @property
    def contenders(self) -> list[Seat]:
        """The seats that have not conceded, and so can still win."""
        return [seat for seat in self.seats if seat not in self.conceded]

    @derived("figures")
    def _by_cell(self) -> Mapping[Cell, Any]:
        return {each.at: each for each in self.figures.values() if each.on_board}

    @derived("figures")
    def occupied(self) -> Area:
        return area_of(self._by_cell)

    @property
    def present(self) -> list[F]:
        """Everyone on the board."""
        return list(self._by_cell.values())

    def figure_at(self, cell: Cell) -> F | None:
        return self._by_cell.get(cell)

    def figures_in(self, area: Area) -> list[F]:
        """The figures in an area, from north to south and then west to east."""
        found = area & self.occupied
        return [self._by_cell[cell] for cell in cells(found)] if found else []

    def force(self, seat: Seat) -> list[F]:
        """All of a side's figures, on the board or not."""
        return [each for each in self.figures.values() if each.seat == seat]

    def friends(self, seat: Seat) -> list[F]:
        return [each for each in self._by_cell.values() if each.seat == seat]

    def enemies(self, seat: Seat) -> list[F]:
        return [each for each in self._by_cell.values() if each.seat != seat]

    def lying(self, sort: str = "") -> list[Token]:
        """The tokens that nobody carries, of one sort or of all."""
        return [t for t in self.tokens.values() if not t.carrier and sort in ("", t.sort)]

    def carried_by(self, figure: FigureId) -> list[Token]:
        return [each for each in self.tokens.values() if each.carrier == figure]

    def with_figure(self, figure: Figure) -> Self:
        figures: Any = {**self.figures, figure.id: figure}
        return fast_evolve(self, figures=figures)

    def changed(self, figure: FigureId, **changes: Any) -> Self:
        """The battle with one figure changed. It also serves to ask "what if it stood there?"."""
        return self.with_figure(fast_evolve(self.figures[figure], **changes))

    def seen_by(self, seat: Seat) -> Self:
        """The battle without what a seat may not know."""
        for each in self.enemies(seat):
            if each.hidden:
                self = self.changed(each.id, at=NOWHERE, hidden=False)
        return self
