"""A reducer put together from one small function for each kind of event."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from engine.kernel.events import Event

S = TypeVar("S")
E = TypeVar("E", bound=Event)


class Reducer(Generic[S]):
    def __init__(self, base: "Reducer[Any] | None" = None) -> None:
        """It starts with the parts of `base`, any of which can be replaced."""
        self._parts: dict[type[Event], Callable[[S, Any], S]] = dict(base._parts) if base else {}

    def to(self, part: Callable[[S, E], S]) -> Callable[[S, E], S]:
        """Have a function apply the kind of event that its `event` is annotated with."""
        self._parts[part.__annotations__["event"]] = part
        return part

    def apply(self, state: S, event: Event) -> S:
        """The state after an event. Some, such as rolls, only tell the story and change nothing."""
        part = self._parts.get(type(event))
        return part(state, event) if part else state
