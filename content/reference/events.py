"""The reference page of a rulebook's events and answers, from their classes."""

from collections.abc import Iterator
from enum import StrEnum
from fractions import Fraction
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from attrs import NOTHING, fields

from content.reference import docstrings
from engine.board.cells import Cell
from engine.kernel.events import Event
from engine.kernel.marks import Tagged, key_of
from engine.kernel.rulebook import Rulebook

_WORDS = {int: "number", str: "text", bool: "flag", Cell: "cell", Fraction: "fraction"}


def page(rulebook: Rulebook[Any]) -> Iterator[str]:
    yield "# Events and answers"
    yield (
        "As they stand in a [save](../../saves.md). A key with `?` is left out at its default."
        ' A cell is `[x, y]`, and a fraction is text such as `"13/36"`.'
    )
    yield _table("In every game", Event)
    yield _table("In a battle", rulebook.event_family)
    yield _table("Answers in a battle", rulebook.answer_family)
    if rulebook.has_campaign:
        yield _table("In a campaign", rulebook.campaign().event_family)
        yield _table("Answers in a campaign", rulebook.campaign().answer_family)


def _table(title: str, family: type[Tagged]) -> str:
    rows = [f"## {title}", "", f"| `{family.tag_key}` | Keys | Notes |", "| --- | --- | --- |"]
    for tag, kind in sorted(family.variants.items()):
        keys = (
            f"`{key_of(key.name)}`{'' if key.default is NOTHING else '?'} ({_worded(key.type)})"
            for key in fields(kind)
        )
        notes = docstrings.of_class(kind).replace("\n\n", " ")
        rows.append(f"| `{tag}` | {', '.join(keys) or 'none'} | {notes} |")
    return "\n".join(rows)


def _worded(hint: Any) -> str:
    origin, inner = get_origin(hint), get_args(hint)
    if origin in (Annotated, Union, UnionType):
        return _worded(next(each for each in inner if each is not NoneType))
    if origin is tuple:
        return f"list of {_worded(inner[0])}s"
    if origin is Literal or (isinstance(hint, type) and issubclass(hint, StrEnum)):
        return " / ".join(filter(None, inner or hint))
    return _WORDS.get(hint, "table")
