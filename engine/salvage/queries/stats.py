"""A figure's numbers, with every modifier named (Stat Rolls, Maximum Bonuses)."""

from collections.abc import Iterable, Mapping, Set
from fractions import Fraction
from typing import Any

from engine.kernel.decisions import NOBODY
from engine.kernel.events import Modifier
from engine.salvage.definitions.traits import Gear
from engine.salvage.definitions.words import Boosted, LootKind, Stat
from engine.salvage.state import Battle, Figure, Held
from engine.skirmish.definitions import total
from engine.skirmish.odds import Check

D20 = 20
MOST_BONUS = 10
MOST_ARMOUR = 14
NO_FACTS: Set[str] = frozenset()
SWIMMERS = frozenset(["amphibious", "aquatic", "flying", "levitate"])

USUAL = {"followers": 3, "stun_threshold": 4, "forcing_range": 2}


def boosts(
    figure: Figure, stat: Boosted, facts: Set[str] = NO_FACTS, cover: Modifier | None = None
) -> list[Modifier]:
    """What its gear, attributes and conditions do. `cover` competes with its own group."""
    if stat not in figure.boosts:
        return [cover] if cover else []
    if "harnessed" in figure.grants:
        facts = {*facts, "harnessed"}
    holding = [(name, boost) for name, boost in figure.boosts[stat] if boost.holds(facts)]
    actual: Mapping[Any, int] = figure.stats
    running = actual.get(stat, 0) + (worn(figure) if stat == "armour" else 0)
    parts, best = [], {"cover": cover} if cover else {}
    for name, boost in sorted(holding, key=lambda each: each[1].most is not None):
        by = boost.by if boost.most is None else max(0, min(boost.by, boost.most - running))
        running += 0 if boost.if_ else by
        if boost.group is None:
            parts.append(Modifier(name, by))
        elif boost.group not in best or by > best[boost.group].by:
            best[boost.group] = Modifier(name, by)
    return [each for each in (*parts, *best.values()) if each.by]


def value(figure: Figure, stat: Stat, facts: Set[str] = NO_FACTS) -> int:
    """A figure's effective stat."""
    if stat == "armour":
        return armour(figure, facts)
    return (
        figure.health
        if stat == "health"
        else figure.stats[stat] + total(boosts(figure, stat, facts))
    )


def limit(figure: Figure, stat: Boosted) -> int:
    """One of the numbers that is the same for everyone, but for boosts."""
    return USUAL[stat] + total(boosts(figure, stat))


def worn(figure: Figure) -> int:
    return sum(held.gear.armour for held in figure.kit)


def armour(figure: Figure, facts: Set[str] = NO_FACTS, ignores: str = "nothing") -> int:
    useless = ignores == "all" or (ignores != "nothing" and "combat_armour" not in figure.types)
    whole = figure.stats["armour"] + total(boosts(figure, "armour", facts))
    whole += 0 if useless else worn(figure)
    return whole if figure.rank == "creature" else min(whole, MOST_ARMOUR)


def is_laden(battle: Battle, figure: Figure) -> bool:
    return (load := battle.load(figure)) is not None and load.kind == "physical"


def is_slowed(battle: Battle, figure: Figure) -> bool:
    load = battle.load(figure)
    return bool(load and load.kind == "physical" and not load.weightless) and (
        "flying" not in figure.grants
    )


def is_swimming(battle: Battle, figure: Figure) -> bool:
    deep = figure.on_board and battle.board.terrain(figure.at).water == "deep"
    return deep and not figure.grants & SWIMMERS


def breathes(figure: Figure) -> bool:
    return not figure.grants & {"robot", "filter_mask", "inert"}


def capped(figure: Figure, parts: Iterable[Modifier], cap: bool = True) -> tuple[Modifier, ...]:
    """All the modifiers that go on one of a figure's dice."""
    whole = [each for place, each in enumerate(parts) if each.by or not place]
    if figure.wounded:
        whole.append(Modifier("wounded", -2))
    if cap and figure.seat != NOBODY and (over := total(whole) - MOST_BONUS) > 0:
        whole.append(Modifier("cap", -over))
    return tuple(whole)


def bonus(
    battle: Battle,
    figure: Figure,
    stat: Stat,
    facts: Set[str],
    more: Iterable[Modifier] = (),
    cover: Modifier | None = None,
) -> tuple[Modifier, ...]:
    """What it adds to a die that is rolled with a stat."""
    if stat in ("armour", "health"):
        return capped(figure, [Modifier(stat, value(figure, stat, facts)), *more], cap=False)
    parts = [Modifier(stat, figure.stats[stat]), *boosts(figure, stat, facts, cover), *more]
    if stat == "move" and is_slowed(battle, figure):
        parts.append(Modifier("loot", -((value(figure, stat) + 1) // 2)))
    elif stat in ("fight", "shoot") and is_laden(battle, figure):
        parts.append(Modifier("loot", -1))
    return capped(figure, parts, cap=stat != "move")


def stat_roll(
    battle: Battle,
    figure: Figure,
    stat: Stat,
    number: int,
    purpose: str,
    facts: Iterable[str] = (),
    more: Iterable[Modifier] = (),
) -> Check:
    return Check(purpose, D20, bonus(battle, figure, stat, {"stat_roll", *facts}, more), number)


def unlocking(battle: Battle, figure: Figure, kind: LootKind, lock: int) -> Check:
    return stat_roll(battle, figure, "will", lock, "unlock", [f"unlocking_{kind}"])


def shortfall(check: Check, face: int) -> int:
    """What a Stat Roll failed by, or 0 if it passed. A 20 always passes, and a 1 never does."""
    short = (check.target_number or 0) - face - total(check.modifiers)
    return 0 if face == D20 else max(short, face == 1)


def chance(check: Check) -> Fraction:
    """Of passing a Stat Roll."""
    needed = (check.target_number or 0) - total(check.modifiers)
    return Fraction(D20 + 1 - max(2, min(needed, D20)), D20)


def uses_left(figure: Figure, name: str, gear: Gear) -> int | None:
    """How many more times some gear can be used, or None if there is no limit."""
    copies, used = max(1, sum(held.id == name for held in figure.kit)), figure.used.count(name)
    limits = [copies * gear.per_game - used] if gear.per_game else []
    if gear.charges:
        limits.append(copies * gear.charges - used - figure.worn.count(name))
    return max(0, min(limits)) if limits else None


def usable(figure: Figure) -> list[Held]:
    """Each kind of gear that a figure has not used up."""
    unique = {held.id: held for held in figure.kit}.values()
    return [
        held
        for held in unique
        if not (held.gear.per_game or held.gear.charges) or uses_left(figure, *held)
    ]


def granting(figure: Figure, word: str) -> str | None:
    """The id of what gives it a rule, unless that is gear which it has used up."""
    if word not in figure.grants:
        return None
    for name, trait in figure.sources:
        if word in trait.grants and not (
            isinstance(trait, Gear) and uses_left(figure, name, trait) == 0
        ):
            return name
    return None
