"""The hexwar game as the kernel sees it."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from engine.board.board import Board
from engine.board.cells import Cell
from engine.board.grids import HEXES
from engine.hexwar import attacks, rules, sight, threats
from engine.hexwar.definitions import BattleGroup, Content
from engine.hexwar.events import HexwarEvent, PhaseBegun
from engine.hexwar.orders import HexwarAnswer, Melee, Shoot
from engine.hexwar.recruiting import BattleGroupRecruiter
from engine.hexwar.reducer import REDUCER
from engine.hexwar.state import Battle, Figure, Phase, Setup
from engine.kernel.decisions import Answer
from engine.kernel.dice import Stream
from engine.kernel.events import Event
from engine.kernel.game_rules import Bot, Guess, View
from engine.kernel.marks import Problem
from engine.kernel.rules import Rule, Table
from engine.kernel.strategist import Strategy
from engine.kernel.survey import Survey
from engine.skirmish.maps import Plot, strip
from engine.skirmish.odds import Odds
from engine.skirmish.rulebook import Skirmish
from engine.skirmish.state import figure_id
from engine.skirmish.threats import Threat

_BOARDS = {20: (30, 20), 12: (24, 16)}
"""By token limit."""


class Hexwar(Skirmish[Battle]):
    id = "hexwar"
    revision = 1
    hurt = "wound"
    event_family = HexwarEvent
    answer_family = HexwarAnswer
    content_type = Content
    setup_type = Setup
    reducer = REDUCER
    grid = HEXES
    force_kind = "battle_group"
    force_type = BattleGroup
    recruiter = BattleGroupRecruiter
    sizes = tuple(_BOARDS)

    def cost(self, content: Content, force: BattleGroup) -> int:
        return sum(content.unit[name].tokens for name in force.units)

    def faults(self, content: Content, force: BattleGroup, size: int) -> Iterator[str]:
        if not force.units:
            yield "A Battle Group needs a unit."
        if (cost := self.cost(content, force)) > size:
            yield f"Its units cost {cost} tokens, and the limit is {size}."
        for unit in (content.unit[name] for name in dict.fromkeys(force.units)):
            if unit.faction != force.faction:
                faction = content.faction[force.faction]
                yield f"The {unit.name} does not fight for the {faction.name}."

    def problems(self, content: Content) -> Iterator[Problem]:
        yield from super().problems(content)
        for name, unit in content.unit.items():
            if unit.indirect and not unit.weapon_range:
                yield Problem(("unit", name, "indirect"), "this needs a weapon_range")

    def plot(self, content: Content, setup: Setup) -> Plot:
        """The rest of each zone may have cover in it."""
        width, height = _BOARDS[setup.size]
        west, east = (strip(width, height, edge, 1) for edge in rules.EDGES)
        return Plot(width, height, west | east)

    def start(self, content: Content, setup: Setup) -> Battle:
        figures = (
            Figure(id=figure_id(seat, place), seat=seat, name=unit.name, unit=unit)
            for seat, force in enumerate(setup.forces)
            for place, unit in enumerate(content.unit[name] for name in force.units)
        )
        board = Board(setup.layout, content.terrain)
        return Battle(content=content, setup=setup, board=board, figures={f.id: f for f in figures})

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


RULEBOOK = Hexwar()
