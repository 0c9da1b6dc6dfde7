"""Setting the scene of a lesson, and the faults that lessons and hints can have."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from engine.board.board import Layout
from engine.board.cells import Cell, block
from engine.board.mapgen import SIDE
from engine.frontier import events as ev
from engine.frontier import maps, muster
from engine.frontier.answers import Pass
from engine.frontier.decisions.offers import STANDING_ORDERS
from engine.frontier.decisions.turns import Daring
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.teaching import PIONEER_SYMBOLS, Lesson, Sign
from engine.frontier.definitions.world import Adventure, Zoned
from engine.frontier.state import Phase, Setup, Sheet, posse_side
from engine.kernel.decisions import Answer, Decision
from engine.kernel.events import Event
from engine.kernel.marks import Path, Problem
from engine.kernel.spelling import unknown
from engine.kernel.standing import standing_answer

_ADVENTURE_ID = "lesson"
_MOST_IN_A_GROUP = 9


class Actor(NamedTuple):
    symbol: str
    sheet: Sheet
    at: Cell


class Scene:
    """A lesson as a battle. `content` is the packs' with an Adventure made for it."""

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
        self.cast = list(self._cast())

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
        """The events that take the place of making a map and deploying on it."""
        lesson, content = self.lesson, self.content
        yield from (ev.Mustered(actor.sheet) for actor in self.cast)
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
        yield from (ev.Deployed(actor.sheet.id, actor.at) for actor in self.cast)
        if lesson.camp:
            yield ev.PhaseBegun(Phase.DEPLOY)
            return
        yield ev.RoundBegun(1)
        yield ev.PhaseBegun(Phase.STANDARD)
        yield ev.InitiativeTaken(posse_side(0), 1)
        yield from (ev.InitiativeTaken(g.sheet, g.initiative) for g in lesson.hostiles.values())

    def standing(self, decision: Decision) -> Answer | None:
        """The default orders, whatever the player's are, since the coaching describes those."""
        if isinstance(decision, Daring) and not self.lesson.camp:
            return Pass()
        return standing_answer(STANDING_ORDERS, decision)


def problems(content: Content) -> Iterator[Problem]:
    for name, hint in content.hint.items():
        yield from _signs(("hint", name, "when"), hint.when)
    for name, lesson in content.lesson.items():
        yield from _drawing(("lesson", name), lesson)
        yield from _figures(("lesson", name), lesson)
        for place, step in enumerate(lesson.steps):
            path: Path = ("lesson", name, "steps", place)
            yield from _signs((*path, "until"), step.until)
            for symbol in (each for each in step.marks if not lesson.cells(each)):
                yield Problem((*path, "marks"), f'"{symbol}" is not in the drawing')
            if step.reach and not step.marks:
                yield Problem((*path, "reach"), "this needs marks to reach")


def _signs(path: Path, signs: Sequence[Sign]) -> Iterator[Problem]:
    known = Event.variants | ev.BattleEvent.variants
    for place, sign in enumerate(signs):
        if sign.event not in known:
            yield Problem((*path, place, "event"), unknown("event", sign.event, known))


def _drawing(path: Path, lesson: Lesson) -> Iterator[Problem]:
    width = len(lesson.rows[0])
    known = {*lesson.legend, *lesson.hostiles, *PIONEER_SYMBOLS, *".0123456789"}
    known.update(*(step.marks for step in lesson.steps))
    for y, row in enumerate(lesson.rows):
        if len(row) != width:
            message = f"the row at y = {y} has {len(row)} symbols, and the first has {width}"
            yield Problem((*path, "rows", y), message)
        for symbol in sorted(set(row) - known):
            yield Problem((*path, "rows", y), f'"{symbol}" is no terrain, figure or mark')
    for symbol in sorted(lesson.legend.keys() & {*lesson.hostiles, *PIONEER_SYMBOLS, "."}):
        yield Problem((*path, "legend", symbol), "this symbol is taken; use another")
    drawn = block(min(width, SIDE), len(lesson.rows))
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
