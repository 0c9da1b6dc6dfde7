"""Figures and catalogue entries, each as a few lines."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from engine.kernel.decisions import NOBODY
from engine.salvage import mustering
from engine.salvage.definitions.content import Content
from engine.salvage.definitions.crews import Background, Creature, Hand, Officer, Sheet, Soldier
from engine.salvage.definitions.traits import Gear, Power
from engine.salvage.definitions.words import Stat
from engine.salvage.queries import stats
from engine.salvage.state import Figure
from engine.skirmish.definitions import Entry
from tui.skirmish import words
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

STATS: Sequence[Stat] = ("move", "fight", "shoot", "armour", "will", "health")
TABLES = {
    "general": "General",
    "advanced_weapon": "Advanced weapons",
    "technology_1": "Technology I",
    "technology_2": "Technology II",
    "artefact": "Alien artefacts",
    "innate": "Innate",
}
_WHEN = {"game": "in the game", "before": "before the game", "after": "after the game"}


def number(stat: Stat, value: int) -> str:
    return f"{value:+}" if stat in ("fight", "shoot", "will") else str(value)


def _stat_line(shown: Mapping[Stat, str]) -> Line:
    return words.stat_line({stat.title(): each for stat, each in shown.items()})


def stat_line(figure: Figure) -> Line:
    """A figure's effective stats."""
    shown = {stat: number(stat, stats.value(figure, stat)) for stat in STATS}
    whole = f" of {figure.stats['health']}" if figure.lost_health else ""
    return _stat_line(shown | {"health": shown["health"] + whole})


def described(entry: Entry, note: str = "") -> Line:
    named = text.joined([Span(entry.name, "strong"), note], " ")
    return text.joined([named, Span(entry.text, "dim")], ": ")


def _kit(figure: Figure) -> Iterator[str]:
    for name, gear in figure.kit:
        left = stats.uses_left(figure, name, gear)
        note = "jammed" if name in figure.jammed else "" if left is None else f"{left} left"
        yield f"{gear.name} ({note})" if note else gear.name


def figure_sheet(content: Content, figure: Figure) -> Iterator[Line]:
    yield stat_line(figure)
    yield line(role(content, figure))
    yield line(", ".join(_kit(figure)) or "No gear")
    split = [
        f"{stat.title()} {number(stat, figure.stats[stat])} is now {number(stat, now)}"
        for stat in ("move", "fight", "shoot", "will")
        if (now := stats.value(figure, stat)) != figure.stats[stat]
    ]
    if split:
        yield line(Span(", ".join(split), "dim"))
    for each in figure.conditions:
        yield described(each.condition, f"({each.absorbs})" if each.absorbs else "")
    for name, needed in figure.powers.items():
        power = content.power[name]
        yield described(power, f"{needed}+" + (f", Strain {power.strain}" if power.strain else ""))
    yield from (described(trait) for _, trait in figure.traits)
    yield from (described(gear) for _, gear in figure.gear if gear.table != "general" and gear.text)


def calling(content: Content, figure: Figure) -> str:
    """A rank or a kind of soldier, unless that is its name already."""
    if figure.is_officer:
        return "Captain" if figure.rank == "captain" else "Mate"
    kind = content.soldier[figure.kind].name if figure.rank == "soldier" else ""
    return "" if kind in figure.name else kind


def role(content: Content, figure: Figure) -> str:
    if figure.is_officer:
        rank = figure.rank.replace("_", " ").title()
        return f"{rank}, {content.background[figure.kind].name}"
    if figure.rank == "soldier":
        return content.soldier[figure.kind].name + (" (robot)" if figure.robot else "")
    return content.creature[figure.kind].text if figure.seat == NOBODY else "A temporary member"


def member_card(content: Content, member: Officer | Hand, place: int) -> list[Line]:
    figure = mustering.member(content, member, 0, place)
    return [line(Span(member.name, "title")), *figure_sheet(content, figure)]


def _titled(entry: Entry, *facts: str) -> Iterator[Line]:
    yield line(Span(entry.name, "title"))
    if any(facts):
        yield text.joined(facts)
    yield line(entry.text)


def sheet_card(content: Content, sheet: Sheet) -> list[Line]:
    specialist = isinstance(sheet, Soldier) and sheet.specialist
    price = (f"{sheet.cost}cr" if sheet.cost else "Free") if isinstance(sheet, Soldier) else ""
    bounty = f"Bounty {sheet.bounty}cr" if isinstance(sheet, Creature) and sheet.bounty else ""
    parts: Iterable[Entry] = (
        *(content.gear[name] for name in sheet.gear),
        *(content.attribute[name] for name in sheet.attributes),
    )
    return [
        *_titled(sheet, price, bounty, "specialist" if specialist else ""),
        (),
        _stat_line({stat: number(stat, getattr(sheet, stat)) for stat in STATS}),
        *map(described, parts),
    ]


def power_card(content: Content, power: Power) -> list[Line]:
    reach = (
        "self" if power.aim == "self" else "touch" if power.range == 1 else f"range {power.range}"
    )
    when = " or ".join(_WHEN[each] for each in power.when)
    notes = [f"Used {when}."] if power.when != ("game",) else []
    notes += ["Worn armour counts against activating it."] if power.interference else []
    facts = (
        f"Activation {power.activation}",
        f"Strain {power.strain}",
        reach if "game" in power.when else "",
    )
    return [*_titled(power, *facts), *(line(Span(each, "dim")) for each in notes)]


def gear_card(content: Content, gear: Gear) -> list[Line]:
    price = f"{gear.cost}cr, and sells for {gear.sell}cr" if gear.cost else ""
    room = "on the ship" if gear.carrier == "ship" else text.counted(gear.slots, "slot")
    return list(_titled(gear, room, "officers only" if gear.carrier == "officer" else "", price))


def background_card(content: Content, background: Background) -> list[Line]:
    gains = [f"+{background.gains.count(s)} {s.title()}" for s in dict.fromkeys(background.gains)]
    choices = ", ".join(each.title() for each in background.choices)
    return [
        *_titled(background),
        (),
        line(", ".join([*gains, f"and +1 to {background.picks} of {choices}"])),
        *(described(content.power[name]) for name in background.powers),
    ]
