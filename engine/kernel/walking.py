"""Walks through nested content, to find its parts and its references to other entries."""

from collections.abc import Iterator, Mapping
from functools import cache
from types import NoneType
from typing import Any, Literal, get_args, get_origin

from attrs import fields, has

from engine.kernel.marks import Path, Ref, key_of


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
    """A class's fields, last first. A tuple or mapping gives None, and a plain value []."""
    if has(kind):
        return [(field.name, key_of(field.name), field.type) for field in fields(kind)][::-1]
    return None if issubclass(kind, tuple | Mapping) else []


def parts(value: Any, path: Path = ()) -> list[tuple[Path, Any]]:
    """Each instance of a class in a value, itself first, with its path.

    All content is searched at every loading, so this passes over the keys that can hold none.
    """
    found: list[tuple[Path, Any]] = []
    _add_parts(found, value, path)
    return found


def _add_parts(found: list[tuple[Path, Any]], value: Any, path: Path) -> None:
    kind: Any = type(value)
    if (inside := _fields_of_classes(kind)) is not None:
        found.append((path, value))
        for name, key in inside:
            if item := getattr(value, name):
                _add_parts(found, item, (*path, key))
    elif isinstance(value, tuple | dict):
        for at, item in enumerate(value) if isinstance(value, tuple) else value.items():
            _add_parts(found, item, (*path, at))


@cache
def _fields_of_classes(kind: Any) -> list[tuple[str, str]] | None:
    if not has(kind):
        return None
    return [(each.name, key_of(each.name)) for each in fields(kind) if _may_hold_a_class(each.type)]


def _may_hold_a_class(hint: Any) -> bool:
    if get_origin(hint):
        return get_origin(hint) is not Literal and any(map(_may_hold_a_class, get_args(hint)))
    return hint not in (int, bool, str, NoneType, ...) and not has(type(hint))


def references(value: object) -> Iterator[tuple[Path, str, str]]:
    """The path, kind and id of every reference to content inside a value."""
    found: list[tuple[Path, str, str]] = []
    _add_references(found, value, (), None)
    return iter(found)


def _add_references(
    found: list[tuple[Path, str, str]], value: Any, path: Path, referred_to: str | None
) -> None:
    kind: Any = type(value)
    if (inside := _fields_of_references(kind)) is not None:
        for name, key, under in inside:
            if (item := getattr(value, name)) or isinstance(item, str):
                _add_references(found, item, (*path, key), under)
    elif isinstance(value, str):
        if referred_to:
            found.append((path, referred_to, value))
    elif isinstance(value, tuple | dict):
        for at, item in enumerate(value) if isinstance(value, tuple) else value.items():
            _add_references(found, item, (*path, at), referred_to)


@cache
def _fields_of_references(kind: Any) -> list[tuple[str, str, str | None]] | None:
    """The fields that may have a reference inside, each with the kind that its own text names."""
    if not has(kind):
        return None
    return [
        (each.name, key_of(each.name), kind_referred_to(each.type))
        for each in fields(kind)
        if kind_referred_to(each.type) or _may_hold_a_class(each.type)
    ]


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
