"""What a test or an effect needs if it is to do anything. Each word declares its own `needs`."""

from enum import Flag, auto
from typing import ClassVar

from attrs import frozen


class Sort(Flag):
    """What `self` or `target` may be."""

    PIONEER = auto()
    ALLY = auto()
    WARD = auto()
    HOSTILE = auto()
    PROP = auto()
    NOBODY = auto()


LED = Sort.PIONEER | Sort.ALLY
POSSE = LED | Sort.WARD
FIGHTER = POSSE | Sort.HOSTILE
FIGURE = FIGHTER | Sort.PROP
ANY = FIGURE | Sort.NOBODY


class Moment(Flag):
    """When in a Round something may happen."""

    BEFORE_INITIATIVE = auto()
    INITIATIVE = auto()
    TURNS = auto()
    ROUND_END = auto()


ANY_TIME = ~Moment(0)
AIM_AT_A_CELL = "an ability that is aimed at a cell"


@frozen
class Needs:
    """Keys are named as the fields of the word's class."""

    who: Sort = FIGURE
    """Whom it works for. With `NOBODY`, it works with no subject too."""
    side: str = ""
    """The crowd that its subject must be among, as `self` sees it."""
    on_board: bool = False
    """Whether its subject must be on the board."""
    other: bool = False
    """Whether there must be both a `self` and a `target`."""
    owner: Sort = ANY
    """What `self` must be, whoever its subject is."""
    moments: Moment = ANY_TIME
    during: str = ""
    """What must be under way, such as "an attack"."""
    outermost: bool = False
    """Whether it cannot be inside another effect."""
    nonzero: str = ""
    """A key that must not be 0."""
    span: tuple[str, str] | None = None
    """Two keys, of which the first must not be more than the second."""
    weapon: str = ""
    """A key that must name one of its subject's weapons."""
    picks: bool = False
    """Whether it finds a target where there is none, which later effects then have."""
    remakes: bool = False
    """Whether it may put a figure back on the board, or give it other weapons."""
    instead: str = ""
    """Advice for when it is given to the wrong figure."""


class Word:
    """A test or an effect. Nothing is held against one that declares no `needs`."""

    __slots__ = ()

    needs: ClassVar[Needs | None] = None

    def narrowed(self, needs: Needs) -> Needs:
        """The word's needs, for these values of its keys."""
        return needs


def needs_of(word: Word) -> Needs | None:
    return word.needs and word.narrowed(word.needs)
