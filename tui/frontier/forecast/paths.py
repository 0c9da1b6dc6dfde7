"""Hostiles' paths, targets and templates, as marks on the board."""

from collections.abc import Iterable, Iterator

from engine.board.cells import area_of, bit
from engine.board.lines import between
from engine.frontier.forecast.intentions import Intention
from engine.frontier.forecast.orders import PossibleOrder
from engine.frontier.queries import blasts
from engine.frontier.state import Battle, Figure, FigureId, Grenade
from tui.frontier import words
from tui.presenting.battle import Layer
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

_STACKING = ("template", "fire", "path", "halt", "")
"""The layers' glyphs from the lowest up, so that no Hostile's template hides another's path."""


def layers(battle: Battle, intentions: Iterable[tuple[FigureId, Intention]]) -> list[Layer]:
    found = (
        layer
        for hostile, intention in intentions
        for layer in _layers(battle, battle.figures[hostile], intention)
    )
    return sorted(found, key=lambda layer: _STACKING.index(layer.glyph))


def _layers(battle: Battle, hostile: Figure, intention: Intention) -> Iterator[Layer]:
    if intention.path:
        yield Layer(area_of(intention.path), "danger", "path")
        yield Layer(bit(intention.path[-1]), "flash", "halt")
    if intention.marked:
        yield Layer(area_of(intention.marked), "template", "template")
    for at, name in intention.blasts:
        area = blasts.area_under(battle, Grenade(hostile.id, name, at))
        yield Layer(area, "template", "template")
    for origin, name, victim in intention.strikes:
        if not (target := battle.figures.get(victim)) or not target.on_board:
            continue
        weapon = battle.weapon(hostile.id, name)
        if weapon.pattern != "single" and not weapon.blast:
            there = battle.supposing(hostile, origin)
            area = blasts.template(there, there.figures[hostile.id], weapon, target)
            yield Layer(area, "template", "template")
        yield Layer(area_of(between(origin, target.at)), "fire", "fire")
        yield Layer(target.area, "at_risk")


def deeds(battle: Battle, intention: Intention) -> Line:
    """As in "moves 4, attacks Doc"."""
    victims = dict.fromkeys(victim for _, _, victim in intention.strikes)
    names = text.joined((words.name(battle, each) for each in victims), " and ")
    parts: list[text.Part] = [
        f"moves {len(intention.path)}" if intention.path else "",
        line("attacks ", names) if names else "",
        "marks an attack" if intention.marked else "",
        "sets off a blast" if intention.blasts else "",
    ]
    return text.joined(parts, ", ") or line("stays put")


def possible_order(battle: Battle, hostile: Figure, possible: PossibleOrder) -> Line:
    """As in "1-4 Rush: moves 4, attacks Doc"."""
    first, last = possible.faces[0], possible.faces[-1]
    faces = line(text.joined(map(str, possible.faces), ","))
    if last - first == len(possible.faces) - 1 > 0:
        faces = line(str(first), Span("-", "", " to "), str(last))
    name = Span(battle.hostile_sheet(hostile).order(possible.order).name, "strong")
    return line(faces, " ", name, ": ", deeds(battle, possible.intentions[hostile.id]))
