"""Any skirmish as the battle screen sees it, in the words of its rulebook's view."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from engine.board.cells import Cell
from engine.kernel.decisions import Answer, Seat
from engine.kernel.events import Conceded, Event
from engine.kernel.game_rules import View
from engine.skirmish import events as ev
from engine.skirmish.decisions import Choice, Orders
from engine.skirmish.state import Battle
from tui.presenting.battle import Frame, Layer, Panel, Picture, Presenter, Prompt, Query, Spotlight
from tui.presenting.forecast import Drawing
from tui.presenting.game import Cue, Grain
from tui.presenting.happenings import Happening
from tui.presenting.log import Log
from tui.skirmish import briefing, examining, happenings, legend, panels, picture, review, words
from tui.skirmish.prompt import OrdersPrompt
from tui.skirmish.threats import Threats
from tui.skirmish.view import SkirmishView
from tui.toolkit import text
from tui.toolkit.styles import Styles
from tui.toolkit.text import Line, Span, line

B = TypeVar("B", bound=Battle[Any])

_CUES: Mapping[type[Event], Cue] = {
    ev.Removed: Cue(name="Loss"),
    ev.Attacked: Cue(Grain.ACTION, name="Attack"),
    ev.Moved: Cue(Grain.ACTION, name="Move"),
    ev.RoundBegun: Cue(Grain.ROUND),
    ev.Ended: Cue(Grain.ACTION),
    Conceded: Cue(Grain.ACTION),
}
_ONLY_IF_WORDED = ("ride", "charge", "interact", "overwatch", "rally", "withdraw", "dare")


class SkirmishPresenter(Presenter[B]):
    rivals = True

    def __init__(self, view: SkirmishView[B]) -> None:
        self.view = view
        self.rulebook = view.rulebook
        self.topics = view.topics
        self.cues = {**_CUES, **view.cues}
        unused = dict.fromkeys((*_ONLY_IF_WORDED, "more", "less", "intentions", "build"), "")
        self.key_meanings = {
            **unused,
            "move": "move, or place while deploying",
            "peril": "show or hide where the enemy can move and strike next",
            **view.key_meanings,
        }
        self._threats: Threats | None = None

    def status(self, state: B) -> str:
        sides = " v ".join(force.name for force in state.setup.forces[:3])
        scenario, progress = self.outline(state)
        return f"{scenario}, {sides}: {progress}"

    def outline(self, state: B) -> tuple[str, str]:
        return state.scenario.name, text.plain(panels.progress(self.view, state))

    def headline(self, state: B, width: int) -> Line:
        return panels.headline(self.view, state, width)

    def briefing(self, state: B, seat: Seat) -> Sequence[Line]:
        return list(briefing.briefing(self.view, state, seat))

    def goal(self, state: B, seat: Seat) -> Line:
        return briefing.goal(self.view, state, seat)

    def picture(self, state: B) -> Picture:
        return picture.picture(self.view, state)

    def peril(self, state: B, seat: Seat) -> Sequence[Layer]:
        """They are a part of the `threats`."""
        return ()

    def threats(self, state: B, seat: Seat, cursor: Cell) -> Drawing:
        known = self._threats
        if not (known and known.state is state and known.seat == seat):
            known = self._threats = Threats(self.view, state, seat)
        return known.shading(cursor)

    def panels(self, state: B, seat: Seat, picked: str, width: int) -> Sequence[Panel]:
        return panels.panels(self.view, state, seat, picked, width)

    def roster(self, state: B, seat: Seat) -> Sequence[str]:
        return [figure.id for figure in state.force(seat)]

    def side_name(self, state: B, seat: Seat) -> str:
        return words.side_name(state, seat)

    def prompt(self, view: View[B], show_odds: bool) -> Prompt | Query:
        if isinstance(decision := view.decision, Orders):
            return OrdersPrompt(self.view, decision, show_odds)
        assert isinstance(decision, Choice)
        return self._query(view.state, decision, show_odds)

    def _query(self, battle: B, decision: Choice, show_odds: bool) -> Query:
        shown = (
            decision.gains if show_odds and decision.subject not in self.view.rulebook.rated else ()
        )
        gains = dict(zip(decision.listed[1:], shown, strict=False))

        def row(answer: Answer) -> Line:
            own = self.view.choice(decision, answer) or words.label(self.view, battle, answer)
            if gains.get(answer, 0) <= 0:
                return line(own)
            return line(own, Span("  +", "good"), text.chance(gains[answer], "good"))

        title, lines = self.view.question(decision, show_odds)
        if battle.setup.people > 1:
            title = f"{words.side_name(battle, decision.seat)}: {title}"
        figure = battle.figures.get(decision.figure)
        return Query(
            title,
            lines,
            [(row(answer), answer) for answer in decision.listed],
            declined=decision.declined if decision.subject in self.topics else None,
            focus=figure.at if figure and figure.on_board else None,
            opens_turn=figure is None,
        )

    def examine(self, state: B, cell: Cell, picked: str) -> Sequence[Line]:
        return list(examining.examine(self.view, state, cell, picked))

    def legend(self, state: B, styles: Styles) -> Sequence[Line]:
        return list(legend.legend(self.view, state, styles))

    def log(self) -> Log[B]:
        return self.view.log()

    def landmark(self, before: B, event: Event) -> Span | None:
        if isinstance(event, ev.RoundBegun):
            return Span(str(event.number % 10), "title")
        if isinstance(event, ev.Removed) and event.by:
            return Span("x", "good") if before.figures[event.figure].seat else Span("X", "bad")
        return None

    def loser(self, before: B, event: Event) -> Span | None:
        if isinstance(event, ev.Removed) and event.by:
            return words.side(before, before.figures[event.figure].seat)
        return None

    def moment(self, state: B) -> str:
        return f"{self.view.round_name[0].lower()}{state.round}"

    def cast(self, state: B) -> Mapping[str, Line]:
        return {figure: line(words.name(state, figure)) for figure in state.figures}

    def involved(self, event: Event) -> Collection[str]:
        if isinstance(event, ev.Placed) or self.cues.get(type(event), Cue()).quiet:
            return ()
        return [event.figure, event.target]

    def spotlight(self, story: Sequence[tuple[B, Event]], after: B) -> Spotlight:
        return picture.spotlight(self.view, story)

    def why(self, story: Sequence[tuple[B, Event]], earlier: Sequence[Event]) -> Sequence[Line]:
        return review.why(self.view, story)

    def luck(self, story: Iterable[tuple[B, Event]]) -> Sequence[Line]:
        return review.luck(self.view, story)

    def frames(self, before: B, event: Event, after: B) -> Sequence[Frame]:
        return picture.frames(self.view, before, event, after)

    def happening(self, before: B, event: Event, after: B) -> Happening:
        return happenings.happening(self.view, before, event, after)

    def with_figure_at(self, state: B, figure: str, cell: Cell) -> B:
        return state.changed(figure, at=cell)

    def standing(self, state: B) -> Line:
        view = self.view
        return text.joined(
            line(words.side(state, s), " ", view.score(state, s)) for s in state.seats
        )

    def upsets_plans(self, event: Event) -> bool:
        """No plan is more than one answer."""
        return False

    def round_of(self, state: B) -> object:
        # Setting up counts as part of the first round.
        return max(state.round, 1)

    def summary(
        self, story: Iterable[tuple[B, Event]], end: B, own: Collection[Seat]
    ) -> tuple[str, Sequence[Line]]:
        return review.summary(self.view, story, end, own)
