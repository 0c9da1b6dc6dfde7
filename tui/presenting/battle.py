"""What a rulebook tells the battle screen."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from attrs import evolve, field, frozen

from engine.board.board import Board
from engine.board.cells import Area, Cell
from engine.board.figure_drawing import FigureDrawing
from engine.board.grids import SQUARES, Grid
from engine.kernel.decisions import Answer, Seat
from engine.kernel.events import Event
from engine.kernel.game import Standing
from engine.kernel.game_rules import View
from engine.kernel.rulebook import Rulebook
from engine.kernel.standing import Mode
from tui.presenting.forecast import Drawing, Forecaster
from tui.presenting.game import GamePresenter
from tui.presenting.happenings import Happening
from tui.toolkit.styles import Styles
from tui.toolkit.text import Line, Span

S = TypeVar("S")

Hints = Sequence[tuple[str, str]]
"""Actions for the footer to name, each with a word or two."""


class Layer(NamedTuple):
    """A tint over some cells. On the ground it also draws the theme's glyph of that name."""

    area: Area
    role: str
    glyph: str = ""
    shares: bool = False
    """Whether it leaves half of a cell to the layer below."""
    covers: bool = False
    """Whether its glyph hides whatever is there, even a figure."""
    label: str = ""
    """Two columns, such as a number, that hide whatever is there."""


class Token(NamedTuple):
    """A figure on the board. With no label it is part of the terrain, and only points."""

    id: str
    at: Cell
    label: str
    role: str
    size: int = 1
    pointer: str = ""
    """What marks it on the border while it is off screen."""
    drawing: FigureDrawing | None = None
    mark: Span | None = None
    """One character to stand beside it. With no room for that, the token takes its role."""


class Picture(NamedTuple):
    title: str
    board: Board[Any]
    background: str
    layers: Sequence[Layer]
    tokens: Sequence[Token]
    grid: Grid = SQUARES

    def with_selected(self, figure: str) -> "Picture":
        if not figure:
            # Loot and the like have no id either.
            return self
        tokens = [
            token._replace(role=f"{token.role} selected") if token.id == figure else token
            for token in self.tokens
        ]
        return self._replace(tokens=tokens)


class Panel(NamedTuple):
    title: str
    rows: Sequence[Line]
    focus: int = 0
    """The row to keep in view if they do not all fit."""
    details: Callable[[], "Panel"] | None = None
    """More on the same subject, for a terminal with room to spare."""
    keeps_rows: bool = False
    """Whether the other panels give up their rows first."""


class Frame(NamedTuple):
    """One moment of an animation, shown for so many beats."""

    state: Any
    focus: Cell
    beats: float
    layers: Sequence[Layer] = ()
    fleeting: bool = False
    """Whether play goes on meanwhile, so that a key does its usual work and ends the show."""


@frozen
class Plan:
    """What Enter would do here, and what the player should know first.

    It gives `answers` one after another, or picks a figure, or opens a further command.
    """

    label: str = ""
    answers: Sequence[Answer] = ()
    lines: Sequence[Line] = ()
    layers: Sequence[Layer] = ()
    refusal: str = ""
    picks: str = ""
    then: "Command | None" = None
    most_boost: int = 0
    """How much can be spent on its roll."""
    warning: str = ""
    """Why it needs one more Enter, if it does."""
    sequel: str = ""
    """What to say once it has been carried out."""
    gist: Sequence[Line] = ()
    """The lines that a listener must hear before it is carried out, if not all of them."""
    workings: int = 0
    """How many of its last lines only show how its odds come about."""
    summary: Line = ()
    """What tells it from the other plans in a spoken list. With none, its cell does."""
    outcome: Line = ()
    """Its odds or its effect in a few columns, for a lettered list."""
    tells_of_danger: bool = False
    """Whether its lines warn of something. An attack need not say so: it is always heard first."""

    @property
    def is_risky(self) -> bool:
        """Whether a listener should hear its preview before it is carried out."""
        return bool(self.warning) or self.tells_of_danger

    def adding(self, *lines: Line) -> "Plan":
        """The plan with more lines before its workings, which a listener must hear too."""
        end = len(self.lines) - self.workings
        gist = [*self.gist, *lines] if self.gist else ()
        return evolve(self, lines=[*self.lines[:end], *lines, *self.lines[end:]], gist=gist)


@frozen
class Command:
    """Something that a figure can be told to do, under the key of `action`.

    Without `stops` it happens at once. With them, the player aims it, and Tab goes round them.
    """

    action: str
    label: str
    plan: Callable[[Cell, int], Plan] = lambda cell, boost: Plan()
    stops: Callable[[], Sequence[Cell]] | None = None
    layers: Callable[[], Sequence[Layer]] = tuple
    refusal: str | None = None
    boost: int = 0
    """How much is spent on its roll unless the player says otherwise."""
    opens_on_best: bool = field(default=False, kw_only=True)
    """Whether aiming starts at its first stop, even if it could be used at the cursor."""
    is_certain: bool = field(default=False, kw_only=True)
    """Whether it cannot fail at its first stop, so that its key carries it out with no aiming."""
    verb: str = field(kw_only=True)
    """The word that gives it in the plain mode."""
    alias: str = field(default="", kw_only=True)
    """Another name that its previews use, and that may be typed in place of its label."""
    about: str = field(default="", kw_only=True)
    """What it does, for the list of actions."""

    @classmethod
    def saying(cls, action: str, label: str, answer: Answer, *, verb: str) -> "Command":
        """A command that just gives an answer."""
        return cls(action, label, lambda *_: Plan(label.lower(), [answer]), verb=verb)


class Choice(NamedTuple):
    """An order that is aimed already, so that one letter gives it."""

    name: Line
    command: str
    """The label of the command that would aim it by hand."""
    cell: Cell
    plan: Callable[[int], Plan]
    """Its plan, with so much spent on the roll."""
    mark: Cell | None = None
    """Where the board shows its letter."""
    ventures: bool = False
    """Whether it moves its figure with no thought of safety, so its row must tell of the risk."""


class Shortlist(NamedTuple):
    """The few choices that are worth a letter, under one action's key."""

    title: str = ""
    choices: Sequence[Choice] = ()
    units: str = ""
    """What the figures in their outcomes mean."""
    is_of_places: bool = False
    """Whether each one's outcome is the forecast's danger where it ends."""


@frozen
class Query:
    """A decision that is put as a list, and not made on the board."""

    title: str
    lines: Sequence[Line]
    choices: Sequence[tuple[Line, Answer]]
    start: int = 0
    declined: Answer | None = None
    focus: Cell | None = None
    opens_turn: bool = False
    """Whether it comes between turns, so that its box should sum up the last one."""


class Prompt(ABC):
    """A decision that is made on the board."""

    figures: Sequence[str]
    """Who can be given orders, in the order in which Tab picks them."""
    insists_on: str = ""
    """The figure that should be picked now, if there is one."""
    suggests: str = ""
    """The figure to pick when the last has finished, if not just the next."""
    focus: Cell | None = None
    """Where the cursor should go, if not to the figure."""
    out_of_turn = False

    @property
    def phase(self) -> object:
        """When this changes, the pick goes back to the top of the list."""
        return type(self)

    @abstractmethod
    def commands(self, figure: str) -> Sequence[Command]: ...

    def commands_for(self, figure: str, action: str) -> Sequence[Command]:
        """Those under one key."""
        return [each for each in self.commands(figure) if each.action == action]

    @abstractmethod
    def obvious(self, figure: str, cell: Cell, boost: int) -> Plan:
        """What Enter does when no command has been chosen."""

    @abstractmethod
    def layers(self, figure: str) -> Sequence[Layer]: ...

    @abstractmethod
    def hints(self, figure: str) -> Hints: ...

    @abstractmethod
    def explain(self, answer: Answer) -> tuple[str, Cell | None, Plan]:
        """A bot's answer as the player would have given it: the figure, the cell and the plan."""

    @abstractmethod
    def why_not(self, figure: str, action: str) -> str:
        """The reason that an action is not among a figure's commands."""

    def shortlist(self, figure: str, action: str) -> Shortlist:
        """The choices to letter while an action is aimed."""
        return Shortlist()

    def at_hand(self, figure: str) -> tuple[Shortlist, Shortlist]:
        """The choices to letter while nothing is aimed: some places, and a few attacks."""
        return Shortlist(), Shortlist()

    def again(self, figure: str, earlier: Sequence[Answer], boost: int) -> Plan:
        """The last attack among the earlier answers, made again by this figure."""
        return Plan(refusal=self.why_not(figure, "repeat"))


class Spotlight(NamedTuple):
    """What a replay points out about one step: who acted, where to look, and what to draw."""

    actor: str
    focus: Cell | None
    marks: Sequence[Layer]


class Topic(NamedTuple):
    """A standing order, in words. `threshold` has a `{}` for the number."""

    name: str
    about: str
    modes: Mapping[Mode, str]
    threshold: str = ""


class Presenter(GamePresenter[S]):
    rulebook: Rulebook[S]
    topics: Mapping[str, Topic]
    boost: str = ""
    """The name of what + and - spend, if anything."""
    rivals: bool = False
    """Whether its seats play against each other."""
    has_shortlists: bool = False
    """Whether its prompts may letter their choices."""
    key_meanings: Mapping[str, str] = {}
    """For the help: the actions that mean something else here, or with "", nothing."""

    def traced(self, fact: object) -> str:
        """A note from the game's `Trace`, in words. Only a `traceable` rulebook makes any."""
        raise NotImplementedError

    @abstractmethod
    def headline(self, state: S, width: int) -> Line: ...

    def briefing(self, state: S, seat: Seat) -> Sequence[Line]:
        """What a seat reads before it is asked anything. With nothing, play begins at once."""
        return ()

    def goal(self, state: S, seat: Seat) -> Line:
        """A line to keep on screen, if the headline does not give the goal."""
        return ()

    @abstractmethod
    def picture(self, state: S) -> Picture: ...

    @abstractmethod
    def peril(self, state: S, seat: Seat) -> Sequence[Layer]:
        """The cells that the enemy watches."""

    def threats(self, state: S, seat: Seat, cursor: Cell) -> Drawing | None:
        """Where the enemy can move and strike next, in place of `peril`. Every key asks again."""
        return None

    @abstractmethod
    def panels(self, state: S, seat: Seat, picked: str, width: int) -> Sequence[Panel]: ...

    @abstractmethod
    def roster(self, state: S, seat: Seat) -> Sequence[str]:
        """A seat's figures, in the order of the number keys."""

    @abstractmethod
    def prompt(self, view: View[S], show_odds: bool) -> Prompt | Query: ...

    @abstractmethod
    def examine(self, state: S, cell: Cell, picked: str) -> Sequence[Line]: ...

    @abstractmethod
    def legend(self, state: S, styles: Styles) -> Sequence[Line]: ...

    def manuals(self, state: S | None) -> Sequence[str]:
        """The pages of `docs/rules` that the help shows, in a battle or outside any."""
        return [self.rulebook.id]

    @abstractmethod
    def spotlight(self, story: Sequence[tuple[S, Event]], after: S) -> Spotlight: ...

    @abstractmethod
    def luck(self, story: Iterable[tuple[S, Event]]) -> Sequence[Line]:
        """Each side's dice against expectation."""

    @abstractmethod
    def frames(self, before: S, event: Event, after: S) -> Sequence[Frame]:
        """How to play an event out. What players do in their own turn is fleeting."""

    @abstractmethod
    def happening(self, before: S, event: Event, after: S) -> Happening: ...

    @abstractmethod
    def with_figure_at(self, state: S, figure: str, cell: Cell) -> S:
        """A state for one frame of an animation, in which a figure stands elsewhere."""

    @abstractmethod
    def standing(self, state: S) -> Line:
        """The goal's progress, or the score."""

    @abstractmethod
    def upsets_plans(self, event: Event) -> bool:
        """Whether the rest of a plan should wait for the player to look again."""

    @abstractmethod
    def round_of(self, state: S) -> object:
        """A value that changes when the round does."""

    @abstractmethod
    def summary(
        self, story: Iterable[tuple[S, Event]], end: S, own: Collection[Seat]
    ) -> tuple[str, Sequence[Line]]:
        """A title and a report for the end of a battle, from each event and the state before.

        `own` are the seats of whoever will read it.
        """

    def forecaster(
        self, view: View[S], standing: Standing, show_odds: bool
    ) -> Forecaster[S] | None:
        """What foresees the enemy's turn from a decision, if anything does. Making it is quick."""
        return None

    def side_name(self, state: S, seat: Seat) -> str:
        return f"player {seat + 1}"
