"""A save's header, as text and as plain data.

Nearly all of it is content, which is word for word the same in many saves, and which is read again
whenever a save is. So the content is parsed and written apart, and the latest few are remembered.
"""

import re
from contextlib import suppress
from copy import deepcopy
from functools import cached_property, lru_cache
from typing import Any

from saves.format import tables
from saves.format.entries import LARGEST_TABLE
from saves.format.tables import Table, TableError, canonical, sealed

_REMEMBERED = 4

_CONTENT = re.compile(rb"\n\[\[?content[.\]]")


class SharedContent(Table):
    """The `content` of any number of headers. Only a `deepcopy` of it may be changed."""

    @cached_property
    def text(self) -> bytes:
        return b"\n" + tables.dumps({"content": self}).encode()

    @cached_property
    def canonical(self) -> str:
        return canonical(self)

    @cached_property
    def checked(self) -> dict[object, Any]:
        """What each reader has made of it, so that none need do so twice."""
        return {}

    def __deepcopy__(self, memo: dict[int, Any]) -> Table:
        return deepcopy(dict(self), memo)


def loads(data: bytes) -> Table:
    """Parse a header. Raises `TableError`."""
    if len(data) <= LARGEST_TABLE and (found := _CONTENT.search(data)):
        # A header that is damaged, or laid out otherwise, does not come apart here.
        with suppress(TableError):
            rest = _parsed(data[: found.start() + 1])
            if "content" not in rest:
                read = _campaign_content if rest.get("game") == "campaign" else _battle_content
                return rest | {"content": read(data[found.start() :])}
    return _parsed(data)


def _parsed(data: bytes) -> Table:
    table = tables.loads(data, LARGEST_TABLE)
    tables.measured(table)
    return table


def _content(text: bytes) -> SharedContent:
    table = _parsed(text)
    if table.keys() != {"content"} or not isinstance(table["content"], dict):
        raise TableError("this is not the content alone")
    content = SharedContent(table["content"])
    # A header is read without its last line break.
    content.text = text + b"\n"
    return content


# Each battle has its own content. That must not push out the library that campaigns share.
_campaign_content = lru_cache(_REMEMBERED)(_content)
_battle_content = lru_cache(_REMEMBERED)(_content)


def dumps(header: Table) -> bytes:
    if not isinstance(content := header.get("content"), SharedContent):
        return tables.dumps(header).encode()
    rest = {key: value for key, value in header.items() if key != "content"}
    return tables.dumps(rest).encode() + content.text


def seal_of(header: Table) -> str:
    """The seal of the header's canonical form, which is put together a key at a time."""
    pairs = (
        f"{canonical(key)}: {each.canonical if type(each) is SharedContent else canonical(each)}"
        for key, each in sorted(header.items())
    )
    return sealed("", [f"{{{', '.join(pairs)}}}"])
