"""Abilities that would set each other off for ever, and effects that multiply beyond reason."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from engine.frontier.definitions import effects as fx
from engine.frontier.definitions.conditions import Condition, Near, Round, Wounded
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.kit import Gear, Perk, Trigger, Weapon
from engine.frontier.definitions.sheets import Deputy, Hostile
from engine.frontier.definitions.statuses import STATUS_TRIGGERS, Inflict
from engine.kernel.marks import Path, Problem

MOST_EFFECTS = 300
"""What one list of effects may come to, with every repeat multiplied out."""
CROWD = 12
"""How many figures a `for_each` is taken to find, unless it picks fewer."""
MOST_NESTED_SEARCHES = 2
"""Each `near` or `sees` inside another looks at every figure again."""

# A reply never sets off another, and a figure is Nixed once, so neither can keep a loop going.
_OF_AN_ATTACK: tuple[Trigger, ...] = (
    *("attack_rolled", "die_shows", "hits", "misses"),
    *("strays", "wounds", "wounded"),
)
_OF_A_BLAST: tuple[Trigger, ...] = ("blasts", "detonates")
_OF_A_NIX: tuple[Trigger, ...] = ("nixed", "nixes")
_SETS_OFF: Mapping[type[fx.Effect], tuple[Trigger, ...]] = {
    fx.Wound: ("wounded",),
    fx.Push: ("pushes", "pushed", "collides", "rammed", "slams"),
    fx.FreeAttack: _OF_AN_ATTACK,
    Inflict: STATUS_TRIGGERS,
    fx.Attack: (*_OF_AN_ATTACK, *_OF_A_BLAST),
    fx.Hit: ("strays", "wounds", "wounded"),
    fx.Explode: ("attack_rolled", "hits", "wounds", "wounded", *_OF_A_BLAST),
    fx.TakeAction: (
        *_OF_AN_ATTACK,
        *_OF_A_BLAST,
        "interact",
        "used",
        "move_ended",
        "overwatch_set",
    ),
}


class _Link(NamedTuple):
    """Something with effects, and what can set it off: a trigger, or a use of its weapon."""

    path: Path
    causes: frozenset[str]
    results: frozenset[str]


def loops(content: Content) -> Iterator[Problem]:
    """One problem for each ability or weapon on a circle that nothing in it can break."""
    links = [link for link in _links(content) if link.results]
    leads: dict[str, dict[str, _Link]] = {}
    for link in links:
        for cause in link.causes:
            for result in sorted(link.results):
                leads.setdefault(cause, {}).setdefault(result, link)
    for link in links:
        if (others := _way_back(link, leads)) is not None:
            circle = " -> ".join(str(each.path[-1]) for each in (link, *others, link))
            fault = f"this can set itself off for ever: {circle}"
            if link.path[0] == "ability":
                hint = 'Give it a limit, such as limit = { uses = 1, per = "round" }.'
                yield Problem((*link.path, "when"), f"{fault}. {hint}")
            else:
                yield Problem((*link.path, "triggers"), f"{fault}. Use another weapon there.")


def _way_back(link: _Link, leads: Mapping[str, Mapping[str, _Link]]) -> list[_Link] | None:
    ways: dict[str, list[_Link]] = {result: [] for result in sorted(link.results)}
    waiting = list(ways)
    for result in waiting:
        if result in link.causes:
            return ways[result]
        for further, by in leads.get(result, {}).items():
            if further not in ways:
                ways[further] = [*ways[result], by]
                waiting.append(further)
    return None


def _links(content: Content) -> Iterator[_Link]:
    rationed = _only_on_limited_gear(content)
    for name, ability in content.ability.items():
        # Only so much Moxie can be earned in a Round, so any price ends a loop.
        if not (ability.limit or ability.moxie or name in rationed or _may_stop(ability.if_)):
            results = _results(ability.effects)
            if ability.when in STATUS_TRIGGERS:
                results -= set(STATUS_TRIGGERS)
            yield _Link(("ability", name), frozenset([ability.when]), results)
    weapons: dict[Path, Weapon] = {("weapon", name): each for name, each in content.weapon.items()}
    for name, hostile in content.hostile.items():
        weapons |= {("hostile", name, "weapons", k): each for k, each in hostile.weapons.items()}
    for path, weapon in weapons.items():
        results = _results(effect for each in weapon.triggers for effect in each.effects)
        yield _Link(path, frozenset([f"weapon {path[-1]}"]), results)


def _only_on_limited_gear(content: Content) -> set[str]:
    limited = {name for gear in content.gear.values() if gear.limit for name in gear.abilities}
    owners: list[Gear | Perk | Deputy | Hostile] = [
        *(gear for gear in content.gear.values() if not gear.limit),
        *content.perk.values(),
        *content.deputy.values(),
        *content.hostile.values(),
    ]
    return limited - {name for each in owners for name in each.abilities}


def _may_stop(conditions: tuple[Condition, ...]) -> bool:
    """Whether these could hold on one turn of a loop and fail on the next.

    They get the benefit of the doubt, and the rules cut short a loop that they do not stop.
    """
    return not all(isinstance(each, Round) or each == Wounded(who=each.who) for each in conditions)


def _results(effects: Iterable[fx.Effect]) -> frozenset[str]:
    found: set[str] = set()
    every = list(_every(effects))
    for effect in every:
        found.update(_SETS_OFF.get(type(effect), ()))
        if isinstance(effect, fx.Explode | fx.Attack):
            found.add(f"weapon {effect.with_ if isinstance(effect, fx.Attack) else effect.weapon}")
    if "wounded" in found and any(isinstance(each, fx.Revive) for each in every):
        found.update(_OF_A_NIX)
    return frozenset(found)


def _every(effects: Iterable[fx.Effect]) -> Iterator[fx.Effect]:
    for effect in effects:
        yield effect
        if isinstance(effect, fx.ForEach):
            yield from _every(effect.effects)
        elif not (isinstance(effect, fx.If) and _may_stop(effect.if_)):
            yield from _every(fx.branches(effect))


def effort(path: Path, effects: tuple[fx.Effect, ...]) -> Iterator[Problem]:
    if (count := _count(effects)) > MOST_EFFECTS:
        fault = f"this comes to {count} effects, and the limit is {MOST_EFFECTS}"
        hint = f'Each "times" multiplies, and a "for_each" counts as {CROWD} unless it picks fewer.'
        yield Problem(path, f"{fault}. {hint}")


def _count(effects: tuple[fx.Effect, ...]) -> int:
    total = 0
    for effect in effects:
        if isinstance(effect, fx.ForEach):
            total += effect.times * (effect.pick or CROWD) * max(1, _count(effect.effects))
        else:
            total += effect.times * max(1, _count(fx.branches(effect)))
    return total


def searches(condition: Condition) -> int:
    """How deep its searches of the board go."""
    return 1 + max(map(searches, condition.that), default=0) if isinstance(condition, Near) else 0
