"""Setting off traits, gear and powers. `effects` and `psionics` fill `EFFECTS`."""

from collections.abc import Iterator
from fractions import Fraction

from attrs import define, evolve

from engine.board.cells import Cell, distance
from engine.heroes.definitions import effects as fx
from engine.heroes.definitions.kit import Ability
from engine.heroes.definitions.words import Trigger
from engine.heroes.events import Tested
from engine.heroes.queries import checks, uses
from engine.heroes.rules import asking
from engine.heroes.state import Battle, Figure
from engine.kernel.effects import EffectRules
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


def _subjects(table: Table[Battle], effect: fx.Effect, moment: Moment) -> Iterator[Figure]:
    """The figures that an effect reaches, less those that it would do nothing to."""
    for figure in _reached(table.state, effect, moment):
        battle = table.state
        who, other = battle.figures[figure], battle.figures.get(moment.target)
        if not uses.is_idle(battle, who, evolve(effect, to="self"), other):
            yield who


def _reached(battle: Battle, effect: fx.Effect, moment: Moment) -> list[FigureId]:
    who, target = battle.figures[moment.figure], battle.figures.get(moment.target)
    if effect.to in ("self", "target"):
        return [who.id] if effect.to == "self" else [target.id] if target else []
    if effect.to == "all_near":
        centre, crowd = who.at, [each for each in battle.present if each.id != who.id]
    else:
        centre, crowd = (
            target.at if target and target.on_board else moment.at,
            battle.enemies(who.seat),
        )
    near = (each for each in crowd if distance(each.at, centre) <= effect.within)
    return [each.id for each in near if centre != NOWHERE and "buried" not in each.marks]


EFFECTS = EffectRules(_subjects)


def _ends_a_chain(effect: fx.Effect) -> bool:
    """Whether an effect is a free attack or passes a result on. Neither can set off another."""
    return isinstance(effect, fx.FightAgain | fx.PassOn) or (
        isinstance(effect, fx.Charge) and not effect.chains
    )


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
    if moment.free and ability.effects and all(map(_ends_a_chain, ability.effects)):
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
        if not (moment.free and _ends_a_chain(effect)):
            yield from EFFECTS.perform(table, effect, moment)
    table.depth -= 1
