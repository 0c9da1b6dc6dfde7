"""Unlocking loot, picking it up and securing it (Collecting Loot)."""

from engine.board.cells import bit, distance, nearest
from engine.kernel.decisions import Seat
from engine.kernel.rules import Rule, Table
from engine.salvage import events as ev
from engine.salvage.definitions.words import LootKind
from engine.salvage.queries import sites, stats
from engine.salvage.queries.stats import D20
from engine.salvage.rules import harm
from engine.salvage.rules.asking import SURE, accepts, die, fails_by
from engine.salvage.state import Battle
from engine.skirmish.odds import Check
from engine.skirmish.state import FigureId


def random_kind() -> Rule[LootKind]:
    return "data" if (yield from die(Check("loot", D20))) <= D20 // 2 else "physical"


def try_lock(table: Table[Battle], name: FigureId, number: int) -> Rule[None]:
    battle, token = table.state, table.state.loot[number]
    check = stats.unlocking(battle, battle.figures[name], token.kind, token.lock)
    if (yield from fails_by(table, name, "will", check)):
        return
    yield from unlock(table, name, number)
    figure, token = table.state.figures[name], table.state.loot[number]
    liftable = token.kind == "physical" and name not in table.state.carried
    if liftable and (yield from accepts(table, figure, "lift", SURE)):
        yield ev.PickedUp(name, number)


def unlock(table: Table[Battle], name: FigureId, number: int) -> Rule[None]:
    battle, token, figure = table.state, table.state.loot[number], table.state.figures[name]
    if token.hidden:
        finder = figure.at if distance(figure.at, token.at) <= 1 else token.at
        spot = nearest(sites.free(battle) & ~bit(token.at), finder) or token.at
        yield ev.LootFound(number, (yield from random_kind()), spot)
        yield from harm.reward(table, figure.seat, "find")
        if table.state.loot[number].lock:
            return
    yield ev.Unlocked(name, number)
    yield ev.Earned(figure.seat, "unlock")


def secure(table: Table[Battle], seat: Seat, number: int) -> Rule[None]:
    yield ev.Secured(seat, number)
    if number == 0:
        yield from harm.reward(table, seat, "central")
