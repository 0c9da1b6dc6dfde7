"""The title page."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from itertools import islice
from pathlib import Path

from engine import rulebooks
from saves.games.summaries import Summaries, Summary
from tui.menus import registry, title_art
from tui.toolkit import keys, text
from tui.toolkit.menu import Chooser, Dialog, Item
from tui.toolkit.shell import Page, Shell, Size
from tui.toolkit.text import Line, Span, line

_MENU_WIDTH = 30
_SAVES_LOOKED_AT = 10
_SECONDS_BEFORE_LOADING = 0.2


class Title(Page):
    def __init__(self, shell: Shell, rules: str, is_named: bool = False) -> None:
        """`is_named` tells a default rulebook that was asked for from one that was not."""
        self._shell = shell
        self.rules = rules
        self._is_chosen = is_named or rules != rulebooks.DEFAULT
        """Whether the player asked for this rulebook. Until then, any game can be continued."""
        self._items: list[Item] | None = None
        self._chooser = Chooser(self.menu_items)
        self._latest: Path | None = None
        self._top = self._middle = 0
        self._unloaded = self._parts()

    def menu_items(self) -> Sequence[Item]:
        shell = self._shell
        if self._items is None:
            self._items = [
                *self._continue(),
                *(own := registry.screens(self.rules).title_items(shell))[:1],
                *self.extra_items(),
                *own[1:],
                Item(
                    "Other rulebooks", self._choose_rules, about=["More games, on the same keys."]
                ),
                Item(
                    "Saved games", self._browse, about=["Continue, replay, rename or delete one."]
                ),
                Item("Mods", self._choose_mods, about=["Turn packs on and off, and order them."]),
                Item("Orders and settings", self._give_orders),
                Item("Keys and rules", self._open_help, needs_screen=True),
                Item("Quit", shell.quit),
            ]
        return self._items

    def _parts(self) -> list[Callable[[], object]]:
        """The code that most items need. A server has had it since it started."""
        if self._shell.home.served:
            return []
        rulebook, screens = partial(rulebooks.load, self.rules), registry.screens(self.rules)
        return [
            rulebook,
            partial(import_module, "tui.menus.launch"),
            screens.battle,
            lambda: rulebook().has_campaign and screens.campaign(),
        ]

    def rest(self) -> float | None:
        return _SECONDS_BEFORE_LOADING if self._unloaded else None

    def work(self) -> None:
        """Load a part while the menu is being read, so that the choice need not wait for it."""
        self._unloaded.pop(0)()

    def extra_items(self) -> Sequence[Item]:
        return ()

    def _choose_rules(self) -> None:
        def item(rules: str, cover: rulebooks.Cover) -> Item:
            about = [line(cover.motto), line(Span(f"Rules adapted from {cover.book}.", "dim"))]
            return Item(cover.name, partial(self._turn_to, rules), about=about)

        items = [item(*each) for each in rulebooks.COVERS.items()]
        start = rulebooks.IDS.index(self.rules)
        self._shell.open(Dialog(self._shell, "Rulebooks", items, start=start))

    def _turn_to(self, rules: str) -> None:
        self.rules, self._items, self._is_chosen = rules, None, True
        self._unloaded = self._parts()
        self._chooser.go_to(0)

    def _give_orders(self) -> None:
        from tui.pages.settings import SettingsPage

        self._shell.open(SettingsPage(self._shell, registry.screens(self.rules).battle()))

    def _browse(self) -> None:
        from tui.menus.saved_games import SavedGames

        self._shell.open(SavedGames(self._shell))

    def _choose_mods(self) -> None:
        from tui.menus.mods import Mods

        self._shell.open(Mods(self._shell, rulebooks.load(self.rules)))

    def _continue(self) -> list[Item]:
        """The game last played that is not over. A damaged save is named, and comes last."""
        faults: list[tuple[Path, text.Part]] = []
        self._latest = None
        with Summaries(self._shell.home, registry.status_of) as summaries:
            saves = self._shell.seating.saves(self._shell.home)
            likely = (path for path in saves if not self._is_foreign(summaries.known(path)))
            for path in islice(likely, _SAVES_LOOKED_AT):
                summary = summaries.of(path)
                if summary.error:
                    faults.append((path, Span(summary.error, "warning")))
                elif not (summary.finished or self._is_foreign(summary)):
                    self._latest = path
                    cover = summary.rules != self.rules and rulebooks.COVERS.get(summary.rules)
                    facts = (cover.name if cover else "", summary.name, summary.status)
                    warnings = [fault for _, fault in faults[:1]]
                    return [self._resuming(path, [": ".join(filter(None, facts)), *warnings])]
        return [self._resuming(path, [fault]) for path, fault in faults[:1]]

    def _is_foreign(self, summary: Summary | None) -> bool:
        """Whether a save is known to be of another rulebook than the one that was asked for."""
        return self._is_chosen and summary is not None and summary.rules not in ("", self.rules)

    def _resuming(self, path: Path, about: Sequence[text.Part]) -> Item:
        return Item("Continue", partial(self._resume, path), about=about)

    def _resume(self, path: Path) -> None:
        from tui.menus.launch import open_save

        open_save(self._shell, path)

    def _open_help(self) -> None:
        from tui.pages.help import open_help

        open_help(self._shell, registry.screens(self.rules).battle())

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
            self._open_help()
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
        cover = rulebooks.COVERS[self.rules]
        name = "" if self.rules == rulebooks.DEFAULT else f"{cover.name}: "
        motto = line(Span(name, "title"), Span(cover.motto, "dim"))
        if troubles := self._shell.troubles():
            motto = line(Span(" ".join(troubles), "warning"))
            motto = text.fit(motto, min(text.width_of(motto), size.width - 2))
        entries, depth = self._chooser.rows(_MENU_WIDTH, len(self._chooser)), self._depth
        left, right = entries[:depth], text.padded(entries[depth:], _MENU_WIDTH, depth)
        menu = [line(a, "  ", b) for a, b in zip(left, right, strict=True)]
        about = [text.under("dim", line(part)) for part in self._chooser.current.about]
        about = text.wrap_all(about, size.width - 4, indent=0)
        head = [*title_art.logo(), motto, *title_art.horizon(size.width), ()]
        if len(head) + depth + max(len(about), 1) + 2 > size.height:
            head = [*title_art.logo(), (), motto, ()]
        spare = size.height - len(head) - depth - 2
        above: list[Line] = [()] * min(spare // 2, spare - len(about))
        self._top, self._middle = len(above) + len(head), size.width // 2
        centred = [text.centred(row, size.width) for row in (*above, *head, *menu, (), *about)]
        hints = [("↑↓", "pick"), ("Enter", "choose"), ("?", "help"), ("q", "quit")]
        return [
            *text.padded(centred, size.width, size.height - 1),
            text.key_hints(hints, size.width),
        ]
