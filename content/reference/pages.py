"""The reference pages, from the classes that packs are read into. `make reference` writes them."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, get_args, get_origin

from attrs import NOTHING, Attribute, fields, has

from content import themes
from content.folders import Manifest
from content.reference import docstrings, events, json_schema
from content.typed_data import bare, heads_family
from engine.kernel.marks import Between, Matches, Ref, key_of
from engine.kernel.rulebook import Rulebook

_NOTICE = "<!-- Written by `make reference`. Change the docstrings, not this page. -->"
_SCALARS = {bool: "true or false", int: "number", str: "text"}
_MEANING = re.compile(r"^(\w+): (.*(?:\n +.*)*)", re.MULTILINE)


def pages(rulebook: Rulebook[Any]) -> dict[str, str]:
    """The text of each page, by the name of its file."""
    written = _Reference(rulebook).pages()
    return {name: "\n\n".join([_NOTICE, *parts]) + "\n" for name, parts in written.items()}


class _Reference:
    def __init__(self, rulebook: Rulebook[Any]) -> None:
        self._rulebook = rulebook
        self._kinds = json_schema.kinds(rulebook)
        self._met: list[Any] = []
        """The families and the inner tables that the pages so far have linked to."""
        self._words: dict[str, str] = {}

    def pages(self) -> dict[str, list[str]]:
        kinds, tables = ["# Kinds"], ["# Tables", "These go inside entries."]
        pages = {"kinds.md": kinds, "tables.md": tables}
        for name, kind in self._kinds.items():
            kinds += self._section(name, kind, fields(kind))
            kinds += _theme_roles() if name == themes.KIND else ()
        for kind in self._met:
            if heads_family(kind):
                pages[_page_of(kind)] = list(self._family(kind))
            else:
                tables += self._section(kind.__name__, kind, fields(kind))
        if self._words:
            pages["words.md"] = ["# Words", *self._glossaries()]
        pages["events.md"] = list(events.page(self._rulebook))
        return {"README.md": list(self._index(pages)), **pages}

    def _index(self, pages: Iterable[str]) -> Iterator[str]:
        yield f"# Reference: `{self._rulebook.id}`"
        yield " · ".join(f"[{name.removesuffix('.md').title()}]({name})" for name in sorted(pages))
        yield _table(
            ("Kind", "What it is"),
            (
                (f"[`{name}`](kinds.md#{name})", docstrings.of_class(kind).partition("\n")[0])
                for name, kind in self._kinds.items()
            ),
        )
        yield from self._section("pack.toml", Manifest, fields(Manifest))

    def _family(self, family: Any) -> Iterator[str]:
        yield f"# {family.__name__}s"
        yield f'{docstrings.of_class(family)} Each is written `{{ {family.tag_key} = "..." }}`.'
        if shared := fields(family):
            yield from ("All of them take these keys.", self._keys(family, shared))
        for tag, variant in family.variants.items():
            yield from self._section(tag, variant, fields(variant)[len(shared) :])

    def _section(self, title: str, kind: Any, keys: "tuple[Attribute[Any], ...]") -> list[str]:
        table = [self._keys(kind, keys)] if keys else []
        return [f"## {title}", docstrings.of_class(kind), *table]

    def _keys(self, kind: Any, keys: "Iterable[Attribute[Any]]") -> str:
        rows = (
            (
                f"`{key_of(field.name)}`",
                self._value(field.type, kind),
                _default(field),
                docstrings.of_field(kind, field.name),
            )
            for field in keys
        )
        return _table(("Key", "Value", "Default", "Meaning"), rows)

    def _value(self, hint: Any, owner: Any) -> str:
        kind, marks = bare(hint)
        text = self._unmarked(kind, owner)
        for mark in marks:
            if isinstance(mark, Ref):
                text = f"[{mark.kind}](kinds.md#{mark.kind}) id"
            elif isinstance(mark, Matches):
                text = mark.meaning
            elif isinstance(mark, Between):
                span = f"{mark.low} to {mark.high}" if mark.low < mark.high else f"{mark.low}"
                text = span if kind is int else f"{text} ({span})"
        return text

    def _unmarked(self, kind: Any, owner: Any) -> str:
        if choices := json_schema.words(kind):
            if (named := docstrings.of_words(owner, kind)) is None:
                return ", ".join(f"`{each}`" for each in choices)
            name, text = named
            listed = "" if _MEANING.search(text) else "\n\n`" + "`, `".join(choices) + "`"
            self._words[name] = text + listed
            return f"[{name.lower()}](words.md#{name.lower()})"
        if get_origin(kind) is tuple:
            return f"list of {self._value(get_args(kind)[0], owner)}"
        if get_origin(kind) is Mapping:
            return f"table of {self._value(get_args(kind)[1], owner)}"
        if not has(kind):
            return _SCALARS[kind]
        for name, each in self._kinds.items():
            if each is kind:
                return f"[{name}](kinds.md#{name})"
        if kind not in self._met:
            self._met.append(kind)
        link = _page_of(kind) if heads_family(kind) else f"tables.md#{kind.__name__.lower()}"
        return f"[{kind.__name__}]({link})"

    def _glossaries(self) -> Iterator[str]:
        for name, text in sorted(self._words.items()):
            yield from (f"## {name}", _MEANING.sub("", text).strip())
            if rows := [(f"`{word}`", meaning) for word, meaning in _MEANING.findall(text)]:
                yield _table(("Word", "Meaning"), rows)


def _theme_roles() -> Iterator[str]:
    model = themes.model()
    for key in ("styles", "glyphs"):
        rows = ((f"`{role}`", f'`"{value}"`') for role, value in model[key].items())
        yield from (f"### Roles in `{key}`", _table(("Role", f"In {model['name']}"), rows))


def _page_of(family: Any) -> str:
    return f"{family.__name__.lower()}s.md"


def _default(field: "Attribute[Any]") -> str:
    if field.default is NOTHING:
        return "required"
    default = field.default if field.default and type(field.default) is tuple else None
    shown = default or json_schema.plain_default(field)
    return "" if shown in (None, "") else f"`{json.dumps(shown)}`"


def _table(heading: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = (heading, ("---",) * len(heading), *rows)
    return "\n".join(" ".join(f"| {' | '.join(cells)} |".split()) for cells in lines)
