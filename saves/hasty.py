"""Converting data that is nearly always sound, because the game wrote it."""

from collections.abc import Mapping
from typing import Any, TypeVar

from content.convert import Codec
from engine.kernel.schema import Tagged

T = TypeVar("T")


class HastyCodec(Codec):
    """Keeps no track of where a fault is, which halves the work. A fault is looked at again."""

    def __init__(self, families: Mapping[type[Tagged], Mapping[str, Any]]) -> None:
        super().__init__(families)
        self._converter.detailed_validation = False
        self.careful = Codec(families)

    def read(self, data: object, kind: type[T]) -> T:
        try:
            return self._converter.structure(data, kind)
        except Exception:
            return self.careful.read(data, kind)
