"""What users' bots are told of a heroes battle."""

from collections.abc import Iterator, Mapping

from engine.heroes.answers import Creep, Move
from engine.heroes.queries import activation, checks, fights, moves, shots, sight
from engine.heroes.state import Battle, Figure
from engine.kernel.decisions import Answer, Seat
from engine.kernel.survey import Details, Route, Sight, Weapon, holding
from engine.skirmish.survey import SkirmishSurvey


class HeroesSurvey(SkirmishSurvey[Battle]):
    def details(self, state: Battle, figure: str) -> Details:
        who = state.figures[figure]
        stats = {
            "health": who.most_wounds,
            "speed": moves.pace(state, who),
            "shoot": checks.die(who, "shoot_die"),
            "fight": checks.die(who, "close_die"),
            "shock": who.shock,
        }
        conditions = holding(
            stunned=who.shock,
            down=who.prone or who.helpless,
            overwatch=figure in state.watchers,
            engaged=fights.is_engaged(state, who),
            carrying=state.carried_by(figure),
        )
        on_card = state.play and state.play.seat == who.seat
        acting = activation.supposing(state, figure).figures[figure] if on_card else who
        weapons, actions = list(_weapons(state, who)), 0 if who.done else acting.actions
        return Details(stats, weapons, who.kit.abilities, [*conditions, *who.marks], actions)

    def sight(self, state: Battle, viewer: str, target: str) -> Sight:
        one, other = state.figures[viewer], state.figures[target]
        return Sight(not sight.why_unseen(state, one, other), sight.cover(state, one.at, other))

    def route(self, state: Battle, answer: Answer) -> Route | None:
        if not isinstance(answer, Move | Creep):
            return None
        state = activation.supposing(state, answer.figure)
        ways = moves.ways(state, state.figures[answer.figure], isinstance(answer, Creep))
        route = ways.route(answer.at)
        return Route(route.path, route.cells)

    def resources(self, state: Battle, seat: Seat) -> Mapping[str, int | tuple[str, ...]]:
        return {"renown": state.renown_left(seat), "cards": state.hands[seat]}


def _weapons(battle: Battle, figure: Figure) -> Iterator[Weapon]:
    kit = figure.kit
    for name, gun in kit.guns.items():
        short, long = shots.ranges(battle, figure, gun)
        stats = {"short_range": short, "blast": gun.blast}
        yield Weapon(name, gun.name, (0, long), not shots.why_silent(figure, name), stats)
    if kit.close_weapon:
        yield Weapon(kit.close_weapon, kit.abilities[kit.close_weapon].name, (0, 1), True, {})
