"""docs/vocabulary.md lists every word that a pack can use, and its examples load."""

import re
from pathlib import Path
from typing import get_args

import pytest
from attrs import fields

from content import packs
from engine.board.features import Feature
from engine.board.mapgen import MapStyle
from engine.frontier.definitions.conditions import Condition, Trait
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.effects import Effect, Priority, Stat
from engine.frontier.definitions.kit import Ability, Entry, Trigger, Weapon
from engine.frontier.definitions.trail import Improvement, Terms, Trail, Unlock
from engine.frontier.definitions.trail_events import Consequence, Needs
from engine.frontier.definitions.world import Goal, Stage
from engine.frontier.rulebook import RULEBOOK
from engine.kernel.schema import key_of

PAGE = (Path(__file__).parents[3] / "docs" / "vocabulary.md").read_text(encoding="utf-8")
MANIFEST = """
id = "examples"
name = "examples"
version = "1.0"
rules = "frontier"
"""


def keys(kind, but=Entry):
    return {key_of(f.name) for f in fields(kind)} - {key_of(f.name) for f in fields(but)}


def rows(heading):
    """The rows of the tables under a heading, by each word in their first column."""
    section = re.search(rf"^#+ {heading}\n(.*?)(?=^#+ |\Z)", PAGE, re.M | re.S)[1]
    lines = [line for line in section.splitlines() if line.startswith("| `")]
    return {word: line for line in lines for word in re.findall(r"`(\w+)`", line.split("|")[1])}


@pytest.mark.parametrize(
    ("heading", "words"),
    [
        ("Kinds of content", keys(Content)),
        ("Abilities", keys(Ability)),
        ("Triggers", get_args(Trigger)),
        ("Conditions", Condition.variants),
        ("Effects", Effect.variants),
        ("Traits", get_args(Trait)),
        ("Stats", get_args(Stat)),
        ("Priorities", get_args(Priority)),
        ("Weapons", keys(Weapon)),
        ("Stages", keys(Stage)),
        ("Goals", Goal.variants),
        ("Maps", keys(MapStyle) | set(Feature.variants)),
        ("Trails", keys(Trail)),
        ("Terms", keys(Terms)),
        ("Improvements", keys(Improvement)),
        ("Unlocks", keys(Unlock)),
        ("Needs", keys(Needs)),
        ("Consequences", Consequence.variants),
    ],
)
def test_each_table_has_every_word_and_no_other(heading, words):
    assert set(rows(heading)) == set(words)


@pytest.mark.parametrize(
    ("heading", "family"),
    [
        ("Conditions", Condition),
        ("Effects", Effect),
        ("Goals", Goal),
        ("Maps", Feature),
        ("Consequences", Consequence),
    ],
)
def test_each_word_is_listed_with_its_keys(heading, family):
    listed = rows(heading)

    for word, kind in family.variants.items():
        assert set(re.findall(r"`(\w+)", listed[word].split("|")[2])) == keys(kind, family), word


def test_the_examples_load_as_a_mod(tmp_path):
    ability, order, event = re.findall(r"```toml\n(.*?)```", PAGE, re.S)
    (tmp_path / "pack.toml").write_text(MANIFEST)
    (tmp_path / "examples.toml").write_text(ability + order + event)

    content = packs.load(RULEBOOK, [tmp_path]).content

    assert content.ability["pin_down"].when == "hits"
    assert content.hostile["scornid"].orders["hunt"].text.startswith("bite what is near")
    assert content.trail_event["the_ferry"].choices[0].text == "Pay"
