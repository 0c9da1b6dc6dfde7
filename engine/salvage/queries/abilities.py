"""What powers and gear can be aimed at (Powers, Category)."""

from collections.abc import Iterator, Sequence

from engine.board.cells import Area, Cell, area_of, bit, cells, disc, holds
from engine.kernel.decisions import NOBODY
from engine.salvage.definitions import effects as fx
from engine.salvage.definitions.traits import Ability
from engine.salvage.queries import attacks, moves, sight, sites, stats
from engine.salvage.queries.criteria import has, mismatch
from engine.salvage.state import DOWN, Battle, Figure, Held, Loot, Phase
from engine.skirmish.state import MOST_FIGURES, NOWHERE, FigureId, figure_id

GRENADES = ("fragmentation", "smoke")


def nested(effects: Sequence[fx.Effect]) -> Iterator[fx.Effect]:
    for effect in effects:
        yield effect
        yield from nested(getattr(effect, "effects", ()))


def options(ability: Ability) -> Sequence[str]:
    """What its user says before rolling, besides the target."""
    for effect in nested(ability.effects):
        if isinstance(effect, fx.Bestow) and len(effect.one_of) > 1:
            return effect.one_of
        if isinstance(effect, fx.Lob):
            return GRENADES
        if isinstance(effect, fx.Screen) and not effect.radius:
            return tuple(sites.WALLS)
    return ("",)


def stands(battle: Battle, user: Figure, power: bool) -> list[Cell]:
    """Where it can see and measure from."""
    relays = (f for f in battle.friends(user.seat) if f.master == user.id and "relay" in f.grants)
    return [user.at, *(each.at for each in relays if power)]


def _out_of_reach(
    battle: Battle, user: Figure, ability: Ability, power: bool, at: Cell, target: Figure | None
) -> str | None:
    if battle.phase is Phase.PREPARATION:
        return None
    near = [c for c in stands(battle, user, power) if sight.gap(battle, c, at) <= ability.range]
    if not near:
        return f"Out of range: it reaches {ability.range}."
    seen = (
        sight.sees(battle, c, target) if target else sight.is_visible(battle, c, at) for c in near
    )
    return None if not ability.sight or any(seen) else "No line of sight."


def why_not_on(
    battle: Battle, user: Figure, ability: Ability, source: str, power: bool, target: Figure
) -> str | None:
    if fault := mismatch(battle, user, target, ability.only, ability.never):
        return f"{'It' if target.id == user.id else 'The target'} {fault}"
    if battle.phase is Phase.PREPARATION and target.seat != user.seat:
        return "Before the game, the target must be one of your crew."
    if power and any(source in trait.immune_to for _, trait in target.sources):
        return "It is immune to that."
    if fault := _out_of_reach(battle, user, ability, power, target.at, target):
        return fault
    fitting = [e for e in ability.effects if not mismatch(battle, user, target, e.if_, e.unless)]
    if any(isinstance(each, fx.Desert) for each in fitting) and target.rank != "soldier":
        return "Of your own crew, only a soldier will do."
    reasons = [_idle(battle, user, target, source, each) for each in fitting]
    return next(iter(reasons), "That would do nothing.") if all(reasons) else None


def _idle(
    battle: Battle, user: Figure, target: Figure, source: str, effect: fx.Effect
) -> str | None:
    """Why an effect could do nothing."""
    match effect:
        case fx.Heal() if effect.once_a_turn and source in target.turn.treated:
            return "It has been seen to in this turn."
        case fx.Heal() if not target.lost_health:
            return "It is not hurt."
        case fx.Cure() if not (
            target.poisoned or (effect.fully and (target.stunned or target.wounded))
        ):
            return "It has nothing to be cured of."
        case fx.Summon() if any(each.master == user.id for each in battle.present):
            return "It has one already."
        case fx.Summon() if newcomer(battle, user.seat) is None:
            return "The crew has no room for more."
        case fx.Revive() if not fallen(battle, user):
            return "No soldier is down who could be raised."
        case fx.Lob() if not throwers(battle, user):
            return "It has no grenades to hand."
        case fx.Disarm() if not breakable(target):
            return "It has no weapon that could be destroyed."
        case fx.Hand() if not receivers(battle, user, target, effect.distance):
            return "Nobody in sight could take it."
        case fx.Carry() if not destinations(battle, user, target, effect):
            return "There is nowhere to go."
        case fx.Bestow() if _is_refitted(battle, target, source, effect):
            return "That has been done to it already."
        case fx.Strike(weapon=name):
            return _no_strike(battle, user, target, Held(name, battle.content.gear[name]), effect)
    return None


def _is_refitted(battle: Battle, target: Figure, source: str, effect: fx.Bestow) -> bool:
    power = battle.content.power.get(source)
    lasting = power is not None and power.service == "refit"
    return lasting and any(each.id in effect.one_of for each in target.conditions)


def _no_strike(
    battle: Battle, user: Figure, target: Figure, held: Held, effect: fx.Strike
) -> str | None:
    if effect.by_target:
        return None if marks_for(battle, target, held) else "It has nothing to shoot at."
    if attacks.weapon_of(held).shape != "gun" or has(battle, user, target, "in_my_combat"):
        return None
    return None if firing_point(battle, user, target, held) else "There is no clear shot."


def firing_point(battle: Battle, user: Figure, target: Figure, held: Held) -> Cell | None:
    reach = attacks.weapon_of(held).range
    for cell in stands(battle, user, power=True):
        there = battle.figure_at(cell)
        if not attacks.why_no_shot(
            battle, user if cell == user.at else there or user, target, reach
        ):
            return cell
    return None


def marks_for(battle: Battle, shooter: Figure, held: Held) -> list[Figure]:
    reach, enemies = attacks.weapon_of(held).range, battle.enemies(shooter.seat)
    return [each for each in enemies if not attacks.why_no_shot(battle, shooter, each, reach)]


def fallen(battle: Battle, user: Figure) -> list[Figure]:
    down = (each for each in battle.force(user.seat) if each.fate == DOWN and each.downs == 1)
    return [
        f for f in down if f.rank == "soldier" and f.home == user.seat and "robot" not in f.grants
    ]


def throwers(battle: Battle, user: Figure) -> list[tuple[Figure, Held]]:
    """The figures that could throw, each with its longest grenade weapon."""
    group = (battle.figures[name] for name in battle.activated if battle.group and name != user.id)
    near = [each for each in group if each.on_board and sight.gap(battle, each.at, user.at) <= 1]
    found = []
    for each in (user, *near):
        ready = [h for h in attacks.weapons(each, "grenade") if not attacks.why_unusable(each, h)]
        if ready:
            found.append((each, max(ready, key=lambda held: attacks.weapon_of(held).range)))
    return found


def breakable(figure: Figure) -> list[Held]:
    blade = "unbreakable_blade" in figure.grants
    frail = [
        held
        for held in figure.gear
        if held.gear.weapon
        and not (held.gear.indestructible or (blade and held.gear.type == "hand_weapon"))
    ]
    if frail and "weapon_cage" in figure.grants:
        frail.remove(attacks.main_weapon(frail))
    return frail


def receivers(battle: Battle, user: Figure, giver: Figure, reach: int) -> list[Figure]:
    return [
        each
        for each in battle.friends(giver.seat)
        if each.id not in battle.carried
        and "animal" not in each.grants
        and sight.gap(battle, each.at, giver.at) <= reach
        and any(sight.sees(battle, cell, each) for cell in stands(battle, user, power=True))
    ]


def destinations(battle: Battle, user: Figure | None, figure: Figure, effect: fx.Carry) -> Area:
    if "inert" in figure.grants:
        return 0
    board, level = battle.board, battle.board.elevation(figure.at)
    speed = max(0, stats.value(figure, "move")) // (2 if figure.turn.moves > 0 else 1)
    reach = speed if effect.distance is None else effect.distance
    area = disc(figure.at, 1 if effect.way == "up" else reach) & sites.free(battle)
    heights = (
        range(level + 1, level + reach + 1) if effect.way == "up" else range(level + reach + 1)
    )
    area &= sum(board.levels.get(height, 0) for height in heights)
    if effect.way == "ground":
        area &= moves.dragged(battle, figure, reach)
    elif effect.way == "sight" and user:
        eyes = stands(battle, user, power=True)
        area = area_of(c for c in cells(area) if any(sight.is_visible(battle, e, c) for e in eyes))
    if effect.keep_off:
        area &= ~moves.near_enemies(battle, figure, effect.keep_off) & ~sites.hazards(
            battle, figure
        )
        area &= moves.flood(battle, figure, 2 * reach + 1, moves.Gait(flies=True)).area
    return area


def place_of(battle: Battle, token: Loot) -> Cell:
    return battle.figures[token.carrier].at if token.carrier else token.at


def tokens(battle: Battle, user: Figure, ability: Ability, power: bool) -> dict[Cell, int]:
    """The loot that it can be aimed at, by where that is."""
    found: dict[Cell, int] = {}
    for number, token in enumerate(battle.loot):
        marks, at = {token.kind, *(["locked"] if token.lock else [])}, place_of(battle, token)
        fits = at != NOWHERE and marks >= set(ability.only) and not marks & set(ability.never)
        carrier = battle.figures.get(token.carrier)
        if fits and not _out_of_reach(battle, user, ability, power, at, carrier):
            found.setdefault(at, number)
    return found


def ongoing(battle: Battle, at: Cell) -> list[str]:
    """The powers at a cell that could be cancelled."""
    figure = battle.figure_at(at)
    names = [each.source for each in figure.conditions if each.by] if figure else []
    names += [each.power for each in battle.veils if holds(each.area, at)]
    powers = battle.content.power
    return [name for name in dict.fromkeys(names) if name in powers and powers[name].line_of_sight]


def aimable(battle: Battle, user: Figure, ability: Ability, power: bool) -> Area:
    """Where an ability can be aimed, if it is aimed at loot, a cell or an ongoing power."""
    if ability.aim == "loot":
        return area_of(tokens(battle, user, ability, power))
    if ability.aim == "cell":
        near = cells(sites.free(battle))
        return area_of(c for c in near if not _out_of_reach(battle, user, ability, power, c, None))
    area = area_of(
        each.at
        for each in battle.present
        if ongoing(battle, each.at)
        and not _out_of_reach(battle, user, ability, power, each.at, each)
    )
    for cell in cells(battle.fog | battle.barriers):
        # A wall hides its own cells, so it is enough that the terrain does not.
        in_range = sight.gap(battle, user.at, cell) <= ability.range
        if in_range and ongoing(battle, cell) and sight.is_clear(battle.board, user.at, cell):
            area |= bit(cell)
    return area


def newcomer(battle: Battle, seat: int) -> FigureId | None:
    places = range(MOST_FIGURES * (3 if seat == NOBODY else 1))
    return next(
        (n for place in places if (n := figure_id(seat, place)) not in battle.figures), None
    )
