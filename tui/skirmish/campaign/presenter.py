"""Any campaign between forces as the shared pages see it, worded by its `CampaignText`."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from engine.kernel.events import Answered, Conceded, Event, Roll
from engine.skirmish.campaign import events as ev
from engine.skirmish.campaign.state import OVER
from tui.campaign.controller import CampaignController, CampaignPages
from tui.presenting.game import Cue, Grain
from tui.presenting.log import Log
from tui.skirmish.campaign import story
from tui.skirmish.campaign.campaign_text import CampaignText
from tui.skirmish.campaign.decision_page import DecisionPage
from tui.skirmish.campaign.records import Ending
from tui.skirmish.campaign.story import Run, Story
from tui.toolkit import text
from tui.toolkit.shell import Page
from tui.toolkit.styles import Styles
from tui.toolkit.text import Line, Span, line


class SkirmishCampaignPresenter(CampaignPages[Run]):
    def __init__(self, view: CampaignText[Any]) -> None:
        self._view = view
        self.cues = {
            **{kind: Cue(name=name) for kind, name in view.notable.items()},
            ev.GamePosted: Cue(Grain.ROUND),
            ev.GameFought: Cue(Grain.ACTIVATION, name="Battle"),
            ev.StageBegun: Cue(Grain.ACTIVATION, quiet=True),
            Answered: Cue(Grain.ACTION),
            Conceded: Cue(Grain.ACTION),
            Roll: Cue(quiet=True),
        }

    def status(self, state: Run) -> str:
        sides = " v ".join(each.force.name for each in state.sides[:3])
        circuit, progress = self.outline(state)
        return f"{circuit}, {sides}: {progress}"

    def outline(self, state: Run) -> tuple[str, str]:
        progress = story.game_ahead(state)
        if state.stage == OVER:
            leaders = [story.side_name(state, seat) for seat in state.leaders()]
            progress = f"won by {' and '.join(leaders)}" if leaders else "drawn"
        return state.circuit.name, progress

    def scene(self, state: Run) -> object:
        """Only the end is a new scene: a `DecisionPage` turns itself at a new question."""
        return state.stage == OVER

    def page(self, controller: CampaignController[Run]) -> Page:
        return (DecisionPage if controller.decision else Ending)(controller, self._view)

    def log(self) -> Log[Run]:
        return story.CampaignLog(self._view)

    def landmark(self, before: Run, event: Event) -> Span | None:
        if isinstance(event, ev.GamePosted):
            return Span(str(story.next_game(before) % 10), "title")
        return None

    def moment(self, state: Run) -> str:
        return f"game {max(1, state.posted)}"

    def cast(self, state: Run) -> Mapping[str, Line]:
        return {str(seat): line(story.side(state, seat)) for seat in state.seats}

    def involved(self, event: Event) -> Collection[str]:
        return [str(event.seat)] if isinstance(event, Answered) else []

    def tableau(self, state: Run, width: int, styles: Styles) -> Sequence[Line]:
        rows = [line(Span(state.circuit.name, "title"))]
        for seat in state.seats:
            record = f"{text.counted(state.wins(seat), 'win')}, {state.scored(seat)} in all"
            purse = self._view.purse(state, seat)
            rows.append(text.joined([story.side(state, seat), record, purse]))
            names = (
                line(e.name, " ", text.under("dim", line(e.value)))
                for e in self._view.roster(state, seat)
            )
            rows.append(line("  ", text.joined(names)))
        return [line(" ", row) for row in text.wrap_all(rows, width - 2)]

    def chronicle(self, events: Story, end: Run) -> Sequence[Line]:
        return story.chronicle(self._view, events, end)
