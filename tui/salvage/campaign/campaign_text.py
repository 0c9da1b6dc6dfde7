"""What is said of a salvage campaign."""

from collections.abc import Iterable, Sequence
from typing import Any

from engine.kernel.decisions import Answer, Seat
from engine.kernel.events import Event
from engine.salvage.campaign import answers as say
from engine.salvage.campaign.state import Campaign
from engine.skirmish.campaign.decisions import Listed
from tui.salvage import cards
from tui.salvage.campaign import log, phrases, rows
from tui.salvage.form import FORM, officer_rows
from tui.skirmish import forms
from tui.skirmish.campaign import story
from tui.skirmish.campaign.campaign_text import CampaignText, Row
from tui.skirmish.forms import Draft, Option
from tui.toolkit import text
from tui.toolkit.menu import Item
from tui.toolkit.text import Line, Part, Span

_QUESTIONS = {
    "second_opinion": ("A second opinion", "One soldier can roll again. The new roll stands."),
    "captain": ("The captain is gone", "Somebody has to sign for things."),
    "first_mate": ("A new first mate", "Pick one, and then change what you like. It is free."),
    "secret": ("The Secret pays off", "The central token can be any of these."),
    "weapon_swap": ("Factory seconds", "One token can be a roll for an advanced weapon instead."),
    "second_roll": ("A closer look", "One token is rolled for twice. Which?"),
    "variant": ("A find", "It comes in more than one kind. Which is this?"),
    "keep": ("A closer look", "It is one of these. Which?"),
}


class SalvageCampaignText(CampaignText[Campaign]):
    score_name = "loot"
    notable = log.NOTABLE

    def question(self, run: Campaign, decision: Listed) -> tuple[str, Sequence[Part]]:
        content, name = run.content, run.side.members[decision.place].name
        game = story.game_ahead(run)
        match decision.subject:
            case "port":
                return f"In port, before {game}", ()
            case "muster":
                return f"Ready for {game}", ()
            case "add_one":
                return "The captain's luck", [f"{name} went down, and may add 1 to the roll."]
            case "ransom":
                who = f"{name} ({phrases.calling(run, run.turn, decision.place)})"
                return "A ransom", [f"{who} is alive, and the pirates have them."]
            case "treatment":
                return "Badly wounded", [f"{name} could use a doctor."]
            case "level":
                cost = f"Each level takes {run.circuit.level_cost} experience. Who gains one?"
                return f"Levels: {run.side.experience} experience", [cost]
            case "catch_up":
                return f"{text.counted(decision.about, 'level')} to go", [f"{name} gains a level."]
            case "aid":
                upgrade = content.upgrade[decision.about]
                return upgrade.name, [upgrade.text, "Who uses it?"]
            case "help":
                upgrade, power = (
                    content.upgrade[decision.about[0]],
                    content.power[decision.about[1]],
                )
                return upgrade.name, [upgrade.text, f"{name} is about to try {power.name}."]
            case "service":
                power = content.power[decision.about]
                return power.name, [power.text]
        title, asked = _QUESTIONS[decision.subject]
        return title, [asked]

    def row(self, run: Campaign, decision: Listed, answer: Answer) -> Row:
        return rows.row(run, decision, answer)

    def fitting(self, run: Campaign, draft: Draft[Any]) -> Iterable[Item]:
        if isinstance(draft.value, say.Hire):
            return [forms.naming("Name", draft.part("name"))]
        if isinstance(draft.value, say.Restart):
            crew = draft.part("crew")
            return [forms.naming("Name", crew.part("name")), *FORM.rows(run.content, crew)]
        officer = draft.part("officer")
        listed = officer_rows(run.content, officer, captain=False)
        return [each for each in listed if each.choose != officer.back]

    def told(self, before: Campaign, event: Event) -> Part:
        return log.told(before, event)

    def purse(self, run: Campaign, seat: Seat) -> Line:
        side = run.sides[seat]
        debt = Span(f"{-side.credits}cr in debt", "bad")
        credits = debt if side.credits < 0 else Span(f"{side.credits}cr", "moxie")
        return text.joined([credits, f"{side.experience} XP"])

    def roster(self, run: Campaign, seat: Seat) -> Sequence[Option]:
        return [
            Option(name, phrases.member_card(run, seat, place), phrases.calling(run, seat, place))
            for place, name in enumerate(phrases.names(run, seat))
        ]

    def belongings(self, run: Campaign, seat: Seat) -> Iterable[Part]:
        return phrases.holdings(run, seat)

    def rule(self, run: Campaign, name: str) -> str:
        entry = run.content.upgrade.get(name) or run.content.gear.get(name)
        return entry.name if entry else cards.TABLES.get(name) or super().rule(run, name)


CAMPAIGN_TEXT = SalvageCampaignText()
