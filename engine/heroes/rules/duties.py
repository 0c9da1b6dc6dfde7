"""Who loads each Team gun, and who starts with each prop (Weapon Teams, Scenarios)."""

from engine.heroes import events as ev
from engine.heroes.mustering import prop_id
from engine.heroes.rules import asking
from engine.heroes.state import Battle, Figure
from engine.kernel.decisions import Seat
from engine.kernel.rules import Rule, Table
from engine.skirmish.events import TokenPlaced, TokenTaken
from engine.skirmish.state import FigureId


def assign(table: Table[Battle], seat: Seat) -> Rule[None]:
    for gunner in table.state.force(seat):
        if gunner.team_gun:
            regulars = [f for f in _free_hands(table.state, seat) if f.kit.role.slot == "regular"]
            yield from _team_up(table, gunner.id, "loader", regulars)
    battle = table.state
    for name, prop in battle.scenario.props.items():
        # Of allies, the first has it.
        if prop.starts_with == battle.part_id(seat) and battle.teams[seat] == seat:
            yield from _hand_over(table, seat, name)


def _hand_over(table: Table[Battle], seat: Seat, name: str) -> Rule[None]:
    battle, token = table.state, prop_id(len(table.state.tokens))
    prop, part = battle.scenario.props[name], battle.scenario.parts[battle.part_id(seat)]
    able = _free_hands(battle, seat, burden=prop.team) or battle.force(seat)
    bearer = yield from asking.choose(table, able[0].id, "escort", [f.id for f in able], name)
    yield TokenPlaced(token, name, part.zones[0].centre)
    yield TokenTaken(token, bearer)
    if prop.team and not battle.figures[bearer].team_gun:
        yield from _team_up(table, bearer, "helper", _free_hands(table.state, seat, burden=True))


def _team_up(
    table: Table[Battle], figure: FigureId, subject: str, able: list[Figure]
) -> Rule[None]:
    if able:
        mate = yield from asking.choose(table, figure, subject, [each.id for each in able])
        yield ev.Teamed(mate, figure)


def _free_hands(battle: Battle, seat: Seat, burden: bool = False) -> list[Figure]:
    """The figures in no team, the least missed first. A `burden` for two is too much for Grunts."""
    free = [
        each
        for each in reversed(battle.force(seat))
        if not (each.serves or each.team_gun or battle.carried_by(each.id))
        and not (burden and each.kit.role.frail)
    ]
    return sorted(free, key=lambda each: each.kit.role.slot != "regular")
