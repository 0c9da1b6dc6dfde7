"""The heroes game as the kernel sees it."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from attrs import evolve

from engine.board.board import Layout
from engine.board.cells import Cell, cells
from engine.board.sight import is_blocked
from engine.heroes import checking, crews, forecasts, guessing, maps, mustering
from engine.heroes.answers import HeroesAnswer
from engine.heroes.definitions.content import Content
from engine.heroes.definitions.crews import Crew
from engine.heroes.definitions.scenarios import Part, Scenario
from engine.heroes.events import HeroesEvent, PhaseBegun
from engine.heroes.queries import sight, threats
from engine.heroes.recruiting import CrewRecruiter
from engine.heroes.reducer import REDUCER
from engine.heroes.rules import harm, turns
from engine.heroes.state import Battle, Figure, Phase, Setup
from engine.kernel.campaign import CampaignRules
from engine.kernel.decisions import Answer, RefusedError
from engine.kernel.dice import Stream
from engine.kernel.events import Event
from engine.kernel.game_rules import Bot, Guess, View
from engine.kernel.marks import Problem
from engine.kernel.rulebook import Options
from engine.kernel.rules import Rule, Table
from engine.kernel.spelling import unknown
from engine.kernel.standing import Mode, StandingOrder
from engine.kernel.strategist import Strategy
from engine.kernel.survey import Survey
from engine.skirmish.maps import Plot
from engine.skirmish.odds import Odds
from engine.skirmish.rulebook import Skirmish
from engine.skirmish.threats import Threat

STANDING_ORDERS = {
    "ace": StandingOrder(Mode.WHEN_IT_MATTERS, 25),
    "overwatch": StandingOrder(Mode.AUTOMATIC, 20),
    "reroll": StandingOrder(Mode.AUTOMATIC, 10),
    "force_reroll": StandingOrder(Mode.AUTOMATIC, 20),
    "renown": StandingOrder(Mode.WHEN_IT_MATTERS, 45),
    "reaction": StandingOrder(Mode.AUTOMATIC, 10),
    "sacrifice": StandingOrder(Mode.WHEN_IT_MATTERS, 25),
    "press": StandingOrder(Mode.WHEN_IT_MATTERS, 25),
}


class Heroes(Skirmish[Battle]):
    id = "heroes"
    revision = 2
    hurt, out = "wound", "out"
    event_family = HeroesEvent
    answer_family = HeroesAnswer
    content_type = Content
    setup_type = Setup
    rated = ("ace", "reaction", "sacrifice", "press")
    reducer = REDUCER
    has_campaign = True
    options = Skirmish.options | {"part"}
    force_kind = "crew"
    force_type = Crew
    recruiter = CrewRecruiter
    sizes = (crews.STANDARD, crews.WITH_A_LEGEND)
    optional_rules = ("night", "clock", "loose_mounts")
    standing_orders = STANDING_ORDERS

    def cost(self, content: Content, force: Crew) -> int:
        return crews.cost(content, force)

    def faults(self, content: Content, force: Crew, size: int) -> Iterator[str]:
        return crews.faults(content, force, size)

    def problems(self, content: Content) -> Iterator[Problem]:
        yield from super().problems(content)
        yield from checking.problems(content)

    def takes(self, scenario: Scenario, rule: str) -> bool:
        return rule != "clock" or scenario.clock == "optional"

    def parts(self, scenario: Scenario, sides: int) -> Mapping[str, Part]:
        return {name: scenario.parts[name] for name in scenario.parts_for(sides)}

    def arrange(self, content: Any, options: Options) -> Setup:
        """A part that is asked for with no scenario brings the first scenario that has it."""
        part = options.part
        if part is not None and options.scenario is None:
            homes = {
                each: name for name, s in reversed(content.scenario.items()) for each in s.parts
            }
            if part not in homes:
                raise RefusedError(unknown("part", part, homes))
            options = evolve(options, scenario=homes[part])
        setup = super().arrange(content, options)
        assert isinstance(setup, Setup)
        scenario = content.scenario[setup.scenario]
        played = scenario.parts_for(len(setup.forces))
        if part is not None and part not in played:
            has = f"Its parts are: {', '.join(played)}." if played else "Each side is for itself."
            raise RefusedError(f'Nobody plays "{part}" in {scenario.name}. {has}')
        return evolve(setup, part=part)

    def plot(self, content: Content, setup: Setup) -> Plot:
        return maps.plot(content.scenario[setup.scenario], len(setup.forces))

    def lay_out(self, content: Content, setup: Setup, stream: Stream) -> Layout:
        layout = super().lay_out(content, setup, stream)
        for fixture in content.scenario[setup.scenario].fixtures:
            for cell in cells(fixture.zone.area):
                layout = layout.with_terrain(cell, fixture.terrain)
        return layout

    def start(self, content: Content, setup: Setup) -> Battle:
        return mustering.start(content, setup)

    def needs_set_up(self, scenario: Scenario) -> bool:
        return bool(scenario.parts or scenario.props or scenario.pads)

    def past_set_up(self, tokens: Sequence[tuple[str, Cell]]) -> Iterator[Event]:
        yield PhaseBegun(Phase.DEAL)

    def proceed(self, table: Table[Battle]) -> Rule[None]:
        return turns.proceed(table)

    def withdraw(self, table: Table[Battle], figure: str) -> Rule[None]:
        return harm.remove(table, figure, "left")

    def keeps_secrets(self, state: Battle) -> bool:
        return state.round > 0

    def guess(self, view: View[Battle], stream: Stream) -> Guess[Battle]:
        return guessing.guess(view, stream)

    def threat(self, battle: Battle, figure: Figure) -> Threat:
        return threats.threat(battle, figure)

    def has_line(self, battle: Battle, stand: Cell, cell: Cell) -> bool:
        # Most lines that are asked about are blocked, and `is_clear` would remember each.
        return not is_blocked(battle.board, stand, cell) and sight.is_clear(battle, stand, cell)

    def murk(self, battle: Battle) -> Hashable:
        return battle.smoke

    def survey(self) -> Survey[Battle]:
        from engine.heroes.survey import HeroesSurvey

        return HeroesSurvey(self.rated)

    def odds(self, battle: Battle, answer: Answer) -> Odds | None:
        return forecasts.odds(battle, answer)

    def tactician(self, stream: Stream) -> Bot:
        from engine.heroes.tactician import Tactician

        return Tactician(self, self.strategy(), stream)

    def strategy(self) -> Strategy[Battle]:
        from engine.heroes.strategy import HeroesStrategy

        return HeroesStrategy(self.tactician)

    @cache  # noqa: B019 (the one rulebook lives as long as the program)
    def campaign(self) -> CampaignRules[Any]:
        from engine.heroes.campaign.rules import HeroesCampaign

        return HeroesCampaign(self)


RULEBOOK = Heroes()
