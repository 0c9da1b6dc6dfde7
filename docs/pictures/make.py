"""Retake the README's picture from the real app: `python docs/pictures/make.py`."""

import asyncio
import tempfile
from pathlib import Path

from content import themes
from engine import rulebooks
from engine.kernel.rulebook import Options
from saves.home import Home
from saves.settings import Settings
from tui.battle import opening
from tui.shell import Shell, Terminal
from tui.terminal.app import PosseApp

_BATTLE = Options(seed=1, adventure="relight_the_beacons", setting="badlands")


async def _picture(folder: Path) -> str:
    shell = Shell(Home.under(folder), Settings(speed="instant"), themes.load(), Terminal())
    opening.begin(shell, rulebooks.load("frontier"), _BATTLE)
    page = shell.pages[-1]
    page.press("g")
    while page.delay() is not None:
        page.tick()
    app = PosseApp(shell)
    async with app.run_test(size=(120, 40)) as pilot:
        await pilot.press("enter", "f")
        await pilot.pause()
        picture = app.export_screenshot(title="posse")
    # Without this, some viewers drop the spaces that start a run of text.
    return picture.replace("<svg ", '<svg xml:space="preserve" ', 1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        Path(__file__).with_name("battle.svg").write_text(asyncio.run(_picture(Path(home))))
