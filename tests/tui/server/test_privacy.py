import os
import shutil
import subprocess
import zipfile

import pytest

from tests.support.command_line import posse


def exposed(folder):
    return [each for each in (folder, *folder.rglob("*")) if each.stat().st_mode & 0o077]


def expose(folder):
    for each in (folder, *folder.rglob("*")):
        each.chmod(0o777 if each.is_dir() else 0o666)


@pytest.fixture
def folder(site):
    """A server's, which anyone can read, as they can all that is made from now on."""
    site.key("Ada")
    expose(site.players.folder)
    site.callback(os.umask, os.umask(0))
    return site.players.folder


def test_a_server_makes_its_folder_private_and_keeps_it_so(site, folder):
    site.launch()
    client = site.connect("Ada")
    client.choose("New battle")
    client.wait_for("ride out")

    assert list(folder.glob("players/*/battles/*.toml"))
    assert exposed(folder) == []


@pytest.mark.skipif(not shutil.which("unzip"), reason="needs unzip")
def test_a_backup_is_private_as_soon_as_it_is_unzipped(site, folder):
    backup, copy = site.folder / "backup.zip", site.folder / "copy"
    assert posse("admin", "backup", backup).out.startswith("2 files")

    subprocess.run(["unzip", "-q", backup, "-d", copy], check=True)

    assert list(copy.glob("server/players/*/profile.toml"))
    assert exposed(copy / "server") == []


def test_a_folder_that_cannot_be_read_is_not_left_out_of_a_backup(site, folder, monkeypatch):
    def scandir(path, real=os.scandir):
        if str(path) == str(folder / "players"):
            raise PermissionError(13, "Permission denied", str(path))
        return real(path)

    monkeypatch.setattr(os, "scandir", scandir)
    outcome = posse("admin", "backup", backup := site.folder / "backup.zip")

    assert f"{folder / 'players'}: no backup was made: permission denied" in outcome.err
    assert not zipfile.is_zipfile(backup)


@pytest.mark.parametrize("words", [["players"], ["ban", "Ada"], ["kick", "Ada"]], ids=" ".join)
def test_an_admin_command_makes_the_folder_private(folder, words):
    assert posse("admin", *words).status == 0
    assert exposed(folder) == []


def test_what_a_link_leads_to_keeps_its_mode(site, folder):
    site.listed.chmod(0o644)
    (folder / "link").symlink_to(site.listed)

    assert posse("admin", "players").status == 0
    assert site.listed.stat().st_mode & 0o777 == 0o644
