"""What a web page shows at each stop of one game. The parts are the viewer's, but not laid out."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from engine.board.cells import Cell
from engine.kernel.events import Event
from tui.battlefield.camera import Subject
from tui.battlefield.window import Window
from tui.presenting.battle import Picture, Presenter, Spotlight
from tui.presenting.campaign import CampaignPresenter
from tui.presenting.game import Grain
from tui.replay.numbered_log import NumberedLog
from tui.replay.review import page as review_page
from tui.replay.review.moments import Moment, share
from tui.replay.review.review import Review, Stage
from tui.replay.tape import Tape
from tui.replay.web.lines import LineTable
from tui.toolkit import text
from tui.toolkit.shell import SMALLEST, Size

Data = dict[str, Any]
Story = Sequence[tuple[Any, Event]]

_HEADLINE_WIDTH = 120
_PANEL_WIDTH = 44
_FIRST_GRAPH = (
    "The graph is a first estimate. "
    "A page that is made after the battle's review also marks its luck and its poor choices."
)


class _Scene(NamedTuple):
    """What is drawn of a state, whatever is happening in it. Lines are given by their numbers."""

    state: Any
    actor: str
    picture: Picture
    headline: int
    panels: list[list[int]]


class Frames(ABC):
    """Asked for its steps in order, so that the game is folded and told only once."""

    def __init__(self, tape: Tape, table: LineTable, battle: int) -> None:
        self._tape, self._table, self._battle = tape, table, battle
        self._log = NumberedLog(tape)
        self._steps: list[int] = []

    @abstractmethod
    def _screen(self, story: Story, state: Any) -> Data:
        """The headline, the board and the panels, at the end of part of a step."""

    def of(self, steps: Sequence[int]) -> Iterator[Data]:
        """A frame after each roll of these steps, and at the end of each."""
        tape = self._tape
        for step in steps:
            start, end = tape.start_of(step), tape.end_of(step)
            story, at = list(tape.story(start, end)), start
            while (at := tape.after(at, Grain.ROLL)) < end:
                yield self._frame(at, story[: at - start], story[at - start][0], [Grain.ROLL])
            # A step also stands for the stops that were left out before it.
            since = tape.end_of(self._steps[-1]) if self._steps else 0
            grains = [
                grain
                for grain in Grain
                if tape.after(end - 1 if grain is Grain.ROLL else since, grain) <= end
            ]
            yield self._frame(end, story, tape.state_at(end), grains)
            self._steps.append(step)

    def _frame(self, at: int, story: Story, state: Any, grains: Sequence[Grain]) -> Data:
        tape, step, start = self._tape, self._tape.step_of(at), at - len(story)
        self._log.tell_to(at)
        earlier = tape.events[max(0, start - 100) : start]
        return {
            **self._screen(story, state),
            "battle": self._battle,
            "step": step,
            "grains": [grain.name.lower() for grain in grains],
            "now": self._table.numbers(each for _, each in self._log.since(step)),
            "why": self._table.numbers(tape.presenter.why(story, earlier)),
        }

    def about(self) -> Data:
        """What holds for all the frames that were made."""
        tape, number = self._tape, self._table.number
        first, last = self._steps[0], self._steps[-1]
        # Where marks meet the later one is shown, so Rounds come last, and our losses before them.
        landmarks = sorted(
            tape.landmarks, key=lambda each: (each[1].text.isdigit(), each[1].text == "X")
        )
        marks = ((tape.step_of(at + 1), mark) for at, mark in landmarks)
        return {
            "title": self._table.styles.printable(
                tape.presenter.status(tape.state_at(tape.end_of(last)))
            ),
            "steps": tape.steps,
            "first": first,
            "last": last,
            "log": [(step, number(each)) for step, each in self._log.since(first)],
            "marks": [(step, number((mark,))) for step, mark in marks if first <= step <= last],
        }


class CampaignFrames(Frames):
    def __init__(self, tape: Tape, table: LineTable, presenter: CampaignPresenter[Any]) -> None:
        super().__init__(tape, table, 0)
        self._presenter = presenter

    def _screen(self, story: Story, state: Any) -> Data:
        rows = self._presenter.tableau(state, SMALLEST.width, self._table.styles)
        return {
            "headline": self._table.number(text.line(self._presenter.status(state))),
            "title": "Campaign",
            "board": self._table.numbers(text.fit(row, SMALLEST.width) for row in rows),
            "columns": SMALLEST.width,
            "focus": (0, 0),
            "panels": [],
        }


class BattleFrames(Frames):
    def __init__(
        self, review: Review, table: LineTable, presenter: Presenter[Any], battle: int
    ) -> None:
        super().__init__(review.tape, table, battle)
        self._review, self._presenter = review, presenter
        self._window = Window()
        self._focus = Cell(0, 0)
        self._scene: _Scene | None = None

    def _screen(self, story: Story, state: Any) -> Data:
        return self._drawn(state, self._presenter.spotlight(story, state))

    def _drawn(self, state: Any, spotlight: Spotlight) -> Data:
        table, (actor, focus, marks) = self._table, spotlight
        self._focus = focus or self._focus
        _, _, picture, headline, panels = self._scene_of(state, actor)
        columns = 2 * picture.board.width + picture.grid.staggered
        size = Size(columns + 2, picture.board.height + 2)
        self._window.follow(picture, size, Subject(self._focus))
        framed = self._window.draw(picture, size, table.styles, (), marks)
        return {
            "headline": headline,
            "title": table.styles.printable(picture.title),
            "board": table.numbers(row[1:-1] for row in framed[1:-1]),
            "columns": columns,
            "focus": (2 * self._focus.x, self._focus.y),
            "panels": panels,
        }

    def _scene_of(self, state: Any, actor: str) -> _Scene:
        """A roll changes no state, so most rolls show the scene of the frame before."""
        presenter, table, scene = self._presenter, self._table, self._scene
        if not (scene and scene.state is state and scene.actor == actor):
            self._scene = scene = _Scene(
                state,
                actor,
                presenter.picture(state).with_selected(actor),
                table.number(presenter.headline(state, _HEADLINE_WIDTH)),
                [
                    table.numbers([text.line(panel.title), *panel.rows])
                    for panel in presenter.panels(state, 0, actor, _PANEL_WIDTH)
                ],
            )
        return scene

    def about(self) -> Data:
        review, about = self._review, super().about()
        moments = [each for each in review.moments if about["first"] <= each.step <= about["last"]]
        found_none = review_page.NO_MOMENTS if not review.moments else ""
        remark = _FIRST_GRAPH if review.stage is Stage.SKETCHED else review.refusal or found_none
        return about | {
            "side": self._table.styles.printable(review.side),
            "chances": [
                (chance, share(chance).text)
                for chance in review.chances[about["first"] - 1 : about["last"]]
            ],
            "moments": [self._moment(each) for each in moments],
            "remark": remark,
        }

    def _moment(self, moment: Moment) -> Data:
        """A frame outside the run of the others, with any better plan drawn on the board."""
        tape, better = self._tape, moment.better
        state = tape.state_at(moment.at)
        if better:
            screen = self._drawn(state, Spotlight(better.figure, better.focus, better.layers))
        else:
            screen = self._screen(list(tape.story(tape.start_of(moment.step), moment.at)), state)
        return screen | {
            "step": moment.step,
            "mark": self._table.number((moment.mark,)),
            "now": self._table.numbers([moment.title, *moment.details]),
        }
