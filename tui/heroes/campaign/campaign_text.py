"""What is said of a heroes campaign."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from attrs import evolve

from engine.heroes import crews
from engine.heroes.campaign import answers as say
from engine.heroes.campaign import events as ev
from engine.heroes.campaign import port
from engine.heroes.campaign.state import Campaign, Hand
from engine.kernel.decisions import Answer, Seat
from engine.kernel.events import Event
from engine.skirmish.campaign.decisions import Listed, Nominate, Take
from tui.heroes import cards
from tui.heroes.form import FORM, member_rows, summons_rows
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

_HIRE = Folder("Hire", saying("Pick a recruit, and then name, arm and train them as you like."))
_TRAIN = Folder("Train", saying("A new trait costs twice what its owner would to hire."))
_HAND_OVER = Folder("Hand gear over", saying("That costs nothing."))
_DESIGN = Folder("Design Grunts", saying("Choose whom a Summoner calls up. That costs nothing."))
_RESTART = Folder(
    "Start afresh",
    saying("Give up this crew and its Renown. In the new one, only the Leader has traits."),
)
_NOTABLE: Mapping[type[Event], str] = {
    ev.Died: "Death",
    ev.Spared: "Luck",
    ev.Hired: "Recruit",
    ev.Trained: "Trait",
    ev.Found: "Gear",
    ev.Restarted: "Fresh start",
}


def _state(hand: Hand) -> str:
    return "resting" if hand.resting else "wounded" if hand.member.wounds else ""


def _card(run: Campaign, hand: Hand) -> Iterator[Line]:
    if hand.fate:
        fate = run.content.fate[hand.fate]
        yield from (line(Span(f"{fate.name}. ", "bad"), fate.text), ())
    yield from cards.member_card(run.content, hand.member)
    if hand.resting:
        yield line(Span("Misses the next game.", "warning"))
    if hand.member.wounds:
        yield line(Span(f"Comes back with {text.counted(hand.member.wounds, 'Wound')}.", "warning"))


def _briefing(run: Campaign) -> Iterator[Part]:
    scenario, side = run.content.scenario[run.scenario], run.side
    yield from entry_card(scenario)
    if part := scenario.parts.get(scenario.cast(len(run.sides), run.first_part)[run.turn]):
        yield line(Span(f"You play the {part.name}. ", "strong"), part.text)
    if resting := [hand.member.name for hand in side.roster if hand.resting]:
        yield Span(f"Resting: {', '.join(resting)}.", "warning")
    if port.stand_ins(run, run.turn):
        yield Span("Each has a free stand-in, with the same weapons and no traits.", "good")
    if port.is_outnumbered(run, run.turn):
        yield Span("The crew is outnumbered, so hired guns will join it for nothing.", "good")
    yield "Renown that is kept can buy rerolls." if side.renown else ""


class HeroesCampaignText(CampaignText[Campaign]):
    score_name = "Renown"
    notable = _NOTABLE

    def question(self, run: Campaign, decision: Listed) -> tuple[str, Sequence[Part]]:
        match decision.subject:
            case "luck":
                return "Luck", ["One of them got lucky, and is fit to play. Who?"]
            case "scar":
                name = run.side.roster[decision.place].member.name
                return "A scar", [f"{name} will never be the same. How?"]
            case "gear":
                return "Your pick", ["Take any of it."]
            case "carrier":
                return "Who gets it?", entry_card(run.content.gear[decision.about])
        return f"Before {story.game_ahead(run)}", ()

    def row(self, run: Campaign, decision: Listed, answer: Answer) -> Row:
        content, side = run.content, run.side
        names = distinct([hand.member.name for hand in side.roster])
        price = f"{port.price(run, answer)} Renown"

        def folder(place: int, value: str = "") -> Folder:
            return Folder(names[place], partial(_card, run, side.roster[place]), value)

        match answer:
            case Nominate(place):
                hand = side.roster[place]
                value = content.fate[hand.fate].name if hand.fate else _state(hand)
                return Row(names[place], partial(_card, run, hand), value)
            case Take(name):
                entry = (content.trait if decision.subject == "scar" else content.gear)[name]
                return Row(entry.name, partial(entry_card, entry))
            case say.Hire(member):
                role = content.role[member.role]
                roles = Folder(role.name, partial(cards.role_card, role), price)
                traits = ", ".join(content.trait[name].name for name in member.traits)
                label = text.joined([*cards.weapons(content, member)[:1], traits], ": ")
                card = partial(cards.member_card, content, member)
                return Row(label or "Build your own", card, within=(_HIRE, roles))
            case say.Train(place, name):
                trait, within = content.trait[name], (_TRAIN, folder(place, price))
                return Row(trait.name, partial(entry_card, trait), price, within)
            case say.Design(place, summons):
                member = evolve(side.roster[place].member, summons=summons)
                card = partial(cards.member_card, content, member)
                return Row(names[place], card, within=(_DESIGN,))
            case say.Rummage(name):
                table = content.gear_table[name]
                listed = ", ".join(content.gear[each.gear].name for each in table.rows)
                return Row(table.name, saying(*entry_card(table), "", Span(listed, "dim")), price)
            case say.HandOver(name, place, to):
                gear = content.gear[name]
                held = Folder(f"{names[place]}'s {gear.name}", partial(entry_card, gear))
                card = partial(_card, run, side.roster[to])
                return Row(f"To {names[to]}", card, within=(_HAND_OVER, held))
            case say.Restart(crew):
                return Row(crew.name, partial(FORM.card, content, crew), within=(_RESTART,))
        if decision.subject == "luck":
            return Row("Nobody", saying("Let the table stand."))
        return Row("Fight", partial(_briefing, run), leads=not side.renown)

    def fitting(self, run: Campaign, draft: Draft[Any]) -> Iterable[Item]:
        if isinstance(draft.value, say.Restart):
            crew = draft.part("crew")
            return [forms.naming("Name", crew.part("name")), *FORM.rows(run.content, crew)]
        if isinstance(draft.value, say.Design):
            summoner = run.side.roster[draft.value.place].member
            usual = crews.usual_summons(run.content, run.side.force, summoner)
            return summons_rows(run.content, usual, draft.part("summons")) if usual else ()
        signed = evolve(run.side.force, grown=False)
        return member_rows(
            run.content, Draft(lambda: signed, lambda _: None, draft.page), draft.part("member")
        )

    def told(self, before: Campaign, event: Event) -> Part:
        content = before.content

        def who(seat: Seat, place: int) -> Span:
            return Span(before.sides[seat].roster[place].member.name, "strong")

        match event:
            case ev.Returned(_, outing) if outing.spent:
                return f"{outing.spent} Renown went on rerolls."
            case ev.Fated(seat, place, name):
                fate = content.fate[name]
                verdict = Span(fate.name, "bad" if fate.harms else "good")
                return line(who(seat, place), ": ", verdict, f". {fate.text}")
            case ev.Spared(seat, place):
                return line(who(seat, place), Span(" gets lucky, and walks away.", "good"))
            case ev.Died(seat, place):
                return line(who(seat, place), Span(" is buried.", "bad"))
            case ev.Backed(_, renown):
                return line(Span(f"Backers put up {renown} Renown", "good"), " to spend.")
            case ev.Designed(seat, place, grunts):
                kit = cards.outline(content, grunts)
                return line(who(seat, place), f" has new Grunts ({grunts.name}): ", kit)
            case ev.Hired(_, member, price):
                role = content.role[member.role].name
                return line(
                    Span(member.name, "strong"), f" signs on as {role}, for {price} Renown."
                )
            case ev.Trained(seat, place, trait, price):
                name = content.trait[trait].name
                how = f" learns {name}, for {price} Renown." if price else f" is left with {name}."
                return line(who(seat, place), how)
            case ev.Found(_, gear, price):
                return f"{price} Renown turns up some gear: {content.gear[gear].name}."
            case ev.Equipped(seat, place, gear):
                return line(who(seat, place), f" takes the {content.gear[gear].name}.")
            case ev.Restarted(_, crew):
                return f"The crew breaks up. {crew.name} takes its place."
        return ""

    def purse(self, run: Campaign, seat: Seat) -> Line:
        return line(Span(f"{run.sides[seat].renown} Renown", "moxie"))

    def roster(self, run: Campaign, seat: Seat) -> Sequence[Option]:
        def option(hand: Hand) -> Option:
            role = run.content.role[hand.member.role].name
            value = text.joined([role, Span(_state(hand), "warning")], ", ")
            return Option(hand.member.name, list(_card(run, hand)), value)

        return [option(hand) for hand in run.sides[seat].roster]

    def belongings(self, run: Campaign, seat: Seat) -> Iterable[Part]:
        name = run.sides[seat].force.trait
        return entry_card(run.content.crew_trait[name]) if name else ()

    def rule(self, run: Campaign, name: str) -> str:
        return {"post_game": "post-game", "out_of_action": "Out of Action"}.get(name, name)


CAMPAIGN_TEXT = HeroesCampaignText()
