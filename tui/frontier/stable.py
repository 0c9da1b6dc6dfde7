"""Picking a Posse on a set-up page: a ready one, a favourite, or one made in the builder."""

from collections.abc import Callable, Sequence
from functools import partial

from content.files import BadFileError
from content.packs import dangling
from engine.frontier import arranging
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.sheets import Posse
from engine.frontier.rulebook import RULEBOOK
from engine.kernel.decisions import Seat
from saves import favourites
from tui.frontier import cards
from tui.frontier.builder import Builder
from tui.pages.menu import Item, Menu, Pick, cycled
from tui.text import line


class Stable:
    def __init__(self, page: Menu, content: Content) -> None:
        self._page = page
        self._shell = page.shell
        self._content = content
        self._file = page.shell.home.favourites / f"{RULEBOOK.id}.toml"
        self._favourites: list[Posse] | None = None
        try:
            self._favourites = favourites.load(self._file, Posse)
        except BadFileError as error:
            page.notice = str(error)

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
        # A favourite that was made with a mod waits until the mod is loaded again.
        usable = [each for each in self._favourites or () if not any(dangling(each, content))]
        options = list(dict.fromkeys([None, *content.posse.values(), *usable, chosen]))
        return Item(
            label,
            lambda: self._shell.open(Builder(self._shell, content, posse, rep, use, self._keep)),
            lambda step: use(cycled(options, chosen, step)),
            posse.name if chosen else f"Ready: {posse.name}",
            [*cards.posse(content, posse), (), line("Enter opens the builder.")],
        )

    def tidying(self) -> Sequence[Item]:
        return [Item("Forget a favourite", self._ask_which_to_forget)] if self._favourites else []

    def _keep(self, posse: Posse) -> str:
        if self._favourites is None:
            return f"{self._file} could not be read, so it is left as it is."
        others = [each for each in self._favourites if each.name != posse.name]
        if len(others) == len(self._favourites):
            return self._store([*others, posse]) or f"{posse.name} is kept."
        builder = self._shell.pages[-1]

        def replace() -> None:
            assert isinstance(builder, Builder)
            builder.notice = self._store([*others, posse]) or f"{posse.name} is kept."

        items = [Item("Keep the old one", lambda: None), Item("Replace it", replace)]
        self._shell.open(Pick(self._shell, f"There is already a {posse.name}", items))
        return ""

    def _store(self, posses: list[Posse]) -> str:
        try:
            if len(posses) > len(self._favourites or ()):
                self._shell.home.need_room()
            favourites.store(self._file, posses)
        except BadFileError as error:
            return str(error)
        self._favourites = posses
        return ""

    def _ask_which_to_forget(self) -> None:
        kept = self._favourites or []

        def forget(posse: Posse) -> None:
            self._page.notice = self._store([each for each in kept if each is not posse])

        items = [Item("None", lambda: None), *(Item(p.name, partial(forget, p)) for p in kept)]
        self._shell.open(Pick(self._shell, "Forget which? It cannot be undone", items))
