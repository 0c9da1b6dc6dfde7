"""The plain mode's output, and the base of what replaces a page's drawing and keys."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from engine.board.cells import Cell
from engine.kernel.decisions import RefusedError
from tui.presenting.speech import read_out, sentence, spoken
from tui.presenting.spoken_names import Names
from tui.toolkit import text
from tui.toolkit.text import Line, Part, line

_LINES_AT_ONCE = 12


class Speaker:
    """All output goes through here, so that all of it is words and no name is reworded."""

    def __init__(self, write: Callable[[str], None], names: Names) -> None:
        self._write = write
        self._names = names
        self._reply: list[str] = []
        self._last_reply: list[str] = []
        self._unread: list[str] = []

    def listen(self) -> None:
        """The player has typed a line, so what follows is a new reply."""
        self._last_reply, self._reply = self._reply or self._last_reply, []

    def wordings(self, lines: Iterable[Part]) -> list[str]:
        """How each line would be said. Pass one back as a `text.name`, so that it stays so."""
        return [spoken(each) for each in self._marked(lines)]

    def _marked(self, parts: Iterable[Part]) -> list[Line]:
        # Making the lines may load a pack or a save, whose names are then wanted.
        lines = [line(each) for each in parts]
        return list(map(self._names.marker(), lines)) if any(lines) else lines

    def say(self, *parts: Part) -> None:
        self.say_all([line(*parts)])

    def say_all(self, lines: Iterable[Part], origin: Cell | None = None) -> None:
        self._utter(read_out(self._marked(lines), origin))

    def read(self, lines: Iterable[Part], origin: Cell | None = None) -> None:
        """Say the start of something long, and keep the rest for `more`."""
        self._unread = list(read_out(self._marked(lines), origin))
        if self._unread:
            self.more()

    @property
    def has_more(self) -> bool:
        return bool(self._unread)

    def more(self) -> None:
        if not self._unread:
            raise RefusedError("There is no more.")
        # Asking for a last line or two would take longer than hearing them.
        count = len(self._unread) if len(self._unread) <= _LINES_AT_ONCE + 2 else _LINES_AT_ONCE
        now, self._unread = self._unread[:count], self._unread[count:]
        self._utter(now)
        if self._unread:
            self.say(f"Say more for the other {text.counted(len(self._unread), 'line')}.")

    def repeat(self) -> None:
        self._utter(self._last_reply)

    def _utter(self, lines: Iterable[str]) -> None:
        for words in map(sentence, lines):
            self._reply.append(words)
            self._write(words)


class Word(NamedTuple):
    """A command. `do` is given the rest of the line. With no `meaning`, help leaves it out."""

    do: Callable[[str], object]
    meaning: str = ""
    verbatim: bool = False
    """Whether the rest is a player's own text, to be given with its case and spaces."""


class Voice:
    """One page in the plain mode. Any method may raise `RefusedError`, which is said."""

    takes_text = False
    """Whether a line is a name or the like, and so never a command."""

    def __init__(self, speaker: Speaker) -> None:
        self.speaker = speaker

    def news(self) -> None:
        """Say what has happened since it was last asked, even if another page is on top."""

    def cue(self, returning: bool) -> None:
        """Say what is wanted of the player, unless they know. Another page may have been on top."""

    def words(self) -> Mapping[str, Word]:
        return {}

    def shared_words(self) -> Mapping[str, Word]:
        """The words that also work under any page that is opened above."""
        return {}

    def names(self) -> Iterable[str]:
        """What else `hear` would take, for suggesting it."""
        return ()

    def obeyed(self, word: str) -> None:
        """Called once a line that starts with this word has been acted on, by any voice."""

    def hear(self, typed: str) -> bool:
        """Act on a line that starts with no word, and say whether it meant anything."""
        return False
