"""What a rule is: a generator that yields events, throws and decisions."""

from collections.abc import Generator, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from engine.kernel.decisions import Answer, Decision
from engine.kernel.events import Event, Modifier
from engine.kernel.trace import Trace

S = TypeVar("S")
T = TypeVar("T")


class Throw(NamedTuple):
    """A rule's request for dice. The runner records a `Roll` and sends back its faces."""

    dice: int
    sides: int
    purpose: str
    by: str = ""
    target_number: int | None = None
    modifiers: tuple[Modifier, ...] = ()
    fixed: tuple[int, ...] = ()
    secret: bool = False


Rule: TypeAlias = Generator[Event | Throw | Decision, Any, T]
"""A paused rule is rebuilt by running it again, so it must use no clock, I/O or set order."""


class Table(Generic[S]):
    """A rule's window on the state, which changes at every event that the rule yields."""

    __slots__ = ("depth", "occasion", "state", "trace")

    def __init__(self, state: S, trace: Trace | None = None) -> None:
        self.state = state
        self.trace = trace
        self.depth = 0
        """How deep the action under way is in rules that set each other off."""
        self.occasion: object = None
        """What those rules are in the middle of, such as an attack, for abilities to test."""


def throw(request: Throw) -> Rule[tuple[int, ...]]:
    faces: tuple[int, ...] = yield request
    return faces


def ask(decision: Decision) -> Rule[Answer]:
    answer: Answer = yield decision
    return answer


def pick(options: Sequence[T], purpose: str, by: str = "") -> Rule[T]:
    """One of the options, by a fair die if there are several."""
    if len(options) == 1:
        return options[0]
    (face,) = yield from throw(Throw(1, len(options), purpose, by))
    return options[face - 1]


def draw(weights: Mapping[T, int], purpose: str, count: int = 1, by: str = "") -> Rule[list[T]]:
    """Up to `count` different options, each by a die with a face for every point of weight."""
    left, drawn = {option: weight for option, weight in weights.items() if weight}, list[T]()
    while left and len(drawn) < count:
        faces = [option for option, weight in left.items() for _ in range(weight)]
        drawn.append((yield from pick(faces if len(left) > 1 else faces[:1], purpose, by)))
        del left[drawn[-1]]
    return drawn
