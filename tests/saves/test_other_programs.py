"""Links, modes, litter and leftovers in a player's folders, and two connections at once."""

import errno
import io
import os
import zipfile
from unittest import mock

import pytest
from attrs import frozen

from content import packs
from saves import temporary_files
from saves.games import rename_and_trash
from saves.home import Home, write_own, write_whole
from saves.mods import installed, installer
from saves.player import favourites, tutorial_progress
from saves.server.backups import back_up
from tests.support.command_line import posse

LITTER = (
    "._pack.toml",
    ".DS_Store",
    ".pack.toml.swp",
    "pack.toml~",
    "#pack.toml#",
    "~$pack.toml",
    "Thumbs.db",
    "desktop.ini",
    "__MACOSX/pack.toml",
    "@eaDir/pack.toml",
)


@frozen
class Force:
    name: str


@pytest.fixture
def home(tmp_path):
    return Home.under(tmp_path / "home")


def strew(folder, names=LITTER):
    for name in names:
        write_whole(folder / name, b"\0\5\26\7")


def manifest(name):
    return f'id = "{name}"\nname = "A pack"\nversion = "1"\nrules = "frontier"\n'


def add_pack(home, name):
    write_whole(home.mods / name / "pack.toml", manifest(name).encode())
    return home.mods / name


def test_the_users_own_file_is_written_through_a_link_and_keeps_its_mode(tmp_path):
    write_whole(target := tmp_path / "dotfiles" / "real", b"old")
    target.chmod(0o640)
    (link := tmp_path / "link").symlink_to("dotfiles/real")
    write_own(link, b"new")
    assert link.is_symlink()
    assert (target.read_bytes(), target.stat().st_mode & 0o777) == (b"new", 0o640)


def test_a_link_in_a_strangers_pack_does_not_redirect_a_write(tmp_path):
    (precious := tmp_path / "precious").write_text("mine")
    names = posse("mod", "schema", "--out", tmp_path / "pack").out.splitlines()
    for file in (tmp_path / "pack").iterdir():
        file.unlink()
        file.symlink_to(precious)
    assert posse("mod", "schema", "--out", tmp_path / "pack").out.splitlines() == names != []
    assert precious.read_text() == "mine"


def test_a_write_removes_only_the_temporary_files_that_were_abandoned(tmp_path):
    path = tmp_path / "settings.toml"
    abandoned, held, fresh = (temporary_files.temporary_for(path) for _ in range(3))
    numbered, foreign = tmp_path / ".settings.toml.12.345.tmp", tmp_path / ".notes.12.345.tmp"
    with held.open("xb") as file:
        temporary_files.hold(file)
        for each in (abandoned, held, numbered, foreign):
            each.touch()
            os.utime(each, (0, 0))
        fresh.touch()
        write_whole(path, b"")
    assert set(tmp_path.iterdir()) == {path, held, fresh, foreign}


def test_litter_and_conflict_copies_are_no_part_of_a_pack(home):
    clean = packs.manifest(folder := add_pack(home, "one"))
    strew(folder)
    strew(folder, ["pack.sync-conflict-20260101-120000-ABCDEFG.toml"])
    strew(folder, ["pack (Ada's conflicted copy 2026-01-01).toml"])
    assert packs.manifest(folder) == clean


def test_litter_is_not_taken_for_a_pack(home):
    add_pack(home, "one")
    strew(home.mods)
    assert list(installed.installed(home)) == ["one"]


def test_litter_beside_a_zipped_folder_does_not_hide_its_pack(home, tmp_path):
    with zipfile.ZipFile(tmp_path / "one.zip", "w") as archive:
        archive.writestr("one/pack.toml", manifest("one"))
        for name in LITTER:
            archive.writestr(name, "\0")
    folder = installer.install(home, tmp_path / "one.zip").folder
    assert [each.name for each in folder.iterdir()] == ["pack.toml"]


def test_switching_a_pack_keeps_what_another_connection_switched(home):
    for name in ("one", "two"):
        add_pack(home, name)
    for name in ("one", "two", "two"):
        installed.change(home, lambda now, name=name: now.switching(name, on=False))
    assert installed.lineup(home).off == ("one", "two")


def test_damaged_favourites_are_set_aside_and_the_sound_ones_kept(tmp_path):
    path = tmp_path / "frontier.toml"
    path.write_text(text := '[[force]]\nname = "Sound"\n[[force]]\nnmae = "Not"\n')
    forces, notice = favourites.recover(path, Force)
    assert forces == [Force("Sound")]
    assert "set aside in frontier.damaged. frontier.toml: force[2]" in notice
    assert favourites.recover(path, Force) == ([Force("Sound")], "")
    assert path.with_suffix(".damaged").read_text() == text


def test_a_damaged_record_of_lessons_is_set_aside(home):
    write_whole(home.data / "learned.toml", b"lessons = [")
    assert "learned.damaged" in tutorial_progress.recover(home)
    assert tutorial_progress.recover(home) is None
    assert (home.data / "learned.damaged").read_bytes() == b"lessons = ["


def test_a_backup_goes_into_a_pipe_which_stays_one(tmp_path):
    write_whole(tmp_path / "server" / "host_key", b"key")
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:  # noqa: PTH123
        assert back_up(Home.under(tmp_path), pipe) == 1
        assert zipfile.ZipFile(io.BytesIO(reader.read())).read("server/host_key") == b"key"
    assert pipe.is_fifo()


def test_a_pack_is_removed_though_the_trash_is_on_another_disk(home):
    add_pack(home, "one")
    with mock.patch("os.rename", side_effect=OSError(errno.EXDEV, "Invalid cross-device link")):
        kept = installer.remove(home, "one")
    assert (kept / "pack.toml").read_text() == manifest("one")
    assert not installed.installed(home)


def test_litter_is_not_listed_as_a_save_but_a_conflict_copy_is(home):
    names = {"a.toml", "a.sync-conflict-20260101-120000-ABCDEFG.toml"}
    strew(home.battles, [*LITTER, *names])
    assert {each.name for each in home.saves()} == names


def test_a_littered_campaign_goes_to_a_trash_on_another_disk_and_is_deleted(home):
    strew(folder := home.campaigns / "run", [*LITTER, "campaign.toml"])
    with mock.patch("os.rename", side_effect=OSError(errno.EXDEV, "Invalid cross-device link")):
        trashed = rename_and_trash.move(folder / "campaign.toml", home.trash)
    assert (home.saves(), home.trash.saves()) == ([], [trashed])
    rename_and_trash.destroy(home, trashed)
    assert not list(trashed.parent.iterdir())


def test_deleting_a_linked_campaign_removes_only_the_link(home, tmp_path):
    strew(elsewhere := tmp_path / "elsewhere", ["campaign.toml", "notes/mine.txt"])
    home.campaigns.mkdir(parents=True)
    (home.campaigns / "run").symlink_to(elsewhere)
    rename_and_trash.destroy(
        home, rename_and_trash.move(home.campaigns / "run" / "campaign.toml", home.trash)
    )
    assert home.trash.saves() == []
    assert (elsewhere / "campaign.toml").exists()
    assert (elsewhere / "notes" / "mine.txt").exists()
