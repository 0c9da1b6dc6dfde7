"""The frontier game as the battle screen sees it."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from engine.board.cells import Cell
from engine.frontier import events as ev
from engine.frontier.decisions.offers import Offer
from engine.frontier.decisions.turns import Acting, Daring, Deploying, Mending
from engine.frontier.rulebook import RULEBOOK
from engine.frontier.state import Battle
from engine.kernel.decisions import Seat
from engine.kernel.events import Event
from engine.kernel.game import Standing
from engine.kernel.game_rules import View
from tui.frontier import (
    deploying_and_daring,
    examining,
    happenings,
    headline,
    manuals,
    panels,
    picture,
    questions,
    replaying,
    summary,
    tracing,
)
from tui.frontier.log import BattleLog
from tui.presenting.battle import (
    Frame,
    Layer,
    Panel,
    Picture,
    Presenter,
    Prompt,
    Query,
    Spotlight,
)
from tui.presenting.forecast import Forecaster
from tui.presenting.happenings import Happening
from tui.presenting.log import Log
from tui.toolkit.styles import Styles
from tui.toolkit.text import Line, Span

_UPSETS = (ev.Reacted, ev.Stumbled, ev.Wounded, ev.Stunned, ev.TurnEnded, ev.Exploded)


class FrontierPresenter(Presenter[Battle]):
    rulebook = RULEBOOK
    topics = questions.TOPICS
    boost = "Moxie"
    has_shortlists = True
    key_meanings: Mapping[str, str] = {"peril": "shade the ground by its danger to this figure"}
    cues = replaying.CUES

    def side_name(self, state: Battle, seat: Seat) -> str:
        return state.setup.posses[seat].name

    def status(self, state: Battle) -> str:
        adventure, progress = self.outline(state)
        return f"{adventure}, {state.setting.name}: {progress}"

    def outline(self, state: Battle) -> tuple[str, str]:
        if state.outcome:
            progress = "victory" if state.outcome.won else "defeat"
        else:
            progress = f"Round {state.round}" if state.round else "deploying"
        return state.adventure.name, f"Stage {state.stage_number}, {progress}"

    def headline(self, state: Battle, width: int) -> Line:
        return headline.headline(state, width)

    def picture(self, state: Battle) -> Picture:
        return picture.picture(state)

    def peril(self, state: Battle, seat: Seat) -> Sequence[Layer]:
        return [Layer(picture.watched(state), "watched", "watched")]

    def panels(self, state: Battle, seat: Seat, picked: str, width: int) -> Sequence[Panel]:
        return [panels.posse_panel(state, seat, picked, width), panels.hostiles_panel(state, width)]

    def roster(self, state: Battle, seat: Seat) -> Sequence[str]:
        return [figure.id for figure in state.posse(seat)]

    def prompt(self, view: View[Battle], show_odds: bool) -> Prompt | Query:
        match decision := view.decision:
            case Acting():
                # A battle opens with deploying, which needs neither the planner nor the forecast.
                from tui.frontier.acting import ActingPrompt

                return ActingPrompt(decision, show_odds)
            case Deploying():
                return deploying_and_daring.DeployingPrompt(decision)
            case Daring():
                return deploying_and_daring.DaringPrompt(decision, show_odds)
            case Mending():
                return questions.mending_query(decision)
        assert isinstance(decision, Offer)
        return questions.offer_query(view.state, decision, show_odds)

    def forecaster(
        self, view: View[Battle], standing: Standing, show_odds: bool
    ) -> Forecaster[Battle] | None:
        if not (isinstance(view.decision, Acting | Daring | Offer) and view.state.round):
            return None
        from tui.frontier.forecast.forecaster import FrontierForecaster

        return FrontierForecaster(view, standing, show_odds)

    def examine(self, state: Battle, cell: Cell, picked: str) -> Sequence[Line]:
        return list(examining.examine(state, cell, state.figures.get(picked)))

    def legend(self, state: Battle, styles: Styles) -> Sequence[Line]:
        return [*examining.legend(state, styles), (), *examining.briefing(state)]

    def manuals(self, state: Battle | None) -> Sequence[str]:
        # Only a trail with lands carries FRAK into a fight.
        return manuals.ALL if state is None or state.setup.frak else [manuals.BATTLES]

    def log(self) -> Log[Battle]:
        return BattleLog()

    def traced(self, fact: object) -> str:
        return tracing.worded(fact)

    def landmark(self, before: Battle, event: Event) -> Span | None:
        return replaying.landmark(before, event)

    def loser(self, before: Battle, event: Event) -> Span | None:
        return replaying.loser(before, event)

    def moment(self, state: Battle) -> str:
        return f"{state.stage_number}.{state.round}"

    def cast(self, state: Battle) -> Mapping[str, Line]:
        return replaying.cast(state)

    def involved(self, event: Event) -> Collection[str]:
        return replaying.involved(event)

    def spotlight(self, story: Sequence[tuple[Battle, Event]], after: Battle) -> Spotlight:
        return replaying.spotlight(story, after)

    def why(
        self, story: Sequence[tuple[Battle, Event]], earlier: Sequence[Event]
    ) -> Sequence[Line]:
        from tui.frontier.why.steps import why

        return why(story, earlier)

    def luck(self, story: Iterable[tuple[Battle, Event]]) -> Sequence[Line]:
        from tui.frontier.luck import luck

        return luck(story)

    def frames(self, before: Battle, event: Event, after: Battle) -> Sequence[Frame]:
        return picture.frames(before, event, after)

    def happening(self, before: Battle, event: Event, after: Battle) -> Happening:
        return happenings.happening(before, event)

    def with_figure_at(self, state: Battle, figure: str, cell: Cell) -> Battle:
        return state.supposing(state.figures[figure], cell)

    def standing(self, state: Battle) -> Line:
        return headline.goal_progress(state)

    def upsets_plans(self, event: Event) -> bool:
        return isinstance(event, _UPSETS)

    def round_of(self, state: Battle) -> object:
        # Deployment counts as part of the first Round.
        return state.stage_number, max(state.round, 1)

    def summary(
        self, story: Iterable[tuple[Battle, Event]], end: Battle, own: Collection[Seat]
    ) -> tuple[str, Sequence[Line]]:
        return summary.summary(story, end)


PRESENTER = FrontierPresenter()
