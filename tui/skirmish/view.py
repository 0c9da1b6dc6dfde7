"""What a skirmish rulebook says for itself on the screen. The rest is the same for all of them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from attrs import fields

from engine.board.cells import Area, Cell
from engine.kernel.decisions import Answer, Seat
from engine.kernel.events import Event
from engine.kernel.standing import Mode
from engine.skirmish.decisions import Choice, Orders
from engine.skirmish.odds import Check, Odds
from engine.skirmish.rulebook import Skirmish
from engine.skirmish.state import Battle, FigureId
from tui.presenting.battle import Panel, Topic
from tui.presenting.game import Cue
from tui.presenting.log import Log
from tui.toolkit.text import Line, Part

B = TypeVar("B", bound=Battle[Any])


class Wording(NamedTuple):
    """How one kind of order is given."""

    action: str
    """The battle key, from `keys`. Pressed again, it goes round the orders that share it."""
    verb: str
    """The word in the plain mode. "move", "fire", "end" and "pass" mean the usual things."""
    meaning: str
    """Of the verb."""
    obvious: bool = False
    """Whether Enter gives it, with the cursor on a place or an enemy that it can be aimed at."""
    previewed: bool = False
    """Whether one that needs no aim is shown with its odds, and waits for Enter like the rest."""
    doing: str = ""
    """What Enter is said to do, where the verb would mislead. `{}` stands for the label."""


MOVING = Wording("move", "move", "good places to go; or move north 3, move toward someone", True)
ATTACKING = Wording("attack", "fire", "shoot or fight: fire 2, or fire and a name", True)
FIGHTING = ATTACKING._replace(doing="fight")
MODES = {
    Mode.ASK: "always ask",
    Mode.WHEN_IT_MATTERS: "ask when it matters",
    Mode.AUTOMATIC: "automatic",
    Mode.NEVER: "never",
}
"""What most standing orders can be set to."""
GAINS = "it gains {} points of chance or more"


class Preview(NamedTuple):
    """What is shown of an order before it is given, besides its odds."""

    lines: Sequence[Line] = ()
    path: Sequence[Cell] = ()
    template: Area = 0
    at_risk: Sequence[FigureId] = ()
    warning: str = ""
    """Why it needs one more Enter, if it does."""
    sightline: Sequence[Cell] = ()
    """If it is not just the straightest way to the target."""
    dangers: Sequence[Line] = ()
    """Those of `lines` that warn of something, which a listener hears before giving the order."""


class Mark(NamedTuple):
    """Something on the board that is neither a figure nor terrain, such as loot."""

    name: str
    at: Cell
    glyph: str
    """Two columns."""
    about: str = ""
    """What holds for all with this name and glyph, since the legend has just one of them."""
    role: str = "objective"
    state: str = ""
    """What holds for this one alone, such as who has it."""


class Region(NamedTuple):
    """Some ground that is shaded, such as an exit or smoke. The legend and the cursor name it."""

    name: str
    area: Area
    about: str = ""
    role: str = "zone"
    glyph: str = "zone"
    """The name of one of the theme's."""
    seats: Sequence[Seat] = ()
    """The sides whose goal it is, if not everybody's. It has the first one's letter and colour."""

    @property
    def is_goal(self) -> bool:
        return self.glyph == "zone"


class Named(NamedTuple):
    """A rule of the book, in our words."""

    name: str
    text: str = ""


class Brief(NamedTuple):
    """What one side is fighting for. Each text but `part` is whole sentences."""

    goal: str
    """What to do. It stays on screen, where 73 characters fit."""
    score: str
    """What is counted, and who wins by it."""
    end: str
    """When the battle ends."""
    part: str = ""
    """What the side plays, such as "Smugglers", if the sides differ."""
    detail: str = ""
    """More about the goal, for the briefing alone."""
    allies: Sequence[Seat] = ()


class SkirmishView(ABC, Generic[B]):
    rulebook: Skirmish[B]
    wordings: Mapping[type[Answer], Wording]
    """For each kind of answer that an `Orders` offers, other than the shared ones."""
    rules: Mapping[str, Named]
    """By the id of a modifier, a roll's purpose, a result, a fate or an ending."""
    stats: Sequence[str] = ()
    """The modifiers that are a figure's own numbers, and so are shown without a plus sign."""
    key_meanings: Mapping[str, str]
    """For each action in the `wordings`, what the help says that its key does."""
    cues: Mapping[type[Event], Cue] = {}
    headings: tuple[type[Event], ...] = ()
    """The events that begin a phase. The log never folds moves together across one."""
    topics: Mapping[str, Topic] = {}
    low_passes = False
    """Whether a roll must be at most its target number, and not at least."""
    adds_modifiers = False
    """Whether modifiers are added to the die. Otherwise a target number already counts them."""
    defences: Sequence[str] = ()
    """The purposes of the rolls that an order's target makes."""
    contests: Sequence[str] = ()
    """The purposes of the rolls that both make, the target second."""
    unowned: Sequence[str] = ()
    """The purposes of the rolls that no figure makes."""
    terms: Mapping[str, str] = {}
    """For the legend: what the short words and signs of the panels and previews mean."""
    down_name = ""
    """What is the matter with a figure that `is_down`."""
    lots: Sequence[str] = ()
    """The purposes of rolls that only draw lots. The log and the luck page leave them out."""
    round_name = "Round"
    peril_name = ""
    """What is to be feared in the cells of `peril`, if it has any."""

    # The battle

    @abstractmethod
    def log(self, dice: bool = True) -> Log[B]:
        """A new log. Without `dice`, it gives only their results."""

    @abstractmethod
    def stage(self, battle: B) -> Sequence[Part]:
        """The headline's words after the round: the phase, and whose turn it is."""

    @abstractmethod
    def score(self, battle: B, seat: Seat) -> str:
        """How a side stands: a number, and a few words. Short of room, it is cut at a comma."""

    @abstractmethod
    def brief(self, battle: B, seat: Seat) -> Brief:
        """The words of the briefing, and of the goal that stays on screen."""

    def marks(self, battle: B) -> Iterable[Mark]:
        return ()

    def regions(self, battle: B) -> Iterable[Region]:
        return ()

    def peril(self, battle: B, seat: Seat) -> Area:
        """The cells where a side's enemies could act out of turn."""
        return 0

    def panels(self, battle: B, seat: Seat, width: int) -> Sequence[Panel]:
        """The panels that go above the forces, such as a hand of cards."""
        return ()

    def ground(self, battle: B, cell: Cell) -> str:
        """What the terrain of a cell does."""
        terrain = battle.board.terrain(cell)
        parts = [f"{terrain.cover} cover"] if terrain.cover != "none" else []
        parts += [str(terrain.passage)] if terrain.passage != "open" else []
        return ", ".join(parts)

    # Figures

    def calling(self, battle: B, figure: Any) -> str:
        """What a figure is, in a word or two, if its name does not say."""
        return ""

    def arms(self, battle: B, figure: Any) -> str:
        """What a figure fights with, for a row that has the room."""
        return ""

    @abstractmethod
    def condition(self, battle: B, figure: Any) -> Line:
        """A figure's condition, in about ten columns, for its row of a panel."""

    @abstractmethod
    def sheet(self, battle: B, figure: Any) -> Iterable[Line]:
        """A figure's full description. The first line shows whenever the cursor is on it."""

    @abstractmethod
    def is_spent(self, battle: B, figure: Any) -> bool: ...

    def is_down(self, battle: B, figure: Any) -> bool:
        return False

    @abstractmethod
    def victim(self, event: Event) -> FigureId:
        """Whom an event harms, if anyone."""

    def loss(self, battle: B, event: Event) -> int | str:
        """The health that an event takes from its figure, or else the condition that it brings."""
        return 1 if self.victim(event) else 0

    # Decisions

    @abstractmethod
    def label(self, battle: B, answer: Answer) -> str:
        """An offer's name, or a choice's. "" leaves a shared answer its usual one."""

    def about(self, battle: B, answer: Answer) -> str:
        """What an offer does, for the list of actions. "" leaves that to its `Wording`."""
        return ""

    @abstractmethod
    def asked(self, decision: Orders, figure: FigureId) -> Line:
        """What is wanted of a figure that can be given an order, and what it has left."""

    def phase(self, decision: Orders) -> object:
        """A key for the phase. When it changes, the list's first figure is picked again."""
        return type(decision), decision.seat, decision.battle.round

    def focus(self, decision: Orders) -> Cell | None:
        """Where the cursor starts, if not on the figure."""
        return None

    def preview(self, decision: Orders, answer: Answer, show_odds: bool) -> Preview:
        """What to show of a legal answer before it is given."""
        return Preview()

    def tab_priority(self, battle: B, answer: Answer) -> float:
        """How early Tab goes to an answer, highest first. It is called for every option."""
        odds = self.rulebook.odds(battle, answer)
        return float(sum(odds.chances.values())) if odds else 0

    def tab_order(self, battle: B, figure: FigureId) -> Callable[[Answer], float]:
        """The sort key for a figure's answers. Override it to share work between them."""
        return partial(self.tab_priority, battle)

    def question(self, decision: Choice, show_odds: bool) -> tuple[str, Sequence[Line]]:
        """The title of a choice, and what there is to know first."""
        return self.rule(decision.battle, decision.subject).name, ()

    def choice(self, decision: Choice, answer: Answer) -> Part:
        """The row for one answer to a choice. If this returns "", the label is used."""
        return ""

    # Rules

    def rule(self, battle: Battle[Any], name: str) -> Named:
        """The rule, or else the entry of content, that has an id."""
        if name in self.rules:
            return self.rules[name]
        kinds = (getattr(battle.content, each.name) for each in fields(type(battle.content)))
        entry = next((kind[name] for kind in kinds if name in kind), None)
        return Named(entry.name, entry.text) if entry else Named(name.replace("_", " "))

    def check(self, battle: B, check: Check) -> Line | None:
        """The wording of a roll to come. If this returns None, the usual wording is used."""
        return None

    def alarming(self, odds: Odds) -> Iterable[str]:
        """The results that the player would not want."""
        return ()
