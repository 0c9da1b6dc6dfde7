"""Goals that ask for more than a Stage can give.

Only what an Adventure brings is counted on, since any Posse may ride it, in any Setting.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import inf

from attrs import evolve

from engine.board.cells import Area, Cell, Zone, bit
from engine.frontier.definitions import bosses, bounds, effects, world
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.kit import Ability
from engine.frontier.definitions.teaching import Lesson
from engine.kernel.marks import Path, Problem
from engine.kernel.walking import parts, reached


def _touches_an_edge(zone: Zone, stage: world.Stage) -> bool:
    board = stage.bounds
    return bool(zone.area & ~Zone(1, 1, board.width - 2, board.height - 2).area)


class Means:
    """The most that the last of some Stages can have. Whatever an effect makes has no limit."""

    def __init__(
        self, content: Content, whole: world.Adventure | Lesson, stages: Sequence[world.Stage]
    ) -> None:
        self._content, self._whole = content, whole
        *self._earlier, self.stage = stages
        self.is_last = isinstance(whole, Lesson) or len(stages) == len(whole.stages)
        posse = 1 + len(whole.posse.deputies) if isinstance(whole, Lesson) else whole.riders
        self.camp_room = bounds.camp_room(whole)
        self.pioneers = max(1, posse - sum(map(_leaving, self._earlier)))

    @cached_property
    def _company(self) -> list[world.Company]:
        earlier = (each for stage in self._earlier for each in stage.company)
        allies = (each for each in earlier if not self._content.familiar[each.familiar].ward)
        return [*allies, *self.stage.company]

    @cached_property
    def _parts(self) -> list[object]:
        """Everything that the Adventure has brought by now, however indirectly."""
        stages = tuple(evolve(each, goals=(), bonus=()) for each in (*self._earlier, self.stage))
        whole = self._whole
        root = (
            evolve(whole, goals=()) if isinstance(whole, Lesson) else evolve(whole, stages=stages)
        )
        entries = (getattr(self._content, k)[name] for k, name in reached(self._content, root))
        return [value for entry in entries for _, value in parts(entry)]

    def can(self, *kinds: type[effects.Effect]) -> bool:
        return any(isinstance(part, kinds) for part in self._parts)

    def props(self, name: str) -> float:
        placed = Counter(terrain for terrain, _ in _placed([*self._earlier, self.stage]))
        made = [part.terrain for part in self._parts if isinstance(part, effects.Lay)]
        for ability in (part for part in self._parts if isinstance(part, Ability)):
            made += [] if _is_for_one_prop(ability) else _becomes(ability)
        if any(name in self._line_of(terrain) for terrain in made):
            return inf
        lines = ((self._line_of(terrain), count) for terrain, count in placed.items())
        return sum(inf if line[name] > 1 else line[name] * count for line, count in lines)

    def _line_of(self, terrain: str | None) -> Counter[str]:
        """The props that one cell can hold in turn. One that can come again is counted twice."""
        found: Counter[str] = Counter()
        waiting = [terrain]
        for each in waiting:
            if each and (name := self._content.terrain[each].prop):
                found[name] += 1
                if found[name] <= 2:
                    prop = self._content.prop[name]
                    own = (self._content.ability[each] for each in prop.abilities)
                    waiting += dict.fromkeys([prop.leaves, *(t for a in own for t in _becomes(a))])
        return found

    def familiars(self, name: str) -> float:
        if any(isinstance(p, effects.Recruit) and p.familiar == name for p in self._parts):
            return inf
        return sum(each.count for each in self._company if each.familiar == name)

    def brings(self, hostile: str) -> bool:
        """Whether a Hostile of this sheet can take the field."""
        listed = () if isinstance(self._whole, Lesson) else self._whole.hostiles
        if hostile in listed and (self.is_last or not self._content.hostile[hostile].lone):
            return True
        calls = (p for p in self._parts if isinstance(p, bosses.Summon | bosses.Become))
        return hostile in [*(q.hostile for q in self.stage.quarry), *(c.hostile for c in calls)]

    def bearers(self) -> float:
        company = sum(each.count for each in self._company)
        return inf if self.can(effects.Recruit) else self.pioneers + company


def _becomes(ability: Ability) -> list[str | None]:
    found = (value for _, value in parts(ability) if isinstance(value, effects.Activate))
    return [each.becomes for each in found if each.vanishes]


def _is_for_one_prop(ability: Ability) -> bool:
    spreads = any(isinstance(value, effects.ForEach) for _, value in parts(ability))
    return ability.when == "used" and not spreads


def _leaving(stage: world.Stage) -> int:
    return max((goal.count for goal in stage.goals if isinstance(goal, world.Exit)), default=0)


def _drawn(piece: world.SetPiece) -> list[tuple[str, Area]]:
    return [
        (piece.legend[mark], bit(Cell(x, y)))
        for y, row in enumerate(piece.rows, piece.y)
        for x, mark in enumerate(row, piece.x)
        if mark in piece.legend and mark != " "
    ]


def _placed(stages: Sequence[world.Stage]) -> list[tuple[str, Area]]:
    """The terrain that the last of these Stages places or may keep, and where each may be."""
    if not stages:
        return []
    stage = stages[-1]
    found = [(placement.terrain, placement.zone.area) for placement in stage.placements]
    if stage.drawing:
        # Only what every alternative has can be counted on.
        first, *others = map(_drawn, stage.drawing.pieces)
        spare = Counter(terrain for terrain, _ in first)
        for other in others:
            spare &= Counter(terrain for terrain, _ in other)
        for terrain, count in spare.items():
            found += [each for each in first if each[0] == terrain][:count]
    for piece in stage.set_pieces:
        found += _drawn(piece)
    earlier = _placed(stages[:-1])
    return found + [each for each in earlier if any(each[1] & zone.area for zone in stage.keep)]


def problems(path: Path, means: Means, content: Content) -> Iterator[Problem]:
    """The first fault of each goal of a Stage."""
    stage = means.stage
    goals: dict[Path, world.Goal] = {("goals", n): goal for n, goal in enumerate(stage.goals)}
    goals |= {("bonus", n, "goal"): bonus.goal for n, bonus in enumerate(stage.bonus)}
    for where, goal in goals.items():
        faults = (*_misfits(goal, means.stage, content), *_shortages(goal, means))
        for fault in faults[:1]:
            yield evolve(fault, path=(*path, *where, *fault.path))
    for place, bonus in enumerate(stage.bonus):
        if bonus.by and bonus.by > stage.rounds:
            yield Problem(
                (*path, "bonus", place, "by"), f"the Stage ends after {stage.rounds} rounds"
            )


def _misfits(goal: world.Goal, stage: world.Stage, content: Content) -> Iterator[Problem]:
    match goal:
        case world.Destroy() if not content.prop[goal.prop].structure:
            yield Problem(("prop",), f'"{goal.prop}" has no structure to destroy')
        case world.Survive() if goal.round > stage.rounds:
            yield Problem(("round",), f"the Stage ends after {stage.rounds} rounds")
        case world.Hunt(hostile=None) if not stage.quarry:
            yield Problem((), "the Stage has no quarry to hunt")
        case world.Deliver() if not content.prop[goal.prop].portable:
            yield Problem(("prop",), f'"{goal.prop}" needs portable = true')
        case world.Exit() if not _touches_an_edge(goal.zone, stage):
            yield Problem(("zone",), "an exit must touch an edge of the board")


def _shortages(goal: world.Goal, means: Means) -> Iterator[Problem]:
    def short(message: str, key: str = "count") -> Problem:
        return Problem((key,), message, of_lack=True)

    if isinstance(goal, world.Activate | world.Destroy | world.Protect | world.Deliver):
        if (have := means.props(goal.prop)) < goal.count:
            yield short(f'the Stage places only {have} "{goal.prop}"')
        razed = (each for each in means.stage.goals if isinstance(each, world.Destroy))
        gone = max((each.count for each in razed if each.prop == goal.prop), default=0)
        if isinstance(goal, world.Protect) and gone <= have < gone + goal.count:
            yield short(f'the Stage places only {have} "{goal.prop}", and {gone} must be destroyed')
    if isinstance(goal, world.Hunt) and goal.hostile and not means.brings(goal.hostile):
        yield short(f'no "{goal.hostile}" comes in this Stage. Add one to its "quarry".', "hostile")
    if isinstance(goal, world.Activate | world.Deliver):
        needed = effects.PickUp if isinstance(goal, world.Deliver) else effects.Activate
        if not means.can(needed):
            hint = f'Give it an ability with when = "used" and do = "{needed.tag}".'
            yield short(f'nothing in the Adventure can {needed.tag} "{goal.prop}". {hint}', "prop")
    if isinstance(goal, world.Deliver) and (have := means.bearers()) < goal.count:
        yield short(f"a figure carries one load, and one player has only {have} here")
    if isinstance(goal, world.Escort) and (have := means.familiars(goal.familiar)) < goal.count:
        yield short(f'the Stage has only {have} "{goal.familiar}". Add to its "company".')
    if isinstance(goal, world.Gather) and not means.familiars(goal.familiar):
        yield short(f'the Stage has no "{goal.familiar}". Add one to its "company".', "familiar")
    if isinstance(goal, world.Exit | world.Hold | world.Gather):
        leaving = 0 if isinstance(goal, world.Exit) else _leaving(means.stage)
        if means.pioneers < goal.count:
            yield short(f"a player has only {means.pioneers} Pioneers here")
        elif leaving <= means.pioneers < leaving + goal.count:
            yield short(f"a player has only {means.pioneers} Pioneers, and {leaving} must exit")
        elif isinstance(goal, world.Exit) and goal.count == means.pioneers and not means.is_last:
            yield short("whoever exits is gone for good, so nobody is left for the next Stage")
    if isinstance(goal, world.Hold | world.Deliver | world.Escort):
        may_leave = not isinstance(goal, world.Hold) and _touches_an_edge(goal.zone, means.stage)
        if not may_leave and (room := goal.zone.area.bit_count()) < goal.count:
            yield short(f"{goal.count} must stand here, and there is room for {room}", "zone")
