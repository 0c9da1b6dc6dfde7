"""Plain data seen through the classes that it is meant to become, whether or not it can."""

from collections.abc import Iterator, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from attrs import fields, has

from engine.kernel.marks import Path, Ref, Tagged, key_of


@cache
def bare(hint: Any) -> tuple[Any, tuple[Any, ...]]:
    """A type without its marks and its `| None`, and the marks."""
    if get_origin(hint) in (Union, UnionType):
        return bare(next(each for each in get_args(hint) if each is not NoneType))
    if get_origin(hint) is Annotated:
        inner, *marks = get_args(hint)
        kind, more = bare(inner)
        return kind, (*more, *marks)
    return hint, ()


def heads_family(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Tagged) and "variants" in vars(kind)


def keys_of(kind: Any) -> dict[str, Any]:
    """The type of each key of a class."""
    return {key_of(field.name): field.type for field in fields(kind)}


def typed(data: Any, hint: Any, path: Path = ()) -> Iterator[tuple[Path, Any, Any]]:
    """Data and what is inside it, each with its path and type, as far as the two agree."""
    yield path, data, hint
    for key, item, inner in _inside(data, hint):
        yield from typed(item, inner, (*path, key))


def _inside(data: Any, hint: Any) -> list[tuple[str | int, Any, Any]]:
    """What a list or a table holds directly, each with its place or key, and its type."""
    if not isinstance(data, list | dict):
        return []
    kind, origin, items = _shape(hint)
    if isinstance(data, list):
        return [(at, item, items[0]) for at, item in enumerate(data)] if origin is tuple else []
    if origin is Mapping:
        return [(key, item, items[1]) for key, item in data.items()]
    if not has(kind):
        return []
    if heads_family(kind):
        family: Any = kind
        kind = family.variants.get(str(data.get(family.tag_key)), kind)
    return [(key, data[key], inner) for key, inner in _keys(kind) if key in data]


@cache
def _keys(kind: Any) -> list[tuple[str, Any]]:
    return list(keys_of(kind).items())


@cache
def _shape(hint: Any) -> tuple[Any, Any, tuple[Any, ...]]:
    kind, _ = bare(hint)
    return kind, get_origin(kind), get_args(kind)


def default_list(hint: Any, path: Path) -> tuple[Any, ...]:
    """What the list at a path through tables holds by default."""
    default = None
    for key in path:
        kind, _ = bare(hint)
        if get_origin(kind) is Mapping:
            hint, default = get_args(kind)[1], None
        elif has(kind) and (found := [f for f in fields(kind) if key_of(f.name) == key]):
            hint, default = found[0].type, found[0].default
        else:
            return ()
    return default if isinstance(default, tuple) else ()


def mentions(data: Any, hint: Any) -> Iterator[tuple[Path, str, str]]:
    """The path, kind and id of every reference in plain data."""
    for path, value, inner in typed(data, hint):
        if isinstance(value, str):
            marks = bare(inner)[1]
            yield from ((path, mark.kind, value) for mark in marks if isinstance(mark, Ref))


def value_at(data: Any, path: Path) -> Any:
    """The value at a path, or None if there is nothing there."""
    for part in path:
        if isinstance(data, list) and isinstance(part, int) and part < len(data):
            data = data[part]
        else:
            data = data.get(part) if isinstance(data, dict) else None
    return data


def with_value(data: Any, path: Path, value: Any) -> Any:
    """A copy with a value put in, or for None taken out. The path's tables must exist."""
    first, copy = path[0], data.copy()
    copy[first] = with_value(data[first], path[1:], value) if path[1:] else value
    if copy[first] is None:
        del copy[first]
    return copy
