"""What a rulebook can tell a player of the enemy's turn before it happens."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeAlias, TypeVar

from engine.board.cells import Cell
from engine.kernel.decisions import Answer, Seat
from tui.toolkit.text import Line, Part

if TYPE_CHECKING:
    from tui.presenting.battle import Layer, Panel

S = TypeVar("S")

PanelMaker: TypeAlias = Callable[[S, Seat, str, int], Sequence["Panel"]]
"""It takes what `Presenter.panels` does."""


class Drawing(NamedTuple):
    """Marks on the board, and the lines that explain them."""

    layers: Sequence["Layer"] = ()
    lines: Sequence[Line] = ()
    meanings: Sequence[str] = ()
    """What each layer stands for, if a key to them should follow the last line."""


class Forecaster(ABC, Generic[S]):
    """The forecast from one decision. Only `blank_panels`, `covers` and `enemy_at` are quick."""

    @abstractmethod
    def roughen(self) -> None:
        """Make do with fewer samples. It must come before anything that is not quick."""

    @abstractmethod
    def panels(self) -> PanelMaker[S]:
        """The presenter's panels with the forecast in them. They may be asked of a later state."""

    @abstractmethod
    def blank_panels(self) -> PanelMaker[S]:
        """The same, with only the room for it."""

    @abstractmethod
    def allies(self) -> Drawing:
        """Where the friends who take no orders will go. It is always on show."""

    @abstractmethod
    def covers(self, answers: Sequence[Answer]) -> bool:
        """Whether `after` has something to say of a plan."""

    @abstractmethod
    def after(self, answers: Sequence[Answer]) -> Sequence[Line]:
        """What follows a plan, in short phrases, of which the first matter most."""

    @abstractmethod
    def danger_after(self, answers: Sequence[Answer]) -> Line:
        """The danger to a figure that stops after its plan, in a few columns."""

    @abstractmethod
    def risk_after(self, answers: Sequence[Answer]) -> Line:
        """A word of warning, if a plan makes its figure much likelier to be put out."""

    @abstractmethod
    def enemy_at(self, cell: Cell) -> str:
        """The enemy in a cell, if there is one."""

    @abstractmethod
    def intentions(self, enemy: str = "") -> Drawing:
        """What an enemy will do, or with none named, what they all will."""

    @abstractmethod
    def shading(self, figure: str) -> Iterator[Drawing]:
        """The danger of each cell that a figure can reach. Each step is brief, and may add some."""

    @abstractmethod
    def spoken_dangers(self) -> Iterable[Part]:
        """For the plain mode: each figure's danger, and where it comes from."""

    @abstractmethod
    def spoken_enemies(self, figure: str, origin: Cell) -> Iterable[Part]:
        """For the plain mode: its list of enemies, with whom each is going for."""
