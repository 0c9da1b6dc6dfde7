import pytest

from tui.toolkit import text
from tui.toolkit.line_editor import LineEditor
from tui.toolkit.text import Span

FAMILY = "\U0001f468\u200d\U0001f469\u200d\U0001f467"


def edited(value, keys, longest=200):
    editor = LineEditor(longest, value)
    for key in keys.split():
        editor.press(key)
    return editor


@pytest.mark.parametrize(
    ("value", "keys", "result"),
    [
        ("Ada", "left left x", "Axda"),
        ("Ada", "home left x right y", "xAyda"),
        ("Ada", "home end right x", "Adax"),
        ("Ada", "ctrl+a x ctrl+e y", "xAday"),
        ("Ada", "left backspace", "Aa"),
        ("Ada", "home backspace delete", "da"),
        ("Ada", "delete", "Ada"),
        ("Ada King  ", "ctrl+w", "Ada "),
        ("Ada King", "left left ctrl+w", "Ada ng"),
        ("Ada King", "ctrl+w ctrl+w ctrl+w", ""),
        ("Ada", "left ctrl+u", ""),
        ("Ada", "up f5 tab", "Ada"),
        ("", "left right backspace delete", ""),
        ("Zoe\u0301", "left x", "Zoxe\u0301"),
        (f"a{FAMILY}", "backspace", "a"),
        (f"{FAMILY}a", "home delete", "a"),
    ],
)
def test_keys_edit_at_the_cursor(value, keys, result):
    assert edited(value, keys).value == result


def test_a_full_line_takes_no_more_and_keeps_its_end():
    editor = edited("Ada", "home", longest=5)
    editor.insert("Miss ")
    assert editor.value == "MiAda"


@pytest.mark.parametrize(("keys", "under"), [("", " "), ("left", "終"), ("home", "始")])
def test_the_cursor_stays_in_view_in_a_long_line(keys, under):
    shown = edited(f"始{'中' * 40}終", keys).drawn(11)
    assert Span(under, "cursor") in shown
    assert text.width_of(shown) == 11
