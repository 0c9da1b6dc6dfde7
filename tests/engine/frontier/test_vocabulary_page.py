"""The words of docs/vocabulary.md are all explained, and its examples load."""

import re
from pathlib import Path
from typing import get_args

import pytest

from content import packs
from content.reference import pages
from engine.frontier.definitions.conditions import Trait
from engine.frontier.definitions.effects import Priority, Stat
from engine.frontier.definitions.kit import Trigger
from engine.frontier.rulebook import RULEBOOK

DOCS = Path(__file__).parents[3] / "docs"
PAGE = (DOCS / "vocabulary.md").read_text(encoding="utf-8")
PAGES = pages.pages(RULEBOOK)
MANIFEST = """
id = "examples"
name = "examples"
version = "1.0"
rules = "frontier"
"""


def anchors(page):
    """What a link calls each heading. A comment in an example is no heading."""
    prose = re.sub(r"```.*?```", "", page, flags=re.S)
    headings = re.findall(r"^#+ (.+)", prose, re.M)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize(
    ("name", "words"),
    [("Trigger", Trigger), ("Trait", Trait), ("Stat", Stat), ("Priority", Priority)],
)
def test_every_word_has_a_meaning(name, words):
    section = PAGES["words.md"].split(f"## {name}\n")[1].split("## ")[0]
    assert set(re.findall(r"^\| `(\w+)` \|", section, re.M)) == set(get_args(words))


def test_every_link_leads_to_one_heading():
    links = re.findall(r"\]\(([^)#]*)#([^)]+)\)", PAGE)
    assert links
    for page, anchor in links:
        text = (DOCS / page).read_text(encoding="utf-8") if page else PAGE
        assert anchors(text).count(anchor) == 1, (page, anchor)


def test_the_examples_load_as_a_mod(tmp_path):
    examples = re.findall(r"```toml\n(.*?)```", PAGE, re.S)
    (tmp_path / "pack.toml").write_text(MANIFEST)
    (tmp_path / "examples.toml").write_text("".join(examples))

    content = packs.load(RULEBOOK, [tmp_path]).content

    assert content.ability["pin_down"].when == "hits"
    assert content.hostile["scornid"].orders["hunt"].text.startswith("bite what is near")
    assert content.hostile["outlaw"].in_phase(1).order_on(1) == "sentence"
    assert content.trail_event["the_ferry"].choices[0].text == "Pay"
