"""A line about each save, remembered so that a list of them need not read them all."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import TYPE_CHECKING, Self

import tomli_w
from attrs import asdict, field, frozen

from content.files import BadFileError, read_as
from saves.format.migration import FORMAT
from saves.home import Home, write_whole

if TYPE_CHECKING:
    from saves.games.records import Record

_MOST_REMEMBERED = 2000


@frozen(kw_only=True)
class Summary:
    name: str = ""
    rules: str = ""
    seed: int = 0
    finished: bool = False
    status: str = ""
    error: str = ""
    """What is wrong with the file, of which nothing else is then known."""


@frozen
class _Cache:
    save: Mapping[str, Summary] = field(factory=dict)


class Summaries:
    """A cache of each save's summary, as a context manager. Losing its file costs only time."""

    def __init__(self, home: Home, status: Callable[["Record"], str]) -> None:
        self._file = home.data / ".summaries"
        self._status = status
        self._changed = False
        self._known: dict[str, Summary] = {}
        with suppress(BadFileError):
            self._known.update(read_as(_Cache, self._file).save)

    def known(self, path: Path) -> Summary | None:
        """The summary, if it can be had without reading the save."""
        return self._known.get(_fingerprint(path))

    def of(self, path: Path) -> Summary:
        fingerprint = _fingerprint(path)
        if fingerprint not in self._known:
            self._known[fingerprint] = summary = self._read(path)
            self._changed |= not summary.error
        return self._known[fingerprint]

    def _read(self, path: Path) -> Summary:
        # The title can do without this, as long as it knows the latest save.
        from saves.games import records

        try:
            record = records.read(path)
            with records.blaming(path):
                return Summary(
                    name=record.name,
                    rules=record.rulebook.id,
                    seed=record.header.seed,
                    finished=record.rules.winners(record.final_state()) is not None,
                    status=self._status(record)[:200],
                )
        except BadFileError as error:
            return Summary(error=str(error))

    def keep(self) -> None:
        """Errors are not kept, since a later version of the game may be able to read the file."""
        if self._changed:
            self._changed = False
            sound = [(key, asdict(each)) for key, each in self._known.items() if not each.error]
            text = tomli_w.dumps({"save": dict(sound[-_MOST_REMEMBERED:])})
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
