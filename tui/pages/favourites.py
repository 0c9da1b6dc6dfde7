"""The forces that a player keeps, as a set-up page offers them."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Generic, Protocol, TypeVar

from content.files import BadFileError
from content.packs import dangling
from saves import favourites
from tui.pages.menu import Item, Menu, Pick


class _Named(Protocol):
    @property
    def name(self) -> str: ...


F = TypeVar("F", bound=_Named)


class Favourites(Generic[F]):
    def __init__(self, page: Menu, rules: str, kind: type[F]) -> None:
        self._page = page
        self._shell = page.shell
        self._file = page.shell.home.favourites / f"{rules}.toml"
        self._kept: list[F] | None = None
        try:
            self._kept = favourites.load(self._file, kind)
        except BadFileError as error:
            page.notice = str(error)

    def usable(self, content: Any) -> list[F]:
        """One that was made with a mod waits until the mod is loaded again."""
        return [each for each in self._kept or () if not any(dangling(each, content))]

    def tidying(self) -> Sequence[Item]:
        return [Item("Forget a favourite", self._ask_which_to_forget)] if self._kept else []

    def keep(self, force: F) -> str:
        """For a builder, which must be the page on top. Says how it went."""
        if self._kept is None:
            return f"{self._file} could not be read, so it is left as it is."
        others = [each for each in self._kept if each.name != force.name]
        if len(others) == len(self._kept):
            return self._store([*others, force]) or f"{force.name} is kept."
        builder = self._shell.pages[-1]

        def replace() -> None:
            assert isinstance(builder, Menu)
            builder.notice = self._store([*others, force]) or f"{force.name} is kept."

        items = [Item("Keep the old one", lambda: None), Item("Replace it", replace)]
        self._shell.open(Pick(self._shell, f"There is already a {force.name}", items))
        return ""

    def _store(self, forces: list[F]) -> str:
        try:
            if len(forces) > len(self._kept or ()):
                self._shell.home.need_room()
            favourites.store(self._file, forces)
        except BadFileError as error:
            return str(error)
        self._kept = forces
        return ""

    def _ask_which_to_forget(self) -> None:
        kept = self._kept or []

        def forget(force: F) -> None:
            self._page.notice = self._store([each for each in kept if each is not force])

        items = [Item("None", lambda: None), *(Item(f.name, partial(forget, f)) for f in kept)]
        self._shell.open(Pick(self._shell, "Forget which? It cannot be undone", items))
