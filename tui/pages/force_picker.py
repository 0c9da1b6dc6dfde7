"""Picking a force on a set-up page: a ready one, a favourite, or one made in the builder."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Generic, TypeVar

from content.files import BadFileError
from content.packs import dangling
from saves.player import favourites as favourites_file
from tui.pages.setup_rows import Named
from tui.toolkit.menu import Dialog, Item, Menu, cycled
from tui.toolkit.text import Part

F = TypeVar("F", bound=Named)


def force_row(
    label: str,
    offered: Iterable[F],
    chosen: F | None,
    use: Callable[[F | None], None],
    *,
    shown: str,
    about: Iterable[Part],
    build: Callable[[], object] | None,
) -> Item:
    """A row that steps through None, the `offered` forces and the chosen one. Enter builds."""
    forces = list(dict.fromkeys([None, *offered, chosen]))
    card = [*about, (), "Enter opens the builder."]
    return Item(label, build, lambda step: use(cycled(forces, chosen, step)), shown, card)


class ForcePicker(Generic[F]):
    """The player's favourite forces. Trouble with their file becomes the page's notice."""

    def __init__(self, page: Menu, rules: str, kind: type[F]) -> None:
        self._page = page
        self._shell = page.shell
        self._file = page.shell.home.favourites / f"{rules}.toml"
        self._kind = kind
        self._kept: list[F] = []
        try:
            self._kept, notice = favourites_file.recover(self._file, kind)
            page.notice = notice or page.notice
        except BadFileError as error:
            page.notice = str(error)

    def favourites(self, content: Any) -> list[F]:
        """The favourites that can be played: one made with a mod needs that mod loaded."""
        return [each for each in self._kept if not any(dangling(each, content))]

    def forget_rows(self) -> Sequence[Item]:
        return [Item("Forget a favourite", self._ask_which_to_forget)] if self._kept else []

    def keep(self, force: F) -> str:
        """Store a favourite for the builder, which must be the page on top. Returns a notice."""
        # Another connection may have kept one by this name.
        with suppress(BadFileError):
            self._kept = favourites_file.load(self._file, self._kind)

        def store() -> str:
            trouble = self._change(lambda kept: [*(f for f in kept if f.name != force.name), force])
            return trouble or f"{force.name} is kept."

        if all(each.name != force.name for each in self._kept):
            return store()
        builder = self._shell.pages[-1]

        def replace() -> None:
            assert isinstance(builder, Menu)
            builder.notice = store()

        items = [Item("Keep the old one", lambda: None), Item("Replace it", replace)]
        self._shell.open(Dialog(self._shell, f"There is already a {force.name}", items))
        return ""

    def _change(self, edit: Callable[[list[F]], list[F]]) -> str:
        """Edit the stored favourites, and return whatever the player must be told."""
        try:
            if len(edit(self._kept)) > len(self._kept):
                self._shell.home.need_room()
            self._kept, notice = favourites_file.change(self._file, self._kind, edit)
        except BadFileError as error:
            return str(error)
        return notice

    def _ask_which_to_forget(self) -> None:
        kept = self._kept

        def forget(force: F) -> None:
            self._page.notice = self._change(lambda now: [each for each in now if each != force])

        items = [Item("None", lambda: None), *(Item(f.name, partial(forget, f)) for f in kept)]
        self._shell.open(Dialog(self._shell, "Forget which? It cannot be undone", items))
