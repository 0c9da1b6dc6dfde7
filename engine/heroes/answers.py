"""What a side can say."""

from typing import Annotated, Any, ClassVar, Literal

from attrs import frozen

from engine.board.cells import Cell
from engine.heroes.cards import Card
from engine.kernel.decisions import Answer
from engine.kernel.marks import Between, Id
from engine.skirmish.decisions import SkirmishAnswer
from engine.skirmish.state import NOWHERE, FigureId

Job = Literal["open", "unlock", "smash", "kindle", "douse", "take", "search", "mount"]
Chore = Literal["dismount", "set_up", "pack_up", "abandon", "drop", "arm", "leave"]
TwoFor = Literal["shoot", "close", "recovery"]
Favour = Literal["free", "serve", "trade"]


class HeroesAnswer(Answer):
    __slots__ = ()

    variants: ClassVar[dict[str, Any]] = dict(SkirmishAnswer.variants)


@frozen
class Declare(HeroesAnswer):
    """Say what the next Ace in the hand will stand for. With no card, it waits."""

    secret = True

    card: Card = ""


@frozen
class Replan(HeroesAnswer):
    """In an activation, ask to say that again."""

    secret = True


@frozen
class KeepTwo(HeroesAnswer):
    """Say which kind of roll its Two is for, if not the first that it makes."""

    figure: FigureId
    roll: TwoFor


@frozen
class Discard(HeroesAnswer):
    """Throw a card away."""

    secret = True

    card: Card


@frozen
class Move(HeroesAnswer):
    """Move, with as many actions as it takes."""

    figure: FigureId
    at: Cell = NOWHERE


@frozen
class Creep(HeroesAnswer):
    """Move slowly, and be harder to hit."""

    figure: FigureId
    at: Cell = NOWHERE


@frozen
class Jump(HeroesAnswer):
    """Run straight at a gap, and land here."""

    figure: FigureId
    at: Cell = NOWHERE


@frozen
class Climb(HeroesAnswer):
    """Get over a high wall, or up or down a storey."""

    figure: FigureId
    at: Cell = NOWHERE


@frozen
class Shoot(HeroesAnswer):
    """Fire a gun at a figure."""

    figure: FigureId
    gun: Id
    target: FigureId = ""


@frozen
class Burst(HeroesAnswer):
    """Fire at a figure and everyone next to it."""

    figure: FigureId
    gun: Id
    target: FigureId = ""


@frozen
class Launch(HeroesAnswer):
    """Fire a gun that is aimed at a cell."""

    figure: FigureId
    gun: Id
    at: Cell = NOWHERE


@frozen
class Fight(HeroesAnswer):
    """Attack in Close Combat, moving into reach first if need be."""

    figure: FigureId
    target: FigureId = ""


@frozen
class Aim(HeroesAnswer):
    """Take aim, for its next shot."""

    figure: FigureId


@frozen
class Reload(HeroesAnswer):
    """Work on a gun that is empty."""

    figure: FigureId
    gun: Id


@frozen
class Draw(HeroesAnswer):
    """Take another gun in hand."""

    figure: FigureId
    gun: Id


@frozen
class Recover(HeroesAnswer):
    """Roll to get free, to stand, or to be rid of all Shock: the first that applies."""

    figure: FigureId


@frozen
class Rest(HeroesAnswer):
    """Spend two actions to be rid of one Shock."""

    figure: FigureId


@frozen
class Watch(HeroesAnswer):
    """Go on Overwatch."""

    figure: FigureId


@frozen
class Use(HeroesAnswer):
    """Use a trait, a piece of gear or a power."""

    figure: FigureId
    ability: Id
    target: FigureId = ""
    at: Cell = NOWHERE


@frozen
class Work(HeroesAnswer):
    """Do something to the terrain or the prop in a cell."""

    figure: FigureId
    job: Job
    at: Cell = NOWHERE


@frozen
class Attend(HeroesAnswer):
    """Do something that needs no aim."""

    figure: FigureId
    chore: Chore


@frozen
class Assist(HeroesAnswer):
    """Do something for another figure."""

    figure: FigureId
    favour: Favour
    target: FigureId = ""


@frozen
class Hold(HeroesAnswer):
    """Take no more actions this turn."""

    figure: FigureId


@frozen
class Point(HeroesAnswer):
    """Say where something that is under way goes."""

    figure: FigureId
    at: Cell = NOWHERE


@frozen
class Choose(HeroesAnswer):
    """Pick a figure, an entry or a word from a list."""

    option: Annotated[str, Between(1, 40)]
