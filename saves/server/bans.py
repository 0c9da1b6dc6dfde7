"""Bans of players and of addresses. Each is a file, and an empty one is a ban for ever."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from pathlib import Path
from time import time
from typing import Annotated

from attrs import frozen

from content.files import BadFileError, read_as
from engine.kernel.marks import Between
from saves.errors import saving
from saves.home import store_as

Network = IPv4Network | IPv6Network
LONGEST_REASON = 200
_LAST_SECOND = 253_402_300_799
_MAPPED_BITS = 96


@frozen(kw_only=True)
class Ban:
    reason: Annotated[str, Between(0, LONGEST_REASON)] = ""
    until: Annotated[int, Between(0, _LAST_SECOND)] = 0
    """In seconds since 1970, or 0 for ever."""

    @property
    def holds(self) -> bool:
        return not self.until or time() < self.until

    @property
    def term(self) -> str:
        end = datetime.fromtimestamp(self.until, UTC)
        return f"until {end:%Y-%m-%d %H:%M} UTC" if self.until else "until further notice"

    def words(self, subject: str) -> str:
        """What to tell whoever is banned, after a start such as "You are"."""
        why = f" The reason: {self.reason}" if self.reason else ""
        return f"{subject} banned from this server {self.term}.{why}"


def network_of(text: str) -> Network:
    """An address, or a network such as `203.0.113.0/24`. Raises `ValueError`."""
    network = ip_network(text, strict=False)
    first = network.network_address
    # An IPv4 client of an IPv6 socket has an address such as ::ffff:203.0.113.7.
    if isinstance(first, IPv6Address) and first.ipv4_mapped:
        return ip_network((first.ipv4_mapped, network.prefixlen - _MAPPED_BITS))
    return ip_network((ip_address(first.packed), network.prefixlen))


class InForce:
    """The bans that held at one moment."""

    def __init__(self, players: Mapping[str, Ban], networks: Mapping[Network, Ban]) -> None:
        self.players, self.networks = players, networks
        self._sizes = sorted({(each.version, each.prefixlen) for each in networks}, reverse=True)

    def on_address(self, address: str) -> Ban | None:
        """That of the smallest network which has the address."""
        if not (self.networks and address):
            return None
        own = network_of(address)
        around = (
            own.supernet(new_prefix=n) for version, n in self._sizes if version == own.version
        )
        return next(filter(None, map(self.networks.get, around)), None)


class Bans:
    def __init__(self, server: Path) -> None:
        self._players, self._networks = server / "banned", server / "banned_networks"
        self._known: dict[Path, dict[tuple[str, int, int], Ban]] = {}

    def impose(self, who: str | Network, ban: Ban) -> None:
        """It replaces any earlier one. Raises `BadFileError`."""
        store_as(self._file(who), ban)

    def lift(self, who: str | Network) -> bool:
        """Gives whether there was one. Raises `BadFileError`."""
        with saving(file := self._file(who), "deleted"), suppress(FileNotFoundError):
            file.unlink()
            return True
        return False

    def in_force(self) -> InForce:
        networks = {}
        for name, ban in self._holding(self._networks).items():
            with suppress(ValueError):
                networks[network_of(name.replace("-", ":").replace("_", "/"))] = ban
        return InForce(self._holding(self._players), networks)

    def _file(self, who: str | Network) -> Path:
        if isinstance(who, str):
            return self._players / who
        return self._networks / str(who).replace(":", "-").replace("/", "_")

    def _holding(self, folder: Path) -> dict[str, Ban]:
        """A server asks every second, so only files that have changed are read."""
        before, known = self._known.get(folder, {}), {}
        for file in folder.glob("[-0-9a-f]*"):
            with suppress(FileNotFoundError):
                facts = file.stat()
                version = file.name, facts.st_ino, facts.st_mtime_ns
                known[version] = before.get(version) or _read(file)
        self._known[folder] = known
        return {name: ban for (name, _, _), ban in known.items() if ban.holds}


def _read(file: Path) -> Ban:
    """Damage must not let anyone in."""
    try:
        return read_as(Ban, file)
    except BadFileError:
        return Ban()
