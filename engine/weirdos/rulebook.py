"""The weirdos game as the kernel sees it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, ClassVar

from engine.board.board import Board, Layout
from engine.board.cells import Cell
from engine.kernel.campaign import CampaignRules
from engine.kernel.decisions import Answer
from engine.kernel.dice import Stream
from engine.kernel.events import Event
from engine.kernel.game_rules import Bot
from engine.kernel.marks import Problem
from engine.kernel.rules import Rule, Table
from engine.kernel.standing import Mode, StandingOrder
from engine.kernel.strategist import Strategy
from engine.kernel.survey import Survey
from engine.skirmish.events import TokenPlaced
from engine.skirmish.maps import Plot
from engine.skirmish.odds import Odds
from engine.skirmish.rulebook import Skirmish
from engine.skirmish.threats import Threat
from engine.weirdos import answers as say
from engine.weirdos import checking, forecasts, maps, mustering, warbands
from engine.weirdos.definitions.content import Content
from engine.weirdos.definitions.warbands import Warband
from engine.weirdos.events import PhaseBegun, WeirdosEvent
from engine.weirdos.queries import ground, threats
from engine.weirdos.recruiting import WarbandRecruiter
from engine.weirdos.reducer import REDUCER
from engine.weirdos.rules import rounds
from engine.weirdos.state import EDGES, SCALES, Battle, Figure, Phase, Setup


class Weirdos(Skirmish[Battle]):
    id = "weirdos"
    revision = 1
    has_campaign = True
    event_family = WeirdosEvent
    answer_family = say.WeirdosAnswer
    content_type = Content
    setup_type = Setup
    reducer = REDUCER
    force_kind = "warband"
    force_type = Warband
    recruiter = WarbandRecruiter
    sizes = tuple(SCALES)
    standing_orders: ClassVar[Mapping[str, StandingOrder]] = {
        "dodge": StandingOrder(Mode.WHEN_IT_MATTERS, 12),
        "overwatch": StandingOrder(Mode.WHEN_IT_MATTERS, 18),
        "first_strike": StandingOrder(Mode.WHEN_IT_MATTERS, 25),
        "power_attack": StandingOrder(Mode.WHEN_IT_MATTERS, 8),
        "power_defence": StandingOrder(Mode.WHEN_IT_MATTERS, 10),
        "power_will": StandingOrder(Mode.WHEN_IT_MATTERS, 20),
        "reply": StandingOrder(Mode.AUTOMATIC, 0),
        "regroup": StandingOrder(Mode.AUTOMATIC, 0),
        "free_use": StandingOrder(Mode.AUTOMATIC, 0),
        "sacrifice": StandingOrder(Mode.WHEN_IT_MATTERS, 20),
    }

    def cost(self, content: Content, force: Warband) -> int:
        return warbands.cost(content, force)

    def faults(self, content: Content, force: Warband, size: int) -> Iterator[str]:
        return warbands.faults(content, force, size)

    def problems(self, content: Content) -> Iterator[Problem]:
        yield from super().problems(content)
        yield from checking.problems(content)

    def plot(self, content: Content, setup: Setup) -> Plot:
        return maps.plot(SCALES[setup.size].side, EDGES[content.setting[setup.setting].edges])

    def lay_out(self, content: Content, setup: Setup, stream: Stream) -> Layout:
        board = Board(super().lay_out(content, setup, stream), content.terrain)
        return maps.screened(board, self.plot(content, setup).keep_clear, stream)

    def start(self, content: Content, setup: Setup) -> Battle:
        return mustering.start(content, setup)

    def past_set_up(self, tokens: Sequence[tuple[str, Cell]]) -> Iterator[Event]:
        for number, (sort, cell) in enumerate(tokens, start=1):
            yield TokenPlaced(f"{sort}_{number}", sort, cell)
        yield PhaseBegun(Phase.COMMAND)

    def proceed(self, table: Table[Battle]) -> Rule[None]:
        return rounds.proceed(table)

    def threat(self, battle: Battle, figure: Figure) -> Threat:
        return threats.threat(battle, figure)

    def has_line(self, battle: Battle, stand: Cell, cell: Cell) -> bool:
        return ground.is_clear(battle.board, stand, cell)

    def survey(self) -> Survey[Battle]:
        from engine.weirdos.survey import WeirdosSurvey

        return WeirdosSurvey()

    def odds(self, battle: Battle, answer: Answer) -> Odds | None:
        return forecasts.odds(battle, answer)

    def tactician(self, stream: Stream) -> Bot:
        from engine.weirdos.tactician import Tactician

        return Tactician(stream)

    def strategy(self) -> Strategy[Battle]:
        from engine.weirdos.strategy import WeirdosStrategy

        return WeirdosStrategy(self.tactician)

    @cache  # noqa: B019 (the one rulebook lives as long as the program)
    def campaign(self) -> CampaignRules[Any]:
        from engine.weirdos.campaign.rules import WeirdosCampaign

        return WeirdosCampaign(self)


RULEBOOK = Weirdos()
