"""Entries of content, described for the almanac, the builder and the briefing."""

from collections.abc import Iterable, Iterator, Sequence

from attrs import asdict

from engine.frontier import muster
from engine.frontier.definitions import world
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.kit import Entry, Gear, Item, Perk, Weapon
from engine.frontier.definitions.sheets import (
    Deputy,
    Familiar,
    Gain,
    Hostile,
    Marshal,
    Order,
    Posse,
    Rank,
)
from engine.frontier.definitions.statuses import StatusEntry
from engine.frontier.definitions.trail import Backstory, Improvement, Injury
from engine.frontier.recruiting import tagged
from tui.frontier import bonuses, boss_phases, statuses, vocabulary, words
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

_GRADES = {"specialized": "Specialized Deputy", "legend": "Living Legend"}


def heading(entry: Entry, *notes: str) -> Iterator[Line]:
    yield text.joined([Span(entry.name, "title"), *(Span(note, "dim") for note in notes)])
    if entry.text:
        yield line(entry.text)
    yield ()


def fact(name: str, about: text.Part) -> Line:
    return line("  ", Span(name, "strong"), ": ", about)


def abilities(content: Content, names: Iterable[str]) -> Iterator[Line]:
    """The lines for abilities. One with no text is part of another, and is left out."""
    listed = (content.ability[name] for name in names)
    for name, rule in dict.fromkeys((each.name, each.text) for each in listed if each.text):
        yield fact(name, rule)


def gain(change: Gain) -> str:
    return ", ".join(f"{name.title()} {by:+}" for name, by in asdict(change).items() if by)


def _price(item: Item) -> str:
    return f"{item.cost} Coin" if item.cost else ""


def weapon(content: Content, arm: Weapon) -> Iterator[Line]:
    yield from heading(arm, _price(arm))
    yield line(vocabulary.weapon(content, arm))
    if arm.leaves:
        ground = content.terrain[arm.leaves]
        yield line(f"It leaves {ground.name}. {ground.text}")


def gear(content: Content, item: Gear) -> Iterator[Line]:
    limit = f"Limit {item.limit}" if item.limit else ""
    yield from heading(item, limit, "Consumable" if item.consumable else "", _price(item))
    yield from abilities(content, item.abilities)


def perk(content: Content, entry: Perk) -> Iterator[Line]:
    yield from heading(
        entry, "for a new Marshal" if "starting" in entry.tags else "earned on the trail"
    )
    yield from abilities(content, entry.abilities)


def status(content: Content, entry: StatusEntry) -> Iterator[Line]:
    yield text.joined([Span(entry.name, "title"), Span(entry.mark, entry.colour, "")])
    yield line(statuses.rule(entry))
    yield ()
    yield from abilities(content, (*entry.abilities, *entry.against))


def _kit(content: Content, weapons: Sequence[str], carried: Sequence[str] = ()) -> Iterator[Line]:
    for arm in (content.weapon[name] for name in weapons):
        yield fact(arm.name, vocabulary.weapon(content, arm))
    for item in (content.gear[name] for name in carried):
        about = " ".join(content.ability[name].text for name in item.abilities)
        yield fact(item.name, about + (f" Limit {item.limit}." if item.limit else ""))


def familiar(content: Content, entry: Familiar) -> Iterator[Line]:
    yield from heading(entry, "familiar")
    yield words.profile(entry.profile)
    yield from _kit(content, entry.weapons)
    yield from abilities(content, entry.abilities)


def deputy(content: Content, entry: Deputy, rank: Rank = "regular") -> Iterator[Line]:
    price = f"{entry.cost} Coin" if entry.grade == "specialized" else ""
    yield from heading(entry, _GRADES.get(entry.grade, ""), price)
    yield words.profile(muster.deputy_profile(entry, rank))
    yield from abilities(content, entry.abilities)
    yield from _kit(content, entry.weapons, entry.gear)
    for name in entry.familiars:
        yield fact(content.familiar[name].name, content.familiar[name].text)
    yield ()
    for title, step in (("Veteran", entry.veteran), ("Elite", entry.elite)):
        if step.gain != Gain() or step.abilities:
            yield line(Span(f"{title}, {step.cost} Coin: ", "dim"), gain(step.gain))
            yield from abilities(content, step.abilities)


def marshal(content: Content, entry: Marshal) -> Iterator[Line]:
    yield line(Span(entry.name, "title"))
    yield words.profile(muster.marshal_profile(content, entry))
    yield from abilities(content, (a for name in entry.perks for a in content.perk[name].abilities))
    yield from _kit(content, entry.weapons, entry.gear)


def posse(content: Content, entry: Posse) -> Iterator[Line]:
    yield line(Span(entry.name, "title"))
    yield line(entry.text)
    arms = ", ".join(content.weapon[name].name for name in entry.marshal.weapons)
    yield fact(entry.marshal.name, arms)
    for recruit in entry.deputies:
        rank = "" if recruit.rank == "regular" else f"{recruit.rank.title()} "
        calling = rank + content.deputy[recruit.discipline].name
        talents = (content.talent[name].name for name in recruit.talents)
        yield fact(recruit.name, ", ".join([calling, *talents]))
    for keepsake in (content.keepsake[name] for name in entry.keepsakes):
        yield fact(keepsake.name, keepsake.text or gain(keepsake.gain))


def kind_of(sheet: Hostile) -> str:
    return f"{'Lone' if sheet.lone else sheet.category.title()} {sheet.type}"


def hostile(content: Content, sheet: Hostile) -> Iterator[Line]:
    size = f"{sheet.size}x{sheet.size}" if sheet.size > 1 else ""
    count = "comes alone" if sheet.lone else f"{sheet.per_player} per Posse"
    yield from heading(sheet, kind_of(sheet), count, size)
    yield words.profile(sheet.profile)
    yield from boss_phases.listed(content, sheet, sheet.phases)
    yield from abilities(content, sheet.abilities)
    yield from orders(content, sheet)


def orders(content: Content, sheet: Hostile, face: int | None = None) -> Iterator[Line]:
    """A Hostile's weapons and Orders. The Order for `face` is marked as active."""
    for arm in sheet.weapons.values():
        yield fact(arm.name, vocabulary.weapon(content, arm))
    yield line("Goes for ", vocabulary.priority(sheet.priority), ".")
    yield ()
    for order in sheet.orders.values():
        yield from _order(
            content, sheet, order, f"Initiative {vocabulary.faces(order.on)}", face in order.on
        )
    yield from _order(content, sheet, sheet.engaged, "Engaged", False)
    yield from _order(content, sheet, sheet.provoked, "Provoked", False)


def _order(
    content: Content, sheet: Hostile, order: Order, when: str, active: bool
) -> Iterator[Line]:
    mark = Span(" ◄ active" if active else "", "warning")
    yield line(Span(f"{when}: {order.name}", "title"), f", {order.text}", mark)
    for instruction in order.instructions:
        yield line("  ", vocabulary.instruction(content, sheet, instruction))


def complications(content: Content, tag: str | None) -> Iterator[Line]:
    if found := tagged(content.complication, tag or ""):
        yield ()
        yield line(Span("Complications", "title"))
        yield from (fact(each.name, each.text) for each in found.values())


def stages(content: Content, entry: world.Adventure, extra_rounds: int = 0) -> Iterator[Line]:
    for number, stage in enumerate(entry.stages, start=1):
        rounds = Span(f"{stage.rounds + extra_rounds} Rounds", "dim")
        yield text.joined([Span(f"Stage {number}: {stage.name}", "title"), rounds])
        yield line("  ", stage.text)
        yield from (line("  ", Span("Bonus: ", "strong"), bonuses.terms(b)) for b in stage.bonus)
        yield from abilities(content, stage.abilities)
    if throughout := list(abilities(content, entry.abilities)):
        yield line(Span("Throughout", "title"))
        yield from throughout


def adventure(content: Content, entry: world.Adventure) -> Iterator[Line]:
    yield from heading(entry, words.accolades(entry.accolades))
    yield from stages(content, entry)
    yield from complications(content, entry.complications)


def improvement(content: Content, entry: Improvement) -> Iterator[Line]:
    yield from heading(entry, f"{entry.cost} Coin")
    if entry.sketch:
        yield from (line("  ", Span(row, "strong", spoken="")) for row in entry.sketch)
        yield ()
    if entry.finale:
        yield fact("In the finale", entry.finale)


def injury(content: Content, entry: Injury) -> Iterator[Line]:
    yield from heading(entry, "lasts until treated")
    yield from _changes(content, entry)
    yield fact("Scar", entry.scar)


def backstory(content: Content, entry: Backstory) -> Iterator[Line]:
    yield from heading(entry, "a Marshal's past")
    yield from _changes(content, entry)


def _changes(content: Content, entry: Injury | Backstory) -> Iterator[Line]:
    if entry.gain != Gain():
        yield fact("Profile", gain(entry.gain))
    yield from abilities(content, entry.abilities)
