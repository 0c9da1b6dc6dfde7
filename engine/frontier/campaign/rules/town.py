"""The town: recruits, the market, the doctor and the camp."""

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import events as ev
from engine.frontier.campaign import ledger, roster
from engine.frontier.campaign.decisions import Shopping
from engine.frontier.campaign.rules import people, pieces
from engine.frontier.campaign.rules.stops import hear
from engine.frontier.campaign.state import Applicant, Campaign, Phase
from engine.frontier.definitions.sheets import Rank
from engine.kernel.rules import Rule, Table, draw


def arrive(table: Table[Campaign]) -> Rule[None]:
    """Each Posse finds a market and recruits of its own."""
    run, seat = table.state, table.state.turn
    if seat not in run.seats:
        yield ev.PhaseBegun(Phase.LEAVING)
        return
    town, terms = run.trail.town, ledger.terms(run, seat)
    yield from people.volunteers(table, seat, run.volunteers)
    yield from people.fill_saddles(table, seat)
    stock = yield from draw(ledger.wares(run, salvage=False), "market", town.stock + terms.stock)
    open_to = ledger.disciplines(run, "standard", "specialized")
    rank: Rank = "veteran" if run.purses[seat].rep >= town.veterans_from else "regular"
    applicants: list[Applicant] = []
    for discipline in (yield from draw(open_to, "recruit", town.recruits + terms.recruits)):
        taken = tuple(each.name for each in applicants)
        applicants.append(people.applicant(table.state, discipline, rank, taken))
    yield ev.TownReached(tuple(stock), tuple(applicants))
    yield from pieces.stock_keepsakes(table.state, seat)
    yield ev.PhaseBegun(Phase.TOWN, seat)


def shop(table: Table[Campaign]) -> Rule[None]:
    run, seat = table.state, table.state.turn
    stop = Shopping(run, seat)
    match answer := (yield from hear(table, stop)) if seat in run.seats else an.Onward():
        case an.Onward():
            yield ev.PhaseBegun(Phase.ARRIVING, seat + 1)
        case an.Buy():
            item = roster.new_item(run, seat, run.stock[answer.place], answer.holder)
            yield ev.WareSold(answer.place)
            yield ev.ItemGained(item, "market")
            yield ev.CoinChanged(seat, -stop.cost(answer), "market")
        case an.BuyKeepsake():
            yield from pieces.sell_keepsake(run, seat, answer.place)
        case an.Sell():
            yield ev.ItemGone(answer.item, "sold")
            yield ev.CoinChanged(seat, -stop.cost(answer), "market")
        case an.Hire():
            yield ev.ApplicantHired(answer.place)
            yield ev.Joined(roster.newcomer(run, seat, run.applicants[answer.place]), "hire")
            yield ev.CoinChanged(seat, -stop.cost(answer), "hire")
            yield from people.fill_saddles(table, seat)
        case an.Dismiss():
            yield from people.part(table, answer.pioneer, "dismissed", grudge=True)
        case an.Treat():
            yield ev.Cured(answer.pioneer, answer.injury)
            yield ev.CoinChanged(seat, -stop.cost(answer), "doctor")
        case an.Bandage():
            yield ev.Healed(answer.pioneer, 1, "doctor")
            yield ev.CoinChanged(seat, -stop.cost(answer), "doctor")
        case an.Build():
            yield ev.Built(answer.improvement)
            yield ev.CoinChanged(seat, -stop.cost(answer), "building")
