"""A battle replayed on the battle screen."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from content.files import BadFileError
from engine.board.cells import Cell
from engine.kernel.decisions import RefusedError
from saves.games import branches, records
from saves.games.follower import Follower
from tui.battlefield.camera import Subject
from tui.battlefield.info import Info
from tui.battlefield.screen import Screen
from tui.pages import unranking
from tui.presenting.battle import Presenter
from tui.presenting.log import Log
from tui.replay.review.moments import Moment
from tui.replay.review.page import ReviewPage
from tui.replay.review.review import Review
from tui.replay.tape import Tape
from tui.replay.viewer import Viewer
from tui.toolkit import keys
from tui.toolkit.menu import Dialog, Item, cycled
from tui.toolkit.reader import Reader
from tui.toolkit.shell import Shell, Size
from tui.toolkit.text import Line, line


class BattleViewer(Viewer):
    bindings = keys.REPLAY

    def __init__(
        self,
        shell: Shell,
        path: Path,
        tape: Tape,
        presenter: Presenter[Any],
        open_save: Callable[[Path], None],
        follower: Follower | None = None,
    ) -> None:
        super().__init__(shell, path, tape, follower)
        self.beyond: Callable[[], None] | None = None
        """What a step past the end does, in a campaign."""
        self.turn_to: Callable[[int], None] | None = None
        """Opens the review of the next battle or of the one before, in a campaign."""
        self.presenter = presenter
        self._open_save = open_save
        self._screen = Screen(self.presenter, info_title="This step")
        self._drawn: tuple[object, Sequence[Line]] | None = None
        self._focus = Cell(0, 0)
        self.actions |= {"luck": self._open_luck, "branch": self._ask_to_branch}
        self.actions["overview"] = self._toggle_overview
        self.review: Review = Review(shell.home, path, tape, presenter)
        self.moment: Moment | None = None
        """The moment of the review that is on show, until the replay moves."""
        self.actions |= {
            "next_moment": partial(self._to_moment, True),
            "previous_moment": partial(self._to_moment, False),
        }

    def word_battles_with(self, new_log: Callable[[], Log[Any]]) -> None:
        self.tape.new_log = new_log

    def rest(self) -> float | None:
        return 0 if self.review.is_working else None

    def work(self) -> None:
        self.review.work()

    def catch_up(self) -> None:
        super().catch_up()
        if self.review.tape is not self.tape:
            self.review = Review(self.shell.home, self.path, self.tape, self.presenter)

    def open_review(self) -> None:
        self.shell.open(ReviewPage(self.shell, self.review, self.show, self.turn_to))

    def show(self, moment: Moment) -> None:
        self.at, self.moment = moment.at, moment

    @property
    def on_show(self) -> Moment | None:
        return self.moment if self.moment and self.moment.at == self.at else None

    @property
    def step(self) -> int:
        return moment.step if (moment := self.on_show) else super().step

    def why(self) -> Sequence[Line]:
        if not (moment := self.on_show):
            return super().why()
        return [moment.title, *moment.details] if moment.better else [moment.title, *super().why()]

    def _to_moment(self, onward: bool) -> None:
        """The nearest moment in one direction, going round at the ends."""
        if not (moments := self.review.moments):
            self.open_review()
        elif (current := self.on_show) and current in moments:
            self.show(cycled(moments, current, 1 if onward else -1))
        elif onward:
            self.show(next((each for each in moments if each.at >= self.at), moments[0]))
        else:
            self.show(next((each for each in moments[::-1] if each.at <= self.at), moments[-1]))

    def advance(self) -> None:
        if self.beyond and self.at == self.tape.end:
            self.beyond()
        else:
            super().advance()

    def graph_height(self, size: Size) -> int:
        """The graph is tall only where that costs the board no row."""
        tall, state = super().graph_height(size), self.tape.state_at(self.at)
        beside = self._screen.layout(size._replace(height=size.height - tall), state)
        return tall if beside.board.height >= self._screen.picture(state).board.height + 2 else 1

    def hints(self) -> Sequence[tuple[str, str]]:
        better = self.on_show and self.on_show.better
        return [
            *([("branch", "try the better one")] if better else []),
            *([("next_moment", "next moment")] if self.review.moments else []),
            ("previous next", "step"),
            ("play", "pause" if self.playing else "play"),
            ("why", "why?"),
            *([("review", "review")] if self.review.chances else []),
            *self._screen.overview_hint(),
            ("find search", "find"),
            ("log", "log"),
            ("luck", "luck"),
            ("quit", "back"),
            ("bookmark", "bookmark"),
            *([] if better else [("branch", "play from here")]),
            ("previous_round next_round", "Round"),
        ]

    def body(self, size: Size) -> Sequence[Line]:
        overview = self._screen.wants_overview
        key = (self.tape, self.at, self.on_show, size, self.shell.styles, overview)
        if self._drawn is None or self._drawn[0] != key:
            self._drawn = key, self._drawing(size)
        return self._drawn[1]

    def _drawing(self, size: Size) -> Sequence[Line]:
        tape, state = self.tape, self.tape.state_at(self.at)
        story = list(tape.story(tape.start_of(tape.step_of(self.at)), self.at))
        actor, focus, marks = self.presenter.spotlight(story, state)
        earlier, now = self.log()
        info = Info(now)
        if moment := self.on_show:
            if better := moment.better:
                actor, focus, marks = better.figure, better.focus, better.layers
            earlier = [*earlier, *now] if better else earlier
            info = Info([moment.heading, *moment.details], vital=[moment.heading])
        self._focus = focus or self._focus
        # Given room, the timeline takes the place of the bottom border, so that the board fits.
        roomy = self._screen.layout(size, state).roomy
        has_plan = roomy or self._screen.wants_overview or moment
        needed = [self._screen.area_of(state, actor), *(mark.area for mark in marks)]
        rows = self._screen.draw(
            size if roomy else size._replace(height=size.height - 1),
            self.shell.styles,
            state,
            seat=0,
            picked=actor,
            subject=Subject(self._focus, needed),
            layers=(),
            marks=marks,
            info=info if has_plan else Info(),
            log=earlier if has_plan else [*earlier, *now],
            hints=(),
        )
        return rows[: size.height - 2]

    def _toggle_overview(self) -> None:
        self.notice = self._screen.toggle_overview()

    def _open_luck(self) -> None:
        lines = self.presenter.luck(self.tape.story(0, self.tape.end))
        self.shell.open(Reader(self.shell, "Luck", lines))

    def _ask_to_branch(self) -> None:
        if refusal := self.shell.seating.copy_refusal(self.path):
            self.notice = refusal
            return
        better = self.on_show and self.on_show.better
        about = [
            line("A new battle starts at the last decision before here, with fresh dice."),
            *([line("It opens with this. ", better.words)] if better else []),
            line("This one stays as it is, and the new one counts toward no campaign."),
            (),
        ]
        items = [Item("Play from here", self._ask_about_rank), Item("Keep watching", lambda: None)]
        self.shell.open(Dialog(self.shell, "Play from here?", items, about))

    def _ask_about_rank(self) -> None:
        try:
            # No rank is given up for a branch that there is no room for.
            self.shell.home.need_room()
        except BadFileError as error:
            self.notice = str(error)
        else:
            unranking.ask_first(self.shell, self.path, "Playing from here", self._branch)

    def _branch(self) -> None:
        better = self.on_show and self.on_show.better
        try:
            opening = better.answers if better else ()
            path = branches.branch(self.shell.home, records.read(self.path), self.at, opening)
        except (BadFileError, RefusedError) as error:
            self.notice = str(error)
        else:
            self._open_save(path)
