"""Picking a force on a set-up page: a ready one, a favourite, or one made in the builder."""

from collections.abc import Callable
from typing import Any

from engine.skirmish.definitions import Force
from tui.pages.favourites import Favourites
from tui.skirmish.forms import Builder, Form
from tui.toolkit.menu import Item, Menu, cycled
from tui.toolkit.text import Span, line

ROLL = "roll for it"


class ForcePicker(Favourites[Force]):
    def __init__(self, page: Menu, form: Form[Any], content: Any) -> None:
        super().__init__(page, form.rulebook.id, form.rulebook.force_type)
        self._form = form
        self._content = content

    def item(
        self, label: str, chosen: Force | None, size: int, use: Callable[[Force | None], None]
    ) -> Item:
        """None is whichever ready one the seed picks."""
        form, content = self._form, self._content
        ready = list(form.rulebook.ready(content, size).values())
        kept = [each for each in self.usable(content) if each.size in (0, size)]
        options = list(dict.fromkeys([None, *ready, *kept, chosen]))
        about = [line(f"The seed picks one of {len(ready)}.")]
        if chosen:
            faults = (
                line(Span(each, "bad")) for each in form.rulebook.faults(content, chosen, size)
            )
            about = [*faults, *form.card(content, chosen)]

        def build(force: Force) -> None:
            self._shell.open(Builder(self._shell, form, content, force, size, use, self.keep))

        start = chosen or next(iter((*ready, *kept)), None)
        return Item(
            label,
            (lambda: build(start)) if start else None,
            lambda step: use(cycled(options, chosen, step)),
            (chosen.name if chosen in ready else f"Yours: {chosen.name}") if chosen else ROLL,
            [*about, (), line("Enter opens the builder.")],
        )
