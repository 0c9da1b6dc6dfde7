"""The Posse and Hostiles panels."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache, partial

from engine.frontier.definitions import world
from engine.frontier.queries import goals, space
from engine.frontier.state import Battle, Figure, FigureId, Phase, Side, Status, posse_side
from engine.kernel.decisions import Seat
from tui.frontier import arrivals, bosses, present_values, statuses, vocabulary, words
from tui.frontier.bosses import ROOMY
from tui.frontier.picture import has_acted
from tui.presenting.battle import Panel
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

_DANGER = 6
"""The width of a Pioneer's chances of harm."""
_PIPS = {"regular": "", "veteran": "+", "elite": "++"}
_ABSENCES = {
    Status.NIXED: "Nixed",
    Status.EXITED: "left",
    Status.FLED: "fled",
    Status.WAITING: "camp",
}


def _members(battle: Battle, group: str) -> list[Figure]:
    return [f for f in battle.figures.values() if f.side is Side.HOSTILE and f.sheet.entry == group]


def posse_panel(
    battle: Battle,
    seat: Seat,
    picked: str,
    width: int,
    dangers: Mapping[FigureId, Line] | None = None,
) -> Panel:
    """With `dangers`, it has a column for the forecast, even if that is empty as yet."""
    figures = sorted(
        (f for f in battle.figures.values() if f.side is Side.PIONEER),
        key=lambda figure: (figure.is_ward, figure.sheet.seat != seat),
    )
    title = (
        "Posse"
        if len(battle.seats) == 1
        else f"Posse: {words.side_name(battle, posse_side(seat)).text}"
    )
    if width < ROOMY and (wards := [figure for figure in figures if figure.is_ward]):
        # Their rows would be scrolled out of sight, and the battle may turn on their Health.
        figures = figures[: -len(wards)]
        title += " · $ ♥" + " ".join(str(ward.health_left) for ward in wards if ward.on_board)
    for goal in battle.stage.goals:
        if isinstance(goal, world.Protect):
            standing = (each for each in goals.props(battle, goal.prop) if each.on_board)
            title += f" · {goal.text} ♥" + (" ".join(str(e.health_left) for e in standing) or "0")
    focus = next((row for row, figure in enumerate(figures) if figure.id == picked), 0)
    rows = [
        _pioneer_row(battle, f, f.id == picked, _standing(battle, f, width, dangers), width)
        for f in figures
    ]
    rows += statuses.key_rows(battle, figures, width)
    title += "" if dangers is None else " · wound/Nix %"
    return Panel(title, rows, focus, cache(partial(_sheet, battle, figures[focus])))


def _standing(
    battle: Battle, figure: Figure, width: int, dangers: Mapping[FigureId, Line] | None
) -> Line:
    """The right of a Pioneer's row. In a narrow panel, its state takes room from its name."""
    state = line(_state(battle, figure))
    moxie = Span(f"M{figure.moxie} ", "moxie" if figure.moxie else "dim")
    usual = line(" ", text.fit(words.hearts(figure, most=4), 5), moxie, text.fit(state, 6))
    if dangers is None:
        return usual
    danger = dangers.get(figure.id, ()) if figure.on_board else ()
    danger = line(" " * (_DANGER - text.width_of(danger)), danger)
    if width > ROOMY + 2 * _DANGER:
        return line(usual, " ", danger)
    if not figure.on_board:
        return line(" ", state)
    health = words.hearts(figure, most=0)
    return line(" ", text.joined([state, health, moxie], " "), danger)


def _pioneer_row(battle: Battle, figure: Figure, picked: bool, right: Line, width: int) -> Line:
    if marks := statuses.marks(battle, figure):
        right = line(" ", marks, right)
    badge = words.badge(battle, figure)
    badge = badge._replace(role=f"{badge.role} selected") if picked else badge
    name = line(Span(figure.sheet.name, "strong" if picked else ""))
    if width >= ROOMY:
        calling = words.calling(battle, figure)
        if len(calling) > width - 17 - text.width_of(right):
            calling = (
                calling.removeprefix(f"{figure.sheet.rank.title()} ") + _PIPS[figure.sheet.rank]
            )
        name = line(text.fit(name, 13), " ", Span(calling, "dim"))
    elif text.width_of(name) > width - 3 - text.width_of(right):
        name = line(Span(figure.sheet.name.split()[-1], name[0].role))
    row = text.spread(line(badge, "►" if picked else " ", name), right, width)
    return row if figure.on_board else text.over("spent dim", row)


def _state(battle: Battle, figure: Figure) -> Span:
    if not figure.on_board:
        return Span(_ABSENCES[figure.status])
    if (own := battle.activation) and own.figure == figure.id:
        return Span(f"{own.actions}AP" + ("+mv" if own.free_move else ""), "strong")
    if figure.stunned:
        return Span("stun", "warning")
    if figure.carrying:
        return Span("laden", "title")
    if figure.overwatch:
        return Span("watch" + (str(figure.overwatch) if figure.overwatch > 1 else ""), "key")
    if has_acted(battle, figure):
        return Span("done", "dim")
    return Span("brawl", "warning") if space.is_brawling(battle, figure) else Span("")


def hostiles_panel(
    battle: Battle,
    width: int,
    aims: Mapping[str, Sequence[Line]] | None = None,
    despite_daze: Mapping[FigureId, Line] | None = None,
) -> Panel:
    """From the forecast come each Group's `aims`, the surest first, and what the dazed still do."""
    marks = bosses.marks(battle, briefly=width < ROOMY)
    rows = [row for mark in marks for row in text.wrap(mark, width)]
    focus = 0
    for group in sorted(battle.groups, key=lambda each: not bosses.is_boss(battle, each)):
        focus = len(rows) if group == battle.turn else focus
        is_lone = battle.content.hostile[group].lone
        # Where arrivals are marked, they have a row of their own, and rows are short.
        is_away = not any(each.on_board for each in _members(battle, group))
        if is_away and battle.stage.marks_arrivals and not is_lone:
            continue
        describe = _loner_rows if is_lone else _group_rows
        rows += describe(battle, group, (aims or {}).get(group, ()), width)
        dazed = (each.id for each in _members(battle, group) if statuses.is_dazed(battle, each))
        for deeds in filter(None, dict.fromkeys(map((despite_daze or {}).get, dazed))):
            rows += text.wrap(line("  ", deeds), width)
    rows += arrivals.panel_rows(battle, width)
    orders = cache(partial(_orders_in_force, battle))
    return Panel("Hostiles", rows or [line(Span("None", "dim"))], focus, orders)


def _loner_rows(battle: Battle, group: str, aims: Sequence[Line], width: int) -> Iterator[Line]:
    members, name = _members(battle, group), words.side_name(battle, group)
    present = [member for member in members if member.on_board]
    loner = next((member for member in members if member.sheet.part != "spawn"), None)
    if loner and loner.on_board:
        mark = Span(loner.id, "marked stunned" if loner.stunned else "marked")
        name = name._replace(text=loner.sheet.name)
        yield text.spread(line(mark, " ", name), words.hearts(loner), width)
        yield from bosses.condition_rows(battle, loner, width)
    else:
        fate = "on the way" if loner is None else "Nixed" if not loner.health_left else "got away"
        yield text.spread(line(name), line(Span(fate, "dim")), width)
    if present:
        yield line("  ", _next_move(battle, group, present, aims, width - 2))


def _group_rows(battle: Battle, group: str, aims: Sequence[Line], width: int) -> Iterator[Line]:
    members = _members(battle, group)
    present = [member for member in members if member.on_board]
    quarry = [member for member in present if member.sheet.part == "quarry"]
    rank_and_file = [member for member in present if member.sheet.part != "quarry"]
    name = words.side_name(battle, group)
    yield from _health_rows(name, rank_and_file, width)
    yield from statuses.key_rows(battle, rank_and_file, width)
    for each in quarry:
        label = line(Span(each.id, "marked"), " ", Span(each.sheet.name, name.role))
        yield text.spread(label, words.hearts(each, 3), width)
        yield from bosses.condition_rows(battle, each, width)
    yield line("  ", _next_move(battle, group, present, aims, width - 2))
    dazed = [member.id for member in present if statuses.is_dazed(battle, member)]
    if 0 < len(dazed) < len(present):
        yield from text.wrap(line("  ", Span(f"{' '.join(dazed)} dazed: no Order", "good")), width)


def _health_rows(name: Span, members: list[Figure], width: int) -> Sequence[Line]:
    """The members as the board names them, with those of the same Health together."""
    alike: dict[int, tuple[Line, ...]] = {}
    for member in members:
        mark = Span(member.id, "warning stunned" if member.stunned else name.role)
        alike[member.health_left] = (*alike.get(member.health_left, ()), line(mark))
    return _fitted_health(name, tuple(sorted(alike.items(), reverse=True)), width)


# Most redrawings of the panel change nobody's Health.
@lru_cache(1024)
def _fitted_health(
    name: Span, alike: tuple[tuple[int, tuple[Line, ...]], ...], width: int
) -> Sequence[Line]:
    """One row if the name or its last word leaves room, and otherwise several."""
    sets = (
        line(text.joined(marks, " "), " ", text.health(left, f"♥{left}")) for left, marks in alike
    )
    health = text.joined(sets, ", ")
    for head in (line(name), line(name._replace(text=name.text.rpartition(" ")[2]))):
        if text.width_of(head) + text.width_of(health) < width:
            return [text.spread(head, health, width)]
    return [line(name), *text.wrap(line("  ", health), width)]


def _orders_in_force(battle: Battle) -> Panel:
    rows: list[Line] = []
    for group in battle.groups:
        if any(member.on_board for member in _members(battle, group)):
            sheet = battle.group_sheet(group)
            rows += [line(words.side_name(battle, group)), words.profile(sheet.profile)]
            if group in battle.initiative:
                order = sheet.order(sheet.order_on(battle.initiative[group]))
                steps = (
                    vocabulary.instruction(battle.content, sheet, s) for s in order.instructions
                )
                rows += [line(Span(f"{order.name}. ", "strong"), " ".join(steps))]
            rows.append(())
    return Panel("Their Orders", rows)


def _sheet(battle: Battle, figure: Figure) -> Panel:
    head = text.joined([words.name(battle, figure.id), words.calling(battle, figure)])
    kit = (*present_values.weapons(battle, figure), *present_values.abilities(battle, figure))
    return Panel(
        "Sheet",
        [head, present_values.profile(battle, figure), *statuses.explained(battle, figure), *kit],
    )


def _next_move(
    battle: Battle, group: str, present: list[Figure], aims: Sequence[Line], width: int
) -> Line:
    """The Order that the Group's die selects, and whom it would go for if nothing changed."""
    if not present and group not in battle.setup.groups:
        return line(Span("none left", "dim"))
    if not present:
        return line(
            Span("in the Hideout" if battle.phase is not Phase.DEPLOY else "lying in wait", "dim")
        )
    if battle.outcome:
        return line(Span("the fight is over", "dim"))
    if group not in battle.initiative:
        return line(Span("awaiting initiative", "dim"))
    if group in battle.had_turn and group != battle.turn:
        return line(Span("done this Round", "dim"))
    if all(statuses.is_dazed(battle, member) for member in present):
        return line(Span("dazed: no Order", "good"))
    sheet = battle.group_sheet(group)
    order = sheet.order(sheet.order_on(battle.initiative[group]))
    shown = text.joined(aims[: 2 if width >= ROOMY else 1], ", ")
    aim = line(Span(" → ", "dim", " to "), shown) if aims else ()
    room = width - text.width_of(aim)
    words_ = order.text if len(order.text) <= room else order.name
    return line(text.crop(line(words_), 0, room), aim)
