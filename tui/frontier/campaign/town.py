"""The town: its market, recruits and doctor, and the camp outside it."""

from bisect import bisect
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import ledger
from engine.frontier.campaign.state import Campaign
from engine.frontier.muster import POSSE_SIZE
from tui.campaign.controller import CampaignController
from tui.frontier.campaign import shop_rows
from tui.frontier.campaign.camp_picture import camp_picture
from tui.frontier.campaign.list_scene import ListScene
from tui.frontier.campaign.posse_page import PossePage
from tui.frontier.campaign.scene import Scene
from tui.toolkit import keys, text
from tui.toolkit.menu import Item
from tui.toolkit.shell import Size
from tui.toolkit.text import Line, Span, line

_TALL = 30
_LEAST_LIST_HEIGHT = 13


class _Section(NamedTuple):
    name: str
    caption: str
    rows: Callable[[Scene], list[Item]]


_CAMP = _Section("Camp", "To build", shop_rows.camp)
SECTIONS = (
    _Section("Market", "For sale", shop_rows.market),
    _Section("Sell", "Yours", shop_rows.selling),
    _Section("Recruits", "For hire", shop_rows.recruits),
    _Section("Doctor", "Injuries", shop_rows.doctor),
    _CAMP,
)
_STEPS = dict.fromkeys((*keys.LEFT, "shift+tab"), -1) | dict.fromkeys((*keys.RIGHT, "tab"), 1)


class Town(ListScene):
    title = "Town"

    def __init__(self, controller: CampaignController[Campaign]) -> None:
        super().__init__(controller)
        self.section = SECTIONS[0]

    def make_items(self) -> Sequence[Item]:
        return self.section.rows(self)

    def caption(self) -> str:
        return self.section.caption

    def hints(self) -> Sequence[tuple[str, str]]:
        undo = [("z", "undo")] if self.controller.can_undo() else []
        return [("←→", "section"), *self.verb_hint(), ("e", "leave town"), ("p", "Posse"), *undo]

    def banner(self, size: Size) -> Sequence[Line]:
        run, in_camp = self.run, self.section is _CAMP
        turn = f"Posse {self.seat + 1} of {len(run.seats)} " if len(run.seats) > 1 else ""
        tabs = line(" ", *map(self._tab, SECTIONS))
        rows = [text.spread(tabs, line(Span(turn, "key")), size.width)]
        if in_camp or size.height >= _TALL:
            names = ledger.improvements(run)
            planned = names[self.chooser.place] if in_camp and names else None
            rows += camp_picture(
                run, Size(size.width, size.height - 1 - _LEAST_LIST_HEIGHT), planned
            )
        return rows

    def _tab(self, section: _Section) -> Line:
        """A section's tab. The doctor's counts the injuries, since they are easily forgotten."""
        hurt = sum(len(each.injuries) for each in self.run.posse(self.seat))
        name = section.name + (f" +{hurt}" if hurt and section.rows is shop_rows.doctor else "")
        number = SECTIONS.index(section) + 1
        if section is self.section:
            return line(Span(f"[{number} {name}]", "chosen"))
        return line(" ", Span(str(number), "key"), f" {name} ")

    def handle(self, key: str) -> bool:
        if key in _STEPS:
            self._visit(SECTIONS.index(self.section) + _STEPS[key])
        elif key in tuple(keys.FIGURES[: len(SECTIONS)]):
            self._visit(keys.FIGURES.index(key))
        elif key == "p":
            self.shell.open(PossePage(self.controller))
        elif key == "e":
            self._leave()
        elif key in keys.BACK:
            self.notice = "e leaves town."
        else:
            return super().handle(key)
        return True

    def point(self, x: int, y: int) -> None:
        if y:
            super().point(x, y)
            return
        edges = accumulate((text.width_of(self._tab(each)) for each in SECTIONS), initial=1)
        if 0 <= (place := bisect(list(edges), x) - 1) < len(SECTIONS):
            self._visit(place)

    def _visit(self, place: int) -> None:
        self.section = SECTIONS[place % len(SECTIONS)]
        self.start_over()

    def _leave(self) -> None:
        fit = shop_rows.fit_to_ride(self.run, self.seat)
        hires = map(an.Hire, range(len(self.run.applicants)))
        if fit < POSSE_SIZE and not all(map(self.stop.refusal, hires)):
            about = line(f"Only {fit} of {POSSE_SIZE} can ride, and you can afford a recruit.")
            self.confirm("Leave short-handed?", [about], "Leave town", self._ride_on)
        else:
            self._ride_on()

    def _ride_on(self) -> None:
        self.answer(an.Onward())
