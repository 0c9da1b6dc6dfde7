"""Converting data that is nearly always sound, because the game wrote it."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, TypeVar, get_args

from attrs import fields

from content.convert import Codec, Hook
from engine.kernel.marks import Tagged, key_of

T = TypeVar("T")


class FastCodec(Codec):
    """Keeps no track of where a fault is, which halves the work. A fault is looked at again.

    Nor does it have cattrs compile its hooks, which takes longer than reading a battle with them.
    """

    def __init__(self, families: Mapping[type[Tagged], Mapping[str, Any]]) -> None:
        super().__init__(families)
        self._converter.detailed_validation = False

    @cached_property
    def careful(self) -> Codec:
        return Codec(self._families)

    def read(self, data: object, kind: type[T]) -> T:
        try:
            return self._converter.structure(data, kind)
        except Exception:
            return self.careful.read(data, kind)

    def _reader(self, kind: Any) -> Hook:
        by_key = {key_of(field.name): field for field in fields(kind)}
        known: dict[str, tuple[str, Hook, Any]] = {}

        def learn(key: str) -> tuple[str, Hook, Any]:
            field = by_key[key]
            return known.setdefault(key, (field.alias, self._reader_of(field.type), field.type))

        def read(data: Any, _: Any) -> Any:
            values = {}
            for key, item in dict.items(data):
                name, hook, hint = known.get(key) or learn(key)
                values[name] = hook(item, hint)
            return kind(**values)

        return read

    def _mapping(self, kind: Any) -> Hook:
        keys, items = get_args(kind)
        key, item = self._reader_of(keys), self._reader_of(items)
        return lambda data, _: {key(k, keys): item(v, items) for k, v in dict.items(data)}
