"""How a battle's events fall into steps, and what the board points out at each."""

from collections.abc import Mapping, Sequence

from engine.board.cells import Cell, area_of
from engine.board.lines import steps
from engine.frontier import events as ev
from engine.frontier.queries import blasts
from engine.frontier.state import Battle, Side, posse_side
from engine.kernel.events import Event
from tui.frontier import words
from tui.presenting.battle import Layer, Spotlight
from tui.presenting.game import Cue, Grain
from tui.toolkit.text import Line, Span, line

_QUIET = (ev.Mustered, ev.Passed, ev.TurnEnded, ev.ActivationEnded, ev.RoundEnded, ev.ShotSpent)

CUES: Mapping[type[Event], Cue] = {
    ev.Nixed: Cue(name="Nix"),
    ev.Wounded: Cue(name="Wound"),
    ev.Attacked: Cue(Grain.ACTION, name="Attack"),
    ev.Launched: Cue(Grain.ACTION, name="Attack"),
    ev.Exploded: Cue(Grain.ACTION, name="Explosion"),
    ev.Moved: Cue(Grain.ACTION, name="Move"),
    ev.Stunned: Cue(name="Stun"),
    ev.AbilityUsed: Cue(name="Ability"),
    ev.FrakSpent: Cue(name="FRAK"),
    ev.Reacted: Cue(Grain.ACTION, quiet=True, name="Reaction"),
    ev.Interrupted: Cue(Grain.ACTION, quiet=True),
    ev.ActionTaken: Cue(Grain.ACTION, quiet=True),
    ev.OrderFollowed: Cue(Grain.ACTION, quiet=True),
    ev.PhaseBegun: Cue(Grain.ACTION, quiet=True),
    ev.Dared: Cue(Grain.ACTIVATION, quiet=True),
    ev.ActivationBegun: Cue(Grain.ACTIVATION, quiet=True),
    ev.HostileActivated: Cue(Grain.ACTIVATION, quiet=True),
    ev.TurnBegun: Cue(Grain.ACTIVATION, quiet=True),
    ev.RoundBegun: Cue(Grain.ROUND),
    ev.StageBegun: Cue(Grain.ROUND, name="Stage"),
    ev.StageWon: Cue(Grain.ACTION),
    ev.BattleEnded: Cue(Grain.ACTION),
    **dict.fromkeys(_QUIET, Cue(quiet=True)),
}


def landmark(before: Battle, event: Event) -> Span | None:
    if isinstance(event, ev.RoundBegun):
        return Span(str(event.number % 10), "title")
    if isinstance(event, ev.Nixed) and (side := before.figures[event.figure].side) is not Side.PROP:
        return Span("X", "bad") if side is Side.PIONEER else Span("x", "good")
    return None


def loser(before: Battle, event: Event) -> Span | None:
    if (
        not isinstance(event, ev.Nixed)
        or (fallen := before.figures[event.figure]).side is Side.PROP
    ):
        return None
    if fallen.side is Side.HOSTILE:
        return Span("the Hostiles", "hostile")
    seat = next((each for each in before.seats if fallen in before.posse(each)), 0)
    return words.side_name(before, posse_side(seat))


def cast(battle: Battle) -> dict[str, Line]:
    figures = (each for each in battle.figures.values() if each.side is not Side.PROP)
    return {each.id: line(words.name(battle, each.id)) for each in figures}


def involved(event: Event) -> list[str]:
    if isinstance(event, ev.Deployed) or CUES.get(type(event), Cue()).quiet:
        return []
    return [event.attacker if isinstance(event, ev.Attacked) else event.figure, event.target]


def spotlight(story: Sequence[tuple[Battle, Event]], after: Battle) -> Spotlight:
    actor, focus, marks = "", None, list[Layer]()
    for before, event in story:
        figures = before.figures
        match event:
            case ev.StageBegun():
                actor, focus, marks = "", after.stage.camp.centre, []
            case ev.Moved():
                actor, focus = actor or event.figure, event.path[-1]
                marks.append(
                    Layer(area_of((figures[event.figure].at, *event.path[:-1])), "path", "path")
                )
            case ev.Attacked():
                target = figures[event.target]
                focus = target.at
                if event.manner != "blast" and event.attacker in figures:
                    actor, origin = event.attacker, figures[event.attacker].at
                    focus = _between(origin, target.at)
                    marks.append(Layer(area_of(steps(origin, target.at)[:-1]), "fire", "fire"))
                marks.append(Layer(target.area, "at_risk"))
            case ev.Launched():
                actor, focus = event.figure, event.at
            case ev.Exploded():
                source, focus = event.source, event.source.at
                radius = before.weapon(source.thrower, source.weapon).blast
                marks.append(Layer(blasts.blast_area(before, source.at, radius), "flash", "fire"))
            case ev.Wounded() | ev.Stunned():
                focus = focus or figures[event.figure].at
                marks.append(Layer(figures[event.figure].area, "flash"))
            case ev.Nixed():
                marks.append(Layer(figures[event.figure].area, "flash", "template"))
            case ev.Deployed():
                focus = focus or event.at
            case ev.ActionTaken() | ev.HostileActivated() | ev.Dared():
                actor, focus = event.figure, figures[event.figure].at
    return Spotlight(actor, focus, marks)


def _between(origin: Cell, target: Cell) -> Cell:
    """Near enough to the target that the smallest window still has it in view."""
    dx, dy = (origin.x - target.x) // 2, (origin.y - target.y) // 2
    return target.offset(max(-8, min(dx, 8)), max(-4, min(dy, 4)))
