"""Before the first round: tokens, edges and deployment (Scenarios)."""

from engine.board.cells import Cell, cells, holds
from engine.kernel.rules import Rule, Table, Throw, ask, pick
from engine.skirmish import deploying
from engine.skirmish.decisions import Choice
from engine.skirmish.events import TokenPlaced
from engine.skirmish.rolling import roll_off
from engine.weirdos import events as ev
from engine.weirdos import maps
from engine.weirdos.answers import PlaceToken, TakeEdge
from engine.weirdos.orders import PlacingToken
from engine.weirdos.queries import ground
from engine.weirdos.queries.scoring import TOKEN_SORTS
from engine.weirdos.state import Battle, Figure, Phase, rival

_ONWARD = {"west": (1, 0), "east": (-1, 0), "north": (0, 1), "south": (0, -1)}


def place_token(table: Table[Battle]) -> Rule[None]:
    battle = table.state
    sort, placed = TOKEN_SORTS.get(battle.scenario.goal), len(battle.tokens)
    name = f"{sort}_{placed + 1}"
    if sort and not placed:
        centre = yield from pick(list(cells(maps.middle(battle.board.width))), "centre")
        yield TokenPlaced(name, sort, centre)
        yield ev.TurnGiven((yield from pick(battle.seats, "first_token")))
    elif sort and placed <= 2 * battle.scenario.tokens_each and (area := maps.token_sites(battle)):
        answer = yield from ask(PlacingToken(battle=battle, seat=battle.turn, area=area))
        sites = [answer.at] if isinstance(answer, PlaceToken) else list(cells(area))
        yield TokenPlaced(name, sort, (yield from pick(sites, "token")))
        yield ev.TurnGiven(rival(battle.turn))
    else:
        yield ev.PhaseBegun(Phase.DEPLOYMENT)


def deploy(table: Table[Battle]) -> Rule[None]:
    battle = table.state
    if len(battle.deployed) == len(battle.seats):
        yield ev.PhaseBegun(Phase.COMMAND)
        return
    seat = rival(battle.turn) if battle.deployed else battle.turn
    if (edge := battle.sides[seat].edge) is None:
        throws = {each: Throw(1, 6, "edges", battle.force(each)[0].id) for each in battle.seats}
        seat = yield from roll_off(throws)
        answer = yield from ask(Choice(battle, seat, "edge", tuple(map(TakeEdge, battle.edges))))
        assert isinstance(answer, TakeEdge)
        yield ev.EdgeChosen(seat, answer.edge)
        return
    board = battle.board

    def merit(_: Figure, cell: Cell) -> int:
        """Well forward, in an obstacle or behind one."""
        shelter = any(
            holds(ground.obstacles(board), c) for c in (cell, cell.offset(*_ONWARD[edge]))
        )
        return 3 * shelter + 2 * maps.depth(board.width, edge, cell)

    yield from deploying.deploy(table, seat, maps.zone(board, edge), merit)
