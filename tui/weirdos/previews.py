"""What is shown of an order before it is given, besides its odds."""

from collections.abc import Iterator, Sequence

from engine.board.cells import Cell, disc
from engine.board.lines import steps
from engine.kernel.decisions import Answer
from engine.kernel.derived import fast_evolve
from engine.weirdos import answers as say
from engine.weirdos import maps
from engine.weirdos.definitions.effects import Teleport
from engine.weirdos.definitions.words import HALF_STICK
from engine.weirdos.orders import Commanding, Sending
from engine.weirdos.queries import attacks, ground, moves, uses
from engine.weirdos.queries.attacks import Attack
from engine.weirdos.rules import moving
from engine.weirdos.state import Battle, Figure
from tui.skirmish import words
from tui.skirmish.view import Preview
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line


def preview(decision: object, battle: Battle, answer: Answer, show_odds: bool) -> Preview:
    figures = battle.figures
    match answer:
        case say.Send() if isinstance(decision, Sending) and decision.obstacle in battle.board:
            return Preview(path=steps(decision.obstacle, answer.at))
        case say.Move() | say.MoveAndDrop() | say.Disengage() | say.Send():
            own = isinstance(decision, Commanding)
            return _move(
                battle, figures[answer.figure], answer.at, answer if own else None, show_odds
            )
        case say.Escape(figure) if edge := moves.way_out(battle, figures[figure]):
            path = steps(figures[figure].at, edge)
            gunners = _watchers(battle, figures[figure], path or [edge])
            watched = _watched(gunners)
            lines = [line("It leaves with the loot, and scores."), *watched]
            return Preview(lines, path, at_risk=gunners, dangers=watched)
        case say.Shoot(figure, target):
            return _area(attacks.aimed_shot(battle, figures[figure], figures[target]))
        case say.Invoke():
            return _use(battle, answer, show_odds)
        case say.PlaceToken(at):
            held = disc(at, HALF_STICK) & battle.board.all if battle.scenario.goal != "loot" else 0
            side = battle.board.width
            gaps = (f"{maps.depth(side, edge, at)} from the {edge} edge" for edge in battle.edges)
            return Preview([line(", ".join(gaps))], template=held)
    return Preview()


def _area(attack: Attack) -> Preview:
    if not attack.area:
        return Preview()
    caught = [each.figure for each in attack.victims]
    friends = [each.id for each in caught if each.seat == attack.attacker.seat]
    whose = f" The chances are against {caught[0].id}." if len(caught) > 1 else ""
    lines = [line("It catches ", ", ".join(each.id for each in caught) or "nobody", ".", whose)]
    warning = words.may_hit(friends)
    return Preview(lines, template=attack.area, at_risk=friends, warning=warning)


def _use(battle: Battle, answer: say.Invoke, show_odds: bool) -> Preview:
    way = uses.way_of(battle, answer)
    if attack := uses.blast_of(battle, way, answer.at):
        return _area(attack)
    if way.use.does(Teleport):
        there = fast_evolve(way.user, at=answer.at)
        return Preview(list(_outlook(battle.with_figure(there), there, show_odds)))
    subjects = [each.id for each in uses.subjects(battle, way, answer)]
    others = (
        [line(f"It works on {', '.join(subjects)}, each by a roll.")] if len(subjects) > 1 else []
    )
    return Preview([*others, line(Span(way.ability.text, "dim"))], at_risk=subjects[1:])


def _move(
    battle: Battle, figure: Figure, goal: Cell, action: Answer | None, show_odds: bool
) -> Preview:
    """The preview of a move. Only one that is an `action` of its own gives a token."""
    path, down = steps(figure.at, goal), isinstance(action, say.MoveAndDrop)
    is_move = down or isinstance(action, say.Move)
    there = fast_evolve(
        figure, at=goal, moved=figure.moved + bool(action), down=figure.down or down
    )
    gunners = _watchers(battle, figure, path) if is_move else []
    dreaded = list(moving.dreaded(battle, figure, goal)) if is_move else []
    halts = [
        line(Span(f"It stops short unless it beats {enemy.id}'s Will.", "warning"))
        for enemy in reversed(dreaded)
    ]
    watched = _watched(gunners)
    lines = [*halts, *_outlook(battle.with_figure(there), there, show_odds), *watched]
    return Preview(lines, path, at_risk=gunners, dangers=[*halts, *watched])


def _watchers(battle: Battle, figure: Figure, path: Sequence[Cell]) -> list[str]:
    return list(dict.fromkeys(each.figure for each in moving.watchers(battle, figure, path)))


def _watched(gunners: Sequence[str]) -> list[Line]:
    if not gunners:
        return []
    return [line(Span(f"Open to Overwatch from {', '.join(gunners)}", "warning"))]


def _outlook(battle: Battle, figure: Figure, show_odds: bool) -> Iterator[Line]:
    """Whom a figure could hit from a cell, and who could hit it, if nobody else moves."""
    enemies = battle.enemies(figure.seat)
    blows = [
        (each, attacks.fight(battle, figure, each).chances().hit)
        for each in enemies
        if not attacks.why_no_fight(battle, figure, each)
    ]
    if blows:
        yield line("Its blows: ", words.likeliest(blows, show_odds))
    if ground.engaged_with(battle, figure):
        return
    mine = [
        (each, attacks.shot(battle, figure, each).chances().hit)
        for each in enemies
        if not attacks.why_no_shot(battle, figure, each)
    ]
    theirs = [
        (each, attacks.shot(battle, each, figure).chances().hit)
        for each in enemies
        if not attacks.why_no_shot(battle, each, figure)
    ]
    tokens = text.counted(figure.moved, "movement token") if figure.moved else ""
    yield text.joined([words.outlook(mine, theirs, show_odds), tokens])
