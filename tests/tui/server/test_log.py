import logging

import pytest

from tests.support import disk
from tests.support.remote_shells import Caller
from tui.server.log import NoRepeats


def test_a_warning_is_repeated_only_after_a_minute():
    repeats = NoRepeats()

    def passes(message, at, level=logging.WARNING):
        record = logging.makeLogRecord({"msg": message, "created": at, "levelno": level})
        return repeats.filter(record)

    assert [passes("full", at) for at in (0, 1, 59, 60, 61)] == [True, False, False, True, False]
    assert passes("another", 61)
    assert [passes("Ada left", 61, logging.INFO) for _ in range(2)] == [True, True]


@pytest.fixture
def log(caplog, monkeypatch):
    """Filtered as a server's is, since a screen tries a failed save again at once."""
    monkeypatch.setattr(caplog.handler, "filters", [NoRepeats()])
    return caplog


def test_a_step_that_cannot_be_saved_is_logged_once(server_state, log):
    ada = Caller(server_state, "Ada").choose("New battle")
    save = ada.room.path

    with disk.full():
        ada.press("enter")

    assert log.messages == [f"not saved: {save}: cannot be written: no space left on device"]


def test_a_save_that_another_program_has_changed_is_logged(server_state, log):
    ada = Caller(server_state, "Ada").choose("New battle")
    save = ada.room.path
    save.write_bytes(save.read_bytes() + b"# more\n")

    ada.press("enter")

    assert log.messages == [f"not saved: {save}: another program has changed this save"]


@pytest.mark.parametrize(("fault", "file"), [(disk.full, "profile.toml"), (disk.read_only, "")])
def test_a_game_or_a_profile_that_cannot_be_written_is_logged_once(server_state, log, fault, file):
    """In a read-only folder, the profile's lock cannot be made, so the folder is named."""
    ada = Caller(server_state, "Ada")

    with fault():
        ada.choose("New battle")
        ada.shell.change_profile(watchable=True)

    game, profile = log.messages
    assert game.startswith(f"not saved: {ada.shell.home.battles}")
    assert profile.startswith(f"not saved: {ada.shell.home.data / file}: cannot be written")
