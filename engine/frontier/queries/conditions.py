"""Testing the conditions of abilities and Orders."""

from collections.abc import Sequence

from engine.frontier.definitions import conditions as tests
from engine.frontier.definitions.counters import Counter
from engine.frontier.definitions.statuses import Status as HasStatus
from engine.frontier.queries import tallies
from engine.frontier.queries.sight import can_see, sight
from engine.frontier.queries.space import gap, in_contact, opponents
from engine.frontier.state import Battle, Figure, Side, Status, Underway, posse_side


def hold(
    battle: Battle,
    conditions: Sequence[tests.Condition],
    me: Figure | None,
    target: Figure | None = None,
) -> bool:
    return witnesses(battle, conditions, me, target) is not None


def witnesses(
    battle: Battle,
    conditions: Sequence[tests.Condition],
    me: Figure | None,
    target: Figure | None = None,
) -> list[Figure] | None:
    """The figures that make every condition true, or None if one is false."""
    found: list[Figure] = []
    for condition in conditions:
        subject = me if condition.who == "self" else target
        other = target if condition.who == "self" else me
        result = _test(battle, condition, subject, me, other)
        if bool(result) == condition.not_:
            return None
        if isinstance(result, list):
            found = found or result
    return found


def crowd(battle: Battle, side: tests.Crowd, subject: Figure | None) -> list[Figure]:
    """The figures on the board that are of a side, as the subject sees it, less the subject."""
    match side:
        case "pioneer":
            figures = battle.pioneers
        case "hostile":
            figures = battle.hostiles
        case "prop":
            figures = battle.props
        case "anyone":
            figures = battle.pioneers + battle.hostiles
        case _ if subject is None:
            return []
        case "enemy":
            return battle.enemies_of(subject)
        case "friend":
            figures = battle.friends_of(subject)
        case "kin":
            figures = [
                f for f in battle.friends_of(subject) if f.sheet.entry == subject.sheet.entry
            ]
    return [figure for figure in figures if subject is None or figure.id != subject.id]


def is_within(battle: Battle, a: Figure, b: Figure, limit: int) -> bool:
    """A range of 0 means contact."""
    return gap(a, b) <= limit if limit else in_contact(battle, a, b)


def gather(
    battle: Battle,
    subject: Figure | None,
    side: tests.Crowd,
    within: int,
    that: Sequence[tests.Condition] = (),
    in_sight: bool = False,
) -> list[Figure]:
    """The figures of a side near the subject that pass tests, whose target is the subject."""
    return [
        figure
        for figure in crowd(battle, side, subject)
        if (subject is None or is_within(battle, subject, figure, within))
        and (not that or hold(battle, that, figure, subject))
        and (subject is None or not in_sight or can_see(battle, subject, figure))
    ]


def _test(
    battle: Battle,
    condition: tests.Condition,
    subject: Figure | None,
    me: Figure | None,
    other: Figure | None,
) -> bool | list[Figure]:
    if isinstance(condition, tests.Near):
        # A rule of the Adventure is nobody's, and looks everywhere. A missing target does not.
        if subject is None and condition.who == "target":
            return False
        in_sight = isinstance(condition, tests.Sees)
        found = gather(battle, subject, condition.side, condition.within, condition.that, in_sight)
        return len(found) >= condition.at_least and (found or True)
    if isinstance(condition, Counter):
        value = tallies.counter(battle, subject, condition.counter)
        return condition.at_least <= value <= condition.at_most
    if isinstance(condition, tests.Round):
        return battle.round in range(condition.first, condition.last + 1, condition.every)
    if isinstance(condition, tests.Attack):
        return battle.attack is not None and _fits(condition, battle.attack)
    if subject is None:
        return False
    match condition:
        case tests.Brawling():
            return opponents(battle, subject)
        case tests.Wounded():
            return subject.wounds > 0 and condition.admits(subject.health_left)
        case tests.Stunned():
            return subject.stunned
        case tests.Watching():
            return subject.overwatch > 0
        case tests.Activated():
            return subject.activated
        case tests.Special():
            return subject.special >= condition.at_least
        case tests.Has():
            return any(boon.what == condition.trait for boon in subject.boons)
        case tests.Moxie():
            return subject.moxie >= condition.at_least
        case tests.Frak():
            ours = subject.side is Side.PIONEER
            return ours and battle.frak[subject.sheet.seat] >= condition.at_least
        case tests.Acting():
            return _activation_kind(battle, subject) == condition.kind
        case tests.Acted():
            return subject.id in battle.acted
        case HasStatus():
            return tallies.stacks(subject, condition.status) >= condition.at_least
        case tests.Moved():
            return subject.moved
        case tests.Carrying():
            return bool(subject.carrying)
        case tests.Fallen():
            return bool(fallen(battle, subject))
        case tests.InCover():
            return other is not None and sight(battle, other, subject).cover != "none"
        case tests.Distance():
            return (
                other is not None and condition.at_least <= gap(subject, other) <= condition.at_most
            )
        case tests.Stands():
            return _stands(battle, condition, subject)
        case tests.Is():
            return _is(battle, condition, subject, me)
    raise NotImplementedError(condition.tag)


def _activation_kind(battle: Battle, figure: Figure) -> tests.ActivationKind | None:
    if activation := battle.activation:
        return activation.kind if activation.figure == figure.id else None
    # A Standard activation begins only once its first action is chosen, which needs true odds.
    is_next = battle.turn == posse_side(figure.sheet.seat) and figure.id not in battle.acted
    return "standard" if is_next else None


def fallen(battle: Battle, figure: Figure) -> list[Figure]:
    """The Nixed Pioneers of a figure's Posse."""
    posse = battle.posse(figure.sheet.seat) if figure.side is Side.PIONEER else []
    return [each for each in posse if each.status is Status.NIXED and not each.is_familiar]


def _fits(condition: tests.Attack, attack: Underway) -> bool:
    return (
        (not condition.manner or attack.manner in condition.manner)
        and (not condition.pattern or attack.weapon.pattern in condition.pattern)
        and condition.tagged in (None, *attack.weapon.tags)
    )


def _stands(battle: Battle, condition: tests.Stands, subject: Figure) -> bool:
    return (
        battle.board.elevation(subject.at) >= condition.height
        and condition.on in (None, battle.board.terrain_id(subject.at))
        and (condition.zone is None or bool(condition.zone.area & subject.area))
    )


def _is(battle: Battle, condition: tests.Is, subject: Figure, me: Figure | None) -> bool:
    if condition.part not in (None, subject.sheet.part):
        return False
    if condition.familiar and not subject.is_familiar:
        return False
    if condition.type and (
        subject.side is not Side.HOSTILE or battle.hostile_sheet(subject).type != condition.type
    ):
        return False
    match condition.side:
        case "anyone":
            return subject.side is not Side.PROP
        case "friend" | "kin" if me:
            same_sheet = subject.sheet.entry == me.sheet.entry
            return subject.side is me.side and (condition.side == "friend" or same_sheet)
        case "enemy" if me:
            return {subject.side, me.side} == {Side.PIONEER, Side.HOSTILE}
    return subject.side.value == condition.side
