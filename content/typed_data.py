"""Plain data seen through the classes that it is meant to become, whether or not it can."""

from collections.abc import Iterator, Mapping
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from attrs import fields, has

from engine.kernel.marks import Path, Ref, Tagged, key_of


def bare(hint: Any) -> tuple[Any, list[Any]]:
    """A type without its marks and its `| None`, and the marks."""
    if get_origin(hint) in (Union, UnionType):
        return bare(next(each for each in get_args(hint) if each is not NoneType))
    if get_origin(hint) is Annotated:
        inner, *marks = get_args(hint)
        kind, more = bare(inner)
        return kind, more + marks
    return hint, []


def heads_family(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Tagged) and "variants" in vars(kind)


def keys_of(kind: Any) -> dict[str, Any]:
    """The type of each key of a class."""
    return {key_of(field.name): field.type for field in fields(kind)}


def typed(data: Any, hint: Any, path: Path = ()) -> Iterator[tuple[Path, Any, Any]]:
    """Data and what is inside it, each with its path and type, as far as the two agree."""
    yield path, data, hint
    kind, _ = bare(hint)
    if isinstance(data, list) and get_origin(kind) is tuple:
        for place, item in enumerate(data):
            yield from typed(item, get_args(kind)[0], (*path, place))
    elif isinstance(data, dict) and get_origin(kind) is Mapping:
        for key, item in data.items():
            yield from typed(item, get_args(kind)[1], (*path, key))
    elif isinstance(data, dict) and has(kind):
        if heads_family(kind):
            family: Any = kind
            kind = family.variants.get(str(data.get(family.tag_key)), kind)
        for key, inner in keys_of(kind).items():
            if key in data:
                yield from typed(data[key], inner, (*path, key))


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
