"""What is shown of an order before it is given, besides its odds."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from engine.board.cells import Area, Cell, holds
from engine.board.paths import Route
from engine.kernel.decisions import NOBODY, Answer
from engine.kernel.derived import fast_evolve
from engine.salvage import answers as say
from engine.salvage import forecasts
from engine.salvage.definitions import effects as fx
from engine.salvage.offers import Choices
from engine.salvage.orders import Commanding, Pointing
from engine.salvage.queries import (
    activating,
    attacks,
    forcing,
    moves,
    sight,
    sites,
    stats,
)
from engine.salvage.queries.attacks import WAYS, Attack
from engine.salvage.state import Battle, Figure, Phase, Turn
from engine.skirmish.decisions import Done, Orders
from engine.skirmish.state import FigureId
from tui.skirmish import words
from tui.skirmish.view import Preview
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

_SHOTS = ("target", "second_target")
_NOTES: dict[type[Answer], str] = {
    say.Group: "All who act in this phase move first, and then take their second actions.",
    say.Run: "It takes the whole activation, and nothing slows it.",
    say.Clear: "It can take the place of the move.",
    say.Drop: "It can take the place of the move. The token stays unlocked.",
    say.PickUp: "It is secured once its carrier leaves the board.",
    say.Release: "It goes back to its own side.",
    say.ShootWall: "A 19 or 20 breaks it.",
}


def about(battle: Battle, answer: Answer) -> str:
    """What an order does, if it is not plain from its kind."""
    match answer:
        case say.UsePower():
            power = battle.content.power[answer.power]
            return battle.content.condition.get(answer.option, power).text
        case say.UseGear():
            return battle.content.gear[answer.gear].text
        case say.Shoot() | say.Spray() | say.Lob(smoke=False):
            return battle.content.gear[answer.weapon].text
        case say.Lob():
            return "The cloud blocks sight into, out of and through it."
        case say.Unlock():
            return "A Will roll, to open a token that it is next to."
    return _NOTES.get(type(answer), "")


def preview(battle: Battle, decision: Orders, answer: Answer, show_odds: bool) -> Preview:
    shown, figure = _shown(battle, decision, answer, show_odds), answer.figure
    if not (isinstance(decision, Commanding) and battle.group == "moving" and figure):
        return shown
    left_out = [name for name in decision.figures() if not battle.figures[name].turn.begun]
    if not left_out or figure in left_out:
        return shown
    caution = f"That ends the group's moves, with none for {', '.join(left_out)}."
    return shown._replace(warning=f"{shown.warning} {caution}".strip())


def _shown(battle: Battle, decision: Orders, answer: Answer, show_odds: bool) -> Preview:
    if isinstance(decision, Pointing):
        return _pointed(battle, decision, answer)
    if isinstance(answer, say.UsePower | say.UseGear):
        return _ability(battle, answer)
    if not isinstance(decision, Commanding):
        return Preview()
    if isinstance(answer, Done):
        idle = ", ".join(decision.figures()) if battle.phase is Phase.SOLDIER else ""
        return Preview(warning=f"{idle} could still act." if idle else "")
    note = [line(Span(_NOTES[type(answer)], "dim"))] if type(answer) in _NOTES else []
    if isinstance(answer, say.Group):
        return Preview(note)
    choices = decision.choices(answer.figure)
    if (route := _route(battle, choices, answer)) is not None:
        shown = _moving(battle, choices, answer, route, show_odds)
        return shown._replace(lines=[*shown.lines, *note])
    if isinstance(answer, say.Shoot | say.Lob | say.Spray):
        return _attacking(battle, choices.figure, answer, show_odds)
    return Preview(note)


def _route(battle: Battle, choices: Choices, answer: Answer) -> Route | None:
    figure = choices.figure
    match answer:
        case say.Move(at=goal):
            return moves.route(battle, figure, choices.ways, goal)
        case say.Run(at=goal):
            return moves.route(battle, figure, moves.running(battle, figure), goal)
        case say.PowerMove(at=goal):
            return moves.route(battle, figure, moves.power_moving(battle, figure), goal)
        case say.Jump(at=goal):
            return choices.jumps[goal]
        case say.Leave():
            return choices.way_out.route if choices.way_out else None
    return None


def _moving(
    battle: Battle, choices: Choices, answer: Answer, route: Route, show_odds: bool
) -> Preview:
    figure, path = choices.figure, [leg.cell for leg in route]
    if isinstance(answer, say.Leave):
        laden = figure.id in battle.carried
        gain = [line(Span("Its loot is secured.", "good"))] if laden else []
        forcers = _forcers(battle, figure, path)
        warning = _peril(battle, figure, route) if route else ""
        dangers = [line(_caution(forcers))] if forcers else []
        return Preview(
            gain + dangers,
            path,
            at_risk=forcers,
            warning=warning if laden else "It has no loot, and cannot come back.",
            dangers=dangers,
        )
    count = moves.moves_needed(battle, figure, route[-1].spent)
    cost = text.counted(count, "move action") if isinstance(answer, say.Move | say.Jump) else ""
    if isinstance(answer, say.PowerMove) and not figure.turn.power_move:
        cost = "It spends the action, and a power comes next"
    there = forecasts.arrived(battle, figure, path[-1])
    # Whoever it is going to fight anyway is no news.
    foes = [each.id for each in sight.foes(battle, there)]
    forcers = [name for name in _forcers(battle, figure, path) if name not in foes]
    head = text.joined([cost, _caution(forcers)])
    lines = [head, *_outlook(battle.with_figure(there), there, show_odds)]
    return Preview(
        [each for each in lines if text.plain(each)],
        path,
        at_risk=forcers,
        warning=_peril(battle, figure, route),
        dangers=[head] if forcers else [],
    )


def _forcers(battle: Battle, figure: Figure, path: Sequence[Cell]) -> list[FigureId]:
    found = (
        each.id
        for before, cell in pairwise((figure.at, *path))
        for each in forcing.forcers(battle, fast_evolve(figure, at=cell), before)
    )
    return list(dict.fromkeys(found))


def _caution(forcers: Sequence[FigureId]) -> Span:
    return Span(f"{', '.join(forcers)} can force combat" if forcers else "", "warning")


def _peril(battle: Battle, figure: Figure, route: Route) -> str:
    end = route[-1]
    if any(holds(sites.lava(battle, figure), leg.cell) for leg in route):
        return "That goes through lava."
    if holds(brink := sites.brink(battle, figure), end.cell) and not holds(brink, figure.at):
        return "That is the brink: it must roll not to fall."
    drop = battle.board.elevation(figure.at) - battle.board.elevation(end.cell)
    return f"That is a fall of {drop}." if end.name == "jump" and drop >= moves.HURTFUL_FALL else ""


def _outlook(battle: Battle, figure: Figure, show_odds: bool) -> Iterator[Line]:
    """Whom a figure could hit from a cell, and who could hit it, if nobody else moves."""
    if foes := sight.foes(battle, figure):
        fights = [(foe, _hurts(attacks.fight(battle, figure, foe))) for foe in foes]
        yield line("In combat. Damage to: ", words.likeliest(fights, show_odds))
        return
    mine = [
        (each, shot)
        for each in battle.enemies(figure.seat)
        if (shot := _shot(battle, figure, each)) is not None
    ]
    gunners = (each for each in battle.enemies(figure.seat) if not sight.foes(battle, each))
    theirs = [
        (each, shot)
        for each in gunners
        if (shot := _shot(battle, fast_evolve(each, turn=Turn(), jammed=()), figure)) is not None
    ]
    yield words.outlook(mine, theirs, show_odds)


def _hurts(attack: Attack) -> Fraction:
    return Fraction(attacks.tally(attack).hurt, WAYS)


def _shot(battle: Battle, shooter: Figure, target: Figure) -> Fraction | None:
    """The best chance of doing damage with a gun that could be fired."""
    chances = (
        _hurts(attacks.in_mode(battle, shooter, target, held, ""))
        / len(attacks.at_risk(battle, shooter, target, held))
        for held in attacks.weapons(shooter, "gun")
        if not attacks.why_unusable(shooter, held)
        and not attacks.why_no_shot(battle, shooter, target, attacks.weapon_of(held).range)
    )
    return None if stats.is_swimming(battle, shooter) else max(chances, default=None)


def _attacking(
    battle: Battle, figure: Figure, answer: say.Shoot | say.Lob | say.Spray, show_odds: bool
) -> Preview:
    shots = forecasts.shots(battle, figure, answer)
    friends = [each.target.id for each in shots if each.target.seat == figure.seat]
    warning = words.may_hit(friends)
    if isinstance(answer, say.Shoot):
        note = "The target is in a combat, so the shot goes to anyone in it."
        lines = [line(Span(note, "warning"))] if len(shots) > 1 else []
        return Preview(lines, at_risk=friends, warning=warning, dangers=lines)
    if isinstance(answer, say.Spray):
        reach = attacks.weapon_of(forecasts.held(battle, answer.weapon)).range
        area = sites.flame(battle, figure.at, answer.at, reach)
    else:
        area = sites.circle(answer.at, sites.SMOKE if answer.smoke else sites.BLAST)
    under = words.likeliest([(each.target, _hurts(each)) for each in shots], show_odds)
    smoke = isinstance(answer, say.Lob) and answer.smoke
    lines = [] if smoke else [line("Damage to: ", under)]
    if lines and not shots:
        lines, warning = [], "That would catch nobody."
    return Preview(lines, template=area & battle.board.all, at_risk=friends, warning=warning)


def _ability(battle: Battle, answer: say.UsePower | say.UseGear) -> Preview:
    if isinstance(answer, say.UseGear):
        return Preview([line(Span(about(battle, answer), "dim"))])
    power, area = battle.content.power[answer.power], 0
    strain = activating.strain(battle, battle.figures[answer.figure], answer.power)
    if power.aim == "cell" and answer.option in sites.WALLS:
        area = sites.wall(battle, answer.at, answer.option)
    target = battle.figures.get(answer.target)
    own = (
        target is not None
        and target.seat != NOBODY
        and target.seat == battle.figures[answer.figure].seat
    )
    deserts = own and any(isinstance(each, fx.Desert) for each in power.effects)
    does = Span(about(battle, answer), "dim")
    said = line(Span(f"Strain {strain}. " if strain else "", "warning"), does)
    warning = "It will leave the crew for good." if deserts else ""
    return Preview([said], template=area, warning=warning, dangers=[said] if strain else [])


def _pointed(battle: Battle, decision: Pointing, answer: Answer) -> Preview:
    if isinstance(answer, say.Pick) and decision.subject not in _SHOTS:
        # Nobody is firing, so there is no line to draw.
        return Preview(sightline=[battle.figures[answer.target].at])
    if not isinstance(answer, say.Point):
        return Preview()
    area: Area = 0
    if decision.subject == "flame":
        reach = attacks.weapon_of(forecasts.held(battle, decision.about)).range
        area = sites.flame(battle, battle.figures[decision.figure].at, answer.at, reach)
    elif decision.subject in ("grenade", "smoke"):
        area = sites.circle(answer.at, sites.SMOKE if decision.subject == "smoke" else sites.BLAST)
    under = battle.figures_in(area) if decision.subject != "smoke" else []
    friends = [each.id for each in under if each.seat == decision.seat]
    warning = words.may_hit(friends)
    return Preview(template=area & battle.board.all, at_risk=friends, warning=warning)
