"""A list to choose from, or to change values in, by keyboard or mouse."""

import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from attrs import evolve, frozen

from content.files import BadFileError
from engine.kernel.decisions import RefusedError
from tui.toolkit import keys, text
from tui.toolkit.shell import Page, Shell, Size
from tui.toolkit.text import Line, Part, Span, line

T = TypeVar("T")


@frozen
class Item:
    """A row of a list. One with no `choose`, `adjust`, `refusal` or `card` is a heading."""

    label: Part
    choose: Callable[[], object] | None = None
    adjust: Callable[[int], object] | None = None
    """Called with -1 or 1, for Left and Right."""
    value: Part = ""
    about: Sequence[Part] = ()
    refusal: str | None = None
    key: str = ""
    needs_screen: bool = False
    """Whether the plain mode leaves it out."""
    card: Callable[[int], Iterable[Part]] | None = None
    """Takes the place of `about` where that is costly to make, or depends on the width."""
    verb: str = ""
    """What choosing it does, for a footer that says so."""

    @property
    def is_heading(self) -> bool:
        return not (self.choose or self.adjust or self.refusal or self.card)

    def details(self, width: int) -> list[Line]:
        return [line(part) for part in (self.card(width) if self.card else self.about)]


class Shortcut(NamedTuple):
    """A letter that a list answers to, what its footer calls it, and its word in the plain mode."""

    key: str
    meaning: str
    verb: str

    @property
    def hint(self) -> tuple[str, str]:
        return self.key, self.meaning


def cycled(options: Sequence[T], current: T, step: int) -> T:
    place = options.index(current) if current in options else -1 if step > 0 else 0
    return options[(place + step) % len(options)]


class Chooser:
    """The rows of a menu, with one of them chosen."""

    def __init__(self, items: Callable[[], Sequence[Item]], start: int = 0) -> None:
        self._items = items
        self._place = start
        self._shown = range(0)
        self._clicked: int | None = None

    def _settled(self) -> tuple[Sequence[Item], list[int]]:
        items = self._items()
        live = [place for place, item in enumerate(items) if not item.is_heading]
        self._place = next((place for place in live if place >= self._place), live[-1])
        return items, live

    @property
    def current(self) -> Item:
        return self._settled()[0][self._place]

    @property
    def place(self) -> int:
        self._settled()
        return self._place

    def __len__(self) -> int:
        return len(self._items())

    def go_to(self, place: int) -> None:
        self._place = place

    def press(self, key: str) -> bool:
        """Whether the key meant anything here."""
        items, live = self._settled()
        item = items[self._place]
        if shortcut := [place for place in live if items[place].key == key]:
            self._place = shortcut[0]
            self._choose(items[self._place])
        elif key in keys.UP + keys.DOWN:
            self._place = cycled(live, self._place, 1 if key in keys.DOWN else -1)
        elif key in ("home", "end"):
            self._place = live[0 if key == "home" else -1]
        elif key in keys.LEFT + keys.RIGHT and item.adjust:
            item.adjust(1 if key in keys.RIGHT else -1)
        elif key == "enter":
            if item.choose:
                self._choose(item)
        else:
            return False
        return True

    def click(self, row: int) -> None:
        """One click picks a row, and a second on the same row chooses it."""
        items, live = self._settled()
        if 0 <= row < len(self._shown) and self._shown[row] in live:
            picked, self._clicked = self._place, self._shown[row]
            self._place = self._clicked
            if picked == self._place:
                self._choose(items[picked])

    def _choose(self, item: Item) -> None:
        if item.refusal:
            return
        if item.choose:
            item.choose()
        elif item.adjust:
            item.adjust(1)

    def _scroll(self, count: int, height: int) -> None:
        """A row that was clicked stays under the pointer, ready for the second click."""
        window = text.window(count, height, self._place)
        fits = len(window) == len(self._shown) and self._shown.stop <= count
        if self._clicked != self._place or not fits:
            self._shown, self._clicked = window, None

    def rows(self, width: int, height: int) -> list[Line]:
        items, _ = self._settled()
        valued = (text.width_of(line(item.label)) for item in items if item.value or item.refusal)
        column = min(max(valued, default=0) + 2, width // 2)
        keyed = any(item.key for item in items)
        self._scroll(len(items), height)
        rows = [_row(items[n], n == self._place, keyed, column, width) for n in self._shown]
        for row, hidden, arrow in (
            (0, self._shown.start, "↑"),
            (-1, len(items) - self._shown.stop, "↓"),
        ):
            if hidden:
                rows[row] = line(text.crop(rows[row], 0, width - 1), Span(arrow, "key"))
        return rows


def _row(item: Item, chosen: bool, keyed: bool, column: int, width: int) -> Line:
    label = line(item.label)
    if item.is_heading:
        return text.fit(line(" ", text.under("title", label)), width)
    value = line(item.value or item.refusal or "")
    if value:
        value = line("◄ ", value, " ►") if chosen and item.adjust else line("  ", value)
    key = Span(f"{keys.label(item.key):2}" if keyed else "", "key")
    lead = line("► " if chosen else "  ", key)
    # A long label pushes its value out of the column, for as long as that still fits.
    column = max(column, min(text.width_of(label), width - text.width_of(line(lead, value))))
    row = line(lead, text.fit(label, column) if value else label, value)
    row = text.fit(text.over("dim", row) if item.refusal else row, width)
    return text.over("chosen", row) if chosen else row


class Menu(Page):
    """A menu in a box. Subclasses give `items`, which are asked for afresh at each key."""

    floats = True
    title = ""
    width = 72
    about_rows = 2

    def __init__(self, shell: Shell, start: int = 0) -> None:
        self.shell = shell
        # A closed menu must not be a cycle, since its rows may hold on to a whole game.
        menu = weakref.proxy(self)
        self.chooser = Chooser(lambda: menu.items(), start)
        self.notice = ""
        self._top = self._left = 0

    def items(self) -> Sequence[Item]:
        raise NotImplementedError

    def intro(self) -> Sequence[Line]:
        return ()

    def backdrop(self) -> Sequence[Line]:
        """What the box hides that should still be seen. A listener has heard it already."""
        return ()

    def shortcuts(self) -> Sequence[Shortcut]:
        """The letters that do something while this row is chosen."""
        return ()

    def hints(self) -> Sequence[tuple[str, str]]:
        item = self.chooser.current
        change = [("←→", "change")] if item.adjust else []
        return [
            ("↑↓", "pick"),
            *change,
            *([("Enter", "choose")] if item.choose else []),
            ("Esc", "back"),
        ]

    def close(self) -> None:
        self.shell.close(self)

    def press(self, key: str) -> None:
        self.notice = ""
        if not self.chooser.press(key) and key in (*keys.BACK, "q"):
            self.close()

    def click(self, x: int, y: int) -> None:
        self.notice = ""
        if 0 <= x - self._left < self.width:
            self.chooser.click(y - self._top)

    def place(self, size: Size, height: int) -> int:
        """The row on which the box starts."""
        return (size.height - 1 - height) // 2

    def draw(self, size: Size, below: Sequence[Line]) -> list[Line]:
        inner = self.width - 2
        intro = _indented([*self.backdrop(), *self.intro()], inner)
        about = [line(Span(self.notice, "warning"))] if self.notice else []
        about = _indented(about or self.chooser.current.details(inner - 2), inner)
        foot = [(), *text.padded(about, inner, self.about_rows)] if self.about_rows else []
        rows = self.chooser.rows(inner, size.height - 3 - len(intro) - len(foot))
        body = [*intro, *rows, *foot]
        top = self.place(size, len(body) + 2)
        self._top, self._left = top + 1 + len(intro), (size.width - self.width) // 2
        box = text.boxed(self.title, body, self.width, len(body) + 2)
        screen = text.overlay([*map(_unchosen, below)], box, self._left, top)
        return [*screen[:-1], text.key_hints(self.hints(), size.width)]


def _unchosen(row: Line) -> Line:
    """Only the menu that has the keys shows a bar."""
    return tuple([Span(words, role.replace("chosen", "")) for words, role, _ in row])


def _indented(lines: Sequence[Line], width: int) -> list[Line]:
    return [line(" ", row) for row in text.wrap_all(lines, width - 2, indent=0)]


class Dialog(Menu):
    """A menu of fixed items, which closes before it acts on one."""

    def __init__(
        self,
        shell: Shell,
        title: str,
        items: Sequence[Item],
        intro: Sequence[Line] = (),
        start: int = 0,
    ) -> None:
        self.title = title
        self.about_rows = 2 if any(item.about for item in items) else 0
        self._intro = intro
        self._items = [self._closing(item) for item in items]
        super().__init__(shell, start)

    def _closing(self, item: Item) -> Item:
        if (choose := item.choose) is None:
            return item
        dialog = weakref.proxy(self)

        def close_and_choose() -> None:
            dialog.close()
            choose()

        return evolve(item, choose=close_and_choose)

    def items(self) -> Sequence[Item]:
        return self._items

    def intro(self) -> Sequence[Line]:
        return self._intro


def show_message(shell: Shell, title: str, message: str) -> None:
    """Show a message until it is dismissed."""
    lines = [line(each) for each in message.splitlines()[:6]]
    shell.open(Dialog(shell, title, [Item("OK", lambda: None)], [*lines, ()]))


@contextmanager
def showing_errors(shell: Shell, title: str) -> Iterator[None]:
    """Show a bad file or a refusal in a dialog, instead of raising it."""
    try:
        yield
    except (BadFileError, RefusedError) as error:
        show_message(shell, title, str(error))
