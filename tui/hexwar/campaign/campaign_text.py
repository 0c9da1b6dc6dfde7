"""What is said of a hexwar campaign."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from engine.hexwar.campaign import events as ev
from engine.hexwar.campaign.answers import Dismiss, Drill, Hire
from engine.hexwar.campaign.state import Campaign
from engine.kernel.decisions import Answer, Seat
from engine.kernel.events import Event
from engine.skirmish.campaign.decisions import Listed
from tui.hexwar import cards, missions
from tui.skirmish.campaign import story
from tui.skirmish.campaign.campaign_text import CampaignText, Folder, Row, distinct, saying
from tui.skirmish.forms import Draft, Option
from tui.toolkit import text
from tui.toolkit.menu import Item
from tui.toolkit.text import Line, Part, Span, line

_HIRE = Folder("Hire", saying("A unit costs its tokens in Supply, and must fit under the limit."))
_DRILL = Folder("Drill", saying("An honour raises one stat for good, and takes up no tokens."))
_DISMISS = Folder("Dismiss", saying("You have its tokens back as Supply. Its honours are lost."))
_NOTABLE: Mapping[type[Event], str] = {ev.Lost: "Loss", ev.Honoured: "Honour"}


def _briefing(run: Campaign) -> Iterator[Part]:
    yield from missions.card(run.content.scenario[run.scenario])
    if room := run.room(run.turn):
        yield from ("", Span(f"You are {text.counted(room, 'token')} under the limit.", "warning"))


class HexwarCampaignText(CampaignText[Campaign]):
    score_name = "tokens destroyed"
    forces_name = "Battle Groups"
    notable = _NOTABLE

    def question(self, run: Campaign, decision: Listed) -> tuple[str, Sequence[Part]]:
        return f"Before {story.game_ahead(run)}", ()

    def row(self, run: Campaign, decision: Listed, answer: Answer) -> Row:
        content, roster = run.content, run.side.roster
        names = distinct([each.title(content) for each in roster])
        match answer:
            case Hire(name):
                unit = content.unit[name]
                card = partial(cards.unit_card, unit)
                return Row(unit.name, card, f"{unit.tokens} Supply", (_HIRE,))
            case Drill(place, name):
                honour, price = content.honour[name], f"{run.circuit.honour_price} Supply"
                who = Folder(
                    names[place], partial(cards.veteran_card, content, roster[place]), price
                )
                card = partial(cards.honour_card, honour)
                return Row(honour.name, card, cards.gain(honour), (_DRILL, who))
            case Dismiss(place):
                refund = f"+{content.unit[roster[place].unit].tokens} Supply"
                card = partial(cards.veteran_card, content, roster[place])
                return Row(names[place], card, refund, (_DISMISS,))
        can_spend = any(isinstance(each, Hire | Drill) for each in decision.answers())
        return Row("Fight", partial(_briefing, run), leads=not can_spend)

    def fitting(self, run: Campaign, draft: Draft[Any]) -> Iterable[Item]:
        return ()

    def told(self, before: Campaign, event: Event) -> Part:
        content = before.content

        def who(seat: Seat, place: int) -> Span:
            return Span(before.sides[seat].roster[place].title(content), "strong")

        match event:
            case ev.Honoured(seat, place, name, called, price):
                honour = content.honour[name]
                won = Span(f"{honour.name} ({cards.gain(honour)})", "good")
                named = "" if before.sides[seat].roster[place].name else f", and the name {called}"
                paid = f", for {price} Supply." if price else "."
                return line(who(seat, place), " gains " if price else " earns ", won, named, paid)
            case ev.Recovered(seat, place):
                return line(who(seat, place), " will fight again.")
            case ev.Lost(seat, place):
                return line(who(seat, place), Span(" is lost for good.", "bad"))
            case ev.Supplied(_, supply, relief):
                more = Span(f", and {relief} more for being behind" if relief else "", "good")
                return line(f"{supply} Supply arrives", more, ".")
            case ev.Hired(_, unit, price):
                return line(Span(content.unit[unit].name, "strong"), f" joins, for {price} Supply.")
            case ev.Dismissed(seat, place, refund):
                return line(who(seat, place), f" goes home, which frees {refund} Supply.")
        return ""

    def purse(self, run: Campaign, seat: Seat) -> Line:
        side = run.sides[seat]
        tokens = f"{side.force.tokens(run.content)} of {run.setup.size} tokens"
        return text.joined([Span(f"{side.supply} Supply", "moxie"), tokens])

    def roster(self, run: Campaign, seat: Seat) -> Sequence[Option]:
        return [cards.veteran_option(run.content, each) for each in run.sides[seat].roster]


CAMPAIGN_TEXT = HexwarCampaignText()
