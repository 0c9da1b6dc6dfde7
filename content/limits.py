"""How big a pack can be. Each limit is checked before the work that it bounds."""

from collections.abc import Iterator
from typing import Any

from engine.kernel.marks import Path, Problem

LARGEST_PACK = 4 << 20
MOST_FILES = 1000
MOST_ENTRIES = 2000
DEEPEST = 32
"""Tables and lists inside each other, and entries that extend each other."""
MOST_VALUES = 200_000
"""In all the content, with every copy that `extends` makes."""
_LARGEST_NUMBER = 2**63


def excess(data: dict[str, Any]) -> Problem | None:
    """The first thing in a file that is too deep or too large to work with."""
    for path, value in values(data):
        if len(path) > DEEPEST:
            return Problem(path[:3], f"this is nested more than {DEEPEST} deep")
        if isinstance(value, int) and abs(value) > _LARGEST_NUMBER:
            return Problem(path, "this number is too large")
    return None


def values(value: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """Plain data and everything inside it, each with its path."""
    yield path, value
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from values(item, (*path, key))
