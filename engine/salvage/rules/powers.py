"""Activating a power, and using gear (Powers, Exertion, Strain)."""

from collections.abc import Sequence
from fractions import Fraction

from engine.kernel.rules import Rule, Table
from engine.salvage import answers as say
from engine.salvage import events as ev
from engine.salvage.definitions import effects as fx
from engine.salvage.definitions.traits import Ability
from engine.salvage.queries import abilities, activating
from engine.salvage.queries.activating import Aid
from engine.salvage.rules import asking, harm
from engine.salvage.rules.effects import Scope, perform
from engine.salvage.state import Battle, Phase
from engine.skirmish.decisions import Decline
from engine.skirmish.definitions import total
from engine.skirmish.state import FigureId


def _scope(battle: Battle, answer: say.UsePower | say.UseGear, ability: Ability) -> Scope:
    user = battle.figures[answer.figure]
    power, source = (
        (True, answer.power) if isinstance(answer, say.UsePower) else (False, answer.gear)
    )
    scope = Scope(
        user.seat, user.id, at=answer.at, source=source, power=power, option=answer.option
    )
    if ability.aim == "loot":
        number = abilities.tokens(battle, user, ability, power)[answer.at]
        return scope._replace(token=number, target=battle.loot[number].carrier)
    if ability.aim in ("self", "figure"):
        target = battle.figures[answer.target or user.id]
        return scope._replace(target=target.id, at=target.at)
    return scope


def use_gear(table: Table[Battle], answer: say.UseGear) -> Rule[None]:
    use = table.state.content.gear[answer.gear].uses[answer.use]
    scope = _scope(table.state, answer, use)._replace(as_move=use.takes == "move")
    if use.takes != "nothing":
        yield ev.Spent(answer.figure, use.takes)
    yield ev.GearUsed(answer.figure, answer.gear, answer.target)
    yield from perform(table, use.effects, scope)


def use_power(table: Table[Battle], answer: say.UsePower) -> Rule[None]:
    battle, name = table.state, answer.figure
    user, power = battle.figures[name], battle.content.power[answer.power]
    scope, before = _scope(battle, answer, power), battle.phase is Phase.PREPARATION
    free = (
        activating.aid_to(battle, user, answer.power, "free") if not user.turn.power_move else None
    )
    if before and "before" not in power.when:
        for each in user.conditions:
            if "trance" in each.condition.grants:
                yield ev.Lapsed(name, each.id)
    elif not before:
        yield ev.Spent(name, "free_power" if free else "power")
        yield from _use_up([free] if free else [])
    yield ev.PowerTried(name, answer.power, answer.target, answer.at)
    certain = activating.aid_to(battle, user, answer.power, "certain")
    yield from _use_up([certain] if certain else [])
    worked = bool(certain) or (yield from _activate(table, name, answer.power, before))
    strides = not (before or free or user.turn.power_move) and (power.power_move or not worked)
    yield ev.PowerSettled(name, answer.power, worked, strides)
    if not worked:
        return
    aids = yield from _aids(table, name, answer.power)
    strain = max(0, power.strain - sum(each.tweak.strain for each in aids))
    yield from harm.hurt(table, name, strain, "strain", outside=False)
    unlocks = any(isinstance(each, fx.Unlock) for each in abilities.nested(power.effects))
    if not (certain or unlocks):
        yield ev.Earned(user.seat, "power")
    gifts = tuple((each.tweak.bestows, each.source) for each in aids if each.tweak.bestows)
    strength = sum(each.tweak.strength for each in aids)
    aid = next((each.source for each in aids if each.tweak.strength), "")
    yield from perform(
        table, power.effects, scope._replace(strength=strength, aid=aid, gifts=gifts)
    )


def _use_up(aids: Sequence[Aid]) -> Rule[None]:
    for each in aids:
        if each.limited:
            yield ev.GearUsed(each.holder, each.source)


def _activate(table: Table[Battle], name: FigureId, power: str, before: bool) -> Rule[bool]:
    """The die, then a reroll, then gear, and last Exertion."""
    battle, user = table.state, table.state.figures[name]
    check = activating.activation(battle, user, power)
    lent = None if power in user.powers else activating.aid_to(battle, user, power, "lent")
    needed = (check.target_number or 0) - total(check.modifiers)
    yield from _use_up([lent] if lent else [])
    face = yield from asking.die(check, name)
    if face < needed:
        gain = activating.activation_chance(check)
        face = yield from asking.reroll(table, name, check, face, gain, fortune=False)
    if lent and face == 1 and lent.source in battle.content.gear:
        yield ev.GearLost(name, lent.source, for_good=True)
    short = needed - face
    spare = 0 if before or lent else user.health - activating.strain(battle, user, power) - 1
    helpful = [
        each
        for each in activating.aids(table.state, user, power)
        if each.limited and each.tweak.activation and 0 < short <= each.tweak.activation + spare
    ]
    gains = [Fraction(min(each.tweak.activation, short), short) ** 2 for each in helpful]
    if aid := (yield from _device(table, name, helpful, gains)):
        short -= aid.tweak.activation
    if 0 < short <= spare:
        # What it gains is the power, less the share of its spare Health that that costs.
        listed, gain = (Decline(), say.Exert(short)), 1 - Fraction(short, spare + 1)
        if (yield from asking.choose(table, user.seat, "exert", listed, [gain], name)) != Decline():
            yield from harm.hurt(table, name, short, "exertion", outside=False)
            return True
    return short <= 0


def _device(
    table: Table[Battle], name: FigureId, aids: Sequence[Aid], gains: Sequence[Fraction]
) -> Rule[Aid | None]:
    listed = [Decline(), *(say.Device(each.source, each.number) for each in aids)]
    answer = yield from asking.choose(
        table, table.state.figures[name].seat, "device", listed, gains, name
    )
    if answer == Decline():
        return None
    aid = aids[listed.index(answer) - 1]
    yield from _use_up([aid])
    return aid


def _aids(table: Table[Battle], name: FigureId, power: str) -> Rule[list[Aid]]:
    """The aids that bear on a power which has worked."""
    battle, user = table.state, table.state.figures[name]
    strained = activating.strain(battle, user, power)
    aids = [
        each
        for each in activating.aids(battle, user, power)
        if each.tweak.strength
        or each.tweak.bestows
        or (each.tweak.strain and (strained or not each.limited))
    ]
    taken = [each for each in aids if each.unasked or not each.limited]
    yield from _use_up(taken)
    rest = [each for each in aids if each not in taken]
    chosen = yield from _device(table, name, rest, [asking.SURE] * len(rest))
    return [*taken, chosen] if chosen else taken
