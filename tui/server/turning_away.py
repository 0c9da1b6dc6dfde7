"""What is said to a visitor who cannot come in."""

import asyncssh

from tui.toolkit.text import CONTROL_CHARACTERS

NO_KEY = """\
Posse knows its players by their SSH keys, and your client offered none.
There are no passwords. To make a key, run this and press Enter at each prompt:

    ssh-keygen -t ed25519

Then connect again. With PuTTY, make one in PuTTYgen, and choose it under
Connection, SSH, Auth.
"""
NOT_LISTED = """\
This server admits only the keys that its host has listed. Send the host your
public key, which is in a file such as ~/.ssh/id_ed25519.pub.
"""
_STATUS_OF_A_REFUSED_LOGIN = 255


def as_lines(words: str) -> str:
    return "".join(f"{each.translate(CONTROL_CHARACTERS)}\r\n" for each in words.splitlines())


class Refusal(asyncssh.SSHServerSession[bytes]):
    """A session that only says why there is none. Some clients hide the reason for a disconnect."""

    def __init__(self, words: str) -> None:
        self._words = words

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def session_started(self) -> None:
        self._channel.write_stderr(as_lines(f"posse: {self._words}").encode())
        self._channel.exit(_STATUS_OF_A_REFUSED_LOGIN)
