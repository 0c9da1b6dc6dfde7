"""Players' names: which are free, and how one is shown if two players from 1.0 share it."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from hashlib import blake2b

from content.files import BadFileError
from engine.kernel.decisions import RefusedError
from engine.kernel.marks import name_fault
from saves.home import changing, write_whole
from saves.server.look_alikes import looks
from saves.server.notices import text_or_nothing
from saves.server.players import PlayerId, Players

RESERVED = (
    *("admin", "administrator", "host", "the host", "moderator", "mod", "operator", "root"),
    *("server", "system", "staff", "posse", "bot", "the bot", "computer", "the computer"),
    *("novice", "tactician", "strategist", "stranger", "a stranger", "anonymous", "nobody", "you"),
)
_TAG = "#"
_LONGEST_BEFORE_A_TAG = 16


def _hashes(name: str) -> list[str]:
    return sorted(blake2b(each.encode(), digest_size=8).hexdigest() for each in looks(name))


class _Index:
    """The hashes of what each player's name looks like."""

    def __init__(self, hashes: Mapping[PlayerId, list[str]]) -> None:
        self.hashes = hashes
        self._holders: dict[str, list[PlayerId]] = defaultdict(list)
        for player, own in hashes.items():
            for each in own:
                self._holders[each].append(player)

    def alike(self, name: str) -> set[PlayerId]:
        return {player for each in _hashes(name) for player in self._holders.get(each, ())}


class Names:
    """Any process may use it. The profiles are the truth, and `names.index` saves reading them."""

    def __init__(self, players: Players) -> None:
        self._players = players
        self._file = players.folder / "names.index"
        self._last_read: tuple[object, _Index] = (None, _Index({}))

    def claim(self, player: PlayerId, name: str, most_players: int = 0, **profile: object) -> None:
        """Give a player a name, and any more of a profile.

        Raises `RefusedError` with the reason why they cannot have it, or `BadFileError`.
        """
        self._need_unreserved(player, name)
        self.bestow(player, name, most_players, **profile)

    def bestow(self, player: PlayerId, name: str, most_players: int = 0, **profile: object) -> None:
        """As `claim`, but the name may be a reserved one."""
        with changing(self._file):
            index = self._completed()
            self._need_free(index, player, name, most_players)
            # A crash between the writes leaves the player out, to be found by `_completed`.
            others = {each: own for each, own in index.hashes.items() if each != player}
            if player in index.hashes:
                self._store(others)
            self._players.amend(player, name=name, **profile)
            self._store({**others, player: _hashes(name)})

    def check(self, player: PlayerId, name: str, most_players: int = 0) -> None:
        """Raise whatever `claim` would just now, but change nothing."""
        self._need_unreserved(player, name)
        with changing(self._file):
            self._need_free(self._completed(), player, name, most_players)

    def shown(self, player: PlayerId) -> str:
        """A name, with the start of the player's id if another looks like it. It may be empty."""
        if not (name := self._name(player)):
            return ""
        index = self._index()
        if player not in index.hashes:
            with suppress(BadFileError), changing(self._file):
                index = self._completed()
        if not (twins := self._twins(index, player, name)):
            return name
        digits = 4
        while any(each.startswith(player[:digits]) for each in twins):
            digits += 1
        # Where names are cut short, the tag must still be in view.
        return f"{name[:_LONGEST_BEFORE_A_TAG].rstrip()} {_TAG}{player[:digits]}"

    def bearers(self, name: str) -> list[PlayerId]:
        """Those with just this name, or who are shown by it, or else with it in another case."""
        names = {each: own for each in self._players.ids() if (own := self._name(each))}
        exact = [each for each, own in names.items() if own == name]
        tagged = (
            each for each in names if f"{_TAG}{each[:4]}" in name and self.shown(each) == name
        )
        loose = (each for each, own in names.items() if own.casefold() == name.casefold())
        return exact or list(tagged) or list(loose)

    def _need_unreserved(self, player: PlayerId, name: str) -> None:
        file, own = self._players.folder / "reserved_names.txt", looks(name) - {""}
        reserved = [*RESERVED, *text_or_nothing(file).splitlines()]
        if name != self._name(player) and any(own & looks(each) for each in reserved):
            raise RefusedError("That name is reserved. Choose another.")

    def _need_free(self, index: _Index, player: PlayerId, name: str, most_players: int) -> None:
        if fault := name_fault(name):
            raise RefusedError(fault)
        if name == self._name(player):
            return
        if player not in index.hashes and 0 < most_players <= len(index.hashes):
            raise RefusedError("This server has no room for another player.")
        if "" in looks(name):
            raise RefusedError("A name needs more than spaces, dots and dashes.")
        if any(_TAG in each for each in looks(name)):
            raise RefusedError(f"A name cannot hold {_TAG}.")
        if self._twins(index, player, name):
            raise RefusedError("That name is taken, or looks like one that is. Choose another.")

    def _twins(self, index: _Index, player: PlayerId, name: str) -> list[PlayerId]:
        others = index.alike(name) - {player}
        return [each for each in others if looks(self._name(each)) & looks(name)]

    def _name(self, player: PlayerId) -> str:
        try:
            return self._players.profile(player).name
        except BadFileError:
            return ""

    def _index(self) -> _Index:
        try:
            facts = self._file.stat()
            version, index = self._last_read
            if version != (now := (facts.st_ino, facts.st_size, facts.st_mtime_ns)):
                rows = map(str.split, self._file.read_text("ascii").splitlines())
                index = _Index({row[0]: row[1:] for row in rows if len(row) > 1})
                self._last_read = now, index
        except (OSError, ValueError):
            return _Index({})
        return index

    def _completed(self) -> _Index:
        """The index, with any players that it lacked and none that are gone. Needs the lock."""
        index, there = self._index(), self._players.folders()
        hashes = {each: own for each, own in index.hashes.items() if each in there}
        named = ((each, self._name(each)) for each in there - hashes.keys())
        hashes |= {each: _hashes(name) for each, name in named if name}
        if hashes == index.hashes:
            return index
        self._store(hashes)
        return _Index(hashes)

    def _store(self, hashes: Mapping[PlayerId, list[str]]) -> None:
        rows = (f"{player} {' '.join(own)}\n" for player, own in hashes.items())
        write_whole(self._file, "".join(rows).encode())
