"""Who is let in. A player is their public key, and a user name grants nothing."""

import logging
import re
from pathlib import Path

import asyncssh

from content.files import LARGEST_FILE, BadFileError, decode, read_bytes, reason
from saves.home import write_whole

_log = logging.getLogger("posse")
_LARGEST_LIST = 16 << 20

# An entry is a block from BEGIN to END, a PuTTY key file, or else a line.
_ENTRY = re.compile(
    r"----[- ]BEGIN (?:(?!BEGIN ).)*?----[- ]END [^\n]*"
    r"|PuTTY-User-Key-File-(?:(?!PuTTY-User).)*?Private-MAC:[^\n]*"
    r"|\S[^\n]*",
    re.DOTALL,
)
_QUOTED = re.compile(r'"(?:\\.|[^"\\])*"')
_OPTIONS_WITH_VALUES = {
    "command",
    "environment",
    "expiry-time",
    "from",
    "permitlisten",
    "permitopen",
    "principals",
    "tunnel",
}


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


def _imported(entry: str) -> asyncssh.SSHAuthorizedKeys:
    """One entry of a list of keys. Raises `ValueError`, with the reason that it is unusable."""
    # asyncssh takes only ASCII, even in a comment.
    entry = entry.encode("ascii", "xmlcharrefreplace").decode()
    if entry.startswith("PuTTY-User-Key-File-"):
        raise ValueError("this is a private key from PuTTY; list what Save public key writes")
    if entry.startswith("----"):
        if "PRIVATE KEY" in entry.partition("\n")[0]:
            raise ValueError("this is a private key; list the public one, from its .pub file")
        try:
            entry = asyncssh.import_public_key(entry).export_public_key().decode()
        except asyncssh.KeyImportError:
            raise ValueError("this is not a whole public key") from None
    try:
        keys = asyncssh.import_authorized_keys(entry)
    except ValueError:
        raise ValueError("this is not a public key, or its options are wrong") from None
    # asyncssh takes these lines, and then admits nobody, or ignores a misspelt restriction.
    for option in _QUOTED.sub("", entry).split()[0].lower().split(","):
        name, equals, _ = option.partition("=")
        if name == "cert-authority" or "-cert-v" in name:
            raise ValueError("certificates are not supported; list the key itself")
        if equals and name not in _OPTIONS_WITH_VALUES:
            raise ValueError(f"there is no option {name!r}")
    return keys


def fingerprint_in(file: Path) -> str:
    """That of the one public key in a file. Raises `BadFileError`."""
    text = "\n".join(decode(read_bytes(file, LARGEST_FILE), file).splitlines())
    entries = [each for each in _ENTRY.findall(text) if not each.startswith("#")]
    try:
        if len(entries) != 1:
            raise ValueError("this must hold one public key, and nothing else")
        _imported(entries[0])
        key = asyncssh.import_public_key(entries[0].encode("ascii", "xmlcharrefreplace"))
    except ValueError as error:
        raise BadFileError(f"{file}: {error}") from None
    return key.get_fingerprint()


class Authenticator:
    """Admits the keys in a file, or any key if given none. Raises `BadFileError` for a bad file."""

    def __init__(self, listed: Path | None) -> None:
        self._listed = listed
        self.has_a_list = listed is not None
        self._data = b""
        self._entries: list[asyncssh.SSHAuthorizedKeys] = []
        if listed:
            self._read(listed)

    def _read(self, listed: Path) -> None:
        if (data := read_bytes(listed, _LARGEST_LIST)) == self._data:
            return
        self._data, entries = data, []
        text = "\n".join(decode(data, listed).splitlines())
        for found in _ENTRY.finditer(text):
            try:
                # One at a time, since asyncssh says nothing of a bad line among good ones.
                entries += [] if found[0].startswith("#") else [_imported(found[0])]
            except ValueError as error:
                number = text.count("\n", 0, found.start()) + 1
                _log.warning("%s:%d: left out: %s", listed, number, error)
        self._entries = entries

    def reload(self) -> None:
        """Read the file of keys again. If it cannot be read, the keys stay as they were."""
        try:
            if self._listed:
                self._read(self._listed)
        except BadFileError as error:
            _log.warning("%s", error)

    def admits(self, key: asyncssh.SSHKey, address: str) -> bool:
        verdicts = (each.validate(key, address, address) for each in self._entries)
        return self._listed is None or any(each is not None for each in verdicts)
