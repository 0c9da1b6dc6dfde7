"""Who is let in. A player is their public key, and a user name grants nothing."""

import logging
from pathlib import Path

import asyncssh

from content.files import BadFileError, decode, read_bytes, reason
from saves.home import write_whole

_log = logging.getLogger("posse")
_LARGEST_LIST = 16 << 20


def host_key(path: Path) -> asyncssh.SSHKey:
    """Made on the first run, and kept. Raises `BadFileError`."""
    try:
        if not path.exists():
            key = asyncssh.generate_private_key("ssh-ed25519")
            write_whole(path, key.export_private_key(), private=True)
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise BadFileError(f"{path}: {reason(error)}") from None
    except asyncssh.KeyImportError as error:
        raise BadFileError(f"{path}: this is not a host key: {error}") from None


class Door:
    """With no file of keys, any key is admitted. Raises `BadFileError` if the file is unusable."""

    def __init__(self, listed: Path | None) -> None:
        self._listed = listed
        self._data = b""
        self._keys = asyncssh.SSHAuthorizedKeys()
        if listed:
            self._read(listed)

    def _read(self, listed: Path) -> None:
        if (data := read_bytes(listed, _LARGEST_LIST)) == self._data:
            return
        self._data, keys = data, asyncssh.SSHAuthorizedKeys()
        for number, entry in enumerate(decode(data, listed).splitlines(), start=1):
            try:
                if entry.strip() and not entry.lstrip().startswith("#"):
                    keys.load(entry)
            except ValueError:
                _log.warning("%s:%d: this is not a public key, and is left out", listed, number)
        self._keys = keys

    def reload(self) -> None:
        """A file that cannot be read just now leaves the keys as they were."""
        try:
            if self._listed:
                self._read(self._listed)
        except BadFileError as error:
            _log.warning("%s", error)

    def admits(self, key: asyncssh.SSHKey, address: str) -> bool:
        return self._listed is None or self._keys.validate(key, address, address) is not None
