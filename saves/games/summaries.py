"""A line about each save, remembered so that a list of them need not read them all."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import TYPE_CHECKING, Self

import tomli_w
from attrs import asdict, field, frozen

from content.files import BadFileError, read_as, read_bytes
from saves.format import summary_line
from saves.format.migration import FORMAT
from saves.format.summary_line import Summary as Summary
from saves.home import Home, write_whole

if TYPE_CHECKING:
    from saves.games.records import Record

_MOST_SPARE = 200
"""So many more are kept than the home has saves for, since a server also lists shared games."""
_LARGEST_CACHE = 16 << 20


@frozen
class _Cache:
    save: Mapping[str, Summary] = field(factory=dict)


class Summaries:
    """A cache of each save's summary, as a context manager. Losing its file costs only time."""

    def __init__(self, home: Home, status: Callable[["Record"], str]) -> None:
        self._home = home
        self._file = home.data / ".summaries"
        self._status = status
        self._changed = False
        self._known: dict[str, Summary] = {}
        self._by_contents: dict[bytes, Summary] = {}
        with suppress(BadFileError):
            self._known.update(read_as(_Cache, self._file, _LARGEST_CACHE).save)

    def known(self, path: Path) -> Summary | None:
        """The summary, if it can be had without reading the save."""
        return self._known.get(_fingerprint(path))

    def of(self, path: Path) -> Summary:
        fingerprint = _fingerprint(path)
        if fingerprint not in self._known:
            try:
                self._known[fingerprint] = self._read(path)
                self._changed = True
            except BadFileError as error:
                self._known[fingerprint] = Summary(error=str(error))
        return self._known[fingerprint]

    def _read(self, path: Path) -> Summary:
        # The title can do without this, as long as it knows the latest save.
        from saves.format import journal

        data = read_bytes(path, journal.LARGEST_SAVE)
        if summary := summary_line.read(data):
            return summary
        if (contents := blake2b(data).digest()) not in self._by_contents:
            from saves.games import records

            record = records.interpret(journal.sound(journal.parse(path, data)))
            with records.blaming(path):
                self._by_contents[contents] = record.summary(
                    record.final_state(), self._status(record)
                )
        return self._by_contents[contents]

    def keep(self) -> None:
        """Errors are not kept, since a later version of the game may be able to read the file."""
        if self._changed:
            self._changed = False
            wanted = set(map(_fingerprint, (*self._home.saves(), *self._home.trash.saves())))
            wanted.update(list(self._known)[-_MOST_SPARE:])
            kept = {key: each for key, each in self._known.items() if key in wanted}
            sound = {key: asdict(each) for key, each in kept.items() if not each.error}
            text = tomli_w.dumps({"save": sound})
            with suppress(BadFileError):
                write_whole(self._file, text.encode())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.keep()


def _fingerprint(path: Path) -> str:
    facts: list[object] = [FORMAT, path]
    with suppress(OSError):
        status = path.stat()
        facts += (status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    return blake2b(ascii(facts).encode(), digest_size=8).hexdigest()
