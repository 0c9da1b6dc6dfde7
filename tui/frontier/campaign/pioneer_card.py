"""All that there is to know about one of a campaign's Pioneers."""

from collections.abc import Iterator

from attrs import asdict, evolve

from engine.frontier.campaign import roster
from engine.frontier.campaign.state import Campaign, Item, Pioneer, Ware
from engine.frontier.definitions.kit import Weapon
from engine.frontier.definitions.sheets import Gain
from tui.frontier import cards, vocabulary
from tui.frontier.campaign.sentences import calling, name_of
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

MOST_HEARTS = 8
_METER = 10
_ALWAYS_SHOWN = ("speed", "aim", "fight", "agility", "grit", "health")


def hearts(run: Campaign, pioneer: Pioneer) -> Line:
    left = roster.health_left(run, pioneer)
    full = left + pioneer.wounds
    spoken = f", {left} of {full} Health"
    if full > MOST_HEARTS:
        return line(Span(f"♥ {left}/{full}", "health", spoken))
    return line(Span("♥" * left, "health", spoken), Span("·" * pioneer.wounds, "dim", ""))


def uses(run: Campaign, item: Item) -> str:
    limit = item.ware.entry(run.content).limit
    return f"{limit - item.used} of {limit} left" if limit else ""


def pioneer_card(run: Campaign, pioneer: Pioneer) -> Iterator[Line]:
    yield text.joined([name_of(pioneer), calling(run.content, pioneer)])
    if run.trail.schooling.pays:
        yield _experience(run, pioneer)
    yield _profile(run, pioneer)
    yield from _hurts(run, pioneer)
    yield from quirk_of(run, pioneer)
    yield from _kit(run, pioneer)
    yield from _abilities(run, pioneer)
    yield from _record(run, pioneer)


def quirk_of(run: Campaign, pioneer: Pioneer) -> Iterator[Line]:
    if quirk := run.content.quirk.get(pioneer.quirk or ""):
        yield line(Span("Quirk ", "title"), Span(quirk.name, "strong"), ": ", quirk.text)


def _section(title: str, lines: list[Line]) -> list[Line]:
    return [line(Span(title, "title")), *lines] if lines else []


def _experience(run: Campaign, pioneer: Pioneer) -> Line:
    has, goal = pioneer.experience, roster.next_milestone(run, pioneer)
    if goal is None:
        return text.meter(1, _METER, "good", f"{has} experience")
    rank = "Veteran" if goal == roster.experience_for(run, "veteran") else "Elite"
    prize = "a Perk" if pioneer.is_marshal else rank
    return text.meter(has / goal, _METER, "good", f"{has}/{goal} experience to {prize}")


def _profile(run: Campaign, pioneer: Pioneer) -> Line:
    """A Pioneer's Profile, with what injuries and the trail have changed in brackets."""
    now = asdict(roster.sheet(run, pioneer).profile)
    was = asdict(roster.sheet(run, evolve(pioneer, injuries=(), gain=Gain())).profile)
    others = [name for name in now if name not in _ALWAYS_SHOWN and (now[name] or was[name])]

    def number(name: str) -> Line:
        by = now[name] - was[name]
        change = Span(f" ({by:+})" if by else "", "good" if by > 0 else "bad")
        return line(f"{name.title()} ", Span(str(now[name]), "strong"), change)

    return text.joined(map(number, (*_ALWAYS_SHOWN, *others)))


def injury_effects(run: Campaign, name: str) -> str:
    injury = run.content.injury[name]
    rules = (run.content.ability[each].text for each in injury.abilities)
    return " ".join(filter(None, [cards.gain(injury.gain), *rules])) or injury.text


def _hurts(run: Campaign, pioneer: Pioneer) -> Iterator[Line]:
    if pioneer.wounds:
        carried = f" {text.counted(pioneer.wounds, 'Wound')}, until FRAK, rest or the next land."
        yield line(hearts(run, pioneer), Span(carried, "warning"))
    if pioneer.grave:
        yield line(Span("◊ The next grave injury kills.", "bad"))
    if pioneer.resting:
        yield line(Span("◊ Laid up until the next job is over.", "warning"))
    for name in pioneer.injuries:
        yield line(Span(f"+ {run.content.injury[name].name}: ", "bad"), injury_effects(run, name))


def ware_summary(run: Campaign, ware: Ware) -> str:
    entry = ware.entry(run.content)
    if isinstance(entry, Weapon):
        return vocabulary.weapon(run.content, entry)
    return " ".join(filter(None, (run.content.ability[name].text for name in entry.abilities)))


def _kit(run: Campaign, pioneer: Pioneer) -> Iterator[Line]:
    def fact(ware: Ware, left: str = "") -> Line:
        name = ware.entry(run.content).name
        return cards.fact(f"{name} ({left})" if left else name, ware_summary(run, ware))

    if own := run.content.deputy.get(pioneer.discipline):
        beasts = (run.content.familiar[name] for name in own.familiars)
        kit = [fact(ware) for ware in Ware.listed(own.weapons, own.gear)]
        yield from _section("Own kit", kit + [cards.fact(each.name, each.text) for each in beasts])
    items = run.carried(pioneer.id)
    yield line(Span("Issued", "title"), Span(f" {len(items)} of {roster.slots(pioneer)}", "dim"))
    yield from (fact(item.ware, uses(run, item)) for item in items)


def _abilities(run: Campaign, pioneer: Pioneer) -> Iterator[Line]:
    content = run.content
    bare = evolve(pioneer, injuries=(), perks=(), backstory=None, quirk=None)
    learned = cards.abilities(content, roster.sheet(run, bare).abilities)
    yield from _section("Abilities", list(learned))
    perks = [name for perk in pioneer.perks for name in content.perk[perk].abilities]
    yield from _section("Perks", list(cards.abilities(content, perks)))
    if past := content.backstory.get(pioneer.backstory or ""):
        told = [cards.fact(past.name, past.text), *cards.abilities(content, past.abilities)]
        yield from _section("Backstory", told)


def _record(run: Campaign, pioneer: Pioneer) -> Iterator[Line]:
    record = pioneer.record
    tally = [
        text.counted(record.jobs, "job"),
        text.counted(record.nixes, "Nix", "Nixes"),
        f"{text.counted(record.wounds, 'Wound')} dealt",
        text.counted(record.falls, "fall"),
    ]
    lines = [line("  ", text.joined(tally))] if record.jobs else []
    if pioneer.scars:
        scars = "; ".join(run.content.injury[name].scar for name in pioneer.scars)
        lines.append(cards.fact("Scars", scars))
    for number, chapter in enumerate(run.chapters, 1):
        for deeds in chapter.result.deeds:
            if deeds.pioneer == pioneer.id and (fall := deeds.fall):
                by = f" by {fall.foe or fall.cause}" if fall.foe or fall.cause else ""
                where = run.content.setting[chapter.job.setting].name
                lines.append(line(Span(f"  Job {number}, {where}: ", "dim"), f"Nixed{by}"))
    yield from _section("Record", lines)
