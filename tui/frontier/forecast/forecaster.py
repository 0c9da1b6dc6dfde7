"""What the battle page asks of the forecast, answered from the engine's."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

from engine.board.cells import Cell
from engine.frontier import answers as an
from engine.frontier.decisions.turns import Acting
from engine.frontier.forecast.dangers import Danger
from engine.frontier.forecast.orders import PossibleOrder, possible_orders
from engine.frontier.forecast.sampling import Forecast, forecast
from engine.frontier.forecast.targets import targets
from engine.frontier.queries import space
from engine.frontier.rulebook import RULEBOOK
from engine.frontier.state import Battle, Figure, FigureId, Side
from engine.kernel.decisions import Answer, Seat
from engine.kernel.derived import lazy, memoised
from engine.kernel.game import Standing
from engine.kernel.game_rules import View
from tui.frontier import panels, words
from tui.frontier.forecast import chances, dazed, paths, wards
from tui.frontier.forecast.consequences import consequences, threats_to_posse
from tui.frontier.forecast.shading import shading
from tui.frontier.plain import survey
from tui.presenting.battle import Panel
from tui.presenting.forecast import Drawing, Forecaster, PanelMaker
from tui.toolkit import text
from tui.toolkit.text import Line, Part, Span, line

_MOST_SPOKEN = 2


class _Foreseen(NamedTuple):
    consequences: Sequence[Line]
    danger: Line
    risk: Line


class FrontierForecaster(Forecaster[Battle]):
    def __init__(self, view: View[Battle], standing: Standing, show_odds: bool) -> None:
        self._view, self._battle, self._show_odds = view, view.state, show_odds
        self._forecast = partial(forecast, RULEBOOK, view, standing=standing)
        self._orders = cache(lambda group: list(possible_orders(RULEBOOK, view, group, standing)))

    def roughen(self) -> None:
        self._forecast = partial(self._forecast, budget=0)

    @lazy
    def _now(self) -> Forecast:
        return self._forecast()

    def panels(self) -> PanelMaker[Battle]:
        battle, now = self._battle, self._now
        dangers = {
            each.id: chances.column(now.dangers[each.id], now.is_exact) for each in battle.pioneers
        }
        aims = {group: self._group_aims(group) for group in battle.groups}
        despite_daze = {each.id: dazed.still_does(now, each) for each in battle.hostiles}
        return partial(self._panels, dangers, aims, despite_daze)

    def blank_panels(self) -> PanelMaker[Battle]:
        return partial(self._panels, {}, {}, {})

    def _group_aims(self, group: str) -> list[Line]:
        members = [each.id for each in self._battle.hostiles if each.sheet.entry == group]
        return [
            chances.targets(self._battle, [target], self._show_odds, by_id=True)
            for target in targets(self._now, members)
        ]

    def _panels(
        self,
        dangers: Mapping[FigureId, Line],
        aims: Mapping[str, Sequence[Line]],
        despite_daze: Mapping[FigureId, Line],
        state: Battle,
        seat: Seat,
        picked: str,
        width: int,
    ) -> Sequence[Panel]:
        if (state.stage_number, state.round) != (self._battle.stage_number, self._battle.round):
            dangers, aims, despite_daze = {}, {}, {}
        return [
            panels.posse_panel(state, seat, picked, width, dangers if self._show_odds else None),
            panels.hostiles_panel(state, width, aims, despite_daze),
        ]

    def allies(self) -> Drawing:
        return wards.drawing(self._now)

    def covers(self, answers: Sequence[Answer]) -> bool:
        return isinstance(self._view.decision, Acting) and any(
            isinstance(each, an.Action) for each in answers
        )

    def after(self, answers: Sequence[Answer]) -> Sequence[Line]:
        return self._foreseen(*answers).consequences

    def danger_after(self, answers: Sequence[Answer]) -> Line:
        return self._foreseen(*answers).danger if self._show_odds else ()

    def risk_after(self, answers: Sequence[Answer]) -> Line:
        return self._foreseen(*answers).risk

    @memoised
    def _foreseen(self, *answers: Answer) -> _Foreseen:
        """A lettered place is often aimed at too. Its forecast is too large to keep for that."""
        then, actor = self._forecast(answers), answers[-1].figure
        danger = then.dangers[actor]
        return _Foreseen(
            consequences(self._now, then, actor, self._show_odds),
            chances.column(danger, then.is_exact),
            chances.risk(self._now.dangers[actor], danger),
        )

    def enemy_at(self, cell: Cell) -> str:
        there = space.figure_at(self._battle, cell)
        return there.id if there and there.side is Side.HOSTILE else ""

    def intentions(self, enemy: str = "") -> Drawing:
        battle = self._battle
        shown = [battle.figures[enemy]] if enemy else battle.hostiles
        if self._awaits_initiative:
            ways = [(h.id, each.intentions[h.id]) for h in shown for each in self._possible(h)]
        else:
            ways = [(h.id, self._now.intentions[h.id][0]) for h in shown]
        return Drawing(paths.layers(battle, ways), self._account(shown[0]) if enemy else ())

    @property
    def _awaits_initiative(self) -> bool:
        return not self._battle.initiative

    def _possible(self, hostile: Figure) -> Sequence[PossibleOrder]:
        return self._orders(hostile.sheet.entry)

    def _account(self, hostile: Figure) -> list[Line]:
        """What a Hostile's marks on the board mean."""
        battle = self._battle
        if self._awaits_initiative:
            return [paths.possible_order(battle, hostile, each) for each in self._possible(hostile)]
        deeds = paths.deeds(battle, self._now.intentions[hostile.id][0])
        likely = " " if self._now.is_exact else " most likely "
        return [
            text.joined([line(words.ids(battle, [hostile.id]), likely, deeds), self._aim(hostile)])
        ]

    def _aim(self, hostile: Figure) -> Line:
        found = targets(self._now, [hostile.id])
        named = chances.targets(self._battle, found, self._show_odds)
        return dazed.still_does(self._now, hostile) or (line("going for ", named) if found else ())

    def shading(self, figure: str) -> Iterator[Drawing]:
        def danger_after(answers: Sequence[Answer]) -> Danger:
            return self._forecast(answers, budget=0).dangers[figure]

        decision = self._view.decision
        if self._show_odds and isinstance(decision, Acting) and figure in decision.points_by_figure:
            yield from shading(decision.repertoire(figure), danger_after)

    def spoken_dangers(self) -> Iterable[Part]:
        battle, now = self._battle, self._now
        yield "If the turn ended now:"
        for pioneer in sorted(battle.pioneers, key=lambda p: now.dangers[p.id][::-1], reverse=True):
            danger = now.dangers[pioneer.id]
            odds = [
                line(f"{harm} ", chances.percent(chance, now.is_exact))
                for harm, chance in (("wound", danger.hurt), ("Nix", danger.out))
                if self._show_odds and danger.hurt
            ]
            attacks = [
                chances.threat(battle, each, self._show_odds)
                for each in threats_to_posse(now)
                if each.target == pioneer.id
            ]
            calm = "in danger" if danger.hurt else "safe" if now.is_exact else "no harm foreseen"
            told = text.joined([*odds, *attacks[:_MOST_SPOKEN]])
            yield text.joined([pioneer.sheet.name, told or calm])
        yield from self.allies().lines
        if self._awaits_initiative:
            for hostile in battle.hostiles:
                faces = text.joined(self._account(hostile), "; ")
                yield line(words.name(battle, hostile.id), Span(", by its die: "), faces)

    def spoken_enemies(self, figure: str, origin: Cell) -> Iterable[Part]:
        battle = self._battle
        aims = {hostile.id: self._aim(hostile) for hostile in battle.hostiles}
        return survey.hostiles(battle, battle.figures.get(figure), origin, aims)
