"""Packs made at random."""

import json
from collections.abc import Mapping
from typing import get_args, get_origin

import tomli_w
from attrs import NOTHING, fields, has

from content.convert import Codec
from content.reference import json_schema
from content.typed_data import bare, heads_family, typed, with_value
from engine.board.cells import Cell, Zone
from engine.kernel.marks import Between, Id, Ref, key_of
from tests.support.disk import NONSENSE
from tests.support.skirmishes import library

TEXTS = (".", "#", "..", "bite", "Colt [/", "{0.x} {deputy", "%s", "#123456", "水水", " ")


def invented(content, hint, rng, depth=0):
    """A value of the right type, and often at the end of its range."""
    kind, marks = bare(hint)
    low, high = next(((m.low, m.high) for m in marks if isinstance(m, Between)), (0, 3))
    if reference := next((mark for mark in marks if isinstance(mark, Ref)), None):
        entries = getattr(content, reference.kind).items()
        return rng.choice(
            [name for name, each in entries if getattr(each, "blast", True)] or ["none"]
        )
    if hint == Id:
        return rng.choice(["bite", "revolver", "primary"])
    if choices := json_schema.words(kind):
        return rng.choice(choices)
    if kind is Cell:
        return [rng.randrange(36), rng.randrange(36)]
    if kind is Zone:
        x, y = rng.randrange(36), rng.randrange(36)
        return {"x": x, "y": y, "width": rng.randint(1, 36 - x), "height": rng.randint(1, 36 - y)}
    if get_origin(kind) is tuple:
        length = rng.randint(low, max(low, min(high, 3 - depth)))
        return [invented(content, get_args(kind)[0], rng, depth + 1) for _ in range(length)]
    if get_origin(kind) is Mapping:
        return {}
    if has(kind):
        table = {}
        if heads_family(kind):
            table[kind.tag_key], kind = rng.choice(list(kind.variants.items()))
        chosen = (each for each in fields(kind) if each.default is NOTHING or rng.random() < 0.4)
        return table | {
            key_of(each.name): invented(content, each.type, rng, depth) for each in chosen
        }
    numbers = (low, high, rng.randint(low, high))
    return rng.choice({bool: (True, False), int: numbers, str: TEXTS}[kind])


def fuzzed(rulebook, content, rng):
    """A file that changes a few of these entries."""
    written, classes, pack = Codec().write(content), json_schema.kinds(rulebook), {}
    whole = library(rulebook.id).content
    for _ in range(rng.randint(1, 3)):
        kind = rng.choice([*written, *["ability"] * 4 * ("ability" in written)])
        name = rng.choice(list(written[kind]))
        entry = json.loads(json.dumps(written[kind][name]))
        tables = [each for each in typed(entry, classes[kind]) if has(bare(each[2])[0])]
        path, table, hint = rng.choice(tables[: rng.choice([1, len(tables)])])
        owner = bare(hint)[0]
        field = rng.choice(
            fields(owner.variants[table[owner.tag_key]] if heads_family(owner) else owner)
            or fields(classes[kind])
        )
        value = rng.choice(NONSENSE) if rng.random() < 0.08 else invented(whole, field.type, rng)
        entry = with_value(entry, (*path, key_of(field.name)), value)
        odd = rng.choice([{"remove": True}, {"extends": name}, {"unset": list(entry)[-2:]}])
        pack.setdefault(kind, {})[name] = odd if rng.random() < 0.06 else entry
    data = tomli_w.dumps(pack).encode()
    if rng.random() < 0.06:
        cut = rng.randrange(len(data))
        data = data[:cut] + rng.randbytes(1) + data[cut + 1 :]
    return data
