"""Close Combat. Everyone in it rolls once, and all of its results land together."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

import attrs

from engine.board.lines import away
from engine.board.terrain import TALL
from engine.heroes import events as ev
from engine.heroes.answers import Choose
from engine.heroes.definitions.effects import FightAgain
from engine.heroes.definitions.words import Trigger
from engine.heroes.events import Result
from engine.heroes.queries import checks, fights, moves, uses
from engine.heroes.queries.fights import Melee
from engine.heroes.rules import asking, doors_and_props, harm, moving, triggers
from engine.heroes.state import Battle, Figure
from engine.kernel.rules import Rule, Table, ask, throw
from engine.skirmish.decisions import Choice, Decline
from engine.skirmish.events import Attacked, Moved, Placed
from engine.skirmish.odds import Check
from engine.skirmish.state import FigureId

PUSHES = {"push_two": 2, "push_one": 1}
_ENTANGLED = Fraction(4, 5)


class Win(NamedTuple):
    winner: Figure
    loser: Figure
    margin: int
    total: int
    """The winner's."""
    face: int


def nerve(table: Table[Battle], figure: FigureId, target: FigureId) -> Rule[bool]:
    """Test a figure's nerve.

    If it fails, it keeps its action, but starts no Close Combat this turn.
    """
    for qualm in fights.qualms(table.state.figures[figure], table.state.figures[target]):
        face = yield from asking.attempt(table, figure, fights.NERVE, "other")
        if not checks.passes(fights.NERVE, face):
            yield ev.Used(figure, "balked", quiet=True)
            return False
        if qualm == "fearsome":
            yield ev.Used(figure, f"faced:{target}", "game", quiet=True)
    return True


def fight(
    table: Table[Battle], figure: FigureId, target: FigureId, spare: int = 0, free: bool = False
) -> Rule[None]:
    """`spare` is what is left of the move that brought it. A `free` attack comes of a trait."""
    battle = table.state
    attacker, defender = battle.figures[figure], battle.figures[target]
    if not free:
        yield ev.Used(figure, "fought", quiet=True)
    for name in sorted(attacker.marks & {"creeping", "hiding", "buried", "shielding", "aiming"}):
        yield ev.Marked(figure, name, on=False)
    using = attacker.kit.close_weapon or "close_combat"
    yield Attacked(figure, target, using, fights.odds(battle, attacker, defender))
    if defender.kit.role.fixed:
        yield ev.Harmed(target, "out", "fight")
        yield from harm.remove(table, target, "out_of_action", figure)
        return
    melee = fights.melee(table.state, table.state.figures[figure], defender)
    faces = yield from _dice(table, melee)
    wins = yield from _compare(table.state, melee, faces)
    blows = yield from _blows(table, melee, wins)
    for win in wins:
        yield from harm.calm(table, win.winner.id)
    dealt = []
    for win, result in blows:
        dealt.append((yield from _land(table, win, result)))
    for each in melee.fighters:
        if faces[each.id] == 1:
            yield from _fumble(table, each.id)
    for win in {each.loser.id: each for each in reversed(wins)}.values():
        follow_up: Trigger = "shook" if win.winner.id == figure else "held_off"
        # Whoever was knocked down in this same fight has lost its chance.
        if win.winner.prone or not table.state.figures[win.winner.id].prone:
            stays = not free and _strikes_again(win.winner, follow_up)
            yield from _press(table, win.winner.id, win.loser.id, stays)
    for (win, _), result in zip(blows, dealt, strict=True):
        winner, loser = win.winner.id, win.loser.id
        if result in ("wound", "out"):
            yield from triggers.fire(table, winner, "drew_blood", loser, free=free)
        if result == "out":
            yield from triggers.fire(table, winner, "slew", loser, at=win.loser.at, free=free)
        elif result == "shock" and winner == figure:
            yield from triggers.fire(table, winner, "shook", loser, free=free)
    for win in wins:
        if win.loser.id == figure:
            yield from triggers.fire(table, win.winner.id, "held_off", figure, free=free)
    yield from triggers.fire(table, figure, "fought", target, free=free, spare=spare)


def _dice(table: Table[Battle], melee: Melee) -> Rule[Mapping[FigureId, int]]:
    """All roll, and then each in turn may reroll, against the first of its opponents."""
    battle, rolls, thrown = table.state, dict[FigureId, Check](), dict[FigureId, Sequence[int]]()
    for each in melee.fighters:
        yield from harm.end_watch(table, each.id)
        check = fights.check(battle, each, melee.opponents(each.id)[0], melee)
        for name, ability in each.kit.abilities.items() if check.dice else ():
            if (
                ability.spare_die
                and uses.has_uses(each, name)
                and (yield from asking.accepts(table, each.id, "reaction", name, Fraction(1, 6)))
            ):
                yield from asking.spend(table, each.id, name)
                check = attrs.evolve(check, dice=check.dice + 1)
        rolls[each.id], thrown[each.id] = check, [0]
        if check.dice:
            thrown[each.id] = yield from asking.thrown(table, each.id, check, "close")
    faces = {name: each[-1] for name, each in thrown.items()}
    for name, check in rolls.items():
        foe = melee.opponents(name)[0].id
        level = faces[foe] + checks.bonus(rolls[foe]) - checks.bonus(check)

        def worth(face: int, level: int = level) -> Fraction:
            return Fraction((face > level) + (face >= level), 2)

        if check.dice:
            faces[name] = yield from asking.reconsider(
                table, name, check, "close", thrown[name], worth, foe
            )
    return faces


def _compare(battle: Battle, melee: Melee, faces: Mapping[FigureId, int]) -> Rule[list[Win]]:
    wins = []
    for a, b in melee.pairs:
        own, theirs = (
            faces[x.id] + checks.bonus(fights.check(battle, x, y, melee))
            for x, y in ((a, b), (b, a))
        )
        lead = own - theirs or fights.tiebreak(a, b)
        winner, loser = (a, b) if lead > 0 else (b, a)
        yield ev.Clashed(a.id, b.id, own, theirs, winner.id if lead else "")
        if lead and not winner.helpless:
            wins.append(Win(winner, loser, abs(own - theirs), max(own, theirs), faces[winner.id]))
    return wins


def _blows(
    table: Table[Battle], melee: Melee, wins: Sequence[Win]
) -> Rule[list[tuple[Win, Result | None]]]:
    """The worst result against each loser. None is being entangled."""
    battle, attacker = table.state, melee.pairs[0][0].id
    worst: dict[FigureId, tuple[Fraction, Win, Result | None]] = {}
    parries: dict[FigureId, int] = {}
    for win in wins:
        winner, loser = win.winner, win.loser
        if loser.id == attacker and fights.is_safe(battle, loser, winner):
            continue
        if loser.has("off_hand") and not loser.helpless:
            check = fights.off_hand(fights.check(battle, loser, winner, melee))
            if loser.id not in parries:
                (parries[loser.id],) = yield from throw(check.throw(loser.id))
            yield ev.Tested(
                loser.id, "off_hand", safe := parries[loser.id] + checks.bonus(check) > win.total
            )
            if safe:
                continue
        result: Result | None = "out"
        if not fights.is_deadly(winner, win.face):
            check = fights.wound(winner, loser, win.margin, winner.id == attacker)
            result = yield from harm.wound_roll(table, loser.id, check, winner.id)
            result = None if result == "out" and winner.has("entangles") else result
        gravity = harm.GRAVITY[result] if result else _ENTANGLED
        if loser.id not in worst or gravity > worst[loser.id][0]:
            worst[loser.id] = gravity, win, result
    return [(win, result) for _, win, result in worst.values()]


def _land(table: Table[Battle], win: Win, result: Result | None) -> Rule[Result]:
    winner, loser = win.winner, win.loser.id
    dealt: Result = "nothing"
    if not table.state.figures[loser].on_board:
        return dealt
    if result is None:
        yield from harm.disable(table, loser)
    else:
        dealt = yield from harm.suffer(table, loser, result, "fight", winner.id)
    yield from harm.shake(table, loser, winner.kit.total("extra_shock"))
    return dealt


def _fumble(table: Table[Battle], figure: FigureId) -> Rule[None]:
    who = table.state.figures[figure]
    spoilt = [name for name, each in who.kit.abilities.items() if "spoils" in each.grants]
    for name in (
        filter(None, (who.kit.close_weapon or who.in_hand, *spoilt)) if who.on_board else ()
    ):
        yield ev.Lost(figure, name)
        if name == who.in_hand and who.kit.guns[name].kind == "team":
            yield from doors_and_props.break_team(table, figure)


def _strikes_again(winner: Figure, when: Trigger) -> bool:
    effects = (effect for _, each in winner.kit.triggered(when) for effect in each.effects)
    return any(isinstance(each, FightAgain) for each in effects)


def _press(table: Table[Battle], figure: FigureId, target: FigureId, stays: bool) -> Rule[None]:
    """The winner may stay, push the loser back, or change places with it.

    If it `stays`, it has another blow to come, which a push would throw away.
    """
    battle = table.state
    winner, loser = battle.figures[figure], battle.figures[target]
    if not (winner.on_board and loser.on_board) or winner.helpless or loser.has("immovable"):
        return
    if not moves.is_beside(battle, winner, loser):
        return
    ways = {
        name: moving.thrown_along(battle, loser, away(winner.at, loser.at, cells))
        for name, cells in PUSHES.items()
    }
    gains = {}
    for name, path in ways.items():
        if path and (name == "push_one" or path != ways["push_one"]):
            falls = battle.board.elevation(loser.at) - battle.board.elevation(path[-1]) >= TALL
            frees = (
                loser.stands_guard and not stays and (winner.prone or not winner.kit.close_weapon)
            )
            gains[name] = Fraction(1, 2) if falls else Fraction(1, 4) if frees else Fraction(0)
    gains["swap"] = Fraction(0)
    listed = (Decline(), *map(Choose, gains))
    seen = battle.seen_by(winner.seat)
    answer = yield from ask(
        Choice(seen, winner.seat, "press", listed, tuple(gains.values()), figure, target)
    )
    if answer == Choose("swap"):
        yield from harm.mark(table, target, "shielding", on=False)
        yield Placed(target, winner.at)
        yield Moved(figure, (loser.at,), "swap")
    elif isinstance(answer, Choose):
        yield from moving.shove(table, target, ways[answer.option], "pushed")
