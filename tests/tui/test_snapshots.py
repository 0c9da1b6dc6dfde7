"""After a change that is meant, look at the difference and run `pytest --snapshot-update`."""

import pytest

from tests.support.gallery import SCREENS
from tui.toolkit import text
from tui.toolkit.shell import Size, Terminal


@pytest.mark.parametrize("name", SCREENS)
def test_a_screen_looks_as_it_did_at_both_sizes(tmp_path, snapshot, name):
    reach, words = SCREENS[name]
    player = reach(tmp_path)

    for size in (Size(80, 24), Size(120, 40)):
        player.size = size
        assert words in player.screen
        assert "\n".join(row.rstrip() for row in player.rows) == snapshot(
            name=f"{size.width}x{size.height}"
        )


@pytest.mark.parametrize("name", SCREENS)
@pytest.mark.soak
def test_every_symbol_on_a_screen_has_an_ascii_stand_in(tmp_path, name):
    player = SCREENS[name][0](tmp_path, size=(120, 40), terminal=Terminal(ascii_only=True))
    symbols = {each for row in player.shell.draw(player.size) for each in text.plain(row)} - {"?"}

    assert [each for each in symbols if player.shell.styles.printable(each) == "?"] == []
    assert player.screen.isascii()
