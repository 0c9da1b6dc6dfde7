"""The rows that every page for setting up a game has."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Protocol, TypeVar

from saves.games.session import fresh_seed
from tui.toolkit.menu import Item, cycled
from tui.toolkit.shell import Shell
from tui.toolkit.text import Part
from tui.toolkit.text_input import TextInput

ROLL = "roll for it"
"""The value of a row that is left to the seed."""

_LARGEST_SEED = 2**63 - 1


class Named(Protocol):
    @property
    def name(self) -> str: ...


T = TypeVar("T")
N = TypeVar("N", bound=Named)


def cycling_row(
    label: str,
    values: Sequence[T],
    chosen: T,
    use: Callable[[T], object],
    about: Iterable[Part] = (),
    shown: str | None = None,
) -> Item:
    """A row whose value Left and Right step through. It reads as `shown`, or else as itself."""
    if shown is None:
        shown = ROLL if chosen is None else str(chosen)
    return Item(label, None, lambda step: use(cycled(values, chosen, step)), shown, list(about))


def entry_row(
    label: str,
    entries: Mapping[str, N],
    chosen: str | None,
    use: Callable[[str | None], object],
    card: Callable[[N], Iterable[Part]],
) -> Item:
    """A row that picks an entry of a pack by its id. None leaves the choice to the seed."""
    values = [None, *entries]
    if chosen is None:
        return cycling_row(label, values, None, use, [f"The seed picks one of {len(entries)}."])
    return cycling_row(label, values, chosen, use, card(entries[chosen]), entries[chosen].name)


class SeedRow:
    """The seed that the player has typed, if any, and the row that asks for it."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._typed: int | None = None

    def item(self, about: str) -> Item:
        shown = ROLL if self._typed is None else str(self._typed)
        return Item("Seed", self._ask, value=shown, about=[about])

    def pick(self) -> int:
        """The typed seed, or else a new one at each call."""
        return fresh_seed() if self._typed is None else self._typed

    def _ask(self) -> None:
        now = "" if self._typed is None else str(self._typed)
        title = f"A seed, or nothing to {ROLL}"
        self._shell.open(TextInput(self._shell, title, self._accept, now))

    def _accept(self, typed: str) -> str | None:
        if typed and not (typed.isascii() and typed.isdigit() and int(typed) <= _LARGEST_SEED):
            return "A seed is a whole number of up to 18 digits."
        self._typed = int(typed) if typed else None
        return None
