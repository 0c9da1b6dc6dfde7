"""What an ability is worth, found by walking its effects.

To teach the tactician an effect, write a function that gives its worth to the Posse, and add
it to `_WORTHS`. A Pioneer's action or optional ability with an effect that is not there is tried
on forks instead, by `forking`. Anywhere else, such an effect is neither sought nor feared.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from attrs import astuple

from engine.board.cells import Area, cells, disc, distance
from engine.board.terrain import Passage
from engine.frontier.decisions.best_attack import free_attack
from engine.frontier.definitions import bosses, effects
from engine.frontier.definitions.statuses import Clear, Inflict
from engine.frontier.queries import attacks, space, strides, tallies
from engine.frontier.queries.allowances import room_for_moxie
from engine.frontier.queries.bosses import marked_area
from engine.frontier.queries.conditions import fallen, gather, hold
from engine.frontier.queries.stats import D12, check
from engine.frontier.rules import scenery
from engine.frontier.state import Figure, Grenade, Side, posse_side
from engine.frontier.tactician import weights
from engine.frontier.tactician.boons import SIGN, boost_worth, foes_of, grant_worth, is_travelling
from engine.frontier.tactician.prices import Prices
from engine.frontier.tactician.statuses import change_worth
from engine.kernel.events import Modifier

_TRAP_RANGE = 10
"""How near a Hostile must be for it to walk into what is laid."""
_MOST_TRAPPED = 3


class Cast(NamedTuple):
    """Who is who in a list of effects. `moxie` is what is declared for its opening check."""

    prices: Prices
    me: Figure
    target: Figure | None = None
    moxie: int = 0
    underfoot: bool = False
    """Whether these are the effects of a hazard, which may well lay itself again."""
    borne: bool = False
    """Whether these are the effects of a status, which may well spread itself."""


def effects_worth(cast: Cast, listed: Iterable[effects.Effect]) -> float:
    worth = 0.0
    for written in listed:
        if not (effect := tallies.scaled(cast.prices.battle, written, cast.me, cast.target)):
            continue
        who = cast.me if effect.who == "self" else cast.target
        if who and (value := _WORTHS.get(type(effect))):
            worth += effect.times * value(cast, who, effect)
    return worth


def have_prices(listed: Iterable[effects.Effect]) -> bool:
    """Whether each of the effects is in `_WORTHS`, with all those inside it."""
    return all(type(effect) in _WORTHS and have_prices(_inside(effect)) for effect in listed)


def _inside(effect: effects.Effect) -> Iterator[effects.Effect]:
    for value in astuple(effect, recurse=False):
        if isinstance(value, tuple):
            yield from (each for each in value if isinstance(each, effects.Effect))


def _wound(cast: Cast, who: Figure, effect: effects.Wound) -> float:
    return cast.prices.wounding(who, effect.amount)


def _heal(cast: Cast, who: Figure, effect: effects.Heal) -> float:
    return cast.prices.healing(who, effect.amount)


def _stun(cast: Cast, who: Figure, effect: effects.Stun) -> float:
    return 0 if who.stunned else -SIGN[who.side] * (weights.STUN + weights.MOXIE * who.moxie)


def _gain_moxie(cast: Cast, who: Figure, effect: effects.GainMoxie) -> float:
    room = room_for_moxie(cast.prices.battle, who)
    return weights.MOXIE * min(effect.amount, room)


def _gain_overwatch(cast: Cast, who: Figure, effect: effects.GainOverwatch) -> float:
    return weights.ACTION / (1 + who.overwatch) if who.side is Side.PIONEER else 0


def _boost(cast: Cast, who: Figure, effect: effects.Boost) -> float:
    return boost_worth(cast.prices, who, effect)


def _grant(cast: Cast, who: Figure, effect: effects.Grant) -> float:
    return grant_worth(cast.prices, who, effect)


def _take_move(cast: Cast, who: Figure, effect: effects.TakeMove) -> float:
    return weights.ACTION * is_travelling(cast.prices, who)


def _take_action(cast: Cast, who: Figure, effect: effects.TakeAction) -> float:
    """A granted action is worth nothing inside another, or two would be used in a circle."""
    battle = cast.prices.battle
    if not who.takes_orders or any(each.kind == "granted" for each in battle.activations):
        return 0
    if who.stunned or foes_of(battle, who):
        return weights.STUN
    return weights.ACTION * is_travelling(cast.prices, who)


def _free_attack(cast: Cast, who: Figure, effect: effects.FreeAttack) -> float:
    choice = free_attack(cast.prices.battle, who, cast.target)
    return sum(map(cast.prices.strike, choice.strikes)) if choice else 0


def _lose_moxie(cast: Cast, who: Figure, effect: effects.LoseMoxie) -> float:
    return -weights.MOXIE * min(effect.amount, who.moxie)


def _recover(cast: Cast, who: Figure, effect: effects.Recover) -> float:
    return SIGN[who.side] * weights.STUN * who.stunned


def _revive(cast: Cast, who: Figure, effect: effects.Revive) -> float:
    worth = weights.PIONEER_NIX + weights.PIONEER_WOUND * effect.amount
    return worth if fallen(cast.prices.battle, who) else 0


def _change_frak(cast: Cast, who: Figure, effect: effects.ChangeFrak) -> float:
    return cast.prices.frak * effect.by if who.side is Side.PIONEER else 0


def _change_special(cast: Cast, who: Figure, effect: effects.ChangeSpecial) -> float:
    """A change to a prop that an assignment wants is taken to be a step of the job."""
    return weights.OBJECTIVE / 2 * (who.id in cast.prices.mission.to_activate)


def _shift_initiative(cast: Cast, who: Figure, effect: effects.ShiftInitiative) -> float:
    """A shift is priced by how many enemy sides the figure would now go before, or after."""
    battle = cast.prices.battle
    pending = {k: face for k, face in battle.initiative.items() if k not in battle.had_turn}
    if (face := pending.get(_side_of(who))) is None:
        return 0
    rivals = [
        pending[k] for k in dict.fromkeys(map(_side_of, battle.enemies_of(who))) if k in pending
    ]
    overtaken = sum((face + effect.by < rival) - (face < rival) for rival in rivals)
    return SIGN[who.side] * weights.HEAD_START * overtaken


def _side_of(figure: Figure) -> str:
    return posse_side(figure.sheet.seat) if figure.side is Side.PIONEER else figure.sheet.entry


def _push(cast: Cast, who: Figure, effect: effects.Push) -> float:
    board = cast.prices.battle.board
    near = disc(who.at, abs(effect.distance)) if effect.into_peril else 0
    if who.sheet.size == 1 and near & board.passages[Passage.VOID]:
        return cast.prices.wounding(who, who.health_left)
    if near & strides.hazardous(board, 1):
        return cast.prices.wounding(who, 1)
    return _shove(cast, who, effect)


def _shove(cast: Cast, who: Figure, effect: effects.Push | effects.Scatter) -> float:
    return -SIGN[who.side] * weights.SHOVE


def _explode(cast: Cast, who: Figure, effect: effects.Explode) -> float:
    return cast.prices.blast(Grenade(cast.me.id, effect.weapon, who.at))


def _hit(cast: Cast, who: Figure, effect: effects.Hit) -> float:
    prices = cast.prices
    return prices.strike(attacks.ricochet(prices.battle, cast.me.id, effect.weapon, who, ""))


def _shell(cast: Cast, who: Figure, effect: effects.Shell) -> float:
    prices = cast.prices
    weapon = prices.battle.weapon(cast.me.id, effect.weapon)
    share = prices.lingering(weapon, who) if who.side is Side.HOSTILE else 1
    on_target = 1 if effect.scatter <= weapon.blast else weapon.blast / effect.scatter
    return on_target * prices.blast(Grenade(cast.me.id, effect.weapon, who.at), share)


def _lay(cast: Cast, who: Figure, effect: effects.Lay) -> float:
    if effect.terrain is None or cast.underfoot or cast.borne:
        return 0
    return terrain_worth(cast.prices, scenery.spread(who, effect.radius), effect.terrain)


def terrain_worth(prices: Prices, area: Area, terrain: str) -> float:
    """Laying a hazard, smoke or an obstacle: for those who stand in it, and those who may come."""
    battle = prices.battle
    ground, area = battle.content.terrain[terrain], area & scenery.open_to(battle, terrain)
    if not area:
        return 0
    middle, worth, comers = list(cells(area))[area.bit_count() // 2], 0.0, []
    for figure in (*battle.pioneers, *battle.hostiles):
        inside = figure.area & area
        closing = figure.side is Side.HOSTILE and distance(figure.at, middle) <= _TRAP_RANGE
        if not (inside or closing):
            continue
        hazard = effects_worth(Cast(prices, figure, figure, underfoot=True), ground.hazard)
        if not inside:
            hindrance = weights.SHOVE * (ground.passage is not Passage.OPEN)
            comers.append(weights.TRAP * (hazard + hindrance))
            continue
        worth += hazard
        armed = any(weapon.shoots for weapon in figure.weapons.values())
        if figure.side is Side.HOSTILE and armed and (ground.height or ground.cover != "none"):
            worth += weights.SCREEN * bool(foes_of(battle, figure))
        elif figure.side is Side.PIONEER and (ground.height or ground.cover != "none"):
            worth += weights.SCREEN * _is_under_fire(prices, figure)
    return worth + sum(sorted(comers)[-_MOST_TRAPPED:])


def _is_under_fire(prices: Prices, figure: Figure) -> bool:
    foes = foes_of(prices.battle, figure)
    return any(weapon.shoots for foe in foes for weapon in foe.weapons.values())


def _if(cast: Cast, who: Figure, effect: effects.If) -> float:
    holds = hold(cast.prices.battle, effect.if_, cast.me, cast.target)
    return effects_worth(cast, effect.then if holds else effect.else_)


def _chance(cast: Cast, who: Figure, effect: effects.Chance) -> float:
    return effect.at_most / D12 * effects_worth(cast, effect.effects)


def _pick_up(cast: Cast, who: Figure, effect: effects.PickUp) -> float:
    wanted = cast.target and cast.target.id in cast.prices.mission.to_activate
    return weights.OBJECTIVE if wanted and not who.carrying else 0


def _recruit(cast: Cast, who: Figure, effect: effects.Recruit) -> float:
    """A recruit that cannot walk is kept until it would have something to shoot at."""
    battle = cast.prices.battle
    rooted = not battle.content.familiar[effect.familiar].profile.speed
    return 0 if rooted and not foes_of(battle, cast.me) else weights.ALLY


def _spawn(cast: Cast, who: Figure, effect: effects.Spawn) -> float:
    return -weights.HOSTILE_WOUND * effect.health / 2


def _check(cast: Cast, who: Figure, effect: effects.Check) -> float:
    test = check(cast.prices.battle, who, effect.skill, Modifier("", effect.modifier))
    chance, after = float(test.chance_with(cast.moxie)), cast._replace(moxie=0)
    passed, failed = effects_worth(after, effect.passed), effects_worth(after, effect.failed)
    return chance * passed + (1 - chance) * failed


def _activate(cast: Cast, who: Figure, effect: effects.Activate) -> float:
    return weights.OBJECTIVE if who.id in cast.prices.mission.to_activate else 0


def _for_each(cast: Cast, who: Figure, effect: effects.ForEach) -> float:
    battle = cast.prices.battle
    found = gather(battle, who, effect.side, effect.within, effect.that, effect.in_sight)
    share = effect.pick / len(found) if 0 < effect.pick < len(found) else 1
    return share * sum(effects_worth(cast._replace(target=each), effect.effects) for each in found)


def _reinforce(cast: Cast, who: Figure, effect: effects.Reinforce) -> float:
    return -weights.HOSTILE_NIX * min(effect.count, len(cast.prices.battle.hideout))


def _fail(cast: Cast, who: Figure, effect: effects.Fail) -> float:
    return -weights.DEFEAT


def _attack(cast: Cast, who: Figure, effect: effects.Attack) -> float:
    battle, weapon, target = cast.prices.battle, who.weapons.get(effect.with_), cast.target
    if weapon is None or attacks.weapon_refusal(who, effect.with_):
        return 0
    if who.side is Side.HOSTILE or weapon.blast:
        return SIGN[who.side] * weights.ACTION
    foes = sorted(battle.enemies_of(who), key=lambda foe: (foe is not target, space.gap(who, foe)))
    for foe in foes:
        if not attacks.target_refusal(battle, who, weapon, foe):
            return sum(map(cast.prices.strike, attacks.strikes(battle, who, effect.with_, foe)))
    return 0


def _become(cast: Cast, who: Figure, effect: bosses.Become) -> float:
    health = cast.prices.battle.content.hostile[effect.hostile].profile.health
    return weights.HOSTILE_WOUND * (who.health_left - health) if who.side is Side.HOSTILE else 0


def _summon(cast: Cast, who: Figure, effect: bosses.Summon) -> float:
    return -weights.HOSTILE_NIX


def _rise(cast: Cast, who: Figure, effect: bosses.Rise) -> float:
    return 0 if who.risen else -cast.prices.wounding(who, who.health_left)


def _mark(cast: Cast, who: Figure, effect: bosses.Mark) -> float:
    area = marked_area(cast.prices.battle, effect, cast.me, who)
    mark = Grenade(cast.me.id, effect.weapon, who.at, cells=tuple(cells(area)))
    return weights.SHELL_SHARE * cast.prices.blast(mark)


def _say(cast: Cast, who: Figure, effect: bosses.Say) -> float:
    return 0


def stacks_worth(cast: Cast, who: Figure, status: str, stacks: int) -> float:
    """What it is worth that a figure comes to have so many stacks of a status."""

    def price(me: Figure, target: Figure | None, listed: Iterable[effects.Effect]) -> float:
        return effects_worth(Cast(cast.prices, me, target, borne=True), listed)

    return 0 if cast.borne else change_worth(cast.prices, price, who, status, stacks)


def _inflict(cast: Cast, who: Figure, effect: Inflict) -> float:
    stacks = tallies.stacks(who, effect.status) + effect.amount
    return stacks_worth(cast, who, effect.status, stacks)


def _clear(cast: Cast, who: Figure, effect: Clear) -> float:
    return sum(
        stacks_worth(cast, who, status, had - (effect.amount or had))
        for status, (had, _) in who.statuses.items()
        if effect.status in (None, status)
    )


_WORTHS: Mapping[type[effects.Effect], Callable[[Cast, Figure, Any], float]] = {
    Inflict: _inflict,
    Clear: _clear,
    effects.Wound: _wound,
    effects.Heal: _heal,
    effects.Stun: _stun,
    effects.GainMoxie: _gain_moxie,
    effects.GainOverwatch: _gain_overwatch,
    effects.Boost: _boost,
    effects.Grant: _grant,
    effects.TakeMove: _take_move,
    effects.Push: _push,
    effects.TakeAction: _take_action,
    effects.FreeAttack: _free_attack,
    effects.LoseMoxie: _lose_moxie,
    effects.Recover: _recover,
    effects.Revive: _revive,
    effects.ChangeFrak: _change_frak,
    effects.ChangeSpecial: _change_special,
    effects.ShiftInitiative: _shift_initiative,
    effects.Shell: _shell,
    effects.Hit: _hit,
    effects.Lay: _lay,
    effects.If: _if,
    effects.Chance: _chance,
    effects.PickUp: _pick_up,
    effects.Recruit: _recruit,
    effects.Spawn: _spawn,
    effects.Scatter: _shove,
    effects.Explode: _explode,
    effects.Check: _check,
    effects.Activate: _activate,
    effects.ForEach: _for_each,
    effects.Reinforce: _reinforce,
    effects.Fail: _fail,
    bosses.Become: _become,
    bosses.Summon: _summon,
    bosses.Rise: _rise,
    bosses.Mark: _mark,
    bosses.Say: _say,
    effects.Attack: _attack,
}
