"""How the game is taught: lessons, hints, and the signs that they wait for."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import field, frozen

from engine.board.cells import Zone
from engine.board.mapgen import SIDE, Symbol
from engine.frontier.definitions.conditions import Condition
from engine.frontier.definitions.ids import Abilities, HostileId
from engine.frontier.definitions.kit import Face
from engine.frontier.definitions.sheets import Gain, Posse
from engine.frontier.definitions.world import Goal, SetPiece, Stage
from engine.kernel.marks import Between, Id
from engine.teaching import definitions as shared

PIONEER_SYMBOLS = "ABC"


@frozen(kw_only=True)
class Sign(shared.Sign):
    """Something that happens in a battle."""

    side: Literal["pioneer", "hostile"] | None = None
    """The side of the figure that it is about: the one who acts, rolls or suffers."""
    says: tuple[Id, ...] = ()
    """It has one of these as a value or modifier, or "hazard", "last_round", "bonus" or "marks"."""
    orders_first: bool | None = None
    """If given, what the Stage's `orders_first` must be."""
    if_: tuple[Condition, ...] = ()
    """Conditions that must hold just after it, in which `self` is that figure."""


@frozen(kw_only=True)
class Hint:
    """A line that a player is shown once, the first time that a rule bites."""

    text: Annotated[str, Between(1, 160)]
    """What it says; an action in braces, such as `{undo}`, becomes its key."""
    when: Annotated[tuple[Sign, ...], Between(1, 6)]
    """Any of these brings it up. Of two hints at once, the later waits for another time."""


@frozen(kw_only=True)
class Coaching(shared.Coaching):
    """One step of a lesson. With nothing to end it, it lasts until the goals are met."""

    picks: Literal["A", "B", "C"] | None = None
    """The Pioneer who is picked as it begins, if they can act."""
    until: Annotated[tuple[Sign, ...], Between(0, 6)] = ()
    """Any of these ends it."""


@frozen(kw_only=True)
class Opposition:
    """A Group in a lesson."""

    sheet: HostileId
    """What they are."""
    initiative: Face = 12
    """Their die in the first Round, where the Posse has a 1, unless there is a `camp`."""
    gain: Gain = field(factory=Gain)
    """Changes to the sheet's Profile."""


@frozen(kw_only=True)
class Lesson(shared.Lesson):
    """A tiny battle of the tutorial, with coaching. It is passed as soon as its goals are met."""

    posse: Posse
    """The Marshal, who is "A", and any Deputies."""
    hostiles: Mapping[Symbol, Opposition] = field(factory=dict)
    """The Group of each symbol."""
    camp: Zone | None = None
    """With one, it opens with deployment and has Audacious Actions, as a real battle does."""
    orders_first: bool = False
    """Whether the Posse acts before the Groups, with their Orders on show."""
    abilities: Abilities = ()
    """Its own rules, as a Stage has them."""
    rounds: Annotated[int, Between(2, 20)] = 6
    """The Round limit."""
    goals: Annotated[tuple[Goal, ...], Between(1, 4)]
    """What must all be true."""
    steps: Annotated[tuple[Coaching, ...], Between(1, 12)]
    """Its coaching, in order."""

    @property
    def scenery(self) -> SetPiece:
        return SetPiece(x=0, y=0, rows=self.bare_rows, legend=self.legend)

    @property
    def stage(self) -> Stage:
        whole = Zone(0, 0, SIDE, SIDE)
        return Stage(
            name=self.name,
            text=self.text,
            rounds=self.rounds,
            camp=self.camp or whole,
            lairs=(whole,),
            groups=0,
            orders_first=self.orders_first,
            abilities=self.abilities,
            set_pieces=(self.scenery,),
            goals=self.goals,
        )
