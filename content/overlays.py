"""Laying one table over another, with marks for `unset` and `"+key"` that outlast `extends`."""

from collections.abc import Callable
from typing import Any, NamedTuple

from content.reports import Source
from engine.kernel.marks import Path

Data = dict[str, Any]

PLUS = "+"
UNSET = object()


class _Afresh(Data):
    """A table that was unset and then set again, so it takes nothing from any beneath it."""


class Addition(NamedTuple):
    """Items for the end of a list, each with its source. `base` is None until the list is found."""

    items: tuple[tuple[Any, Source], ...]
    base: Any = None

    def onto(self, under: Any) -> "Addition":
        if self.base is not None:
            return self
        if isinstance(under, Addition):
            return Addition(under.items + self.items, under.base)
        return Addition(self.items, under)


def adds(key: str) -> bool:
    """A plus sign alone is a symbol in a legend."""
    return key.startswith(PLUS) and key != PLUS


def overlaid(under: Data, over: Data) -> Data:
    if isinstance(over, _Afresh):
        return over
    result = type(under)(under)
    for key, value in over.items():
        if isinstance(value, Addition):
            result[key] = value.onto(under.get(key))
        elif isinstance(value, dict) and isinstance(under.get(key), dict):
            result[key] = overlaid(under[key], value)
        elif isinstance(value, dict) and under.get(key) is UNSET:
            result[key] = _Afresh(value)
        else:
            result[key] = value
    return result


def without_marks(table: Data, path: Path, joined: Callable[[Path, Addition], Any]) -> Data:
    """The table at `path` as plain data. `joined` makes the whole list of each addition."""
    result = {}
    for key, value in table.items():
        if isinstance(value, dict):
            result[key] = without_marks(value, (*path, key), joined)
        elif isinstance(value, Addition):
            result[key] = joined((*path, key), value)
        elif value is not UNSET:
            result[key] = value
    return result
