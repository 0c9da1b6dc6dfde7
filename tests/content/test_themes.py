from itertools import product

import pytest
from rich.cells import cell_len
from rich.style import Style

from content import themes
from content.files import read_toml
from content.folders import BUILT_IN
from tests.support.player import Player
from tui.toolkit import colours
from tui.toolkit.shell import Terminal
from tui.toolkit.styles import Styles

THEMES = themes.load()
COLOURED = [name for name, theme in THEMES.items() if theme.colour]


def tables(data):
    if isinstance(data, dict):
        yield data
    if isinstance(data, dict | list):
        for each in data.values() if isinstance(data, dict) else data:
            yield from tables(each)


TABLES = [each for file in sorted(BUILT_IN.rglob("*.toml")) for each in tables(read_toml(file))]
DRAWN = [each for each in TABLES if str(each.get("colour")).startswith("#")]
MAPS = {each["background"] for each in TABLES if "background" in each and "map" in each}
GROUNDS = {
    f"on{each.get('background', behind)} {each['colour']}"
    for each, behind in product(DRAWN, MAPS)
    if "glyph" in each
}
HOSTILES = {f"hostile {each['colour']}" for each in DRAWN if "glyph" not in each}


def seen(style):
    """Ink and paper, as the Linux console shows them if they are of the sixteen."""
    if style.color.is_system_defined:
        ink = 8 if style.dim else style.color.number + 8 * bool(style.bold)
        return colours.CONSOLE[ink], colours.CONSOLE[style.bgcolor.number]
    pair = style.color.get_truecolor(), style.bgcolor.get_truecolor()
    return pair[::-1] if style.reverse else pair


@pytest.mark.parametrize("name", THEMES)
def test_a_theme_has_the_roles_glyphs_and_stand_ins_of_the_dark_one(name):
    theme, dark = THEMES[name], THEMES["dark"]
    assert theme.styles.keys() == dark.styles.keys()
    assert theme.glyphs.keys() == dark.glyphs.keys()
    assert theme.ascii.keys() >= dark.ascii.keys()


@pytest.mark.parametrize("name", THEMES)
def test_every_style_parses_and_only_a_theme_with_colour_has_any(name):
    styles = {role: Style.parse(notation) for role, notation in THEMES[name].styles.items()}
    coloured = [role for role, style in styles.items() if style.color or style.bgcolor]
    assert bool(coloured) == THEMES[name].colour, coloured


@pytest.mark.parametrize("name", THEMES)
def test_every_glyph_fills_one_cell_of_the_board_and_can_be_drawn_in_ascii(name):
    theme = THEMES[name]
    for glyph in theme.glyphs.values():
        assert cell_len(glyph) == 2
        assert Styles(theme, ascii_only=True).printable(glyph).count("?") == glyph.count("?")


@pytest.mark.parametrize("depth", [16, 256])
@pytest.mark.parametrize("name", COLOURED)
def test_every_role_terrain_and_hostile_stands_out_from_what_is_behind_it(name, depth):
    theme = THEMES[name]
    look, papers = Styles(theme, depth=depth), {ground.split()[0] for ground in GROUNDS}
    assert len(GROUNDS) > 50
    assert len(HOSTILES) > 15
    roles = [*theme.styles, *GROUNDS, *HOSTILES]
    roles += map(" ".join, product(papers, theme.styles))
    roles += map(" ".join, product(GROUNDS, ["raised", "watched", "cursor"]))
    roles += map(" ".join, product(papers, HOSTILES, ["foe", "foe stunned"]))
    for role in roles:
        style = look.style(role)
        # The console's dark grey is 2.8 against black, and is kept for frames and bare ground.
        assert colours.contrast(*seen(style)) >= (2.8 if style.dim else theme.contrast), role
        if depth == 16 or theme.basic:
            assert max(style.color.number, style.bgcolor.number) < 8, role


@pytest.mark.parametrize("name", COLOURED)
def test_words_have_the_contrast_that_reading_needs(name):
    look = Styles(THEMES[name])
    for role in ("text", "dim", "title", "strong", "key", "good", "bad", "warning", "chosen"):
        assert colours.contrast(*seen(look.style(role))) >= 4, role


@pytest.mark.parametrize("depth", [16, 256])
@pytest.mark.parametrize("name", COLOURED)
def test_the_cursor_and_the_chosen_row_change_what_is_behind_them(name, depth):
    look = Styles(THEMES[name], depth=depth)
    assert seen(look.style("chosen"))[1] != seen(look.style("text"))[1]
    for role in (*(f"on{behind}" for behind in MAPS), "reach", "path", "selected", "danger"):
        assert seen(look.style(f"{role} cursor"))[1] != seen(look.style(role))[1], role


@pytest.mark.parametrize(
    ("one", "other"), [("good", "bad"), ("pioneer", "partner"), ("reach", "danger")]
)
def test_the_colour_blind_theme_tells_opposites_apart_without_red_and_green(one, other):
    look = Styles(THEMES["colour_blind"])
    first, second = (
        [part for red, green, blue in seen(look.style(role)) for part in ((red + green) / 2, blue)]
        for role in (one, other)
    )
    assert max(abs(a - b) for a, b in zip(first, second, strict=True)) > 100


def test_the_linux_console_is_sent_only_glyphs_that_it_has_and_none_is_lost():
    look = Styles(THEMES["sixteen"], console_font=True)
    drawn = [each["glyph"] for each in TABLES if "glyph" in each]
    symbols = {*"".join(drawn), *THEMES["dark"].ascii} - {" ", "?"}
    assert not [each for each in symbols if look.printable(each) in " ?"]
    assert look.printable("│♥█…×◊é荒") == "│♥█~x!é??"


@pytest.mark.parametrize(
    ("variables", "chosen", "shown"),
    [
        ({"TERM": "xterm-256color"}, "automatic", "dark"),
        ({"TERM": "xterm", "COLORTERM": "truecolor"}, "automatic", "dark"),
        ({"TERM": "xterm", "COLORTERM": ""}, "automatic", "sixteen"),
        ({"TERM": "screen"}, "automatic", "sixteen"),
        ({"TERM": "linux", "COLORTERM": "truecolor"}, "automatic", "sixteen"),
        ({"TERM": "linux"}, "light", "light"),
        ({"TERM": "linux"}, "dark", "dark"),
        ({"TERM": "vt100"}, "light", "mono"),
        ({"TERM": "xterm-256color", "NO_COLOR": "1"}, "light", "mono"),
    ],
)
def test_the_terminal_picks_the_theme_until_the_player_does(tmp_path, variables, chosen, shown):
    shell = Player(tmp_path, terminal=Terminal.of(variables), theme=chosen).shell
    assert shell.styles.theme == THEMES[shown]
    assert not shell.troubles()
