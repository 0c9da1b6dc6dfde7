"""Which battles may be reviewed, and the reviews that are kept so as not to be made twice.

They lie apart from the saves, and any of them may be deleted.
"""

import json
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path

import tomli_w

import engine
from content.convert import ConversionError
from content.files import BadFileError, read_bytes, read_toml
from engine.kernel.review.findings import Findings
from saves.format import journal
from saves.games import ranking, records
from saves.games.records import Record
from saves.home import Home, last_played, write_whole

_MOST_KEPT = 200
_ENGINE = Path(engine.__file__).parent


def refusal(path: Path, is_over: bool) -> str | None:
    """Why a battle cannot be reviewed yet, if it cannot."""
    if not is_over:
        return "A battle is reviewed once it is over."
    if any(map(ranking.can_be_ranked, {path, path.resolve()})):
        return "A ranked ride is reviewed only once all of it is over."
    return None


def _checksum(table: object) -> str:
    words = json.dumps(table, sort_keys=True, default=str)
    return blake2b(words.encode(), digest_size=8).hexdigest()


@cache
def _digest_of_source(folder: Path) -> bytes:
    """A review depends on the rules and the bots as well as the reviewer, so all of them count."""
    return blake2b(b"".join(each.read_bytes() for each in sorted(folder.rglob("*.py")))).digest()


class StoredReview:
    """The place for one save's review. It is another if the save or the engine has changed."""

    def __init__(self, home: Home, save: Path, record: Record) -> None:
        """Raises `BadFileError` if the save cannot be read."""
        digest = blake2b(read_bytes(save, journal.LARGEST_SAVE), digest_size=16)
        digest.update(_digest_of_source(_ENGINE))
        self._path = home.reviews / f"{digest.hexdigest()}.toml"
        self._codec = records.codec(record.rules)

    def load(self) -> Findings | None:
        """None if there is none, or if it is not as it was written."""
        with suppress(BadFileError, ConversionError):
            table = read_toml(self._path)
            if table.pop("checksum", None) == _checksum(table):
                return self._codec.read(table, Findings)
        return None

    def store(self, findings: Findings) -> None:
        """A review that cannot be written is merely made again."""
        table = self._codec.write(findings)
        with suppress(BadFileError, OSError):
            write_whole(self._path, tomli_w.dumps({"checksum": _checksum(table), **table}).encode())
            kept = sorted(self._path.parent.glob("*.toml"), key=last_played)
            for old in kept[:-_MOST_KEPT]:
                old.unlink()
