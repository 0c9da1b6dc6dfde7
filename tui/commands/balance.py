"""What a pack does to the odds: a bot plays the same seeds with it and without."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import sqrt
from typing import Any

from attrs import evolve, fields

from content import packs
from engine.kernel.rulebook import Options, Rulebook

_Z = 1.96


def shift(before: Sequence[bool], after: Sequence[bool]) -> tuple[float, float, float]:
    """The change in the win rate, and its 95% interval by Agresti and Min's rule for pairs."""
    pairs = Counter(zip(before, after, strict=True))
    gained, lost, games = pairs[False, True] + 0.5, pairs[True, False] + 0.5, len(before) + 2
    middle = (gained - lost) / games
    spread = _Z * sqrt(gained + lost - (gained - lost) ** 2 / games) / games
    return (gained - lost) / len(before), max(-1.0, middle - spread), min(1.0, middle + spread)


def appearances(
    rulebook: Rulebook[Any], before: Any, after: Any, options: Options, seeds: range
) -> dict[str, int]:
    """For each entry that is new or changed, how many of the games have it in them."""
    old = dict(_entries(before))
    counts = {name: 0 for name, entry in _entries(after) if old.get(name) != entry}
    for seed in seeds:
        setup = rulebook.arrange(after, evolve(options, seed=seed))
        for name, _ in _entries(packs.reachable(after, setup)):
            if name in counts:
                counts[name] += 1
    return counts


def _entries(content: Any) -> Iterator[tuple[str, object]]:
    for kind in fields(type(content)):
        for name, entry in getattr(content, kind.name).items():
            yield f"{kind.name}.{name}", entry
