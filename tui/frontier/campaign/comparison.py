"""Before and after, for whatever is bought, issued, treated, hired or built."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import zip_longest

from attrs import asdict, evolve

from engine.frontier.campaign import ledger, roster
from engine.frontier.campaign.arms import PLAIN, chances, rival
from engine.frontier.campaign.state import Campaign, Pioneer, Ware
from engine.frontier.definitions.kit import Weapon
from engine.frontier.definitions.sheets import Profile
from engine.kernel.decisions import Seat
from tui.frontier import cards, vocabulary
from tui.frontier.campaign.pioneer_card import ware_summary
from tui.frontier.campaign.sentences import calling, name_of
from tui.toolkit import text
from tui.toolkit.text import Line, Part, Span, line

_LABELS = 11
_GUTTER = 2
_TERMS = {
    "mercy": ("Off Reckoning rolls", ""),
    "income": ("Coin after each job", ""),
    "experience": ("Extra experience", ""),
    "prices": ("Market prices", "%"),
    "resale": ("Extra on resale", "%"),
    "treatment": ("Doctor's fee", "%"),
    "hiring": ("Recruits' price", "%"),
    "stock": ("Extra market items", ""),
    "recruits": ("Extra recruits", ""),
    "salvage": ("Extra salvage", ""),
}


def change(label: str, before: object, after: object, role: str = "strong") -> Line:
    return line(f"{label} {before}", Span(" → ", "dim", " to "), Span(str(after), role))


def coin(run: Campaign, seat: Seat, cost: int) -> Line:
    has = run.purses[seat].coin
    if cost > has:
        return line(f"Coin {has}: ", Span(f"{cost - has} short", "bad"))
    return change("Coin", has, has - cost, "moxie")


def profiles(before: Profile, after: Profile) -> list[Line]:
    """The numbers that differ between two Profiles."""
    was = asdict(before)
    return [
        change(name.title(), was[name], now, "good" if now > was[name] else "bad")
        for name, now in asdict(after).items()
        if now != was[name]
    ]


def terms(run: Campaign, seat: Seat, improvement: str) -> Iterator[Line]:
    was = asdict(ledger.terms(run, seat))
    built = evolve(run, camp=(*run.camp, improvement))
    for name, now in asdict(ledger.terms(built, seat)).items():
        if now != was[name]:
            label, unit = _TERMS[name]
            yield change(label, f"{was[name]}{unit}", f"{now}{unit}", "good")


def gist(run: Campaign, pioneer: Pioneer, ware: Ware) -> Line:
    """What a ware means to a Pioneer, in brief: their chances to wound, or their free slots."""
    entry = ware.entry(run.content)
    if not isinstance(entry, Weapon):
        return line(Span(f"{roster.slots(pioneer) - len(run.carried(pioneer.id))} free", "dim"))
    was, now = chances(run, pioneer, entry)
    role = "good" if now > was else "dim"
    return line(text.chance(was) if was else "none", "→", text.chance(now, role))


def takers(run: Campaign, seat: Seat, ware: Ware) -> list[Pioneer]:
    """The Pioneers who could carry a ware: riders first, then by how much they would gain."""
    entry = ware.entry(run.content)

    def merit(pioneer: Pioneer) -> tuple[bool, Fraction]:
        was, now = chances(run, pioneer, entry) if isinstance(entry, Weapon) else (0, 0)
        return pioneer.rides, Fraction(now - was)

    able = roster.able_to_carry(run, seat, ware)
    return sorted(able, key=merit, reverse=True)


def ware_card(run: Campaign, ware: Ware, note: str = "", flavour: bool = True) -> Iterator[Line]:
    entry = ware.entry(run.content)
    notes = [note] if isinstance(entry, Weapon) else [note or _limit(entry.limit)]
    notes += ["Consumable"] if entry.consumable and not isinstance(entry, Weapon) else []
    yield text.joined([Span(entry.name, "title"), *(Span(each, "dim") for each in notes)])
    yield line(ware_summary(run, ware))
    if isinstance(entry, Weapon) and entry.leaves:
        ground = run.content.terrain[entry.leaves]
        yield cards.fact(f"Leaves {ground.name}", ground.text)
    if entry.text and flavour:
        yield line(Span(entry.text, "dim"))


def _limit(limit: int) -> str:
    return f"Limit {limit}" if limit else ""


def bearing(run: Campaign, pioneer: Pioneer, ware: Ware, width: int) -> Iterator[Line]:
    """What one more item would mean to a Pioneer."""
    entry, held = ware.entry(run.content), run.carried(pioneer.id)
    yield text.joined([line("For ", name_of(pioneer)), Span(calling(run.content, pioneer), "dim")])
    if isinstance(entry, Weapon):
        yield from _weapons(run, pioneer, entry, width)
    after = min(len(held) + 1, roster.slots(pioneer))
    names = ", ".join(item.ware.entry(run.content).name for item in held)
    slots = change("Items", len(held), f"{after} of {roster.slots(pioneer)}")
    yield text.joined([slots, Span(f"has {names}" if names else "", "dim")])


def _weapons(run: Campaign, pioneer: Pioneer, arm: Weapon, width: int) -> Iterator[Line]:
    old, (was, now) = rival(run, pioneer, arm), chances(run, pioneer, arm)
    role, arrow = ("good", " ↑") if now > was else ("bad", " ↓") if now < was else ("strong", "")
    before = _column(run, old, text.chance(was)) if old else ["None like it"]
    after = _column(run, arm, line(text.chance(now, role), Span(arrow, role)))
    labels = (Span(label, "dim") for label in ("", "Range", "Dice", "To wound*", "Keywords"))
    each = min((width - _LABELS) // 2, 34)
    for cells in zip_longest(labels, before, after, fillvalue="-"):
        yield from _abreast(cells, (_LABELS, each, each))
    yield line(Span(f"* a target with Agility {PLAIN.agility} and no Armor", "dim"))


def _column(run: Campaign, arm: Weapon, chance: Part) -> list[Part]:
    reach = text.number_range(arm.min_range, arm.max_range) if arm.max_range else "Brawl"
    _, _, *keywords = vocabulary.weapon(run.content, arm).split(", ", 2)
    return [Span(arm.name, "strong"), reach, str(arm.dice), chance, "".join(keywords) or "-"]


def _abreast(cells: Sequence[Part], widths: Sequence[int]) -> Iterator[Line]:
    columns = (text.wrap(line(cell), w - _GUTTER, 0) for cell, w in zip(cells, widths, strict=True))
    for parts in zip_longest(*columns, fillvalue=line()):
        yield line(*map(text.fit, parts, widths))
