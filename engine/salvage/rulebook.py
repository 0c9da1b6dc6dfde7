"""The salvage game as the kernel sees it."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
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
from engine.salvage import checking, crews, forecasts, maps, mustering
from engine.salvage.answers import SalvageAnswer
from engine.salvage.definitions.content import Content
from engine.salvage.definitions.crews import Crew
from engine.salvage.definitions.scenarios import Scenario
from engine.salvage.events import HomesChosen, LootPlaced, PhaseBegun, SalvageEvent
from engine.salvage.queries import sight, threats
from engine.salvage.recruiting import CrewRecruiter
from engine.salvage.reducer import REDUCER
from engine.salvage.rules import harm, turn
from engine.salvage.state import Battle, Figure, Phase, Setup
from engine.skirmish.maps import Plot
from engine.skirmish.odds import Odds
from engine.skirmish.rulebook import Skirmish
from engine.skirmish.threats import Threat

_REROLLS_FROM = (9, 13, 17)
"""The gaps in level that give one more each."""


class Salvage(Skirmish[Battle]):
    id = "salvage"
    revision = 1
    event_family = SalvageEvent
    answer_family = SalvageAnswer
    content_type = Content
    setup_type = Setup
    rated = ("exert", "won", "held", "force_combat", "lift", "device")
    reducer = REDUCER
    has_campaign = True
    force_kind = "crew"
    force_type = Crew
    recruiter = CrewRecruiter
    sizes = (crews.BUDGET,)
    optional_rules = ("random_encounters", "unwanted_attention", "corners", "balancing")
    standing_orders: ClassVar[Mapping[str, StandingOrder]] = {
        "force_combat": StandingOrder(Mode.WHEN_IT_MATTERS, 20),
        "held": StandingOrder(Mode.AUTOMATIC, 45),
        "exert": StandingOrder(Mode.WHEN_IT_MATTERS, 50),
        "reroll": StandingOrder(Mode.WHEN_IT_MATTERS, 35),
        "bribe": StandingOrder(Mode.WHEN_IT_MATTERS, 30),
        "device": StandingOrder(Mode.AUTOMATIC, 50),
        "scramble": StandingOrder(Mode.AUTOMATIC, 50),
        "lift": StandingOrder(Mode.AUTOMATIC),
        "edge": StandingOrder(Mode.NEVER),
    }

    def cost(self, content: Content, force: Crew) -> int:
        return crews.cost(content, force)

    def faults(self, content: Content, force: Crew, size: int) -> Iterator[str]:
        return crews.faults(content, force, size)

    def problems(self, content: Content) -> Iterator[Problem]:
        yield from super().problems(content)
        yield from checking.problems(content)

    def cautions(self, content: Any, added: Any) -> Iterator[Problem]:
        yield from super().cautions(content, added)
        yield from checking.cautions(content)

    def plot(self, content: Content, setup: Setup) -> Plot:
        return maps.plot(content, setup)

    def lay_out(self, content: Content, setup: Setup, stream: Stream) -> Layout:
        return maps.lay_out(content, setup, stream)

    def start(self, content: Content, setup: Setup) -> Battle:
        crewed = (mustering.muster(content, crew, seat) for seat, crew in enumerate(setup.forces))
        return Battle(
            content=content,
            setup=setup,
            board=Board(setup.layout, content.terrain),
            figures={each.id: each for crew in crewed for each in crew},
            rerolls=_rerolls(setup),
        )

    def needs_set_up(self, scenario: Scenario) -> bool:
        has_places = scenario.fixtures or scenario.levers or scenario.pen
        return bool(has_places or scenario.rules or scenario.deployment != "edges")

    def past_set_up(self, tokens: Sequence[tuple[str, Cell]]) -> Iterator[Event]:
        yield HomesChosen((0, 1), ("west", "east"))
        for sort, cell in tokens:
            yield LootPlaced("data" if sort == "data" else "physical", cell)
        yield PhaseBegun(Phase.INITIATIVE)

    def proceed(self, table: Table[Battle]) -> Rule[None]:
        return turn.proceed(table)

    def withdraw(self, table: Table[Battle], figure: str) -> Rule[None]:
        return harm.remove(table, figure, "left")

    def threat(self, battle: Battle, figure: Figure) -> Threat:
        return threats.threat(battle, figure)

    def has_line(self, battle: Battle, stand: Cell, cell: Cell) -> bool:
        return sight.is_visible(battle, stand, cell) and not sight.is_walled_off(
            battle, stand, cell
        )

    def murk(self, battle: Battle) -> Hashable:
        return battle.darkness, battle.fog, battle.barriers

    def survey(self) -> Survey[Battle]:
        from engine.salvage.survey import SalvageSurvey

        return SalvageSurvey(self.rated)

    def odds(self, battle: Battle, answer: Answer) -> Odds | None:
        return forecasts.odds(battle, answer)

    def tactician(self, stream: Stream) -> Bot:
        from engine.salvage.tactician.bots import Tactician

        return Tactician(self, self.strategy(), stream)

    def strategy(self) -> Strategy[Battle]:
        from engine.salvage.strategy import SalvageStrategy

        return SalvageStrategy(self)

    @cache  # noqa: B019 (the one rulebook lives as long as the program)
    def campaign(self) -> CampaignRules[Any]:
        from engine.salvage.campaign.rules import SalvageCampaign

        return SalvageCampaign(self)


def _rerolls(setup: Setup) -> tuple[int, ...]:
    """Balancing Scenarios: the less seasoned of two crews has rerolls."""
    levels = [crews.level(c.captain, True) + crews.level(c.first_mate, False) for c in setup.forces]
    balanced = "balancing" in setup.optional and len(levels) == 2
    return tuple(
        balanced * sum(max(levels) - own >= gap for gap in _REROLLS_FROM) for own in levels
    )


RULEBOOK = Salvage()
