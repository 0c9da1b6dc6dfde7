"""The hexwar game as the kernel sees it."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import Any

from attrs import evolve

from engine.board.board import Board
from engine.board.cells import Cell, cells, union
from engine.board.grids import HEXES
from engine.hexwar import attacks, missions, plots, rules, sight, threats
from engine.hexwar.definitions import BattleGroup, Content, Mission
from engine.hexwar.events import HexwarEvent, PhaseBegun
from engine.hexwar.goals import SiteGoal
from engine.hexwar.orders import HexwarAnswer, Melee, Shoot
from engine.hexwar.recruiting import BattleGroupRecruiter, fitted
from engine.hexwar.reducer import REDUCER
from engine.hexwar.state import Battle, Figure, Phase, Setup, Tally
from engine.kernel.campaign import CampaignRules
from engine.kernel.decisions import Answer, Seat
from engine.kernel.dice import Stream
from engine.kernel.events import Event
from engine.kernel.game_rules import Bot, Guess, View
from engine.kernel.marks import Problem
from engine.kernel.rulebook import Objective
from engine.kernel.rules import Rule, Table
from engine.kernel.strategist import Strategy
from engine.kernel.survey import Survey
from engine.skirmish.maps import Plot
from engine.skirmish.odds import Odds
from engine.skirmish.rulebook import Skirmish
from engine.skirmish.state import MOST_FIGURES, Token, figure_id
from engine.skirmish.threats import Threat


class Hexwar(Skirmish[Battle]):
    id = "hexwar"
    revision = 1
    hurt = "wound"
    event_family = HexwarEvent
    answer_family = HexwarAnswer
    content_type = Content
    setup_type = Setup
    reducer = REDUCER
    has_campaign = True
    grid = HEXES
    force_kind = "battle_group"
    force_type = BattleGroup
    recruiter = BattleGroupRecruiter
    sizes = (20, 12)
    largest_size = 999

    def cost(self, content: Content, force: BattleGroup) -> int:
        return force.tokens(content)

    def faults(self, content: Content, force: BattleGroup, size: int) -> Iterator[str]:
        if not force.fielded:
            yield "A Battle Group needs a unit."
        if len(force.fielded) > MOST_FIGURES:
            yield f"A Battle Group has at most {MOST_FIGURES} units."
        if (cost := self.cost(content, force)) > size:
            yield f"Its units cost {cost} tokens, and the limit is {size}."
        for unit in (content.unit[name] for name in dict.fromkeys(force.fielded)):
            if unit.faction != force.faction:
                faction = content.faction[force.faction]
                yield f"The {unit.name} does not fight for the {faction.name}."

    def ready(self, content: Content, size: int) -> Mapping[str, BattleGroup]:
        """At an unusual limit, the groups for the usual one are fitted to it."""
        made = super().ready(content, size)
        usual = {} if size in self.sizes else super().ready(content, self.sizes[0])
        groups = {name: fitted(content, group, size) for name, group in usual.items()}
        return {**{name: group for name, group in groups.items() if group.units}, **made}

    def problems(self, content: Content) -> Iterator[Problem]:
        yield from super().problems(content)
        for name, unit in content.unit.items():
            if unit.indirect and not unit.weapon_range:
                yield Problem(("unit", name, "indirect"), "this needs a weapon_range")
        for name, mission in content.scenario.items():
            yield from missions.problems(mission, ("scenario", name))

    def plot(self, content: Content, setup: Setup) -> Plot:
        return plots.plot(content.scenario[setup.scenario], setup)

    def start(self, content: Content, setup: Setup) -> Battle:
        sides = range(len(setup.forces))
        battle = Battle(
            content=content,
            setup=setup,
            board=Board(setup.layout, content.terrain),
            figures={f.id: f for seat in sides for f in _mustered(content, setup, seat)},
            tallies=tuple(Tally() for _ in sides),
            points=tuple(0 for _ in sides),
        )
        sites = plots.sites(battle)
        tokens = {name: Token(name, site.goal.tag, site.at) for name, site in sites.items()}
        return evolve(battle, sites=sites, tokens=tokens)

    def objectives(self, state: Battle, seat: Seat) -> Iterator[Objective]:
        """The mission as a whole, and then each of its goals."""
        mission = state.scenario
        progress = (state.points[seat], mission.points_to_win) if mission.points_to_win else None
        for whole in super().objectives(state, seat):
            yield whole._replace(progress=progress, by_round=mission.rounds)
        for goal in mission.goals:
            sites = {
                n: e for n, e in state.open_sites.items() if e.goal is goal and e.owner != seat
            }
            area = union(missions.area(state, site) for site in sites.values())
            if any(state.load(each) is goal for each in state.friends(seat)):
                area |= plots.zone(state, seat)
            prey = [each.id for each in state.enemies(seat) if each.bounty(goal)]
            yield Objective(goal.tag, mission.text, [*sites, *prey], list(cells(area)))

    def needs_set_up(self, scenario: Mission) -> bool:
        return any(isinstance(goal, SiteGoal) for goal in scenario.goals)

    def past_set_up(self, tokens: Sequence[tuple[str, Cell]]) -> Iterator[Event]:
        yield PhaseBegun(Phase.INITIATIVE)

    def proceed(self, table: Table[Battle]) -> Rule[None]:
        return rules.proceed(table)

    def keeps_secrets(self, state: Battle) -> bool:
        return state.phase is Phase.DEPLOYMENT

    def guess(self, view: View[Battle], stream: Stream) -> Guess[Battle]:
        seen = super().guess(view, stream)
        return Guess(rules.guess_deployment(seen.began, stream), seen.since)

    def threat(self, battle: Battle, figure: Figure) -> Threat:
        return threats.threat(battle, figure)

    def has_line(self, battle: Battle, stand: Cell, cell: Cell) -> bool:
        return sight.has_line(battle.board, stand, cell)

    def survey(self) -> Survey[Battle]:
        from engine.hexwar.survey import HexwarSurvey

        return HexwarSurvey()

    def odds(self, battle: Battle, answer: Answer) -> Odds | None:
        if isinstance(answer, Shoot | Melee) and (attack := rules.attack_of(battle, answer)):
            return attacks.odds(battle.figures[answer.figure], attack)
        return None

    def chances(self, state: Battle, answer: Answer) -> Mapping[str, Fraction]:
        found = super().chances(state, answer)
        # The chance to wound is shown as the book has it, which is for a shot that has hit.
        return found and {**found, "hurt": found["success"] * found["hurt"]}

    def tactician(self, stream: Stream) -> Bot:
        from engine.hexwar.tactician import Tactician

        return Tactician()

    def strategy(self) -> Strategy[Battle]:
        from engine.hexwar.strategy import HexwarStrategy

        return HexwarStrategy(self.tactician)

    @cache  # noqa: B019 (the one rulebook lives as long as the program)
    def campaign(self) -> CampaignRules[Any]:
        from engine.hexwar.campaign.rules import HexwarCampaign

        return HexwarCampaign(self)


def _mustered(content: Content, setup: Setup, seat: Seat) -> Iterator[Figure]:
    members = setup.forces[seat].members
    tokens = [content.unit[each.unit].tokens for each in members]
    for place, each in enumerate(members):
        yield Figure(
            id=figure_id(seat, place),
            seat=seat,
            name=each.title(content),
            unit=each.sheet(content),
            leads=place == tokens.index(max(tokens)),
            honours=each.honours,
        )


RULEBOOK = Hexwar()
