"""Every order that a figure might be given, with whatever bars it."""

from collections.abc import Iterator
from functools import partial

from engine.skirmish.decisions import CellOffer, Offer, TargetOffer
from engine.weirdos import answers as say
from engine.weirdos.definitions.words import CELL_AIMS
from engine.weirdos.queries import attacks, ground, moves, scoring, uses
from engine.weirdos.queries.uses import ITEM_ACTIONS, Way
from engine.weirdos.state import DISENGAGE_ACTIONS, TOP_SPEED, Action, Battle, Figure

_ENGAGED = "It is touching an enemy."


class Limits:
    """Why a figure cannot take each kind of action just now, or None if it can."""

    def __init__(self, battle: Battle, figure: Figure) -> None:
        self._battle, self._figure = battle, figure
        self._turn = battle.activation_of(figure)
        self._engaged = _ENGAGED if ground.engaged_with(battle, figure) else None

    def any(self, takes: int = 1) -> str | None:
        if self._figure.staggered:
            return "It is staggered, and can only Recover."
        if self._figure.down:
            return "It is down, and must Stand."
        left = self._turn.left
        return f"That takes {takes} actions, and it has {left}." if takes > left else None

    def _most(self, action: Action, most: int, what: str) -> str | None:
        if self._turn.taken.count(action) < most:
            return None
        return f"{what} allows {most} {action.title()} action{'' if most == 1 else 's'}."

    def move(self) -> str | None:
        speed = self._battle.speed(self._figure)
        return self.any() or self._engaged or self._most("move", speed, "Its Speed")

    def hustle(self) -> str | None:
        if not self._battle.sides[self._figure.seat].command_points:
            return "You have no Command Points."
        if (speed := self._battle.speed(self._figure)) >= TOP_SPEED:
            return f"Nothing is faster than Speed {TOP_SPEED}."
        spare = self._turn.taken.count("move") + self._turn.left > speed
        return self.any() or self._engaged or (None if spare else "It has no action to spare.")

    def disengage(self) -> str | None:
        touching = ground.in_contact(self._battle, self._figure)
        return self.any(DISENGAGE_ACTIONS) or (None if touching else "It is touching no enemy.")

    def _attack(self) -> str | None:
        used = "item" in self._turn.taken
        return self.any() or ("It has used an item, so it cannot attack." if used else None)

    def shoot(self) -> str | None:
        if (gun := self._figure.kit.gun) is None:
            return "It has no gun."
        return self._attack() or self._engaged or self._most("shoot", gun.actions, gun.name)

    def aim(self) -> str | None:
        gun = self._figure.kit.gun
        return self.shoot() or (self._most("aim", gun.aim, gun.name) if gun else None)

    def fight(self) -> str | None:
        blade = self._figure.kit.blade
        return self._attack() or self._most("fight", blade.actions, blade.name)

    def item(self, in_contact: bool = False) -> str | None:
        if {"shoot", "fight"} & {*self._turn.taken}:
            return "It has attacked, so it cannot use an item."
        if barred := self.any(ITEM_ACTIONS):
            return barred
        if in_contact or not ground.in_contact(self._battle, self._figure):
            return None
        return self._engaged or "It is touching an enemy, and for items even a hurt one counts."

    def use(self, way: Way) -> str | None:
        if not way.is_power:
            return self.item(way.use.in_contact) or uses.why_spent(self._battle, way)
        again = "It has used a power already." if "power" in self._turn.taken else None
        return again or self.any(way.takes) or uses.why_spent(self._battle, way)


def _move(battle: Battle, figure: Figure, barred: str | None, drop: bool = False) -> Offer:
    reach, why_not = partial(moves.reach, battle, figure), partial(moves.why_not, battle, figure)
    return CellOffer((say.MoveAndDrop if drop else say.Move)(figure.id), reach, why_not, barred)


def _shoot(battle: Battle, figure: Figure, barred: str | None) -> Offer:
    why_not = partial(attacks.why_no_shot, battle, figure)
    return TargetOffer(say.Shoot(figure.id), battle, why_not, barred)


def _fight(battle: Battle, figure: Figure, barred: str | None) -> Offer:
    why_not = partial(attacks.why_no_fight, battle, figure)
    if not barred and all(map(why_not, battle.enemies(figure.seat))):
        barred = "No enemy is within its reach."
    return TargetOffer(say.Fight(figure.id), battle, why_not, barred)


def _use(battle: Battle, way: Way, barred: str | None) -> Offer:
    if way.use.aim in CELL_AIMS:
        area, why_not = partial(uses.area, battle, way), partial(uses.why_not_at, battle, way)
        return CellOffer(way.answer, area, why_not, barred)
    return TargetOffer(way.answer, battle, partial(uses.why_not_on, battle, way), barred)


def in_activation(battle: Battle, weirdo: Figure) -> Iterator[Offer]:
    figure, limits, gun = weirdo.id, Limits(battle, weirdo), weirdo.kit.gun
    if weirdo.staggered:
        yield Offer(say.Recover(figure))
    elif weirdo.down:
        yield Offer(say.Stand(figure))
    yield _move(battle, weirdo, limits.move())
    if gun:
        yield _shoot(battle, weirdo, limits.shoot())
    yield _fight(battle, weirdo, limits.fight())
    if gun and gun.aim:
        yield Offer(say.Aim(figure), limits.aim())
    yield from _loot(battle, weirdo, limits)
    for way in uses.ways(weirdo):
        yield _use(battle, way, limits.use(way))
    yield CellOffer(
        say.Disengage(figure),
        partial(moves.retreats, battle, weirdo),
        partial(moves.why_not, battle, weirdo),
        limits.disengage(),
    )
    yield Offer(say.Hustle(figure), limits.hustle())
    yield _move(battle, weirdo, limits.move(), drop=True)
    yield Offer(say.Hold(figure))


def _loot(battle: Battle, figure: Figure, limits: Limits) -> Iterator[Offer]:
    if battle.carried_by(figure.id):
        far = None if moves.way_out(battle, figure) else "One Move cannot take it off an edge."
        yield Offer(say.Escape(figure.id), limits.move() or far)
    elif battle.scenario.goal == "loot":
        none = None if scoring.loot_at_hand(battle, figure) else "It is not touching any loot."
        yield Offer(say.Lift(figure.id), none or limits.item())


def under_control(battle: Battle, puppet: Figure) -> Iterator[Offer]:
    engaged = _ENGAGED if ground.engaged_with(battle, puppet) else None
    yield _move(battle, puppet, engaged)
    if puppet.kit.gun:
        yield _shoot(battle, puppet, engaged)
    yield _fight(battle, puppet, None)
    yield Offer(say.Hold(puppet.id))
