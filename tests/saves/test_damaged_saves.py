"""Whatever has been done to a save, the player gets a message and the file is left alone."""

import os
from contextlib import suppress
from random import Random

import pytest

from content.files import BadFileError
from saves import records
from saves.session import Session
from tests.support import disk
from tests.support.command_line import posse

MUTATIONS = int(os.environ.get("POSSE_MUTATIONS", "15"))


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return disk.played_save(tmp_path_factory.mktemp("original"), answers=30).read_bytes()


@pytest.fixture
def path(original, tmp_path, monkeypatch):
    monkeypatch.setenv("POSSE_HOME", str(tmp_path))
    (tmp_path / "battles").mkdir()
    (path := tmp_path / "battles" / "game.toml").write_bytes(original)
    return path


def scramble_bytes(path, chance):
    data = bytearray(path.read_bytes())
    at = chance.randrange(len(data))
    data[at : at + chance.choice([0, 1, 200])] = chance.randbytes(chance.choice([0, 1, 8]))
    path.write_bytes(data)


def garble_the_header(path, chance):
    disk.reseal(path, lambda header, _: disk.garble(header, chance))


def garble_an_event(path, chance):
    def edit(_, entries):
        kind = chance.choice(sorted({e["kind"] for entry in entries for e in entry.events}))
        disk.garble(chance.choice(disk.events_in(entries, kind)), chance)

    disk.reseal(path, edit)


def reorder_steps(path, chance):
    def edit(_, entries):
        moved = entries.pop(chance.randrange(len(entries)))
        moved.notes[chance.choice(["cancels", "unfinished"])] = chance.choice([0, 1, 5, 10**6])
        entries.insert(chance.randrange(len(entries)), moved)

    disk.reseal(path, edit)


@pytest.mark.parametrize(
    "mutate", [scramble_bytes, garble_the_header, garble_an_event, reorder_steps]
)
def test_a_mutated_save_is_read_or_refused_by_name_and_never_changed(path, original, mutate):
    refused = 0
    for seed in range(MUTATIONS):
        path.write_bytes(original)
        mutate(path, Random(seed))
        data = path.read_bytes()
        replayed = posse("replay", path, "--text")
        assert replayed.status == 0 or (replayed.status, str(path) in replayed.err) == (1, True)
        assert [entry["path"] for entry in posse("saves", "--json").json()] == [str(path)]
        assert path.read_bytes() == data
        refused += replayed.status
        if not replayed.status:
            assert posse("verify", path).status in (0, 1)
            with suppress(BadFileError):
                Session(path).close()
    assert refused


def test_reading_a_save_with_a_tail_changes_and_makes_no_file(path, original):
    path.write_bytes(original + b"\n[[event]]\nkind = ")
    before = path.stat().st_mtime_ns
    records.read(path)
    for arguments in (["replay", path], ["verify", path], ["saves"]):
        assert posse(*arguments).status == 0
    assert path.stat().st_mtime_ns == before
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"at": [3, 10**18]}, r"game\.toml:\d+: this save is damaged: at: expected from -999"),
        ({"figure": "nobody"}, "its events do not fit"),
        ({"kind": "deploid"}, 'Did you mean "deployed"'),
    ],
)
def test_a_well_sealed_event_that_is_nonsense_is_refused(path, change, complaint):
    disk.reseal(path, lambda _, entries: disk.events_in(entries, "deployed")[0].update(change))
    with pytest.raises(BadFileError, match=complaint):
        records.read(path)
