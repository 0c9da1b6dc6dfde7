"""JSON Schema for a pack's files, from the classes that they are read into."""

import json
from collections.abc import Mapping
from enum import StrEnum
from typing import Any, Literal, get_args, get_origin

from attrs import NOTHING, Attribute, fields, has

from content import themes
from content.folders import Manifest
from content.overlays import PLUS
from content.reference import docstrings
from content.typed_data import bare, heads_family, keys_of
from engine.kernel.marks import Between, Id, Matches, Ref, key_of
from engine.kernel.rulebook import Rulebook

Schema = dict[str, Any]

CONTENT_FILE = "content.schema.json"
MANIFEST_FILE = "pack.schema.json"

_DRAFT = "http://json-schema.org/draft-07/schema#"
_SCALARS = {bool: "boolean", int: "integer", str: "string"}
_BOUNDS = {
    "integer": ("minimum", "maximum"),
    "string": ("minLength", "maxLength"),
    "array": ("minItems", "maxItems"),
    "object": ("minProperties", "maxProperties"),
}
_UNSET = {
    "type": "array",
    "items": {"type": "string"},
    "description": "Keys to put back to their defaults.",
}
_OF_AN_ENTRY = {
    "extends": {"type": "string", "description": "The id of an entry to start from a copy of."},
    "remove": {"type": "boolean", "description": "Whether to take the entry out of the game."},
}


def json_schema(rulebook: Rulebook[Any]) -> Schema:
    """The schema of a file of content. A table that merges may be partial, so no key is needed."""
    writer, properties = _Writer(), {}
    for name, kind in kinds(rulebook).items():
        entry = writer.table(kind, merges=True)
        entry["properties"] |= _OF_AN_ENTRY
        properties[name] = {
            "type": "object",
            "description": entry["description"],
            "propertyNames": writer.of(Id, merges=False),
            "additionalProperties": entry,
        }
    return {
        "$schema": _DRAFT,
        "title": f"Content for the {rulebook.id} rules",
        "type": "object",
        "properties": properties,
        "additionalProperties": False,
        "definitions": writer.definitions,
    }


def manifest_schema() -> Schema:
    return {"$schema": _DRAFT, "title": "pack.toml", **_Writer().table(Manifest, merges=False)}


def files(rulebook: Rulebook[Any]) -> dict[str, str]:
    """The text of both schemas, by the name of its file."""
    schemas = {CONTENT_FILE: json_schema(rulebook), MANIFEST_FILE: manifest_schema()}
    return {name: json.dumps(each, indent=2) + "\n" for name, each in schemas.items()}


def kinds(rulebook: Rulebook[Any]) -> dict[str, Any]:
    """The class of each kind of entry that a pack can hold."""
    own = {name: get_args(hint)[1] for name, hint in keys_of(rulebook.content_type).items()}
    return own | {themes.KIND: themes.Theme}


def words(kind: Any) -> list[str]:
    """The choices, if a type is one of a set of words."""
    if isinstance(kind, type) and issubclass(kind, StrEnum):
        return [each.value for each in kind]
    return list(get_args(kind)) if get_origin(kind) is Literal else []


def plain_default(field: "Attribute[Any]") -> bool | int | str | None:
    default = field.default
    return default if isinstance(default, int | str) else None


class _Writer:
    """Turns types into schemas. `merges` is false in a list, whose tables must be complete."""

    def __init__(self) -> None:
        self.definitions: dict[str, Schema] = {}

    def of(self, hint: Any, merges: bool) -> Schema:
        kind, marks = bare(hint)
        schema = self._unmarked(kind, merges)
        for mark in marks:
            if isinstance(mark, Between):
                schema |= zip(_BOUNDS[schema["type"]], (mark.low, mark.high), strict=True)
            elif isinstance(mark, Matches):
                schema["pattern"] = f"^(?:{mark.pattern})$"
            elif isinstance(mark, Ref):
                schema["title"] = f"The id of a {mark.kind}"
        return schema

    def table(self, kind: Any, merges: bool) -> Schema:
        properties = {}
        for field in fields(kind):
            properties[key_of(field.name)] = schema = self.of(field.type, merges)
            schema["description"] = docstrings.of_field(kind, field.name)
            if (default := plain_default(field)) is not None:
                schema["default"] = default
            if merges and "items" in schema:
                properties[PLUS + key_of(field.name)] = {
                    "type": "array",
                    "items": schema["items"],
                    "description": f"Added to the end of `{key_of(field.name)}`.",
                }
        needed = [key_of(each.name) for each in fields(kind) if each.default is NOTHING]
        return {
            "type": "object",
            "description": docstrings.of_class(kind),
            "properties": properties | ({"unset": _UNSET} if merges else {}),
            "additionalProperties": False,
            **({"required": needed} if needed and not merges else {}),
        }

    def _unmarked(self, kind: Any, merges: bool) -> Schema:
        if choices := words(kind):
            return {"enum": choices}
        if get_origin(kind) is tuple:
            return {"type": "array", "items": self.of(get_args(kind)[0], merges=False)}
        if get_origin(kind) is Mapping:
            key, value = (self.of(each, merges) for each in get_args(kind))
            return {
                "type": "object",
                "propertyNames": {"anyOf": [key, {"const": "unset"}]} if merges else key,
                "properties": {"unset": _UNSET} if merges else {},
                "additionalProperties": value,
            }
        if not has(kind):
            return {"type": _SCALARS[kind]}
        name = f"{kind.__module__.rpartition('.')[2]}.{kind.__name__}"
        name += ".partial" if merges else ""
        if name not in self.definitions:
            # An effect can hold effects, so the name is taken before its insides are written.
            self.definitions[name] = {}
            whole = self._family(kind) if heads_family(kind) else self.table(kind, merges)
            self.definitions[name] = whole
        return {"allOf": [{"$ref": f"#/definitions/{name}"}]}

    def _family(self, family: Any) -> Schema:
        key, cases, tags = family.tag_key, [], []
        for tag, variant in family.variants.items():
            table = self.table(variant, merges=False)
            table["properties"][key] = {"const": tag}
            tags.append({"const": tag, "description": table["description"]})
            chosen = {"properties": {key: {"const": tag}}, "required": [key]}
            cases.append({"if": chosen, "then": table})
        return {
            "type": "object",
            "description": docstrings.of_class(family),
            "properties": {key: {"oneOf": tags}},
            "required": [key],
            "allOf": cases,
        }
