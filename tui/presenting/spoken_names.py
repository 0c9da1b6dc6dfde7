"""Finding the names that packs and players have given, so that speech leaves them alone.

A name reaches a line by many ways: in a label, in a refusal, in the middle of a pack's prose. So
names are collected from the data that the pages show, and no caller has to remember to mark one.
"""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping

import attrs

from tui.presenting.speech import spoken
from tui.toolkit import text
from tui.toolkit.shell import Shell
from tui.toolkit.text import Line, Span

_NAMING_FIELD = re.compile(r".*names?|role")

_latest_contents: deque[tuple[object, list[str]]] = deque(maxlen=8)


class Names:
    """The names in the open games, the loaded packs and the open pages of one shell."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._seen: set[str] = set()
        self._at_risk: list[str] = []
        """Those that speech would take for notation, such as "Colt 44-40"."""
        self._searched: dict[int, object] = {}
        """The immutable values that were last searched, by id, so as not to search them again."""

    def marker(self) -> Callable[[Line], Line]:
        """A function that gives each name known by now a span of its own, spoken as written."""
        self._collect()
        if not self._at_risk:
            return lambda line: line
        longest_first = "|".join(map(re.escape, sorted(self._at_risk, key=len, reverse=True)))
        pattern = re.compile(rf"(?<!\w)({longest_first})(?!\w)", re.IGNORECASE)
        return lambda line: text.line(*(piece for span in line for piece in _split(span, pattern)))

    def _collect(self) -> None:
        pages = self._shell.pages
        sessions = [page.session for page in pages if page.session]
        contents = [library.content for library in self._shell.libraries.values()]
        records = [session.record for session in sessions]
        records += [page.replayed for page in pages if page.replayed]
        contents += [record.content for record in records]
        games = [*records, *(session.game.state for session in sessions)]
        searched, self._searched = self._searched, {id(each): each for each in (*contents, *games)}
        names = [n for each in contents if id(each) not in searched for n in _at_risk_in(each)]
        skipped = {*searched, *map(id, contents)}
        for name in (*names, *_names_in([*games, *map(vars, pages)], skipped)):
            if name not in self._seen:
                self._seen.add(name)
                if _is_at_risk(name):
                    self._at_risk.append(name.strip())


def _is_at_risk(name: str) -> bool:
    return bool(name.strip()) and spoken(name.strip()) != name.strip()


def _at_risk_in(content: object) -> list[str]:
    """The names at risk in some content. It is large, and shells share it, so a few are kept."""
    for known, names in list(_latest_contents):
        if known is content:
            return names
    names = list(filter(_is_at_risk, dict.fromkeys(_names_in([content], set()))))
    _latest_contents.append((content, names))
    return names


def _split(span: Span, names: re.Pattern[str]) -> Iterator[Span]:
    if span.spoken is not None or span == text.DOT:
        yield span
        return
    for place, piece in enumerate(names.split(span.text)):
        yield text.name(piece, span.role) if place % 2 else Span(piece, span.role)


def _names_in(values: Iterable[object], skipped: set[int]) -> Iterator[str]:
    """The text under each naming field, at any depth of records, tables and lists."""
    waiting = [("", each) for each in values]
    while waiting:
        field, value = waiting.pop()
        if isinstance(value, str):
            if _NAMING_FIELD.fullmatch(field):
                yield value
        elif not isinstance(value, int | Span) and id(value) not in skipped:
            skipped.add(id(value))
            waiting += _parts(field, value)


def _parts(field: str, value: object) -> Iterable[tuple[str, object]]:
    if attrs.has(kind := type(value)):
        return [(each.name, getattr(value, each.name, None)) for each in attrs.fields(kind)]
    if isinstance(value, Mapping):
        return [(key if isinstance(key, str) else "", each) for key, each in value.items()]
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return zip(value._fields, value, strict=True)
    return [(field, each) for each in value] if isinstance(value, list | tuple) else ()
