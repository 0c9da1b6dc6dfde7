"""The computer's housekeeping: it kits out, sells the rest, refills the crew, and then shops."""

from engine.kernel.decisions import Answer
from engine.salvage import crews
from engine.salvage.campaign import answers as say
from engine.salvage.campaign import kitting, ledger, port
from engine.salvage.campaign.state import CAPTAIN, FIRST_MATE, OFFICERS, Campaign, Lot
from engine.salvage.definitions.campaigns import Upgrade
from engine.salvage.definitions.crews import Hand, Officer
from engine.salvage.definitions.traits import Trait
from engine.salvage.definitions.words import FIREARMS, SUITS
from engine.skirmish.campaign.bots import CampaignBot
from engine.skirmish.campaign.decisions import Agree, Listed, Nominate, Take
from engine.skirmish.recruiting import mirrors

_FATES = ("dead", "injury", "close_call", "badly_wounded", "recovered")
"""From the worst."""
_STATS = {"shoot": 5, "fight": 4, "health": 3, "will": 2, "move": 1}
_TOOLS = ("deck", "picks")
_ESSENTIAL = 60
"""What a suit or a gun of the free sort is worth to an officer."""
_RICH = 400
_WORTH_A_SWAP = 50
"""How much dearer a soldier must be than the one that it replaces."""

# The order of business in port.
_EQUIP, _EXPLOIT, _SELL, _HIRE, _DISMISS, _SHOP = (10_000 * rank for rank in range(6, 0, -1))


class CampaignTactician(CampaignBot):
    def worth(self, decision: Listed, answer: Answer) -> float:
        run = decision.run
        assert isinstance(run, Campaign)
        side = run.side
        match decision.subject, answer:
            case "port", _:
                worth = _in_port(run, answer)
                return worth and worth + self.stream.below(100) / 100
            case "muster", _:
                return _at_muster(run, answer)
            case "add_one", Agree():
                fate, higher = decision.about
                has_finds = any(ledger.is_find(run.content, n) for n in side.force.captain.gear)
                return 1 if not has_finds else _FATES.index(higher) - _FATES.index(fate)
            case "second_opinion", Nominate(place):
                # A second roll can kill, so only the dead have nothing to lose by it.
                return bool(decision.about[place] == "dead") * (
                    1 + _value(run, side.members[place])
                )
            case "ransom", Agree():
                return _value(run, side.members[decision.place]) - int(decision.about)
            case "treatment", Agree():
                return decision.place == CAPTAIN or side.credits >= decision.about
            case _, Agree():
                return 2
            case _, say.Restart(crew):
                rivals = [each.force for seat, each in enumerate(run.sides) if seat != run.turn]
                return self.stream.below(100) / 100 - mirrors(crew, rivals)
            case _, say.Appoint():
                return self.stream.below(100) / 100
            case _, say.Improve():
                return _growth(run, answer)
            case _, say.Keep(lot):
                return max(_lot_worth(run, lot), *(_use(run, n, lot.gear) for n in OFFICERS))
            case "second_roll" | "weapon_swap", Take(kind):
                return (kind == "data") == (decision.subject == "weapon_swap")
            case _, say.Waive():
                return 1000
            case _, say.Bestow(place, condition):
                boosts = run.content.condition[condition].boosts
                return (
                    _value(run, side.members[place]) + 1 + any(b.stat == "armour" for b in boosts)
                )
        return 0


def _value(run: Campaign, member: Officer | Hand) -> int:
    own = 999 if isinstance(member, Officer) else run.content.soldier[member.soldier].cost
    return own + sum(run.content.gear[name].sell for name in member.gear)


def _lot_worth(run: Campaign, lot: Lot) -> int:
    return ledger.resale(run, run.side, lot)


def _powers(*members: Officer | Hand) -> set[str]:
    officers = (each for each in members if isinstance(each, Officer))
    return {name for each in officers for name in (*each.powers, *each.learnt)}


def _helps(trait: Trait, powers: set[str]) -> bool:
    return any(each.use == "lent" or powers & {*each.powers} for each in trait.tweaks)


def _growth(run: Campaign, answer: say.Improve) -> float:
    """The bot keeps the mate fit for promotion, and works on the powers nearest to reliable."""
    content, officer = run.content, run.side.officers[answer.place]
    junior = run.side.level(FIRST_MATE) < run.circuit.promotion_level
    turn = answer.place == (FIRST_MATE if junior else CAPTAIN)
    merit = 0.0
    if answer.kind == "stat":
        merit = 20 + _STATS.get(answer.what, 0) - 2 * list[str](officer.raised).count(answer.what)
    elif answer.kind:
        power = content.power[answer.what]
        core = answer.what in content.background[officer.background].powers
        merit = 10 + 3 * core + 2 * bool(power.effects) - power.strain - power.activation / 4
        merit -= officer.lowered.count(answer.what) / 2
    return 100 + 50 * turn + merit


def _use(run: Campaign, place: int, name: str) -> int:
    """What carrying it is worth to one member. It does not change with what else is carried."""
    if not name:
        return 0
    gear, member = run.content.gear[name], run.side.members[place]
    if not ledger.is_find(run.content, name):
        main = gear.type in (*SUITS, *_TOOLS) or (gear.type in FIREARMS and gear.type != "pistol")
        return _ESSENTIAL if main else 1
    if gear.carrier == "ship" or (gear.tweaks and not _helps(gear, _powers(member))):
        return 0
    return _ESSENTIAL + 1 + gear.cost


def _equipping(run: Campaign, answer: say.Equip) -> float:
    """Each swap raises the worth of what is carried, so there is an end to them."""
    shelf, member = run.content.gear, run.side.members[answer.place]
    new, old = shelf[answer.lot.gear], answer.instead
    kept = [shelf[name] for name in member.gear if name != old]
    if new.upkeep and (run.stage != "port" or _spare(run) < new.upkeep):
        return 0
    if new in kept or any(kitting.alike(new, each) for each in kept):
        return 0
    if new.table == "general":
        unarmed = new.type == "carbine" and not any(each.type in FIREARMS for each in kept)
        return not old and not new.upkeep and (unarmed or new.type == "light_armour")
    vital = old and isinstance(member, Officer) and shelf[old].type in (*SUITS, *FIREARMS, *_TOOLS)
    if old and vital and not kitting.alike(new, shelf[old]):
        return 0
    gain = _use(run, answer.place, answer.lot.gear) - _use(run, answer.place, old or "")
    return max(0, gain) and gain + _value(run, member) / 10


def _spare(run: Campaign) -> int:
    """What is left after the next game's fees."""
    return run.side.credits - ledger.fees_due(run, run.side)


def _reserve(run: Campaign) -> int:
    """Enough to treat an officer, unless no game will follow."""
    return ledger.treatment(run, run.side) * (run.games_left > 1)


def _types(run: Campaign, hand: Hand) -> set[str]:
    return {run.content.gear[name].type for name in crews.kit(run.content, hand)}


def _hiring(run: Campaign, answer: say.Hire) -> float:
    side, soldier = run.side, run.content.soldier[answer.soldier]
    hand = Hand(name=soldier.name, soldier=answer.soldier)
    outlay = port.price(run, answer) + 3 * crews.upkeep(run.content, hand)
    if (outlay and outlay > _spare(run)) or answer.robot != answer.created:
        return 0
    aboard = [kind for each in side.force.soldiers for kind in _types(run, each)]
    needed = any(not aboard.count(kind) for kind in _types(run, hand) & {*_TOOLS})
    alike = sum(each.soldier == answer.soldier for each in side.force.soldiers)
    # Any paid hand must beat a free one, or it would dismiss and hire for ever.
    idle = not soldier.gear or ("medic_kit" in _types(run, hand) and "medic_kit" in aboard)
    merit = soldier.cost / (1 + alike / 2 + 2 * idle)
    return _HIRE + merit + 200 * needed + 500 * answer.created


def _replaceable(run: Campaign, place: int) -> bool:
    """Whether a soldier should make way for a better one that can be had now."""
    side, content = run.side, run.content
    member = side.members[place]
    if not isinstance(member, Hand) or len(side.force.soldiers) < crews.MOST_SOLDIERS:
        return False
    bunk = crews.specialists(content, side.force) < ledger.most_specialists(run, side)
    funds = _RICH if side.robots else _spare(run) - _reserve(run)
    own = content.soldier[member.soldier].cost
    return not (own > _WORTH_A_SWAP / 2 or _types(run, member) & {*_TOOLS}) and any(
        own + _WORTH_A_SWAP <= each.cost <= funds and (bunk or not each.specialist)
        for each in content.soldier.values()
        if not any(content.gear[name].upkeep for name in each.gear)
    )


def _suits(run: Campaign, upgrade: Upgrade) -> bool:
    content, side = run.content, run.side
    powers = _powers(*side.officers)
    no_bunk = crews.specialists(content, side.force) >= ledger.most_specialists(run, side)
    lasting = run.games_left > 1
    return bool(
        (upgrade.aid and _helps(content.condition[upgrade.aid], powers))
        or (upgrade.second_opinion and lasting and ledger.has_medic(run, side))
        or (upgrade.upkeep_uses and any(content.power[n].service == "upkeep" for n in powers))
        or upgrade.issues
        or (upgrade.specialists and lasting and no_bunk)
        or (upgrade.goods_percent and run.games_left > 4)
    )


def _is_kept(run: Campaign, lot: Lot) -> bool:
    gear = run.content.gear.get(lot.gear)
    aboard = gear and gear.carrier == "ship" and _helps(gear, _powers(*run.side.officers))
    return bool(gear and (gear.dose or aboard))


def _wanted(run: Campaign, name: str) -> bool:
    """Whether anyone would carry it, if it were in the stores."""
    stocked = run.changed(run.turn, stores=(Lot("gear", gear=name),))
    stocked = stocked.changed(run.turn, credits=run.side.credits - run.content.gear[name].cost)
    ways = (each for each in kitting.offers(stocked) if not isinstance(each, Answer))
    equips = (each.answer for each in ways if not each.barred)
    return any(
        isinstance(each, say.Equip) and each.lot.gear == name and _equipping(stocked, each)
        for each in equips
    )


def _in_port(run: Campaign, answer: Answer) -> float:
    side, price = run.side, port.price(run, answer)
    affordable = price <= _spare(run) - _reserve(run)
    match answer:
        case say.Equip():
            return (gain := _equipping(run, answer)) and _EQUIP + gain / 10
        case say.Exploit():
            return _EXPLOIT * (side.credits >= _RICH)
        case say.Sell(lot, haggling) if not _is_kept(run, lot):
            return _SELL + ledger.resale(run, side, lot, haggling) / 10
        case say.Hire():
            return _hiring(run, answer)
        case say.Dismiss(place) if _replaceable(run, place):
            return _DISMISS - _value(run, side.members[place])
        case say.Buy(gear) if affordable and _wanted(run, gear):
            return _SHOP + price
        case say.Install(name) if affordable and name not in side.ship:
            return (_SHOP + price) * _suits(run, run.content.upgrade[name])
    return 0


def _at_muster(run: Campaign, answer: Answer) -> float:
    side = run.side
    short = ledger.fees_due(run, side) > max(0, side.credits)
    match answer:
        case say.Equip():
            return _equipping(run, answer)
        case say.Dose(place) | say.Issue(place):
            return 1 + _value(run, side.members[place]) * (place not in OFFICERS)
        case say.Stow(place, gear):
            # If the kit is illegal nothing else is on offer, and the least useful thing goes.
            dear = short and run.content.gear[gear].upkeep
            faulty = any(crews.gear_faults(run.content, side.members[place], place == CAPTAIN))
            return 2 if dear else 1 / (2 + _use(run, place, gear)) if faulty else -1
        case say.Forgo():
            return 3 if short else -1
        case say.Bench():
            return 1 if short else -1
        case say.Trade():
            return -1
    return 0
