"""What the board shows: figures and marks, events played out, and a replay's step."""

from collections.abc import Iterator, Sequence
from typing import Any

from engine.board.cells import Cell, area_of, bit, cells
from engine.board.terrain import Passage
from engine.kernel.events import Event
from engine.skirmish import events as ev
from engine.skirmish.state import Battle
from tui.battlefield import animations
from tui.presenting.battle import Frame, Layer, Picture, Spotlight, Token
from tui.skirmish import words
from tui.skirmish.view import Region, SkirmishView


def is_persons(battle: Battle[Any], seat: int) -> bool:
    return 0 <= seat < battle.setup.people


def picture(view: SkirmishView[Any], battle: Battle[Any]) -> Picture:
    setting = battle.content.setting[battle.setup.setting]
    shaded = [each for each in view.regions(battle) if each.area]
    layers = [layer for each in shaded for layer in _shading(battle, each)]
    tokens = [*_signposts(battle, shaded), *_tokens(view, battle)]
    return Picture(
        setting.name, battle.board, setting.background, layers, tokens, view.rulebook.grid
    )


def look(region: Region) -> Layer:
    """How a region is drawn on open ground. A side's own has that side's letter."""
    if not region.seats:
        return Layer(region.area, region.role, region.glyph)
    seat = region.seats[0]
    role, letter = f"{region.role} {words.side_role(seat)}", words.side_letter(seat).lower()
    return Layer(region.area, role, region.glyph, label=f"÷{letter}")


def _shading(battle: Battle[Any], region: Region) -> Iterator[Layer]:
    """A label hides the terrain, so it goes only where there is none to speak of."""
    layer, board = look(region), battle.board
    yield layer._replace(label="")
    if layer.label:
        bare = board.where(lambda each: each.passage is Passage.OPEN and each.cover == "none")
        yield layer._replace(area=layer.area & bare & board.levels.get(0, 0))


def _signposts(battle: Battle[Any], regions: Sequence[Region]) -> Iterator[Token]:
    """Pointers to the goals of the people who are playing."""
    for region in regions:
        if any(is_persons(battle, seat) for seat in region.seats):
            layer, inside = look(region), list(cells(region.area))
            yield Token("", inside[len(inside) // 2], "", layer.role, size=0, pointer=layer.label)


def _tokens(view: SkirmishView[Any], battle: Battle[Any]) -> Iterator[Token]:
    for mark in view.marks(battle):
        yield Token("", mark.at, mark.glyph, mark.role, pointer=mark.glyph)
    for figure in battle.present:
        role = words.side_role(figure.seat)
        if not is_persons(battle, figure.seat):
            role += " foe"
        elif view.is_spent(battle, figure):
            role += " spent" if figure.seat == 0 else " dim"
        else:
            role += " friend" if figure.seat == 0 else " foe"
        role += " stunned" if view.is_down(battle, figure) else ""
        yield Token(figure.id, figure.at, figure.id, role, pointer=figure.id)


def frames(
    view: SkirmishView[Any], before: Battle[Any], event: Event, after: Battle[Any]
) -> list[Frame]:
    """The animation of an event. Only the computer's actions hold up play."""
    figure = before.figures.get(view.victim(event) or event.figure)
    if figure is None or not figure.on_board:
        return []
    fleeting = is_persons(before, figure.seat)
    match event:
        case ev.Moved() if not fleeting:
            return [
                Frame(before.changed(figure.id, at=at), at, animations.STEP) for at in event.path
            ]
        case ev.Attacked() if (target := before.figures[event.target]).on_board:
            way = view.rulebook.grid.between(figure.at, target.at)
            shown = list(animations.tracer(after, bit(figure.at), way, bit(target.at), target.at))
            shown += [] if fleeting else [Frame(after, target.at, animations.BLINK)]
        case ev.Removed():
            shown, fleeting = list(animations.fall(after, bit(figure.at), figure.at)), True
        case _ if (loss := view.loss(before, event)) or view.victim(event):
            amount = loss if isinstance(loss, int) else 0
            shown, fleeting = list(animations.hit(after, bit(figure.at), figure.at, amount)), True
        case _:
            return []
    return [frame._replace(fleeting=fleeting) for frame in shown]


def spotlight(view: SkirmishView[Any], story: Sequence[tuple[Battle[Any], Event]]) -> Spotlight:
    actor, marks = "", list[Layer]()
    focus: Cell | None = None
    for before, event in story:
        figure = before.figures.get(view.victim(event) or event.figure)
        if isinstance(event, ev.Placed):
            focus = focus or event.at
        if figure is None or not figure.on_board:
            continue
        match event:
            case ev.Moved():
                actor, focus = actor or figure.id, event.path[-1]
                marks.append(Layer(area_of((figure.at, *event.path[:-1])), "path", "path"))
            case ev.Attacked() if (target := before.figures[event.target]).on_board:
                actor, focus = figure.id, target.at
                way = filter(
                    before.board.__contains__, view.rulebook.grid.between(figure.at, focus)
                )
                marks += [Layer(area_of(way), "fire", "fire"), Layer(bit(target.at), "at_risk")]
            case ev.Removed():
                marks.append(Layer(bit(figure.at), "flash", "template"))
            case _ if view.victim(event):
                marks.append(Layer(bit(figure.at), "flash"))
            case _:
                actor = actor or figure.id
        focus = focus or figure.at
    return Spotlight(actor, focus, marks)
