"""The best use of the actions that are not Moves."""

from collections.abc import Iterator
from itertools import islice

import attrs

from engine.board.cells import Cell, cells, disc, distance, nearest
from engine.kernel.decisions import Answer
from engine.kernel.derived import fast_evolve
from engine.skirmish.definitions import named
from engine.weirdos import answers as say
from engine.weirdos.definitions import effects as fx
from engine.weirdos.definitions.kit import Use
from engine.weirdos.definitions.words import CELL_AIMS, HALF_STICK
from engine.weirdos.offers import Limits
from engine.weirdos.queries import attacks, dice, moves, scoring, tables, uses
from engine.weirdos.queries.uses import Way
from engine.weirdos.state import Battle, Figure
from engine.weirdos.tactician import assignments
from engine.weirdos.tactician.prices import HURT, attack_worth, danger, prefers_gun, worth
from engine.weirdos.tactician.styles import QUICK, Style

Deed = tuple[float, Answer]
"""What all the actions left could gain, and the first of them."""

_AGAIN = 0.8
"""A second attack may find that the first was enough."""
_LIFTING = 14
_KEPT_OFF = 0.12
"""The share of its worth that a close fighter loses by being sent back."""
_KEEPING = 1.0
"""What a thing that can be used once is worth unused."""
_PRICED = (fx.Ready, fx.Rally, fx.Finish, fx.Afflict, fx.Control, fx.Mark, fx.Repel, fx.Shove)


def best(battle: Battle, figure: Figure, style: Style = QUICK) -> Deed:
    deeds = _deeds(battle, figure, style) if battle.activation_of(figure).left else ()
    return max([(0.0, say.Hold(figure.id)), *deeds], key=lambda deed: deed[0])


def _deeds(battle: Battle, figure: Figure, style: Style) -> Iterator[Deed]:
    limits, turn, name = Limits(battle, figure), battle.activation_of(figure), figure.id
    enemies = [(each, 1 if each.activated else style.tempo) for each in battle.enemies(figure.seat)]
    if not limits.shoot():
        for enemy, tempo in enemies:
            if not attacks.why_no_shot(battle, figure, enemy):
                yield from ((tempo * gain, shot) for gain, shot in _shots(battle, figure, enemy))
    if not limits.fight():
        blows = min(turn.left, figure.kit.blade.actions - turn.taken.count("fight"))
        for enemy, tempo in enemies:
            if not attacks.why_no_fight(battle, figure, enemy):
                each = attack_worth(battle, attacks.fight(battle, figure, enemy))
                yield tempo * each * (1 + _AGAIN * (blows - 1)), say.Fight(name, enemy.id)
    if scoring.loot_at_hand(battle, figure) and not (battle.carried_by(name) or limits.item()):
        yield _LIFTING, say.Lift(name)
    for way in uses.ways(figure):
        if has_price(way.use) and not limits.use(way):
            for gain, answer in _uses(battle, way):
                yield gain - _KEEPING * (way.use.once_per == "game"), answer


def has_price(use: Use) -> bool:
    """Whether all that a use does is priced here. Of those aimed at a cell, just one effect is."""
    if use.aim in CELL_AIMS:
        return len(use.effects) == 1
    return all(isinstance(effect, _PRICED) for effect in use.effects)


def _shots(battle: Battle, figure: Figure, enemy: Figure) -> Iterator[Deed]:
    """The shots at an enemy, with each number of Aim actions first."""
    gun, turn = figure.kit.gun, battle.activation_of(figure)
    assert gun is not None
    plain = attacks.shot(battle, figure, enemy)
    each = attack_worth(battle, plain)
    for aims in range(min(gun.aim - turn.taken.count("aim"), turn.left - 1) + 1):
        steps = named(aim=turn.aim + aims)
        aimed = (
            attack_worth(battle, plain._replace(pool=plain.pool.stepped(*steps))) if steps else each
        )
        more = min(turn.left - aims, gun.actions - turn.taken.count("shoot")) - 1
        first = say.Aim(figure.id) if aims else say.Shoot(figure.id, enemy.id)
        yield aimed + _AGAIN * each * more, first


def gain_of(battle: Battle, answer: say.Invoke) -> float:
    """Of a use that is aimed at a figure."""
    return next((g for g, each in _uses(battle, uses.way_of(battle, answer)) if each == answer), 0)


def _uses(battle: Battle, way: Way) -> Iterator[Deed]:
    use = way.use
    sure = float(dice.passes(way.will(battle).pair)) if use.roll == "unopposed" else 1.0
    if use.aim in CELL_AIMS:
        for gain, cell in _at_cells(battle, way):
            yield sure * gain, attrs.evolve(way.answer, at=cell)
        return
    gains = {}
    for target in uses.targets(battle, way):
        gain = sure * sum(_gain(battle, way.user, effect, target) for effect in use.effects)
        if use.roll == "opposed":
            own, other = way.will(battle).pair, way.resistance(battle, target).pair
            loss = sum(_gain(battle, target, effect, way.user) for effect in use.effects)
            gain = gain * float(dice.beats(own, other)) - loss * float(dice.backfires(own, other))
        gains[target.id] = gain
    for name, gain in gains.items():
        whole = sum(gains.values()) if use.aim == "all_enemies" else gain
        yield whole, attrs.evolve(way.answer, target=name)


def _gain(battle: Battle, user: Figure, effect: fx.Effect, target: Figure) -> float:
    """To the user's side, if the effect comes off."""
    stake = worth(battle, target) * (1 if target.seat == user.seat else -1)
    match effect:
        case fx.Ready() | fx.Rally():
            return stake * HURT * (target.staggered + target.down / 2)
        case fx.Finish():
            return -stake
        case fx.Afflict(by=by):
            _, hurt, kill, _ = tables.once_hit("under_fire", by, tables.Condition.of(target))
            return -stake * float(kill + (hurt - kill) * HURT)
        case fx.Control():
            return -stake * 0.2
        case fx.Mark(boosts=boosts):
            steps = max(-1, min(sum(each.by for each in boosts), 1))
            return stake * 0.08 * steps * (target.ready and not target.activated)
        case fx.Repel() | fx.Shove() if target.seat != user.seat:
            holding = any(distance(t.at, target.at) <= HALF_STICK for t in battle.lying())
            late = battle.round >= battle.scenario.rounds and target.activated
            return (6 if late else 1) * holding - stake * _KEPT_OFF * (not prefers_gun(target))
        case fx.Shove():
            return 3.0 * bool(battle.carried_by(target.id))
    return 0.0


def _at_cells(battle: Battle, way: Way) -> Iterator[tuple[float, Cell]]:
    user, use = way.user, way.use
    if use.does(fx.Blast):
        span = (use.range or battle.board.width) + HALF_STICK
        near = [each for each in battle.enemies(user.seat) if distance(each.at, user.at) <= span]
        area = uses.area(battle, way) & ~disc(user.at, HALF_STICK) if near else 0
        for cell in dict.fromkeys(nearest(area & disc(e.at, HALF_STICK), e.at) for e in near):
            if cell and (attack := uses.blast_of(battle, way, cell)):
                yield attack_worth(battle, attack), cell
    elif battle.activation_of(user).start != user.at and use.does(fx.Teleport):
        return
    elif use.does(fx.Teleport):
        assignment = assignments.assignment(battle, user)
        now = assignment.worth(user.at) - danger(battle, user)
        area = uses.area(battle, way) & ~moves.contact(battle, battle.enemies(user.seat))
        for cell in islice(cells(assignment.field.nearest(area)), 4):
            yield assignment.worth(cell) - danger(battle, fast_evolve(user, at=cell)) - now, cell
    elif use.does(fx.Revive):
        area = uses.area(battle, way) & ~moves.contact(battle, battle.enemies(user.seat))
        lasts = battle.round <= battle.scenario.rounds
        if cell := nearest(area, user.at):
            yield uses.fallen(battle, user)[0].cost * (0.5 if lasts else 0.1), cell
