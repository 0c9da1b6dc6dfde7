"""What the tokens turn out to be (Counting Loot), and what is for sale (Buying Items)."""

from collections import Counter

from engine.kernel.rules import Rule, Table, Throw, throw
from engine.salvage.campaign import answers as say
from engine.salvage.campaign import events as ev
from engine.salvage.campaign import ledger
from engine.salvage.campaign.state import Campaign, Lot
from engine.salvage.queries.stats import D20
from engine.skirmish.campaign.decisions import Onward, Take, choose, roll_on


def count(table: Table[Campaign]) -> Rule[None]:
    run = table.state
    if (haul := run.side.haul) is None:
        return
    scenario, tokens = run.content.scenario[run.scenario], list[str](haul.loot)
    if haul.credits:
        yield ev.Found(Lot("credits", haul.credits))
    for worth in haul.goods:
        yield ev.Found(Lot("trade_goods", worth))

    if run.side.secret and haul.central:
        finds = (
            n for n, e in run.content.gear.items() if ledger.is_find(run.content, n) and e.weight
        )
        offers = [Onward(), *(say.Keep(Lot("gear", gear=name)) for name in finds)]
        if isinstance(answer := (yield from choose(table.state, "secret", offers)), say.Keep):
            del tokens[0]
            yield ev.Found(answer.lot)
    if scenario.weapon_swap:
        offers = [Onward(), *map(Take, tokens)]
        if isinstance(answer := (yield from choose(table.state, "weapon_swap", offers)), Take):
            tokens.remove(answer.entry)
            yield ev.Found((yield from _gear(table, "advanced_weapon")))
    if scenario.second_roll and tokens:
        kind = (yield from choose(table.state, "second_roll", map(Take, tokens))).entry
        tokens.remove(kind)
        both = [(yield from _open(table, kind)), (yield from _open(table, kind))]
        yield ev.Found((yield from choose(table.state, "keep", map(say.Keep, both))).lot)
    for kind in tokens:
        yield ev.Found((yield from _open(table, kind)))

    wares: list[str] = []
    for shelf in ledger.GEAR_TABLES:
        wares += yield from _row(run, shelf)
    yield ev.MarketSeen(tuple(wares))


def _open(table: Table[Campaign], kind: str) -> Rule[Lot]:
    run = table.state
    name = run.circuit.data_loot if kind == "data" else run.circuit.physical_loot
    (face,) = yield from throw(Throw(1, D20, f"{kind}_loot"))
    row, times = ledger.row_for(run.content.loot_table[name].rows, face), 1
    match row.gives:
        case "credits" | "trade_goods" | "information" | "secret" as sort:
            if row.times_d20:
                (times,) = yield from throw(Throw(1, D20, "worth"))
            return Lot(sort, row.worth * times)
    return (yield from _gear(table, row.gives))


def _gear(table: Table[Campaign], shelf: str) -> Rule[Lot]:
    """A table that a pack has emptied gives no credits."""
    lots = [Lot("gear", gear=name) for name in (yield from _row(table.state, shelf))]
    if len(lots) > 1:
        kept: say.Keep = yield from choose(table.state, "variant", map(say.Keep, lots))
        return kept.lot
    return lots[0] if lots else Lot("credits")


def _row(run: Campaign, shelf: str) -> Rule[tuple[str, ...]]:
    """Roll on a table of gear, and return all that is in that row."""
    weights = Counter[tuple[str, ...]]()
    for name, each in run.content.gear.items():
        if each.table == shelf:
            weights[ledger.row_of(run.content, name)] += each.weight
    return (yield from roll_on(weights, shelf)) or ()
