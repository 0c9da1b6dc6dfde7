"""Effects that can do nothing for anyone whom they could be applied to."""

from collections.abc import Iterator, Mapping, Sequence
from enum import Flag, auto
from typing import NamedTuple

from engine.frontier.definitions import effects as fx
from engine.frontier.definitions.conditions import Crowd
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.kit import Ability, DieTrigger
from engine.frontier.definitions.sheets import Instruction
from engine.kernel.marks import Path, Problem
from engine.kernel.walking import parts, references


class _Sort(Flag):
    """What `self` or `target` may be."""

    PIONEER = auto()
    ALLY = auto()
    WARD = auto()
    HOSTILE = auto()
    PROP = auto()
    NOBODY = auto()


_LED = _Sort.PIONEER | _Sort.ALLY
_POSSE = _LED | _Sort.WARD
_FIGHTER = _POSSE | _Sort.HOSTILE
_FIGURE = _FIGHTER | _Sort.PROP
_NAMES = {
    _Sort.PIONEER: "a Pioneer",
    _Sort.ALLY: "an ally",
    _Sort.WARD: "a ward",
    _Sort.HOSTILE: "a Hostile",
    _Sort.PROP: "a prop",
}
_AIMED = (fx.Attack, fx.Approach, fx.Blitz, fx.Retreat, fx.Emerge)
_SUITS: Mapping[type[fx.Effect], _Sort] = {
    **dict.fromkeys((fx.GainMoxie, fx.LoseMoxie), _Sort.PIONEER),
    **dict.fromkeys((fx.TakeMove, fx.TakeAction, fx.GainOverwatch), _LED),
    **dict.fromkeys((fx.ChangeFrak, fx.Revive), _POSSE),
    **dict.fromkeys((fx.Stun, fx.Recover), _LED | _Sort.HOSTILE),
    **dict.fromkeys((*_AIMED, fx.Push, fx.Scatter, fx.PickUp, fx.ShiftInitiative), _FIGHTER),
    **dict.fromkeys((fx.If, fx.Chance, fx.Fail, fx.RerollMisses), _FIGURE | _Sort.NOBODY),
    fx.Spawn: _Sort.HOSTILE,
    fx.Activate: _Sort.PROP,
}
_TRAITS = {"suppressed": _Sort.HOSTILE, "keeps_moxie": _Sort.PIONEER}
_INSTEAD: Mapping[type[fx.Effect], str] = {
    fx.TakeMove: 'Use "approach", "blitz" or "retreat".',
    fx.TakeAction: 'Use "attack".',
    fx.Spawn: 'Use "recruit".',
}
_MOMENTS = ("stage_start", "round_start", "initiative", "round_end")
_OWNERS = {
    **dict.fromkeys(("deputy", "gear", "perk", "injury", "backstory"), _Sort.PIONEER),
    **dict.fromkeys(("adventure", "setting", "complication"), _Sort.NOBODY),
    "hostile": _Sort.HOSTILE,
    "prop": _Sort.PROP,
}


class _Cast(NamedTuple):
    me: _Sort
    target: _Sort


def problems(content: Content) -> Iterator[Problem]:
    for inner, value in parts(content.hostile):
        if isinstance(value, Instruction | DieTrigger):
            path = ("hostile", *inner, "effects")
            yield from filter(None, _verdicts(path, value.effects, _Cast(_Sort.HOSTILE, _FIGURE)))
    holders: dict[str, dict[Path, _Sort]] = {}
    for path, kind, name in references(content):
        if kind == "ability":
            holders.setdefault(name, {})[path] = _owner(path, content)
    set_off = {each.weapon for _, each in parts(content) if isinstance(each, fx.Explode | fx.Shell)}
    for name, weapon in content.weapon.items():
        # Anyone can be behind a Blast that an effect sets off.
        cast = _Cast(_FIGURE if name in set_off else _POSSE, _FIGURE)
        for place, trigger in enumerate(weapon.triggers):
            path = ("weapon", name, "triggers", place, "effects")
            yield from filter(None, _verdicts(path, trigger.effects, cast))
    for name, ability in content.ability.items():
        yield from _ability(name, ability, holders.get(name, {}))


def _ability(name: str, ability: Ability, holders: Mapping[Path, _Sort]) -> Iterator[Problem]:
    """A shared ability may have a part for each sort of owner, but must have one for each."""

    def verdicts(owner: _Sort) -> list[Problem | None]:
        return list(_verdicts(("ability", name, "effects"), ability.effects, _cast(ability, owner)))

    anyone = _Sort(0)
    for owner in holders.values():
        anyone |= owner
    if found := list(filter(None, verdicts(anyone or _FIGURE | _Sort.NOBODY))):
        yield from found
        return
    for path, owner in holders.items():
        if (each := verdicts(owner)) and all(each) and each[0]:
            yield Problem(path, f'"{name}" is of no use here: {each[0].message}')


def _owner(path: Path, content: Content) -> _Sort:
    if path[0] == "familiar":
        return _Sort.WARD if content.familiar[str(path[1])].ward else _Sort.ALLY
    if "quarry" in path[2:]:
        return _Sort.HOSTILE
    return _OWNERS.get(str(path[0]), _FIGURE | _Sort.NOBODY)


def _cast(ability: Ability, owner: _Sort) -> _Cast:
    if ability.when == "used":
        return _Cast(_LED, _Sort.PROP)
    if ability.when in _MOMENTS:
        picks = any(isinstance(value, _AIMED) for _, value in parts(ability.effects))
        return _Cast(owner, _FIGURE if picks else _Sort.NOBODY)
    # At any other trigger, a rule of the battle is every figure's own.
    me = _FIGURE if _Sort.NOBODY in owner else owner
    if ability.target and ability.when in ("interact", "aura"):
        target = _crowd(ability.target.side, me) | (me if ability.target.or_self else _Sort(0))
        return _Cast(target if ability.when == "aura" else me, target)
    return _Cast(me, me if ability.when == "interact" else _FIGURE)


def _crowd(side: Crowd, centre: _Sort) -> _Sort:
    sides = {"pioneer": _POSSE, "hostile": _Sort.HOSTILE, "prop": _Sort.PROP}
    for ours, theirs in ((_POSSE, _Sort.HOSTILE), (_Sort.HOSTILE, _POSSE)):
        if centre in ours:
            sides |= {"friend": ours, "kin": ours, "enemy": theirs}
    return sides.get(side, _FIGURE)


def _verdicts(path: Path, effects: Sequence[fx.Effect], cast: _Cast) -> Iterator[Problem | None]:
    """For each effect at the end of a branch, why it is idle, or None if it is not."""
    for place, effect in enumerate(effects):
        here, who = (*path, place), cast.me if effect.who == "self" else cast.target
        if not who & _suits(effect):
            yield Problem((*here, "do"), _fault(effect, who, cast), of_lack=who is _Sort.NOBODY)
        elif isinstance(effect, fx.ForEach):
            inner = cast._replace(target=_crowd(effect.side, who))
            yield from _verdicts((*here, "effects"), effect.effects, inner)
        elif fx.branches(effect):
            for key in ("then", "else_", "effects", "passed", "failed"):
                yield from _verdicts((*here, key.rstrip("_")), getattr(effect, key, ()), cast)
        else:
            yield None


def _suits(effect: fx.Effect) -> _Sort:
    match effect:
        case fx.ForEach(who="self") | fx.Reinforce(beside=False):
            return _FIGURE | _Sort.NOBODY
        case fx.Grant():
            return _TRAITS.get(effect.trait, _FIGURE)
    return _SUITS.get(type(effect), _FIGURE)


def _fault(effect: fx.Effect, who: _Sort, cast: _Cast) -> str:
    word = effect.trait if isinstance(effect, fx.Grant) else effect.tag
    if who is _Sort.NOBODY:
        hint = 'Put it in a "for_each", with who = "target".'
        return f'"{word}" does nothing, as there is no "{effect.who}" here. {hint}'
    other, sort = ("target", cast.target) if effect.who == "self" else ("self", cast.me)
    turned = f'Did you mean who = "{other}"?' if sort & _suits(effect) else ""
    hint = _INSTEAD.get(type(effect)) or turned or f"It is for {_named(_suits(effect))}."
    return f'"{word}" does nothing for {_named(who)}. {hint}'


def _named(sort: _Sort) -> str:
    return " or ".join(name for each, name in _NAMES.items() if each in sort)
