"""The plain mode says a name as it is written, however much it looks like dice or a range."""

import re
from collections.abc import Mapping
from itertools import cycle

import attrs
import pytest

from content import packs
from engine import rulebooks
from tests.support.player import Player
from tui.plain.console import Console
from tui.presenting.speech import spoken
from tui.toolkit import text
from tui.toolkit.text import Span, line

NAMES = ["Colt 44-40", "Doc 24/7", "Squad [6]"]
REWORDED = re.compile(r"44 to 40|24 of 7|Squad, rolled|Squad 6", re.IGNORECASE)


@pytest.mark.parametrize("name", [*NAMES, "A+B", "Ace♠", "-1", "Two  Spaces,", "ǃǂǁ"])
def test_a_name_is_kept_while_the_notation_around_it_is_reworded(name):
    shown = line(text.name(name), " → ", text.name(name), text.DOT, "Aim +2, ǂ")

    assert spoken(shown) == f"{name} on {name}, Aim plus 2, ǂ"


def test_a_name_cannot_carry_an_escape_sequence():
    assert spoken(text.name("Doc\x1b[2J")) == "Doc?[2J"


def test_a_span_is_said_in_its_own_words():
    assert spoken(line("Wren ", Span("$4", "moxie", ", 4 Coin"), Span("##", "", ""))) == (
        "Wren, 4 Coin"
    )


class Hearing:
    """A game in the plain mode, with a pack that gives everything in it an awkward name."""

    def __init__(self, folder, rules):
        self.rules, self.lines = rules, []
        self.player = Player(folder, mods=[renaming_pack(folder / "odd", rules)])

    def start(self):
        self._console = Console(self.player.shell, self.rules, self.lines.append)
        return self

    def say(self, *typed):
        """Gives all the replies, as far as the end of the game."""
        start = len(self.lines)
        for each in typed:
            if self.player.shell.pages:
                self._console.hear(each)
        heard = "\n".join(self.lines[start:])
        assert not REWORDED.search("\n".join(self.lines))
        return heard


def renaming_pack(folder, rules):
    content, names = packs.load(rulebooks.load(rules)).content, cycle(NAMES)
    tables = [
        f'[{kind}.{key}]\nname = "{next(names)}"\n'
        for kind, entries in attrs.asdict(content, recurse=False).items()
        if isinstance(entries, Mapping)
        for key, entry in entries.items()
        if "name" in attrs.fields_dict(type(entry))
    ]
    folder.mkdir()
    (folder / "pack.toml").write_text(
        f'id = "odd"\nname = "Odd"\nversion = "1.0"\nrules = "{rules}"\n'
    )
    (folder / "names.toml").write_text("\n".join(tables))
    return folder


@pytest.mark.parametrize("rules", rulebooks.IDS)
@pytest.mark.soak
def test_a_battle_says_the_names_from_a_pack_as_they_are_written(rules, tmp_path):
    game = Hearing(tmp_path, rules)
    game.player.battle(3, rules)
    looking = ["look", "examine", "more", "status", "posse", "force", "hostiles", "enemies"]
    ordering = ["actions all", "move", "1", "cancel", "targets", "1", "why", "tip", "log 30"]

    heard = game.start().say(*["bot", *looking, *ordering] * 2)

    assert all(name in heard for name in NAMES)


@pytest.mark.parametrize("rules", rulebooks.IDS)
def test_the_almanac_says_the_names_from_a_pack_as_they_are_written(rules, tmp_path):
    game = Hearing(tmp_path, rules)
    game.player.title(rules)

    heard = game.start().say("almanac", *["about 1", "about 2", "next"] * 4)

    assert all(name in heard for name in NAMES)


@pytest.mark.parametrize("name", NAMES)
def test_a_save_is_listed_by_the_name_that_it_was_given(name, tmp_path):
    Player(tmp_path).battle().shell.quit()
    lines = []
    console = Console(Player(tmp_path).title().shell, "frontier", lines.append)
    for typed in ("saved games", "rename 1", name, "back", "saved games", "about 1"):
        console.hear(typed)

    assert f"1. {name}: " in "\n".join(lines)
    assert not REWORDED.search("\n".join(lines))


@pytest.mark.parametrize("name", NAMES)
def test_a_marshal_keeps_a_typed_name_from_the_set_up_to_the_battle(name, tmp_path):
    lines = []
    console = Console(Player(tmp_path).title().shell, "frontier", lines.append)
    set_up = ("set up a campaign", "2", "8", name)
    for typed in (*set_up, "1", "posse", "about 1", "back", "1", "", "1"):
        console.hear(typed)
    for typed in ("posse", "look", "examine", "bot", "log 30", "menu", "saved games", "about 1"):
        console.hear(typed)

    heard = "\n".join(lines)
    assert f"Marshal: {name}" in heard
    assert f"Deploying {name}" in heard
    assert not REWORDED.search(heard)


@pytest.mark.parametrize("rules", [e for e in rulebooks.IDS if rulebooks.load(e).has_campaign])
@pytest.mark.soak
def test_a_campaign_says_the_names_from_a_pack_as_they_are_written(rules, tmp_path):
    game = Hearing(tmp_path, rules)
    game.player.title(rules)

    heard = game.start().say("new campaign", *["about 1", "about 2", "status", "1", "bot"] * 4)
    heard += game.say("menu", "saved games", "about 1")

    assert any(name in heard for name in NAMES)


@pytest.mark.soak
@pytest.mark.parametrize("rules", rulebooks.IDS)
def test_a_force_is_set_up_under_the_names_from_a_pack(rules, tmp_path):
    game = Hearing(tmp_path, rules)
    game.player.title(rules)
    game.start()

    heard = ""
    for row in map(str, range(2, 12)):
        heard += game.say("set up a battle", f"about {row}", row, "", "about 1", "2", "", "menu")

    assert any(name in heard for name in NAMES)
