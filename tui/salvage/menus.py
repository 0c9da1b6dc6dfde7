"""What salvage puts on the title menu."""

from functools import partial

from tui.skirmish.menus import battle_items

title_items = partial(battle_items, "salvage")
