"""Battles of the rulebooks in which forces fight each other."""

from functools import cache

import tomli
from attrs import evolve, fields

from content import packs
from content.convert import plain_codec
from engine import rulebooks
from engine.board.board import Layout
from engine.board.cells import Cell
from engine.kernel.dice import key_from_seed
from engine.kernel.game import Game, keyed_dice
from engine.kernel.playout import play_out, seated
from engine.kernel.rulebook import Options
from engine.skirmish.rulebook import Skirmish

SKIRMISHES = [each for each in rulebooks.IDS if isinstance(rulebooks.load(each), Skirmish)]


@cache
def library(rules):
    return packs.load(rulebooks.load(rules))


@cache
def content_with(rules, toml=""):
    """The built-in content, with these entries added or replaced."""
    content = library(rules).content
    extra = plain_codec().read(tomli.loads(toml), type(content))
    kinds = (field.name for field in fields(type(content)))
    return evolve(content, **{k: getattr(content, k) | getattr(extra, k) for k in kinds})


def new_game(rules, seed=1, **options):
    rulebook, content = rulebooks.load(rules), library(rules).content
    setup = rulebook.arrange(content, Options(seed, **options))
    return Game(rulebook, rulebook.start(content, setup), keyed_dice(key_from_seed(seed)))


def steps_of(game, bot="random", seed=1):
    """Play it out. `bot` stands in for the people, and the computer has its own."""
    return play_out(game, seated(game.rules.bots()[bot], key_from_seed(seed), game))


def drawn(drawing, legend, heights=None):
    """A layout, and the cell of each letter. A digit, or a letter, stands on the legend's "."."""
    rows = drawing.split()
    layout = Layout(
        legend,
        tuple("".join("." if mark.isalnum() else mark for mark in row) for row in rows),
        tuple(
            "".join(mark if mark.isdigit() else "0" for mark in row)
            for row in (heights.split() if heights else rows)
        ),
    )
    marks = ((mark, Cell(x, y)) for y, row in enumerate(rows) for x, mark in enumerate(row))
    return layout, dict(sorted(each for each in marks if each[0].isalpha()))
