"""Setting off traits, gear and powers."""

from fractions import Fraction

from attrs import define

from engine.board.cells import Cell
from engine.heroes.definitions import effects as fx
from engine.heroes.definitions.kit import Ability
from engine.heroes.definitions.words import Trigger
from engine.heroes.events import Tested
from engine.heroes.queries import checks, uses
from engine.heroes.rules import asking, effects
from engine.heroes.state import Battle
from engine.kernel.rules import Rule, Table
from engine.skirmish.state import NOWHERE, FigureId

_DEEPEST = 8
_MOST_ECHOES = 6
"""How often in a turn an ability can be set off by another's effects. Mods may make loops."""
_GRAVE: tuple[Trigger, ...] = ("harmed", "felled", "felling")


@define
class Moment:
    """What an ability is used in answer to, and what its effects have made of that."""

    figure: FigureId
    target: FigureId = ""
    at: Cell = NOWHERE
    gun: str = ""
    spare: int = 0
    free: bool = False
    """Whether it came of a free attack, or of a result that was passed on."""
    ability: str = ""
    avoided: bool = False
    softened: bool = False
    stand_in: FigureId = ""


def fire(
    table: Table[Battle],
    figure: FigureId,
    when: Trigger,
    target: FigureId = "",
    *,
    at: Cell = NOWHERE,
    gun: str = "",
    spare: int = 0,
    free: bool = False,
    gravity: Fraction = Fraction(1, 2),
) -> Rule[Moment]:
    moment = Moment(figure, target, at, gun, spare, free)
    for name, ability in table.state.figures[figure].kit.triggered(when):
        if moment.avoided or moment.softened or moment.stand_in:
            break
        if not _is_live(table, moment, name, ability):
            continue
        subject = "sacrifice" if when in _GRAVE else "reaction"
        if not ability.optional or (
            yield from asking.accepts(table, figure, subject, name, gravity, target)
        ):
            yield from invoke(table, moment, name)
    return moment


def _is_live(table: Table[Battle], moment: Moment, name: str, ability: Ability) -> bool:
    battle = table.state
    who = battle.figures[moment.figure]
    if who.fate or name not in who.kit.abilities or not uses.has_uses(who, name):
        return False
    if table.depth >= _DEEPEST or (table.depth and who.used_this_turn.count(name) >= _MOST_ECHOES):
        return False
    if moment.free and ability.effects and all(map(effects.ends_a_chain, ability.effects)):
        return False
    if any(
        isinstance(each, fx.Charge) and not (each.cells or moment.spare) for each in ability.effects
    ):
        return False
    return not uses.does_nothing(battle, who, ability, battle.figures.get(moment.target))


def invoke(table: Table[Battle], moment: Moment, name: str) -> Rule[None]:
    figure = moment.figure
    who = table.state.figures[figure]
    ability, moment.ability = who.kit.abilities[name], name
    yield from asking.spend(table, figure, name)
    outcome = ability.effects
    if ability.needs:
        check = uses.check(table.state, who, name, ability)
        face = yield from asking.attempt(table, figure, check, "task")
        if not checks.passes(check, face):
            botched = face <= min(ability.risk, 1) or face + checks.bonus(check) <= ability.risk
            outcome = ability.mishap if ability.risk and botched else ()
    elif ability.risk:
        holds = (yield from asking.d10("mishap", figure, ability.risk + 1)) > ability.risk
        yield Tested(figure, "mishap", holds)
        outcome = outcome if holds else ability.mishap
    table.depth += 1
    for effect in outcome:
        yield from effects.apply(table, moment, effect)
    table.depth -= 1
