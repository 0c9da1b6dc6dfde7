import pytest

from tui.toolkit.shell import Terminal


@pytest.mark.parametrize("locale", ["en_IN", "sr_RS@latin", "en_GB.utf8", "C.UTF-8", "UTF-8"])
def test_a_locale_that_is_utf8_gets_every_glyph(locale):
    assert not Terminal.of({"LANG": locale}).ascii_only


@pytest.mark.parametrize("locale", ["", "C", "POSIX", "en_US.ISO-8859-1", "de_DE@euro"])
def test_any_other_locale_gets_ascii(locale):
    assert Terminal.of({"LANG": locale}).ascii_only


@pytest.mark.parametrize(
    ("kind", "no_colour"),
    [("vte-256color", False), ("vt220", True), ("dumb", True)],
)
def test_only_a_terminal_without_colours_gets_none(kind, no_colour):
    assert Terminal.of({"TERM": kind}).no_colour == no_colour


@pytest.mark.parametrize(
    ("variables", "erases"),
    [
        ({"TERM": "xterm-256color"}, True),
        ({"TERM": "tmux-256color"}, True),
        ({"TERM": "linux"}, True),
        ({"TERM": "screen.xterm-256color"}, False),
        ({"TERM": "xterm-256color", "STY": "12.pts-0.host"}, False),
        ({"TERM": "vt100"}, False),
        ({}, False),
    ],
)
def test_only_a_terminal_that_is_known_to_erase_in_colour_is_asked_to(variables, erases):
    assert Terminal.of(variables).erases == erases
