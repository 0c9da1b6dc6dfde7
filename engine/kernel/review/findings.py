"""What a review finds. A position `at` is a number of events applied."""

from attrs import frozen

from engine.kernel.decisions import Answer


@frozen
class Fortune:
    """The dice of one action, whose events lie from `at` up to `end`."""

    at: int
    end: int
    swing: float
    """What they added to the first seat's chance, beyond what was to be expected of them."""
    odds: float
    """How often such dice do at least as much."""


@frozen
class Mistake:
    """The answers from `at` up to `end`, for which there were better ones."""

    at: int
    end: int
    swing: float
    """The first seat's chance after them, less its chance after the better ones."""
    played: tuple[Answer, ...]
    better: tuple[Answer, ...]


@frozen
class Findings:
    chances: tuple[float, ...] = ()
    """The first seat's chance to win, at each of the positions that were asked for."""
    fortunes: tuple[Fortune, ...] = ()
    mistakes: tuple[Mistake, ...] = ()
