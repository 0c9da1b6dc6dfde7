"""What a host can do to a running server, as its players see it."""

import re
import socket

import pytest

from tests.support.command_line import posse
from tests.support.ssh import HOST, OPENSSH, asyncssh, eventually, execute, partners
from tui.server.limits import Limits, LimitsFile


def test_a_banned_player_is_told_why_and_for_how_long(site, ada):
    client = site.at_title("Ada")
    posse("admin", "ban", "ada", "--reason", "Грубость [b]", "--for", "2d")
    told = re.compile(r"You are banned .* until \d{4}-.* UTC. The reason: Грубость \[b\]")

    assert told.search(client.ending()[1])
    assert told.search(site.connect("Ada").ending()[1])
    outcome = site.run("Ada", "saves")
    assert (outcome.status, outcome.out, bool(told.search(outcome.err))) == (255, b"", True)
    (listed,) = posse("admin", "bans", "--json").json()
    assert (listed["id"], listed["reason"]) == (ada, "Грубость [b]")


def test_a_banned_network_is_disconnected_and_told_why_until_it_is_let_in(site, ada):
    client = site.at_title("Bo")
    posse("admin", "ban", "--address", "127.0.0.0/8", "--reason", "Flooding")

    assert "Your address is banned" in client.ending()[1]
    assert ("Flooding" if OPENSSH else "Banned") in site.run("Ada", "saves").err
    assert posse("admin", "bans").out == "127.0.0.0/8, until further notice: Flooding\n"
    assert "no ban on just" in posse("admin", "unban", "--address", HOST).err
    posse("admin", "unban", "--address", "127.0.0.0/8")
    eventually(lambda: site.run("Ada", "saves").status == 0)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (["ban"], "either a PLAYER or --address"),
        (["ban", "Ada", "--address", HOST], "either a PLAYER or --address"),
        (["ban", "--address", "../x"], "not an IP address"),
        (["ban", "Ada", "--for", "7"], "--for takes"),
        (["ban", "Ada", "--reason", "x" * 201], "200 characters"),
        (["broadcast", "a\x1b[2J"], "control characters"),
        (["broadcast", " "], "cannot be empty"),
        (["motd", "x" * 2001], "2000 characters"),
        (["motd", "Howdy", "--clear"], "only one"),
        (["rename", "Ada", "B0"], "is taken"),
        (["unlink", "Ada", "../host_key"], "has no key"),
    ],
)
def test_bad_input_is_refused_with_its_cause(site, command, words):
    site.key("Ada"), site.key("Bo")
    outcome = posse("admin", *command)
    assert (outcome.status, words in outcome.err) == (2, True)
    assert posse("admin", "bans", "--json").json() == []


def test_a_broadcast_reaches_everyone_and_needs_a_server(site):
    site.key("Ada"), site.key("Bo")
    assert "nobody was told" in posse("admin", "broadcast", "Too soon").err
    site.enter_context(site.players.serving())
    site.serve()
    clients = site.at_title("Ada"), site.at_title("Bo")
    posse("admin", "broadcast", "Back in [five] minutes")
    for client in clients:
        client.wait_for("From the host: Back in [five] minutes")


def test_the_message_of_the_day_is_shown_as_text_once_on_each_arrival(site, ada):
    _, bo = partners(site)
    bo.drop()
    (site.players.folder / "motd.txt").write_bytes(b"\xef\xbb\xbfHowdy [b]\x1b[2J\r\nall\r\n")
    assert posse("admin", "motd").out == "Howdy [b]?[2J\nall\n"

    # The game is in the other worker.
    bo = site.connect("Bo")
    bo.wait_for("Howdy [b]?[2J")
    bo.send(b"\rq")
    bo.choose("Continue")
    bo.wait_for("Ada is deciding")
    assert "Howdy" not in bo.text

    posse("admin", "motd", "--clear")
    assert posse("admin", "motd").out == ""


def test_the_message_of_the_day_is_not_shown_again_when_a_worker_is_replaced(site, ada):
    posse("admin", "motd", "Howdy")
    client = site.connect("Ada")
    client.wait_for("Howdy")

    site.workers[0]._front.shutdown(socket.SHUT_RDWR)

    client.wait_for("has recovered")
    assert ("New battle" in client.text, "Howdy" in client.text) == (True, False)


def test_a_long_message_of_the_day_can_be_scrolled_to_its_end(site, ada):
    posse("admin", "motd", "\n".join(f"Rule {number}." for number in range(40)))
    client = site.connect("Ada")
    client.wait_for("Rule 0.")
    client.send(b"  ")
    client.wait_for("Rule 39.")


@pytest.mark.soak
def test_a_renamed_player_is_shown_so_at_once_and_a_host_may_give_a_reserved_name(site, ada):
    _, bo = partners(site)
    assert posse("admin", "rename", "Ada", "Admin").status == 0
    eventually(lambda: bo.send(b"\x0c") or bo.settle(0.2) or "Admin is deciding" in bo.text)


def test_status_says_who_is_on_and_what_runs(site, ada):
    def status():
        return posse("admin", "status", "--json").json()

    site.at_title("Ada")
    eventually(lambda: status()["online"] and any(w["terminals"] for w in status()["workers"]))
    facts = status()
    assert (facts["running"], facts["players"]) == (True, 2)
    assert facts["online"] == [{"id": ada, "name": "Ada"}]
    assert [each["terminals"] for each in facts["workers"]] == [1, 0, 0]
    assert "2, with 1 online" in posse("admin", "status").out


def test_status_needs_no_server_and_reports_bad_limits(site):
    site.key("Ada")
    (site.players.folder / "limits.toml").write_text("players = 0")
    outcome = posse("admin", "status")
    assert (outcome.status, "not running" in outcome.out) == (1, True)
    assert "limits.toml: players" in outcome.err


def test_limits_change_in_every_process_with_no_restart(site, ada):
    site.at_title("Ada")
    (site.players.folder / "limits.toml").write_text("connections = 1\ndisk_kilobytes = 7")
    processes = (site.server, *site.workers.values())
    eventually(lambda: all(each.state.players.quota == 7000 for each in processes))
    assert "server is full" in site.run("Bo", "saves").err


def test_a_bad_file_of_limits_is_logged_once_and_a_missing_one_gives_the_defaults(tmp_path, caplog):
    def looks():
        return [limits.changed() for _ in range(3)]

    limits = LimitsFile(file := tmp_path / "limits.toml")
    file.write_text("players = 5")
    assert looks() == [None, Limits(players=5), None]
    file.write_text("players = five")
    assert (looks(), len(caplog.records)) == ([None] * 3, 1)
    file.unlink()
    assert looks() == [None, Limits(), None]


def test_a_host_gives_a_new_key_to_someone_who_lost_theirs(site, ada):
    site.key("new", known=False)
    key = asyncssh.read_private_key(site.folder / "new")
    key.write_public_key(site.folder / "new.pub")
    assert "private key" in posse("admin", "link", "Ada", site.folder / "new").err
    lost = site.at_title("Ada")

    posse("admin", "link", "Ada", site.folder / "new.pub")
    assert key.get_fingerprint() in posse("admin", "keys", "Ada").out
    posse("admin", "unlink", "Ada", ada)

    assert "has been unlinked" in lost.ending()[1]
    assert "last key" in posse("admin", "unlink", "Ada", key.get_fingerprint()).err
    assert "belongs to player" in posse("admin", "link", "Bo", site.folder / "new.pub").err
    site.at_title("new")
    site.connect("Ada").wait_for("Howdy, stranger")


def test_a_host_can_give_a_code_instead(site, ada):
    site.key("new", known=False)
    code = posse("admin", "link", "Ada").out.split("\n")[0].split()[-1]
    client = eventually(lambda: site.run("new", "saves").status != 255) and site.connect("new")
    client.choose("I play here")
    client.wait_for("The code")
    client.send(code.encode() + b"\r")
    client.choose("More")
    eventually(lambda: posse("admin", "keys", "Ada").out.count("SHA256:"))
    client.choose("Name and keys")
    client.wait_for(f"{asyncssh.read_private_key(site.folder / 'new').get_fingerprint()} (in use)")


@pytest.mark.skipif(not OPENSSH, reason="It is about what OpenSSH shows.")
def test_only_a_visitor_with_no_key_is_told_how_to_make_one(site, ada):
    def visit(key):
        program, *options = site.openssh("ssh", key)
        return execute([program, "-oBatchMode=no", *options, HOST, "saves"])

    site.key("Eve", listed=False)
    keyless, unlisted, known = visit("none"), visit("Eve"), visit("Ada")

    assert (keyless.status, keyless.err.count("ssh-keygen -t ed25519")) == (255, 1)
    assert ("Send the host" in unlisted.err, "ssh-keygen" in unlisted.err) == (True, False)
    assert (known.status, known.err) == (0, "")
