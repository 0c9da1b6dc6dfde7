import os
import shutil
import stat
import zipfile

import pytest

from tests.support.command_line import posse
from tests.support.making import revolver, write_pack


def files_in(folder):
    found = (each for each in folder.rglob("*") if each.is_file() and each.suffix != ".lock")
    return {each.relative_to(folder): each.read_bytes() for each in found}


@pytest.fixture
def backup(site):
    site.key("Ada")
    write_pack(site.home.mods / "hot", revolver(7))
    posse("admin", "backup", file := site.folder / "backup.zip")
    return file


def test_a_backup_comes_back_whole_and_private_with_its_packs_and_its_dates(site):
    profile = site.players.home(site.key("Ada")).data / "profile.toml"
    os.utime(profile, (1.7e9, 1.7e9))
    write_pack(site.home.mods / "hot", revolver(7))
    (site.home.mods / "hot/online").mkdir()
    (site.home.mods / "hot/online/notes.txt").write_text("Named like a passing folder.")
    before = files_in(site.home.data)
    posse("admin", "backup", site.folder / "backup.zip")
    shutil.rmtree(site.home.data)

    assert posse("admin", "restore", site.folder / "backup.zip").status == 0

    assert files_in(site.home.data) == before
    assert (profile.stat().st_mtime, site.players.folder.stat().st_mode & 0o77) == (1.7e9, 0)


def test_a_pack_that_is_a_link_is_copied(site):
    site.key("Ada")
    site.home.mods.mkdir()
    (site.home.mods / "hot").symlink_to(write_pack(site.folder / "hot", revolver(7)))
    posse("admin", "backup", site.folder / "backup.zip")
    assert "mods/hot/pack.toml" in zipfile.ZipFile(site.folder / "backup.zip").namelist()


def test_what_is_in_the_way_is_moved_only_if_asked_and_is_kept(site, backup):
    bo = site.key("Bo")
    write_pack(site.home.mods / "other", revolver(2))
    before = files_in(site.home.data)
    refused = posse("admin", "restore", backup)
    assert (refused.status, "--replace" in refused.err) == (1, True)
    assert files_in(site.home.data) == before

    assert "before-restore" in posse("admin", "restore", backup, "--replace").out

    assert not site.players.exists(bo)
    assert (site.home.data / f"before-restore/server/players/{bo}/profile.toml").exists()
    assert sorted(each.name for each in site.home.mods.iterdir()) == ["hot", "other"]


def test_nothing_is_restored_under_a_running_server(site, backup):
    with site.players.serving():
        assert "stop it first" in posse("admin", "restore", backup, "--replace").err


@pytest.mark.parametrize(
    "name",
    ["../out", "server/../../out", "{}/out", "settings.toml", "server", "mods/x", "server/a"],
)
def test_a_zip_with_anything_that_no_backup_has_is_refused(site, backup, name):
    entry = zipfile.ZipInfo(name.format(site.folder))
    entry.external_attr = (stat.S_IFLNK if name == "server/a" else stat.S_IFREG) << 16
    with zipfile.ZipFile(backup, "a") as archive:
        archive.writestr(entry, "..")
    before = files_in(site.folder)
    assert "no backup has" in posse("admin", "restore", backup, "--replace").err
    assert files_in(site.folder) == before


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-30], lambda data: data.replace(b".toml", b".tom_", 1)]
)
def test_a_damaged_backup_changes_nothing(site, backup, damage):
    backup.write_bytes(damage(backup.read_bytes()))
    before = files_in(site.home.data)
    assert "it is damaged" in posse("admin", "restore", backup, "--replace").err
    assert files_in(site.home.data) == before
