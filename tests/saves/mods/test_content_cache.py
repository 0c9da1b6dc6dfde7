import pickle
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


def test_a_change_to_the_packs_is_noticed(fetch, monkeypatch):
    fetch()
    monkeypatch.setattr(packs, "digest", lambda folder: "changed")
    monkeypatch.setattr(packs, "load", lambda rulebook: "loaded afresh")
    assert fetch() == "loaded afresh"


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
