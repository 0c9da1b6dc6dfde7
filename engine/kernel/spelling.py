"""Messages for a name that is not known, with a guess at what was meant."""

from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import Any

from engine.kernel.marks import key_of

_MOST_LISTED = 16
_NEAR, _NEAR_FOR_A_SLIP = 0.75, 0.6
_LONGEST_ECHO = 80


class Guesses:
    """What people are likely to write for a key or a word: `Guesses(lethal="damage dmg")`.

    As the `guesses` of a class, it holds for all that is inside the class, and the outermost that
    fits is offered. A guess is only ever a hint, and never stands for the real thing.
    """

    def __init__(self, **guesses: str) -> None:
        self.by_word = {key_of(word): each.split() for word, each in guesses.items()}

    def meant(self, name: str, known: Sequence[str]) -> list[str]:
        return [w for w, guesses in self.by_word.items() if w in known and name.lower() in guesses]


def guesses_of(kind: type[Any]) -> tuple[Guesses, ...]:
    return tuple(vars(each)["guesses"] for each in kind.__mro__ if "guesses" in vars(each))


def likeliest(name: object, known: Iterable[str]) -> str | None:
    """What a misspelt name most likely stands for, if anything is near."""
    typed, choices = str(name)[:_LONGEST_ECHO].lower(), sorted(known)
    near = get_close_matches(typed, choices, 1, _NEAR) or [
        each
        for each in get_close_matches(typed, choices, 3, _NEAR_FOR_A_SLIP)
        if max((Counter(each) - Counter(typed)).total(), (Counter(typed) - Counter(each)).total())
        <= 1
    ]
    longer = [each for each in choices if each.startswith(f"{typed}_")]
    return next(iter(near or (longer if len(longer) == 1 else [])), None)


def unknown(
    what: str,
    name: object,
    known: Iterable[str],
    guesses: Iterable[Guesses] = (),
    most_listed: int = _MOST_LISTED,
) -> str:
    """A message for a name that is not known, with the likeliest meant or else the choices."""
    choices, name = sorted(known), str(name)[:_LONGEST_ECHO]
    foreseen = next(filter(None, (each.meant(name, choices) for each in guesses)), None)
    if meant := foreseen or list(filter(None, [likeliest(name, choices)])):
        return f'unknown {what} "{name}". Did you mean {either(meant)}?'
    listed = ", ".join(choices[:most_listed]) + (", ..." if len(choices) > most_listed else "")
    return f'unknown {what} "{name}". The choices are: {listed or "none"}.'


def capitalised(words: str) -> str:
    """With a capital, and any other capitals kept."""
    return words[:1].upper() + words[1:]


def either(words: Sequence[str]) -> str:
    *others, last = (f'"{word}"' for word in words)
    return f"{', '.join(others)} or {last}" if others else last
