"""What a figure can do to terrain and props, and for others (Tasks, Starting Fires, Scenarios)."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from engine.board.cells import Area, Cell, area_of, bit, cells, disc, distance, grow, holds, union
from engine.heroes.answers import Chore, Favour, Job
from engine.heroes.definitions.scenarios import Demolishing, Goal, Trading
from engine.heroes.queries import checks, fights, ground, moves
from engine.heroes.state import MOUNT, SPENT, Battle, Figure
from engine.kernel.events import Modifier
from engine.skirmish.odds import Check
from engine.skirmish.state import Token

G = TypeVar("G", bound=Goal)

ACTIONS: Mapping[str, int] = {
    "open": 0,
    "abandon": 0,
    "kindle": 2,
    "douse": 2,
    "set_up": 2,
    "trade": 2,
}
"""Anything else takes one."""
TRADING_RANGE = 2


def goals(battle: Battle, seat: int, kind: type[G]) -> list[G]:
    part = battle.part(seat)
    return [each for each in part.goals if isinstance(each, kind)] if part else []


def structure(battle: Battle, cell: Cell) -> Area:
    """All of what burns with a cell, unless it has burnt down."""
    whole = ground.patch_at(battle.site, "flammable", cell)
    return whole if whole & ground.having(battle.board, "flammable") else 0


def burning(battle: Battle) -> Area:
    return union(structure(battle, cell) for cell in battle.fires)


def where(battle: Battle, token: Token) -> Cell:
    return battle.figures[token.carrier].at if token.carrier else token.at


def tokens_for(battle: Battle, figure: Figure, job: Job) -> list[Token]:
    """The tokens within arm's reach that a job can be done to."""
    near, found = ground.touching(battle.board, figure.at) | bit(figure.at), []
    for token in battle.tokens.values():
        holder = battle.figures.get(token.carrier)
        if not holds(near, where(battle, token)) or (holder and holder.stands_guard):
            continue
        if token.sort == MOUNT:
            fits = job == "mount" and "mounted" not in figure.marks and not figure.team_gun
        elif token.id in battle.unsearched:
            fits = job == "search"
        else:
            free = not battle.carried_by(figure.id) and not figure.serves
            fits = job == "take" and free and token.id not in battle.armed
        if fits:
            found.append(token)
    return found


def token_at(battle: Battle, figure: Figure, job: Job, cell: Cell) -> Token | None:
    return next((t for t in tokens_for(battle, figure, job) if where(battle, t) == cell), None)


def also_unsearched(battle: Battle, token: str) -> list[str]:
    """The others of its sort."""
    sort = battle.tokens[token].sort
    return [
        each for each in battle.unsearched if each != token and battle.tokens[each].sort == sort
    ]


def work(battle: Battle, figure: Figure) -> Iterator[tuple[Job, Area]]:
    """Each job that a figure can do, and where."""
    board, near = battle.board, grow(bit(figure.at)) & battle.board.all
    reach = ground.touching(board, figure.at)
    doors = list(cells(reach & ground.having(board, "opened")))
    locked = [door for door in doors if board.terrain(door).lock]
    alight = near & burning(battle) if battle.fires else 0
    found: dict[Job, Area] = {
        "open": area_of(door for door in doors if door not in locked),
        "unlock": area_of(door for door in locked if battle.failures.get(door) != SPENT),
        "smash": reach & ground.having(board, "strength") & ~battle.occupied,
        "kindle": near
        & ground.having(board, "flammable")
        & ground.having(battle.site, "flammable"),
        "douse": alight,
    }
    fetching: tuple[Job, ...] = ("take", "search", "mount") if battle.tokens else ()
    for job in fetching:
        found[job] = area_of(where(battle, each) for each in tokens_for(battle, figure, job))
    return ((job, area) for job, area in found.items() if area)


def unlocking(battle: Battle, figure: Figure, door: Cell) -> Check:
    harder = checks.is_pressed(battle, figure) + battle.failures.get(door, 0)
    return checks.task(figure, "unlock", battle.board.terrain(door).lock, harder)


def smashing(battle: Battle, figure: Figure, cell: Cell) -> Check:
    """The roll to smash a thing: a figure must beat its strength with a Close Combat roll."""
    facts = ["attacking", *(["close_weapon"] if figure.kit.close_weapon else [])]
    parts = (
        *fights.own_modifiers(figure),
        *figure.kit.modifiers("close", facts),
        *figure.kit.modifiers("smash"),
    )
    needs = Modifier("needs", battle.board.terrain(cell).strength + 1)
    sides = checks.die(figure, "close_die")
    return checks.needing("smash", sides, needs, parts, fights.dice(figure))


def searching(battle: Battle) -> Check:
    """The roll to search. Each earlier miss makes a find likelier."""
    needs = Modifier("needs", checks.NATURAL_BEST)
    return checks.needing("search", checks.D10, needs, [Modifier("misses", battle.searches)])


def bomb_site(battle: Battle, figure: Figure) -> Demolishing | None:
    """The goal that it is in place to arm its prop for."""
    sorts = [each.sort for each in battle.carried_by(figure.id)]
    for goal in goals(battle, figure.seat, Demolishing):
        if goal.prop in sorts and holds(grow(goal.at.area), figure.at):
            return goal
    return None


def chores(battle: Battle, figure: Figure) -> Iterator[tuple[Chore, str | None]]:
    """Each chore that makes sense for a figure, with whatever bars it."""
    if "mounted" in figure.marks:
        yield "dismount", None
    if figure.team_gun:
        yield "pack_up" if "set_up" in figure.marks else "set_up", None
        if not moves.is_helped(battle, figure):
            yield "abandon", None
    if bomb_site(battle, figure):
        yield "arm", None
    if battle.carried_by(figure.id):
        yield "drop", None
    if holds(battle.board.edge, figure.at):
        loyal = is_loyal(battle, figure) and "It will not leave its friends."
        yield "leave", loyal or moves.why_rooted(battle, figure)


def is_loyal(battle: Battle, figure: Figure) -> bool:
    crew = [each for each in battle.friends(figure.seat) if not each.kit.role.machine]
    return figure.has("loyal") and len(crew) > 1


def sale(battle: Battle, figure: Figure, buyer: Figure) -> Trading | None:
    sorts = [each.sort for each in battle.carried_by(figure.id)]
    able = buyer.stands_guard and not battle.carried_by(buyer.id) and not battle.traded
    for goal in goals(battle, figure.seat, Trading) if able else ():
        if goal.prop in sorts and battle.part_id(buyer.seat) in goal.buyers:
            return goal
    return None


def favours(battle: Battle, figure: Figure) -> Iterator[tuple[Favour, Figure]]:
    """Each favour that a figure can do, and for whom."""
    for other in battle.figures_in(disc(figure.at, TRADING_RANGE) & ~bit(figure.at)):
        if battle.opposed(figure, other):
            if sale(battle, figure, other):
                yield "trade", other
        elif distance(figure.at, other.at) == 1 and moves.is_beside(battle, figure, other):
            if other.helpless:
                yield "free", other
            if _could_serve(battle, figure, other):
                yield "serve", other


def _could_serve(battle: Battle, figure: Figure, other: Figure) -> bool:
    busy = figure.serves or figure.team_gun or battle.carried_by(figure.id)
    if busy or other.seat != figure.seat or other.kit.role.machine or moves.helper(battle, other):
        return False
    loads = other.team_gun and figure.kit.role.slot == "regular"
    return bool(loads or (moves.is_burdened(battle, other) and not figure.kit.role.frail))
