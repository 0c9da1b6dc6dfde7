"""Campaigns at their most awkward, and a player who presses keys at random."""

import random
from functools import cache

from attrs import evolve

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import roster
from engine.frontier.campaign.state import Phase
from tests.support.trail import Trail, changed, library
from tui.toolkit.shell import Terminal

WIDE_NAME = "荒" * 40
LOOKS = [
    {"size": (80, 24)},
    {"size": (120, 40)},
    {"size": (80, 24), "terminal": Terminal(ascii_only=True, no_colour=True)},
]
_KEYS = [*"xirdepz12345 ", "enter", "enter", "escape", "tab", "up", "down", "down", "left", "right"]


@cache
def with_coin(coin, **town):
    """Content whose starting kits hold so much Coin, and whose towns are changed."""
    content = library().content
    for name in content.starting_kit:
        content = changed("starting_kit", name, content, coin=coin)
    for name, trail in content.trail.items():
        content = changed("trail", name, content, town=evolve(trail.town, **town))
    return content


def crowded():
    """In town, with a full roster of the widest names, injuries, and a grudge to come."""
    trail = Trail(1, with_coin(5000, recruits=8), length="long")
    trail.fight(fallen=(1, 2, 3, 4), fates=(12, 9, 7, 11))
    trail.until(Phase.TOWN)
    while roster.has_room(trail.run, 0):
        trail.answer(an.Hire(0))
    trail.answer(*(an.Rename(each.id, WIDE_NAME) for each in trail.run.posse(0)))
    return trail


def mash(player, seed, presses=60):
    """Until the campaign moves to another phase. Gives the different screens that were seen."""
    dice, phase, seen = random.Random(seed), player.controller.state.phase, {player.screen}
    for _ in range(presses):
        player.press(dice.choice(_KEYS))
        if player.controller.state.phase is not phase:
            break
        seen.add(player.screen)
    assert not player.shell.styles.ascii_only or all(map(str.isascii, seen))
    return seen
