import re
from pathlib import Path

import pytest

from tui.frontier import manuals
from tui.toolkit import text
from tui.toolkit.markdown import manual, sections_of
from tui.toolkit.text import Span

SOURCE = Path(__file__).parents[2] / "docs" / "rules" / "frontier.md"
HELP_WIDTH = 76

RULE_NAMES = (
    *("Checks", "Profile", "Round", "Audacious", "Initiative", "Activation", "Action Points"),
    *("Move", "Attack", "Charge", "Interact", "Rally", "Focus", "Overwatch", "Withdraw"),
    *("Dodge", "Damage", "Armor", "Shield", "Wounds", "Nixed", "Range", "Line of Sight"),
    *("Obscured", "Cover", "High Ground", "Friendly Fire", "Odds", "Brawl", "Outnumber"),
    *("Fisticuffs", "Stunned", "Moxie", "FRAK", "Beam", "Burst", "Conical", "Blast", "Grenade"),
    *("Kaboom", "Scatter", "Missile", "Armor Piercing", "Shield Phasing", "Lethal", "Indirect"),
    *("Reach", "Reload", "Limit", "Consumable", "Orders", "Target Priority", "Approach", "Blitz"),
    *("Retreat", "Autofocus", "Reactions", "Engaged", "Provoked", "Hideout", "Terrain", "Rough"),
    *("Linear", "Climb", "Jump", "Fall", "Leap", "Hazardous", "Impassable", "Destructible"),
    *("Void", "Stages", "Victory", "Defeat", "Rep", "Coin", "Difficulty", "Marshal", "Perks"),
    *("Posse", "Deputies", "Familiars", "Standing orders", "Rulings"),
)


def rendered(markdown):
    return (row for section in sections_of(markdown) for row in section.lines)


def shown(markdown):
    return [text.plain(each) for each in rendered(markdown)]


@pytest.fixture(scope="module")
def frontier():
    return manual("frontier")


@pytest.mark.parametrize("marks", ["#", "##", "###"])
def test_a_heading_of_any_level_is_a_title(marks):
    assert list(rendered(f"{marks} High Ground")) == [(Span("High Ground", "title"),), ()]


def test_a_paragraph_is_one_line_with_a_blank_after_it():
    assert shown("\nRoll\nlow.\n\n \n\nThen  duck.\n") == ["Roll low.", "", "Then duck.", ""]


def test_each_bullet_is_one_line():
    assert shown("- Aim\n  well\n- Fire at -3") == ["• Aim well", "• Fire at -3", ""]


def test_a_numbered_list_keeps_its_numbers():
    assert shown("9. Aim\n   well\n10. Fire") == ["9. Aim well", "10. Fire", ""]


@pytest.mark.parametrize(
    ("markdown", "span"),
    [
        ("**Blitz**", Span("Blitz", "strong")),
        ("*Blitz*", Span("Blitz")),
        ("`f`", Span("f", "key")),
        ("`[1* 2*]`", Span("[1* 2*]", "key")),
        ("[Blitz](blitz.md)", Span("Blitz")),
    ],
)
def test_inline_marks_become_roles(markdown, span):
    assert next(rendered(f"Try {markdown} now")) == (Span("Try "), span, Span(" now"))


def test_a_table_is_aligned_on_what_is_shown_under_a_dim_head():
    table = "| Key | Does |\n| --- | --- |\n| `Enter` | acts |\n| `f` | fires |"
    assert shown(table) == ["  Key    Does", "  Enter  acts", "  f      fires", ""]
    head, first, *_ = rendered(table)
    assert all("dim" in span.role for span in head)
    assert Span("Enter", "key") in first


def test_the_manual_is_ascii():
    assert SOURCE.read_text("utf-8").isascii()


def test_no_markdown_is_left_in_the_manual(frontier):
    marks = re.compile(r"\*\w|[`#|]|---|\]\(|^\s*- ")
    assert [words for words in map(text.plain, frontier) if marks.search(words)] == []


@pytest.mark.parametrize("name", manuals.ALL)
def test_the_tables_fit_the_help_page_of_an_80_column_screen(name):
    tables = re.findall(r"(?:^\|.*\n)+", SOURCE.with_stem(name).read_text("utf-8"), re.MULTILINE)
    assert tables
    rows = [row for table in tables for row in rendered(table)]
    assert [text.plain(row) for row in rows if text.width_of(row) > HELP_WIDTH] == []


@pytest.mark.parametrize("name", RULE_NAMES)
def test_a_rule_has_a_heading(frontier, name):
    headings = [text.plain(each) for each in frontier if each and each[0].role == "title"]
    assert any(re.search(rf"\b{name}\b", heading, re.IGNORECASE) for heading in headings)
