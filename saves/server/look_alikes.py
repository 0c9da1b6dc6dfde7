"""Reducing a name to what the eye makes of it, so that two which look alike compare equal."""

import re
import unicodedata
from functools import lru_cache

# Cyrillic, Greek and other twins of each Latin letter, in either case.
_TWINS = {
    "a": "аАαΑɑ",
    "b": "вВьЬβΒ",
    "c": "сСϲϹ",
    "d": "ԁԀðÐ",
    "e": "еЕєЄεΕ",
    "f": "Ϝϝ",
    "g": "ɡԌԍ",
    "h": "нНһҺΗհ",
    "j": "јЈϳͿȷ",
    "k": "кКκΚĸ",
    # Capital I looks like l, and small i is the same letter as capital I.
    "l": "iI1|ıɩǀіІӏӀιΙ",
    "n": "пηΝո",
    "o": "0оОοΟσօՕ",
    "p": "рРρΡ",
    "q": "ԛԚ",
    "r": "г",
    "rn": "mMмМΜ",
    "s": "ѕЅ",
    "t": "тТτΤ",
    "u": "υμս",
    "v": "νѵѴ",
    "vv": "wWԝԜω",
    "x": "хХχΧ×",
    "y": "уУүҮγΥ",
    "z": "Ζ",
}
_LATIN = {twin: letter for letter, twins in _TWINS.items() for twin in twins}
# Letters such as ø, ł and ᴀ, which Unicode does not decompose.
_ADORNED = re.compile(r"LATIN (?:\w+ LETTER|LETTER SMALL CAPITAL) (\w)(?: WITH .*)?")
# Accents, and blanks that pass for letters. Other marks stay, since many scripts write vowels so.
_UNSEEN = re.compile(
    "[.\u0300-\u036f\u0483-\u0489\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f"
    "\ufe00-\ufe0f\U000e0100-\U000e01ef\u180b-\u180f\u17b4\u17b5\u115f\u1160\u2800]"
)
_SPACING = ("Cf", "Zs", "Pd", "Pc")


def looks(name: str) -> set[str]:
    """Two names look alike if they have one of these in common.

    There can be two, since a letter may have one twin as a capital and another when small.

    >>> looks("Ada L.") == looks("ÁDA_1")
    True
    """
    return {_look(name), _look(name.upper())}


def _look(name: str) -> str:
    # A twin is sought before decomposing too, which turns a few into letters of other shapes.
    letters = unicodedata.normalize("NFKD", "".join(_LATIN.get(each, each) for each in name))
    return "".join(map(_letter, letters))


@lru_cache(maxsize=4096)
def _letter(letter: str) -> str:
    if _UNSEEN.match(letter) or unicodedata.category(letter) in _SPACING:
        return ""
    if adorned := _ADORNED.fullmatch(unicodedata.name(letter, "")):
        letter = adorned[1]
    return _LATIN.get(letter) or letter.casefold()
