"""Setting the scene of a skirmish's lesson, and the faults that one can have."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from engine.board.board import Layout
from engine.board.cells import Area, area_of, bit
from engine.board.mapgen import SIDE
from engine.kernel.decisions import Answer, Decision
from engine.kernel.events import Event, Roll
from engine.kernel.marks import Path, Problem
from engine.kernel.standing import Mode, StandingOrder, standing_answer
from engine.skirmish.events import Placed
from engine.skirmish.state import Battle
from engine.skirmish.teaching import SYMBOLS, Lesson, Sign
from engine.teaching.definitions import HEIGHTS, words_in
from engine.teaching.problems import of_drawing, of_signs, of_steps
from engine.teaching.scenes import Scene

if TYPE_CHECKING:
    from engine.skirmish.rulebook import Skirmish


class SkirmishScene(Scene[Battle[Any]]):
    lesson: Lesson

    def __init__(self, rulebook: "Skirmish[Any]", content: Any, lesson: Lesson) -> None:
        self.lesson, self.content, self._rulebook = lesson, content, rulebook
        self.setup = rulebook.setup_type(
            seed=lesson.seed,
            scenario=lesson.scenario,
            setting=lesson.setting,
            size=rulebook.sizes[0],
            forces=lesson.forces,
            layout=self._layout(),
        )
        self.start: Battle[Any] = rulebook.start(content, self.setup)
        self.cast = {
            symbol: [figure.id]
            for seat, symbols in enumerate(SYMBOLS)
            for symbol, figure in zip(symbols, self.start.force(seat), strict=False)
        }

    def _layout(self) -> Layout:
        rows, style = self.lesson.bare_rows, self.content.setting[self.lesson.setting].map
        ground = tuple("".join("." if c in HEIGHTS else c for c in row) for row in rows)
        heights = tuple("".join(c if c in HEIGHTS else "0" for c in row) for row in rows)
        return Layout({".": style.legend["."], **self.lesson.legend}, ground, heights)

    def opening(self) -> Iterator[Event]:
        for symbol, (figure,) in self.cast.items():
            yield Placed(figure, self.lesson.cells(symbol)[0])
        things = self.lesson.things.items()
        tokens = [(sort, cell) for symbol, sort in things for cell in self.lesson.cells(symbol)]
        yield from self._rulebook.past_set_up(tokens)

    def standing(self, decision: Decision) -> Answer | None:
        orders = self._rulebook.standing_orders
        if not self.lesson.asks:
            orders = dict.fromkeys(orders, StandingOrder(Mode.NEVER))
        return None if decision.seat else standing_answer(orders, decision)

    def shows(self, signs: Iterable[Sign], event: Event, after: Battle[Any]) -> bool:
        figure = after.figures.get(event.by if isinstance(event, Roll) else event.figure)
        seat = figure.seat if figure else getattr(event, "seat", None)
        side = None if seat is None else "rival" if seat else "own"
        return any(
            sign.event == event.tag
            and sign.side in (None, side)
            and not (sign.says and set(sign.says).isdisjoint(words_in(event)))
            for sign in signs
        )

    def area_of(self, state: Battle[Any], figure: str) -> Area:
        return bit(who.at) if (who := state.figures[figure]).on_board else 0

    def own_area(self, state: Battle[Any]) -> Area:
        return area_of(each.at for each in state.friends(0))

    def is_won(self, state: Battle[Any]) -> bool:
        return state.outcome is not None and 0 in state.outcome.winners

    def is_passed_by(self, event: Event, after: Battle[Any]) -> bool:
        return self.shows(self.lesson.passed_by, event, after)

    def faults(self) -> Iterator[Problem]:
        """Where the drawing does not suit the forces or the scenario. Paths start in the lesson."""
        scenario = self.start.scenario
        if scenario.sides > len(SYMBOLS) or self._rulebook.needs_set_up(scenario):
            message = f"{scenario.name} needs more of a set-up than a drawing can give"
            yield Problem(("scenario",), message)
        for seat, symbols in enumerate(SYMBOLS):
            figures = len(self.start.force(seat))
            if not 0 < figures <= len(symbols):
                message = f"a side has 1 to {len(symbols)} figures in a lesson, not {figures}"
                yield Problem(("forces", seat), message)
            for place, symbol in enumerate(symbols):
                if (drawn := len(self.lesson.cells(symbol))) != (wanted := int(place < figures)):
                    yield Problem(("rows",), f'its force needs {wanted} "{symbol}", not {drawn}')


def problems(content: Any, family: type[Event]) -> Iterator[Problem]:
    """What is wrong with any lesson by itself, whatever other entries say."""
    for name, lesson in content.lesson.items():
        path: Path = ("lesson", name)
        yield from of_drawing(path, lesson, [*"".join(SYMBOLS), *lesson.things])
        if not 1 < len(lesson.rows[0]) <= SIDE:
            yield Problem((*path, "rows"), f"a row has 2 to {SIDE} symbols")
        yield from of_steps(path, lesson, family)
        yield from of_signs((*path, "passed_by"), lesson.passed_by, family)
