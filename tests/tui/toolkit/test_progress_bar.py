from io import StringIO

import pyte
import pytest

from tests.support.command_line import posse
from tui.toolkit import command_line, progress_bar


class Terminal(StringIO):
    def isatty(self):
        return True

    @property
    def rows(self):
        screen = pyte.Screen(80, 4)
        pyte.Stream(screen).feed(self.getvalue().replace("\n", "\r\n"))
        return [row.rstrip() for row in screen.display if row.strip()]


def test_a_bar_shows_before_the_first_item_gives_way_to_a_message_and_leaves_nothing(monkeypatch):
    monkeypatch.setattr("sys.stderr", terminal := Terminal())
    for _ in progress_bar.counting("Playing", "a", 1):
        assert terminal.rows == [f"Playing [{'-' * 30}] 0/1"]
        command_line.complain("no")
    assert terminal.rows == ["posse: no"]


def test_a_label_is_only_text_on_one_row_and_goes_after_an_error(monkeypatch):
    monkeypatch.setattr("sys.stderr", terminal := Terminal())
    monkeypatch.setenv("COLUMNS", "80")
    with pytest.raises(OSError, match="full"), progress_bar.busy("\x1b[2J" + "漢" * 99):
        raise OSError("full")
    assert "漢" in terminal.getvalue()
    assert "\x1b" not in terminal.getvalue()
    assert terminal.rows == []


def test_off_a_terminal_there_is_no_bar(tmp_path, monkeypatch):
    monkeypatch.setenv("POSSE_HOME", str(tmp_path))
    assert posse("saves", "--json") == (0, "[]\n", "")
