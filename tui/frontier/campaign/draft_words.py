"""The draft in words: what each offer says, and how picks and nicknames are told."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.frontier.campaign import draft, reducer, roster
from engine.frontier.campaign import events as ev
from engine.frontier.campaign.draft import Drafting
from engine.frontier.campaign.state import Applicant, Campaign, Pioneer
from engine.kernel.decisions import Seat
from engine.kernel.events import Event
from tui.frontier import cards
from tui.frontier.campaign import consequences, sentences
from tui.frontier.campaign.pioneer_card import pioneer_card
from tui.frontier.campaign.sentences import calling
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

_NUMBERS = ("health", "speed", "aim", "fight", "armor")
_QUIRK_ROLES = {"good": "good", "bad": "bad"}


class Offer(NamedTuple):
    """`flavour` is left out where there is no room for it, and `full` is all that is known."""

    name: str
    kind: str
    flavour: str
    facts: Sequence[Line]
    full: Sequence[Line]


def question(stop: Drafting) -> str:
    match stop.step:
        case "marshal":
            return "Who wears the badge?"
        case "deputy":
            number, wanted = len(stop.run.deputies(stop.seat)) + 1, draft.deputies_wanted(stop.run)
            return "Who rides along?" + (f" Deputy {number} of {wanted}." if wanted > 1 else "")
        case "bargain":
            return "One last piece of business. Everything has its price."
    return "The Posse is sworn in, and the sun is already past noon."


def offers(stop: Drafting) -> list[Offer]:
    run, seat = stop.run, stop.seat
    match stop.step:
        case "marshal":
            return [_marshal(run, seat, name) for name in draft.marshals(run)]
        case "deputy":
            return [_deputy(run, seat, each) for each in draft.applicants(run, seat)]
        case "bargain":
            return [_bargain(run, seat, name) for name in draft.bargains(run, seat)]
    return []


def _named(name: str, about: str, role: str) -> Line:
    return line(Span(f"{name}: ", role), about)


def numbers(run: Campaign, pioneer: Pioneer) -> Line:
    profile = roster.sheet(run, pioneer).profile
    shown = ((name.title(), getattr(profile, name)) for name in _NUMBERS)
    return text.joined(line(f"{k} ", Span(str(n), "strong")) for k, n in shown if n)


def arms(run: Campaign, weapons: Sequence[str], gear: Sequence[str]) -> Line:
    entries = [*(run.content.weapon[n] for n in weapons), *(run.content.gear[n] for n in gear)]
    return line(", ".join(each.name for each in entries))


def rules(run: Campaign, marshal: str) -> Iterator[Line]:
    """A Marshal's rule and tools."""
    entry, abilities = run.content.marshal[marshal], run.content.ability
    yield _named(abilities[entry.rule[0]].name, abilities[entry.rule[0]].text, "title")
    yield from (_named(abilities[n].name, abilities[n].text, "key") for n in entry.tools)


def quirk(run: Campaign, pioneer: Pioneer) -> Iterator[Line]:
    if entry := run.content.quirk.get(pioneer.quirk or ""):
        role = next((_QUIRK_ROLES[tag] for tag in entry.tags if tag in _QUIRK_ROLES), "warning")
        yield _named(entry.name, entry.text, role)


def _marshal(run: Campaign, seat: Seat, name: str) -> Offer:
    entry = run.content.marshal[name]
    run, founder = reducer.apply(run, ev.MarshalDrafted(seat, name)), draft.founder(run, seat, name)
    kit = text.joined([numbers(run, founder), arms(run, entry.weapons, entry.gear)])
    full = [
        text.joined([Span(entry.name, "title"), entry.epithet]),
        line(entry.text),
        numbers(run, founder),
        *rules(run, name),
        *(
            row
            for each in entry.weapons
            for row in cards.weapon(run.content, run.content.weapon[each])
        ),
        *(row for each in entry.gear for row in cards.gear(run.content, run.content.gear[each])),
    ]
    return Offer(entry.name, entry.epithet, entry.text, [*rules(run, name), kit], full)


def _deputy(run: Campaign, seat: Seat, applicant: Applicant) -> Offer:
    pioneer = roster.newcomer(run, seat, applicant)
    entry = run.content.deputy[pioneer.discipline]
    own = (run.content.ability[name] for name in entry.abilities)
    familiars = (run.content.familiar[name].name for name in entry.familiars)
    facts = [
        numbers(run, pioneer),
        arms(run, entry.weapons, entry.gear),
        *quirk(run, pioneer),
        *(_named(name, "Fights beside them, and takes orders.", "strong") for name in familiars),
        *(_named(each.name, each.text, "strong") for each in own),
    ]
    full = list(pioneer_card(run, pioneer))
    return Offer(pioneer.name, calling(run.content, pioneer), entry.text, facts, full)


def terms(run: Campaign, seat: Seat, bargain: str) -> list[Line]:
    """What a bargain would bring, a line for each part."""
    seen, effects = draft.bargaining(run, seat), run.content.bargain[bargain].effects
    return [row for each in effects for row in consequences.foretold(seen, [each])]


def _bargain(run: Campaign, seat: Seat, name: str) -> Offer:
    entry, facts = run.content.bargain[name], terms(run, seat, name)
    return Offer(entry.name, "", entry.text, facts, [*cards.heading(entry), *facts])


def told(run: Campaign, event: Event) -> Line | None:
    match event:
        case ev.MarshalDrafted():
            entry = run.content.marshal[event.marshal]
            return line(Span(f"{entry.name}, {entry.epithet}, raises {entry.posse}.", "title"))
        case ev.BargainStruck():
            name = run.content.bargain[event.bargain].name
            return line("A bargain is struck: ", Span(name, "strong"), ".")
        case ev.Nicknamed():
            nickname = run.content.nickname[event.nickname]
            earned = Span(f'"{nickname.name}"', "strong")
            who = sentences.name(run, event.pioneer)
            return line(who, " is called ", earned, f" from now on. {nickname.text}".rstrip())
    return None
