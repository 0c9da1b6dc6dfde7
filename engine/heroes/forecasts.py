"""The odds of an order, from the same checks that the rules will roll."""

from collections.abc import Iterable
from fractions import Fraction

from engine.board.cells import holds
from engine.heroes import answers as say
from engine.heroes.definitions.effects import Rally
from engine.heroes.queries import activation, blasts, checks, fights, jobs, moves, shots, uses
from engine.heroes.state import Battle, Figure
from engine.kernel.decisions import Answer
from engine.kernel.events import Modifier
from engine.skirmish.odds import Check, Odds, chance_that


def odds(battle: Battle, answer: Answer) -> Odds | None:
    """Of a legal answer, if dice settle it, nobody interferes, and no die is rerolled."""
    if answer.figure not in battle.figures or not battle.play:
        return None
    battle = activation.supposing(battle, name := answer.figure)
    who = battle.figures[name]
    match answer:
        case say.Shoot() | say.Burst():
            stray = shots.BURST if isinstance(answer, say.Burst) else None
            target = battle.figures[answer.target]
            return shots.odds(battle, shots.shot(battle, who, answer.gun, target, stray=stray))
        case say.Launch() if who.kit.guns[answer.gun].pattern != "flame":
            return blasts.launch_odds(battle, who, answer.gun, answer.at)
        case say.Fight():
            return _of_fight(battle, who, battle.figures[answer.target])
        case say.Recover():
            return of_recovery(battle, who)
        case say.Work(job="unlock"):
            return _of_passing(jobs.unlocking(battle, who, answer.at))
        case say.Work(job="smash"):
            return _of_passing(jobs.smashing(battle, who, answer.at))
        case say.Work(job="search") if token := jobs.token_at(battle, who, "search", answer.at):
            sure = not jobs.also_unsearched(battle, token.id)
            return None if sure else _of_passing(jobs.searching(battle))
        case say.Use():
            return _of_use(battle, who, answer.ability)
    return None


def _of_use(battle: Battle, who: Figure, name: str) -> Odds | None:
    ability = who.kit.abilities[name]
    if ability.needs:
        return _of_passing(uses.check(battle, who, name, ability))
    match ability.effects:
        case (Rally(to="self", by=by),) if not ability.risk:
            return of_recovery(battle, who, [Modifier(name, by)])
    return None


def _of_passing(check: Check) -> Odds:
    return Odds({"pass": checks.chance(check)}, (check,))


def _of_fight(battle: Battle, who: Figure, target: Figure) -> Odds | None:
    """A swim or an angry local on the way is more than these odds can tell."""
    nerve = [] if fights.is_engaged(battle, who) else fights.qualms(who, target)
    if route := fights.charge(battle, who, target):
        for cell in route.path:
            wet = route.how == "move" and holds(moves.deep_water(battle, who), cell)
            if wet or moves.guarded_room(battle, who.at, cell):
                return None
        battle = battle.changed(who.id, at=route.path[-1])
    return fights.odds(battle, battle.figures[who.id], target, nerve)


def of_recovery(battle: Battle, who: Figure, extra: Iterable[Modifier] = ()) -> Odds:
    if "stuck" in who.marks:
        return _of_passing(checks.against_goo(who, checks.is_pressed(battle, who)))
    check = checks.recovery(battle, who, extra)
    stays = (who.helpless or not who.prone) and jobs.is_loyal(battle, who)
    lost = chance_that(
        checks.best_of(check.dice, check.sides), lambda f: checks.collapses(check, f)
    )
    return Odds({"pass": checks.chance(check), "lost": Fraction(0) if stays else lost}, (check,))
