"""`play --plain` over SSH, with a terminal and without."""

import pytest

from tests.support.ssh import AsyncSsh, partners
from tui.terminal.typed_line import TypedLine


@pytest.fixture(autouse=True)
def served(site):
    site.key("Ada")
    site.key("Bo")
    site.key("Cy", known=False)
    site.serve()


def listener(site, name):
    return site.enter_context(AsyncSsh(site, name, command="play --plain"))


def ask(client, typed, expected):
    start = len(client.output)
    client.send(typed.encode() + b"\r")
    hear(client, expected, start)


def hear(client, expected, start=0):
    client.wait_until(lambda: expected.encode() in client.output[start:])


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
    ask(cy, "Cyrus", "")
    cy.wait_until(lambda: b"first menu" in cy.output or cy.send(b"1\r"))
    assert "Cyrus" in [site.players.profile(each).name for each in site.players.ids()]


def test_a_listener_hears_a_partners_chat_and_their_own_turn(site):
    ada, drawn = partners(site)
    drawn.drop()
    ada.wait_until(lambda: len(site.server.connections) == 1 or ada.send(b"jk"))
    bo = listener(site, "Bo")
    hear(bo, "Ada is deciding")

    ask(bo, "say [red]howdy", "Bo says")
    ada.wait_for("Bo: [red]howdy")
    ada.send(b"Tready\r")
    hear(bo, "Ada says: ready")
    ada.send(b"\r")

    hear(bo, "Your turn.")
    ask(bo, "company", "Seat 2")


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
