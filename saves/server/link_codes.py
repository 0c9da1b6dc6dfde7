"""One-time codes by which another key becomes a player's. Only their hashes are stored."""

from collections.abc import Mapping
from hashlib import blake2b
from pathlib import Path
from time import time

from attrs import field, frozen

from content.files import BadFileError, read_as
from saves.home import changing, store_as
from saves.server.seat_plans import fresh_code

LINK_MINUTES = 10
_LENGTH = 10


@frozen(kw_only=True)
class _Offer:
    player: str
    expires: int
    """In seconds since 1970."""


@frozen(kw_only=True)
class _Offers:
    by_hash: Mapping[str, _Offer] = field(factory=dict)


def _hash(code: str) -> str:
    return blake2b(code.upper().encode(), digest_size=16, person=b"posse link").hexdigest()


class LinkCodes:
    """Any process may use it. Each method raises `BadFileError` if it cannot save."""

    def __init__(self, server: Path) -> None:
        self._file = server / "link_codes.toml"

    def offer(self, player: str, minutes: int = LINK_MINUTES) -> str:
        """A new code, which replaces any other of the player's."""
        code = fresh_code(_LENGTH)
        with changing(self._file):
            offers = self._of_others(player)
            offers[_hash(code)] = _Offer(player=player, expires=int(time()) + 60 * minutes)
            store_as(self._file, _Offers(by_hash=offers))
        return code

    def redeem(self, code: str) -> str | None:
        """Use a code up. Gives whose it was, or None if it is wrong, used or too old."""
        with changing(self._file):
            offers = self._live()
            if (offer := offers.pop(_hash(code), None)) is None:
                return None
            store_as(self._file, _Offers(by_hash=offers))
        return offer.player

    def withdraw(self, player: str) -> None:
        with changing(self._file):
            store_as(self._file, _Offers(by_hash=self._of_others(player)))

    def _of_others(self, player: str) -> dict[str, _Offer]:
        return {key: each for key, each in self._live().items() if each.player != player}

    def _live(self) -> dict[str, _Offer]:
        try:
            offers = read_as(_Offers, self._file).by_hash
        except BadFileError:
            # A code is easily made again, so a missing or damaged file just holds none.
            return {}
        return {key: each for key, each in offers.items() if time() < each.expires}
