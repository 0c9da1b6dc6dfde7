"""What is shown of an order before it is given, besides its odds."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from engine.board.cells import Cell
from engine.board.grids import HEXES
from engine.hexwar import attacks, moves, rules
from engine.hexwar.orders import Melee, Move, Shoot
from engine.hexwar.state import Battle, Figure, Phase
from engine.kernel.decisions import Answer
from engine.kernel.derived import fast_evolve
from engine.skirmish.decisions import Done, Orders
from tui.skirmish import words
from tui.skirmish.view import Preview
from tui.toolkit.text import Line, Span, line


def preview(decision: Orders, battle: Battle, answer: Answer, show_odds: bool) -> Preview:
    if isinstance(answer, Move):
        return _move(battle, battle.figures[answer.figure], answer.at, show_odds)
    if isinstance(answer, Done) and battle.phase is Phase.ACTION:
        armed = [
            v.figure for v in decision.verbs() if v.kind in (Shoot, Melee) and decision.options(v)
        ]
        return Preview(warning=f"{', '.join(armed)} could still attack." if armed else "")
    if (attack := rules.attack_of(battle, answer)) is None:
        return Preview()
    friends = [each.id for each in attack.at_risk]
    fate = f"{'will' if attack.in_melee else 'may'} hit {' or '.join(friends)}"
    warning = f"Friendly Fire: a miss {fate}." if friends else ""
    return Preview(at_risk=friends, warning=warning, sightline=attack.tiles)


def _move(battle: Battle, unit: Figure, goal: Cell, show_odds: bool) -> Preview:
    fire = moves.drawn_fire(battle, unit, goal)
    there = fast_evolve(unit, at=goal)
    drawn = line(Span("Draws Overwatch: ", "warning"), words.likeliest(_hits(fire), show_odds))
    dangers = [drawn] if fire else []
    lines = [*dangers, *_outlook(battle.with_figure(there), there, show_odds)]
    gunners = [each.id for each, _ in fire]
    return Preview(lines, moves.path(battle, unit, goal), at_risk=gunners, dangers=dangers)


def _outlook(battle: Battle, unit: Figure, show_odds: bool) -> Iterator[Line]:
    """Whom a figure could hit from a cell, and who could hit it, if nobody else moves."""
    if foes := attacks.engaged_with(battle, unit):
        blows = [(foe, attacks.melee(battle, unit, foe)) for foe in foes]
        yield line("Locked in melee with ", words.likeliest(_hits(blows), show_odds))
        return
    enemies = battle.enemies(unit.seat)
    gunners = [each for each in enemies if not attacks.engaged_with(battle, each)]
    mine = [(each, attacks.shot(battle, unit, each)) for each in enemies]
    theirs = [(each, attacks.shot(battle, each, unit)) for each in gunners]
    yield words.outlook(_hits(mine), _hits(theirs), show_odds)
    near = (e.id for e in gunners if HEXES.distance(e.at, unit.at) <= e.unit.speed + 1)
    if chargers := ", ".join(near):
        yield line(Span(f"Near enough to lock it: {chargers}", "dim"))


def _hits(made: Sequence[tuple[Figure, attacks.Attack | None]]) -> words.Chances:
    return [(who, Fraction(each.number, attacks.D10)) for who, each in made if each and each.number]
