"""Marks that say how data is written down: tags, ranges and references.

The classes only carry the marks. `content.convert` reads and writes by them.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from functools import cache
from typing import Annotated, Any, ClassVar, get_args, get_origin
from unicodedata import category, east_asian_width

from attrs import fields, frozen, has

Path = tuple[str | int, ...]

_MOST_LISTED = 16
_LONGEST_NAME = 40
_LONGEST_ECHO = 80
_UNPRINTABLE = ("Cc", "Cs", "Zl", "Zp")
_REORDERING = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


class Tagged:
    """One of a family of classes, told apart in a file by its name in snake case.

    The head of a family sets `tag_key` and an empty `variants`; its subclasses join it.
    """

    __slots__ = ()

    tag: ClassVar[str]
    tag_key: ClassVar[str]
    variants: ClassVar[dict[str, Any]]

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        if "variants" not in vars(cls):
            cls.tag = re.sub(r"(?<!^)(?=[A-Z])", "_", cls.__name__).lower()
            cls.variants[cls.tag] = cls


@frozen
class Between:
    """Limits a number, or the length of a text or list. Both ends are allowed."""

    low: int
    high: int


@frozen
class Matches:
    """Limits a text to a pattern, which `meaning` puts in words."""

    pattern: str
    meaning: str


@frozen
class Called:
    """Says what one of a set of words is called, for messages."""

    noun: str


@frozen
class Ref:
    """Marks a text as the id of an entry of this kind of content."""

    kind: str


@frozen
class Problem:
    """Something wrong in content, at a path of keys such as `("weapon", "rifle", "dice")`."""

    path: Path
    message: str


def likeliest(name: object, known: Iterable[str]) -> str | None:
    """What a misspelt name most likely stands for, if anything is near."""
    return next(iter(get_close_matches(str(name)[:_LONGEST_ECHO].lower(), sorted(known), 1)), None)


def unknown(what: str, name: object, known: Iterable[str]) -> str:
    """A message for a name that is not known, with the likeliest meant or else the choices."""
    choices, name = sorted(known), str(name)[:_LONGEST_ECHO]
    if meant := likeliest(name, choices):
        return f'unknown {what} "{name}". Did you mean "{meant}"?'
    listed = ", ".join(choices[:_MOST_LISTED]) + (", ..." if len(choices) > _MOST_LISTED else "")
    return f'unknown {what} "{name}". The choices are: {listed or "none"}.'


def name_fault(name: str) -> str | None:
    """Why what a player typed will not do as a name, or None if it will. Any script will."""
    if not any(category(letter)[0] in "LNPS" for letter in name):
        return "A name cannot be empty."
    if len(name) > _LONGEST_NAME:
        return f"A name can have {_LONGEST_NAME} characters, and this has {len(name)}."
    if any(category(letter) in _UNPRINTABLE or letter in _REORDERING for letter in name):
        return "A name cannot hold a control character."
    return None


def is_narrow(text: str) -> bool:
    """Whether each character takes just one column of a terminal."""
    return not any(east_asian_width(each) in "WF" or category(each)[0] in "MC" for each in text)


def key_of(field: str) -> str:
    """A field's key in a file: `if_` is written `if`."""
    return field.removesuffix("_")


def walk(value: Any, hint: object = None, path: Path = ()) -> Iterator[tuple[Path, Any, object]]:
    """A value and everything inside it, each with its path and the type hint that it is under."""
    yield path, value, hint
    if has(type(value)):
        for field in fields(type(value)):
            yield from walk(getattr(value, field.name), field.type, (*path, key_of(field.name)))
    elif isinstance(value, Mapping):
        for key, item in value.items():
            yield from walk(item, hint, (*path, key))
    elif isinstance(value, tuple):
        for place, item in enumerate(value):
            yield from walk(item, hint, (*path, place))


def references(value: object) -> Iterator[tuple[Path, str, str]]:
    """The path, kind and id of every reference to content inside a value."""
    for path, item, hint in walk(value):
        if isinstance(item, str) and (kind := kind_referred_to(hint)):
            yield path, kind, item


@cache
def kind_referred_to(hint: object) -> str | None:
    if isinstance(hint, Ref):
        return hint.kind
    inner = get_args(hint) if get_origin(hint) else ()
    return next(filter(None, map(kind_referred_to, inner)), None)


Id = Annotated[str, Matches(r"[a-z][a-z0-9_]{0,39}", "an id in snake case, such as sniper_rifle")]
Name = Annotated[str, Between(1, _LONGEST_NAME)]
Prose = Annotated[str, Between(0, 600)]
Amount = Annotated[int, Between(0, 12)]
Shift = Annotated[int, Between(-12, 12)]
Colour = Annotated[str, Matches(r"#[0-9a-fA-F]{6}", "a colour such as #d7875f")]
