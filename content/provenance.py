"""An entry as TOML, with a comment on each value to say where it was set."""

from collections.abc import Iterator
from pathlib import Path as FilePath
from typing import Any

import tomli_w

from content.load_order import LoadOrder
from content.reports import Source, harmless
from engine.kernel.marks import Path

_COLUMN = 44


def annotated(order: LoadOrder, path: Path, table: dict[str, Any]) -> Iterator[str]:
    """TOML lines for `table`, which is the merged entry, or a table inside it, at `path`."""
    if not table or not all(isinstance(value, dict) for value in table.values()):
        if len(path) > 2:
            yield ""
        yield f"[{'.'.join(_key(str(part)) for part in path)}]"
    for key, value in table.items():
        if not isinstance(value, dict):
            first, *rest = f"{_key(key)} = {_value(value)}".split("\n")
            yield f"{first:{_COLUMN}} # {_origin(order, (*path, key))}"
            yield from rest
    for key, value in table.items():
        if isinstance(value, dict):
            yield from annotated(order, (*path, key), value)


def _origin(order: LoadOrder, path: Path) -> str:
    """Where a value was set and, for a list, where it was added to."""
    sources = list(order.merger.sources(path))
    if not (added := order.merger.additions.get(path)):
        return _credit(order, path, sources[0])
    first = [_credit(order, path, sources[len(added)])] if min(added) else []
    adders = (Source(each.file, each.path[:-1]) for each in added.values())
    return " + ".join(first + [_credit(order, path, each) for each in dict.fromkeys(adders)])


def _credit(order: LoadOrder, path: Path, source: Source) -> str:
    inherited = f", from {source.path[1]}" if source.path[1] != path[1] else ""
    return _place(order, source) + inherited


def _place(order: LoadOrder, source: Source) -> str:
    holders = (each for each in order.packs if source.file in each.folder.texts)
    folder, pack = next(holders)
    file: FilePath = source.file.relative_to(folder.path)
    return harmless(f"{pack.id}: {file.as_posix()}:{order.reporter.line(source)}")


def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")


def _value(value: Any, outermost: bool = True) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(k)} = {_value(v, False)}" for k, v in value.items()) + " }"
    if not isinstance(value, list | tuple):
        return tomli_w.dumps({"v": value}).removeprefix("v = ").removesuffix("\n")
    items = [_value(item, False) for item in value]
    if outermost and sum(map(len, items)) > _COLUMN:
        return "[\n" + "".join(f"    {item},\n" for item in items) + "]"
    return f"[{', '.join(items)}]"
