from tests.support.player import Player
from tui.toolkit.reader import Reader
from tui.toolkit.shell import Size
from tui.toolkit.text import line


def test_the_place_is_kept_when_the_terminal_changes_size(tmp_path):
    player = Player(tmp_path)
    lines = [line(f"Line {n}." + " word" * 16) for n in range(100)]
    player.shell.open(Reader(player.shell, "Long", lines))
    assert "Line 0." in player.rows[1]

    assert "Line 20." in player.press(" ", " ").rows[1]
    player.size = Size(120, 40)
    assert "Line 20." in player.rows[1]
