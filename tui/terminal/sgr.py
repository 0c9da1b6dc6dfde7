"""Styles as a terminal knows them: the numbers of an SGR sequence, such as "1;38;5;117"."""

import re
from functools import lru_cache
from typing import NamedTuple

_COLOUR = re.compile(r"([34])8;(?:5;\d+|2;\d+;\d+;\d+)|(3|4|9|10)\d\b|\d+")
_BOLD, _NOT_BOLD = "1", "22"


class Parts(NamedTuple):
    """In the order that makes sorted styles cheap to step through."""

    back: str
    attributes: str
    front: str

    @property
    def hides_on_a_space(self) -> bool:
        """Unless a space is reversed or lined, only its background shows."""
        return self.attributes in ("", _BOLD)


@lru_cache(4096)
def parts(style: str) -> Parts:
    attributes, front, back = [], "39", "49"
    for match in _COLOUR.finditer(style):
        kind = match[1] or match[2]
        if kind in ("3", "9"):
            front = match[0]
        elif kind:
            back = match[0]
        else:
            attributes.append(match[0])
    return Parts(back, ";".join(attributes), front)


def paper(style: str) -> str:
    """The simplest style in which a space looks the same."""
    return parts(style).back if parts(style).hides_on_a_space else style


@lru_cache(4096)
def restyle(old: str | None, new: str) -> str:
    """The shortest way from one style to another. None is a style that is not known."""
    afresh = f"\x1b[0;{new}m" if new else "\x1b[0m"
    before, after = parts(old or ""), parts(new)
    if old is not None and (before.attributes, after.attributes) == (_BOLD, ""):
        after = after._replace(attributes=_NOT_BOLD)
    elif old is None or (before.attributes and before.attributes != after.attributes):
        return afresh
    changes = [now for was, now in zip(before, after, strict=True) if was != now]
    return min(f"\x1b[{';'.join(changes)}m", afresh, key=len) if changes else ""
