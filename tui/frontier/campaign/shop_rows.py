"""What is on offer in each part of town, with its price and what it would change."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from attrs import evolve

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import ledger, roster
from engine.frontier.campaign.decisions import Shopping
from engine.frontier.campaign.state import Campaign, Item, Pioneer, Prize, Ware
from engine.frontier.muster import POSSE_SIZE
from engine.kernel.decisions import Answer, Seat
from tui.frontier.campaign import comparison, prize_cards
from tui.frontier.campaign.issuing import Bearers, who_could_use
from tui.frontier.campaign.list_scene import placeholder
from tui.frontier.campaign.pioneer_card import hearts, injury_effects, pioneer_card, uses
from tui.frontier.campaign.scene import Scene
from tui.frontier.campaign.sentences import calling, name_of
from tui.toolkit import menu, text
from tui.toolkit.text import Line, Part, Span, line

_WIDE_CARD = 60
_HEALING = (
    "On the map, f heals a Wound for 1 FRAK. "
    "Rest at a campfire heals them all, and so does the next land."
)


def _shop(scene: Scene) -> Shopping:
    assert isinstance(scene.stop, Shopping)
    return scene.stop


def _deal(scene: Scene, answer: Answer, done: str) -> None:
    if scene.answer(answer):
        scene.notice, scene.notice_is_receipt = f"{done} z undoes it.", True


def _offer(
    scene: Scene,
    answer: Answer,
    label: Part,
    card: Callable[[int], Iterable[Line]],
    verb: str,
    done: str,
) -> menu.Item:
    """A row with a price. The footer says `verb` before it is chosen, and `done` after."""
    shop = _shop(scene)
    cost = shop.cost(answer)
    return menu.Item(
        label,
        partial(_deal, scene, answer, done),
        value=Span(f"{-cost:+}" if cost < 0 else str(cost), "moxie", f"{abs(cost)} Coin"),
        card=lambda width: [comparison.coin(shop.run, shop.seat, cost), *card(width)],
        verb=verb,
        refusal=shop.refusal(answer),
    )


def _keepsakes(scene: Scene) -> Iterator[menu.Item]:
    run, seat = scene.run, scene.seat
    for place, keepsake in enumerate(run.keepsakes_for_sale):
        if keepsake not in run.purses[seat].keepsakes:
            name = run.content.keepsake[keepsake].name
            card = partial(prize_cards.in_full, run, seat, Prize(keepsake=keepsake))
            label, done = Span(f"◊ {name}", "strong", f"Keepsake: {name}"), f"Bought {name}."
            offer = _offer(scene, an.BuyKeepsake(place), label, card, "buy…", done)
            # It heads the market, where a spare Enter must not spend anything.
            yield evolve(offer, choose=partial(_ask_to_buy, scene, an.BuyKeepsake(place), done))


def _ask_to_buy(scene: Scene, answer: an.BuyKeepsake, done: str) -> None:
    run = scene.run
    keepsake = run.content.keepsake[run.keepsakes_for_sale[answer.place]]
    about = [line(keepsake.text), comparison.coin(run, scene.seat, _shop(scene).cost(answer))]
    scene.confirm(f"Buy {keepsake.name}?", about, "Buy", partial(_deal, scene, answer, done))


def market(scene: Scene) -> list[menu.Item]:
    run = scene.run

    def card(ware: Ware, width: int) -> Iterator[Line]:
        yield from comparison.ware_card(run, ware)
        for best in comparison.takers(run, scene.seat, ware)[:1]:
            yield ()
            yield from comparison.bearing(run, best, ware, width)
        if width >= _WIDE_CARD:
            yield ()
            yield from who_could_use(run, scene.seat, ware, width, POSSE_SIZE)

    def row(place: int, ware: Ware) -> menu.Item:
        name = ware.entry(run.content).name

        def buy(holder: int) -> None:
            _deal(scene, an.Buy(place, holder), f"Bought the {name}.")

        def pick_bearer() -> None:
            scene.shell.open(Bearers(scene, ware, buy, _shop(scene).cost(an.Buy(place))))

        offer = _offer(scene, an.Buy(place), name, partial(card, ware), "buy for…", "")
        return evolve(offer, choose=pick_bearer)

    rows = [*_keepsakes(scene), *(row(place, ware) for place, ware in enumerate(run.stock))]
    return rows or [placeholder("Sold out", "The shelves are bare until the next town.")]


def selling(scene: Scene) -> list[menu.Item]:
    run = scene.run

    def card(item: Item, width: int) -> Iterator[Line]:
        yield from comparison.ware_card(run, item.ware, uses(run, item))
        if holder := run.pioneers.get(item.holder):
            held = run.carried(holder.id)
            kept = ", ".join(each.ware.entry(run.content).name for each in held if each != item)
            yield ()
            yield line(name_of(holder), " carries it.")
            yield comparison.change("Issued", len(held), f"{len(held) - 1}: {kept or 'nothing'}")

    def row(item: Item) -> menu.Item:
        name = item.ware.entry(run.content).name
        done = f"Sold the {name}."
        return _offer(scene, an.Sell(item.id), name, partial(card, item), "sell", done)

    rows = [row(item) for item in run.spares(scene.seat)]
    if issued := [row(item) for item in run.inventory(scene.seat) if item.holder]:
        rows += [menu.Item("In use"), *issued]
    return rows or [placeholder("Nothing to sell", "A Deputy's own kit is not yours to sell.")]


def recruits(scene: Scene) -> list[menu.Item]:
    run, seat = scene.run, scene.seat

    def card(pioneer: Pioneer, by: int, width: int) -> Iterator[Line]:
        size, fit = len(run.posse(seat)), len(run.fit(seat))
        after = f"{fit + (0 if pioneer.resting else by)} for {run.saddles} saddles"
        yield text.joined(
            [comparison.change("Roster", size, size + by), comparison.change("Fit", fit, after)]
        )
        yield from pioneer_card(run, pioneer)

    rows = []
    for place, applicant in enumerate(run.applicants):
        new = roster.newcomer(run, seat, applicant)
        about, done = partial(card, new, 1), f"Hired {new.name}."
        rows.append(_offer(scene, an.Hire(place), calling(run.content, new), about, "hire", done))
    rows = rows or [placeholder("Nobody for hire", "There will be new faces in the next town.")]
    staff = [
        menu.Item(
            each.name, partial(_dismiss, scene, each), card=partial(card, each, -1), verb="dismiss"
        )
        for each in run.deputies(seat)
    ]
    return [*rows, menu.Item("Dismiss a Deputy"), *staff] if staff else rows


def _dismiss(scene: Scene, deputy: Pioneer) -> None:
    run = scene.run
    kept = ", ".join(item.ware.entry(run.content).name for item in run.carried(deputy.id))
    about = [
        line(
            name_of(deputy),
            f" keeps what was issued: {kept}." if kept else " has nothing of yours.",
        ),
        line("They may come back as the Outlaw."),
    ]
    act = partial(_deal, scene, an.Dismiss(deputy.id), f"Dismissed {deputy.name}.")
    scene.confirm("Dismiss a Deputy?", about, "Dismiss", act)


def ailments(run: Campaign, seat: Seat) -> tuple[int, int]:
    """How many injuries and how many Wounds the doctor could treat."""
    wounds = sum(each.wounds for each in run.hurt(seat))
    injuries = sum(len(each.injuries) for each in run.posse(seat))
    return injuries, 0 if run.trail.town.wound is None else wounds


def ailments_told(injuries: int, wounds: int) -> str:
    counts = [(injuries, "injury", "injuries"), (wounds, "Wound", "Wounds")]
    return " and ".join(text.counted(*each) for each in counts if each[0])


def doctor(scene: Scene) -> list[menu.Item]:
    run = scene.run

    def card(pioneer: Pioneer, name: str, width: int) -> Iterator[Line]:
        injury = run.content.injury[name]
        cured = evolve(pioneer, injuries=tuple(each for each in pioneer.injuries if each != name))
        yield text.joined([name_of(pioneer), calling(run.content, pioneer)])
        yield line(Span(f"+ {injury.name}: ", "bad"), injury_effects(run, name))
        yield ()
        yield line(Span("Once treated", "title"))
        yield from comparison.profiles(*(roster.sheet(run, p).profile for p in (pioneer, cured)))
        yield from (line(f"Rid of {run.content.ability[each].name}") for each in injury.abilities)
        yield line(Span(f"The scar stays: {injury.scar}", "dim"))

    def wound_card(pioneer: Pioneer, width: int) -> Iterator[Line]:
        was, now = (hearts(run, p) for p in (pioneer, evolve(pioneer, wounds=pioneer.wounds - 1)))
        yield text.joined([name_of(pioneer), calling(run.content, pioneer)])
        yield line("Health ", was, Span(" → ", "dim", ", then"), now)
        yield ()
        yield line(Span(_HEALING, "dim"))

    rows, heals = [], run.trail.town.wound is not None
    for each in run.posse(scene.seat):
        rows += [menu.Item(each.name)] if each.injuries or (heals and each.wounds) else []
        if heals and each.wounds:
            label = "A Wound" if each.wounds == 1 else f"1 of {each.wounds} Wounds"
            done = f"Healed a Wound of {each.name}'s."
            about = partial(wound_card, each)
            rows.append(_offer(scene, an.Bandage(each.id), label, about, "heal", done))
        for name in each.injuries:
            label, done = run.content.injury[name].name, f"Treated {each.name}."
            about = partial(card, each, name)
            rows.append(_offer(scene, an.Treat(each.id, name), label, about, "treat", done))
    if run.hurt(scene.seat) and not heals:
        rows.append(placeholder("No cure for Wounds", _HEALING))
    return rows or [placeholder("Nobody is injured", "The doctor looks disappointed.")]


def camp(scene: Scene) -> list[menu.Item]:
    """One row for each improvement, in the content's order."""
    run = scene.run

    def card(name: str, width: int) -> Iterator[Line]:
        entry = run.content.improvement[name]
        if name not in run.camp:
            yield from comparison.terms(run, scene.seat, name)
        yield line(Span("On the trail: ", "title"), entry.text)
        if entry.finale:
            yield line(Span("At the Homestead: ", "title"), entry.finale)

    def row(name: str) -> menu.Item:
        label, about = run.content.improvement[name].name, partial(card, name)
        if name in run.camp:
            return menu.Item(label, value=Span("√ built", "good"), card=about)
        return _offer(scene, an.Build(name), label, about, "build", f"Built the {label}.")

    rows = [row(name) for name in ledger.improvements(run)]
    return rows or [placeholder("Nothing to build", "A tent will have to do.")]
