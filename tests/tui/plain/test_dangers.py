"""A move is heard before it is made only if its preview tells of a danger."""

import pytest

from tests.support.listener import Listener
from tests.support.scene import Scene

_FIELD = "." * 20


@pytest.mark.parametrize(("row", "waits"), [("...A", False), ("...A.........b", True)])
def test_a_move_into_the_open_waits_for_enter(tmp_path, row, waits):
    rows = ["Z" + _FIELD[1:], _FIELD, row.ljust(20, "."), _FIELD, _FIELD]
    listener = Listener.at_scene(tmp_path, Scene(" ".join(rows)))

    heard = listener.say("pick a", "move east 1")

    assert ("Enter to move" in heard, "open to" in heard) == (waits, waits)
