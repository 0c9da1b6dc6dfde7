from time import time

import pytest

from saves.server.bans import Ban, Bans, network_of


@pytest.mark.parametrize(
    ("banned", "inside", "outside"),
    [
        ("203.0.113.7", "203.0.113.7", "203.0.113.70"),
        ("203.0.113.7/24", "::ffff:203.0.113.200", "203.0.114.7"),
        ("::ffff:203.0.113.0/120", "203.0.113.9", "::cb00:7109"),
        ("2001:DB8::/64", "2001:db8::1:2", "2001:db8:0:1::"),
        ("fe80::1%eth0", "fe80::1%eth1", "fe80::2"),
        ("::/0", "::1", "127.0.0.1"),
    ],
)
def test_a_ban_covers_just_its_network(tmp_path, banned, inside, outside):
    Bans(tmp_path).impose(network_of(banned), ban := Ban(reason="Flooding"))
    in_force = Bans(tmp_path).in_force()
    assert (in_force.on_address(inside), in_force.on_address(outside)) == (ban, None)


def test_a_ban_runs_out_and_a_newer_one_replaces_it(tmp_path, monkeypatch):
    bans = Bans(tmp_path)
    bans.impose("abc", Ban(until=int(time()) + 60))
    assert "abc" in bans.in_force().players
    monkeypatch.setattr("saves.server.bans.time", lambda: time() + 61)
    assert not bans.in_force().players
    bans.impose("abc", Ban())
    assert "abc" in bans.in_force().players


@pytest.mark.parametrize("data", [b"", b"\xff", b"until = 'soon'"])
def test_an_empty_or_damaged_file_is_a_ban_for_ever(tmp_path, data):
    (tmp_path / "banned").mkdir()
    (tmp_path / "banned/abc").write_bytes(data)
    assert Bans(tmp_path).in_force().players == {"abc": Ban()}
