"""How a figure changes as it gains and loses statuses. The reducer calls these."""

from engine.frontier.definitions.content import Content
from engine.frontier.state import Borne, Figure, FigureId, Held
from engine.kernel.derived import fast_evolve


def with_stacks(
    content: Content, figure: Figure, status: str, stacks: int, by: FigureId = ""
) -> Figure:
    """A figure with so many stacks of a status, and with its abilities while it has any."""
    if not stacks:
        return without(figure, status)
    if borne := figure.statuses.get(status):
        borne = Borne(stacks, by if stacks > borne.stacks else borne.by)
        return fast_evolve(figure, statuses={**figure.statuses, status: borne})
    abilities = dict(figure.abilities)
    for name in content.status[status].abilities:
        held = Held(name, content.ability[name], status=status)
        abilities[held.ability.when] = (*abilities.get(held.ability.when, ()), held)
    statuses = {**figure.statuses, status: Borne(stacks, by)}
    return fast_evolve(figure, statuses=statuses, abilities=abilities)


def without(figure: Figure, *statuses: str) -> Figure:
    """A figure without these statuses, or the abilities that they gave it."""
    if not statuses:
        return figure
    kept = {
        when: tuple(held for held in group if held.status not in statuses)
        for when, group in figure.abilities.items()
    }
    return fast_evolve(
        figure,
        statuses={name: each for name, each in figure.statuses.items() if name not in statuses},
        abilities={when: group for when, group in kept.items() if group},
    )
