"""Building a warband."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from attrs import evolve

from engine.weirdos import warbands
from engine.weirdos.definitions.content import Content
from engine.weirdos.definitions.kit import Ability, Purchase
from engine.weirdos.definitions.warbands import Warband, Weirdo
from engine.weirdos.rulebook import RULEBOOK
from tui.pages.almanac import Chapter
from tui.skirmish import forms
from tui.skirmish.forms import Draft, Form, Option
from tui.toolkit.menu import Item
from tui.toolkit.text import Line, Span, line
from tui.weirdos import cards

_MOST_ROWS = 20
_MOST_ALIKE = 20


def _traits(entries: Mapping[str, Ability]) -> Mapping[str | None, Option]:
    options = {k: Option(e.name, cards.ability_card(None, e)) for k, e in entries.items()}
    return forms.or_none(options)


class WarbandForm(Form[Warband]):
    rulebook = RULEBOOK
    noun = "Warband"
    currency = "points"
    chapters = (
        Chapter("Guns", "ranged_weapon", cards.ability_card),
        Chapter("Close weapons", "close_weapon", cards.ability_card),
        Chapter("Equipment", "equipment", cards.ability_card),
        Chapter("Powers", "power", cards.ability_card),
        Chapter("Leader traits", "leader_trait"),
        Chapter("Warband traits", "warband_trait"),
        Chapter("Knacks and scars", "quirk"),
    )

    def card(self, content: Content, force: Warband) -> Iterator[Line]:
        return cards.warband_card(content, force)

    def rows(self, content: Content, draft: Draft[Warband]) -> Iterator[Item]:
        def describe(weirdo: Weirdo) -> Option:
            each = warbands.cost_of(content, draft.value, weirdo)
            price = f"{weirdo.count} × {each}" if weirdo.count > 1 else str(each)
            return Option(weirdo.name, cards.weirdo_card(content, draft.value, weirdo), price)

        weirdos = draft.part("weirdos")
        yield forms.one_of("Trait", draft.part("trait"), _traits(content.warband_trait))
        yield forms.one_of(
            "Leader trait", draft.part("leader_trait"), _traits(content.leader_trait)
        )
        yield Item("Figures, the leader first")
        yield from forms.members(weirdos, describe, partial(_figure, content, draft), _MOST_ROWS)
        recruits = {each: describe(each) for each in _recruits(content)}
        yield forms.adding("Add a figure", weirdos, recruits, _MOST_ROWS)


def _recruits(content: Content) -> Iterator[Weirdo]:
    """The weirdos that can be added: a blank one, then each in the ready warbands."""
    if blank := warbands.blank(content, "Recruit"):
        yield blank
    for warband in content.warband.values():
        yield from (evolve(each, count=1) for each in warband.weirdos)


def _figure(content: Content, band: Draft[Warband], draft: Draft[Weirdo]) -> Iterator[Item]:
    warband, weirdo = band.value, draft.value
    leader = weirdo is warband.weirdos[0]
    card = cards.weirdo_card(content, warband, weirdo)

    def promote() -> None:
        rest = (evolve(e, count=e.count - (e is weirdo)) for e in warband.weirdos)
        draft.back()
        band.change(weirdos=(evolve(weirdo, count=1), *(each for each in rest if each.count)))

    yield forms.naming("Name", draft.part("name"), card)
    if not leader or weirdo.count > 1:
        counts = {count: Option(str(count)) for count in range(1, _MOST_ALIKE + 1)}
        yield _beside(card, forms.one_of("How many", draft.part("count"), counts))
    yield from build_rows(content, warband, draft, leader)
    if not leader:
        yield Item("Make it the leader", promote, about=card)


def _beside(card: list[Line], item: Item) -> Item:
    return evolve(item, about=[*item.about, "", *card] if item.about else card)


def build_rows(
    content: Content, warband: Warband, draft: Draft[Weirdo], leader: bool
) -> Iterator[Item]:
    """The rows for all that a figure's points are spent on."""
    weirdo = draft.value
    card = cards.weirdo_card(content, warband, weirdo)
    beside = partial(_beside, card)

    def shop(entries: Mapping[str, Purchase]) -> dict[Any, Option]:
        def option(each: Purchase) -> Option:
            price = cards.points(warbands.price(content, warband, each))
            return Option(
                each.name, [line(Span(each.name, "title"), f" {price}"), each.text], price
            )

        return {key: option(each) for key, each in entries.items()}

    def arm(firepower: Any) -> None:
        """Set Firepower, and add or remove the gun to match."""
        gun = weirdo.ranged_weapon or warbands.cheapest(content.ranged_weapon)
        draft.change(firepower=firepower, ranged_weapon=None if firepower == "none" else gun)

    for name, (label, meaning) in cards.ATTRIBUTES.items():
        levels = {}
        for level in warbands.ATTRIBUTE_COSTS[name]:
            price = cards.points(warbands.attribute_price(content, warband, name, level))
            levels[level] = Option(str(level), [f"{label} {level}: {price}. {meaning}"], price)
        part = draft.part(name)
        yield beside(
            forms.one_of(label, evolve(part, set=arm) if name == "firepower" else part, levels)
        )
    if weirdo.ranged_weapon:
        yield beside(forms.one_of("Gun", draft.part("ranged_weapon"), shop(content.ranged_weapon)))
    yield beside(forms.one_of("Weapon", draft.part("close_weapon"), shop(content.close_weapon)))
    room = f"Equipment ({warbands.slots(content, warband, weirdo, leader)})"
    yield evolve(forms.some_of(room, draft.part("equipment"), shop(content.equipment)), about=card)
    yield evolve(forms.some_of("Powers", draft.part("powers"), shop(content.power)), about=card)


FORM = WarbandForm()
