import pytest
from rich.cells import cell_len
from rich.style import Style

from content import themes
from tui.look import Look

THEMES = themes.load()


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
        assert Look(theme, ascii_only=True).printable(glyph).count("?") == glyph.count("?")
