"""The last look at the Posse before it rides out."""

from collections.abc import Sequence
from itertools import takewhile

from engine.frontier.campaign import answers as an
from engine.frontier.campaign.events import JobTaken, StopReached
from engine.frontier.campaign.state import OWNER, Phase
from engine.kernel.events import Answered
from tui.frontier.campaign.job_board import goal_of, margined
from tui.frontier.campaign.posse_page import PossePage
from tui.frontier.campaign.trail_map import colour_of, trail_map
from tui.toolkit import text
from tui.toolkit.shell import Size
from tui.toolkit.text import Line, Span, line

_TALL = 34
_GOAL_ROWS = 6


class Outfit(PossePage):
    title = "Outfit"

    def banner(self, size: Size) -> Sequence[Line]:
        run, job = self.run, self.run.job
        assert job is not None
        setting = Span(run.content.setting[job.setting].name, colour_of(run.content, job.setting))
        parts = [Span(run.content.adventure[job.adventure].name, "title"), setting]
        if len(run.seats) > 1:
            parts.insert(0, Span(f"Posse {self.seat + 1} of {len(run.seats)} to saddle up", "key"))
        heading = line(" ", text.joined(parts))
        if size.height < _TALL:
            return [heading]
        goal = margined(list(goal_of(run, job)), size.width)[:_GOAL_ROWS]
        return [*trail_map(run, size.width, self.shell.styles.ascii_only), heading, *goal, ()]

    def hints(self) -> Sequence[tuple[str, str]]:
        onward = "ride out" if self.seat == self.run.seats[-1] else "next Posse"
        back = [("Esc", "map" if self.run.road else "board")] if self.seat == OWNER else []
        return [("Enter", onward), *self.row_hints(), *back]

    def handle(self, key: str) -> bool:
        if key != "enter":
            return super().handle(key)
        empty = self.run.saddles - len(self.run.riders(self.seat))
        idle = [each for each in self.run.posse(self.seat) if not (each.rides or each.resting)]
        if empty and idle:
            who = idle[0].name + (f" and {len(idle) - 1} more" if idle[1:] else "")
            about = line(f"{text.counted(empty, 'saddle')} empty, and {who} fit to ride.")
            self.confirm("Ride short-handed?", [about], "Ride out", self._ride)
        else:
            self._ride()
        return True

    def _ride(self) -> None:
        self.answer(an.Onward())

    def back(self) -> None:
        """Go back to the board or the map, and keep all that has been done here since."""
        if self.seat != OWNER:
            self.notice = "The first Posse is in the saddle, so the job stands."
            return
        controller = self.controller
        since = takewhile(
            lambda event: not isinstance(event, JobTaken | StopReached), reversed(controller.events)
        )
        done = [event.answer for event in since if isinstance(event, Answered)]
        for _ in range(len(done) + 1):
            if refusal := controller.undo():
                self.notice = refusal
                return
        if controller.state.phase in (Phase.BOARD, Phase.ROAD):
            for answer in reversed(done):
                controller.answer(answer)
