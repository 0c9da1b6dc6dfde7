"""Keyboard layouts whose letters are not Latin, and so name no command."""

import unicodedata

_LAYOUTS = {
    "Greek": ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
    "Russian": ("йцукенгшщзхъфывапролдячсмитьбю", "qwertyuiop[]asdfghjklzxcvbnm,."),
    "Ukrainian": ("ії", "s]"),
    "Hebrew": ("קראטוןםפשדגכעיחלךזסבהנמצתץ", "ertyuiopasdfghjklzxcvbnm,."),
    # Lam, in the place of g, is left out: the key in the place of b types it too, before an alef.
    "Arabic": ("ضصثقفغعهخحشسيباتنمئءؤرﻻىةوز؟", "qwertyuiopasdfhjklzxcvbnm,.?"),
}
_SMALL = {own: key for rows in _LAYOUTS.values() for own, key in zip(*rows, strict=True)}
_IN_PLACE = {own.upper(): key.upper() for own, key in _SMALL.items() if key.isalpha()} | _SMALL


def latin_key(key: str) -> str | None:
    """The key in the same place on a US keyboard. None for a letter of a layout that is unknown.

    >>> latin_key("ε"), latin_key("e"), latin_key("ก")
    ('e', 'e', None)
    """
    foreign = len(key) == 1 and key.isalpha() and "LATIN" not in unicodedata.name(key, "")
    return _IN_PLACE.get(key, None if foreign else key)
