"""All that one figure might be told to do, with the reason for whatever is barred."""

from collections.abc import Callable, Iterator
from functools import partial

from engine.board.cells import Area, Cell, bit, cells, disc, distance, grow, holds
from engine.board.paths import Flood, Route
from engine.kernel.decisions import Answer
from engine.kernel.derived import lazy
from engine.salvage import answers as say
from engine.salvage.definitions import effects as fx
from engine.salvage.definitions.scenarios import Lever
from engine.salvage.definitions.traits import Ability
from engine.salvage.definitions.words import SMALL_ARMS
from engine.salvage.queries import (
    abilities,
    activating,
    attacks,
    criteria,
    moves,
    sight,
    sites,
    stats,
    turns,
)
from engine.salvage.state import Battle, Figure, Held
from engine.skirmish.decisions import CellOffer, Offer, TargetOffer
from engine.skirmish.ground import why_no_room

_IN_COMBAT = "It is in combat."
_GROUP_MOVES = "In a group activation, everyone moves first."


def because(reason: str) -> Callable[[Cell], str]:
    return lambda _: reason


def aimed(
    battle: Battle, user: Figure, ability: Ability, source: str, answer: Answer, barred: str | None
) -> Offer:
    """The offer of a power, or of a use of some gear."""
    power = isinstance(answer, say.UsePower)
    why_not = partial(abilities.why_not_on, battle, user, ability, source, power)
    if not barred and (fault := criteria.mismatch(battle, user, user, ability.needs, ())):
        barred = f"It {fault}"
    if ability.aim == "self":
        return Offer(answer, barred or why_not(user))
    if ability.aim == "figure":
        return TargetOffer(answer, battle, why_not, barred)
    wanted = {"loot": "loot that it works on", "cell": "open ground", "ongoing": "power to cancel"}
    reason = f"There is no {wanted[ability.aim]} there, in range and in sight."
    area = partial(abilities.aimable, battle, user, ability, power)
    return CellOffer(answer, area, because(reason), barred)


def power_offers(battle: Battle, user: Figure, name: str, barred: str | None) -> Iterator[Offer]:
    power = battle.content.power[name]
    if not barred and activating.strain(battle, user, name) >= user.health:
        barred = "The Strain would kill it."
    for option in abilities.options(power):
        yield aimed(battle, user, power, name, say.UsePower(user.id, name, option), barred)


class Choices:
    """All that one figure might do now, as it is once it has activated."""

    def __init__(self, battle: Battle, figure: Figure) -> None:
        self.battle = battle
        self.figure = turns.begun(figure)
        self.joining = battle.group == "moving" and not figure.turn.begun
        self.engaged = _IN_COMBAT if sight.foes(battle, figure) else None
        self.moves = min(turns.left(self.figure), 1 if self.joining else 9)
        owed = "It has made its Power Move." if figure.turn.power_move == "made" else None
        spent = None if self.moves else "It has no actions left."
        self.no_move = owed or spent or self.engaged
        self.no_free = _GROUP_MOVES if self.joining else None
        self.no_either = self.no_free or self.no_move
        only_moves = None if turns.can_act(self.figure) else "All that it has left is a move."
        self.no_fight = self.no_free or owed or spent or only_moves
        self.no_action = self.no_fight or self.engaged

    @lazy
    def ways(self) -> Flood:
        return moves.flood(
            self.battle, self.figure, moves.budget(self.battle, self.figure, self.moves)
        )

    @lazy
    def jumps(self) -> dict[Cell, Route]:
        return moves.jumps(self.battle, self.figure, self.moves)

    @lazy
    def no_run(self) -> str | None:
        battle, figure = self.battle, self.figure
        late = "That takes its whole activation." if figure.turn.taken or battle.group else None
        deep = "It is in deep water." if stats.is_swimming(battle, figure) else None
        return self.no_move or late or deep

    @lazy
    def no_power(self) -> str | None:
        if self.figure.turn.powered:
            return "Only one power can be tried in an activation."
        return None if self.figure.turn.power_move == "made" else self.no_fight

    @lazy
    def no_power_move(self) -> str | None:
        if not self._game_powers:
            return "It has no powers."
        due = self.figure.turn.power_move == "due"
        return self.engaged or (None if due else self.no_power or self.no_fight)

    @lazy
    def _game_powers(self) -> list[str]:
        known = activating.powers(self.battle, self.figure)
        return [name for name in known if "game" in self.battle.content.power[name].when]

    @lazy
    def way_out(self) -> moves.Exit | None:
        """A short move is tried first, since it takes no roll for thick air."""
        bars: dict[moves.Pace, str | None] = {
            "run": self.no_run,
            "power_move": self.no_power_move,
            "move": self.no_move,
        }
        paces = (how for how, barred in bars.items() if not barred)
        exits = (moves.way_out(self.battle, self.figure, how, self.moves) for how in paces)
        return min(filter(None, exits), key=self.burns, default=None)

    def burns(self, way: moves.Exit) -> bool:
        return any(holds(sites.lava(self.battle, self.figure), leg.cell) for leg in way.route)

    def offers(self) -> Iterator[Offer]:
        """The likeliest come first, since a footer has room for only a few."""
        move, *others = self._moving()
        laden = self.figure.id in self.battle.carried
        yield move
        yield from reversed(others) if laden else ()
        yield from self._looting()
        yield from self._attacking()
        yield from self._powers()
        yield from self._using()
        yield from self._distant_loot()
        yield Offer(say.Hold(self.figure.id))
        yield from () if laden else others

    def _moving(self) -> Iterator[Offer]:
        battle, figure, name = self.battle, self.figure, self.figure.id
        yield CellOffer(
            say.Move(name), lambda: moves.ends(battle, self.ways), self._far, self.no_move
        )
        no_jump = because("A jump needs a straight run as long as itself, and something to clear.")
        yield CellOffer(say.Jump(name), lambda: sum(map(bit, self.jumps)), no_jump, self.no_move)
        yield CellOffer(
            say.Run(name),
            lambda: moves.ends(battle, moves.running(battle, figure)),
            because("A run goes 3, and keeps clear of the enemy."),
            self.no_run,
        )
        pressed = "It is not yours to take away." if figure.home != figure.seat else None
        barred = pressed
        if not barred and self.way_out is None:
            barred = self.no_move or "No edge that it may leave by is within reach."
        yield Offer(say.Leave(name), barred)

    def _far(self, cell: Cell) -> str:
        reach = moves.budget(self.battle, self.figure, self.moves) // 2
        return why_no_room(self.battle, cell) or f"It can move only {reach} more."

    def _attacking(self) -> Iterator[Offer]:
        battle, figure, name = self.battle, self.figure, self.figure.id
        near = battle.figures_in(sight.touching(battle.board, figure.at))
        near = [each for each in near if each.seat != figure.seat]
        fights = [
            TargetOffer(
                say.Fight(name, rider=rider),
                battle,
                partial(attacks.why_no_fight, battle, figure, rider),
                self.no_fight or (None if near else "No enemy is in contact."),
            )
            for rider in (False, True)[: 1 + any(each.rider for each in near)]
        ]
        # If nothing will do, the player is given the first offer's reason.
        yield from fights if near else ()
        deep = "Nobody can shoot from deep water." if stats.is_swimming(battle, figure) else None
        for held in (*attacks.weapons(figure, "gun", "flame"), *attacks.weapons(figure, "grenade")):
            weapon = attacks.weapon_of(held)
            barred = self.no_action or deep or attacks.why_unusable(figure, held)
            reach = partial(self._within, weapon.range)
            too_far = because(f"Out of range: it reaches {weapon.range}.")
            if weapon.shape == "gun":
                yield from self._shooting(held, barred)
            elif weapon.shape == "flame":
                area = partial(self._within, weapon.range, but=bit(figure.at))
                yield CellOffer(say.Spray(name, held.id), area, too_far, barred)
            else:
                for smoke in (False, True):
                    yield CellOffer(say.Lob(name, held.id, smoke), reach, too_far, barred)
        yield from () if near else fights
        for jammed in dict.fromkeys(figure.jammed):
            yield Offer(say.Clear(name, jammed), self.no_either)

    def _within(self, reach: int, but: Area = 0) -> Area:
        return disc(self.figure.at, reach) & self.battle.board.ground & ~but

    def _shooting(self, held: Held, barred: str | None) -> Iterator[Offer]:
        battle, figure, weapon = self.battle, self.figure, attacks.weapon_of(held)
        modes: dict[say.Mode, str | None] = {"": None}
        if weapon.rapid:
            both = None if turns.left(figure) > 1 else "That takes two actions."
            modes |= {"split": None, "sustained": both}
        if held.gear.type in SMALL_ARMS:
            gadgets: tuple[say.Mode, ...] = ("hotshift", "overcharge")
            modes |= {mode: None for mode in gadgets if stats.granting(figure, mode)}
        for mode, reason in modes.items():
            why_not = partial(self._why_no_shot, held, mode)
            yield TargetOffer(
                say.Shoot(figure.id, held.id, mode), battle, why_not, barred or reason
            )
        if battle.barriers:
            no_wall = because("No wall of force is there, in range and in sight.")
            yield CellOffer(
                say.ShootWall(figure.id, held.id), partial(self._walls, held), no_wall, barred
            )

    def _walls(self, held: Held) -> Area:
        near = cells(self._within(attacks.weapon_of(held).range) & self.battle.barriers)
        return sum(
            bit(cell) for cell in near if sight.is_visible(self.battle, self.figure.at, cell)
        )

    def _why_no_shot(self, held: Held, mode: str, target: Figure) -> str | None:
        reach = attacks.weapon_of(held).range
        if reason := attacks.why_no_shot(self.battle, self.figure, target, reach):
            return reason
        lone = mode in TWO_TARGETS and not seconds(self.battle, self.figure, target, held, mode)
        return "There is no second target for that." if lone else None

    def _looting(self) -> Iterator[Offer]:
        battle, figure, name = self.battle, self.figure, self.figure.id
        beside = sight.touching(battle.board, figure.at) | bit(figure.at)
        for number, token in battle.loose.items():
            if not holds(beside, token.at):
                continue
            barred = self.no_action or why_no_handling(battle, figure, token.at)
            if token.lock:
                yield Offer(say.Unlock(name, number), barred)
            else:
                full = "It can carry only one token." if name in battle.carried else None
                yield Offer(say.PickUp(name, number), barred or full)
        if name in battle.carried:
            ground = beside & battle.board.ground & ~bit(figure.at)
            no_drop = because("Loot is dropped on the next cell.")
            yield CellOffer(say.Drop(name), lambda: ground, no_drop, self.no_either)
        for key, lever in battle.scenario.levers.items():
            if area := grow(bit(figure.at)) & sites.made_of(battle.board, lever.terrain):
                barred = self.no_action or self._why_no_lever(lever, area)
                no_lever = because("That is not it, or it is out of reach.")
                yield CellOffer(say.Work(name, key), partial(int, area), no_lever, barred)

    def _distant_loot(self) -> Iterator[Offer]:
        """Barred, so that reaching for it says why."""
        away = {n: distance(self.figure.at, each.at) for n, each in self.battle.loose.items()}
        if away and away[number := min(away, key=away.__getitem__)] > 1:
            reach = say.Unlock if self.battle.loot[number].lock else say.PickUp
            reason = f"It must be next to the loot, and the nearest is {away[number]} off."
            yield Offer(reach(self.figure.id, number), reason)

    def _why_no_lever(self, lever: Lever, area: Area) -> str | None:
        battle, figure = self.battle, self.figure
        if battle.is_set(lever.unless_flag):
            return "That has been done."
        if fault := criteria.mismatch(battle, figure, figure, lever.needs, ["animal"]):
            return f"It {fault}"
        whole = grow(grow(area)) & sites.made_of(battle.board, lever.terrain)
        if lever.clear and (
            whole & battle.occupied or grow(whole) & battle.hostile_to(figure.seat)
        ):
            return "Someone is in the way."
        if lever.lock and holds(moves.near_enemies(battle, figure), figure.at):
            return "An enemy is too near."
        shunts = (each for each in lever.effects if isinstance(each, fx.Shunt))
        stuck = any(not sites.shunts(battle, each.to, each.distance) for each in shunts)
        return "The central token has been picked up." if stuck else None

    def _powers(self) -> Iterator[Offer]:
        battle, figure, turn = self.battle, self.figure, self.figure.turn
        if not self._game_powers:
            return
        for name in self._game_powers:
            own = self.no_power
            if not turn.powered and activating.aid_to(battle, figure, name, "free"):
                own = self.no_free
            if turn.power_move == "made" and not battle.content.power[name].power_move:
                own = "That cannot follow a Power Move."
            yield from power_offers(battle, figure, name, own)
        yield CellOffer(
            say.PowerMove(figure.id),
            lambda: moves.ends(battle, moves.power_moving(battle, figure)),
            because("A Power Move goes 3, or 1 with physical loot."),
            self.no_power_move,
        )
        if any(is_held_by(each, figure) for each in battle.present):
            yield TargetOffer(say.Release(figure.id), battle, self._why_not_held, self.no_free)

    def _why_not_held(self, other: Figure) -> str | None:
        return None if is_held_by(other, self.figure) else "It does not control that."

    def _using(self) -> Iterator[Offer]:
        battle, figure = self.battle, self.figure
        bars = {
            "action": self.no_action,
            "either": self.no_either,
            "move": self.no_move,
            "nothing": self.no_free or self.engaged,
        }
        for name, gear in stats.usable(figure):
            for number, use in enumerate(gear.uses):
                for option in abilities.options(use):
                    answer = say.UseGear(figure.id, name, number, option)
                    yield aimed(battle, figure, use, name, answer, bars[use.takes])


TWO_TARGETS = ("split", "sustained", "hotshift")


def seconds(battle: Battle, shooter: Figure, first: Figure, held: Held, mode: str) -> list[Figure]:
    """Whom the second shot of two could be at."""
    others = (each for each in abilities.marks_for(battle, shooter, held) if each.id != first.id)
    spread = 99 if mode == "hotshift" else attacks.SPLIT_WITHIN
    return [each for each in others if sight.gap(battle, each.at, first.at) <= spread]


def is_held_by(figure: Figure, user: Figure) -> bool:
    return any("controlled" in c.condition.grants and c.by == user.id for c in figure.conditions)


def why_no_handling(battle: Battle, figure: Figure, at: Cell) -> str | None:
    """Why it could not unlock or pick up a token."""
    if "animal" in figure.grants:
        return "An animal has no use for loot."
    near = disc(figure.at, moves.NEAR) | sight.touching(battle.board, at) | bit(at)
    return "An enemy is too near." if near & battle.hostile_to(figure.seat) else None
