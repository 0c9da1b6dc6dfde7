"""The pages that a battle opens when nothing is being decided on them."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tui.battle.controls import Controls
from tui.battle.in_play import BattleInPlay
from tui.pages import save_trouble
from tui.pages.help import open_help
from tui.presenting.battle import Presenter
from tui.toolkit.menu import Dialog, Item
from tui.toolkit.reader import Reader
from tui.toolkit.shell import Shell
from tui.toolkit.text import Line, Span, line

if TYPE_CHECKING:
    from tui.replay.battle import BattleViewer

NO_BUILD = line("This battle is no part of a run that has a build.")


class SidePages:
    """`restarts` are the ways to begin again, which only a sandbox or a lesson has."""

    def __init__(
        self,
        shell: Shell,
        in_play: BattleInPlay,
        presenter: Presenter[Any],
        open_save: Callable[[Path], None],
        leave: Callable[[], object],
        restarts: Sequence[Item],
    ) -> None:
        self._shell = shell
        self._in_play = in_play
        self._presenter = presenter
        self._open_save = open_save
        self._leave = leave
        self._restarts = restarts

    def examine(self, controls: Controls) -> None:
        about = self._presenter.examine(
            self._in_play.playback.state, controls.cursor, controls.figure
        )
        plan = [(), line(Span("The plan", "title")), *controls.plan().lines]
        lines = [*about, *(plan if controls.plan().answers else ())]
        self._shell.open(Reader(self._shell, "Examine", lines))

    def look_back(self, from_the_start: bool = False) -> None:
        if self._in_play.session.game.trace and not from_the_start:
            # A replay is made of events alone, and so has none of the trace.
            self._shell.open(Reader(self._shell, "Log", self._in_play.playback.log, at_end=True))
        else:
            self._open_replay(from_the_start)

    def _open_replay(self, from_the_start: bool) -> "BattleViewer":
        from tui.replay.battle import BattleViewer
        from tui.replay.tape import Tape

        session = self._in_play.session
        tape = Tape(session.record, self._presenter, self._in_play.story_so_far())
        viewer = BattleViewer(self._shell, session.path, tape, self._presenter, self._open_save)
        viewer.bookmarker.is_on = True
        viewer.go_to(1 if from_the_start else tape.steps)
        self._shell.open(viewer)
        return viewer

    def _review(self) -> None:
        self._open_replay(from_the_start=True).open_review()

    def build(self, lines: Sequence[Line]) -> None:
        self._shell.open(Reader(self._shell, "The build, as this fight began", lines or [NO_BUILD]))

    def help(self, sandbox: bool) -> None:
        open_help(self._shell, self._presenter, self._in_play.playback.state, sandbox)

    def trouble(self, retry: Callable[[], object]) -> Dialog:
        session = self._in_play.session
        lines = save_trouble.explanation(session, self._in_play.trouble)
        items = (
            [save_trouble.way_on(self._shell, session, retry, self._open_save)]
            if self._in_play.can_retry
            else []
        )
        items += [*self._restarts, Item("Leave", self._leave)]
        return Dialog(self._shell, "The battle cannot go on", items, lines)

    def summary(self) -> Dialog:
        game = self._in_play.game
        story = self._in_play.session.record.story(game.history.events)
        title, lines = self._presenter.summary(story, game.state, self._in_play.own_seats)
        items = [
            Item("Done", self._leave),
            *self._restarts,
            Item("Look over the field", lambda: None),
            Item("Replay it", lambda: self.look_back(from_the_start=True)),
            Item("Review it: where did it turn?", self._review, key="r"),
        ]
        summary = Dialog(self._shell, title, items, [*lines, ()])
        summary.questions_put = 1
        return summary
