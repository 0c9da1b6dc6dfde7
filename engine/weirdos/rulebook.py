"""The weirdos game as the kernel sees it."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from engine.board.board import Board, Layout
from engine.kernel.decisions import Answer
from engine.kernel.dice import Stream
from engine.kernel.events import Event
from engine.kernel.rules import Rule, Table
from engine.kernel.schema import Problem, either
from engine.kernel.standing import Mode, StandingOrder
from engine.skirmish.maps import Plot
from engine.skirmish.odds import Odds
from engine.skirmish.rulebook import Skirmish
from engine.skirmish.state import figure_id
from engine.weirdos import answers as say
from engine.weirdos import attacks, building, dice, maps, uses
from engine.weirdos.definitions import Content, Warband
from engine.weirdos.events import WeirdosEvent
from engine.weirdos.reducer import REDUCER
from engine.weirdos.rules import rounds
from engine.weirdos.state import EDGES, SCALES, Battle, Figure, Kit, Setup
from engine.weirdos.vocabulary import CELL_AIMS, Use


class Weirdos(Skirmish[Battle]):
    id = "weirdos"
    revision = 1
    event_family = WeirdosEvent
    answer_family = say.WeirdosAnswer
    content_type = Content
    setup_type = Setup
    force_kind = "warband"
    force_type = Warband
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
        return building.cost(content, force)

    def faults(self, content: Content, force: Warband, size: int) -> Iterator[str]:
        return building.faults(content, force, size)

    def problems(self, content: Content) -> Iterator[Problem]:
        yield from super().problems(content)
        kinds: dict[str, str] = {}
        for kind, name, ability in content.abilities():
            if (other := kinds.setdefault(name, kind)) != kind:
                yield Problem((kind, name), f"this id is taken by {other}.{name}", (other, name))
            for number, use in enumerate(ability.uses):
                for key, message in _misuses(use):
                    yield Problem((kind, name, "uses", number, key), message)
        for name, setting in content.setting.items():
            if not maps.wall_of(setting.map.legend, content.terrain):
                message = "this needs a solid terrain of height 2 or more, to break up sight lines"
                yield Problem(("setting", name, "map", "legend"), message)

    def plot(self, content: Content, setup: Setup) -> Plot:
        return maps.plot(SCALES[setup.size].side, EDGES[content.setting[setup.setting].edges])

    def lay_out(self, content: Content, setup: Setup, stream: Stream) -> Layout:
        board = Board(super().lay_out(content, setup, stream), content.terrain)
        return maps.screened(board, self.plot(content, setup).keep_clear, stream)

    def start(self, content: Content, setup: Setup) -> Battle:
        if setup.size not in SCALES:
            raise ValueError(f"there is no game of {setup.size} points")
        figures = (
            Figure(
                id=figure_id(seat, place),
                seat=seat,
                owner=seat,
                name=weirdo.name,
                weirdo=weirdo,
                kit=Kit(building.abilities(content, warband, weirdo, leader=not place)),
                cost=building.cost_of(content, warband, weirdo),
                leader=not place,
            )
            for seat, warband in enumerate(setup.forces)
            for place, weirdo in enumerate(building.roster(warband))
        )
        board = Board(setup.layout, content.terrain)
        return Battle(content=content, setup=setup, board=board, figures={f.id: f for f in figures})

    def apply(self, state: Battle, event: Event) -> Battle:
        return REDUCER.apply(state, event)

    def proceed(self, table: Table[Battle]) -> Rule[None]:
        return rounds.proceed(table)

    def odds(self, battle: Battle, answer: Answer) -> Odds | None:
        figures = battle.figures
        match answer:
            case say.Shoot(figure, target):
                return attacks.aimed_shot(battle, figures[figure], figures[target]).odds()
            case say.Fight(figure, target):
                return attacks.fight(battle, figures[figure], figures[target]).odds()
            case say.Invoke():
                return uses.odds(battle, answer)
            case say.Recover(figure) | say.Lift(figure):
                rolled = isinstance(answer, say.Recover) or battle.scenario.lift_roll
                return uses.unopposed(dice.will(battle, figures[figure])) if rolled else None
        return None


def _misuses(use: Use) -> Iterator[tuple[str, str]]:
    """Each key of a use that does not go with the others, and why."""
    for effect in use.effects:
        if use.aim not in effect.aims:
            yield "aim", f'"{effect.tag}" needs the aim {either(effect.aims)}'
    if use.roll == "opposed" and use.aim not in ("enemy", "all_enemies"):
        yield "roll", 'an opposed roll needs the aim "enemy" or "all_enemies"'
    if use.when == "initiative" and use.aim in CELL_AIMS:
        yield "when", "before the Initiative roll, a use cannot be aimed at a cell"


RULEBOOK = Weirdos()
