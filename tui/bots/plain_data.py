"""The values that users' bots are given. Their members are public, and keep working."""

import json
from fractions import Fraction
from typing import Any

from attrs import frozen

from content.convert import ConversionError, dotted
from engine.kernel import decisions
from engine.kernel.game_rules import GameRules
from saves.games import records

Answer = dict[str, Any]
"""A `verb` and its keys, just as a save has them."""


class PosseError(Exception):
    """A bad option, pack or answer. The message names the cause."""


@frozen(kw_only=True)
class Piece:
    """A figure or a thing on the board."""

    id: str
    name: str
    side: str
    at: tuple[int, int]
    health: int


@frozen(kw_only=True)
class Goal:
    """Something that must be done to win."""

    kind: str
    text: str
    pieces: tuple[str, ...]
    cells: tuple[tuple[int, int], ...]
    progress: tuple[int, int] | None
    by_round: int | None


@frozen(kw_only=True)
class Weapon:
    id: str
    name: str
    range: tuple[int, int]
    ready: bool
    stats: dict[str, int]


@frozen(kw_only=True)
class Sheet:
    """What a figure is, and how it stands just now."""

    stats: dict[str, int]
    weapons: tuple[Weapon, ...]
    abilities: tuple[str, ...]
    conditions: frozenset[str]
    actions: int
    moxie: int


@frozen(kw_only=True)
class Sight:
    visible: bool
    cover: str
    obscured: bool


@frozen(kw_only=True)
class Route:
    cells: tuple[tuple[int, int], ...]
    cost: int


@frozen(kw_only=True)
class Order:
    """What a Hostile may be told to do this Round."""

    id: str
    name: str
    text: str
    chance: Fraction


@frozen(kw_only=True)
class Intention:
    """One way that a Hostile may carry out an Order."""

    order: str
    path: tuple[tuple[int, int], ...]
    targets: tuple[str, ...]
    chance: float


def plain(rules: GameRules[Any], value: object) -> dict[str, Any]:
    """An answer or an event, as a save has it."""
    data: dict[str, Any] = _with_tuples(records.codec(rules).write(value))
    return data


def legal(rules: GameRules[Any], decision: decisions.Decision, answer: Answer) -> decisions.Answer:
    """The engine's form of an answer. Raises `PosseError` if it is malformed or illegal."""
    meant = parsed(rules, answer)
    if reason := decision.refusal(meant):
        raise PosseError(f"{answer!r}: {reason}")
    return meant


def parsed(rules: GameRules[Any], answer: Answer) -> decisions.Answer:
    try:
        # By way of JSON, so that a tuple will do for a cell.
        return records.codec(rules).read(json.loads(json.dumps(answer)), decisions.Answer)
    except ConversionError as error:
        path, message = error.problems[0].path, error.problems[0].message
        raise PosseError(": ".join(filter(None, (repr(answer), dotted(path), message)))) from None
    except (TypeError, ValueError):
        raise PosseError(f"{answer!r}: an answer is a dict of plain data.") from None


def _with_tuples(data: Any) -> Any:
    """So that a cell can be compared with any other, and kept in a set."""
    if isinstance(data, dict):
        return {key: _with_tuples(value) for key, value in data.items()}
    return tuple(map(_with_tuples, data)) if isinstance(data, list | tuple) else data


def pair(cell: tuple[int, int]) -> tuple[int, int]:
    """As a plain tuple."""
    return cell[0], cell[1]
