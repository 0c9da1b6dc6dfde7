"""How far a Stage's goals have been met (Adventure Stages)."""

from typing import NamedTuple

from engine.board.cells import Area, holds
from engine.frontier.definitions import world
from engine.frontier.state import Battle, Figure, Side, Status


class Progress(NamedTuple):
    have: int
    need: int

    @property
    def met(self) -> bool:
        return self.have >= self.need


def survivors(battle: Battle) -> list[Figure]:
    """The Pioneers on the board. Familiars do not keep a battle going."""
    return [pioneer for pioneer in battle.pioneers if not pioneer.is_familiar]


def props(battle: Battle, entry: str) -> list[Figure]:
    return [f for f in battle.figures.values() if f.side is Side.PROP and f.sheet.entry == entry]


def progress(battle: Battle, goal: world.Goal) -> Progress:
    players = len(battle.seats)
    match goal:
        case world.Activate():
            return Progress(sum(prop.activated for prop in props(battle, goal.prop)), goal.count)
        case world.Destroy():
            destroyed = sum(prop.status is Status.NIXED for prop in props(battle, goal.prop))
            return Progress(destroyed, goal.count)
        case world.Exit():
            out = sum(holds(goal.zone.area, cell) for cell in battle.exits)
            return Progress(out, goal.count * players)
        case world.Hold():
            ours = sum(f.standing and bool(f.area & goal.zone.area) for f in survivors(battle))
            theirs = sum(f.standing and bool(f.area & goal.zone.area) for f in battle.hostiles)
            return Progress(ours, max(goal.count * players, theirs + 1))
        case world.Survive():
            lasted = battle.round if survivors(battle) or battle.exits else 0
            return Progress(lasted, min(goal.round, battle.last_round))
        case world.Nix():
            return Progress(battle.hostiles_nixed, goal.count * players)
    raise NotImplementedError(goal.tag)


def stage_is_won(battle: Battle) -> bool:
    return all(progress(battle, goal).met for goal in battle.stage.goals)


def objectives(battle: Battle) -> list[Figure]:
    """The props that the goals still want activated or destroyed."""
    return [
        prop
        for goal in battle.stage.goals
        if isinstance(goal, world.Activate | world.Destroy) and not progress(battle, goal).met
        for prop in props(battle, goal.prop)
        if prop.on_board and not (prop.activated and isinstance(goal, world.Activate))
    ]


def goal_area(stage: world.Stage, kind: type[world.Exit | world.Hold]) -> Area:
    area = 0
    for goal in stage.goals:
        if isinstance(goal, kind):
            area |= goal.zone.area
    return area
