"""The title page."""

from collections.abc import Sequence
from pathlib import Path

from engine import rulebooks
from saves.summaries import Summaries
from tui import keys, presenters, text
from tui.opening import open_save, status_of
from tui.pages import horizon
from tui.pages.help import open_help
from tui.pages.menu import Chooser, Item
from tui.shell import Page, Shell, Size
from tui.text import Line, Span, line

_MENU_WIDTH = 30
_SAVES_LOOKED_AT = 10


class Title(Page):
    def __init__(self, shell: Shell, rules: str, extra: Sequence[Item] = ()) -> None:
        self._extra = extra
        self._shell = shell
        self._rules = rules
        self._items: list[Item] | None = None
        self._chooser = Chooser(self.menu_items)
        self._latest: Path | None = None
        self._top = self._middle = 0

    def menu_items(self) -> Sequence[Item]:
        shell = self._shell
        if self._items is None:
            self._items = [
                *self._continue(),
                *(own := presenters.title_items(self._rules, shell))[:1],
                *self._extra,
                *own[1:],
                Item(
                    "Saved games", self._browse, about=["Continue, replay, rename or delete one."]
                ),
                Item("Mods", self._choose_mods, about=["Turn packs on and off, and order them."]),
                Item("Orders and settings", self._give_orders),
                Item("Keys and rules", lambda: open_help(shell, self._rules)),
                Item("Quit", shell.quit),
            ]
        return self._items

    def _give_orders(self) -> None:
        from tui.pages.orders import Orders

        self._shell.open(Orders(self._shell, presenters.load(self._rules)))

    def _browse(self) -> None:
        from tui.pages.saved_games import SavedGames

        self._shell.open(SavedGames(self._shell))

    def _choose_mods(self) -> None:
        from tui.pages.mods import Mods

        self._shell.open(Mods(self._shell, rulebooks.load(self._rules)))

    def _continue(self) -> list[Item]:
        """The game last played that is not over. A damaged save is named, and passed over."""
        faults: list[str] = []
        self._latest = None
        with Summaries(self._shell.home, status_of) as summaries:
            for path in self._shell.home.saves()[:_SAVES_LOOKED_AT]:
                summary = summaries.of(path)
                if summary.error:
                    faults.append(summary.error)
                elif not summary.finished:
                    self._latest = path
                    status = ": ".join(filter(None, (summary.name, summary.status)))
                    warnings = [Span(fault, "warning") for fault in faults[:1]]
                    return [self._resuming(path, [status, *warnings])]
        return [Item("Continue", refusal="damaged", about=faults[:1])] if faults else []

    def _resuming(self, path: Path, about: Sequence[text.Part]) -> Item:
        return Item("Continue", lambda: open_save(self._shell, path), about=about)

    def uncovered(self) -> None:
        """A game may have begun or ended, so Continue is looked for again."""
        chosen, latest, self._items = self._chooser.current.label, self._latest, None
        labels = [item.label for item in self.menu_items()]
        same = chosen in labels and self._latest in (latest, None)
        self._chooser.go_to(labels.index(chosen) if same else 0)

    def press(self, key: str) -> None:
        if key == "q":
            self._shell.quit()
        elif key == "?":
            open_help(self._shell, self._rules)
        elif key in keys.LEFT + keys.RIGHT:
            place = self._chooser.place
            self._chooser.go_to(place % self._depth + self._depth * (key in keys.RIGHT))
        else:
            self._chooser.press(key)

    @property
    def _depth(self) -> int:
        """How many rows the first of the menu's two columns has."""
        return (len(self._chooser) + 1) // 2

    def click(self, x: int, y: int) -> None:
        if 0 <= (row := y - self._top) < self._depth:
            self._chooser.click(row + self._depth * (x >= self._middle))

    def draw(self, size: Size, below: Sequence[Line]) -> list[Line]:
        motto = line(Span("A Marshal, six Deputies, and a frontier that objects.", "dim"))
        if troubles := self._shell.troubles():
            motto = line(Span(" ".join(troubles), "warning"))
            motto = text.fit(motto, min(text.width_of(motto), size.width - 2))
        entries, depth = self._chooser.rows(_MENU_WIDTH, len(self._chooser)), self._depth
        left, right = entries[:depth], text.padded(entries[depth:], _MENU_WIDTH, depth)
        menu = [line(a, "  ", b) for a, b in zip(left, right, strict=True)]
        about = [text.under("dim", line(part)) for part in self._chooser.current.about]
        about = text.wrap_all(about, size.width - 4, indent=0)
        head = [*horizon.logo(), motto, *horizon.horizon(size.width), ()]
        if len(head) + depth + max(len(about), 1) + 2 > size.height:
            head = [*horizon.logo(), (), motto, ()]
        above: list[Line] = [()] * ((size.height - len(head) - depth - 2) // 2)
        self._top, self._middle = len(above) + len(head), size.width // 2
        centred = [text.centred(row, size.width) for row in (*above, *head, *menu, (), *about)]
        hints = [("↑↓", "pick"), ("Enter", "choose"), ("?", "help"), ("q", "quit")]
        return [
            *text.padded(centred, size.width, size.height - 1),
            text.key_hints(hints, size.width),
        ]
