"""Doors, fires, props, mounts and teams (Knocking down doors, Tasks, Starting Fires)."""

from engine.board.cells import ORTHOGONALS, Area, Cell, cells, first, grow, holds, nearest
from engine.heroes import events as ev
from engine.heroes.answers import Chore, Favour, Job
from engine.heroes.queries import checks, fights, ground, jobs, moves, shots
from engine.heroes.rules import asking, goals, harm
from engine.heroes.state import MOUNT, WOUNDS, Battle
from engine.kernel.events import Modifier
from engine.kernel.rules import Rule, Table
from engine.skirmish.events import Moved, TokenPlaced, TokenRemoved, TokenTaken
from engine.skirmish.odds import Check
from engine.skirmish.state import FigureId

COLLAPSES_AT = 6


def work(table: Table[Battle], figure: FigureId, job: Job, at: Cell) -> Rule[None]:
    battle = table.state
    who, terrain = battle.figures[figure], battle.board.terrain(at)
    token = jobs.token_at(battle, who, job, at)
    match job:
        case "open" if terrain.opened:
            yield ev.TerrainChanged((at,), terrain.opened, job)
        case "unlock" if terrain.opened:
            check = jobs.unlocking(battle, who, at)
            if checks.passes(
                check, face := (yield from asking.attempt(table, figure, check, "task"))
            ):
                yield ev.TerrainChanged((at,), terrain.opened, "open")
            else:
                yield ev.TaskFailed(at, for_good=face == 1)
        case "smash":
            yield from _smash(table, figure, at)
        case "kindle" | "douse":
            yield from stoke(table, first(jobs.structure(battle, at)), figure, job == "douse")
        case "take" if token:
            yield from break_team(table, token.carrier)
            yield TokenTaken(token.id, figure)
            yield from goals.deliver(table, figure)
        case "search" if token:
            yield from _search(table, figure, token.id)
        case "mount" if token:
            yield TokenRemoved(token.id, figure)
            yield ev.Marked(figure, "mounted")


def attend(table: Table[Battle], figure: FigureId, chore: Chore) -> Rule[None]:
    who = table.state.figures[figure]
    match chore:
        case "dismount":
            yield from dismount(table, figure, stays=True)
        case "set_up" | "pack_up":
            yield ev.Marked(figure, "set_up", chore == "set_up")
        case "abandon":
            yield ev.Lost(figure, who.team_gun)
            yield from break_team(table, figure)
        case "arm":
            yield ev.Armed(figure, table.state.carried_by(figure)[0].id)
            yield from drop(table, figure)
        case "drop":
            yield from drop(table, figure)
        case "leave":
            yield from harm.remove(table, figure, "left")


def assist(table: Table[Battle], figure: FigureId, favour: Favour, target: FigureId) -> Rule[None]:
    battle = table.state
    match favour:
        case "free":
            yield from harm.mark(table, target, "helpless", on=False)
            yield from harm.mark(table, target, "stuck", on=False)
        case "serve":
            yield ev.Teamed(figure, target)
        case "trade" if goal := jobs.sale(battle, battle.figures[figure], battle.figures[target]):
            yield ev.Traded(figure, target)
            yield TokenTaken(battle.carried_by(figure)[0].id, target)
            yield from goals.reward(table, battle.figures[figure].seat, goal.renown, "trade")
            yield from goals.deliver(table, target)


def drop(table: Table[Battle], figure: FigureId) -> Rule[None]:
    who = table.state.figures[figure]
    for token in table.state.carried_by(figure):
        yield TokenPlaced(token.id, token.sort, who.at, figure)
        if not who.team_gun:
            yield from break_team(table, figure)


def break_team(table: Table[Battle], figure: FigureId) -> Rule[None]:
    if who := table.state.figures.get(figure):
        yield from harm.mark(table, figure, "set_up", on=False)
        if mate := moves.helper(table.state, who):
            yield ev.Teamed(mate.id, "")


def dismount(table: Table[Battle], figure: FigureId, stays: bool) -> Rule[None]:
    """A mount that does not stay has run off."""
    yield ev.Marked(figure, "mounted", on=False)
    if stays:
        names = (f"{MOUNT}_{number}" for number in range(len(table.state.tokens) + 1))
        name = next(each for each in names if each not in table.state.tokens)
        yield TokenPlaced(name, MOUNT, table.state.figures[figure].at, figure)


def _search(table: Table[Battle], figure: FigureId, token: str) -> Rule[None]:
    battle, check = table.state, jobs.searching(table.state)
    others = jobs.also_unsearched(battle, token)
    found = not others or checks.passes(
        check, (yield from asking.roll(table, figure, check, "other"))
    )
    yield ev.Searched(figure, token, found)
    for each in others if found else [token]:
        if found:
            yield ev.Searched("", each, counts=False)
        yield TokenRemoved(each)
    if not found and len(others) == 1:
        yield ev.Searched("", others[0], counts=True)


def _smash(table: Table[Battle], figure: FigureId, at: Cell) -> Rule[None]:
    """A thing rolls no die, never hurts, and takes no Shock."""
    battle = table.state
    board, who = battle.board, battle.figures[figure]
    check = jobs.smashing(battle, who, at)
    face = yield from asking.attempt(table, figure, check, "close")
    if not checks.passes(check, face):
        return
    margin = face + checks.bonus(check) - board.terrain(at).strength
    parts = (
        Modifier("margin", fights.margin_bonus(margin)),
        Modifier("wounds", damage := battle.damage.get(at, 0)),
        *who.kit.modifiers("close_wound"),
    )
    check = Check("wound", checks.D10, checks.named(parts))

    def result(face: int) -> ev.Result:
        return checks.result_of(face + checks.bonus(check))

    face = yield from asking.roll(table, figure, check, "wound", lambda f: harm.GRAVITY[result(f)])
    if result(face) == "out" or (result(face) == "wound" and damage + 1 >= WOUNDS):
        beside = (at.offset(*way) for way in ORTHOGONALS)
        alike = [c for c in beside if c in board and board.terrain(c) == board.terrain(at)]
        yield from _wreck(table, [at, *alike[:1]], "smash")
    elif result(face) == "wound":
        yield ev.Battered(at)


def _wreck(table: Table[Battle], area: list[Cell], how: str) -> Rule[None]:
    board, by_remains = table.state.board, dict[str, list[Cell]]()
    for cell in area:
        remains = board.terrain(cell).broken or board.layout.legend["."]
        by_remains.setdefault(remains, []).append(cell)
    for remains, those in by_remains.items():
        yield ev.TerrainChanged(tuple(those), remains, how, levelled=how == "collapse")


def stoke(
    table: Table[Battle], structure: Cell, by: FigureId = "", douses: bool = False
) -> Rule[None]:
    face = yield from asking.d10("douse" if douses else "fire", by)
    change, now = (face >= 3) + (face >= 9), table.state.fires.get(structure, 0)
    yield ev.FireSet(structure, max(0, now - change) if douses else min(now + change, COLLAPSES_AT))


def ignite(table: Table[Battle], area: Area, by: FigureId) -> Rule[None]:
    for whole in ground.patches(table.state.site, "flammable"):
        if whole & area & ground.having(table.state.board, "flammable"):
            yield from stoke(table, first(whole), by)


def burn(table: Table[Battle]) -> Rule[None]:
    """At the end of a turn, each fire grows, and whoever is in it suffers."""
    for structure in table.state.fires:
        yield from stoke(table, structure)
        area = jobs.structure(table.state, structure)
        inside = shots.under(table.state, area)
        if table.state.fires[structure] >= COLLAPSES_AT:
            for each in inside:
                yield from harm.remove(table, each.id, "crushed")
            yield ev.FireSet(structure, 0)
            standing = area & ground.having(table.state.board, "flammable")
            yield from _wreck(table, list(cells(standing)), "collapse")
            continue
        for each in inside:
            if (
                table.state.figures[each.id].on_board
                and (yield from harm.hazard(table, each.id, "fire")) == "shock"
            ):
                yield from _flee(table, each.id, area)


def _flee(table: Table[Battle], figure: FigureId, area: Area) -> Rule[None]:
    battle = table.state
    who, free = battle.figures[figure], battle.board.ground & ~battle.occupied & ~area
    free &= (
        grow(grow(area)) & ~moves.deep_water(battle, who) & ~ground.having(battle.board, "opened")
    )
    if holds(area, who.at) and (cell := nearest(free & ~moves.contact(battle, who), who.at)):
        yield Moved(figure, (cell,), "smoked_out")
