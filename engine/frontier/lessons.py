"""Setting the scene of a lesson, and the faults that lessons and hints can have."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from attrs import evolve

from engine.board.board import Layout
from engine.board.cells import Area, Cell, block
from engine.board.mapgen import SIDE
from engine.frontier import events as ev
from engine.frontier import maps, muster
from engine.frontier.answers import Pass
from engine.frontier.decisions.offers import STANDING_ORDERS
from engine.frontier.decisions.turns import Daring
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.teaching import PIONEER_SYMBOLS, Lesson, Sign
from engine.frontier.definitions.world import Adventure, Zoned
from engine.frontier.queries import goals
from engine.frontier.queries.signs import shows
from engine.frontier.state import Battle, Phase, Setup, Sheet, posse_side
from engine.kernel.decisions import Answer, Decision
from engine.kernel.events import Event
from engine.kernel.marks import Path, Problem
from engine.kernel.standing import standing_answer
from engine.teaching.problems import of_drawing, of_signs, of_steps
from engine.teaching.scenes import Scene

_ADVENTURE_ID = "lesson"
_MOST_IN_A_GROUP = 9


class Actor(NamedTuple):
    symbol: str
    sheet: Sheet
    at: Cell


class FrontierScene(Scene[Battle]):
    """A lesson as a battle. `content` is the packs' with an Adventure made for it."""

    lesson: Lesson
    content: Content
    setup: Setup

    def __init__(self, content: Content, lesson: Lesson) -> None:
        self.lesson = lesson
        adventure = Adventure(name=lesson.name, stages=(lesson.stage,))
        self.content = evolve(content, adventure={_ADVENTURE_ID: adventure})
        self.setup = Setup(
            seed=lesson.seed,
            adventure=_ADVENTURE_ID,
            setting=lesson.setting,
            posses=(lesson.posse,),
            groups=tuple(group.sheet for group in lesson.hostiles.values()),
        )
        self._actors = actors = list(self._cast())
        self.cast = {a.symbol: [b.sheet.id for b in actors if b.symbol == a.symbol] for a in actors}

    def _cast(self) -> Iterator[Actor]:
        content, lesson = self.content, self.lesson
        riders = muster.posse_sheets(content, lesson.posse, 0)[: 1 + len(lesson.posse.deputies)]
        for symbol, sheet in zip(PIONEER_SYMBOLS, riders, strict=False):
            yield Actor(symbol, sheet, lesson.cells(symbol)[0])
        for symbol, group in lesson.hostiles.items():
            kin = muster.loner_sheet(content, self.setup, group.sheet)
            profile = kin.profile.plus(evolve(group.gain, moxie=0))
            for number, cell in enumerate(lesson.cells(symbol), start=1):
                yield Actor(symbol, evolve(kin, id=f"{kin.id[0]}{number}", profile=profile), cell)

    def opening(self) -> Iterator[Event]:
        lesson, content = self.lesson, self.content
        yield from (ev.Mustered(actor.sheet) for actor in self._actors)
        width, height = len(lesson.rows[0]), len(lesson.rows)
        floor = content.setting[lesson.setting].map.legend["."]
        bare = Layout({".": floor}, ("." * width,) * height, ("0" * width,) * height)
        yield ev.StageBegun(1, maps.stamped(bare, lesson.scenery))
        props = (
            (cell, terrain, prop)
            for symbol, terrain in lesson.legend.items()
            if (prop := content.terrain[terrain].prop)
            for cell in lesson.cells(symbol)
        )
        for number, (cell, terrain, prop) in enumerate(props, start=1):
            yield ev.Mustered(sheet := muster.prop_sheet(content, prop, number, terrain))
            yield ev.Deployed(sheet.id, cell)
        yield from (ev.Deployed(actor.sheet.id, actor.at) for actor in self._actors)
        if lesson.camp:
            yield ev.PhaseBegun(Phase.DEPLOY)
            return
        yield ev.RoundBegun(1)
        yield ev.PhaseBegun(Phase.STANDARD)
        yield ev.InitiativeTaken(posse_side(0), 1)
        yield from (ev.InitiativeTaken(g.sheet, g.initiative) for g in lesson.hostiles.values())

    def standing(self, decision: Decision) -> Answer | None:
        if isinstance(decision, Daring) and not self.lesson.camp:
            return Pass()
        return standing_answer(STANDING_ORDERS, decision)

    def shows(self, signs: Iterable[Sign], event: Event, after: Battle) -> bool:
        return shows(signs, event, after)

    def area_of(self, state: Battle, figure: str) -> Area:
        return who.area if (who := state.figures[figure]).on_board else 0

    def own_area(self, state: Battle) -> Area:
        return state.pioneer_area

    def is_won(self, state: Battle) -> bool:
        return goals.stage_is_won(state) and state.failure is None


def problems(content: Content) -> Iterator[Problem]:
    for name, hint in content.hint.items():
        yield from of_signs(("hint", name, "when"), hint.when, ev.BattleEvent)
    for name, lesson in content.lesson.items():
        path: Path = ("lesson", name)
        yield from of_drawing(path, lesson, [*lesson.hostiles, *PIONEER_SYMBOLS])
        yield from _zones(path, lesson)
        yield from _figures(path, lesson)
        yield from of_steps(path, lesson, ev.BattleEvent)


def _zones(path: Path, lesson: Lesson) -> Iterator[Problem]:
    drawn = block(min(len(lesson.rows[0]), SIDE), len(lesson.rows))
    for place, goal in enumerate(lesson.goals):
        if isinstance(goal, Zoned) and goal.zone.area & ~drawn:
            yield Problem((*path, "goals", place, "zone"), "this zone runs off the drawing")
    if lesson.camp and lesson.camp.area & ~drawn:
        yield Problem((*path, "camp"), "this zone runs off the drawing")


def _figures(path: Path, lesson: Lesson) -> Iterator[Problem]:
    riders = 1 + len(lesson.posse.deputies)
    if riders > len(PIONEER_SYMBOLS):
        yield Problem((*path, "posse"), f"a lesson has {len(PIONEER_SYMBOLS)} Pioneers at most")
    for place, symbol in enumerate(PIONEER_SYMBOLS):
        if (drawn := len(lesson.cells(symbol))) != (wanted := int(place < riders)):
            yield Problem((*path, "rows"), f'the Posse needs {wanted} "{symbol}", not {drawn}')
    sheets = [group.sheet for group in lesson.hostiles.values()]
    for symbol, group in lesson.hostiles.items():
        where = (*path, "hostiles", symbol)
        if symbol in PIONEER_SYMBOLS or not 1 <= len(lesson.cells(symbol)) <= _MOST_IN_A_GROUP:
            yield Problem(where, f"draw 1 to {_MOST_IN_A_GROUP}, by a symbol of their own")
        elif sheets.count(group.sheet) > 1:
            yield Problem((*where, "sheet"), "another symbol has this sheet")
