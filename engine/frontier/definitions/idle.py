"""Abilities, tests and effects that can do nothing where they stand.

Each place supplies a `Cast`, and each word has `Needs`. A word is idle if the two cannot meet.
"""

from collections.abc import Generator, Iterator, Mapping, Sequence, Set
from typing import NamedTuple

from attrs import fields

from engine.frontier.definitions import effects as fx
from engine.frontier.definitions.casts import Cast, crowd, lacks, named, suited
from engine.frontier.definitions.conditions import Condition, Near, Who
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.kit import FISTICUFFS_ID, Ability, DieTrigger
from engine.frontier.definitions.needs import (
    AIM_AT_A_CELL,
    ANY,
    FIGHTER,
    FIGURE,
    POSSE,
    Sort,
    needs_of,
)
from engine.frontier.definitions.sheets import BossPhase, Instruction
from engine.frontier.definitions.supplies import HOLDERS, SUPPLIES, Supplies
from engine.kernel.marks import Path, Problem, key_of
from engine.kernel.walking import parts, references

Verdicts = Iterator[Problem | None]
"""A problem for each word that is idle, and None for each effect that is not."""
Armoury = Mapping[Sort, Set[str]]


class _Holder(NamedTuple):
    sort: Sort
    weapons: Set[str] | None = None


def problems(content: Content) -> Iterator[Problem]:
    armoury = _armoury(content)
    yield from filter(None, _outside_abilities(content, armoury))
    holders: dict[str, dict[Path, _Holder]] = {}
    for path, kind, name in references(content):
        if kind == "ability":
            holders.setdefault(name, {})[path] = _holder(path, content)
    for name, ability in content.ability.items():
        if ability.when in SUPPLIES:
            yield from _shared(name, ability, holders.get(name, {}), armoury)


def _armoury(content: Content) -> Armoury:
    carried = {*content.weapon, FISTICUFFS_ID}
    natural = {name for sheet in content.hostile.values() for name in sheet.weapons}
    return {**dict.fromkeys(POSSE, carried), Sort.HOSTILE: natural}


def _outside_abilities(content: Content, armoury: Armoury) -> Verdicts:
    """Orders, phases, die triggers and hazards. A sheet's own weapons are checked as it loads."""
    for path, value in parts(content.hostile, ("hostile",)):
        if isinstance(value, Instruction):
            met = POSSE if path[2] == "engaged" else Sort.NOBODY
            if (yield from _tests((*path, "if"), value.if_, Cast(Sort.HOSTILE, met))):
                yield from _effects((*path, "effects"), value.effects, Cast(Sort.HOSTILE, FIGURE))
        elif isinstance(value, BossPhase):
            cast = Cast(Sort.HOSTILE, ANY, during=SUPPLIES["wounded"].during)
            yield from _effects((*path, "effects"), value.effects, cast)
        elif isinstance(value, DieTrigger):
            cast = Cast(Sort.HOSTILE, FIGURE, during=SUPPLIES["hits"].during)
            yield from _effects((*path, "effects"), value.effects, cast)
    set_off = {each.weapon for _, each in parts(content) if isinstance(each, fx.Explode | fx.Shell)}
    for name, weapon in content.weapon.items():
        # Anyone can be behind a Blast that an effect sets off.
        me = FIGURE if name in set_off else POSSE
        cast = Cast(me, FIGURE, during=SUPPLIES["hits"].during, weapons=armoury)
        for place, trigger in enumerate(weapon.triggers):
            path = ("weapon", name, "triggers", place, "effects")
            yield from _effects(path, trigger.effects, cast)
    for name, ground in content.terrain.items():
        cast = Cast(FIGHTER, FIGHTER, weapons=armoury)
        yield from _effects(("terrain", name, "hazard"), ground.hazard, cast)


def _holder(path: Path, content: Content) -> _Holder:
    kind, name = map(str, path[:2])
    if kind == "familiar":
        return _Holder(Sort.WARD if content.familiar[name].ward else Sort.ALLY)
    if kind == "hostile":
        return _Holder(Sort.HOSTILE, content.hostile[name].weapons.keys())
    return _Holder(Sort.HOSTILE if "quarry" in path[2:] else HOLDERS.get(kind, ANY))


def _shared(
    name: str, ability: Ability, holders: Mapping[Path, _Holder], armoury: Armoury
) -> Iterator[Problem]:
    """A shared ability may have a part for each holder, but must have one for each."""

    def verdicts(holder: _Holder) -> list[Problem | None]:
        return list(_ability(("ability", name), ability, holder, armoury))

    if found := list(filter(None, verdicts(_any_of(list(holders.values()))))):
        yield from found
        return
    for path, holder in holders.items():
        if (each := verdicts(holder)) and all(each) and each[0]:
            yield Problem(path, f'"{name}" is of no use here: {each[0].message}')


def _any_of(holders: Sequence[_Holder]) -> _Holder:
    sort = Sort(0)
    for holder in holders:
        sort |= holder.sort
    if not holders or any(holder.weapons is None for holder in holders):
        return _Holder(sort or ANY)
    return _Holder(sort, {name for holder in holders for name in holder.weapons or ()})


def _ability(path: Path, ability: Ability, holder: _Holder, armoury: Armoury) -> Verdicts:
    supplies, when = SUPPLIES[ability.when], f'"{ability.when}"'
    everyones = Sort.NOBODY in holder.sort and Sort.NOBODY not in supplies.holder
    if not (owner := supplies.holder & (FIGURE if everyones else holder.sort)):
        message = f"{when} never comes up for {named(holder.sort)}."
        yield Problem((*path, "when"), f"{message} It is for {named(supplies.holder)}.")
        return
    unread = ["moxie", "limit", "optional"] if supplies.lasting else []
    if ability.cell and (ability.when != "interact" or ability.target):
        yield Problem((*path, "cell"), '"cell" needs when = "interact", and no "target"')
        return
    for key in unread + ([] if supplies.aims else ["target"]):
        if getattr(ability, key):
            yield Problem((*path, key), f'"{key}" does nothing with when = {when}')
    cast = _cast(ability, supplies, supplies.me or owner)
    cast = cast._replace(weapons=armoury, own_weapons=None if supplies.me else holder.weapons)
    if ability.moxie and not supplies.lasting and Sort.PIONEER not in cast.me:
        yield Problem((*path, "moxie"), f"this can never be paid, as {named(cast.me)} has no Moxie")
        return
    if supplies.aims and (aim := ability.target):
        picked = yield from _tests((*path, "target", "that"), aim.that, _turned(cast))
        if picked is None:
            return
        cast = cast._replace(target=picked.me)
    if held := (yield from _tests((*path, "if"), ability.if_, cast)):
        # An aura's effects go to those whom it covers.
        held = held._replace(me=held.target) if ability.when == "aura" else held
        yield from _effects((*path, "effects"), ability.effects, held)


def _cast(ability: Ability, supplies: Supplies, me: Sort) -> Cast:
    if ability.cell:
        # A cell can be measured from, as a prop can, but nothing can be done to it.
        return Cast(me, Sort.PROP, "target", supplies.moments, (AIM_AT_A_CELL,))
    if supplies.aims and (aim := ability.target):
        target = crowd(aim.side, me) | (me if aim.or_self else Sort(0))
    elif isinstance(supplies.target, Sort):
        target = supplies.target
    else:
        target = me if supplies.target == "self" else crowd("enemy", me)
    return Cast(me, target, supplies.gone, supplies.moments, supplies.during)


def _turned(cast: Cast) -> Cast:
    """The cast of a `that`, in which `self` is the figure found and `target` the one who looks."""
    return Cast(cast.target, cast.me, None, cast.moments, cast.during)


def _tests(
    path: Path, tests: Sequence[Condition], cast: Cast
) -> Generator[Problem, None, Cast | None]:
    """Gives the cast for which all the tests may hold, or None if there is none."""
    for place, test in enumerate(tests):
        if (needs := needs_of(test)) is None:
            continue
        here = (*path, place)
        if lack := next(lacks(test, needs, cast), None):
            verdict = 'always holds, with "not",' if test.not_ else "can never hold"
            message = f'"{test.tag}" {verdict}{lack.why}'.replace(",,", ",").strip()
            yield Problem((*here, lack.key or "test"), message, of_lack=_is_empty(cast, test.who))
            if not test.not_:
                return None
        elif isinstance(test, Near):
            found = yield from _search(here, test, cast)
            if found is None and not test.not_:
                return None
        elif not test.not_:
            cast = cast.with_sort(test.who, suited(test.who, needs, cast))
    return cast


def _search(
    path: Path, word: Near | fx.ForEach, cast: Cast
) -> Generator[Problem, None, Sort | None]:
    """Gives those whom a word may find, or None if it can find nobody."""
    centre = cast.sort(word.who)
    if not (found := crowd(word.side, centre)):
        message = f'this finds nobody, as {named(centre)} has no "{word.side}"'
        yield Problem((*path, "side"), f'{message}. Use "pioneer" or "hostile".', of_lack=True)
        return None
    looking = _turned(cast._replace(me=centre, target=found))
    passed = yield from _tests((*path, "that"), word.that, looking)
    return passed.me if passed else None


def _effects(path: Path, effects: Sequence[fx.Effect], given: Cast) -> Verdicts:
    for place, effect in enumerate(effects):
        cast = _allowing_for((*effects[:place], *effects[place + 1 :]), given)
        here, needs = (*path, place), needs_of(effect)
        if needs and (lack := next(lacks(effect, needs, cast), None)):
            word = effect.trait if isinstance(effect, fx.Grant) else effect.tag
            message = f'"{word}" does nothing{lack.why}'.strip()
            yield Problem((*here, lack.key or "do"), message, of_lack=_is_empty(cast, effect.who))
        elif needs:
            yield from _inside(here, effect, cast._replace(nested=True))
        else:
            yield None


def _allowing_for(effects: Sequence[fx.Effect], cast: Cast) -> Cast:
    """The cast, with whatever some other effects may bring about."""
    for _, effect in parts(tuple(effects)):
        if isinstance(effect, fx.Effect):
            needs = needs_of(effect)
            if (needs is None or needs.picks) and cast.target is Sort.NOBODY:
                cast = cast._replace(target=ANY)
            if needs is None or needs.remakes:
                cast = cast._replace(gone=None, own_weapons=None)
    return cast


def _inside(path: Path, effect: fx.Effect, cast: Cast) -> Verdicts:
    """The verdicts on the effects that one goes on to, or None if it has none."""
    if isinstance(effect, fx.ForEach):
        if found := (yield from _search(path, effect, cast)):
            inner = cast._replace(target=found, gone="self" if cast.gone == "self" else None)
            yield from _effects((*path, "effects"), effect.effects, inner)
    elif isinstance(effect, fx.If):
        if held := (yield from _tests((*path, "if"), effect.if_, cast)):
            yield from _effects((*path, "then"), effect.then, held)
        yield from _effects((*path, "else"), effect.else_, cast)
    elif branches := fx.branches(effect):
        for field in fields(type(effect)):
            listed = getattr(effect, field.name)
            if isinstance(listed, tuple) and listed and listed[0] in branches:
                yield from _effects((*path, key_of(field.name)), listed, cast)
    else:
        yield None


def _is_empty(cast: Cast, who: Who) -> bool:
    return cast.sort(who) is Sort.NOBODY
