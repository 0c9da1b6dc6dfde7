"""Voices for the pages that every rulebook shares: menus, readers and the asking of a name."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from engine.kernel.decisions import RefusedError
from tui.menus.saved_games import SavedGames, Trash
from tui.menus.title import Title
from tui.plain.listing import Listing, Option, choose
from tui.presenting.voice import Speaker, Voice, Word
from tui.toolkit import text
from tui.toolkit.list_page import ListPage
from tui.toolkit.menu import Chooser, Dialog, Item, Menu, Shortcut
from tui.toolkit.reader import Reader
from tui.toolkit.shell import Page, Shell, Size
from tui.toolkit.text import Part
from tui.toolkit.text_input import TextInput, length_fault

WIDE = Size(240, 0)
"""Room in which a card breaks no line."""

_FEW_SAVES = 10
"""So many can be read without a noticeable silence."""


def item_options(
    items: Sequence[Item], chooser: Chooser, card: Callable[[], Iterable[Part]] | None = None
) -> list[Option]:
    def option(place: int, item: Item) -> Option:
        if item.is_heading:
            return Option(item.label)
        return Option(
            text.joined([item.label, item.value], ": "),
            partial(chooser.press, "enter" if item.choose else "right"),
            card or (lambda: item.about),
            item.refusal,
            partial(chooser.go_to, place),
        )

    return [option(place, item) for place, item in enumerate(items)]


def shortcut_words(
    listing: Listing, page: Page, shortcuts: Callable[[], Sequence[Shortcut]]
) -> dict[str, Word]:
    """A word for each shortcut that a page has on any row: "rename 2" for r."""
    found: list[Shortcut] = []
    for option in listing.options():
        option.point()
        found += shortcuts()

    def press(shortcut: Shortcut, typed: str) -> None:
        listing.which(typed).point()
        if shortcut not in shortcuts():
            raise RefusedError("That cannot be done with that one.")
        page.press(shortcut.key)

    return {
        each.verb: Word(partial(press, each), f"and a number, {each.meaning}") for each in found
    }


class TitleVoice(Listing):
    relists = True

    def __init__(self, speaker: Speaker, page: Title) -> None:
        super().__init__(speaker)
        self._page = page

    def title(self) -> Part:
        return "Posse, first menu"

    def options(self) -> Sequence[Option]:
        return [
            Option(item.label, item.choose or tuple, partial(list, item.about), item.refusal)
            for item in self._page.menu_items()
            if not item.needs_screen
        ]

    def outro(self) -> Part:
        return "Say a number or a name. Help works everywhere."


class MenuVoice(Listing):
    def __init__(self, speaker: Speaker, page: Menu) -> None:
        super().__init__(speaker)
        self._page = page
        self._start = page.chooser.place
        self._title = page.title

    def title(self) -> Part:
        return self._page.title

    def intro(self) -> Iterable[Part]:
        return self._page.intro()

    def options(self) -> Sequence[Option]:
        return item_options(self._page.items(), self._page.chooser, self.card)

    def card(self) -> Iterable[Part]:
        """About the chosen row."""
        page = self._page
        return page.card(WIDE) if isinstance(page, ListPage) else page.chooser.current.about

    def outro(self) -> Part:
        if not isinstance(self._page, Dialog):
            return ""
        return f"Enter takes {sum(bool(o.choose) for o in self.options()[: self._start + 1])}."

    def default(self) -> None:
        if isinstance(self._page, Dialog):
            choose(self.options()[self._start])
        else:
            super().default()

    def cue(self, returning: bool) -> None:
        page = self._page
        if page.title != self._title:
            self._title = page.title
            self.start_over()
        self.speaker.say(page.notice)
        page.notice = ""
        super().cue(returning)

    def words(self) -> Mapping[str, Word]:
        page = self._page
        words = {**shortcut_words(self, page, page.shortcuts), **super().words()}
        words["back"] = Word(lambda _: page.press("escape"), "leave this list")
        if any(item.adjust for item in page.items()):
            words["next"] = Word(partial(self._adjust, "right"), "and a number, its next value")
            words["previous"] = Word(partial(self._adjust, "left"), "and a number, the one before")
        elif turning := dict(page.hints()).get("←→"):
            words["next"] = Word(lambda _: page.press("right"), f"the next {turning}")
            words["previous"] = Word(lambda _: page.press("left"), "the one before")
        if isinstance(page, ListPage):
            words["status"] = Word(self._status, "how the whole stands, and what is wrong with it")
        return words

    def _adjust(self, key: str, typed: str) -> None:
        self.which(typed).point()
        if not self._page.chooser.current.adjust:
            raise RefusedError("That one has no other value.")
        self._page.press(key)

    def _status(self, _: str) -> None:
        assert isinstance(self._page, ListPage)
        self.speaker.say_all(self._page.status() or ["Nothing is amiss."])


class SavedGamesVoice(MenuVoice):
    """A list of saves. Each is described in full, since its row is cut to fit a column."""

    _page: SavedGames | Trash

    def options(self) -> Sequence[Option]:
        page = self._page
        if len(page.unread) > _FEW_SAVES:
            self.speaker.say(f"Reading {len(page.unread)} saves.")
        while page.unread:
            page.work()
        if not page.shown:
            return super().options()
        described = zip(super().options(), map(page.description, page.shown), strict=True)
        return [option._replace(label=label) for option, label in described]

    def words(self) -> Mapping[str, Word]:
        meaning = "and some words, only the saves that have them; find alone lists them all"
        return {**super().words(), "find": Word(self._find, meaning)}

    def _find(self, typed: str) -> None:
        if refusal := self._page.search(typed):
            raise RefusedError(refusal)
        self.start_over()


class ReaderVoice(Voice):
    """A page of text, which is read and closed, so that the listener is still where they were."""

    def __init__(self, speaker: Speaker, shell: Shell, page: Reader) -> None:
        super().__init__(speaker)
        self._shell, self._page = shell, page

    def cue(self, returning: bool) -> None:
        (self.speaker.say_all if self._page.heard_whole else self.speaker.read)(self._page.lines)
        self._shell.close(self._page)


class TextInputVoice(Voice):
    takes_text = True

    def __init__(self, speaker: Speaker, page: TextInput) -> None:
        super().__init__(speaker)
        self._page = page
        self._has_asked = False

    def cue(self, returning: bool) -> None:
        if returning or not self._has_asked:
            self._has_asked = True
            self.speaker.say(self._page.refusal or self._page.title)
            self.speaker.say("Type it, or an empty line to leave it as it is.")

    def hear(self, typed: str) -> bool:
        self._has_asked = False
        if fault := length_fault(typed):
            self._page.refusal = fault
            return True
        for key in ("ctrl+u", *typed, "enter") if typed else ("escape",):
            self._page.press(key)
        return True


class ScreenOnlyVoice(Voice):
    """A page that is nothing but a picture, which is closed with an apology."""

    def __init__(self, speaker: Speaker, shell: Shell, page: Page) -> None:
        super().__init__(speaker)
        self._shell, self._page = shell, page

    def cue(self, returning: bool) -> None:
        self.speaker.say("That needs the screen.")
        self._shell.close(self._page)
