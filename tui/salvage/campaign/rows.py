"""How each of a salvage campaign's answers is listed."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from engine.kernel.decisions import Answer
from engine.salvage import crews
from engine.salvage.campaign import answers as say
from engine.salvage.campaign import ledger, port
from engine.salvage.campaign.state import CAPTAIN, FIRST_MATE, OFFICERS, Campaign
from engine.skirmish.campaign.decisions import Agree, Listed, Nominate, Take
from tui.salvage import cards
from tui.salvage.campaign import phrases
from tui.salvage.form import FORM
from tui.skirmish.campaign.campaign_text import Folder, Row, entry_card, saying
from tui.toolkit import text
from tui.toolkit.text import Part, Span

_SELL = Folder("Sell", saying("Goods, word and gear from the stores."))
_BUY = Folder("Buy", saying("All that this port has."))
_HIRE = Folder("Hire", saying(f"Up to {crews.MOST_SOLDIERS} soldiers."))
_ROBOTS = Folder("As a robot", saying("The same price. A robot is never wounded or poisoned."))
_CREATED = Folder("Create a robot", saying("It costs nothing, but must be taken on now."))
_SHIP = Folder("The ship", saying("What is fitted stays fitted."))
_GEAR = Folder("Gear", saying("Who carries what. A soldier has one slot, for finds."))
_GENERAL = Folder("General gear", saying("An officer can have any of this for nothing."))
_DISMISS = Folder("Dismiss", saying("There is no refund, but their finds go into the stores."))
_UNPAID = Folder("Leave a fee unpaid", saying("Or have an officer change suits, under Gear."))
_WAIVE = Folder("Spare the upkeep", saying("One suit costs nothing for this game."))
_AFRESH = Folder("Start afresh", saying("A new crew, with none of what this one has gained."))
_WITHOUT = {
    "ransom": ("Leave them", "They count as dead."),
    "treatment": ("Let it heal", "They start the next game on half Health."),
    "level": ("Keep the experience", "It can be spent after the next game."),
    "second_opinion": ("Nobody", "Let the rolls stand."),
    "help": ("Save it", "It can help with a later roll."),
    "service": ("Do nothing", "The chance is lost."),
    "secret": ("Roll as usual", "The Secret is gone all the same."),
    "weapon_swap": ("Neither", "Roll for them all as usual."),
}


def briefing(run: Campaign) -> Iterator[Part]:
    yield from entry_card(run.content.scenario[run.scenario])
    if run.side.secret:
        yield Span("A Secret is riding on the central token.", "good")
    for place, credits, for_injuries in ledger.fees(run, run.side):
        what = "treatment" if for_injuries else "upkeep"
        yield Span(f"{run.side.members[place].name}: {credits}cr {what}", "warning")


def _member(run: Campaign, place: int) -> Folder:
    card = partial(phrases.member_card, run, run.turn, place)
    return Folder(phrases.names(run, run.turn)[place], card, phrases.calling(run, run.turn, place))


def _naming(run: Campaign, place: int, *within: Folder) -> Row:
    name, card, value = _member(run, place)
    return Row(name, card, value, within)


def row(run: Campaign, decision: Listed, answer: Answer) -> Row:
    return _in_port(run, answer) or _kitting(run, answer) or _otherwise(run, decision, answer)


def _in_port(run: Campaign, answer: Answer) -> Row | None:
    content, side = run.content, run.side
    price = f"{cost}cr" if (cost := port.price(run, answer)) else "free"
    match answer:
        case say.Sell(lot, haggling):
            label = ("Haggle: " if haggling else "") + phrases.lot_name(run, lot)
            offer = f"{ledger.resale(run, side, lot, haggling)}cr"
            folder = _SELL._replace(value=str(len(side.stores)))
            return Row(label, partial(phrases.lot_card, run, lot), offer, (folder,))
        case say.Exploit(lot):
            card = partial(phrases.lot_card, run, lot)
            if lot.kind == "secret":
                return Row("Spend a Secret", card, "on this game")
            return Row("Study Information", card, f"{run.circuit.information} XP")
        case say.Buy(name):
            gear = content.gear[name]
            return Row(gear.name, partial(cards.gear_card, content, gear), price, (_BUY,))
        case say.Install(name):
            upgrade = content.upgrade[name]
            value = "fitted" if side.ship.count(name) >= upgrade.most else price
            return Row(upgrade.name, partial(entry_card, upgrade), value, (_SHIP,))
        case say.Hire(name, robot, created):
            soldier = content.soldier[name]
            hire = _HIRE._replace(value=f"{len(side.hands)} of {crews.MOST_SOLDIERS}")
            within = (_CREATED,) if created else (hire, _ROBOTS)[: 1 + robot]
            value = price + (", spec." if soldier.specialist else "")
            return Row(soldier.name, partial(cards.sheet_card, content, soldier), value, within)
        case say.Dismiss(place):
            return _naming(run, place, _DISMISS)
    return None


def _kitting(run: Campaign, answer: Answer) -> Row | None:
    content = run.content
    if not isinstance(answer, say.Equip | say.Stow | say.Trade):
        return None
    owner = _member(run, answer.place)
    within: tuple[Folder, ...] = (_GEAR, owner)
    name = answer.lot.gear if isinstance(answer, say.Equip) else answer.gear
    if name is None:
        return Row("Take the usual gun", owner.card, within=within)
    gear = content.gear[name]

    def card() -> Iterator[Part]:
        yield from (*cards.gear_card(content, gear), ())
        if answer.place in OFFICERS:
            filled = crews.slots_filled(content, run.side.members[answer.place].gear)
            yield Span(
                f"{filled} of {crews.slots(answer.place == CAPTAIN)} slots are full.", "moxie"
            )
        yield from owner.card()

    if isinstance(answer, say.Equip):
        within += (_GENERAL,) if gear.table == "general" else ()
        label = f"Take {phrases.lot_name(run, answer.lot)}"
        if answer.instead is None:
            return Row(label, card, within=within)
        old = content.gear[answer.instead]
        swap = Folder(f"Swap in {phrases.lot_name(run, answer.lot)}", card)
        given_up = partial(cards.gear_card, content, old)
        return Row(f"In place of {old.name}", given_up, within=(*within, swap))
    verb = "Swap for a" if isinstance(answer, say.Trade) else "Give up"
    return Row(f"{verb} {gear.name}", card, within=within)


def _improving(run: Campaign, decision: Listed, answer: say.Improve) -> Row:
    content, place = run.content, answer.place
    officer = run.side.officers[place]
    whose = _member(run, place)._replace(value=f"to level {run.side.level(place) + 1}")
    within = (whose,) if decision.subject == "level" else ()
    if answer.kind is None:
        return Row("Gain the level", saying("There is nothing left for it to give."), "", within)
    if answer.kind == "stat":
        now = dict[str, int](crews.stats(content, officer, place == CAPTAIN).items())[answer.what]
        card = _member(run, place).card
        return Row(f"Raise {answer.what.title()}", card, f"{now} to {now + 1}", within)
    power, learning = content.power[answer.what], answer.kind == "power"
    taught = evolve(officer, learnt=(*officer.learnt, *([answer.what] if learning else [])))
    number = crews.activations(content, taught, place == CAPTAIN)[answer.what]
    value = f"learn, at {number}+" if learning else f"{number}+ to {number - 1}+"
    return Row(power.name, partial(cards.power_card, content, power), value, within)


def _otherwise(run: Campaign, decision: Listed, answer: Answer) -> Row:
    content = run.content
    match answer:
        case say.Improve():
            return _improving(run, decision, answer)
        case say.Keep(lot):
            shelf = cards.TABLES[content.gear[lot.gear].table] if lot.gear else ""
            within = (Folder(shelf),) if decision.subject == "secret" else ()
            card = partial(phrases.lot_card, run, lot)
            return Row(phrases.lot_in_full(run, lot), card, within=within)
        case say.Restart(crew):
            return Row(crew.name, partial(FORM.card, content, crew), within=(_AFRESH,))
        case say.Appoint(officer):
            card = partial(cards.member_card, content, officer, FIRST_MATE)
            return Row(content.background[officer.background].name, card)
        case say.Waive(place):
            return _naming(run, place, _WAIVE)
        case say.Bestow(place, name):
            gift = content.condition[name]
            return _naming(run, place, Folder(gift.name, partial(entry_card, gift)))
        case say.Dose(place, lot):
            doses = Folder(phrases.lot_name(run, lot), partial(phrases.lot_card, run, lot))
            return _naming(run, place, doses)
        case say.Issue(place, name):
            upgrade = content.upgrade[name]
            return _naming(run, place, Folder(upgrade.name, partial(entry_card, upgrade)))
        case say.Bench(place, name):
            soldier = content.soldier[name]
            card = partial(cards.sheet_card, content, soldier)
            return Row(f"A {soldier.name} stands in", card, within=(_UNPAID, _member(run, place)))
        case say.Forgo(place):
            about = saying("They start the game short of Health.")
            return Row("Go untreated", about, within=(_UNPAID, _member(run, place)))
        case Nominate(place) if decision.subject == "second_opinion":
            return _naming(run, place)._replace(value=phrases.FATES[decision.about[place]])
        case Nominate(place):
            return _naming(run, place)
        case Take(kind):
            return Row(f"A {kind} token")
    return _yes_or_no(run, decision, answer == Agree())


def _yes_or_no(run: Campaign, decision: Listed, yes: bool) -> Row:
    match decision.subject, yes:
        case "add_one", _:
            fate = decision.about[yes]
            about = saying(phrases.FATE_MEANINGS[fate])
            return Row("Add 1" if yes else "Let it stand", about, phrases.FATES[fate])
        case "ransom" | "treatment", True:
            debt = ["The crew will be in debt."] if decision.about > run.side.credits else []
            return Row("Pay", saying(*debt), f"{decision.about}cr")
        case "captain", _:
            bonus = f"They gain {run.circuit.promotion_bonus} levels, and a new mate is found."
            return Row("Promote the mate", saying(bonus))
        case _, True:
            return Row("Use it")
        case "muster", _:
            due = ledger.fees_due(run, run.side)
            return Row("Fight", partial(briefing, run), f"pay {due}cr" if due else "", leads=True)
        case "port", _:
            return _leaving(run)
    label, meaning = _WITHOUT[decision.subject]
    return Row(label, saying(meaning))


def _leaving(run: Campaign) -> Row:
    """Dice follow, so it cannot be undone: it warns of what would be left behind."""
    empty = max(0, crews.MOST_SOLDIERS - len(run.side.hands))
    short = Span(f"{text.counted(empty, 'bunk')} empty" if empty else "", "warning")
    robot = [Span("The free robot will be lost.", "warning")] if run.side.robots else []
    about: list[Part] = ["There is no hiring or trading until after the game.", *robot]
    return Row("Leave port", saying(*about, "", "Next:", *briefing(run)), short)
