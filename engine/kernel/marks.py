"""Marks that say how data is written down: tags, ranges and references.

The classes only carry the marks. `content.convert` reads and writes by them.
"""

import re
from typing import Annotated, Any, ClassVar
from unicodedata import category, east_asian_width

from attrs import frozen

Path = tuple[str | int, ...]

_LONGEST_NAME = 40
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
    or_at: Path = ()
    """The other of two keys that disagree, to be shown if a mod set only that."""
    of_lack: bool = False
    """Whether something is lacking, so that a fault in anything the entry uses could cause it."""


def name_fault(name: str) -> str | None:
    """Why a typed name is refused, or None if it is allowed. Every alphabet is allowed."""
    if not any(category(letter)[0] in "LNPS" for letter in name):
        return "A name cannot be empty."
    if len(name) > _LONGEST_NAME:
        return f"A name can have {_LONGEST_NAME} characters, and this has {len(name)}."
    if has_control_character(name):
        return "A name cannot hold a control character."
    return None


def has_control_character(text: str) -> bool:
    return any(category(letter) in _UNPRINTABLE or letter in _REORDERING for letter in text)


def is_narrow(text: str) -> bool:
    """Whether each character takes just one column of a terminal."""
    return not any(east_asian_width(each) in "WF" or category(each)[0] in "MC" for each in text)


def key_of(field: str) -> str:
    """A field's key in a file: `if_` is written `if`."""
    return field.removesuffix("_")


Id = Annotated[str, Matches(r"[a-z][a-z0-9_]{0,39}", "an id in snake case, such as sniper_rifle")]
Name = Annotated[str, Between(1, _LONGEST_NAME)]
Prose = Annotated[str, Between(0, 600)]
Amount = Annotated[int, Between(0, 12)]
Shift = Annotated[int, Between(-12, 12)]
Colour = Annotated[str, Matches(r"#[0-9a-fA-F]{6}", "a colour such as #d7875f")]
