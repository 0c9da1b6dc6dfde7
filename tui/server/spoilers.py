"""The one rule for who may be shown a daily ride: nobody who can still ride it ranked."""

from collections.abc import Callable
from functools import cache, lru_cache

from content.files import BadFileError
from engine import rulebooks
from saves.games.dailies import Daily, days_begun
from saves.home import Home, last_played
from saves.player import hall
from tui.campaign.controller import today

_HALLS_REMEMBERED = 500


def is_spoiler(home: Home, rules: str, day: str) -> bool:
    """Whether a day's daily must be kept from the player whose files these are.

    It must until their first attempt is over or unranked, however long ago that began. A key
    with no player has no files, and so has yet to ride today's. `day` is "" for any other game.
    """
    if not day or day in _days_finished(home, rules, last_played(home.halls)):
        return False
    daily = Daily(home, rulebooks.load(rules), day)
    try:
        return bool(daily.ranked_attempt()) or (day >= today() and not daily.was_tried())
    except BadFileError:
        return True


def spoiler_test(home: Home) -> Callable[[str, str], bool]:
    """`is_spoiler` for one look at many runs, most of them of past days that were never begun."""
    begun = days_begun(home) | days_begun(home.trash)
    return cache(
        lambda rules, day: (day in begun or day >= today()) and is_spoiler(home, rules, day)
    )


@lru_cache(_HALLS_REMEMBERED)
def _days_finished(home: Home, rules: str, _changed: float) -> frozenset[str]:
    """Only a short cut past reading the saves, so an answer that is out of date does no harm."""
    return frozenset(entry.fame.daily for entry in hall.load(home, rules))
