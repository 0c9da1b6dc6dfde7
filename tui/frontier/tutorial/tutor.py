"""Coaching a player through the steps of one lesson."""

from collections.abc import Callable, Sequence

from engine.board.cells import Area, area_of
from engine.frontier.definitions.teaching import Coaching
from engine.frontier.lessons import Scene
from engine.frontier.queries import goals
from engine.frontier.queries.signs import shows
from engine.frontier.state import Battle
from engine.kernel.events import Event
from tui.battle.coach import Bookmark, Coach, with_keys
from tui.battle.controls import Controls
from tui.battle.in_play import BattleInPlay
from tui.presenting.battle import Layer
from tui.toolkit import keys, text
from tui.toolkit.menu import Dialog
from tui.toolkit.text import Line, Span, line

_ROWS = 2


class Tutor(Coach):
    """Steps only advise: the goals end a lesson, so a player who goes their own way still can."""

    is_lesson = True

    def __init__(self, scene: Scene, title: str, ending: Callable[[Battle, bool], Dialog]) -> None:
        """`ending` makes the last box, from the battle and whether the lesson was passed."""
        self._scene = scene
        self._steps = scene.lesson.steps
        self._title = title
        self._ending = ending
        self._bookmark = Bookmark()
        self._ends: list[int] = []
        """For each finished step, how many events there had been, so that an undo reopens it."""
        self._battle: Battle | None = None
        self._picked_for: Coaching | None = None

    @property
    def step(self) -> Coaching:
        return self._steps[len(self._ends)]

    def follow(self, in_play: BattleInPlay) -> None:
        for event, after in self._bookmark.news(in_play):
            self._notice(event, after)
        place = self._bookmark.place
        if self.step.press == "undo":
            self._ends = [min(end, place) for end in self._ends]
        self._ends = [end for end in self._ends if end <= place]
        self._battle = battle = in_play.playback.state
        self.is_finished = _is_passed(battle) or battle.outcome is not None
        self._point()

    def _notice(self, event: Event, after: Battle) -> None:
        for place, step in enumerate(self._steps[len(self._ends) :], len(self._ends)):
            arrived = step.reach and self._cells(step) & after.pioneer_area
            if arrived or shows(step.until, event, after):
                self._finish(place)
            if place < len(self._ends) or not step.optional:
                return

    def prompted(self, controls: Controls) -> None:
        if self._picked_for is not self.step and controls.prompt:
            self._picked_for = self.step
            for symbol, sheet, _ in self._scene.cast:
                if symbol == self.step.picks and sheet.id in controls.prompt.figures:
                    controls.pick(sheet.id)

    def pressed(self, action: str) -> None:
        if action == self.step.press:
            self._finish(len(self._ends))
            self._point()

    def _finish(self, place: int) -> None:
        """The last step stays up until the lesson ends."""
        finished = min(place + 1, len(self._steps) - 1)
        self._ends += [self._bookmark.place] * (finished - len(self._ends))

    def _cells(self, step: Coaching) -> Area:
        figures = {actor.symbol for actor in self._scene.cast}
        return area_of(self._scene.lesson.cells("".join(set(step.marks) - figures)))

    def _point(self) -> None:
        area = self._cells(self.step)
        for actor in self._scene.cast:
            if self._battle and actor.symbol in self.step.marks:
                figure = self._battle.figures[actor.sheet.id]
                area |= figure.area if figure.on_board else 0
        self.marks = [] if self.is_finished else [Layer(area, "at_risk", "template")]

    def band(self, width: int) -> Sequence[Line]:
        head = text.rule(f"{self._title} · step {len(self._ends) + 1}/{len(self._steps)}", width)
        restart = line(" ", Span(keys.key_for("reload", keys.SANDBOX), "key"), " restarts ")
        top = text.overlay([head], [restart], width - 2 - text.width_of(restart), 0)
        coaching = () if self.is_finished else text.under("strong", with_keys(self.step.text))
        rows = [line(" ", row) for row in text.wrap(coaching, width - 2, indent=0)]
        return [*top, *text.padded(rows, width, max(_ROWS, len(rows)))]

    def verdict(self) -> Dialog:
        assert self._battle is not None
        return self._ending(self._battle, _is_passed(self._battle))


def _is_passed(battle: Battle) -> bool:
    return goals.stage_is_won(battle) and battle.failure is None
