"""The tables of events in the manual come from the classes.

`python -m tests.saves.test_reference` writes them again.
"""

from enum import StrEnum
from fractions import Fraction
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

from attrs import NOTHING, fields

from engine import rulebooks
from engine.board.cells import Cell
from engine.kernel.decisions import RefusedError
from engine.kernel.events import Event
from engine.kernel.schema import key_of

PAGE = Path(__file__).parents[2] / "docs" / "saves.md"
MARK = "<!-- The rest is written by `python -m tests.saves.test_reference`. -->\n"
WORDS = {int: "number", str: "text", bool: "flag", Cell: "cell", Fraction: "fraction"}


def worded(hint):
    origin, inner = get_origin(hint), get_args(hint)
    if origin in (Annotated, Union, UnionType):
        return worded(next(each for each in inner if each is not NoneType))
    if origin is tuple:
        return f"list of {worded(inner[0])}s"
    if origin is Literal or (isinstance(hint, type) and issubclass(hint, StrEnum)):
        return " / ".join(inner or hint)
    return WORDS.get(hint, "table")


def table(title, family):
    rows = [f"### {title}", "", "| `kind` | Keys |", "| --- | --- |"]
    for tag, kind in sorted(family.variants.items()):
        keys = (
            f"`{key_of(key.name)}`{'' if key.default is NOTHING else '?'} ({worded(key.type)})"
            for key in fields(kind)
        )
        rows.append(f"| `{tag}` | {', '.join(keys)} |")
    return "\n".join(rows)


def tables():
    yield table("In every game", Event)
    for rulebook in map(rulebooks.load, rulebooks.IDS):
        yield table(f"In a `{rulebook.id}` battle", rulebook.event_family)
        try:
            campaign = rulebook.campaign()
        except RefusedError:
            continue
        yield table(f"In a `{rulebook.id}` campaign", campaign.event_family)


def current():
    prose = PAGE.read_text().partition(MARK)[0]
    return prose + MARK + "\n" + "\n\n".join(tables()) + "\n"


def test_the_manual_lists_every_event_as_it_is():
    assert PAGE.read_text() == current(), "run: python -m tests.saves.test_reference"


if __name__ == "__main__":
    PAGE.write_text(current())
