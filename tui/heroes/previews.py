"""What is shown of an order before it is given, besides its odds."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from engine.board.cells import Area, Cell, holds
from engine.heroes import answers as say
from engine.heroes.orders import Pointing
from engine.heroes.queries import (
    blasts,
    fights,
    jobs,
    moves,
    shots,
    sight,
    vaults,
    watches,
)
from engine.heroes.state import Battle, Figure
from engine.heroes.tactician.stands import best_gun
from engine.kernel.decisions import Answer
from engine.kernel.derived import fast_evolve
from tui.skirmish import words
from tui.skirmish.view import Preview
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

_NOTES: dict[object, str] = {
    say.Aim: "+1 to its next shot this turn.",
    say.Watch: "It ends its go, to fire once at -1 at an enemy who acts this turn.",
    say.KeepTwo: "It takes no action. No other kind of roll then has two dice.",
    say.Rest: "Both actions, for one Shock and no roll.",
    "kindle": "Two actions. 3 to 8 lights one fire marker, and 9 or 10 two.",
    "douse": "Two actions. 3 to 8 puts out one fire marker, and 9 or 10 two.",
    "set_up": "Two actions. It must be packed up again to move.",
}


def preview(battle: Battle, answer: Answer, show_odds: bool) -> Preview:
    """An order's preview. `battle` is as it would be once the figure has the card."""
    who = battle.figures[answer.figure]
    match answer:
        case say.Move() | say.Creep():
            route = moves.ways(battle, who, creeps := isinstance(answer, say.Creep)).route(
                answer.at
            )
            return _move(battle, who, route.path, show_odds, creeps and route.how == "move")
        case say.Jump():
            return _move(
                battle, who, [*vaults.jumps(battle, who)[answer.at].run_up, answer.at], show_odds
            )
        case say.Climb():
            return _move(battle, who, [answer.at], show_odds)
        case say.Fight():
            run = fights.charge(battle, who, battle.figures[answer.target])
            if not run:
                return Preview()
            perils = list(_perils(battle, who, run.path))
            return Preview(perils, run.path, dangers=perils)
        case say.Shoot():
            taken = shots.shot(battle, who, answer.gun, battle.figures[answer.target])
            area = shots.splashed(battle, taken) if who.kit.guns[answer.gun].splash else 0
            return _spread(battle, who, area, [*taken.pool[1:], *shots.under(battle, area, who.id)])
        case say.Burst():
            area = sight.template(battle.board, battle.figures[answer.target].at, 1)
            return _spread(battle, who, area, shots.under(battle, area, who.id))
        case say.Launch():
            return _launch(battle, who, answer, show_odds)
        case say.Attend(chore="leave" | "abandon"):
            return Preview(warning="That is for the rest of the game.")
    return Preview([line(note)] if (note := about(battle, answer)) else ())


def about(battle: Battle, answer: Answer) -> str:
    """What an order does, if its label does not say."""
    match answer:
        case say.Use():
            return battle.figures[answer.figure].kit.abilities[answer.ability].text
        case say.Work(job=task) | say.Attend(chore=task):
            return _NOTES.get(task, "")
    return _NOTES.get(type(answer), "")


def pointed(asked: Pointing, answer: Answer, show_odds: bool) -> Preview:
    """The preview of a machine's shot or a free move, which are asked for as a cell."""
    battle, who = asked.battle, asked.battle.figures[asked.figure]
    if not isinstance(answer, say.Point):
        return Preview()
    if asked.purpose == "machine_shot" and (target := battle.figure_at(answer.at)):
        gun = shots.ready(who)[0]
        shown = _spread(battle, who, 0, shots.shot(battle, who, gun, target).pool[1:])
        hit = line("hit ", text.chance(_hits(battle, who, gun, target)))
        return shown._replace(lines=[hit, *shown.lines]) if show_odds else shown
    if asked.purpose in ("fall_back", "crawl", "swim", "pad"):
        moved = battle.changed(who.id, at=answer.at)
        return _outlook(moved, moved.figures[who.id], show_odds)
    return Preview()


def _spread(battle: Battle, who: Figure, area: Area, others: Sequence[Figure]) -> Preview:
    friends = [each.id for each in others if not battle.opposed(who, each)]
    named = text.joined((Span(each.id, words.side_role(each.seat)) for each in others), ", ")
    return Preview(
        [line("May hit ", named)] if others else (), (), area, friends, words.may_hit(friends)
    )


def _launch(battle: Battle, who: Figure, answer: say.Launch, show_odds: bool) -> Preview:
    gun = who.kit.guns[answer.gun]
    area = blasts.aimed_area(battle, who, answer.gun, answer.at)
    shown = _spread(battle, who, area, under := shots.under(battle, area))
    if not (show_odds and under and gun.payload in ("wound", "jolt")):
        return shown

    def wound(victim: Figure) -> Fraction:
        if gun.pattern != "flame":
            return blasts.harm_odds(battle, who, answer.gun, answer.at, victim).chances["wound"]
        taken = shots.shot(battle, who, answer.gun, victim, stray=shots.BURST)
        return shots.odds(battle, taken).chances["wound"]

    chances = [(each, wound(each)) for each in under]
    return shown._replace(lines=[line("May wound ", words.likeliest(chances, show_odds))])


def _move(
    battle: Battle, who: Figure, path: Sequence[Cell], show_odds: bool, creeps: bool = False
) -> Preview:
    marks = who.marks - {"creeping", "hiding", "shielding"}
    if creeps and moves.can_creep(battle, fast_evolve(who, at=path[-1])):
        marks |= {"creeping"}
    who = fast_evolve(who, marks=marks)
    moved = battle.changed(who.id, at=path[-1], marks=marks)
    perils = list(_perils(battle, who, path))
    there = _outlook(moved, moved.figures[who.id], show_odds)
    return Preview(
        [*perils, *there.lines],
        path,
        at_risk=_watchers(battle, who, path),
        dangers=[*perils, *there.dangers],
    )


def _watchers(battle: Battle, who: Figure, path: Sequence[Cell]) -> list[str]:
    steps = [fast_evolve(who, at=cell) for cell in path] if battle.watchers else []
    watchers = (battle.figures[each] for each in battle.watchers)
    return [w.id for w in watchers if any(watches.watch_chance(battle, w, each) for each in steps)]


def _perils(battle: Battle, who: Figure, path: Sequence[Cell]) -> Iterator[Line]:
    found = []
    if watchers := _watchers(battle, who, path):
        found.append(f"Draws Overwatch from {', '.join(watchers)}.")
    if not who.has("flies") and any(holds(moves.deep_water(battle, who), cell) for cell in path):
        found.append("It must roll to swim.")
    if any(moves.guarded_room(battle, who.at, cell) for cell in path):
        found.append("A local will shoot.")
    if holds(jobs.burning(battle), path[-1]):
        found.append("That is on fire.")
    if found:
        yield line(Span(" ".join(found), "warning"))


def _outlook(battle: Battle, who: Figure, show_odds: bool) -> Preview:
    """Whom a figure could hit from a cell, and who could hit it, if nobody else moves."""
    if fights.is_engaged(battle, who):
        foe = fights.foes(battle, who)[0]
        win = fights.odds(battle, who, foe, fights.qualms(who, foe)).chances.get("win", Fraction(0))
        odds = line(": win ", text.chance(win)) if show_odds else ""
        combat = line(Span("Close Combat with ", "warning"), words.name(battle, foe.id), odds)
        return Preview([combat], dangers=[combat])
    enemies = battle.enemies(who.seat)
    mine = [(each, hit) for each in enemies if (hit := _shot(battle, who, each)) is not None]
    theirs = [(each, hit) for each in enemies if (hit := _shot(battle, each, who)) is not None]
    return Preview([words.outlook(mine, theirs, show_odds)])


def _shot(battle: Battle, shooter: Figure, target: Figure) -> Fraction | None:
    if not (gun := best_gun(shooter)) or shots.why_no_shot(battle, shooter, gun, target):
        return None
    return _hits(battle, shooter, gun, target)


def _hits(battle: Battle, shooter: Figure, gun: str, target: Figure) -> Fraction:
    """The chance to hit, as the order to fire would show it."""
    pattern = shooter.kit.guns[gun].pattern
    if pattern in ("blast", "thrown"):
        return blasts.launch_odds(battle, shooter, gun, target.at).chances["on_target"]
    stray = shots.BURST if pattern == "flame" else None
    return shots.odds(battle, shots.shot(battle, shooter, gun, target, stray=stray)).chances["hit"]
