"""Reading a line, giving it to the page on top, and saying what came of it."""

import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

from engine.kernel.decisions import RefusedError
from tui.battle.page import BattlePage
from tui.menus import registry
from tui.menus.saved_games import SavedGames, Trash
from tui.menus.title import Title
from tui.plain import pages, replay
from tui.plain.battle import BattleVoice
from tui.presenting.plain import PlainPresenter
from tui.presenting.speech import mentions
from tui.presenting.spoken_names import Names
from tui.presenting.voice import Speaker, Voice, Word
from tui.replay.battle import BattleViewer
from tui.replay.campaign import CampaignViewer
from tui.replay.review.page import ReviewPage
from tui.replay.viewer import Viewer
from tui.toolkit import text
from tui.toolkit.markdown import manual_sections
from tui.toolkit.menu import Menu
from tui.toolkit.reader import Reader
from tui.toolkit.shell import Page, Shell
from tui.toolkit.text_input import TextInput

_ALL_SAVED = "So long. All that you have heard is saved."
_NOTHING_KEPT = "So long. A sandbox is not saved."
_NOT_SAVED = "So long. Your last order was not saved."


class Console:
    def __init__(
        self,
        shell: Shell,
        rulebook: str,
        write: Callable[[str], None],
        more_words: Callable[[], Mapping[str, Word]] = dict,
    ) -> None:
        self._shell = shell
        self._more_words = more_words
        self._rulebook = rulebook
        self._speaker = Speaker(write, Names(shell))
        self._voices: dict[Page, Voice] = {}
        self._addressed: Voice | None = None
        self.farewell = _ALL_SAVED
        self._speaker.say_all([*shell.notices, *shell.troubles()])
        self._settle()

    @property
    def _plain(self) -> PlainPresenter[Any]:
        """The plain presenter of the game in hand, or else of the title's rulebook."""
        rules = self._rulebook
        for page in self._shell.pages:
            if page.session:
                rules = page.session.record.rulebook.id
            elif page.replayed:
                rules = page.replayed.rulebook.id
            elif isinstance(page, Title):
                rules = page.rules
        return registry.screens(rules).plain()

    def hear(self, typed: str) -> None:
        self._speaker.listen()
        try:
            self._obey(typed.strip())
        except RefusedError as refusal:
            self._speaker.say(str(refusal))
        self._settle()

    def catch_up(self, news: Iterable[text.Part]) -> None:
        """Tell of what other players have done. A game that is being watched moves on."""
        if isinstance(page := self._shell.pages[-1], Viewer):
            page.catch_up()
            while page.playing and page.at != page.tape.end:
                page.advance()
                self._settle()
        self._settle()
        self._speaker.say_all(news)

    def _obey(self, typed: str) -> None:
        voice = self._voices[self._shell.pages[-1]]
        words = {} if voice.takes_text else self._words()
        first, _, rest = " ".join(typed.casefold().split()).partition(" ")
        if first in words:
            as_typed = "".join(typed.split(maxsplit=1)[1:])
            words[first].do(as_typed if words[first].verbatim else rest)
        elif not voice.hear(typed):
            near = get_close_matches(first, [*words, *voice.names()], n=1)
            hint = f"Did you mean {near[0]}?" if near else "Help lists what you can say."
            self._speaker.say(f"That means nothing here. {hint}")
            return
        for each in self._voices.values():
            each.obeyed(first)

    def _settle(self) -> None:
        """Let whatever would be animated finish, and then tell of it."""
        shell, top = self._shell, None
        while shell.pages and shell.pages[-1] is not top:
            # A replay of a game under way would wait for more of it for ever.
            while shell.pages[-1].delay() is not None and not isinstance(shell.pages[-1], Viewer):
                shell.pages[-1].tick()
            self._voices = {
                page: self._voices.get(page) or self._voice(page) for page in shell.pages
            }
            for voice in self._voices.values():
                voice.news()
            unsaved = any(page.session and page.session.unsaved for page in shell.pages)
            self.farewell = _NOT_SAVED if unsaved else _ALL_SAVED
            top = shell.pages[-1]
            voice = self._voices[top]
            if isinstance(voice, BattleVoice) and voice.wait_for_computer():
                top = None
                continue
            voice.cue(returning=voice is not self._addressed)
            if top in shell.pages:
                self._addressed = voice

    def _voice(self, page: Page) -> Voice:
        speaker, shell = self._speaker, self._shell
        if own := self._plain.voice(speaker, page):
            return own
        match page:
            case BattlePage():
                return BattleVoice(speaker, shell, page)
            case BattleViewer():
                return replay.BattleReplayVoice(speaker, page)
            case CampaignViewer():
                return replay.CampaignReplayVoice(speaker, page)
            case ReviewPage():
                return replay.ReviewVoice(speaker, page)
            case Title():
                return pages.TitleVoice(speaker, page)
            case SavedGames() | Trash():
                return pages.SavedGamesVoice(speaker, page)
            case Menu():
                return pages.MenuVoice(speaker, page)
            case TextInput():
                return pages.TextInputVoice(speaker, page)
            case Reader():
                return pages.ReaderVoice(speaker, shell, page)
        return pages.ScreenOnlyVoice(speaker, shell, page)

    def _words(self) -> dict[str, Word]:
        """Those of the page on top come first, and win."""
        voices = list(self._voices.values())[::-1]
        words = dict(voices[0].words())
        for group in (*(voice.shared_words() for voice in voices), self._own_words()):
            words |= {name: word for name, word in group.items() if name not in words}
        return words

    def _own_words(self) -> dict[str, Word]:
        return {
            "repeat": Word(lambda _: self._speaker.repeat(), "the last reply again"),
            "more": Word(self._more, "the rest of something long"),
            "rules": Word(self._rules, "and a word, what the manual says of it"),
            "help": Word(self._help, "and a word, what it does; help all explains every one"),
            "menu": Word(self._to_the_menu, "leave for the first menu; the game is already saved"),
            "quit": Word(lambda _: self._shell.quit(), "stop playing; the game is already saved"),
            **self._more_words(),
        }

    def _more(self, _: str) -> None:
        """A server's first menu has a row of that name."""
        top = self._shell.pages[-1]
        may_be_a_row = isinstance(top, Title) and not self._speaker.has_more
        if not (may_be_a_row and self._voices[top].hear("more")):
            self._speaker.more()

    def _help(self, asked: str) -> None:
        meanings = {name: word.meaning for name, word in self._words().items() if word.meaning}
        if asked == "all" or asked in meanings:
            chosen = meanings if asked == "all" else [asked]
            self._speaker.read(f"{name}: {meanings[name]}" for name in chosen)
        else:
            self._speaker.say("You can say: ", ", ".join(meanings))
            self._speaker.say("Help and a word explains it. Help all explains every one.")

    def _to_the_menu(self, _: str) -> None:
        shell = self._shell
        if not isinstance(shell.pages[0], Title):
            raise RefusedError("This game was opened without the menu. Quit leaves it.")
        for page in shell.pages[1:2]:
            shell.close(page)
        self._addressed = None

    def _rules(self, asked: str) -> None:
        """The section with that heading, or else the paragraphs with that word."""
        sections = [each for name in self._plain.manuals for each in manual_sections(name)]
        headings = [each.title for each in sections]
        if not asked:
            self._speaker.say("Say rules and a word, or one of these: ", ", ".join(headings))
            return
        found = [row for s in sections if mentions(asked, s.title) for row in s.lines]
        found = found or [r for s in sections for r in s.lines if asked in text.plain(r).casefold()]
        self._speaker.read(found or ["The manual does not have that word."])


def run(shell: Shell, rulebook: str, is_sandbox: bool = False) -> int:
    """Play until the last page closes, the input ends, or Ctrl+C. Gives the exit status."""

    def write(words: str) -> None:
        print(words, flush=True)

    console = None
    try:
        with suppress(KeyboardInterrupt):
            console = Console(shell, rulebook, write)
            while shell.pages and sys.stdin and (typed := sys.stdin.readline()):
                console.hear(typed)
    finally:
        shell.quit()
    farewell = console.farewell if console else _ALL_SAVED
    write(_NOTHING_KEPT if is_sandbox else farewell)
    return 0
