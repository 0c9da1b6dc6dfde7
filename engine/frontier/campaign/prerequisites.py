"""Whether a Keepsake, a Talent or a quirk could ever work for a Posse, read from its abilities.

A piece that waits on a status is of no use until something inflicts it, and one that waits on a
Blast, a gun or a kind of weapon is of none until its holder carries one. Nor is one whose point is
a trait that is there already.
"""

from collections.abc import Iterable, Iterator
from itertools import chain

from engine.frontier.campaign import roster
from engine.frontier.campaign.state import Campaign, Pioneer
from engine.frontier.definitions import conditions, effects, statuses
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.kit import Ability, Weapon
from engine.frontier.definitions.pieces import Keepsake, Piece
from engine.frontier.definitions.sheets import Gain
from engine.frontier.definitions.trail import Terms
from engine.kernel.walking import parts

Means = frozenset[tuple[str, str]]
"""Things that can be brought about, such as ("status", "burning") or ("pattern", "cone")."""

_BLAST = ("manner", "blast")
_ANY_STATUS = ("status", "")
_BLAST_STATS = ("blast", "blast_dice")
_BLAST_TRAITS = ("safe_blasts", "short_fuse")
_GUN = ("manner", "ranged")
_SHOTS = {"ranged", "stray"}
_NEEDS = {
    **dict.fromkeys((*_BLAST_STATS, *_BLAST_TRAITS), _BLAST),
    **dict.fromkeys(("aim", "range", "stray_range", "safe_strays", "seeking_strays"), _GUN),
}
"""The stats and traits that mean nothing without a kind of weapon."""
_UNDER_ATTACK = ("attacked", "dodges", "blasted", "wounded", "nixed")


def means(run: Campaign, pioneers: Iterable[Pioneer]) -> Means:
    """What some Pioneers can bring about, with their kit, their abilities and their pieces."""
    content, found = run.content, list[Weapon | Ability]()
    for sheet in (roster.sheet(run, each) for each in pioneers):
        geared = (name for gear in sheet.gear for name in content.gear[gear].abilities)
        found += [content.weapon[name] for name in sheet.weapons]
        found += [content.ability[name] for name in (*sheet.abilities, *geared)]
    return frozenset(each for source in found for each in _supplied(source))


def own_means(run: Campaign, pioneer: Pioneer) -> Means:
    """What one Pioneer has to work with: their own weapons, and any friend's statuses."""
    shared = (each for each in means(run, run.posse(pioneer.seat)) if each[0] == "status")
    return means(run, [pioneer]).union(shared)


def _supplied(source: Weapon | Ability) -> Iterator[tuple[str, str]]:
    if isinstance(source, Weapon):
        yield ("pattern", source.pattern)
        yield from (("tag", tag) for tag in source.tags)
        if source.blast:
            yield _BLAST
        if source.shoots:
            yield _GUN
    for _, part in parts(source):
        if isinstance(part, statuses.Inflict):
            yield from (("status", part.status), _ANY_STATUS)
        elif isinstance(part, effects.Explode | effects.Shell):
            yield _BLAST


def _weapon_for(effect: effects.Effect) -> tuple[str, str] | None:
    """The kind of weapon without which an effect does nothing for its own figure."""
    if effect.who != "self":
        return None
    if isinstance(effect, effects.Boost):
        return _NEEDS.get(effect.stat)
    return _NEEDS.get(effect.trait) if isinstance(effect, effects.Grant) else None


def _demanded(ability: Ability) -> Iterator[Means]:
    """Sets of means, of each of which an ability needs at least one."""
    gains = [e for e in ability.effects if not (isinstance(e, effects.Boost) and e.by < 0)]
    weapons = [_weapon_for(each) for each in gains or ability.effects]
    if weapons and all(weapons) and ability.when != "aura":
        yield frozenset(filter(None, weapons))
    if ability.when in ("blasts", "detonates"):
        yield frozenset([_BLAST])
    if ability.when == "strays":
        yield frozenset([_GUN])
    if ability.when == "inflicts":
        yield frozenset([("status", ability.status or "")])
    for test in (each for each in ability.if_ if not each.not_):
        if isinstance(test, statuses.Status):
            yield frozenset([("status", test.status or "")])
        elif isinstance(test, conditions.Attack) and ability.when not in _UNDER_ATTACK:
            if test.manner and _SHOTS.issuperset(test.manner):
                yield frozenset([_GUN])
            if test.manner == ("blast",):
                yield frozenset([_BLAST])
            if test.pattern:
                yield frozenset(("pattern", each) for each in test.pattern)
            if test.tagged:
                yield frozenset([("tag", test.tagged)])


def _standing_grant(ability: Ability) -> str | None:
    """The trait that an ability is mainly there to give, at all times."""
    if ability.when == "always" and not ability.if_ and ability.effects:
        return first.trait if isinstance(first := ability.effects[0], effects.Grant) else None
    return None


def traits(run: Campaign, pioneers: Iterable[Pioneer]) -> frozenset[str]:
    """The traits that some Pioneers would gain nothing by being given.

    They must all have one. For a trait of Blasts one holder is enough, since few throw them.
    """
    sheets = (roster.sheet(run, each) for each in pioneers)
    held = [{_standing_grant(run.content.ability[a]) for a in sheet.abilities} for sheet in sheets]
    return frozenset(
        trait
        for trait in filter(None, chain(*held))
        if trait in _BLAST_TRAITS or all(trait in each for each in held)
    )


def repeats(content: Content, piece: Piece, had: frozenset[str]) -> bool:
    """Whether its first ability gives a trait that is there already."""
    return any(_standing_grant(content.ability[name]) in had for name in piece.abilities[:1])


def is_of_use(content: Content, piece: Piece, at_hand: Means) -> bool:
    """Whether it does anything with these means. One that has a price must work in full."""
    abilities = [content.ability[name] for name in piece.abilities]
    at_hand = at_hand.union(*(_supplied(each) for each in abilities if not any(_demanded(each))))
    work = [all(at_hand & each for each in _demanded(ability)) for ability in abilities]
    if "priced" in piece.tags:
        return all(work)
    has_terms = isinstance(piece, Keepsake) and piece.terms != Terms()
    return any(work) or has_terms or piece.gain != Gain()


def quirk_works(content: Content, name: str, at_hand: Means) -> bool:
    """Whether every part of a quirk does something with these means, for good or ill."""
    quirk = content.quirk[name]
    if quirk.gain.aim and quirk.gain == Gain(aim=quirk.gain.aim) and _GUN not in at_hand:
        return False
    demands = (each for name in quirk.abilities for each in _demanded(content.ability[name]))
    return all(at_hand & each for each in demands)


def suits(run: Campaign, deputy: Pioneer, quirk: str) -> bool:
    return quirk_works(run.content, quirk, own_means(run, deputy))
