from functools import cache

import pytest
from attrs import evolve

from content import packs, themes
from engine import rulebooks
from engine.board.board import Board
from engine.board.cells import Cell, bit
from engine.board.figure_drawing import FigureDrawing
from tests.support import disk
from tests.support.checking import findings
from tests.support.player import Player, at_scene
from tests.support.scene import Scene, hostile
from tui.battlefield.board_view import BoardView, cursor_mark
from tui.battlefield.terrain_look import terrain_span
from tui.frontier import figure_look, words
from tui.presenting.battle import Layer, Picture, Token
from tui.presenting.speech import spoken
from tui.toolkit import colours
from tui.toolkit.styles import Styles

THEMES = themes.load()
DARK = Styles(THEMES["dark"])
CORNER = Cell(0, 0)
OPEN = Scene("A..\n...\n..b").battle.board


@cache
def content(rules):
    return packs.load(rulebooks.load(rules), []).content


def picture_of(terrain, layers=(), tokens=()):
    """A board that is all of one terrain."""
    board = Board(OPEN.layout, dict.fromkeys(OPEN.terrains, terrain))
    return Picture("", board, "#121212", layers, tokens)


def painted(picture, styles=DARK, layers=(), marks=()):
    view = BoardView()
    view.lay(picture, layers, styles)
    touched = view.marked_rows(picture, marks, styles)
    return [touched.get(y, row) for y, row in enumerate(view.rows)]


def drawn(token, styles=DARK):
    rows = painted(Picture("", OPEN, "#121212", (), [token]), styles)[: token.size]
    return [styles.printable("".join(span.text for span in row[: token.size])) for row in rows]


def brightness(role):
    return colours.luminance(DARK.style(role).color.get_truecolor())


@pytest.mark.parametrize("rules", ["frontier", "hexwar", "weirdos", "heroes", "salvage"])
def test_no_scenery_is_half_as_bright_as_a_pioneer(rules):
    for terrain in content(rules).terrain.values():
        if not (terrain.is_hazard or terrain.is_feature):
            span = terrain_span(picture_of(terrain).board, CORNER, DARK)
            assert brightness(span.role) < brightness("pioneer") / 2, terrain.name


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("rules", ["frontier", "salvage"])
def test_no_layer_hides_a_hazard(rules, theme):
    styles, here = Styles(THEMES[theme]), bit(CORNER)
    layers = [Layer(here, "reach", glyph) for glyph in ("", *styles.theme.glyphs)]
    layers += [Layer(here, "flash", "blast", covers=True), Layer(here, "zone", "zone", shares=True)]
    hazards = [each for each in content(rules).terrain.values() if each.is_hazard]
    assert hazards
    for hazard in hazards:
        picture = picture_of(hazard)
        bare = painted(picture, styles)[0][0]
        assert bare.text == hazard.glyph
        for layer in layers:
            shown = painted(picture._replace(layers=[layer]), styles, [layer], [layer])[0][0]
            assert (shown.text[0], shown.role) == (bare.text[0], bare.role), layer


def test_terrain_that_a_rule_elsewhere_makes_matter_keeps_its_colour():
    for name in ("steam_vent", "data_column"):
        terrain = content("salvage").terrain[name]
        assert terrain.colour in painted(picture_of(terrain))[0][0].role.split()


def test_a_hazard_shows_what_is_laid_over_it_and_the_cursor():
    lava = picture_of(content("frontier").terrain["lava"])
    assert painted(lava, layers=[Layer(bit(CORNER), "reach", "reach")])[0][0].text == "≈•"
    assert painted(lava, marks=[cursor_mark(CORNER)])[0][0].role.endswith("cursor")


def test_without_colour_scenery_is_faint_and_what_stands_on_it_is_not():
    mono = Styles(THEMES["mono"])
    picture = Picture("", OPEN, "#121212", (), [Token("@1", CORNER, "@1", "pioneer")])
    row = painted(picture, mono, [Layer(bit(Cell(1, 0)), "reach", "reach")])[0]
    assert [bool(mono.style(span.role).dim) for span in row] == [False, False, True]


def test_a_path_does_not_hide_a_coming_blast():
    picture = Picture("", OPEN, "#121212", [Layer(bit(CORNER), "danger", "danger")], ())
    shown = painted(picture, marks=[Layer(bit(CORNER), "path", "path")])[0][0]
    assert (shown.text, shown.role.split()[-1]) == ("!o", "danger")


def test_a_friend_in_a_hazard_stands_on_its_colour():
    lava = content("frontier").terrain["lava"]
    picture = picture_of(lava, tokens=[Token("@1", CORNER, "@1", "pioneer friend")])
    assert DARK.style(painted(picture)[0][0].role).bgcolor.get_truecolor().hex == lava.background


def test_a_theme_from_before_the_role_for_friends_still_loads(tmp_path):
    mod = disk.write_mod(tmp_path / "mod", "theme.dark.styles.unset = ['friend']")
    assert themes.load([mod])["dark"].styles["friend"] == "none"


def test_a_deputy_has_one_badge_on_the_board_and_in_the_roster_and_is_heard_by_id(tmp_path):
    player = Player(tmp_path, (120, 40)).battle(833803, adventure="hunt_the_beast").wait()
    battle = player.press("enter").state
    sniper = next(each for each in battle.pioneers if each.sheet.entry == "sniper")
    assert sniper.id == "@3"
    assert player.screen.count("3S") >= 2
    assert "@3" not in player.screen
    assert spoken(words.ids(battle, ["@1", "@3"])) == f"Marshal Vega, {sniper.sheet.name}"
    partner = evolve(sniper, sheet=evolve(sniper.sheet, id="&3", seat=1))
    assert figure_look.badge(battle, partner) == "3s"


def test_no_two_built_in_disciplines_share_a_mark():
    marks = [each.mark or each.name[0] for each in content("frontier").deputy.values()]
    assert len(set(marks)) == len(marks)


def test_every_large_built_in_figure_and_every_ward_is_drawn():
    library = content("frontier")
    quarry = [q for job in library.adventure.values() for s in job.stages for q in s.quarry]
    large = [e for e in (*library.hostile.values(), *quarry) if (e.size or 1) > 1]
    for entry in (*large, *(each for each in library.familiar.values() if each.ward)):
        assert entry.drawing.size == entry.size, entry.name


def test_a_drawing_carries_the_id_and_has_an_ascii_form():
    wagon = FigureDrawing(rows=("╔{}╗", "O══O"), ascii=("[{}]", "o--o"))
    token = Token("$1", CORNER, "$1", "ward", 2, drawing=wagon)
    assert drawn(token) == ["╔$1╗", "O══O"]
    assert drawn(token, Styles(THEMES["dark"], ascii_only=True)) == ["[$1]", "o--o"]


@pytest.mark.parametrize(("size", "row"), [(2, "╘{}╛"), (3, "│ {} │")])
def test_a_figure_has_its_drawing_at_that_size_and_a_box_at_another(tmp_path, size, row):
    scene = Scene("A.......\n....b..." + "\n........" * 3, b=hostile("slag_longhorn", size=size))
    assert row.format("b ") in at_scene(tmp_path, scene).screen


@pytest.mark.parametrize(
    ("key", "finding"),
    [
        ('drawing.rows = ["{}", "abcd"]', "2 rows of 4"),
        ('drawing.ascii = ["{}"]', "2 rows of 4"),
        ('drawing.rows = ["abcd", "efgh"]', 'put "{}" where'),
        ('drawing.rows = ["{}水水", "abcd"]', "narrow characters"),
        ('drawing.rows = ["{}\\u001bc", "abcd"]', "drawing.rows"),
        ('drawing.unset = ["ascii"]', 'needs "ascii" too'),
        ("size = 3", "the drawing is for size 2"),
    ],
)
@pytest.mark.soak
def test_a_slip_in_a_drawing_is_named(tmp_path, key, finding):
    [found] = findings(tmp_path, f"[hostile.slag_longhorn]\n{key}")
    assert finding in found
