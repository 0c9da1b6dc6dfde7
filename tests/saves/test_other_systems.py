"""Saves on macOS and Windows, whose differences are mocked."""

import errno
import fcntl
from contextlib import closing
from pathlib import Path
from unittest import mock

import pytest

from content.files import BadFileError
from saves.errors import InUseError
from saves.format import journal
from saves.games import rename_and_trash
from saves.games.session import Session
from saves.home import saves_in, write_whole
from tests.support import disk
from tests.support.systems import pretend

FULL_SYNC = 51


@pytest.fixture
def mac(monkeypatch):
    pretend(monkeypatch, "saves.home", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", FULL_SYNC, raising=False)
    calls = mock.Mock()
    monkeypatch.setattr("fcntl.fcntl", calls.fcntl)
    monkeypatch.setattr("os.fsync", calls.fsync)
    return calls


def test_macos_syncs_a_step_through_the_drives_cache(battle, mac):
    disk.play_on(battle, 1)
    mac.fcntl.assert_called_with(mock.ANY, FULL_SYNC)
    mac.fsync.assert_not_called()


def test_a_disk_with_no_full_sync_gets_a_plain_one_of_the_file_and_its_folder(tmp_path, mac):
    mac.fcntl.side_effect = OSError(errno.ENOTSUP, "Operation not supported")
    write_whole(tmp_path / "file", b"new")
    assert ((tmp_path / "file").read_bytes(), mac.fsync.call_count) == (b"new", 2)


def test_a_full_sync_that_fails_is_a_failure_to_save(tmp_path, mac):
    (path := tmp_path / "file").write_bytes(b"old")
    mac.fcntl.side_effect = OSError(errno.ENOSPC, "No space left on device")
    with pytest.raises(BadFileError, match="no space left"):
        write_whole(path, b"new")
    assert path.read_bytes() == b"old"


@pytest.fixture
def windows(monkeypatch):
    """A folder cannot be renamed while a lock in it is held."""
    pretend(monkeypatch, "saves.games.rename_and_trash", "win32")
    rename = Path.rename

    def strictly(path, to):
        try:
            for save in saves_in(path):
                journal.lock(save).release()
        except InUseError:
            raise PermissionError(errno.EACCES, "Access is denied") from None
        return rename(path, to)

    monkeypatch.setattr(Path, "rename", strictly)


def test_windows_deletes_and_recovers_a_campaign(home, campaign, windows):
    trashed = rename_and_trash.delete(home, campaign)
    assert (home.saves(), home.trash.saves()) == ([], [trashed])
    rename_and_trash.recover(home, trashed)
    assert (home.saves(), home.trash.saves()) == ([campaign], [])


def test_windows_does_not_delete_a_campaign_that_is_open(home, campaign, windows):
    with closing(Session(campaign)), pytest.raises(InUseError):
        rename_and_trash.delete(home, campaign)
    assert home.saves() == [campaign]
