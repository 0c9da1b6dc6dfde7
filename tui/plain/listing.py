"""A page as a numbered list."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from engine.kernel.decisions import RefusedError
from tui.plain.speech import mentions, spoken
from tui.plain.voice import Speaker, Voice, Word
from tui.presenting.bearings import number_of
from tui.toolkit.text import Part

_FEW = 3


class Option(NamedTuple):
    """Without `choose`, it is a heading."""

    label: Part
    choose: Callable[[], object] | None = None
    about: Callable[[], Iterable[Part]] = tuple
    refusal: str | None = None
    point: Callable[[], object] = lambda: None
    """Makes it the page's chosen row, for a key to act on."""


def numbered(options: Iterable[Option]) -> Iterator[str]:
    number = 0
    for option in options:
        if option.choose:
            number += 1
            yield f"{number}. {spoken(option.label)}{', barred' if option.refusal else ''}"
        else:
            yield f"{spoken(option.label)}:"


def find(options: Iterable[Option], typed: str) -> Option | None:
    """By its number, or by words that only it has."""
    live = [option for option in options if option.choose]
    if (number := number_of(typed)) is not None:
        if not 0 < number <= len(live):
            raise RefusedError(f"The list goes from 1 to {len(live)}." if live else "No list.")
        return live[number - 1]
    named = {n: each for n, each in enumerate(live, 1) if mentions(typed, spoken(each.label))}
    leading = [e for e in named.values() if spoken(e.label).casefold().startswith(typed.casefold())]
    if len(named) > 1 and len(leading) != 1:
        raise RefusedError(f"That could be {' or '.join(map(str, named))}. Say the number.")
    return next(iter(leading or named.values()), None)


def choose(option: Option) -> None:
    if option.refusal:
        raise RefusedError(option.refusal)
    option.point()
    if option.choose:
        option.choose()


class Listing(Voice):
    """The list is read once. After that, only what changes in it is."""

    relists = False
    """Whether a list that has changed much is read again unasked."""

    def __init__(self, speaker: Speaker) -> None:
        super().__init__(speaker)
        self._heard: list[str] | None = None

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
        self._heard = list(numbered(self.options()))

    def cue(self, returning: bool) -> None:
        rows = list(numbered(self.options()))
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
        if (option := find(self.options(), typed)) is None:
            raise RefusedError("Which one? Add its number.")
        return option

    def _about(self, typed: str) -> None:
        option = self.which(typed)
        option.point()
        self.speaker.read([option.refusal or "", *(list(option.about()) or [option.label])])

    def names(self) -> Iterable[str]:
        return [spoken(o.label).split(",")[0].casefold() for o in self.options() if o.choose]

    def hear(self, typed: str) -> bool:
        if not typed:
            self.default()
        elif option := find(self.options(), typed):
            choose(option)
        else:
            return False
        return True
