"""Picking a Posse on a set-up page: a ready one, a favourite, or one made in the builder."""

from collections.abc import Callable

from engine.frontier import arranging
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.sheets import Posse
from engine.frontier.rulebook import RULEBOOK
from engine.kernel.decisions import Seat
from tui.frontier import cards
from tui.frontier.builder import Builder
from tui.pages.favourites import Favourites
from tui.toolkit.menu import Item, Menu, cycled
from tui.toolkit.text import line


class ForcePicker(Favourites[Posse]):
    def __init__(self, page: Menu, content: Content) -> None:
        super().__init__(page, RULEBOOK.id, Posse)
        self._content = content

    def item(
        self,
        label: str,
        seat: Seat,
        chosen: Posse | None,
        rep: int,
        use: Callable[[Posse | None], None],
    ) -> Item:
        """None is the seat's ready Posse, promoted as far as the Coin goes."""
        content = self._content
        posse = chosen or arranging.ready_posse(content, seat, rep)
        options = list(
            dict.fromkeys([None, *content.posse.values(), *self.usable(content), chosen])
        )
        return Item(
            label,
            lambda: self._shell.open(Builder(self._shell, content, posse, rep, use, self.keep)),
            lambda step: use(cycled(options, chosen, step)),
            posse.name if chosen else f"Ready: {posse.name}",
            [*cards.posse(content, posse), (), line("Enter opens the builder.")],
        )
