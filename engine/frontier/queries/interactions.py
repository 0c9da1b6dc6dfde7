"""The abilities that a Pioneer can use as an Interact action."""

from typing import NamedTuple

from engine.board.cells import Cell, cells
from engine.frontier import answers as an
from engine.frontier.definitions import effects
from engine.frontier.queries import space
from engine.frontier.queries.cell_aims import cells_in_aim, spot
from engine.frontier.queries.conditions import gather, hold
from engine.frontier.queries.stats import Check, abilities, check, uses_left
from engine.frontier.state import Battle, Figure, Held
from engine.kernel.events import Modifier


class Interaction(NamedTuple):
    held: Held
    target: Figure

    @property
    def at(self) -> Cell | None:
        """The cell that it is aimed at, if it is aimed at one."""
        return None if self.target.id else self.target.at

    def by(self, figure: Figure) -> an.Interact:
        return an.Interact(figure.id, self.held.id, self.target.id, at=self.at)


def readiness(battle: Battle, figure: Figure | None, held: Held) -> str | None:
    """Why an ability cannot be paid for, or None if it can."""
    left = uses_left(battle, figure, held)
    if left is not None and left <= 0:
        return f"{held.ability.name} is used up."
    if held.ability.moxie > (figure.moxie if figure else 0):
        return f"{held.ability.name} takes {held.ability.moxie} Moxie."
    return None


def interactions(battle: Battle, figure: Figure) -> list[Interaction]:
    """Each ability with each target that it has here, whether or not it can be paid for."""
    found = [
        Interaction(held, prop)
        for prop in battle.props
        for held in prop.abilities.get("used", ())
        if space.in_contact(battle, figure, prop)
    ]
    for held in abilities(battle, figure, "interact"):
        found += [Interaction(held, target) for target in _targets(battle, figure, held)]
    return [each for each in found if hold(battle, each.held.ability.if_, figure, each.target)]


def _targets(battle: Battle, figure: Figure, held: Held) -> list[Figure]:
    if held.ability.cell:
        return [spot(at) for at in cells(cells_in_aim(battle, figure, held.ability.cell))]
    if (aim := held.ability.target) is None:
        return [figure]
    own = [figure] if aim.or_self and hold(battle, aim.that, figure, figure) else []
    return own + gather(battle, figure, aim.side, aim.within, aim.that, in_sight=True)


def first_check(battle: Battle, figure: Figure, held: Held) -> Check | None:
    """The check that an ability opens with, on which Moxie can be declared with the action."""
    opening = held.ability.effects[0] if held.ability.effects else None
    if isinstance(opening, effects.Check) and opening.who == "self":
        return check(battle, figure, opening.skill, Modifier(held.id, opening.modifier))
    return None
