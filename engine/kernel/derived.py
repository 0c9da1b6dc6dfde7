"""Values that are worked out once, and copies of frozen state that keep them.

State is copied at nearly every event, and asked the same few things between events, so
these two are most of what makes the engine quick.
"""

from collections.abc import Callable, Mapping
from functools import cache, partial, wraps
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from attrs import fields

__all__ = ["Derived", "derived", "fast_evolve", "keep", "lazy", "memoised"]

R = TypeVar("R")
T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])


class Derived(Generic[R]):
    """A property that is worked out when first read, and then kept on the instance."""

    def __init__(self, work: Callable[[Any], R], sources: tuple[str, ...]) -> None:
        self._work = work
        self._name = work.__name__
        self.sources = sources
        self.__doc__ = work.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> R:
        if instance is None:
            return self  # type: ignore[return-value]
        # The instance's own entry hides this descriptor, so later reads cost no call.
        value = instance.__dict__[self._name] = self._work(instance)
        return value


def lazy(work: Callable[[Any], R]) -> Derived[R]:
    """Like `functools.cached_property`, without the lock that slows it in Python 3.11."""
    return Derived(work, ())


def memoised(method: F) -> F:
    """Keep a method's results on its instance, by their positional arguments.

    `cache(self.method)` would make a reference cycle, which only the garbage collector can free.
    """
    name = f"{method.__name__}_results"

    @wraps(method)
    def recall(self: object, *args: object) -> object:
        results = self.__dict__.setdefault(name, {})
        if args not in results:
            results[args] = method(self, *args)
        return results[args]

    return cast(F, recall)


def derived(*sources: str) -> Callable[[Callable[[Any], R]], Derived[R]]:
    """A lazy property that reads only these fields, so `fast_evolve` keeps it until one changes."""
    return partial(Derived, sources=sources)


@cache
def _dependants(kind: Any) -> Mapping[str, list[str]]:
    """For each field, the properties that go stale with it. A `lazy` one goes with any."""
    properties = {name: getattr(kind, name, None) for name in dir(kind)}
    return {
        field.name: [
            name
            for name, each in properties.items()
            if isinstance(each, Derived) and (field.name in each.sources or not each.sources)
        ]
        for field in fields(kind)
    }


if TYPE_CHECKING:
    # mypy checks the names and types of the changes only for the function in attrs.
    from attrs import evolve as fast_evolve
else:

    def fast_evolve(old, /, **changes):
        """Like `attrs.evolve`, for a `@frozen(slots=False)` class, but without calling `__init__`.

        That is several times as quick, and means that no converter or validator runs.
        """
        kind = type(old)
        dependants = _dependants(kind)
        state = old.__dict__.copy()
        state.update(changes)
        for field in changes:
            if field not in dependants:
                raise TypeError(f"{kind.__name__} has no field {field!r}")
            for stale in dependants[field]:
                state.pop(stale, None)
        new = object.__new__(kind)
        object.__setattr__(new, "__dict__", state)
        return new


def keep(old: object, new: T, *names: str) -> T:
    """Let a copy share properties of its original that the caller knows to be the same."""
    state = new.__dict__
    for name in names:
        state[name] = getattr(old, name)
    return new
