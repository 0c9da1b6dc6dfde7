"""`play --plain` over SSH, with a terminal and without."""

import re

import pytest
from attrs import evolve

from saves.server.players import Profile, key_id
from tests.support.command_line import posse
from tests.support.ssh import AsyncSsh, asyncssh, eventually, partners
from tui.terminal.typed_line import TypedLine


@pytest.fixture(autouse=True)
def served(site):
    site.key("Ada")
    site.key("Bo")
    site.key("Cy", known=False)
    site.key("Di")
    site.serve()


def listener(site, name):
    return site.enter_context(AsyncSsh(site, name, command="play --plain"))


def ask(client, typed, expected):
    start = len(client.output)
    client.send(typed.encode() + b"\r")
    hear(client, expected, start)


def hear(client, expected, start=0):
    client.wait_until(lambda: expected.encode() in client.output[start:])


def test_another_rulebooks_lesson_is_played_in_words(site):
    ada = listener(site, "Ada")
    hear(ada, "first menu")
    ask(ada, "other rulebooks", "Weirdos")
    ask(ada, "weirdos", "Tutorial")
    ask(ada, "tutorial", "Loot boxes")
    ask(ada, "loot boxes", "step 1 of 4")
    ask(ada, "", "Step 2 of 4")
    ask(ada, "move mark", "Step 3 of 4")
    ask(ada, "lift", "Who activates first")
    ask(ada, "", "3 actions")
    ask(ada, "escape", "Lesson done")


def test_a_battle_is_played_in_words_with_no_escape_sequence(site):
    ada = listener(site, "Ada")
    hear(ada, "first menu")
    ask(ada, "new battlx\x7fe", "Deploying")
    ask(ada, "bot", "Round 2")
    ask(ada, "tip", "Why:")
    ask(ada, "quit", "All that you have heard is saved")

    assert (ada.ending()[0], b"\x1b" in ada.output) == (0, False)


def test_lines_from_a_pipe_are_all_obeyed_and_not_echoed(site):
    async def piping():
        async with await site.link("Ada") as link:
            return await link.run("play --plain", input="new battle\nxyzzy\nstatus")

    done = site.client_loop.run(piping())

    assert "means nothing here" in done.stdout
    assert (done.exit_status, "xyzzy" in done.stdout, "\r" in done.stdout) == (0, False, False)
    assert done.stdout.endswith("is saved.\n")


def test_a_newcomer_chooses_a_name_by_ear(site):
    cy = listener(site, "Cy")
    hear(cy, "Howdy")
    ask(cy, "1", "Your name")
    ask(cy, "ada", "is taken")
    for letter in "Cyru":
        start = len(cy.output)
        cy.send(letter.encode())
        hear(cy, letter, start)
    ask(cy, "s", "May others watch you?")
    ask(cy, "yes", "first menu")

    assert [cy.output.count(each) for each in (b"Howdy", b"Your name", b"is taken")] == [1, 1, 1]
    assert Profile(name="Cyrus", watchable=True) in map(site.players.profile, site.players.ids())


def test_the_hosts_message_and_a_players_name_and_keys_are_said_as_written(site):
    ada = key_id(fingerprint := asyncssh.read_private_key(site.folder / "Ada").get_fingerprint())
    site.players.amend(ada, name="Ada [3-4]")
    site.players.note_fingerprint(fingerprint)
    site.players.link("b" * 16, ada)
    site.players.mark("fingerprints", "b" * 16).write_text("SHA256:+a/1+b")
    posse("admin", "motd", "Down 1/2 [UTC] +1")

    client = listener(site, "Ada")
    hear(client, "Down 1/2 [UTC] +1")
    ask(client, "ok", "first menu")
    ask(client, "more", "Name and keys")
    ask(client, "name and keys", "Ada [3-4]")
    hear(client, "SHA256:+a/1+b")


def test_a_listener_hears_a_partners_chat_and_their_own_turn(site):
    ada, drawn = partners(site)
    drawn.drop()
    ada.wait_until(lambda: len(site.server.connections) == 1 or ada.send(b"jk"))
    bo = listener(site, "Bo")
    hear(bo, "Ada is deciding")

    ask(bo, f"say {'o' * 121}", "Chat can have 120 characters, and this has 121")
    ask(bo, "say [red]howdy", "Bo says")
    ada.wait_for("Bo: [red]howdy")
    ada.send(b"Tready\r")
    hear(bo, "Ada says: ready")
    ada.send(b"\r")

    hear(bo, "Your turn.")
    ask(bo, "company", "Seat 2")


def test_a_conceded_battle_rings_the_bell_and_is_told_once_to_a_spectator(site):
    for player in site.players.ids():
        site.players.store(player, evolve(site.players.profile(player), watchable=True))
    ada, bo = listener(site, "Ada"), listener(site, "Bo")
    for typed in ("other rulebooks", "salvage", "play together"):
        ask(ada, typed, typed)
    ask(ada, "start a battle for two", "with the code")
    code = re.search(rb"code (\w+)", ada.output.rpartition(b"A partner")[2])[1].decode()
    for typed in ("play together", "join by a code"):
        ask(bo, typed, typed)
    ask(bo, code, "Ada is deciding")
    di = listener(site, "Di")
    eventually(lambda: all(site.workers[number].state.live_games() for number in (0, 1)))
    ask(di, "watch or join", "1. Ada")
    ask(di, "1", "Starting:")

    ask(ada, "end", "Bo is deciding")
    ask(ada, "say placed", "Ada says")
    hear(di, "Ada says")
    ask(bo, "concede", "Yes")
    ask(bo, "2", "Defeat")

    hear(ada, "\a")
    hear(di, "concedes")
    assert di.output.count(b"Starting:") == 1
    assert (b"so far" in di.output, b"Replay of" in di.output) == (True, False)


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        (["a", "b", "\x7f", "c"], "ac"),
        ([*"go far", "\x17", "x"], "go x"),
        ([*"no", "\x15", "\x1b[A", "é"], "é"),
        (["x"] * 600, "x" * 500),
    ],
)
def test_a_line_is_edited_as_a_terminal_would(keys, line):
    typed = TypedLine()
    for key in keys:
        typed.press(key)
    assert typed.press("\r") == ("\r\n", line)
