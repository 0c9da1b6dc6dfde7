"""Coaching a player through the steps of one lesson."""

from collections.abc import Callable, Sequence
from typing import Any

from engine.board.cells import Area, area_of, union
from engine.kernel.events import Event
from engine.teaching.definitions import Coaching
from engine.teaching.scenes import Scene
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

    def __init__(
        self, scene: Scene[Any], title: str, ending: Callable[[Any, bool], Dialog]
    ) -> None:
        """`ending` makes the last box, from the battle and whether the lesson was passed."""
        self._scene = scene
        self._steps = scene.lesson.steps
        self._title = title
        self._ending = ending
        self._bookmark = Bookmark()
        self._ends: list[int] = []
        """For each finished step, how many events there had been, so that an undo reopens it."""
        self._battle: Any = None
        self._passed = False
        self._picked_for: Coaching | None = None
        self._controls: Controls | None = None

    @property
    def step(self) -> Coaching:
        return self._steps[len(self._ends)]

    @property
    def heading(self) -> str:
        return f"{self._title} · {self.progress}"

    @property
    def progress(self) -> str:
        return f"step {len(self._ends) + 1}/{len(self._steps)}"

    def follow(self, in_play: BattleInPlay) -> None:
        for event, after in self._bookmark.news(in_play):
            self._notice(event, after)
            self._passed |= self._scene.is_passed_by(event, after)
        place = self._bookmark.place
        if self.step.press == "undo":
            self._ends = [min(end, place) for end in self._ends]
        self._ends = [end for end in self._ends if end <= place]
        self._battle = battle = in_play.playback.state
        self.is_finished = self._is_passed or in_play.game.rules.winners(battle) is not None
        self._point()

    def _notice(self, event: Event, after: Any) -> None:
        for place, step in enumerate(self._steps[len(self._ends) :], len(self._ends)):
            arrived = step.reach and self._cells(step) & self._scene.own_area(after)
            if arrived or self._scene.shows(step.until, event, after):
                self._finish(place)
            if place < len(self._ends) or not step.optional:
                return

    def prompted(self, controls: Controls) -> None:
        self._controls = controls
        if self._picked_for is not self.step and controls.prompt:
            self._picked_for = self.step
            for figure in self._scene.cast.get(self.step.picks or "", ()):
                if figure in controls.prompt.figures:
                    controls.pick(figure)

    def pressed(self, action: str) -> None:
        if action == self.step.press and self._battle:
            self._finish(len(self._ends))
            self._point()
            if self._controls:
                self.prompted(self._controls)

    def _finish(self, place: int) -> None:
        """The last step stays up until the lesson ends."""
        finished = min(place + 1, len(self._steps) - 1)
        self._ends += [self._bookmark.place] * (finished - len(self._ends))

    def _cells(self, step: Coaching) -> Area:
        return area_of(self._scene.lesson.cells("".join(set(step.marks) - set(self._scene.cast))))

    def _point(self) -> None:
        scene, cells = self._scene, self._cells(self.step)
        figures = (each for symbol in self.step.marks for each in scene.cast.get(symbol, ()))
        area = cells | union(scene.area_of(self._battle, each) for each in figures)
        self.marks = [] if self.is_finished else [Layer(area, "at_risk", "template")]
        self.spots = 0 if self.is_finished else cells & ~scene.own_area(self._battle)

    def band(self, width: int) -> Sequence[Line]:
        head = text.rule(self.heading, width)
        restart = line(" ", Span(keys.key_for("reload", keys.SANDBOX), "key"), " restarts ")
        top = text.overlay([head], [restart], width - 2 - text.width_of(restart), 0)
        coaching = () if self.is_finished else text.under("strong", with_keys(self.step.text))
        rows = [line(" ", row) for row in text.wrap(coaching, width - 2, indent=0)]
        return [*top, *text.padded(rows, width, max(_ROWS, len(rows)))]

    def verdict(self) -> Dialog:
        return self._ending(self._battle, self._is_passed)

    @property
    def _is_passed(self) -> bool:
        return self._passed or self._scene.is_won(self._battle)
