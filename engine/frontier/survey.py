"""What users' bots are told of a frontier battle."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Literal

from engine.board.cells import Cell
from engine.board.paths import STRAIGHT
from engine.frontier.answers import Charge, Move
from engine.frontier.decisions.offers import Offer
from engine.frontier.decisions.repertoire import ActionPoints, Repertoire, fresh_points
from engine.frontier.decisions.turns import Acting, Interrupting
from engine.frontier.forecast.sampling import forecast
from engine.frontier.queries import attacks, reach, sight, space, stats
from engine.frontier.state import Battle, Figure, Side
from engine.kernel import survey as shared
from engine.kernel.decisions import Answer, Decision, Seat
from engine.kernel.game_rules import GameRules, View

_WEAPON_STATS = ("dice", "actions", "blast", "armor_piercing", "shield_phasing", "lethal", "reload")


class FrontierSurvey(shared.Survey[Battle]):
    def __init__(self, rules: GameRules[Battle]) -> None:
        self._rules = rules

    def details(self, state: Battle, figure: str) -> shared.Details:
        who = state.figures[figure]
        actions, free_move = _action_points(state, who)
        weapons = [
            shared.Weapon(
                name,
                each.name,
                (each.min_range, each.max_range),
                not attacks.weapon_refusal(who, name),
                {stat: getattr(each, stat) for stat in _WEAPON_STATS},
            )
            for name, each in who.weapons.items()
        ]
        conditions = shared.holding(
            stunned=who.stunned,
            overwatch=who.overwatch,
            engaged=space.is_brawling(state, who),
            carrying=who.carrying,
            free_move=free_move,
        )
        abilities = (held.id for some in who.abilities.values() for held in some)
        return shared.Details(
            _stats(state, who), weapons, abilities, conditions, actions, who.moxie
        )

    def sight(self, state: Battle, viewer: str, target: str) -> shared.Sight:
        line = sight.sight(state, state.figures[viewer], state.figures[target])
        return shared.Sight(line.grade != "blocked", line.cover, line.grade == "obscured")

    def route(self, state: Battle, answer: Answer) -> shared.Route | None:
        if not isinstance(answer, Move | Charge):
            return None
        ways = Repertoire(state, state.figures[answer.figure], ActionPoints(0)).reach
        if isinstance(answer, Move):
            legs = ways.route(answer.at)
        else:
            legs = ways.charge(state.figures[answer.target]) or ()
        cost = legs[-1].spent // STRAIGHT if legs else 0
        return shared.Route([leg.cell for leg in legs], cost)

    def moved(self, state: Battle, figure: str, to: Cell) -> Battle:
        return state.supposing(state.figures[figure], to)

    def supposing(
        self, view: View[Battle], figure: str, to: Cell
    ) -> tuple[Battle, Decision] | None:
        if not (alone := self.narrowed(view.decision, figure)):
            return None
        state = self.moved(view.state, figure, to)
        return state, Acting(state, view.seat, alone.points_by_figure)

    def narrowed(self, decision: Decision | None, figure: str) -> Acting | None:
        if not (isinstance(decision, Acting) and figure in decision.points_by_figure):
            return None
        if isinstance(decision, Interrupting):
            return decision
        return Acting(decision.battle, decision.seat, {figure: decision.points_by_figure[figure]})

    def matter(self, question: Decision) -> shared.Matter:
        if isinstance(question, Interrupting):
            return shared.Matter((question.watcher, question.hostile), {})
        assert isinstance(question, Offer)
        base = question.chances[question.declined]
        chances = {
            answer: {question.stakes: chance, "gain": chance - base}
            for answer, chance in question.chances.items()
            if question.stakes != "none"
        }
        return shared.Matter((question.figure, question.other), chances)

    def resources(self, state: Battle, seat: Seat) -> Mapping[str, int]:
        return {"frak": state.frak[seat]}

    def orders(self, state: Battle, figure: str) -> Sequence[shared.Order]:
        who = state.figures[figure]
        if who.side is not Side.HOSTILE:
            return ()
        sheet, thrown = state.hostile_sheet(who), state.initiative.get(who.sheet.entry)
        faces = [thrown] if thrown else range(1, stats.D12 + 1)
        return [
            shared.Order(name, order.name, order.text, Fraction(count, len(faces)))
            for name, count in Counter(map(sheet.order_on, faces)).most_common()
            for order in [sheet.order(name)]
        ]

    def intentions(
        self, view: View[Battle], answers: Sequence[Answer]
    ) -> Mapping[str, Sequence[shared.Intention]]:
        return {
            hostile: [
                shared.Intention(way.order, way.path, [each[2] for each in way.strikes], way.chance)
                for way in ways
            ]
            for hostile, ways in forecast(self._rules, view, answers).intentions.items()
        }


def _stats(battle: Battle, figure: Figure) -> dict[str, int]:
    def soak(stat: Literal["armor", "shield"]) -> int:
        base: int = getattr(figure.sheet.profile, stat)
        return base + stats.total(stats.modifiers(battle, figure, stat))

    return {
        "health": figure.sheet.profile.health,
        "speed": reach.speed(battle, figure),
        "shoot": stats.check(battle, figure, "aim").number,
        "fight": stats.check(battle, figure, "fight").number,
        "defence": stats.check(battle, figure, "agility").number,
        "will": stats.check(battle, figure, "grit").number,
        "armour": soak("armor"),
        "shield": soak("shield"),
        "special": figure.special,
        "size": figure.sheet.size,
    }


def _action_points(battle: Battle, figure: Figure) -> ActionPoints:
    """What is left of its activation. A Hostile's Order is one action."""
    for each in reversed(battle.activations):
        if each.figure == figure.id:
            return ActionPoints(each.actions, each.free_move)
    if figure.id in battle.acted:
        return ActionPoints(0)
    if figure.takes_orders:
        return fresh_points(battle, figure)
    return ActionPoints(int(figure.side is Side.HOSTILE))
