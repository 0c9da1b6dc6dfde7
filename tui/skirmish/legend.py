"""What every sign on the board, and every short word in the panels, stands for."""

from collections.abc import Iterator
from typing import Any

from engine.board.cells import cells
from engine.kernel.decisions import NOBODY
from engine.skirmish.state import Battle
from tui.battlefield.terrain_look import terrain_span
from tui.skirmish import briefing, examining, picture, threats, words
from tui.skirmish.view import SkirmishView
from tui.toolkit import keys, text
from tui.toolkit.styles import Styles
from tui.toolkit.text import Line, Part, Span, line

_OVERLAYS = (
    ("reach", "reach", "Within this move, or while deploying, within the zone."),
    ("next_reach", "next_reach", "The order can be aimed here."),
    ("path", "path", "The planned path."),
    ("fire", "fire", "The line of fire."),
    ("template", "template", "Under the template."),
    ("fallen", "dim", "A figure fell here."),
)
"""Each has a glyph, a role and a meaning."""


def legend(view: SkirmishView[Any], battle: Battle[Any], styles: Styles) -> Iterator[Line]:
    yield from _figures(view, battle)
    yield from _goals(view, battle, styles)
    yield from _terrain(view, battle, styles)
    yield from _overlays(view, styles)
    yield from ((), line(Span("In the panels", "title")))
    yield from examining.terms(view, view.terms)
    yield ()
    yield from briefing.briefing(view, battle, NOBODY)


def _row(sample: Span, name: Part, about: str = "") -> Line:
    return line("  ", sample, "  ", text.joined([name, about], ": "))


def _figures(view: SkirmishView[Any], battle: Battle[Any]) -> Iterator[Line]:
    firsts = {each.seat: each.id for each in reversed(list(battle.figures.values()))}
    for seat, figure in sorted(firsts.items(), key=lambda each: (each[0] == NOBODY, each[0])):
        yield _row(words.badge(battle, figure), words.side_name(battle, seat))
    down = f" One that is {view.down_name} is underlined." if view.down_name else ""
    yield line(f"  A figure of yours is dim once it has acted.{down}")
    yield line("  A sign on the board's border points to something that is out of view.")


def _goals(view: SkirmishView[Any], battle: Battle[Any], styles: Styles) -> Iterator[Line]:
    rows = [_row(Span(m.glyph, m.role), m.name, m.about) for m in view.marks(battle)]
    for region in view.regions(battle):
        if region.area:
            look = picture.look(region)
            sample = Span(look.label or styles.theme.glyphs.get(look.glyph, "A1"), look.role)
            rows.append(_row(sample, examining.region_name(battle, region), region.about))
    return iter(dict.fromkeys(rows))


def _terrain(view: SkirmishView[Any], battle: Battle[Any], styles: Styles) -> Iterator[Line]:
    board = battle.board
    kinds = {(board.terrain_id(cell), board.elevation(cell)): cell for cell in cells(board.all)}
    for _, cell in sorted(kinds.items()):
        about = "" if board.elevation(cell) else board.terrain(cell).text
        facts = text.joined([examining.ground(view, battle, cell), about], ". ")
        yield _row(terrain_span(board, cell, styles), facts)


def _overlays(view: SkirmishView[Any], styles: Styles) -> Iterator[Line]:
    shown = f"With {keys.key_for('peril')}: "
    shades = {
        threats.STRIKES: f"{shown}an enemy can strike here next, moving first if need be.",
        threats.MOVES: f"{shown}an enemy can move here next.",
        threats.WATCHED: view.peril_name and f"{shown}beware of {view.peril_name}.",
    }
    for glyph, role, meaning in (*_OVERLAYS, *((k.glyph, k.role, m) for k, m in shades.items())):
        if meaning:
            yield _row(Span(styles.theme.glyphs[glyph], role), meaning)
    yield _row(Span("A1", "at_risk"), "The order puts this figure at risk, or provokes it.")
