"""What the board shows: figures, goals and grenades, and the Hostiles' turn played out."""

from collections.abc import Iterator

from engine.board.cells import Area, area_of, bit
from engine.board.lines import steps
from engine.board.sight import field_of_view
from engine.frontier import events as ev
from engine.frontier.definitions import world
from engine.frontier.queries import blasts, goals
from engine.frontier.queries.intent import PROVOKING_RANGE
from engine.frontier.queries.sight import eye
from engine.frontier.state import Battle, Figure, Phase, Side, seat_of
from engine.kernel.events import Event
from tui.battle.presenter import Frame, Layer, Picture, Token
from tui.frontier import words

_STEP, _SHOT, _RESULT, _PAUSE = 0.2, 1.2, 1.6, 2.0


def has_acted(battle: Battle, figure: Figure) -> bool:
    active = battle.activation and battle.activation.figure == figure.id
    return battle.phase is Phase.STANDARD and figure.id in battle.acted and not active


def picture(battle: Battle) -> Picture:
    title = battle.setting.name
    return Picture(
        title, battle.board, battle.setting.background, list(_layers(battle)), list(_tokens(battle))
    )


def _layers(battle: Battle) -> Iterator[Layer]:
    for goal in battle.stage.goals:
        if isinstance(goal, world.Zoned):
            yield Layer(goal.zone.area, "zone", "zone", shares=True)
    for grenade in battle.grenades:
        radius = battle.weapon(grenade.thrower, grenade.weapon).blast
        later = grenade.due > battle.round
        area = blasts.blast_area(battle, grenade.at, radius)
        yield Layer(area, "watched", "warned") if later else Layer(area, "danger", "danger")
    for grenade in battle.grenades:
        yield Layer(bit(grenade.at), "flash", "grenade")


def _tokens(battle: Battle) -> Iterator[Token]:
    for figure in (*battle.hostiles, *battle.pioneers):
        role = words.role(battle, figure)
        if figure.side is Side.HOSTILE:
            role += " foe"
        elif has_acted(battle, figure):
            role += " spent"
        if figure.stunned:
            role += " stunned"
        if figure.carrying or figure.sheet.part in ("quarry", "loner"):
            role += " marked"
        yield Token(figure.id, figure.at, figure.id, role, figure.sheet.size, pointer=figure.id)
    for prop in goals.objectives(battle):
        yield Token(prop.id, prop.at, "", "objective", pointer="◊ ")
    for goal in battle.stage.goals:
        if isinstance(goal, world.Zoned):
            yield Token("", goal.zone.centre, "", "zone", size=0, pointer="÷÷")


def watched(battle: Battle) -> Area:
    """Where ending an activation would provoke someone."""
    area = 0
    for hostile in battle.hostiles:
        if not hostile.stunned:
            area |= field_of_view(battle.board, hostile.at, PROVOKING_RANGE, eye(hostile))
    return area & battle.board.ground


def frames(before: Battle, event: Event, after: Battle) -> list[Frame]:
    # A player's own actions appear at once, so that their next key is never used up on a skip.
    if (own := before.activation) and own.kind != "overwatch":
        return []
    figures = before.figures
    match event:
        case ev.Moved():
            mover = figures[event.figure]
            return [Frame(before.supposing(mover, cell), cell, _STEP) for cell in event.path]
        case ev.Attacked() if event.manner != "blast" and event.attacker in figures:
            attacker, target = figures[event.attacker], figures[event.target]
            line = Layer(area_of(steps(attacker.at, target.at)[:-1]), "fire", "fire")
            marks = [line, Layer(attacker.area, "selected"), Layer(target.area, "at_risk")]
            return [Frame(after, target.at, _SHOT, marks)]
        case ev.Struck() if not event.damage:
            return [Frame(after, figures[event.target].at, _SHOT)]
        case ev.Wounded() | ev.Stunned():
            victim = figures[event.figure]
            return [Frame(after, victim.at, _RESULT, [Layer(victim.area, "flash")])]
        case ev.Exploded():
            source = event.source
            area = blasts.blast_area(
                before, source.at, before.weapon(source.thrower, source.weapon).blast
            )
            return [Frame(after, source.at, _PAUSE, [Layer(area, "flash", "fire")])]
        case ev.Deployed() if before.round and before.phase is not Phase.SETUP:
            return [
                Frame(after, event.at, _SHOT, [Layer(after.figures[event.figure].area, "flash")])
            ]
        case ev.TurnBegun() if seat_of(event.side) is None:
            members = [h for h in before.hostiles if h.sheet.entry == event.side]
            return [Frame(after, member.at, _SHOT) for member in members[:1]]
    return []
