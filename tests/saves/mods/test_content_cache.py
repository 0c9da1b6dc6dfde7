import pickle
import shutil
from pathlib import Path

import pytest

from content import packs
from engine.frontier.rulebook import RULEBOOK
from saves.home import Home
from saves.mods import content_cache


@pytest.fixture
def fetch(tmp_path, monkeypatch):
    """As a newly started game would."""

    def fetch():
        monkeypatch.setattr(content_cache, "_ready", {})
        return content_cache.built_in(Home.under(tmp_path), RULEBOOK)

    return fetch


def test_the_second_start_has_the_same_content_without_loading_the_packs(fetch, monkeypatch):
    first = fetch()
    monkeypatch.delattr(packs, "load")
    assert fetch() == first


def test_a_change_to_the_packs_is_noticed(fetch, monkeypatch, tmp_path):
    monkeypatch.setattr(packs, "BUILT_IN", shutil.copytree(packs.BUILT_IN, tmp_path / "builtin"))
    monkeypatch.setattr(packs, "load", lambda rulebook: packs.Library(None, ()))
    fetch()
    with (packs.BUILT_IN / "frontier" / packs.MANIFEST).open("a") as file:
        file.write("\n")
    monkeypatch.setattr(packs, "load", lambda rulebook: "loaded afresh")
    assert fetch() == "loaded afresh"


@pytest.mark.soak
def test_a_damaged_file_costs_only_time(fetch, tmp_path):
    first = fetch()
    (file,) = tmp_path.glob(".*.stockpile")
    file.write_bytes(file.read_bytes()[:-9])
    assert fetch() == first


def test_a_file_that_names_anything_but_content_is_not_used(fetch, tmp_path):
    data = pickle.dumps(packs.Library(Path("elsewhere"), ()))
    sealed = content_cache._seal(content_cache._stamp(RULEBOOK), data) + data
    (tmp_path / ".frontier.stockpile").write_bytes(sealed)
    assert fetch().content.weapon


@pytest.fixture
def pack(tmp_path):
    (folder := tmp_path / "p").mkdir()
    (folder / "pack.toml").write_text('id = "p"\nname = "P"\nversion = "1"\nrules = "frontier"')
    (folder / "guns.toml").write_text("weapon.revolver.dice = 5")
    return folder


@pytest.mark.parametrize("zipped", [False, True])
def test_modded_content_is_kept_too(pack, zipped, tmp_path, monkeypatch):
    source = Path(shutil.make_archive(pack, "zip", tmp_path, "p")) if zipped else pack
    first = content_cache.modded(Home.under(tmp_path), RULEBOOK, [], [source])
    monkeypatch.delattr(packs, "load")
    assert content_cache.modded(Home.under(tmp_path), RULEBOOK, [], [source]) == first
    assert first[0].content.weapon["revolver"].dice == 5
    assert first[0].packs[1].digest == packs.digest(pack)


def test_a_change_to_a_mod_is_noticed(pack, tmp_path):
    content_cache.modded(Home.under(tmp_path), RULEBOOK, [pack], [])
    (pack / "guns.toml").write_text("weapon.revolver.dice = 6")
    library, _ = content_cache.modded(Home.under(tmp_path), RULEBOOK, [pack], [])
    assert library.content.weapon["revolver"].dice == 6
