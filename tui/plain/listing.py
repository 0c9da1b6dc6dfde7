"""A page as a numbered list."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from engine.kernel.decisions import RefusedError
from tui.presenting.bearings import number_of
from tui.presenting.speech import mentions
from tui.presenting.voice import Speaker, Voice, Word
from tui.toolkit import text
from tui.toolkit.text import Part, Span, line

_FEW = 3


class Option(NamedTuple):
    """A row of a spoken list. Without `choose`, it is a heading."""

    label: Part
    choose: Callable[[], object] | None = None
    about: Callable[[], Iterable[Part]] = tuple
    refusal: str | None = None
    point: Callable[[], object] = lambda: None
    """Makes it the page's chosen row, for a key to act on."""


def numbered(speaker: Speaker, options: Sequence[Option]) -> Iterator[Span]:
    """Each row as it will be said."""
    labels = (line(e.label, ", barred" if e.choose and e.refusal else "") for e in options)
    numbers = count(1)
    for option, label in zip(options, speaker.wordings(labels), strict=True):
        yield text.name(f"{next(numbers)}. {label}" if option.choose else f"{label}:")


def find(speaker: Speaker, options: Iterable[Option], typed: str) -> Option | None:
    """The option that was typed: by its number, or by words that only it has."""
    live = [option for option in options if option.choose]
    if (number := number_of(typed)) is not None:
        if not 0 < number <= len(live):
            raise RefusedError(f"The list goes from 1 to {len(live)}." if live else "No list.")
        return live[number - 1]
    labels = dict(enumerate(speaker.wordings(each.label for each in live), 1))
    named = [number for number, label in labels.items() if mentions(typed, label)]
    leading = [n for n in named if labels[n].casefold().startswith(typed.casefold())]
    if len(named) > 1 and len(leading) != 1:
        raise RefusedError(f"That could be {' or '.join(map(str, named))}. Say the number.")
    return live[(leading or named)[0] - 1] if named else None


def choose(option: Option) -> None:
    if option.refusal:
        raise RefusedError(option.refusal)
    option.point()
    if option.choose:
        option.choose()


class Listing(Voice):
    """A page that is heard as a list, which is read once. Then only its changes are."""

    relists = False
    """Whether a list that has changed much is read again unasked."""

    def __init__(self, speaker: Speaker) -> None:
        super().__init__(speaker)
        self._heard: list[Span] | None = None

    def title(self) -> Part:
        raise NotImplementedError

    def intro(self) -> Iterable[Part]:
        return ()

    def options(self) -> Sequence[Option]:
        raise NotImplementedError

    def outro(self) -> Part:
        return ""

    def default(self) -> None:
        """What an empty line does."""
        raise RefusedError("Say a number, or list, or help.")

    def start_over(self) -> None:
        self._heard = None

    def take_as_heard(self) -> None:
        self._heard = list(numbered(self.speaker, self.options()))

    def cue(self, returning: bool) -> None:
        rows = list(numbered(self.speaker, self.options()))
        changed = [row for row in rows if row not in (self._heard or ())]
        few = len(changed) <= _FEW
        if self._heard is None or (self.relists and not few):
            self.speaker.say_all([self.title(), *self.intro()])
            self.speaker.read(rows)
            self.speaker.say(self.outro())
        else:
            if returning:
                self.speaker.say(self.title())
            self.speaker.say_all(changed if few else ["The list has changed. Say list to hear it."])
        self._heard = rows

    def words(self) -> Mapping[str, Word]:
        return {
            "list": Word(lambda _: self.start_over(), "the list again; choose by number or name"),
            "about": Word(self._about, "and a number, all about that choice"),
        }

    def which(self, typed: str) -> Option:
        if (option := find(self.speaker, self.options(), typed)) is None:
            raise RefusedError("Which one? Add its number.")
        return option

    def _about(self, typed: str) -> None:
        option = self.which(typed)
        option.point()
        self.speaker.read([option.refusal or "", *(list(option.about()) or [option.label])])

    def names(self) -> Iterable[str]:
        labels = self.speaker.wordings(each.label for each in self.options() if each.choose)
        return [label.split(",")[0].casefold() for label in labels]

    def hear(self, typed: str) -> bool:
        if not typed:
            self.default()
        elif option := find(self.speaker, self.options(), typed):
            choose(option)
        else:
            return False
        return True
