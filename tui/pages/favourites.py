"""The forces that a player keeps, as a set-up page offers them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Generic, Protocol, TypeVar

from content.files import BadFileError
from content.packs import dangling
from saves.player import favourites
from tui.toolkit.menu import Dialog, Item, Menu


class _Named(Protocol):
    @property
    def name(self) -> str: ...


F = TypeVar("F", bound=_Named)


class Favourites(Generic[F]):
    def __init__(self, page: Menu, rules: str, kind: type[F]) -> None:
        self._page = page
        self._shell = page.shell
        self._file = page.shell.home.favourites / f"{rules}.toml"
        self._kind = kind
        self._kept: list[F] = []
        try:
            self._kept, notice = favourites.recover(self._file, kind)
            page.notice = notice or page.notice
        except BadFileError as error:
            page.notice = str(error)

    def usable(self, content: Any) -> list[F]:
        """One that was made with a mod waits until the mod is loaded again."""
        return [each for each in self._kept if not any(dangling(each, content))]

    def tidying(self) -> Sequence[Item]:
        return [Item("Forget a favourite", self._ask_which_to_forget)] if self._kept else []

    def keep(self, force: F) -> str:
        """For a builder, which must be the page on top. Says how it went."""
        # Another connection may have kept one by this name.
        with suppress(BadFileError):
            self._kept = favourites.load(self._file, self._kind)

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
        """Gives whatever the player must be told."""
        try:
            if len(edit(self._kept)) > len(self._kept):
                self._shell.home.need_room()
            self._kept, notice = favourites.change(self._file, self._kind, edit)
        except BadFileError as error:
            return str(error)
        return notice

    def _ask_which_to_forget(self) -> None:
        kept = self._kept

        def forget(force: F) -> None:
            self._page.notice = self._change(lambda now: [each for each in now if each != force])

        items = [Item("None", lambda: None), *(Item(f.name, partial(forget, f)) for f in kept)]
        self._shell.open(Dialog(self._shell, "Forget which? It cannot be undone", items))
