"""Setting up, initiative, the phases and the end, in the book's order."""

from collections import Counter

from engine.board.cells import Area, Cell, bit, cells, disc, distance, grow, holds, nearest
from engine.kernel.decisions import NOBODY, Seat
from engine.kernel.rules import Rule, Table, ask
from engine.salvage import answers as say
from engine.salvage import events as ev
from engine.salvage.definitions import effects as fx
from engine.salvage.orders import Preparing
from engine.salvage.queries import abilities, moves, sight, sites, turns
from engine.salvage.queries.stats import D20
from engine.salvage.rules import asking, commanding, creatures, harm, loot, powers
from engine.salvage.rules.effects import loot_ground
from engine.salvage.rules.scenario_effects import trigger
from engine.salvage.state import Battle, Figure, Home, Phase
from engine.skirmish import deploying
from engine.skirmish.events import Ended, RoundBegun
from engine.skirmish.odds import Check

SALVAGED_ON = 15

_NEXT = dict(zip(list(Phase), list(Phase)[1:], strict=False))


def proceed(table: Table[Battle]) -> Rule[None]:
    battle, table.depth = table.state, 0
    if battle.unlocks:
        yield ev.UnlockAnswered()
        yield from trigger(table, "unlock")
    elif battle.round and (reason := _ending(battle)):
        yield from _end(table, reason)
    elif battle.phase is Phase.EDGES:
        yield from _choose_edges(table)
    elif battle.phase is Phase.DEPLOYMENT and len(battle.deployed) < len(battle.seats):
        yield from _deploy(table, battle.order[len(battle.deployed)])
    elif battle.phase is Phase.LOOT:
        yield from _place_loot(table)
    elif battle.phase is Phase.INITIATIVE:
        yield from _initiative(table)
    elif battle.waiting and battle.phase is Phase.PREPARATION:
        yield from _prepare(table, battle.waiting[0])
    elif battle.waiting:
        yield from commanding.command(table, battle.waiting[0])
    elif battle.phase is Phase.CREATURE and turns.creatures(battle):
        yield from creatures.act(table)
    elif battle.phase is Phase.END:
        yield from _end_turn(table)
    else:
        yield ev.PhaseBegun(_NEXT[battle.phase])
        if table.state.phase is Phase.CREATURE:
            yield from trigger(table, "creatures")


def _ranked(battle: Battle, purpose: str) -> Rule[tuple[tuple[Seat, ...], tuple[int, ...]]]:
    """The seats, highest die first, and their dice. Those who tie roll again."""
    faces, rolling = dict[Seat, int](), list(battle.seats)
    while rolling:
        for seat in rolling:
            faces[seat] = yield from asking.die(Check(purpose, D20), _captain(battle, seat))
        counts = Counter(faces.values())
        rolling = [seat for seat in battle.seats if counts[faces[seat]] > 1]
    return tuple(sorted(faces, key=lambda seat: -faces[seat])), tuple(faces.values())


def _captain(battle: Battle, seat: Seat) -> str:
    return next((each.id for each in battle.figures.values() if each.home == seat), "")


def _choose_edges(table: Table[Battle]) -> Rule[None]:
    battle = table.state
    order, _ = yield from _ranked(battle, "roll_off")
    left, homes = list(sites.homes(battle.scenario, battle.setup)), dict[Seat, Home]()
    for seat in order:
        if homes and len(order) == 2:
            left = [sites.opposite(homes[order[0]])]
        homes[seat] = yield from asking.one_of(table, seat, "edge", left)
        left.remove(homes[seat])
    yield ev.HomesChosen(order, tuple(homes[seat] for seat in battle.seats))
    yield from trigger(table, "terrain")
    yield ev.PhaseBegun(Phase.DEPLOYMENT)


def _deploy(table: Table[Battle], seat: Seat) -> Rule[None]:
    battle = table.state
    zone = sites.zone(battle.scenario, battle.homes[seat]) & battle.board.ground
    if (zone & loot_ground(battle)).bit_count() >= len(battle.force(seat)):
        zone &= loot_ground(battle)
    dx, dy = sites.heading(battle.homes[seat])

    def merit(_: Figure, cell: Cell) -> int:
        return holds(sight.shelter(battle.board), cell) - cell.x * dx - cell.y * dy

    yield from deploying.deploy(table, seat, zone, merit)


def _place_loot(table: Table[Battle]) -> Rule[None]:
    """Place one token. The last to deploy places first, and players take turns."""
    battle, plan = table.state, table.state.scenario.loot
    row, column = divmod(len(battle.loot) - 1, len(battle.seats))
    if not battle.loot:
        at = nearest(loot_ground(battle), battle.setup.centre) or battle.setup.centre
        if plan.central == "rolled":
            yield ev.LootPlaced((yield from loot.random_kind()), at)
        else:
            data, hidden = plan.central == "data", plan.central == "hidden"
            yield ev.LootPlaced("data" if data else "physical", at, hidden=hidden)
    elif row < len(plan.placed):
        seat, kind = battle.order[-1 - column], plan.placed[row]
        area = loot_sites(battle, seat)
        spot = yield from asking.point(table, seat, "place_loot", area, about=kind)
        yield ev.LootPlaced(kind, spot or battle.setup.centre, seat)
    else:
        yield from trigger(table, "set_up")
        yield ev.PhaseBegun(Phase.PREPARATION)


def loot_sites(battle: Battle, seat: Seat) -> Area:
    """Where a player's next token may go. A rule that leaves nowhere gives way."""
    plan, board = battle.scenario.loot, battle.board
    own = [each.at for each in battle.loot if each.placed_by == seat]
    spaced = board.all
    for token in battle.loose.values():
        for cell in cells(disc(token.at, sites.LOOT_SPACING - 1) & board.all):
            rise = abs(board.elevation(cell) - board.elevation(token.at))
            spaced &= ~bit(cell) if distance(cell, token.at) + rise < sites.LOOT_SPACING else -1
    wishes = [sites.far_half(battle, seat), spaced]
    if plan.site:
        site = sites.site(battle, plan.site)
        owed = len(own) == len(plan.placed) - 1 and not any(holds(site, each) for each in own)
        wishes.insert(1, site if plan.all_on_site or owed else board.all)
    if plan.split and own:
        wishes.insert(0, ~sites.half(battle, own[0]))
    reachable = moves.field(board, moves.Gait(), board.edge & board.ground, board.all).everywhere()
    area = loot_ground(battle) & ~battle.occupied
    for wish in (reachable, ~grow(sum({bit(each.at) for each in battle.loose.values()})), *wishes):
        area = area & wish or area
    return area


def _prepare(table: Table[Battle], seat: Seat) -> Rule[None]:
    orders = Preparing(battle=table.state, seat=seat)
    answer = (yield from ask(orders)) if orders.figures() else None
    if isinstance(answer, say.UsePower):
        yield from powers.use_power(table, answer)
        return
    for figure in table.state.friends(seat):
        for each in figure.conditions:
            if "trance" in each.condition.grants:
                yield ev.Lapsed(figure.id, each.id)
    yield ev.Passed(seat)


def _initiative(table: Table[Battle]) -> Rule[None]:
    yield RoundBegun(table.state.round + 1)
    yield ev.InitiativeSet(*(yield from _ranked(table.state, "initiative")))
    yield from trigger(table, "initiative")
    yield from trigger(table, "turn_start")
    yield ev.PhaseBegun(Phase.CAPTAIN)


def _end_turn(table: Table[Battle]) -> Rule[None]:
    battle = table.state
    for number, veil in reversed(list(enumerate(battle.veils))):
        check = Check("linger", D20, target_number=veil.clears + 1)
        if (
            veil.clears
            and veil.from_turn <= battle.round
            and (yield from asking.die(check)) <= veil.clears
        ):
            yield ev.VeilLifted(number, veil.name)
    yield from trigger(table, "turn_end")
    for name, due in table.state.timers:
        if due <= battle.round:
            yield from trigger(table, "timer", name)
            yield ev.TimerSet(name)
    if battle.round >= battle.scenario.turns:
        yield from _end(table, _ending(table.state) or "time")
    else:
        yield ev.PhaseBegun(Phase.INITIATIVE)


def _ending(battle: Battle) -> str | None:
    if battle.loot and not (battle.loose or battle.carried):
        return "loot_gone"
    return {0: "nobody_left", 1: "last_crew"}.get(len(turns.crews_left(battle)))


def _end(table: Table[Battle], reason: str) -> Rule[None]:
    battle = table.state
    for name, number in battle.carried.items():
        # Whoever is held by a crew that has gone goes home, and so does its loot.
        carrier = battle.figures[name]
        seat = carrier.seat if carrier.seat in turns.crews_left(battle) else carrier.home
        if seat != NOBODY:
            yield from loot.secure(table, seat, number)
    for number in battle.loose if reason == "last_crew" else ():
        (seat,) = turns.crews_left(battle)
        check = Check("search", D20, target_number=SALVAGED_ON)
        finder = next(each.id for each in battle.present if each.home == seat)
        if (yield from asking.die(check, finder)) >= SALVAGED_ON:
            yield from loot.secure(table, seat, number)
    for effect in (e for rule in battle.scenario.rules for e in abilities.nested(rule.effects)):
        for seat in battle.seats if isinstance(effect, fx.Spawn) else ():
            assert isinstance(effect, fx.Spawn)
            for _ in range(effect.stock - battle.placed.count((seat, effect.creature))):
                yield from harm.reward(table, seat, "unplaced", effect.creature)
    hauls = {seat: len(table.state.secured(seat)) for seat in table.state.contenders}
    leaders = tuple(seat for seat, haul in hauls.items() if haul == max(hauls.values()))
    yield Ended(leaders if len(leaders) == 1 else (), reason)
