"""Converting merged packs, in which nearly every entry is as it was the last time."""

from collections.abc import Callable
from functools import cache
from typing import Any, get_args

from content import limits
from content.convert import Codec, Hook
from content.typed_data import keys_of


class _Remembering(Codec):
    """Converts an entry once, and gives the same frozen value when it meets the same data again."""

    def __init__(self, content_type: Any) -> None:
        super().__init__()
        self._entry_types = [get_args(hint)[1] for hint in keys_of(content_type).values()]

    def _reader(self, kind: Any) -> Hook:
        convert = super()._reader(kind)
        known: dict[str, Any] = {}

        def read(data: Any, _: Any) -> Any:
            # Unlike equality, `repr` tells true from 1, and one order of keys from another.
            if (entry := known.get(text := repr(data))) is None:
                if len(known) >= limits.MOST_ENTRIES:
                    known.clear()
                entry = known[text] = convert(data, kind)
            return entry

        return read if kind in self._entry_types else convert


content_codec: Callable[[Any], Codec] = cache(_Remembering)
"""The one codec for a rulebook's type of content."""
