from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from engine.kernel.decisions import RefusedError
from saves.home import Home
from saves.server.look_alikes import looks
from saves.server.names import Names
from saves.server.players import Players, Profile, key_id
from tests.support import disk

ADA, BO = key_id("Ada"), key_id("Bo")


@pytest.fixture
def players(tmp_path):
    return Players(Home.under(tmp_path))


@pytest.fixture
def names(players):
    return Names(players)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        *(("Ada", each) for each in ("aDA", "Ádà", "Аdа", "Αda", "Ａｄａ", "𝐀𝐝𝐚", "ᴀᴅᴀ", "Ađa")),
        *(("Ada", f"A{each}da") for each in " _-.\u200b\u00a0\u00ad\u3164\u2800\u0301\ufe0f"),
        *(("Bill", each) for each in ("BiII", "B1ll", "BILL", "Bi||", "Вiłł")),
        *(("Bob", each) for each in ("B0b", "Bоb", "Bøb", "ВОВ")),
        ("Eve", "Eνe"),
        ("Ned", "Νed"),
        ("Tom", "Torn"),
        ("Straße", "STRASSE"),
        ("Νίκη", "νικη"),
        ("Борис", "БОРИС"),
        ("İpek", "ipek"),
    ],
)
def test_these_look_alike(one, other):
    assert looks(one) & looks(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [("Ada", "Ida"), ("Ada", "Ada2"), ("かき", "がき"), ("राम", "रमा"), ("王", "玉"), ("🐴", "🐮")],
)
def test_these_do_not(one, other):
    assert not looks(one) & looks(other)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("", "cannot be empty"),
        ("\u3164", "more than spaces"),
        ("x" * 41, "40 characters"),
        ("a\x1b[2J", "control character"),
        ("Bo ＃1234", "cannot hold #"),
        ("The B0t", "reserved"),
        ("аdmin", "reserved"),
        ("sheriff", "reserved"),
        ("ada", "taken"),
    ],
)
def test_a_name_is_refused_with_the_reason(players, names, name, words):
    names.claim(ADA, "Ada")
    (players.folder / "reserved_names.txt").write_text("\r\nThe Law\r\nSheriff \r\n", "utf-16")
    with pytest.raises(RefusedError, match=words):
        names.claim(BO, name)
    assert players.ids() == [ADA]


def test_a_name_is_free_once_its_player_has_another_or_is_gone(players, names):
    names.claim(ADA, "Ada")
    names.claim(ADA, "Bo")
    names.claim(BO, "Ada")
    players.delete(ADA)
    Names(players).claim(BO, "Bo")
    assert names.shown(BO) == "Bo"


def test_only_one_of_many_at_once_gets_a_name(players):
    def claim(number):
        with suppress(RefusedError):
            Names(players).claim(key_id(str(number)), "Ada")

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(claim, range(8)))
    assert len(players.ids()) == 1


def test_players_who_share_a_name_keep_it_and_are_told_apart_until_one_changes(players, names):
    one, two = "abcd10" + "0" * 10, "abcd20" + "0" * 10
    players.store(one, Profile(name="Ada"))
    players.store(two, Profile(name="ADA"))
    names.claim(two, "ADA")
    assert (names.shown(one), names.shown(two)) == ("Ada #abcd1", "ADA #abcd2")
    assert names.bearers("ADA #abcd2") == [two]

    Names(players).claim(two, "Bo")

    assert names.shown(one) == "Ada"


@pytest.mark.parametrize("junk", [b"", b"\xff\x00", b"one two\nthree"])
def test_a_damaged_index_is_made_again(players, names, junk):
    names.claim(ADA, "Ada")
    (players.folder / "names.index").write_bytes(junk)
    with pytest.raises(RefusedError, match="taken"):
        names.claim(BO, "ada")


def test_a_name_is_shown_though_no_index_can_be_written(players, names):
    players.store(ADA, Profile(name="Ada"))
    with disk.full():
        assert names.shown(ADA) == "Ada"


def test_checking_a_name_reads_no_other_players_profile(players, names, monkeypatch):
    for number in range(5):
        names.claim(key_id(str(number)), f"Rider {number + 2}")
    read = []
    monkeypatch.setattr(players, "profile", lambda player: read.append(player) or Profile())
    Names(players).check(ADA, "Ada")
    assert set(read) == {ADA}
