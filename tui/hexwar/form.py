"""Building a Battle Group."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from engine.hexwar.definitions import BattleGroup, Content, Unit
from engine.hexwar.rulebook import RULEBOOK
from engine.skirmish.state import MOST_FIGURES
from tui.hexwar import cards
from tui.pages.almanac import Chapter
from tui.skirmish import forms
from tui.skirmish.forms import Draft, Form, Option
from tui.toolkit import text
from tui.toolkit.menu import Item
from tui.toolkit.text import Line, Span, line


def _option(unit: Unit) -> Option:
    return Option(unit.name, cards.unit_card(unit), text.counted(unit.tokens, "token"))


class GroupForm(Form[BattleGroup]):
    rulebook = RULEBOOK
    noun = "Battle Group"
    currency = "tokens"
    chapters = (
        Chapter("Units", "unit", lambda _, unit: cards.unit_card(unit), lambda unit: unit.faction),
        Chapter("Factions", "faction"),
        Chapter("Honours", "honour", lambda _, honour: cards.honour_card(honour)),
    )

    def card(self, content: Content, force: BattleGroup) -> Iterator[Line]:
        faction = content.faction[force.faction]
        yield text.joined([Span(force.name, "title"), faction.name])
        yield from (line(force.text or faction.text), ())
        for each in force.veterans:
            title, _, gains = cards.veteran_option(content, each)
            yield line(title, "  ", text.under("dim", line(gains)))
        for name, count in Counter(force.units).items():
            unit = content.unit[name]
            yield line(Span(f"{count} {unit.name}", "strong"), Span(f"  {unit.role}", "dim"))

    def rows(self, content: Content, draft: Draft[BattleGroup]) -> Iterator[Item]:
        def enlist(faction: str) -> None:
            """Change faction. The new faction's ready group replaces every unit."""
            groups = RULEBOOK.ready(content, draft.value.size).values()
            units = next((each.units for each in groups if each.faction == faction), ())
            if faction != draft.value.faction:
                draft.change(faction=faction, units=units, veterans=(), text="")

        factions = {key: Option(each.name, [each.text]) for key, each in content.faction.items()}
        own = {k: _option(u) for k, u in content.unit.items() if u.faction == draft.value.faction}
        units = draft.part("units")
        yield forms.one_of(
            "Faction", Draft(lambda: draft.value.faction, enlist, draft.page), factions
        )
        yield Item("Units")
        describe = partial(cards.veteran_option, content)
        yield from forms.members(draft.part("veterans"), describe, lambda _: (), MOST_FIGURES)
        yield from forms.members(
            units,
            lambda name: _option(content.unit[name]),
            lambda unit: [forms.one_of("Unit", unit, own)],
            MOST_FIGURES,
        )
        yield forms.adding("Add a unit", units, own, MOST_FIGURES)


FORM = GroupForm()
