"""Strict conversion between parsed TOML and attrs classes, with every fault and its path."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import StrEnum
from fractions import Fraction
from functools import cache
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

from attrs import NOTHING, Factory, fields, has
from cattrs import Converter
from cattrs.cols import homogenous_tuple_structure_factory, mapping_structure_factory
from cattrs.errors import ClassValidationError, ForbiddenExtraKeysError, IterableValidationError
from cattrs.gen import make_dict_structure_fn, override

from content.typed_data import heads_family
from engine.board.cells import Cell
from engine.kernel.marks import Between, Called, Matches, Path, Problem, Tagged, key_of
from engine.kernel.spelling import Guesses, guesses_of, unknown

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]

MISSING = "this key is missing"

_MOST_WORDS = 40
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_FRACTION = re.compile(r"\d{1,80}(/[1-9]\d{0,79})?")
# A cell may lie off the board, but an area is a bit for each cell, so a far one fills the memory.
_COORDINATE = Between(-999, 999)
_TYPE_NAMES = {
    bool: "true or false",
    int: "a whole number",
    str: "text in quotes",
    list: "a list",
    dict: "a table",
}


class ConversionError(Exception):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__(problems)
        self.problems = problems


class _UnknownWordError(ValueError):
    """An unknown key or word. It is worded later, once the enclosing `guesses` are known."""

    def __init__(
        self, noun: str, word: object, known: Iterable[str], family: type[Tagged] | None = None
    ) -> None:
        super().__init__(noun)
        self.noun, self.word, self.known, self.family = noun, word, known, family


class Codec:
    """Reads and writes classes. `families` gives the members of families that span modules."""

    def __init__(self, families: Mapping[type[Tagged], Mapping[str, Any]] | None = None) -> None:
        self._families = families or {}
        self._converter = converter = Converter()
        for scalar in (bool, int):
            converter.register_structure_hook(scalar, _exactly)
        converter.register_structure_hook(str, _text)
        converter.register_structure_hook(Fraction, _fraction)
        converter.register_unstructure_hook(Fraction, str)
        converter.register_structure_hook(Cell, _cell)
        converter.register_structure_hook(StrEnum, _choice)
        converter.register_unstructure_hook(StrEnum, str)
        converter.register_structure_hook_func(_having(Literal), _choice)
        converter.register_structure_hook_factory(_having(Annotated), self._limited)
        converter.register_structure_hook_factory(_having(tuple), self._tuple)
        converter.register_structure_hook_factory(_having(Mapping), self._mapping)
        converter.register_unstructure_hook_factory(_having(Mapping), self._mapping_writer)
        # cattrs asks again for a class's hooks wherever that class is used, and each is compiled.
        converter.register_structure_hook_factory(has, cache(self._reader))
        converter.register_unstructure_hook_factory(has, cache(self._writer))
        converter.register_structure_hook_func(heads_family, self._read_variant)
        converter.register_unstructure_hook_func(heads_family, self.write)
        self._reader_of = cache(converter.get_structure_hook)
        self._writer_of = cache(converter.get_unstructure_hook)

    def read(self, data: object, kind: type[T]) -> T:
        try:
            return self._converter.structure(data, kind)
        except (ValueError, ExceptionGroup) as error:
            raise ConversionError(list(_problems(error, ()))) from None
        except RecursionError:
            raise ConversionError([Problem((), "this is nested too deeply")]) from None

    def write(self, value: object) -> dict[str, Any]:
        """Plain data, without whatever has its default value."""
        data: dict[str, Any] = self._converter.unstructure(value)
        return {value.tag_key: value.tag, **data} if isinstance(value, Tagged) else data

    def _read_variant(self, data: Any, family: type[Tagged]) -> Any:
        variants, key = self._families.get(family, family.variants), family.tag_key
        if key not in _exactly(data, dict):
            raise ValueError(f'the key "{key}" is missing')
        if not isinstance(data[key], str) or data[key] not in variants:
            raise _UnknownWordError(f'"{key}"', data[key], variants, family)
        variant = variants[data[key]]
        return self._reader_of(variant)({k: v for k, v in data.items() if k != key}, variant)

    def _reader(self, kind: Any) -> Hook:
        hook = make_dict_structure_fn(
            kind, self._converter, _cattrs_forbid_extra_keys=True, **_renames(kind)
        )
        return lambda data, _: hook(_exactly(data, dict), kind)

    def _writer(self, kind: Any) -> Callable[[Any], Any]:
        """A class's writer. Most are written too seldom for cattrs's compiled hook to pay."""
        needed_first = sorted(fields(kind), key=lambda field: field.default is not NOTHING)
        plan = [(each.name, key_of(each.name), _default(each), each.type) for each in needed_first]
        hooks: dict[str, Callable[[Any], Any]] = {}

        def write(value: Any) -> dict[str, Any]:
            data = {}
            for name, key, default, hint in plan:
                if (item := getattr(value, name)) != default:
                    hook = hooks.get(key) or hooks.setdefault(key, self._writer_of(hint))
                    data[key] = hook(item)
            return data

        return write

    def _mapping_writer(self, kind: Any) -> Callable[[Any], Any]:
        key, item = map(self._writer_of, get_args(kind))
        return lambda mapping: {key(k): item(v) for k, v in mapping.items()}

    def _tuple(self, kind: Any) -> Hook:
        hook = homogenous_tuple_structure_factory(kind, self._converter)
        return lambda data, _: hook(_exactly(data, list), kind)

    def _mapping(self, kind: Any) -> Hook:
        hook = mapping_structure_factory(kind, self._converter)
        return lambda data, _: hook(_exactly(data, dict), kind)

    def _limited(self, kind: Any) -> Hook:
        inner, *marks = get_args(kind)
        if isinstance(called := marks[0], Called):
            return lambda data, _: _choice(data, inner, called.noun)
        hook = self._converter.get_structure_hook(inner)

        def limited(data: Any, _: Any) -> Any:
            value = hook(data, inner)
            for mark in marks:
                _check(value, mark)
            return value

        return limited


@cache
def plain_codec() -> Codec:
    """The shared codec for classes with no family of their own. A new one is slow to warm up."""
    return Codec()


def _having(origin: object) -> Callable[[Any], bool]:
    return lambda kind: get_origin(kind) is origin


def _default(field: Any) -> object:
    default = field.default
    return default.factory() if type(default) is Factory else default


def _renames(kind: Any) -> dict[str, Any]:
    names = (field.name for field in fields(kind))
    return {name: override(rename=key_of(name)) for name in names if key_of(name) != name}


def _exactly(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        shown = _TYPE_NAMES[type(value)] if type(value) in (list, dict) else _quoted(value)
        raise ValueError(f"expected {_TYPE_NAMES[kind]}, not {shown}{_remedy(value, kind)}")
    return value


def _remedy(value: object, kind: type) -> str:
    spelling = {int: r"[-+]?[0-9]+", bool: r"true|false"}.get(kind)
    quoted = spelling and isinstance(value, str) and re.fullmatch(spelling, value)
    return ". Leave out the quotes." if quoted else ""


def _quoted(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return f'"{value[:40]}"' if isinstance(value, str) else str(value)


def _text(value: Any, _: type) -> str:
    if _CONTROL.search(_exactly(value, str)):
        raise ValueError("text cannot hold a control character, such as a tab or a line break")
    return str(value)


def _fraction(value: Any, _: type) -> Fraction:
    if not _FRACTION.fullmatch(_exactly(value, str)):
        raise ValueError(f'expected a fraction such as "13/36", not {_quoted(value)}')
    return Fraction(value)


def _cell(value: Any, _: type) -> Cell:
    if len(_exactly(value, list)) != 2:
        raise ValueError("expected a cell, such as [3, 14]")
    for each in value:
        _check(_exactly(each, int), _COORDINATE)
    return Cell(*value)


def _choice(value: Any, kind: Any, noun: str = "value") -> Any:
    choices = {each: each for each in get_args(kind)} or {each.value: each for each in kind}
    if _exactly(value, str) not in choices:
        raise _UnknownWordError(noun, value, choices)
    return choices[value]


def _check(value: Any, mark: object) -> None:
    if isinstance(mark, Matches) and not re.fullmatch(mark.pattern, value):
        raise ValueError(f"expected {mark.meaning}, not {_quoted(value)}")
    if isinstance(mark, Between):
        size = value if isinstance(value, int) else len(value)
        unit = "" if isinstance(value, int) else " characters" if type(value) is str else " entries"
        span = f"from {mark.low} to {mark.high}" if mark.low < mark.high else f"exactly {mark.low}"
        if not mark.low <= size <= mark.high:
            raise ValueError(f"expected {span}{unit}, not {size}")


def _problems(
    error: BaseException, path: Path, guesses: tuple[Guesses, ...] = ()
) -> Iterator[Problem]:
    if isinstance(error, ClassValidationError):
        guesses += guesses_of(error.cl)
        in_fields, others = error.group_exceptions()
        for inner, field in in_fields:
            yield from _problems(inner, (*path, key_of(field.name)), guesses)
        for inner in others:
            yield from _problems(inner, path, guesses)
    elif isinstance(error, IterableValidationError):
        in_items, others = error.group_exceptions()
        for inner, item in in_items:
            yield from _problems(inner, (*path, item.index), guesses)
        for inner in others:
            yield from _problems(inner, path, guesses)
    elif isinstance(error, ForbiddenExtraKeysError):
        known = [key_of(field.name) for field in fields(error.cl)]
        for key in sorted(error.extra_fields):
            yield Problem((*path, key), unknown("key", key, known, guesses, _MOST_WORDS))
    elif isinstance(error, KeyError):
        yield Problem(path, MISSING)
    elif isinstance(error, _UnknownWordError):
        if error.family:
            path, guesses = (*path, error.family.tag_key), guesses + guesses_of(error.family)
        yield Problem(path, unknown(error.noun, error.word, error.known, guesses, _MOST_WORDS))
    else:
        yield Problem(path, str(error))


def dotted(path: Path) -> str:
    """A path as an error shows it, with lists counted from 1: `stages[2].camp`."""
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in path)
    return "".join(parts).removeprefix(".")
