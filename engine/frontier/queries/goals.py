"""How far a Stage's goals have been met (Adventure Stages)."""

from collections.abc import Sequence, Set
from typing import NamedTuple

from engine.board.cells import Area, holds
from engine.frontier.definitions import world
from engine.frontier.queries.space import gap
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


def quarry(battle: Battle) -> list[Figure]:
    """The Stage's quarry, and whoever else a `hunt` names."""
    sheets = {goal.hostile for goal in battle.stage.goals if isinstance(goal, world.Hunt)}
    return [f for f in battle.figures.values() if f.sheet.part == "quarry" or _is_of(f, sheets)]


def _is_of(figure: Figure, sheets: Set[str | None]) -> bool:
    """Whether a Hostile has one of these sheets, or came with one."""
    own = figure.sheet
    named = own.entry in sheets or own.first_entry in sheets
    return named and figure.side is Side.HOSTILE


def _hunt(battle: Battle, goal: world.Hunt) -> Progress:
    if goal.hostile is None:
        hunted = [figure for figure in quarry(battle) if figure.sheet.part == "quarry"]
        return Progress(sum(f.status is Status.NIXED for f in hunted), len(battle.stage.quarry))
    kin = [f for f in battle.figures.values() if _is_of(f, {goal.hostile})]
    # Where the sheet has a leader, the rest of its Group and its spawn do not count.
    hunted = [figure for figure in kin if figure.sheet.part in ("quarry", "loner")] or kin
    return Progress(sum(f.status is Status.NIXED for f in hunted), max(len(hunted), 1))


def company(battle: Battle, entry: str) -> list[Figure]:
    """The allies or wards of one kind, on the board or off it."""
    return [f for f in battle.figures.values() if f.is_familiar and f.sheet.entry == entry]


def bearers(battle: Battle, entry: str) -> list[Figure]:
    """The Pioneers who carry one of these props, on the board or off it."""
    laden = (f for f in battle.figures.values() if f.carrying and f.side is Side.PIONEER)
    return [figure for figure in laden if battle.figures[figure.carrying].sheet.entry == entry]


def _arrived(figures: list[Figure], goal: world.Zoned) -> int:
    present = (f for f in figures if f.status in (Status.DEPLOYED, Status.EXITED))
    return sum(bool(figure.area & goal.zone.area) for figure in present)


def progress(battle: Battle, goal: world.Goal) -> Progress:
    def scaled(count: int) -> int:
        return battle.adventure.scaled(count, len(battle.seats))

    match goal:
        case world.Activate():
            return Progress(sum(prop.activated for prop in props(battle, goal.prop)), goal.count)
        case world.Destroy():
            destroyed = sum(prop.status is Status.NIXED for prop in props(battle, goal.prop))
            return Progress(destroyed, goal.count)
        case world.Exit():
            out = sum(holds(goal.zone.area, cell) for cell in battle.exits)
            return Progress(out, scaled(goal.count))
        case world.Hold():
            ours = sum(f.standing and bool(f.area & goal.zone.area) for f in survivors(battle))
            theirs = sum(f.standing and bool(f.area & goal.zone.area) for f in battle.hostiles)
            return Progress(ours, max(scaled(goal.count), theirs + 1))
        case world.Survive():
            lasted = battle.round if survivors(battle) or battle.exits else 0
            return Progress(lasted, min(goal.round, battle.last_round))
        case world.Nix():
            return Progress(battle.hostiles_nixed, scaled(goal.count))
        case world.Hunt():
            return _hunt(battle, goal)
        case world.Protect():
            return Progress(sum(prop.on_board for prop in props(battle, goal.prop)), goal.count)
        case world.Deliver():
            return Progress(_arrived(bearers(battle, goal.prop), goal), goal.count)
        case world.Escort():
            return Progress(_arrived(company(battle, goal.familiar), goal), goal.count)
        case world.Gather():
            hosts = [each for each in company(battle, goal.familiar) if each.on_board]
            near = (p for p in survivors(battle) if any(gap(p, h) <= goal.within for h in hosts))
            return Progress(sum(pioneer.standing for pioneer in near), scaled(goal.count))
    raise NotImplementedError(goal.tag)


def stage_is_won(battle: Battle) -> bool:
    return all(progress(battle, goal).met for goal in battle.stage.goals)


def objectives(battle: Battle, goals: Sequence[world.Goal] = ()) -> list[Figure]:
    """The props on the board that the goals still want activated, destroyed, carried or kept.

    Unless others are given, those are the goals that win the Stage.
    """
    found = []
    for goal in goals or battle.stage.goals:
        if isinstance(goal, world.Activate | world.Destroy | world.Deliver | world.Protect) and (
            isinstance(goal, world.Protect) or not progress(battle, goal).met
        ):
            standing = (prop for prop in props(battle, goal.prop) if prop.on_board)
            found += [p for p in standing if not (p.activated and isinstance(goal, world.Activate))]
    return found


def goal_area(stage: world.Stage, *kinds: type[world.Goal]) -> Area:
    """The zones of the goals of these kinds, or of any kind."""
    area = 0
    for goal in stage.goals:
        if isinstance(goal, world.Zoned) and (not kinds or type(goal) in kinds):
            area |= goal.zone.area
    return area
