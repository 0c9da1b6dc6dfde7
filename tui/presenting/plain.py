"""What a rulebook tells the plain mode."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from engine.board.cells import Cell
from engine.kernel.decisions import Seat
from tui.presenting.battle import Prompt
from tui.presenting.log import Log
from tui.presenting.voice import Speaker, Voice
from tui.toolkit.shell import Page
from tui.toolkit.text import Line, Part

S = TypeVar("S")


class NamedPlace(NamedTuple):
    """Something on the board that an order can name, by its id or by words of its name."""

    id: str
    name: str
    at: Cell


class PlainPresenter(ABC, Generic[S]):
    verbs: Mapping[str, str]
    """The words that give orders, with their meanings. They include "move", "fire" and "end"."""
    manuals: Sequence[str]
    ours = "posse"
    theirs = "hostiles"
    """The words that list a player's figures, and the others."""
    has_forecast = False
    """Whether its presenter has a forecaster, which the word "danger" reads."""
    tells_threats = False
    """Whether that word reads `threats` instead."""

    @abstractmethod
    def voice(self, speaker: Speaker, page: Page) -> Voice | None:
        """The voice of one of the rulebook's own pages, or None for any other page."""

    @abstractmethod
    def log(self, dice: bool) -> Log[S]:
        """A log that gives bearings for cells. Without `dice`, it is as short as it can be."""

    @abstractmethod
    def turn(self, state: S, seat: Seat, prompt: Prompt, figure: str) -> Line:
        """Who is in hand, and what is wanted of them."""

    def readings(self, state: S, seat: Seat) -> Mapping[str, Iterable[Part]]:
        """Whatever else the screen keeps in view, by the word that asks for it."""
        return {}

    @abstractmethod
    def status(self, state: S, seat: Seat) -> Iterable[Part]: ...

    @abstractmethod
    def posse(self, state: S, seat: Seat, origin: Cell) -> Iterable[Part]:
        """A player's figures, numbered as the presenter's roster is."""

    @abstractmethod
    def hostiles(self, state: S, figure: str, origin: Cell) -> Iterable[Part]: ...

    def threats(self, state: S, seat: Seat, cell: Cell) -> Iterable[Part]:
        """Who could reach a cell next, and who could strike it."""
        return ()

    @abstractmethod
    def objectives(self, state: S, origin: Cell) -> Sequence[NamedPlace]: ...

    @abstractmethod
    def named_places(self, state: S, origin: Cell) -> Sequence[NamedPlace]:
        """Every figure and objective, the nearest first."""

    @abstractmethod
    def describe(self, state: S, cell: Cell, figure: str, in_full: bool) -> Iterable[Part]:
        """Whatever is in a cell."""

    @abstractmethod
    def ground(self, state: S, cell: Cell) -> str:
        """The terrain of a cell, in a few words."""

    @abstractmethod
    def toward(self, state: S, prompt: Prompt, figure: str, goal: Cell) -> Cell:
        """Where one move would bring a figure nearest. Raises `RefusedError` if none would help."""

    @abstractmethod
    def shelter(self, state: S, prompt: Prompt, figure: str) -> Cell:
        """The best cover within one move. Raises `RefusedError` if there is none."""
