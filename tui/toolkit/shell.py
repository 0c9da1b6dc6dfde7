"""One player's stack of pages. Pages are plain objects that turn keys into lines of text."""

import operator
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from content import packs
from content import themes as theme_files
from content.files import BadFileError
from content.themes import Theme
from engine.kernel.rulebook import Rulebook
from engine.kernel.standing import standing_answer
from saves.home import Home
from saves.mods import installed as installed_packs
from saves.player import settings as settings_file
from saves.player.settings import AUTOMATIC, Settings
from tui.toolkit import keyboard_layouts, keys
from tui.toolkit.seating import Seating
from tui.toolkit.styles import Styles
from tui.toolkit.text import Line, Span, centred, fit, line, padded, under

if TYPE_CHECKING:
    from engine.kernel.game import Standing
    from saves.games.records import Record
    from saves.games.session import Session


class Size(NamedTuple):
    width: int
    height: int


SMALLEST = Size(80, 24)
_RICH_TERMINALS = ("256", "direct", "kitty", "alacritty", "foot", "ghostty", "wezterm")
_ERASING = re.compile("xterm|tmux|linux|putty|rxvt|alacritty|foot|wezterm|konsole|vte")
_COLOURLESS = re.compile(r"vt\d|dumb")
# A locale that names no encoding, such as en_IN, is UTF-8 nearly everywhere.
_UTF8_LOCALE = re.compile(r".*utf-?8.*|[a-z]{2,3}_\w+(@(?!euro)\w+)?", re.IGNORECASE)


class Page(ABC):
    floats: ClassVar[bool] = False
    """Whether it is drawn over the page below."""

    has_cursor: ClassVar[bool] = False
    """Whether the number pad should move a cursor on it, for a player who has asked for that."""

    questions_put = 0
    """Raised for each new question, so that keys typed before it appeared can be dropped."""

    session: "Session | None" = None
    """The saved game that it holds open, if any."""

    replayed: "Record | None" = None
    """The saved game that it replays, if any."""

    @abstractmethod
    def draw(self, size: Size, below: Sequence[Line]) -> list[Line]:
        """The whole screen. `below` is the page underneath, if this one floats."""

    @abstractmethod
    def press(self, key: str) -> None: ...

    @property
    def takes_text(self) -> bool:
        """Whether a letter stands for itself here, and not for a command."""
        return False

    def paste(self, pasted: str) -> None:
        """Take one line of printable text. Only a text box does anything with it."""
        return

    def click(self, x: int, y: int) -> None:
        """Handle a click. Nothing needs the mouse, so a page may ignore it."""
        return

    def delay(self) -> float | None:
        """Seconds until it wants `tick`, or None to wait for a key."""
        return None

    def tick(self) -> None:
        return

    def rest(self) -> float | None:
        """Seconds without a key until it wants `work`, or None if it has none to do."""
        return None

    def work(self) -> None:
        """Do a brief piece of what no key or drawing should wait for."""
        return

    @property
    def is_searching(self) -> bool:
        """Whether its `work` is part of a long search, which a busy server puts last."""
        return True

    def wakes_in(self) -> float | None:
        """Seconds until a screen should call `wake`. What is playing comes before other work."""
        return self.rest() if (delay := self.delay()) is None else delay

    def wake(self) -> None:
        if self.delay() is None:
            self.work()
        else:
            self.tick()

    def opened(self) -> None:
        return

    def nudged(self) -> None:
        """Called when another player may have changed the game."""
        return

    def uncovered(self) -> None:
        """Called when a page that hid this one entirely has closed."""
        return

    def closed(self) -> None:
        return


class Terminal(NamedTuple):
    """What a player's terminal can show."""

    ascii_only: bool = False
    no_colour: bool = False
    colours: int = 256
    console_font: bool = False
    """Whether it has only the few hundred glyphs of the Linux console."""
    erases: bool = True
    """Whether it can delete lines, and erases in the pen's background. GNU screen does not."""

    @classmethod
    def of(cls, variables: Mapping[str, str], ascii_only: bool = False) -> "Terminal":
        """From the variables of the player's own environment."""
        locale = next(filter(None, map(variables.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "")
        kind = variables.get("TERM", "")
        console = kind.startswith("linux")
        rich = any(sign in kind for sign in _RICH_TERMINALS) or variables.get("COLORTERM")
        return cls(
            ascii_only or not _UTF8_LOCALE.fullmatch(locale),
            bool(variables.get("NO_COLOR") or _COLOURLESS.match(kind)),
            256 if rich and not console else 16,
            console,
            bool(_ERASING.match(kind)) and not variables.get("STY"),
        )


class Shell:
    def __init__(
        self,
        home: Home,
        settings: Settings,
        themes: Mapping[str, Theme],
        terminal: Terminal,
        mods: Sequence[Path] = (),
    ) -> None:
        self.home = home
        self.settings = self._stored = settings
        self.notices: Sequence[str] = ()
        """A line for each of the player's files that was set aside as the game started."""
        self.themes = themes
        self.mods = mods
        self.pages: list[Page] = []
        self.seating = Seating()
        self.terminal = terminal
        self.left_out: Sequence[str] = ()
        """A line for each installed pack that is on but did not load."""
        self._complaint = ""
        """Why the last input did nothing. It covers the footer until the next key."""
        self.run_piece: Callable[[Callable[[], None]], None] = operator.call
        """Does a piece of a search for a listener. A server has it wait for its turn."""
        self.libraries: dict[str, packs.Library] = {}
        self.styles = self._styles()
        self._keys = keys.bindings(settings.keys)

    def _styles(self) -> Styles:
        terminal = self.terminal
        theme = self.themes["mono" if terminal.no_colour else self.theme]
        ascii_only = terminal.ascii_only or self.settings.glyphs == "ascii"
        return Styles(theme, ascii_only, terminal.colours, terminal.console_font)

    @property
    def theme(self) -> str:
        """The chosen one, unless its pack is gone. The choice is kept in case it comes back."""
        if self.settings.theme in self.themes:
            return self.settings.theme
        return "dark" if self.terminal.colours >= 256 else "sixteen"

    @property
    def is_busy(self) -> bool:
        """Whether a page's `work` may have to wait long for its turn."""
        return False

    @property
    def lacks_theme(self) -> bool:
        return self.settings.theme not in (AUTOMATIC, *self.themes)

    def troubles(self) -> list[str]:
        """In brief, what the player has asked for and is not getting."""
        found = [f"{each.partition(': ')[0]}." for each in self.left_out]
        found += ["Mods, on the title menu, says why."] if found else []
        if fault := keys.fault(self.settings.keys):
            found.append(f"The usual keys are in use, since in the settings {fault}")
        if self.lacks_theme:
            found.append(f'No pack that is on has the theme "{self.settings.theme}".')
        return found

    def standing(self, rulebook: Rulebook[Any]) -> "Standing":
        """The player's standing orders. Each question reads them, so a change acts at once."""
        return lambda decision: standing_answer(self.settings.orders_for(rulebook), decision)

    def library(self, rulebook: Rulebook[Any]) -> packs.Library:
        if rulebook.id not in self.libraries:
            self.reload(rulebook)
        return self.libraries[rulebook.id]

    def reload(self, rulebook: Rulebook[Any]) -> None:
        """Read the packs afresh. Raises `BadFileError`, and then nothing has changed."""
        own = installed_packs.suited(self.mods, rulebook.id)
        self.use(rulebook, *installed_packs.load(self.home, rulebook, own))

    def use(self, rulebook: Rulebook[Any], library: packs.Library, left_out: Sequence[str]) -> None:
        earlier = self.libraries.get(rulebook.id)
        if library.mods or (earlier and earlier.mods):
            self.themes = theme_files.load(library.mods)
            self.styles = self._styles()
        self.libraries[rulebook.id], self.left_out = library, left_out

    def change_settings(self, settings: Settings) -> str | None:
        """Use new settings and save them.

        Gives any trouble with saving, which does not stop them.
        """
        restyled = (settings.theme, settings.glyphs) != (self.settings.theme, self.settings.glyphs)
        self.settings, self._keys = settings, keys.bindings(settings.keys)
        if restyled:
            self.styles = self._styles()
        try:
            notice = settings_file.change(self.home.settings, self._stored, settings)
        except BadFileError as error:
            return str(error)
        self._stored = settings
        return notice

    def open(self, page: Page) -> None:
        self.pages.append(page)
        page.opened()

    def close(self, page: Page) -> None:
        """Close a page and all above it. The game ends when none is left."""
        while page in self.pages:
            self.pages.pop().closed()
        if self.pages and not page.floats:
            self.pages[-1].uncovered()

    def quit(self) -> None:
        if self.pages:
            self.close(self.pages[0])

    @property
    def takes_text(self) -> bool:
        return bool(self.pages) and self.pages[-1].takes_text

    def key_meant(self, key: str) -> str:
        """The key that commands know this one by, whatever the layout. "" if there is none."""
        self._complaint = ""
        if self.takes_text or key in self.settings.keys.values():
            return key
        if (latin := keyboard_layouts.latin_key(key)) is None:
            self._complaint = "That letter is no key here. Is a non-Latin keyboard layout on?"
        return latin or ""

    def paste(self, pasted: str) -> None:
        self._complaint = "" if self.takes_text else "Pasted text goes only into a text box."
        self.pages[-1].paste(pasted)

    def press(self, key: str, size: Size) -> None:
        keys.use(self._keys)
        if key in ("ctrl+c", "ctrl+q") or (key == "q" and is_cramped(size)):
            self.quit()
        elif self.pages and not is_cramped(size):
            self.pages[-1].press(key)

    def draw(self, size: Size) -> list[Line]:
        keys.use(self._keys)
        if is_cramped(size):
            return _more_room(size)
        base = max((n for n, page in enumerate(self.pages) if not page.floats), default=0)
        screen = padded([], *size) if not self.pages or self.pages[base].floats else []
        for page in self.pages[base:]:
            screen = page.draw(size, screen)
        if self._complaint:
            footer = fit(line(" ", Span(self._complaint, "warning")), size.width)
            return [*screen[:-1], under("bar", footer)]
        return screen


def is_cramped(size: Size) -> bool:
    return size.width < SMALLEST.width or size.height < SMALLEST.height


def _more_room(size: Size) -> list[Line]:
    lines = [
        line(Span("More room, please.", "title")),
        line(f"Posse needs {SMALLEST.width}x{SMALLEST.height}."),
        line(f"This is {size.width}x{size.height}."),
        line(Span("q", "key"), " leaves."),
    ]
    above: list[Line] = [()] * ((size.height - len(lines)) // 2)
    return padded([centred(each, size.width) for each in above + lines], *size)
