"""What is under the cursor: in a line, and in full. Also the legend."""

from collections.abc import Iterator
from functools import partial
from operator import is_

from engine.board.board import Board
from engine.board.cells import Cell, cells, distance, first, holds
from engine.board.terrain import Passage
from engine.frontier.definitions import world
from engine.frontier.definitions.kit import FISTICUFFS_ID
from engine.frontier.queries import goals, space
from engine.frontier.queries.sight import can_see_cell, sight
from engine.frontier.state import Battle, Figure, Side
from tui.battlefield.terrain_look import terrain_span
from tui.frontier import (
    arrivals,
    bonuses,
    boss_phases,
    cards,
    figure_look,
    present_values,
    statuses,
    words,
)
from tui.frontier.headline import goal_progress
from tui.toolkit import text
from tui.toolkit.styles import Styles
from tui.toolkit.text import Line, Span, line

_PASSAGES = {
    Passage.ROUGH: "rough",
    Passage.LINEAR: "can be vaulted",
    Passage.SOLID: "impassable",
    Passage.VOID: "a void",
}
_OBSCURED_BY = {
    "cover": "by cover",
    "uphill": "uphill",
    "brawl": "by the Brawl",
    "terrain": "by terrain",
    "enemy": "by another Hostile",
}


def terrain_traits(ground: world.Ground) -> list[str]:
    traits = [_PASSAGES.get(ground.passage, "")]
    traits.append("blocks sight" if ground.height > 1 else "")
    traits.append(f"{ground.cover} cover" if ground.cover != "none" else "")
    traits += ["hazard" if ground.hazard else "", "ladder" if ground.ladder else ""]
    return [trait for trait in traits if trait]


def ground_line(battle: Battle, cell: Cell) -> Line:
    traits = ground_traits(battle, cell)
    return line(
        text.coordinates(cell),
        battle.board.terrain(cell).name,
        Span(": " + ", ".join(traits), "dim") if traits else "",
    )


def ground_traits(battle: Battle, cell: Cell) -> list[str]:
    """What the terrain of a cell does, its height, and the goals whose zones it lies in."""
    ground, elevation = battle.board.terrain(cell), battle.board.elevation(cell)
    traits = terrain_traits(ground) + ([f"height {elevation}"] if elevation else [])
    traits += [
        g.text
        for g in battle.stage.goals
        if isinstance(g, world.Zoned) and holds(g.zone.area, cell)
    ]
    return traits


def sight_line(battle: Battle, viewer: Figure, target: Figure) -> str:
    seen = sight(battle, viewer, target)
    words_ = (
        f"range {space.gap(viewer, target)}, sight {seen.grade} {_OBSCURED_BY.get(seen.why, '')}"
    )
    return words_.strip() + (f", {seen.cover} cover" if seen.cover != "none" else "")


def glance(battle: Battle, cell: Cell, viewer: Figure | None) -> list[Line]:
    """A line or two on whatever is in a cell."""
    figure = space.figure_at(battle, cell)
    if viewer and not viewer.on_board:
        viewer = None
    if figure is None or figure.side is Side.PROP:
        about = ""
        if viewer and cell != viewer.at:
            seen = "in sight" if can_see_cell(battle, viewer, cell) else "out of sight"
            about = f"range {distance(viewer.at, cell)}, {seen}"
        lore = battle.board.terrain(cell).text
        lore = battle.content.prop[figure.sheet.entry].text if figure else lore
        return [
            text.joined([ground_line(battle, cell), Span(about, "dim")]),
            *(list(arrivals.marked_at(battle, cell)) or ([line(lore)] if lore else [])),
        ]
    head = line(words.name(battle, figure.id), " ", words.hearts(figure))
    head = text.joined([head, statuses.names(battle, figure)])
    if figure.side is Side.PIONEER:
        arms = (
            present_values.weapon_name(battle, figure, name)
            for name in figure.weapons
            if name != FISTICUFFS_ID
        )
        return [
            text.joined([head, words.calling(battle, figure), text.joined(arms, ", ")]),
            present_values.profile(battle, figure),
        ]
    about = sight_line(battle, viewer, figure) if viewer else ""
    return [text.joined([head, Span(about, "dim")]), present_values.profile(battle, figure)]


def examine(battle: Battle, cell: Cell, viewer: Figure | None) -> Iterator[Line]:
    figure = space.figure_at(battle, cell)
    if figure and figure.side is not Side.PROP:
        yield from glance(battle, cell, viewer)
        yield from _condition(battle, figure)
        yield from statuses.explained(battle, figure)
        if figure.side is Side.HOSTILE:
            sheet = battle.hostile_sheet(figure)
            yield line(Span(f"{cards.kind_of(sheet)}. {sheet.text}", "dim"))
            yield from boss_phases.to_come(battle, figure)
            yield from _abilities(battle, figure)
            yield from cards.orders(
                battle.content, sheet, battle.initiative.get(figure.sheet.entry)
            )
        else:
            yield from _kit(battle, figure)
            yield from _abilities(battle, figure)
        yield ()
        yield ground_line(battle, cell)
    else:
        yield from glance(battle, cell, viewer)
        if figure:
            prop = battle.content.prop[figure.sheet.entry]
            if prop.structure:
                yield line(
                    f"Structure {figure.health_left}, Armor {prop.armor}, Shield {prop.shield}"
                )
            yield from statuses.explained(battle, figure)
            yield from _abilities(battle, figure)
    yield ()
    yield from briefing(battle)


def briefing(battle: Battle) -> Iterator[Line]:
    names = dict.fromkeys((battle.adventure.name, battle.stage.name))
    yield line(Span(": ".join(names), "title"))
    yield line(battle.stage.text)
    yield line(goal_progress(battle), f", by the end of Round {battle.last_round}.")
    yield from (line("Bonus: ", bonuses.terms(bonus)) for bonus in battle.stage.bonus)
    yield from statuses.counters_explained(battle.content, battle.counters)
    for group in battle.rules.values():
        for held in group:
            yield line("  ", Span(f"{held.ability.name}. ", "strong"), held.ability.text)


def _condition(battle: Battle, figure: Figure) -> Iterator[Line]:
    parts = [
        "Stunned" if figure.stunned else "",
        "Brawling" if space.is_brawling(battle, figure) else "",
    ]
    parts.append(f"carries {battle.figures[figure.carrying].sheet.name}" if figure.carrying else "")
    parts.append(text.counted(figure.overwatch, "Overwatch token") if figure.overwatch else "")
    parts += [f"{words.rule(battle, b.rule)}: {words.boon(b.what, b.by)}" for b in figure.boons]
    if any(parts):
        yield text.joined(Span(part, "warning") for part in parts)


def _kit(battle: Battle, figure: Figure) -> Iterator[Line]:
    yield ()
    yield from (line("  ", row) for row in present_values.weapons(battle, figure))


def _abilities(battle: Battle, figure: Figure) -> Iterator[Line]:
    return (line("  ", row) for row in present_values.abilities(battle, figure))


def _sample(span: Span, meaning: str) -> Line:
    return line("  ", span, f"  {meaning}")


def terrain_legend(board: Board[world.Ground], styles: Styles) -> Iterator[Line]:
    for ground in (board.terrains[kind] for kind in dict.fromkeys(board.layout.legend.values())):
        if area := board.where(partial(is_, ground)):
            sample = terrain_span(board, min(cells(area), key=board.elevation), styles)
            traits = ", ".join(terrain_traits(ground))
            yield _sample(sample, f"{ground.name}{': ' if traits else ''}{traits}. {ground.text}")
    if raised := board.ground & ~board.levels.get(0, 0):
        yield _sample(terrain_span(board, first(raised), styles), "Raised ground, and its height.")


def _figure_sample(battle: Battle, figure: Figure, styles: Styles) -> Span:
    badge, drawing = words.badge(battle, figure), figure_look.drawing(battle, figure)
    if drawing and drawing.size == 1:
        return Span(drawing.labelled(badge.text, styles.ascii_only)[0], badge.role, figure.id)
    return badge


def legend(battle: Battle, styles: Styles) -> Iterator[Line]:
    for figure in battle.pioneers:
        meaning = f"{figure.sheet.name}, {words.calling(battle, figure)}"
        yield _sample(_figure_sample(battle, figure, styles), meaning)
    for figure in {f.id[0]: f for f in reversed(battle.hostiles)}.values():
        yield _sample(_figure_sample(battle, figure, styles), figure.sheet.name)
    yield line("  A Stunned figure is underlined.")
    yield from statuses.legend(battle)
    yield from terrain_legend(battle.board, styles)
    overlays = {
        "reach": "Within this Move.",
        "next_reach": "Within the Move after.",
        "path": "The planned path.",
        "fire": "The line of fire.",
        "template": "Under the template.",
        "danger": "In a blast that comes when the Round ends.",
        "warned": "In a blast that comes in a later Round.",
        "watched": "Stopping here provokes a Hostile.",
    }
    if goals.goal_area(battle.stage):
        overlays["zone"] = "The ground that the goal speaks of."
    if battle.stage.marks_arrivals:
        overlays["arrival"] = "A Hostile arrives here next Round, unless a figure is in the way."
    for name, meaning in overlays.items():
        yield _sample(
            Span(styles.theme.glyphs[name], "watched" if name == "warned" else name), meaning
        )
    yield line("  In the panels, ♥ is Health, M Moxie, AP Action Points and +mv the free Move.")
