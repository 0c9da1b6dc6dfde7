"""What salvage puts on the title menu."""

from functools import partial

from tui.skirmish.menus import campaign_items

title_items = partial(campaign_items, "salvage")
