import re
import shutil
from unittest import mock

import pytest

from saves.format import summary_line
from saves.games import records, rename_and_trash
from tests.support import disk
from tests.support.command_line import posse
from tests.support.player import Player


def listed():
    return {each.pop("path"): each | {"played": ""} for each in posse("saves", "--json").json()}


def read_in_full(path):
    path.write_bytes(re.sub(rb"\n# summary .*", b"", path.read_bytes()))
    return listed()


@pytest.fixture(params=["simulated", "played"])
def finished(home, request):
    if request.param == "simulated":
        posse("simulate", "--rules", "hexwar", "--games", 1, "--out", home.battles)
    else:
        player = Player(home.data).battle(rules="hexwar")
        player.page.session.concede(0)
        player.shell.quit()
    return home.saves()[0]


def test_a_finished_game_is_listed_unread_just_as_if_it_had_been_read(finished):
    with mock.patch.object(records, "interpret", side_effect=AssertionError):
        unread = listed()
    assert unread[str(finished)]["finished"]
    assert posse("verify", finished).status == 0
    assert read_in_full(finished) == unread


def test_no_change_to_the_file_is_hidden_by_its_summary(finished):
    data = finished.read_bytes()
    for at in (*range(0, len(data), 997), *range(data.index(b"# summary"), len(data))):
        assert not summary_line.read(data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :])
        assert not summary_line.read(data[:at])
    rename_and_trash.rename(finished, "Later")
    assert listed()[str(finished)]["name"] == "Later"
    disk.damage(finished, b"= =\n", after_steps=1)
    assert "damaged" in listed()[str(finished)]["error"]


def test_copies_of_a_save_with_no_summary_are_read_once(battle):
    shutil.copy(battle, battle.with_stem("copy"))
    with mock.patch.object(records, "interpret", wraps=records.interpret) as interpret:
        first, second = listed().values()
    assert first == second
    assert interpret.call_count == 1
