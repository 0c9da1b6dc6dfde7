"""Reading stacks and counters, and multiplying effects by them."""

from attrs import evolve

from engine.frontier.definitions import effects
from engine.frontier.definitions.counters import Count
from engine.frontier.definitions.kit import DieTrigger
from engine.frontier.definitions.scaling import LARGEST, Per
from engine.frontier.definitions.statuses import Inflict
from engine.frontier.state import Battle, Figure, FigureId

_WITH_AMOUNT = (effects.Wound, effects.Heal, effects.GainMoxie, effects.LoseMoxie, Inflict)
_WITH_BY = (effects.Boost, Count)


def stacks(figure: Figure, status: str | None) -> int:
    """A figure's stacks of a status or, with None, of the one that it has most of."""
    if status is None:
        return max((each.stacks for each in figure.statuses.values()), default=0)
    return figure.statuses[status].stacks if status in figure.statuses else 0


def inflicter(battle: Battle, bearer: FigureId, status: str) -> FigureId:
    """Who last added to a figure's status, if another figure did and is still in the battle."""
    borne = battle.figures[bearer].statuses.get(status)
    return borne.by if borne and borne.by in battle.figures else ""


def counter(battle: Battle, figure: Figure | None, name: str) -> int:
    """A counter's value. The figure matters only for one that is kept on figures."""
    if battle.content.counter[name].on != "figure":
        return battle.counters.get(name, 0)
    return figure.counters.get(name, 0) if figure else 0


def multiplied(
    battle: Battle, number: int, per: Per | None, me: Figure | None, target: Figure | None
) -> int:
    if per is None:
        return number
    times = _counted(battle, per, me if per.who == "self" else target) // per.every
    return max(-LARGEST, min(LARGEST, number * min(times, per.most)))


def _counted(battle: Battle, per: Per, figure: Figure | None) -> int:
    if per.counter:
        return counter(battle, figure, per.counter)
    if figure is None:
        return 0
    if per.status:
        return stacks(figure, per.status)
    return figure.wounds if per.of == "wounds" else figure.moxie


def scaled(
    battle: Battle, effect: effects.Effect, me: Figure | None, target: Figure | None
) -> effects.Effect | None:
    """An effect with its `per` worked out, or None if it then comes to nothing."""
    if isinstance(effect, _WITH_AMOUNT) and effect.per:
        amount = multiplied(battle, effect.amount, effect.per, me, target)
        return evolve(effect, amount=amount, per=None) if amount else None
    if isinstance(effect, _WITH_BY) and effect.per:
        by = multiplied(battle, effect.by, effect.per, me, target)
        return evolve(effect, by=by, per=None) if by else None
    return effect


def all_scaled(
    battle: Battle, listed: tuple[effects.Effect, ...], me: Figure, target: Figure | None
) -> tuple[effects.Effect, ...]:
    return tuple(filter(None, (scaled(battle, effect, me, target) for effect in listed)))


def scaled_triggers(
    battle: Battle, triggers: tuple[DieTrigger, ...], attacker: Figure, target: Figure
) -> tuple[DieTrigger, ...]:
    """A weapon's triggers with each `per` fixed before the roll, so that its odds are exact."""
    return tuple(
        [
            evolve(each, effects=all_scaled(battle, each.effects, attacker, target))
            for each in triggers
        ]
    )
