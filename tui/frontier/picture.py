"""What the board shows: figures, goals and grenades, and the Hostiles' turn played out."""

from collections.abc import Iterator

from engine.board.cells import Area, Cell, bit, disc
from engine.board.lines import steps
from engine.board.sight import field_of_view
from engine.frontier import events as ev
from engine.frontier.definitions import world
from engine.frontier.queries import arms, arrivals, blasts, goals
from engine.frontier.queries.intent import PROVOKING_RANGE
from engine.frontier.queries.sight import eye
from engine.frontier.state import Battle, Figure, Phase, Side
from engine.kernel.events import Event
from tui.battlefield.animations import BLINK, RESULT, SHOT, STEP, fall, hit, over, tracer
from tui.frontier import figure_look, statuses, words
from tui.presenting.battle import Frame, Layer, Picture, Token

_AIMED = ("ranged", "brawl", "charge")


def has_acted(battle: Battle, figure: Figure) -> bool:
    active = battle.activation and battle.activation.figure == figure.id
    return battle.phase is Phase.STANDARD and figure.id in battle.acted and not active


def picture(battle: Battle) -> Picture:
    title = battle.setting.name
    return Picture(
        title, battle.board, battle.setting.background, list(_layers(battle)), list(_tokens(battle))
    )


def _layers(battle: Battle) -> Iterator[Layer]:
    for goal in battle.stage.every_goal:
        if isinstance(goal, world.Zoned):
            yield Layer(goal.zone.area, "zone", "zone", shares=True)
    if battle.arrivals:
        yield Layer(arrivals.marked_area(battle), "watched", "arrival")
    for grenade in battle.grenades:
        later = grenade.due > battle.round
        area = blasts.area_under(battle, grenade)
        yield Layer(area, "watched", "warned") if later else Layer(area, "danger", "danger")
    for grenade in battle.grenades:
        if not grenade.cells:
            yield Layer(bit(grenade.at), "flash", "grenade")


def _tokens(battle: Battle) -> Iterator[Token]:
    for figure in (*battle.hostiles, *battle.pioneers):
        role = words.role(battle, figure)
        if figure.side is Side.HOSTILE:
            role += " foe"
        elif has_acted(battle, figure):
            role += " spent"
        else:
            role += " friend"
        if figure.stunned:
            role += " stunned"
        if figure.carrying or figure.sheet.part in ("quarry", "loner"):
            role += " marked"
        badge, drawing = figure_look.badge(battle, figure), figure_look.drawing(battle, figure)
        mark = statuses.board_mark(battle, figure)
        yield Token(figure.id, figure.at, badge, role, figure.sheet.size, badge, drawing, mark=mark)
    for prop in goals.objectives(battle, battle.stage.every_goal):
        yield Token(prop.id, prop.at, "", "objective", pointer="◊ ")
    for goal in battle.stage.goals:
        if isinstance(goal, world.Zoned):
            yield Token("", goal.zone.centre, "", "zone", size=0, pointer="÷÷")


def watched(battle: Battle) -> Area:
    """The cells where ending an activation would provoke a Hostile."""
    area = 0
    for hostile in battle.hostiles:
        if not hostile.stunned:
            area |= field_of_view(battle.board, hostile.at, PROVOKING_RANGE, eye(hostile))
    return area & battle.board.ground


def frames(before: Battle, event: Event, after: Battle) -> list[Frame]:
    """The animation of an event.

    A player's own actions are brief and fleeting, so that no key is used up on a skip.
    """
    if (own := before.activation) and own.kind != "overwatch":
        return [frame._replace(fleeting=True) for frame in _violence(before, event, after)]
    shown = list(_violence(before, event, after))
    match event:
        case ev.Moved():
            mover = before.figures[event.figure]
            return [Frame(before.supposing(mover, cell), cell, STEP) for cell in event.path]
        case ev.Struck() if not event.damage:
            return [Frame(after, before.figures[event.target].at, SHOT)]
        case ev.Wounded() | ev.Stunned() | ev.Exploded():
            # What a player did not do themselves is left on show for long enough to be read.
            return [*shown[:-1], shown[-1]._replace(beats=RESULT)]
        case ev.Deployed() if before.round and before.phase is not Phase.SETUP:
            return [
                Frame(after, event.at, STEP, [Layer(after.figures[event.figure].area, "flash")])
            ]
    return shown


def _violence(before: Battle, event: Event, after: Battle) -> Iterator[Frame]:
    """Shots, blasts and falls. Each frame changes few cells, for the sake of a slow line."""
    figures = before.figures
    match event:
        case ev.Attacked() if event.manner in _AIMED and event.attacker in figures:
            attacker, target = figures[event.attacker], figures[event.target]
            yield from _tracer(after, attacker, target.at, target.area)
        case ev.Launched():
            yield from _tracer(after, figures[event.figure], event.at, bit(event.at))
        case ev.Exploded() if event.source.cells:
            fire = Layer(blasts.area_under(before, event.source), "flash", "blast")
            yield Frame(after, event.source.at, BLINK, [fire])
        case ev.Exploded():
            at = event.source.at
            radius = arms.explosive(before, event.source).blast
            area = blasts.blast_area(before, at, radius)
            for reach in sorted({0, radius // 2, radius}):
                fire = Layer(area & disc(at, reach), "flash", "blast")
                yield Frame(after, at, BLINK, [fire])
        case ev.Wounded() | ev.Stunned():
            victim = figures[event.figure]
            if isinstance(event, ev.Wounded) and event.cause in ("fall", "jump"):
                yield Frame(after, victim.at, BLINK, [over(victim.area, "warning", "drop")])
            amount = event.amount if isinstance(event, ev.Wounded) else 0
            yield from hit(after, victim.area, victim.at, amount)
        case ev.Nixed() if (victim := figures[event.figure]).on_board:
            yield from fall(after, victim.area, victim.at)


def _tracer(battle: Battle, shooter: Figure, to: Cell, aim: Area) -> Iterator[Frame]:
    return tracer(battle, shooter.area, steps(shooter.at, to)[:-1], aim, to)
