"""Dice as a pure function of a key, a stream and a count."""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")

_SPAN = 1 << 64


def key_from_seed(seed: int) -> bytes:
    """The key of a local game, so that a seed repeats it."""
    return blake2b(str(seed).encode(), digest_size=16, person=b"posse key").digest()


def key_within(key: bytes, name: str) -> bytes:
    """The key of one part of a game, such as a campaign's battle. It gives away no other."""
    return blake2b(name.encode(), key=key, digest_size=16, person=b"posse part").digest()


@lru_cache(64)
def _keyed(key: bytes) -> blake2b:
    """A hash that has already taken in the key, which is half the work of rolling a die."""
    return blake2b(key=key, digest_size=8)


def face(key: bytes, stream: str, count: int, sides: int) -> int:
    """The face, from 1 to `sides`, of die number `count` in a stream."""
    # Values past the last whole multiple of `sides` would favour the low faces.
    limit = _SPAN - _SPAN % sides
    message = f"{stream}/{count}".encode()
    while True:
        hasher = _keyed(key).copy()
        hasher.update(message)
        value = int.from_bytes(hasher.digest(), "big")
        if value < limit:
            return value % sides + 1
        message += b"+"


class Stream:
    """Dice for what is not play, such as maps and bots. These are not recorded."""

    def __init__(self, key: bytes, name: str) -> None:
        self._key = key
        self._name = name
        self._count = 0

    def below(self, limit: int) -> int:
        """A number from 0 to `limit` - 1."""
        self._count += 1
        return face(self._key, self._name, self._count, limit) - 1

    def between(self, low: int, high: int) -> int:
        """A number from `low` to `high`, both included."""
        return low + self.below(high - low + 1)

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def weighted(self, options: Sequence[T], weights: Sequence[int]) -> T:
        left = self.below(sum(weights))
        for option, weight in zip(options, weights, strict=True):
            left -= weight
            if left < 0:
                return option
        raise AssertionError("the draw is below the sum of the weights")

    def shuffled(self, options: Sequence[T]) -> list[T]:
        left = list(options)
        return [left.pop(self.below(len(left))) for _ in options]
