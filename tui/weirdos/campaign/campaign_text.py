"""What is said of a weirdos campaign."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from engine.kernel.decisions import Answer, Seat
from engine.kernel.events import Event
from engine.skirmish.campaign.decisions import Listed, Nominate
from engine.weirdos import warbands
from engine.weirdos.campaign import events as ev
from engine.weirdos.campaign import port
from engine.weirdos.campaign.answers import Hire, Mend, Refit
from engine.weirdos.campaign.state import Campaign
from engine.weirdos.definitions.content import Content
from engine.weirdos.definitions.warbands import Weirdo
from tui.skirmish import forms
from tui.skirmish.campaign import story
from tui.skirmish.campaign.campaign_text import (
    CampaignText,
    Folder,
    Row,
    distinct,
    entry_card,
    saying,
)
from tui.skirmish.forms import Draft, Option
from tui.toolkit import text
from tui.toolkit.menu import Item
from tui.toolkit.text import Line, Part, Span, line
from tui.weirdos import cards
from tui.weirdos.form import build_rows

_HIRE = Folder("Hire", saying("Pick a recruit, and then name and arm it as you like."))
_REFIT = Folder("Refit", saying("Change a figure, and pay what that adds to its cost."))
_SURGERY = Folder("Surgery", saying("Rid a figure of a scar."))
_NOTABLE: Mapping[type[Event], str] = {
    ev.Died: "Death",
    ev.Altered: "Quirk",
    ev.Hired: "Recruit",
    ev.Refitted: "Refit",
    ev.Mended: "Surgery",
}


def _changes(content: Content, old: Weirdo, new: Weirdo) -> str:
    """What a refit does, as in "Defence 2d8, Grenade, no Medkit"."""
    had, has = warbands.purchases(content, old), warbands.purchases(content, new)
    levels = (
        f"{label} {getattr(new, name)}"
        for name, (label, _) in cards.ATTRIBUTES.items()
        if getattr(new, name) != getattr(old, name)
    )
    gained = (each.name for name, each in has.items() if name not in had)
    lost = (f"no {each.name}" for name, each in had.items() if name not in has)
    renamed = [f"now called {new.name}"] if new.name != old.name else []
    return ", ".join([*renamed, *levels, *gained, *lost])


def _names(run: Campaign, seat: Seat) -> list[str]:
    return distinct([each.name for each in run.sides[seat].roster])


def _briefing(run: Campaign) -> Iterator[Part]:
    yield from entry_card(run.content.scenario[run.scenario])
    if run.side.points and run.games_left > 1:
        yield Span("Points that you do not spend are kept.", "dim")
    elif run.side.points:
        yield Span("This is the last chance to spend your points.", "warning")


class WeirdosCampaignText(CampaignText[Campaign]):
    score_name = "points felled"
    forces_name = "Warbands"
    notable = _NOTABLE

    def question(self, run: Campaign, decision: Listed) -> tuple[str, Sequence[Part]]:
        if decision.subject == "knack":
            knack = cards.kit([run.content.quirk[decision.about]])
            return "A knack", ["Winning has changed one of them. Who?", *knack]
        return f"Before {story.game_ahead(run)}", ()

    def row(self, run: Campaign, decision: Listed, answer: Answer) -> Row:
        content, roster, names = run.content, run.side.roster, _names(run, run.turn)
        price = cards.points(port.price(run, answer))
        card = partial(partial, cards.weirdo_card, content, run.side.force)
        match answer:
            case Nominate(place):
                return Row(names[place], card(roster[place]))
            case Hire(weirdo):
                label = weirdo.name if weirdo in port.kindred(run) else "Build your own"
                return Row(label, card(weirdo), price, (_HIRE,))
            case Refit(place, weirdo):
                changes = _changes(content, roster[place], weirdo)
                within = (_REFIT, Folder(names[place], card(roster[place])))
                if not changes:
                    return Row("Change anything", card(weirdo), within=within)
                bill = Span(f"For {price}: {changes}.", "moxie")
                sheet = partial(cards.weirdo_card, content, run.side.force, weirdo)
                return Row(changes, lambda: [bill, "", *sheet()], price, within)
            case Mend(place, name):
                scar = content.quirk[name]
                label = f"{names[place]}: {scar.name}"
                return Row(label, partial(entry_card, scar), price, (_SURGERY,))
        if decision.subject == "knack":
            return Row("Nobody", saying("Let it go by."))
        return Row("Fight", partial(_briefing, run), leads=not (run.chapters and run.side.points))

    def fitting(self, run: Campaign, draft: Draft[Any]) -> Iterable[Item]:
        leader = isinstance(draft.value, Refit) and not draft.value.place
        weirdo = draft.part("weirdo")
        rows = build_rows(run.content, run.side.force, weirdo, leader)
        return [forms.naming("Name", weirdo.part("name")), *rows]

    def told(self, before: Campaign, event: Event) -> Part:
        content = before.content

        def who(seat: Seat, place: int) -> Span:
            return Span(_names(before, seat)[place], "strong")

        match event:
            case ev.Recovered(seat, place):
                return line(who(seat, place), " recovers.")
            case ev.Altered(seat, place, name, cheated_death):
                quirk = content.quirk[name]
                how = "cheats death, with a scar" if cheated_death else "is left with a scar"
                what = Span(quirk.name, "bad" if quirk.scar else "good")
                how = how if quirk.scar else "gains a knack"
                return line(who(seat, place), f" {how}: ", what, f". {quirk.text}")
            case ev.Died(seat, place, refund):
                back = f" The warband gets {cards.points(refund)} back."
                return line(who(seat, place), Span(" is dead.", "bad"), back)
            case ev.Paid(_, pay, backing):
                more = Span(f" Backers put up {backing} more." if backing else "", "good")
                return line(f"The game pays {cards.points(pay)}.", more)
            case ev.Hired(_, weirdo, price):
                return line(Span(weirdo.name, "strong"), f" signs on, for {cards.points(price)}.")
            case ev.Refitted(seat, place, weirdo, price):
                changes = _changes(content, before.sides[seat].roster[place], weirdo)
                return line(
                    who(seat, place), f" is refitted, for {cards.points(price)}: {changes}."
                )
            case ev.Mended(seat, place, name, price):
                scar = content.quirk[name].name
                return line(who(seat, place), f" is rid of {scar}, for {cards.points(price)}.")
        return ""

    def purse(self, run: Campaign, seat: Seat) -> Line:
        side = run.sides[seat]
        spare = Span(f"{cards.points(side.points)} to spend", "moxie")
        return text.joined([spare, f"{warbands.cost(run.content, side.force)} fielded"])

    def roster(self, run: Campaign, seat: Seat) -> Sequence[Option]:
        content, force = run.content, run.sides[seat].force

        def option(name: str, weirdo: Weirdo) -> Option:
            quirks = (content.quirk[each] for each in weirdo.quirks)
            marks = (Span(each.name, "bad" if each.scar else "good") for each in quirks)
            cost = cards.points(warbands.cost_of(content, force, weirdo))
            card = cards.weirdo_card(content, force, weirdo)
            return Option(name, card, text.joined([cost, *marks], ", "))

        return list(map(option, _names(run, seat), force.weirdos))

    def belongings(self, run: Campaign, seat: Seat) -> Iterable[Part]:
        return cards.traits(run.content, run.sides[seat].force)


CAMPAIGN_TEXT = WeirdosCampaignText()
