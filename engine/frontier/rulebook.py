"""The frontier game as the kernel sees it."""

from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from fractions import Fraction
from typing import Any

from attrs import evolve

from engine.board.board import Board, Layout
from engine.board.cells import Cell, distance
from engine.frontier import arranging, drawings, lessons, recruiting, reducer, sandbox
from engine.frontier.answers import BattleAnswer
from engine.frontier.decisions.offers import STANDING_ORDERS
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.problems import problems
from engine.frontier.events import BattleEvent
from engine.frontier.queries import survey
from engine.frontier.rules import abilities, rounds, stages
from engine.frontier.rules import effects as effects  # Registers what each effect does.
from engine.frontier.state import STARTING_FRAK, Battle, Phase, Setup
from engine.kernel.campaign import CampaignRules
from engine.kernel.decisions import Answer, RefusedError, Seat
from engine.kernel.dice import Stream
from engine.kernel.events import Event
from engine.kernel.game_rules import Bot, View
from engine.kernel.marks import Path, Problem
from engine.kernel.random_bot import RandomBot
from engine.kernel.rulebook import Conclusion, Objective, Options, Rulebook, Sighting, Staged
from engine.kernel.rules import Rule, Table
from engine.kernel.spelling import unknown
from engine.kernel.strategist import Strategy
from engine.kernel.survey import Survey

_PHASES: Mapping[Phase, Callable[[Table[Battle]], Rule[None]]] = {
    Phase.SETUP: stages.begin_stage,
    Phase.DEPLOY: stages.deploy,
    Phase.START: rounds.start_round,
    Phase.AUDACIOUS: rounds.audacious,
    Phase.STANDARD: rounds.standard,
    Phase.END: rounds.end_round,
    Phase.RESTORE: stages.restore,
}


class Frontier(Rulebook[Battle]):
    id = "frontier"
    revision = 2
    event_family = BattleEvent
    answer_family = BattleAnswer
    content_type = Content
    setup_type = Setup
    standing_orders = STANDING_ORDERS
    options = frozenset(["adventure", "setting", "rep", "players", "harder", "easier", "forces"])
    triable = sandbox.MOST
    traceable = ("ability",)
    tried_apart = frozenset(["trail_event"])
    has_campaign = True

    def problems(self, content: Content) -> Iterator[Problem]:
        found = [*problems(content), *drawings.misdrawn(content)]
        yield from found or drawings.walled_off(content)
        yield from lessons.problems(content)
        for name, posse in content.posse.items():
            for fault in recruiting.faults(content, posse, rep=0):
                yield Problem(("posse", name), fault)

    def trials(self, content: Content, changed: Set[Path], unsound: Set[Path]) -> Iterator[Problem]:
        from engine.frontier.definitions import idle
        from engine.frontier.trials import too_few_to_nix, unreachable

        # The first two look at all the content, so they cannot be asked of the part in a save.
        yield from idle.problems(content)
        yield from too_few_to_nix(content)
        yield from unreachable(content, changed, unsound)

    def cautions(self, content: Content, added: Set[Path]) -> Iterator[Problem]:
        from engine.frontier.definitions.cautions import cautions

        return cautions(content, added)

    def arrange(self, content: Content, options: Options) -> Setup:
        self.refuse_foreign(options)
        for name in options.forces:
            if isinstance(name, str) and name not in content.posse:
                raise RefusedError(unknown("posse", name, content.posse))
        posses = (content.posse[each] if isinstance(each, str) else each for each in options.forces)
        return arranging.arrange(content, evolve(options, forces=tuple(posses)))

    def sandbox(self, content: Content, seed: int, tried: Mapping[str, Sequence[str]]) -> Staged:
        return sandbox.arrange(content, seed, tried)

    def start(self, content: Content, setup: Setup) -> Battle:
        ground = content.setting[setup.setting].map.legend["."]
        board = Board(Layout({".": ground}, (".",), ("0",)), content.terrain)
        given = dict(enumerate(setup.frak))
        frak = tuple(given.get(seat, STARTING_FRAK) for seat in range(len(setup.posses)))
        return Battle(content=content, setup=setup, board=board, frak=frak)

    def apply(self, state: Battle, event: Event) -> Battle:
        return reducer.apply(state, event)

    def proceed(self, table: Table[Battle]) -> Rule[None]:
        if table.state.deferred:
            return abilities.trigger_deferred(table)
        return _PHASES[table.state.phase](table)

    def winners(self, state: Battle) -> frozenset[Seat] | None:
        if state.outcome is None:
            return None
        return frozenset(state.seats if state.outcome.won else ())

    def seats(self, state: Battle) -> int:
        return len(state.seats)

    def sightings(self, state: Battle, seat: Seat) -> Iterator[Sighting]:
        return survey.sightings(state, seat)

    def objectives(self, state: Battle, seat: Seat) -> Iterator[Objective]:
        return survey.objectives(state)

    def conclusion(self, end: Battle) -> Conclusion:
        assert end.outcome is not None
        return Conclusion(end.setup.adventure, end.adventure.name, str(end.outcome.reason))

    def distance(self, a: Cell, b: Cell) -> int:
        return distance(a, b)

    def chances(self, state: Battle, answer: Answer) -> Mapping[str, Fraction]:
        return survey.chances(state, answer)

    def danger(
        self, view: View[Battle], answers: Sequence[Answer]
    ) -> Mapping[str, Mapping[str, float]]:
        from engine.frontier.forecast.dangers import Danger
        from engine.frontier.forecast.sampling import forecast

        dangers = forecast(self, view, answers).dangers
        own = (each.id for each in view.state.posse(view.seat))
        return {figure: dangers.get(figure, Danger())._asdict() for figure in own}

    def survey(self) -> Survey[Battle]:
        from engine.frontier.survey import FrontierSurvey

        return FrontierSurvey(self)

    def features(self, state: Battle) -> Mapping[str, Sequence[str]]:
        setup = state.setup
        return {
            "adventure": [setup.adventure],
            "setting": [setup.setting],
            "discipline": [each.discipline for posse in setup.posses for each in posse.deputies],
            "hostile": setup.groups,
            "ending": [f"stage {state.stage_number}, {state.outcome and state.outcome.reason}"],
        }

    def strategy(self) -> Strategy[Battle]:
        from engine.frontier.strategy import FrontierStrategy

        return FrontierStrategy()

    def bots(self) -> Mapping[str, Callable[[Stream], Bot]]:
        return {"tactician": _tactician, "strategist": self.strategist, "random": RandomBot}

    def campaign(self) -> CampaignRules[Any]:
        from engine.frontier.campaign.homestead import HOMESTEAD

        return HOMESTEAD


def _tactician(stream: Stream) -> Bot:
    # Imported here, so that a game with no bot in it starts sooner.
    from engine.frontier.tactician.bot import Tactician

    return Tactician(stream)


RULEBOOK = Frontier()
