"""Who `self` and `target` may be where a word stands, and whether that meets the word's needs."""

from collections.abc import Iterator, Mapping, Set
from typing import NamedTuple

from engine.frontier.definitions.conditions import Condition, Who
from engine.frontier.definitions.effects import Effect
from engine.frontier.definitions.needs import (
    AIM_AT_A_CELL,
    ANY_TIME,
    FIGHTER,
    FIGURE,
    POSSE,
    Moment,
    Needs,
    Sort,
)
from engine.kernel.marks import key_of
from engine.kernel.spelling import unknown

_NAMES = {
    Sort.PIONEER: "a Pioneer",
    Sort.ALLY: "an ally",
    Sort.WARD: "a ward",
    Sort.HOSTILE: "a Hostile",
    Sort.PROP: "a prop",
}
_MOMENTS = {
    Moment.BEFORE_INITIATIVE: "before the initiative dice are rolled",
    Moment.INITIATIVE: 'at "initiative"',
    Moment.TURNS: "during the turns",
    Moment.ROUND_END: "once every side has had its turn",
}
_SIDES = {"pioneer": POSSE, "hostile": Sort.HOSTILE, "prop": Sort.PROP, "anyone": FIGHTER}


class Cast(NamedTuple):
    """All that may be so. A word is at fault only if nothing that may be so would let it work."""

    me: Sort
    target: Sort
    gone: Who | None = None
    moments: Moment = ANY_TIME
    during: tuple[str, ...] = ()
    nested: bool = False
    weapons: Mapping[Sort, Set[str]] | None = None
    """The weapons that each sort of figure may have, if that is known."""
    own_weapons: Set[str] | None = None
    """Those of `self`, if its sheet is known."""

    def sort(self, who: Who) -> Sort:
        return self.me if who == "self" else self.target

    def with_sort(self, who: Who, sort: Sort) -> "Cast":
        return self._replace(me=sort) if who == "self" else self._replace(target=sort)


class Lack(NamedTuple):
    """A need that is not met. `why` goes on from "does nothing" or "can never hold"."""

    why: str
    key: str = ""
    """The key at fault, if it is not the word itself."""


def crowd(side: str, centre: Sort) -> Sort:
    """Those who may be of a side, as `centre` sees it."""
    if side in _SIDES:
        return _SIDES[side]
    found = Sort(0)
    for ours, theirs in ((POSSE, Sort.HOSTILE), (Sort.HOSTILE, POSSE), (Sort.PROP, Sort(0))):
        if centre & ours:
            found |= theirs if side == "enemy" else ours
    return found


def suited(who: Who, needs: Needs, cast: Cast) -> Sort:
    """Those of the cast's `who` for whom a word can work."""
    if needs.side == "enemy" and who == "self":
        return Sort(0)
    return cast.sort(who) & needs.who & (crowd(needs.side, cast.me) if needs.side else needs.who)


def lacks(word: Effect | Condition, needs: Needs, cast: Cast) -> Iterator[Lack]:
    """The needs that cannot be met, the most telling first."""
    other: Who = "target" if word.who == "self" else "self"
    turned = f'Did you mean who = "{other}"?'
    if not suited(other, needs, cast) & FIGURE or (needs.on_board and cast.gone == other):
        turned = ""
    is_cell = AIM_AT_A_CELL in cast.during and word.who == cast.gone
    if is_cell and (needs.on_board or Sort.PROP not in needs.who):
        yield Lack(', as "target" is a cell. Put it in a "for_each", with who = "target".')
    if cast.sort(word.who) is Sort.NOBODY and not suited(word.who, needs, cast):
        search = 'a "for_each", with who = "target"'
        place = search if isinstance(word, Effect) else 'the "that" of a "near" or a "for_each"'
        yield Lack(f', as there is no "{word.who}" here. {turned or f"Put it in {place}."}')
    elif not suited(word.who, needs, cast):
        hint = needs.instead or turned or (not needs.side and f"It is for {named(needs.who)}.")
        yield Lack(f" for {named(cast.sort(word.who))}. {hint or ''}")
    if not cast.me & needs.owner:
        yield Lack(f" for {named(cast.me)}. {needs.instead}")
    if needs.on_board and cast.gone == word.who:
        yield Lack(f', as "{word.who}" has left the board by now. {turned}')
    if needs.other and cast.sort(other) is Sort.NOBODY:
        yield Lack(f', as there is no "{other}" here.')
    if not cast.moments & needs.moments:
        yield Lack(f" {_when(cast.moments)}. It works {_when(needs.moments)}.")
    if needs.during and needs.during not in cast.during:
        yield Lack(f" here, as it needs {needs.during} to be under way.")
    if needs.outermost and cast.nested:
        yield Lack(" inside another effect.")
    yield from _faulty_keys(word, needs, cast)


def _faulty_keys(word: Effect | Condition, needs: Needs, cast: Cast) -> Iterator[Lack]:
    if needs.nonzero and getattr(word, needs.nonzero) == 0:
        yield Lack(f", as {needs.nonzero} is 0.", needs.nonzero)
    if needs.span:
        (low, high), (least, most) = needs.span, (getattr(word, key) for key in needs.span)
        if least > most:
            yield Lack(f", as {low} is {least} and {high} is only {most}.", high)
    if needs.weapon and cast.weapons is not None:
        known = cast.own_weapons if word.who == "self" else None
        if known is None:
            known = {name for sort in cast.sort(word.who) for name in cast.weapons.get(sort, ())}
        if (weapon := getattr(word, needs.weapon)) not in known:
            yield Lack(f": {unknown('weapon', weapon, sorted(known))}", key_of(needs.weapon))


def named(sort: Sort) -> str:
    names = (name for each, name in _NAMES.items() if each in sort)
    return " or ".join(names) or "a rule of the battle"


def _when(moments: Moment) -> str:
    return " or ".join(_MOMENTS[each] for each in moments)
