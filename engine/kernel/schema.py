"""Marks that say how data is written down: tags, ranges and references.

The classes only carry the marks. `content.convert` reads and writes by them.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import cache
from types import NoneType
from typing import Annotated, Any, ClassVar, Literal, get_args, get_origin
from unicodedata import category, east_asian_width

from attrs import fields, frozen, has

Path = tuple[str | int, ...]

_MOST_LISTED = 16
_NEAR, _NEAR_FOR_A_SLIP = 0.75, 0.6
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


class Guesses:
    """What people are likely to write for a key or a word: `Guesses(lethal="damage dmg")`.

    As the `guesses` of a class, it holds for all that is inside the class, and the outermost that
    fits is offered. A guess is only ever a hint, and never stands for the real thing.
    """

    def __init__(self, **guesses: str) -> None:
        self.by_word = {key_of(word): each.split() for word, each in guesses.items()}

    def meant(self, name: str, known: Sequence[str]) -> list[str]:
        return [w for w, guesses in self.by_word.items() if w in known and name.lower() in guesses]


def guesses_of(kind: type[Any]) -> tuple[Guesses, ...]:
    return tuple(vars(each)["guesses"] for each in kind.__mro__ if "guesses" in vars(each))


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


def likeliest(name: object, known: Iterable[str]) -> str | None:
    """What a misspelt name most likely stands for, if anything is near."""
    typed, choices = str(name)[:_LONGEST_ECHO].lower(), sorted(known)
    near = get_close_matches(typed, choices, 1, _NEAR) or [
        each
        for each in get_close_matches(typed, choices, 3, _NEAR_FOR_A_SLIP)
        if max((Counter(each) - Counter(typed)).total(), (Counter(typed) - Counter(each)).total())
        <= 1
    ]
    longer = [each for each in choices if each.startswith(f"{typed}_")]
    return next(iter(near or longer * (len(longer) == 1)), None)


def unknown(
    what: str,
    name: object,
    known: Iterable[str],
    guesses: Iterable[Guesses] = (),
    most_listed: int = _MOST_LISTED,
) -> str:
    """A message for a name that is not known, with the likeliest meant or else the choices."""
    choices, name = sorted(known), str(name)[:_LONGEST_ECHO]
    foreseen = next(filter(None, (each.meant(name, choices) for each in guesses)), None)
    if meant := foreseen or list(filter(None, [likeliest(name, choices)])):
        return f'unknown {what} "{name}". Did you mean {either(meant)}?'
    listed = ", ".join(choices[:most_listed]) + (", ..." if len(choices) > most_listed else "")
    return f'unknown {what} "{name}". The choices are: {listed or "none"}.'


def either(words: Sequence[str]) -> str:
    *others, last = (f'"{word}"' for word in words)
    return f"{', '.join(others)} or {last}" if others else last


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
    # Recursion would pass each value up through every level, and all content is walked at loading.
    waiting = [(path, value, hint)]
    while waiting:
        yield (each := waiting.pop())
        path, value, hint = each
        kind: Any = type(value)
        if inside := _fields_backwards(kind):
            waiting += [((*path, key), getattr(value, name), under) for name, key, under in inside]
        elif inside is not None:
            continue
        elif isinstance(value, tuple):
            waiting += [((*path, at), item, hint) for at, item in enumerate(value)][::-1]
        else:
            waiting += [((*path, key), item, hint) for key, item in value.items()][::-1]


@cache
def _fields_backwards(kind: Any) -> list[tuple[str, str, object]] | None:
    """None for a tuple or a mapping, and nothing for a plain value."""
    if has(kind):
        return [(field.name, key_of(field.name), field.type) for field in fields(kind)][::-1]
    return None if issubclass(kind, tuple | Mapping) else []


def parts(value: Any, path: Path = ()) -> list[tuple[Path, Any]]:
    """Each instance of a class in a value, itself first, with its path.

    All content is searched at every loading, so this passes over the keys that can hold none.
    """
    found: list[tuple[Path, Any]] = []

    def search(value: Any, path: Path) -> None:
        kind: Any = type(value)
        if (inside := _fields_of_classes(kind)) is not None:
            found.append((path, value))
            for name, key in inside:
                if item := getattr(value, name):
                    search(item, (*path, key))
        elif isinstance(value, tuple | dict):
            for at, item in enumerate(value) if isinstance(value, tuple) else value.items():
                search(item, (*path, at))

    search(value, path)
    return found


@cache
def _fields_of_classes(kind: Any) -> list[tuple[str, str]] | None:
    def may_hold_one(hint: Any) -> bool:
        if get_origin(hint):
            return get_origin(hint) is not Literal and any(map(may_hold_one, get_args(hint)))
        return hint not in (int, bool, str, NoneType, ...) and not has(type(hint))

    if not has(kind):
        return None
    return [(each.name, key_of(each.name)) for each in fields(kind) if may_hold_one(each.type)]


def references(value: object) -> Iterator[tuple[Path, str, str]]:
    """The path, kind and id of every reference to content inside a value."""
    for path, item, hint in walk(value):
        if isinstance(item, str) and (kind := kind_referred_to(hint)):
            yield path, kind, item


def reached(content: Any, root: object) -> set[tuple[str, str]]:
    """The kind and id of each entry that a value refers to, however indirectly."""
    found: set[tuple[str, str]] = set()
    waiting = [root]
    while waiting:
        for _, kind, name in references(waiting.pop()):
            if (kind, name) not in found:
                found.add((kind, name))
                waiting.append(getattr(content, kind)[name])
    return found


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
