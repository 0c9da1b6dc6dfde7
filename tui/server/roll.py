"""What the front reads from the server's files each second, and what it notes there."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from content.files import BadFileError
from saves.home import write_whole
from saves.server.bans import InForce
from saves.server.notices import Notices
from saves.server.players import PlayerId, Players


class Roll(NamedTuple):
    """The last three are orders, which are carried out once."""

    owners: Mapping[str, PlayerId]
    bans: InForce
    held: Collection[PlayerId]
    kicked: Collection[PlayerId] = ()
    unlinked: Collection[str] = ()
    broadcasts: Sequence[str] = ()

    def owner(self, key: str) -> PlayerId:
        return self.owners.get(key, key)

    def without_orders(self) -> "Roll":
        return Roll(self.owners, self.bans, self.held)

    def ban_on(self, address: str, key: str = "") -> str | None:
        """What to tell someone who is banned."""
        if ban := self.bans.players.get(self.owner(key)):
            return ban.words("You are")
        ban = self.bans.on_address(address)
        return ban.words("Your address is") if ban else None


def take_roll(players: Players, online: Collection[PlayerId], keys: Collection[str]) -> Roll:
    """`keys` are the fingerprints of those online. The disk may be slow, so not on the loop."""
    # A kick is read first and cleared last, so its going tells `posse admin` of a whole round.
    kicked, unlinked, marked = map(players.marked, ("kicked", "unlinked", "online"))
    bans, held, owners = players.bans.in_force(), players.marked("held"), players.owners()
    # A disk that is full or read-only must not keep a ban from being read.
    with suppress(BadFileError, OSError):
        for player in marked.difference(online):
            players.mark("online", player).unlink(missing_ok=True)
        for player in set(online) - marked:
            write_whole(players.mark("online", player), b"")
        for fingerprint in keys:
            players.note_fingerprint(fingerprint)
    with suppress(OSError):
        for key in unlinked:
            players.mark("unlinked", key).unlink(missing_ok=True)
        for player in kicked:
            players.mark("kicked", player).unlink(missing_ok=True)
    return Roll(owners, bans, held, kicked, unlinked, Notices(players.folder).take_broadcasts())
