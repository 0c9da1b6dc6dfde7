"""A hint the first time that each rule bites."""

from collections.abc import Mapping
from functools import cache

from content import packs
from content.files import BadFileError, read_as
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.teaching import Hint
from engine.frontier.events import TurnBegun
from engine.frontier.queries.signs import shows
from engine.frontier.rulebook import RULEBOOK
from saves.mods import installed
from saves.player import tutorial_progress
from tui.battle.coach import Bookmark, Coach, with_keys
from tui.battle.controls import Controls
from tui.battle.in_play import BattleInPlay
from tui.toolkit.shell import Shell
from tui.toolkit.text import Span, line


class Hinter(Coach):
    """A hint stays until the next thing happens. Any that lose to it wait for another time."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._bookmark = Bookmark()
        self._hints: Mapping[str, Hint] | None = None
        self._shown: set[str] = set()
        """For when the disk will not remember."""
        self._due: set[str] = set()

    def follow(self, in_play: BattleInPlay) -> None:
        if not self._shell.settings.hints:
            self._bookmark.skip(in_play)
            self.aside = ()
            return
        place, news = self._bookmark.place, list(self._bookmark.news(in_play))
        if self._bookmark.place != place:
            self.aside = ()
        if not place:
            # The opening is never news, but the first turn may have something to teach.
            turns = [each for each in in_play.saved_events() if isinstance(each, TurnBegun)]
            news = news or [(turn, in_play.playback.state) for turn in turns[-1:]]
        if news:
            for name, hint in self._unseen().items():
                if any(shows(hint.when, event, after) for event, after in news):
                    self._due.add(name)

    def prompted(self, controls: Controls) -> None:
        due, self._due = self._due, set()
        for name, hint in (self._hints or {}).items():
            if name in due and self._shell.settings.hints:
                self.aside = [line(Span("Hint: ", "title"), with_keys(hint.text))]
                self._shown.add(name)
                tutorial_progress.remember(self._shell.home, "hints", RULEBOOK.id, name)
                return

    def _unseen(self) -> dict[str, Hint]:
        if self._hints is None:
            self._hints = hints_for(self._shell)
        seen = self._shown | tutorial_progress.known(self._shell.home, "hints", RULEBOOK.id)
        return {name: hint for name, hint in self._hints.items() if name not in seen}


def hints_for(shell: Shell) -> Mapping[str, Hint]:
    """A save has none. Without mods they are one small file, so the rest need not be loaded."""
    try:
        if shell.mods or installed.in_use(shell.home, RULEBOOK.id):
            content: Content = shell.library(RULEBOOK).content
            return content.hint
        return _built_in()
    except BadFileError:
        return {}


@cache
def _built_in() -> Mapping[str, Hint]:
    return read_as(Content, packs.BUILT_IN / RULEBOOK.id / "tutorial" / "hints.toml").hint
