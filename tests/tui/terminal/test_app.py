"""`PosseApp`, driven through Textual's `Pilot`."""

import asyncio

import pytest
from textual._xterm_parser import XTermParser

from tests.support.player import Player
from tui.terminal.app import Canvas, PosseApp
from tui.toolkit.text_input import TextInput


@pytest.fixture
def player(tmp_path):
    return Player(tmp_path).title()


def drive(player, script):
    async def running():
        async with PosseApp(player.shell).run_test(size=player.size) as pilot:
            await pilot.pause()
            await script(pilot)

    asyncio.run(running())


async def shown(pilot):
    await pilot.pause()
    canvas = pilot.app.query_one(Canvas)
    return [canvas.render_line(y).text for y in range(canvas.size.height)]


def test_keys_reach_the_page_and_the_canvas_shows_what_it_draws(player):
    async def script(pilot):
        title = await shown(pilot)
        assert title == player.rows
        await pilot.press("?")
        assert title != await shown(pilot) == player.rows
        await pilot.press("escape")
        assert await shown(pilot) == title

    drive(player, script)


def test_a_text_box_takes_editing_keys(player):
    taken = []
    player.shell.open(TextInput(player.shell, "Name", taken.append, "xda King"))
    keys = ("ctrl+w", "L", "o", "home", "delete", "A", "end", "left", "e", "enter")
    drive(player, lambda pilot: pilot.press(*keys))
    assert taken == ["Ada Leo"]


def test_a_text_box_takes_a_paste_as_textuals_windows_driver_reads_it(player):
    taken = []
    player.shell.open(TextInput(player.shell, "Name", taken.append, ""))

    async def script(pilot):
        for message in XTermParser().feed("\x1b[200~Ada\r\nKing\x1b[201~"):
            pilot.app.post_message(message)
        await pilot.press("enter")

    drive(player, script)
    assert taken == ["Ada King"]


def test_a_terminal_that_shrinks_asks_for_room_until_it_grows_again(player):
    async def script(pilot):
        await pilot.resize_terminal(40, 10)
        assert "This is 40x10." in "".join(await shown(pilot))
        await pilot.resize_terminal(*player.size)
        assert await shown(pilot) == player.rows

    drive(player, script)


def test_the_app_ends_with_its_last_page(player):
    async def script(pilot):
        assert pilot.app.return_code is None
        await pilot.press("ctrl+c")
        assert (player.shell.pages, pilot.app.return_code) == ([], 0)

    drive(player, script)
